//! An algorithm as numbered lines, which the page shows beside the run with the present one lit.

use super::decision::AlgorithmStep;
use super::log::Progress;
use crate::support::text::{counted, figure, whole};

/// One line of an algorithm's listing.
#[derive(Clone, Copy)]
pub struct Line {
    pub(crate) text: &'static str,
    steps: &'static [AlgorithmStep],
    pub(crate) is_between_episodes: bool,
    pub(crate) numbers: fn(&Progress<'_>) -> Option<String>,
}

impl Line {
    /// A line that is never lit.
    pub const fn new(text: &'static str) -> Self {
        Self { text, steps: &[], is_between_episodes: false, numbers: |_| None }
    }

    /// It is lit while the agent is at one of these steps.
    pub const fn lit_during(self, steps: &'static [AlgorithmStep]) -> Self {
        Self { steps, ..self }
    }

    /// It is lit when an episode has just ended. Next decision stops there.
    pub const fn lit_between_episodes(self) -> Self {
        Self { is_between_episodes: true, ..self }
    }

    /// The run's own numbers for this line at the moment shown, if it has any then.
    pub const fn numbers(self, numbers: fn(&Progress<'_>) -> Option<String>) -> Self {
        Self { numbers, ..self }
    }

    pub(crate) fn is_lit(&self, progress: &Progress<'_>) -> bool {
        match progress.step {
            Some(step) => self.steps.contains(step),
            None => self.is_between_episodes && progress.timeline.is_between_episodes(),
        }
    }
}

/// For a line at which the agent picks an action by its values.
pub fn chosen_value(progress: &Progress<'_>) -> Option<String> {
    let q = progress.q_value?;
    Some(format!("{}, with Q = {}", progress.step?.name, figure(q)))
}

/// For a line at which the agent learns from one step.
pub fn last_reward(progress: &Progress<'_>) -> Option<String> {
    Some(format!("The last move paid {}", figure(progress.last_reward?)))
}

/// For a line at which the agent learns from whole episodes.
pub fn episodes_learned(progress: &Progress<'_>) -> Option<String> {
    let episodes = progress.timeline.episodes_done();
    let moves = whole(episodes * progress.timeline.horizon);
    (episodes > 0).then(|| format!("Done {}, from {moves} moves in all", counted(episodes, "time")))
}
