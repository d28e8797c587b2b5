//! Estimates from a run's beginning whether it will take minutes, or reach the memory limit. The caller keeps the clock.

use super::advice::within_limits;
use super::{Advice, Run};
use crate::agent::Trajectory;
use crate::agent::diagnosis::Offer;
use crate::experiment::Experiment;
use crate::param::States;
use crate::support::memory::MEMORY_BUDGET;
use crate::support::text::{counted, whole};

/// In seconds: a run that gets a warning, and one that gets it only if its agent has a quicker setting.
const SLOW: f64 = 60.0;
const NEEDLESSLY_SLOW: f64 = 10.0;
/// The seconds of a run that fewer episodes are offered for.
const QUICK: f64 = 8.0;
/// The seconds of work that show a run to be quick, and those that a warning rests on.
const GLANCE: f64 = 0.15;
const LOOK: f64 = 2.5;
/// A trial is beside the real run, so it must not take much.
const TRIAL_BYTES: u64 = 150_000_000;
/// No agent's time or memory grows much faster than the square of the steps.
const STEEPEST: f64 = 2.0;

#[derive(Clone, Copy, Default)]
struct Mark {
    steps: f64,
    seconds: f64,
    /// The most so far.
    bytes: f64,
}

/// How a run's time and memory have grown.
#[derive(Default)]
pub struct Pacing {
    marks: Vec<Mark>,
    now: Mark,
}

impl Pacing {
    /// `seconds` is how long the run has worked in all.
    pub fn note(&mut self, run: &Run, seconds: f64) {
        let bytes = self.now.bytes.max(run.meter.memory.used() as f64);
        self.now = Mark { steps: run.history.len().max(1) as f64, seconds, bytes };
        if self.marks.last().is_none_or(|last| seconds > 1.05 * last.seconds) {
            self.marks.push(self.now);
        }
    }

    /// Whether enough has been seen for a warning.
    pub fn is_ripe(&self) -> bool {
        self.now.seconds >= LOOK
    }

    /// The latest mark that passes a test, or else the first.
    fn latest(&self, is_early: impl Fn(&Mark) -> bool) -> Mark {
        self.marks.iter().rfind(|mark| is_early(mark)).or(self.marks.first()).copied().unwrap_or(self.now)
    }

    /// A figure after so many steps, if it goes on growing as it has since `then`.
    fn projected(&self, then: Mark, figure: fn(&Mark) -> f64, steps: f64) -> f64 {
        let now = self.now;
        if then.steps >= now.steps || figure(&then) <= 0.0 {
            return figure(&now) * steps / now.steps;
        }
        let power = libm::log(figure(&now) / figure(&then)) / libm::log(now.steps / then.steps);
        let at_latest_rate =
            figure(&now) + (figure(&now) - figure(&then)) * (steps - now.steps) / (now.steps - then.steps);
        if power > 1.0 { figure(&now) * libm::pow(steps / now.steps, power.min(STEEPEST)) } else { at_latest_rate }
    }

    fn seconds_after(&self, steps: f64) -> f64 {
        self.projected(self.latest(|mark| mark.seconds <= self.now.seconds / 3.0), |mark| mark.seconds, steps)
    }

    /// Tables grow by doubling, so this looks further back.
    fn fits(&self, steps: f64) -> bool {
        let then = self.latest(|mark| mark.steps <= self.now.steps / 4.0);
        self.projected(then, |mark| mark.bytes, steps) < MEMORY_BUDGET as f64
    }

    /// The steps that will cost anything. An agent that halts does so when it has covered the maze.
    fn busy_steps(&self, run: &Run) -> f64 {
        let total = (run.horizon * run.episodes) as f64;
        let experiment = run.experiment();
        let exploration = (experiment.agent_description().exploration)(run.history.log());
        let floor = experiment
            .with_facts(|facts| (facts.states == States::Maze).then_some(facts.area * facts.stride * facts.stride));
        match floor.filter(|_| exploration.is_some_and(|found| found.halted_after.is_none())) {
            Some(floor) => {
                let covered = run.history.cover_size() as f64 * experiment.cover_radius() * experiment.cover_radius();
                total.min(self.now.steps * (floor / covered).max(2.0))
            }
            None => total,
        }
    }

    fn is_quick(&self, steps: f64) -> bool {
        self.seconds_after(steps) < QUICK && self.fits(steps)
    }

    /// `None` unless the rest of the run looks long, or too large.
    pub fn warning(&self, run: &Run) -> Option<Advice> {
        let experiment = run.experiment();
        let horizon = run.horizon as f64;
        let busy = self.busy_steps(run);
        let fewer_steps = || std::iter::successors(Some(busy), |steps| Some(0.9 * steps).filter(|&fewer| fewer >= 1.0));
        let steps = fewer_steps().find(|&steps| self.fits(steps))?;
        let seconds = self.seconds_after(steps).max(self.now.seconds);
        let quicker =
            experiment.with_facts(|facts| (experiment.agent_description().quicker)(experiment.agent_settings(), facts));
        let quicker = quicker.and_then(|offer| within_limits(offer, experiment));
        let outlook = if steps < busy {
            let episode = whole(rounded(steps / horizon).max(1));
            format!(
                "This run may reach the memory limit and stop, near episode {episode}, after about {}.",
                in_words(seconds)
            )
        } else if seconds >= if quicker.is_some() { NEEDLESSLY_SLOW } else { SLOW } {
            format!("This run may take about {}.", in_words(seconds))
        } else {
            return None;
        };
        let shorter = || {
            let steps = fewer_steps().find(|&steps| self.is_quick(steps))?;
            let offer = match rounded(steps / horizon) {
                0 => Offer::new("horizon", rounded(steps / 10.0).max(1), "Use shorter episodes"),
                episodes => Offer::episodes(episodes),
            };
            within_limits(offer, experiment)
        };
        let text = format!(
            "{outlook} That is a rough estimate from its first seconds, and an agent that settles early takes less."
        );
        Some(Advice { text, offer: quicker.or_else(shorter) })
    }
}

