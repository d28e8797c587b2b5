//! The automatic speed. It begins slowly, at the start and after each change, and gathers speed. It lingers on decisions and milestones, and hurries through
//! repetition. The pauses for decisions shrink, so that all of a run's together have a limit.

use super::run_view::RunView;
use crate::agent::Trajectory;

/// Steps a second at the beginning, and near a milestone.
const SLOW: f64 = 10.0;
/// The most seconds that a run would take with no lingering and no repetition.
pub const STORY: f64 = 30.0;
pub const SHORT_STORY: f64 = 14.0;
/// A repeated step takes this share of a new one's time.
const HURRY: f64 = 0.25;
/// Seconds: the pause at a milestone, the most for the steps round it, and the pause at the first decision.
const MILESTONE_PAUSE: f64 = 0.9;
const MILESTONE_STEPS: f64 = 1.6;
const DECISION_PAUSE: f64 = 0.3;
/// By this many decisions their pauses have halved.
const FAMILIAR: f64 = 8.0;

pub(super) struct Pace {
    /// With each step taken, the speed rises by this many steps a second.
    growth: f64,
}

impl Pace {
    /// The pace at which `steps` plain steps take at most `seconds`.
    pub fn new(steps: usize, seconds: f64) -> Self {
        let duration = |growth: f64| libm::log1p(growth * steps as f64 / SLOW) / growth;
        let [mut low, mut high] = [0.0, 10.0];
        for _ in 0..40 {
            let middle = f64::midpoint(low, high);
            *(if duration(middle) > seconds { &mut low } else { &mut high }) = middle;
        }
        Self { growth: high }
    }

    /// The seconds that the move at this time takes on screen.
    pub fn moving(&self, run: &RunView, time: usize) -> f64 {
        let plain = 1.0 / (SLOW + self.growth * run.steps_since_change(time) as f64);
        match run.milestones().iter().find(|milestone| milestone.around.contains(&time)) {
            Some(milestone) => plain.max((MILESTONE_STEPS / milestone.around.len() as f64).min(1.0 / SLOW)),
            None if is_repeated(run, time) => plain * HURRY,
            None => plain,
        }
    }

    /// The seconds for which the picture pauses before that move.
    pub fn pause(run: &RunView, time: usize) -> f64 {
        if run.milestones().iter().any(|milestone| milestone.at == time) {
            return MILESTONE_PAUSE;
        }
        let Some(number) = run.decision_at(time).filter(|_| !is_repeated(run, time)) else { return 0.0 };
        let familiarity = number as f64 / FAMILIAR;
        DECISION_PAUSE / (1.0 + familiarity * familiarity)
    }
}

/// Whether the agent made this move here at the same step of the last episode, or two steps ago.
fn is_repeated(run: &RunView, time: usize) -> bool {
    let history = run.history();
    let pair = history.experience(time).pair();
    let was_made = |ago: usize| time.checked_sub(ago).is_some_and(|then| history.experience(then).pair() == pair);
    was_made(run.horizon()) || was_made(2)
}
