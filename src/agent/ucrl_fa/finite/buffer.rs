//! The buffer: each tried pair's latest outcome, and which targets are out of date.

use super::bounds::Bits;
use crate::agent::ucrl_fa::blocks::{LANES, Slot};
use crate::space::Action;
use crate::support::memory;

/// Stands for every untried pair. Its target is infinite at every step.
pub const UNTRIED: usize = 0;

#[derive(Clone, Copy, Default)]
pub struct Sample {
    pub reward: f64,
    pub slot: u32,
    pub action: u32,
    pub next: u32,
}

pub struct Buffer {
    pub actions: usize,
    pub samples: Vec<Sample>,
    /// By pair, the number of its sample.
    numbers: Vec<u32>,
    /// By slot, the pairs that have led there.
    sources: Vec<Vec<u32>>,
    /// Pairs whose outcome is new, and so is their target at every step.
    news: Vec<u32>,
    /// A bit for each pair. Going through these meets the steps' tables in the order of their memory.
    due: Vec<u64>,
}

impl Buffer {
    pub fn new(actions: usize) -> Self {
        Self {
            actions,
            samples: vec![Sample::default()],
            numbers: Default::default(),
            sources: Default::default(),
            news: Default::default(),
            due: Default::default(),
        }
    }

    pub fn bytes(&self) -> u64 {
        let sources =
            2 * 24 * self.sources.len() as u64 + memory::short_lists(self.sources.len(), self.samples.len(), 4);
        memory::list(self.samples.len(), 24) + 2 * 4 * self.numbers.len() as u64 + sources
    }

    pub fn add_block(&mut self) {
        self.sources.resize(self.sources.len() + LANES, Vec::new());
        self.numbers.resize(self.sources.len() * self.actions, UNTRIED as u32);
        self.due.resize(self.numbers.len().div_ceil(64), 0);
    }

    /// Pairs are ordered by block, action and lane.
    fn pair(&self, slot: Slot, action: Action) -> usize {
        (slot / LANES * self.actions + action) * LANES + slot % LANES
    }

    pub fn number(&self, slot: Slot, action: Action) -> usize {
        self.numbers[self.pair(slot, action)] as usize
    }

    #[inline(always)]
    pub fn numbers(&self, block: usize, action: Action) -> &[u32; LANES] {
        &self.numbers.as_chunks().0[block * self.actions + action]
    }

    pub fn forget_news(&mut self) {
        self.news.clear();
    }

    pub fn has_news(&self) -> bool {
        !self.news.is_empty()
    }

    pub fn record(&mut self, slot: Slot, action: Action, reward: f64, next: Slot) {
        let pair = self.pair(slot, action);
        let number = self.number(slot, action);
        let sample = Sample { reward, slot: slot as u32, action: action as u32, next: next as u32 };
        let known = &mut self.samples[number];
        if number == UNTRIED {
            self.numbers[pair] = self.samples.len() as u32;
            self.samples.push(sample);
        } else if known.next != sample.next || (known.reward - reward).abs() > 1e-9 {
            *known = sample;
        } else {
            // The same state, reached another way, pays the same only up to rounding.
            return;
        }
        self.news.push(pair as u32);
        if !self.sources[next].contains(&(pair as u32)) {
            self.sources[next].push(pair as u32);
        }
    }

    /// Calls back, once each, with the new samples and those that lead to any of these states.
    #[inline(always)]
    pub fn each_due(&mut self, changed: &[Slot], mut visit: impl FnMut(usize, Sample)) {
        let mut mark = |pairs: &[u32]| pairs.iter().for_each(|&pair| self.due[pair as usize / 64] |= 1 << (pair % 64));
        mark(&self.news);
        changed.iter().for_each(|&slot| mark(&self.sources[slot]));
        for (word, bits) in self.due.iter_mut().enumerate() {
            for bit in Bits(std::mem::take(bits)) {
                let number = self.numbers[word * 64 + bit] as usize;
                visit(number, self.samples[number]);
            }
        }
    }
}
