//! Playing, pausing and stepping a race as the page commands, and deciding when the page gets a snapshot. The caller keeps
//! the clock, and all times are in milliseconds.

use serde::{Deserialize, Serialize};

use super::options::ViewOptions;
use super::race::Race;
use super::run_view::Snapshot;
use crate::experiment::Experiment;
use crate::run::Trial;
use crate::support::error::Result;

/// The work between two looks at the inbox.
const SHIFT: f64 = 10.0;
/// The wait between two ticks while there is no work to do.
const IDLE: f64 = 8.0;
/// Between snapshots while working flat out.
const BUSY_INTERVAL: f64 = 80.0;
/// A run that follows a slider may take this long, and still be first seen whole.
const FIRST_LOOK: f64 = 30.0;
/// After a longer stall the automatic speed goes on from where it was.
const LONGEST_TICK: f64 = 250.0;
/// The wait before a trial of the run's speed begins. Most runs are over by then, or replaced.
const TRIAL_DELAY: f64 = 300.0;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    #[default]
    Paused,
    Playing,
    /// Running to the end as fast as it can.
    Finishing,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stride {
    Step,
    Episode,
    Decision,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Speed {
    #[default]
    Auto,
    #[serde(untagged)]
    StepsPerSecond(f64),
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase", rename_all_fields = "camelCase")]
pub enum Command {
    /// Begins new runs, and takes them up after `at` steps. `is_following` says that a slider asked for them.
    Load {
        generation: u32,
        links: Vec<String>,
        at: f64,
        mode: Mode,
        is_following: bool,
    },
    Mode {
        mode: Mode,
    },
    Move {
        by: Stride,
        #[serde(default)]
        is_back: bool,
    },
    Seek {
        steps: f64,
    },
    Speed {
        speed: Speed,
    },
    Show {
        options: ViewOptions,
    },
    /// Takes up an experiment that differs only in what is shown.
    Amend {
        link: String,
    },
    /// The page has drawn the last snapshot, and can take another.
    Drawn,
}

/// What the page is sent.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Update {
    generation: u32,
    /// How many commands have set the mode. With it the page knows an update that crossed a press on its way.
    mode_commands: u32,
    mode: Mode,
    snapshot: Snapshot,
}

#[derive(Default, Serialize)]
pub struct Tick {
    pub update: Option<Update>,
    /// When the next tick is due, unless a command must come first.
    pub wait: Option<f64>,
}

#[derive(Default)]
pub struct Playback {
    race: Option<Race>,
    /// The newest runs asked for, until they are begun. Any that they replace cost nothing.
    next_links: Option<Vec<String>>,
    generation: u32,
    mode_commands: u32,
    mode: Mode,
    speed: Speed,
    options: ViewOptions,
    is_following: bool,
    /// In steps. It is fractional while playing.
    goal: f64,
    /// Whether a new run has yet to reach the goal, at which it is taken up.
    is_catching_up: bool,
    /// Whether the goal is to move on to the next decision, once that is known.
    seeks_decision: bool,
    last_tick: f64,
    /// When the next snapshot is due even from a busy run, and the cursor of the last.
    next_snapshot: f64,
    cursor_sent: usize,
    has_news: bool,
    is_page_drawing: bool,
    /// The first run's link, and when its trial is to begin.
    pending_trial: Option<(String, f64)>,
    trial: Option<Trial>,
}

impl Playback {
    /// A tick is due after each command.
    pub fn obey(&mut self, command: Command, now: f64) -> Result<()> {
        if !matches!(command, Command::Drawn) {
            self.has_news = true;
            self.next_snapshot = now;
        }
        match command {
            Command::Drawn => self.is_page_drawing = false,
            Command::Show { options } => self.options = options,
            Command::Speed { speed } => self.change_speed(speed),
            Command::Amend { link } => {
                let experiment = Experiment::from_link(&link)?;
                self.begin_next()?;
                self.race.iter_mut().for_each(|race| race.amend(experiment.clone()));
            }
            Command::Load { generation, links, at, mode, is_following } => {
                self.set_mode(mode, now);
                self.trial = None;
                self.pending_trial =
                    links.first().filter(|_| !self.options.is_brief).map(|link| (link.clone(), now + TRIAL_DELAY));
                self.next_links = Some(links);
                self.generation = generation;
                self.is_following = is_following;
                self.goal = at;
                self.is_catching_up = at > 0.0;
                // The answer to an edit does not wait for the page's next frame. A quick run is first seen where it is taken
                // up, and one that follows a slider is first seen whole.
                self.is_page_drawing &= is_following;
                self.next_snapshot += if is_following { FIRST_LOOK } else { f64::from(at > 0.0) * BUSY_INTERVAL };
            }
            Command::Mode { mode } => {
                self.is_page_drawing = false;
                self.steer(mode, now, |race, _| race.cursor())?;
            }
            Command::Seek { steps } => self.steer(Mode::Paused, now, |_, _| steps as usize)?,
            Command::Move { by, is_back } => {
                self.steer(Mode::Paused, now, |race, from| moved(race, from, by, is_back))?;
                self.seeks_decision = by == Stride::Decision && !is_back;
            }
        }
        Ok(())
    }

    fn set_mode(&mut self, mode: Mode, now: f64) {
        self.mode_commands += 1;
        self.mode = mode;
        self.is_following = false;
        self.is_catching_up = false;
        self.seeks_decision = false;
        self.last_tick = now;
    }

    /// `goal_after` is given the moment to count from.
    fn steer(&mut self, mode: Mode, now: f64, goal_after: impl FnOnce(&Race, usize) -> usize) -> Result<()> {
        self.begin_next()?;
        if let Some(race) = &mut self.race {
            // While paused, presses add up even if the run has not caught up with them.
            let from = if self.mode == Mode::Paused && !race.is_at_end() { self.goal as usize } else { race.cursor() };
            let goal = goal_after(race, race.past_rest(from.min(race.total())));
            race.seek(goal);
            self.goal = goal as f64;
        }
        self.set_mode(mode, now);
        Ok(())
    }

    fn change_speed(&mut self, speed: Speed) {
        self.speed = speed;
        let is_under_way = self.mode == Mode::Playing && self.next_links.is_none() && !self.is_catching_up;
        if let Some(race) = self.race.as_mut().filter(|_| is_under_way) {
            self.goal = race.cursor() as f64;
            race.seek(race.cursor());
        }
    }

    fn begin_next(&mut self) -> Result<()> {
        let Some(links) = self.next_links.take() else { return Ok(()) };
        let experiments = links.iter().map(|link| Experiment::from_link(link)).collect::<Result<_>>()?;
        match &mut self.race {
            Some(race) => race.restart(experiments),
            None => Race::new(experiments).map(|race| self.race = Some(race)),
        }
    }

    /// Moves the cursor on, works for one shift, and takes a snapshot if one is due.
    pub fn tick(&mut self, clock: &dyn Fn() -> f64) -> Result<Tick> {
        self.begin_next()?;
        let Some(mut race) = self.race.take() else { return Ok(Tick::default()) };
        let started = clock();
        race.show(ViewOptions { is_moving: self.mode != Mode::Paused, ..self.options.clone() });
        self.move_cursor(&mut race, started - self.last_tick);
        self.last_tick = started;
        race.follow(self.is_following);
        let is_busy = self.work(&mut race, || clock() < started + SHIFT) || self.seeks_decision;
        let has_arrived = self.is_catching_up && (race.cursor() as f64 >= self.goal || race.is_at_end());
        let has_ended = self.mode != Mode::Paused && race.is_at_end();
        self.is_catching_up &= !has_arrived;
        if has_ended {
            self.mode = Mode::Paused;
            self.goal = race.cursor() as f64;
            self.has_news = true;
        }
        if has_arrived || has_ended {
            self.next_snapshot = started;
        }
        // The real run comes first.
        let is_timing = self.time_trial(&race, if is_busy { SHIFT / 3.0 } else { SHIFT }, clock)?;
        let has_moved = race.cursor() != self.cursor_sent;
        let is_watched = self.mode == Mode::Playing && !self.is_catching_up;
        let is_due = !is_busy || (has_moved && is_watched) || started >= self.next_snapshot;
        let update =
            ((self.has_news || has_moved) && is_due && !self.is_page_drawing).then(|| self.update(&mut race, started));
        self.race = Some(race);
        let goes_on = has_ended || self.mode != Mode::Paused || is_timing;
        Ok(Tick { update, wait: if is_busy { Some(0.0) } else { goes_on.then_some(IDLE) } })
    }

    fn move_cursor(&mut self, race: &mut Race, elapsed: f64) {
        match (self.mode, self.speed) {
            (Mode::Finishing, _) => race.seek(usize::MAX),
            (Mode::Playing, Speed::Auto) if !self.is_catching_up => race.play(elapsed.min(LONGEST_TICK) / 1000.0),
            (Mode::Playing, Speed::StepsPerSecond(speed)) if !self.is_catching_up => {
                // At many episodes a second, whole ones are easier on the eye than a flicker of odd moments.
                let stride = if speed >= 5.0 * race.horizon() as f64 { race.horizon() } else { 1 };
                let cursor = race.cursor() as f64;
                // A slow plan holds the clock back, so that the agent does not then rush.
                self.goal =
                    (self.goal.max(cursor) + elapsed / 1000.0 * speed).min(cursor + 1.5 * stride as f64 + speed / 10.0);
                race.seek(race.cursor().max(self.goal as usize / stride * stride));
            }
            _ => {
                race.seek(self.goal as usize);
                if let Some(decision) = self.seeks_decision.then(|| race.next_decision(self.goal as usize)).flatten() {
                    self.seeks_decision = false;
                    self.goal = decision as f64;
                    race.seek(decision);
                }
            }
        }
    }

    /// Works while there is time, or until the run comes to its end. Returns whether more is due.
    fn work(&mut self, race: &mut Race, has_time: impl Fn() -> bool) -> bool {
        while race.work() {
            self.has_news = true;
            if !has_time() || (self.mode != Mode::Paused && race.is_at_end()) {
                return true;
            }
        }
        false
    }

    /// Times the beginning of the run beside the real one, to warn of a long wait. Returns whether more of that is due.
    fn time_trial(&mut self, race: &Race, shift: f64, clock: &dyn Fn() -> f64) -> Result<bool> {
        if race.is_at_end() {
            (self.pending_trial, self.trial) = (None, None);
        }
        if !self.is_catching_up {
            if let Some((link, _)) = self.pending_trial.take_if(|pending| clock() >= pending.1) {
                self.trial = Some(Trial::new(&Experiment::from_link(&link)?));
            }
            if let Some(trial) = self.trial.as_mut().filter(|trial| !trial.is_over()) {
                trial.work(shift, clock);
                self.has_news |= trial.warning.is_some();
            }
        }
        Ok(self.pending_trial.is_some() || self.trial.as_ref().is_some_and(|trial| !trial.is_over()))
    }

    fn update(&mut self, race: &mut Race, now: f64) -> Update {
        self.next_snapshot = now + BUSY_INTERVAL;
        self.cursor_sent = race.cursor();
        self.has_news = false;
        self.is_page_drawing = true;
        let outlook = self.trial.as_ref().and_then(|trial| trial.warning.clone());
        let snapshot = Snapshot { is_catching_up: self.is_catching_up, outlook, ..race.snapshot() };
        Update { generation: self.generation, mode_commands: self.mode_commands, mode: self.mode, snapshot }
    }
}

/// The next decision is not known yet, so that move stays where it is.
fn moved(race: &Race, from: usize, by: Stride, is_back: bool) -> usize {
    let horizon = race.horizon();
    match (by, is_back) {
        (Stride::Step, false) => from + 1,
        (Stride::Step, true) => (0..from).rfind(|&time| !race.is_rest(time)).unwrap_or(0),
        (Stride::Episode, false) => (from / horizon + 1) * horizon,
        (Stride::Episode, true) => from.saturating_sub(1) / horizon * horizon,
        (Stride::Decision, false) => from,
        (Stride::Decision, true) => race.previous_decision(from),
    }
}
