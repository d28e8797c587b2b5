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

pub struct Buffer {
    pub actions: usize,
    /// By pair.
    samples: Vec<Sample>,
    tried: usize,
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
            samples: Default::default(),
            tried: 0,
            sources: Default::default(),
            news: Default::default(),
            due: Default::default(),
        }
    }

    pub fn bytes(&self) -> u64 {
        let sources = 2 * 24 * self.sources.len() as u64 + memory::short_lists(self.sources.len(), self.tried, 4);
        memory::list(self.samples.len(), 24) + sources
    }

    pub fn add_block(&mut self) {
        self.sources.resize(self.sources.len() + LANES, Vec::new());
        self.samples
            .resize(self.sources.len() * self.actions, Sample { reward: 0.0, slot: 0, action: 0, next: UNTRIED });
        self.due.resize(self.samples.len().div_ceil(64), 0);
    }

    /// Pairs are ordered by block, action and lane.
    fn pair(&self, slot: Slot, action: Action) -> usize {
        (slot / LANES * self.actions + action) * LANES + slot % LANES
    }

    pub fn sample(&self, slot: Slot, action: Action) -> Option<Sample> {
        Some(self.samples[self.pair(slot, action)]).filter(|sample| sample.next != UNTRIED)
    }

    pub fn forget_news(&mut self) {
        self.news.clear();
    }

    pub fn make_all_news(&mut self) {
        let tried = (0..).zip(&self.samples).filter(|(_, sample)| sample.next != UNTRIED);
        self.news = tried.map(|(pair, _)| pair).collect();
    }

    pub fn has_news(&self) -> bool {
        !self.news.is_empty()
    }

    pub fn record(&mut self, slot: Slot, action: Action, reward: f64, next: Slot) {
        let pair = self.pair(slot, action);
        let sample = Sample { reward, slot: slot as u32, action: action as u32, next: next as u32 };
        let known = &mut self.samples[pair];
        // The same state, reached another way, pays the same only up to rounding.
        if known.next == sample.next && (known.reward - reward).abs() <= 1e-9 {
            return;
        }
        self.tried += usize::from(known.next == UNTRIED);
        *known = sample;
        self.news.push(pair as u32);
        if !self.sources[next].contains(&(pair as u32)) {
            self.sources[next].push(pair as u32);
        }
    }

    /// Calls back, once each, with the new samples and those that lead to any of these states.
    #[inline(always)]
    pub fn each_due(&mut self, changed: &[Slot], mut visit: impl FnMut(Sample)) {
        let mut mark = |pairs: &[u32]| pairs.iter().for_each(|&pair| self.due[pair as usize / 64] |= 1 << (pair % 64));
        mark(&self.news);
        changed.iter().for_each(|&slot| mark(&self.sources[slot]));
        for (word, bits) in self.due.iter_mut().enumerate() {
            for bit in Bits(std::mem::take(bits)) {
                visit(self.samples[word * 64 + bit]);
            }
        }
    }
}
