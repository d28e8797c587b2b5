//! Runs of one length on one clock, which waits for the slowest. The Lab's is a race of one.

use super::options::ViewOptions;
use super::pace::{Pace, SHORT_STORY, STORY};
use super::run_view::{RunView, Snapshot};
use crate::experiment::Experiment;
use crate::score::Optima;
use crate::support::error::{Result, refuse};

/// When an episode takes fewer seconds than this, whole ones are easier on the eye than a flicker of odd moments.
const BLINK: f64 = 0.2;
/// While it plays automatically, the runs keep this many seconds ahead, and at least an episode of up to this many steps.
const SECONDS_AHEAD: f64 = 0.5;
const STEPS_AHEAD: usize = 200;

pub struct Race {
    /// Never empty.
    lanes: Vec<RunView>,
    optima: Optima,
    options: ViewOptions,
    pace: Pace,
    /// The moment asked for, and how far the runs are to be worked out.
    goal: usize,
    wanted: usize,
    /// While it plays automatically: the steps played, which `goal` may trail by part of an episode, and the seconds
    /// already spent on the next.
    played: usize,
    spent: f64,
    turn: usize,
}

impl Race {
    pub fn new(experiments: Vec<Experiment>) -> Result<Self> {
        Self::after(Vec::new(), experiments, Optima::default())
    }

    /// Begins afresh, keeping those measurements that still apply.
    pub fn restart(&mut self, experiments: Vec<Experiment>) -> Result<()> {
        check(&experiments)?;
        *self = Self::after(std::mem::take(&mut self.lanes), experiments, self.optima.clone())?;
        Ok(())
    }

    fn after(earlier: Vec<RunView>, experiments: Vec<Experiment>, optima: Optima) -> Result<Self> {
        check(&experiments)?;
        let mut earlier = earlier.into_iter();
        let lanes: Vec<_> = experiments.into_iter().map(|each| RunView::after(earlier.next(), each, &optima)).collect();
        drop(earlier);
        optima.drop_abandoned();
        let pace = Pace::new(lanes[0].total(), STORY);
        Ok(Self {
            lanes,
            optima,
            options: ViewOptions::default(),
            pace,
            goal: 0,
            wanted: 0,
            played: 0,
            spent: 0.0,
            turn: 0,
        })
    }

    /// As [`RunView::amend`], for the first lane.
    pub fn amend(&mut self, experiment: Experiment) {
        self.lanes[0].amend(experiment);
    }

    pub fn show(&mut self, options: ViewOptions) {
        if options.is_overview != self.options.is_overview {
            self.pace = Pace::new(self.total(), if options.is_overview { SHORT_STORY } else { STORY });
        }
        self.lanes.iter_mut().for_each(|lane| lane.show(options.clone(), !options.is_moving));
        self.options = options;
        self.align();
    }

    pub fn follow(&mut self, is_following: bool) {
        self.lanes.iter_mut().for_each(|lane| lane.follow(is_following));
    }

    pub fn seek(&mut self, steps: usize) {
        self.goal = steps.min(self.total());
        self.wanted = self.goal;
        self.played = self.goal;
        self.spent = 0.0;
        self.align();
    }

    /// Moves on by this many seconds at the automatic speed, as far as the runs have been worked out.
    pub fn play(&mut self, seconds: f64) {
        let reach = self.reach();
        self.played = self.played.min(reach);
        self.spent += seconds;
        while self.played < reach {
            let seconds = self.seconds_for(self.played);
            if seconds > self.spent {
                break;
            }
            self.spent -= seconds;
            self.played += 1;
        }
        // A slow plan holds the clock back, so that the agent does not then rush.
        if self.played == reach {
            self.spent = 0.0;
        }
        let horizon = self.horizon();
        let speed = self.speed();
        let is_blur = (horizon as f64) < BLINK * speed && self.played < reach;
        self.goal = self.cursor().max(if is_blur { self.played / horizon * horizon } else { self.played });
        self.wanted = self.played + horizon.min(STEPS_AHEAD) + (SECONDS_AHEAD * speed) as usize;
        self.align();
    }

    /// The seconds that the automatic speed takes over all that has been worked out.
    pub fn duration(&self) -> f64 {
        (0..self.reach()).map(|time| self.seconds_for(time)).sum()
    }

    /// The automatic speed at the moment, in steps a second.
    fn speed(&self) -> f64 {
        let Some(last) = self.reach().checked_sub(1) else { return 1.0 };
        1.0 / self.moving(self.played.min(last))
    }

