//! The states that wait for a backup, first in and first out, and a short record of how changes have spread.

use std::collections::VecDeque;

use super::graph::StateId;
use crate::support::memory;

/// The record covers this many steps.
const RECENT_STEPS: usize = 25;

#[derive(Default)]
pub struct Queue {
    /// Each with the state whose change put it here.
    waiting: VecDeque<(StateId, StateId)>,
    /// By state.
    is_waiting: Vec<bool>,
    /// The step at which a change spread, from where, and to where.
    spread: VecDeque<(usize, [StateId; 2])>,
    steps: usize,
}

impl Queue {
    pub fn add_state(&mut self) {
        self.is_waiting.push(false);
    }

    /// A state that waits already keeps its place.
    pub fn push(&mut self, state: StateId, cause: StateId) {
        if !std::mem::replace(&mut self.is_waiting[state as usize], true) {
            self.waiting.push_back((state, cause));
        }
    }

    pub fn pop(&mut self) -> Option<(StateId, StateId)> {
        self.waiting.pop_front().inspect(|&(state, _)| self.is_waiting[state as usize] = false)
    }

    pub fn note_spread(&mut self, from: StateId, to: StateId) {
        self.spread.push_back((self.steps, [from, to]));
    }

    pub fn pass_step(&mut self) {
        self.steps += 1;
        let old = self.spread.partition_point(|entry| entry.0 + RECENT_STEPS < self.steps);
        self.spread.drain(..old);
    }

    pub fn recent_spread(&self) -> impl Iterator<Item = [StateId; 2]> {
        self.spread.iter().map(|entry| entry.1).filter(|[from, to]| from != to)
    }

    pub fn bytes(&self) -> u64 {
        memory::list(self.is_waiting.len(), 9) + memory::list(self.spread.len(), 16)
    }
}