/// Down to one significant digit.
fn rounded(number: f64) -> usize {
    let number = number as usize;
    let unit = 10_usize.pow(number.checked_ilog10().unwrap_or(0));
    number / unit * unit
}

fn in_words(seconds: f64) -> String {
    let units = [(86_400.0, "day"), (3600.0, "hour"), (60.0, "minute")];
    let (length, unit) = units.into_iter().find(|unit| seconds >= unit.0).unwrap_or((1.0, "second"));
    counted(rounded(seconds / length + 0.5), unit)
}

/// The beginning of a run, made only to time it.
pub struct Trial {
    /// Until it has seen enough.
    run: Option<Run>,
    pacing: Pacing,
    /// As [`Pacing::warning`], once it is over.
    pub warning: Option<Advice>,
}

impl Trial {
    pub fn new(experiment: &Experiment) -> Self {
        Self {
            run: Some(Run::new(experiment).with_memory_budget(TRIAL_BYTES)),
            pacing: Pacing::default(),
            warning: None,
        }
    }

    pub fn is_over(&self) -> bool {
        self.run.is_none()
    }

    /// Works for this many of the clock's milliseconds.
    pub fn work(&mut self, milliseconds: f64, clock: &dyn Fn() -> f64) {
        let (started, before) = (clock(), self.pacing.now.seconds);
        while let Some(run) = self.run.as_mut().filter(|_| clock() < started + milliseconds) {
            let has_stopped = run.advance(usize::MAX).is_err();
            let seconds = before + (clock() - started) / 1000.0;
            self.pacing.note(run, seconds);
            let is_quick = seconds >= GLANCE && self.pacing.is_quick(self.pacing.busy_steps(run));
            if has_stopped || run.is_finished() || self.pacing.is_ripe() || is_quick {
                self.warning = self.pacing.warning(run);
                self.run = None;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::testing;

    /// With a made-up clock, which gives the seconds after a number of episodes.
    fn warning(document: Value, episodes: usize, clock: impl Fn(f64) -> f64) -> Option<Advice> {
        let mut run = Run::new(&testing::experiment(document));
        let mut pacing = Pacing::default();
        for episode in 1..=episodes {
            (0..run.horizon).for_each(|_| _ = run.step().unwrap());
            pacing.note(&run, clock(episode as f64));
        }
        pacing.warning(&run)
    }

    fn in_room(agent: &str, moves: Value, episodes: usize) -> Value {
        json!({"world": {"rows": ["S..", "..G"], "moves": moves}, "agent": {"kind": agent}, "horizon": 5, "episodes": episodes})
    }

    #[test]
    fn time_is_projected_as_it_has_grown_and_the_offer_is_quick() {
        let square = |episodes: f64| 2.5 * (episodes / 100.0).powi(2);
        let Advice { text, offer } = warning(in_room("random", 4.into(), 1000), 100, square).unwrap();
        assert!(text.starts_with("This run may take about 4 minutes."), "{text}");
        assert_eq!(offer, Some(Offer::episodes(100)));
        assert_eq!(warning(in_room("random", 4.into(), 1000), 100, |episodes| episodes / 40.0), None);
        let settling = |episodes: f64| (episodes / 10.0).min(0.5) + episodes / 1000.0;
        assert_eq!(warning(in_room("random", 4.into(), 5000), 2000, settling), None);
    }

    #[test]
    fn a_shorter_wait_is_named_where_a_setting_would_end_it() {
        let offer =
            warning(in_room("ucrl-fa", "any".into(), 100), 10, |episodes| episodes / 4.0).unwrap().offer.unwrap();
        assert_eq!((&offer.path[..], offer.value), ("world.moves", 8.into()));
        let offer = warning(in_room("ucrl-fa", 8.into(), 100), 10, |episodes| episodes / 4.0).unwrap().offer.unwrap();
        assert_eq!((&offer.path[..], offer.value), ("agent.kind", "ucrl-realtime".into()));
    }

    #[test]
    fn a_table_that_will_outgrow_the_budget_is_foreseen() {
        let world = json!({"rows": ["S...", "...G"], "move_noise": 0.2});
        let document =
            |episodes| json!({"world": world, "agent": {"kind": "ucrl-fa"}, "horizon": 50, "episodes": episodes});
        let clock = |episodes: f64| episodes * 1e-6;
        assert!(warning(document(100_000), 20, clock).unwrap().text.contains("memory limit"));
        assert_eq!(warning(document(40), 20, clock), None);
    }
}