    fn seconds_for(&self, time: usize) -> f64 {
        if self.is_rest(time) {
            return 0.0;
        }
        self.moving(time) + self.watched().iter().map(|lane| Pace::pause(lane, time)).fold(0.0, f64::max)
    }

    fn moving(&self, time: usize) -> f64 {
        self.watched().iter().map(|lane| self.pace.moving(lane, time)).fold(0.0, f64::max)
    }

    /// Whether every lane that is watched has ended its episode early, and waits for the next.
    pub fn is_rest(&self, time: usize) -> bool {
        self.watched().iter().all(|lane| lane.history().is_rest(time))
    }

    /// An episode that has ended is shown as ended, so a moment of rest stands for the episode's end.
    pub fn past_rest(&self, time: usize) -> usize {
        if self.is_rest(time) { time.next_multiple_of(self.horizon()) } else { time }
    }

    fn watched(&self) -> &[RunView] {
        self.options.followed.and_then(|lane| self.lanes.get(lane..=lane)).unwrap_or(&self.lanes)
    }

    /// The next moment after `from` at which some agent plans or refits, or else the end. While that is `None`, the
    /// runs are worked out further.
    pub fn next_decision(&mut self, from: usize) -> Option<usize> {
        let reach = self.reach();
        let found = (from + 1..=reach).find(|&time| self.is_decision(time));
        if found.is_none() {
            self.wanted = reach.max(from) + self.horizon();
            self.align();
        }
        found.or_else(|| self.lanes.iter().any(|lane| !lane.can_go_on() && lane.reach() == reach).then_some(reach))
    }

    /// The latest such moment before `from`, or else the beginning.
    pub fn previous_decision(&self, from: usize) -> usize {
        (1..from.min(self.reach())).rfind(|&time| self.is_decision(time)).unwrap_or(0)
    }

    fn is_decision(&self, time: usize) -> bool {
        self.watched().iter().any(|lane| lane.decision_at(time).is_some())
    }

    pub fn cursor(&self) -> usize {
        self.lanes[0].cursor()
    }

    pub fn horizon(&self) -> usize {
        self.lanes[0].horizon()
    }

    pub fn total(&self) -> usize {
        self.lanes[0].total()
    }

    /// The furthest moment that every lane can show.
    fn reach(&self) -> usize {
        self.lanes.iter().map(RunView::reach).min().unwrap_or(0)
    }

    /// A lane that has to stop ends the race.
    pub fn is_at_end(&self) -> bool {
        self.lanes.iter().any(RunView::is_at_end)
    }

    pub fn is_settled(&self) -> bool {
        self.lanes.iter().all(RunView::is_settled)
    }

    fn align(&mut self) {
        self.goal = self.past_rest(self.goal);
        self.wanted = self.wanted.max(self.goal);
        let shown = self.goal.min(self.reach());
        let wanted = if self.options.is_overview { self.total() } else { self.wanted };
        for lane in &mut self.lanes {
            lane.seek(shown);
            lane.work_ahead_to(wanted);
        }
    }

    /// Does one slice of work, for each lane in turn. Returns false if none was due.
    pub fn work(&mut self) -> bool {
        let has_worked = (0..self.lanes.len()).any(|_| {
            self.turn = (self.turn + 1) % self.lanes.len();
            self.lanes[self.turn].work()
        });
        self.align();
        has_worked
    }

    /// The first lane's, with the others' in it. Lanes that have one optimum measure their regret from one figure.
    pub fn snapshot(&mut self) -> Snapshot {
        let best_beside = |lane: &RunView| {
            let twins = self.lanes.iter().filter(|other| other.shares_optimum_with(lane));
            twins.filter_map(RunView::best_return).reduce(f64::max)
        };
        let best_returns: Vec<_> = self.lanes.iter().map(best_beside).collect();
        let speed = self.speed();
        let mut all = self.lanes.iter_mut().zip(best_returns).map(|(lane, best)| lane.snapshot_given(best));
        let first = all.next().expect("a race has a lane");
        Snapshot { others: all.collect(), automatic_speed: speed, ..first }
    }
}

fn check(experiments: &[Experiment]) -> Result<()> {
    let length = |experiment: &Experiment| [experiment.horizon(), experiment.episodes()];
    if experiments.is_empty() || experiments.iter().any(|other| length(other) != length(&experiments[0])) {
        refuse!("A race needs runs with the same horizon and episodes.");
    }
    Ok(())
}
