//! The buffer: each tried pair's latest outcome, and which targets are out of date.

use crate::agents::ucrl_fa::blocks::{LANES, Slot};
use crate::space::Action;
use crate::support::branchless::Bits;
use crate::support::memory;

/// The `next` of a pair that has not been tried.
const UNTRIED: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct Sample {
    pub reward: f64,
    pub slot: u32,
    pub action: u32,
    pub next: u32,
}

#[derive(Default)]
pub struct Buffer {
    pub actions: usize,
    /// Indexed by [`Self::pair`].
    samples: Vec<Sample>,
    tried: usize,
    /// By slot, the pairs that have led there.
    predecessors: Vec<Vec<u32>>,
    /// The pairs whose outcome is new since the last fit. Their targets are stale at every step.
    new_pairs: Vec<u32>,
    /// Scratch space, with a bit for each stale pair. Going through the bits reads a step's table in memory order.
    stale: Vec<u64>,
}

impl Buffer {
    pub fn new(actions: usize) -> Self {
        Self { actions, ..Self::default() }
    }

    pub fn bytes(&self) -> u64 {
        let predecessors =
            2 * 24 * self.predecessors.len() as u64 + memory::short_lists(self.predecessors.len(), self.tried, 4);
        memory::list(self.samples.len(), 24) + predecessors
    }

    pub fn add_block(&mut self) {
        self.predecessors.resize(self.predecessors.len() + LANES, Vec::new());
        self.samples
            .resize(self.predecessors.len() * self.actions, Sample { reward: 0.0, slot: 0, action: 0, next: UNTRIED });
        self.stale.resize(self.samples.len().div_ceil(64), 0);
    }

    /// Pairs are ordered by block, action and lane.
    fn pair(&self, slot: Slot, action: Action) -> usize {
        (slot / LANES * self.actions + action) * LANES + slot % LANES
    }

    pub fn sample(&self, slot: Slot, action: Action) -> Option<Sample> {
        Some(self.samples[self.pair(slot, action)]).filter(|sample| sample.next != UNTRIED)
    }

    pub fn clear_new(&mut self) {
        self.new_pairs.clear();
    }

    pub fn mark_all_new(&mut self) {
        let tried = (0..).zip(&self.samples).filter(|(_, sample)| sample.next != UNTRIED);
        self.new_pairs = tried.map(|(pair, _)| pair).collect();
    }

    pub fn has_new(&self) -> bool {
        !self.new_pairs.is_empty()
    }

    pub fn record(&mut self, slot: Slot, action: Action, reward: f64, next: Slot) {
        let pair = self.pair(slot, action);
        let sample = Sample { reward, slot: slot as u32, action: action as u32, next: next as u32 };
        let known = &mut self.samples[pair];
        // Two paths to one state can give rewards that differ by rounding. That is not a new outcome.
        if known.next == sample.next && (known.reward - reward).abs() <= 1e-9 {
            return;
        }
        self.tried += usize::from(known.next == UNTRIED);
        *known = sample;
        self.new_pairs.push(pair as u32);
        if !self.predecessors[next].contains(&(pair as u32)) {
            self.predecessors[next].push(pair as u32);
        }
    }

    /// Visits each sample whose target is stale, once: the new ones, and those that lead to a state in `changed`.
    #[inline(always)]
    pub fn each_stale(&mut self, changed: &[Slot], mut visit: impl FnMut(Sample)) {
        let mut mark =
            |pairs: &[u32]| pairs.iter().for_each(|&pair| self.stale[pair as usize / 64] |= 1 << (pair % 64));
        mark(&self.new_pairs);
        changed.iter().for_each(|&slot| mark(&self.predecessors[slot]));
        for (word, bits) in self.stale.iter_mut().enumerate() {
            for bit in Bits(std::mem::take(bits)) {
                visit(self.samples[word * 64 + bit]);
            }
        }
    }
}
