//! How often each arm of a bandit has been pulled by the moment shown.

use crate::agent::Trajectory;
use crate::run::History;

#[derive(Default)]
pub(super) struct Pulls {
    /// By arm.
    counts: Vec<u32>,
    counted: usize,
}

impl Pulls {
    /// It counts on, or back, from the moment that was last asked for.
    pub fn at(&mut self, history: &History, arms: usize, cursor: usize) -> Vec<u32> {
        self.counts.resize(arms, 0);
        let arm = |time| history.experience(time).action.index();
        (self.counted..cursor).for_each(|time| self.counts[arm(time)] += 1);
        (cursor..self.counted).for_each(|time| self.counts[arm(time)] -= 1);
        self.counted = cursor;
        self.counts.clone()
    }
}
