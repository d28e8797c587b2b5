//! Q at one step of the episode, from each action's envelope.

use fearless_simd::{Simd, SimdFrom, f64x8, prelude::*};

use super::bounds::{GROUP, Scale};
use super::buffer::Buffer;
use super::envelopes::{Envelopes, Touched};
use super::rows::{Line, lengthen};
use crate::agents::ucrl_fa::blocks::{LANES, Lanes, Slot};
use crate::space::Action;
use crate::support::branchless::Bits;
use crate::support::simd::{least, lesser};

/// How the envelopes make Q.
pub struct Reading {
    pub interpolate: bool,
    /// L₁ times the distance between each two actions, if that is finite.
    pub gaps: Option<Vec<Vec<f64>>>,
}

impl Reading {
    /// Whether nothing reads the envelope at a tried pair.
    pub fn hides_tried(&self) -> bool {
        self.interpolate && self.gaps.is_none()
    }

    /// The distance between pairs is a sum, so other actions' samples count through their own envelopes.
    #[inline(always)]
    pub fn across_actions(&self, action: Action, envelope: impl Fn(Action) -> Lanes) -> Lanes {
        let Some(gaps) = &self.gaps else { return envelope(action) };
        let mut lowest = [f64::INFINITY; LANES];
        for (other, gap) in gaps[action].iter().enumerate() {
            let through = envelope(other);
            lowest = std::array::from_fn(|lane| lesser(lowest[lane], through[lane] + gap));
        }
        lowest
    }
}

/// Q at one step of the episode.
#[derive(Clone)]
pub struct StepQ {
    pub cap: f64,
    /// The cap, or less if the metric has a ceiling, which puts every sample within reach of every pair.
    pub roof: f64,
    pub envelopes: Envelopes,
    /// The highest Q at each slot.
    best: Vec<Line>,
}

impl StepQ {
    pub fn new(cap: f64, envelopes: Envelopes) -> Self {
        Self { cap, roof: cap, envelopes, best: Vec::new() }
    }

    pub fn grow(&mut self, blocks: usize) {
        self.envelopes.grow(blocks);
        lengthen(&mut self.best, blocks, 0.0);
    }

    #[inline(always)]
    pub fn best(&self, slot: Slot) -> f64 {
        self.best[slot / LANES].0[slot % LANES]
    }

    pub fn has_same_best(&self, other: &Self) -> bool {
        self.best.iter().zip(&other.best).all(|(own, other)| own.0 == other.0)
    }

    #[inline(always)]
    pub fn q<S: Simd>(&self, simd: S, block: usize, action: Action, reading: &Reading) -> f64x8<S> {
        let envelope = reading.across_actions(action, |other| *self.envelopes.values(block, other));
        let q = least(f64x8::simd_from(simd, envelope), f64x8::splat(simd, self.roof)).abs();
        if !reading.interpolate || reading.hides_tried() {
            return q;
        }
        let targets = self.envelopes.targets(simd, block, action);
        targets.simd_lt(f64x8::splat(simd, f64::INFINITY)).select(targets, q)
    }

    /// Returns a bit for each lane whose best Q changed.
    #[inline(always)]
    pub fn update_best<S: Simd>(&mut self, simd: S, block: usize, reading: &Reading, buffer: &Buffer) -> u64 {
        let mut best = f64x8::splat(simd, 0.0);
        for action in 0..buffer.actions {
            let q = self.q(simd, block, action, reading);
            best = q.simd_lt(best).select(best, q);
        }
        let before = std::mem::replace(&mut self.best[block].0, best.into());
        (!best.simd_eq(f64x8::simd_from(simd, before))).to_bitmask()
    }

    /// Brings the bounds and the best Q of the touched blocks up to date, and lists the states where that changed.
    #[inline(always)]
    pub fn settle<S: Simd>(
        &mut self,
        simd: S,
        touched: &mut Touched,
        (reading, buffer, scale): (&Reading, &Buffer, Scale),
        changed: &mut Vec<Slot>,
    ) {
        for (group, bits) in touched.iter_mut().enumerate() {
            for block in Bits(std::mem::take(bits)).map(|bit| group * GROUP + bit) {
                for action in 0..buffer.actions {
                    self.envelopes.bound(block, action, scale);
                }
                changed.extend(Bits(self.update_best(simd, block, reading, buffer)).map(|lane| block * LANES + lane));
            }
        }
    }
}
