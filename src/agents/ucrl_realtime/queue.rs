//! The states that wait for a backup, first in and first out, and a short record of how changes have spread.

use std::collections::{BTreeMap, VecDeque};

use super::graph::StateId;
use crate::support::memory;

/// The record covers this many steps.
const RECENT_STEPS: usize = 100;

/// A change on its way from one state to another.
#[derive(Clone, Copy)]
pub struct Hop {
    from: StateId,
    pub to: StateId,
    /// The step whose discovery began the change.
    discovery: usize,
}

#[derive(Default)]
pub struct Queue {
    waiting: VecDeque<Hop>,
    /// By state.
    is_waiting: Vec<bool>,
    /// The hops that moved their state's losses, each with the step at which it did.
    spread: VecDeque<(usize, Hop)>,
    steps: usize,
}

impl Queue {
    pub fn add_state(&mut self) {
        self.is_waiting.push(false);
    }

    /// `cause` is the hop that changed `from`, unless this step's discovery did. A state that waits already keeps its place.
    pub fn push(&mut self, from: StateId, to: StateId, cause: Option<Hop>) {
        if !std::mem::replace(&mut self.is_waiting[to as usize], true) {
            self.waiting.push_back(Hop { from, to, discovery: cause.map_or(self.steps, |hop| hop.discovery) });
        }
    }

    pub fn pop(&mut self) -> Option<Hop> {
        self.waiting.pop_front().inspect(|hop| self.is_waiting[hop.to as usize] = false)
    }

    pub fn note_spread(&mut self, hop: Hop) {
        self.spread.push_back((self.steps, hop));
    }

    pub fn pass_step(&mut self) {
        self.steps += 1;
        while self.spread.front().is_some_and(|entry| entry.0 + RECENT_STEPS < self.steps) {
            self.spread.pop_front();
        }
    }

    /// The recent hops of the one discovery that has the most. Those of all the discoveries together would be a tangle.
    pub fn widest_spread(&self) -> impl Iterator<Item = [StateId; 2]> {
        let hops = || self.spread.iter().map(|entry| entry.1);
        let mut counts = BTreeMap::new();
        hops().for_each(|hop| *counts.entry(hop.discovery).or_insert(0) += 1);
        let widest = counts.into_iter().max_by_key(|entry| entry.1).map(|entry| entry.0);
        hops().filter(move |hop| Some(hop.discovery) == widest).map(|hop| [hop.from, hop.to])
    }

    pub fn bytes(&self) -> u64 {
        memory::list(self.is_waiting.len(), 17) + memory::list(self.spread.len(), 24)
    }
}
