//! Q at one step of the episode, from each action's envelope.

use fearless_simd::{Simd, SimdFrom, f64x8, prelude::*};

use super::bounds::{GROUP, Scale};
use super::buffer::Buffer;
use super::envelopes::{Envelopes, Touched};
use super::rows::{CacheLine, lengthen};
use crate::agents::ucrl_fa::blocks::{LANES, Lanes, Slot};
use crate::space::Action;
use crate::support::branchless::Bits;
use crate::support::simd::{least, lesser};

/// How Q is derived from the envelopes.
pub struct QRule {
    pub interpolate: bool,
    /// L₁ times the distance between each two actions. `None` if different actions are infinitely far apart.
    pub action_bonuses: Option<Vec<Vec<f64>>>,
}

impl QRule {
    /// Whether a tried pair's Q is its target and no other action needs its envelope. The target can then take the
    /// envelope's place in the table.
    pub fn targets_in_place(&self) -> bool {
        self.interpolate && self.action_bonuses.is_none()
    }

    /// The envelope of all actions' cones. It is the least, over actions, of their envelope plus the bonus to them.
    #[inline(always)]
    pub fn across_actions(&self, action: Action, envelope: impl Fn(Action) -> Lanes) -> Lanes {
        let Some(action_bonuses) = &self.action_bonuses else { return envelope(action) };
        let mut lowest = [f64::INFINITY; LANES];
        for (other, bonus) in action_bonuses[action].iter().enumerate() {
            let through = envelope(other);
            lowest = std::array::from_fn(|lane| lesser(lowest[lane], through[lane] + bonus));
        }
        lowest
    }
}

#[derive(Clone)]
pub struct StepQ {
    pub cap: f64,
    /// The cap, or less if the metric has a largest distance D. Then no Q exceeds the lowest target plus L₁·D.
    pub effective_cap: f64,
    pub envelopes: Envelopes,
    /// The highest Q at each slot.
    best: Vec<CacheLine>,
}

impl StepQ {
    pub fn new(cap: f64, envelopes: Envelopes) -> Self {
        Self { cap, effective_cap: cap, envelopes, best: Vec::new() }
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
    pub fn q<S: Simd>(&self, simd: S, block: usize, action: Action, rule: &QRule) -> f64x8<S> {
        let envelope = rule.across_actions(action, |other| *self.envelopes.values(block, other));
        let q = least(f64x8::simd_from(simd, envelope), f64x8::splat(simd, self.effective_cap)).abs();
        if !rule.interpolate || rule.targets_in_place() {
            return q;
        }
        let targets = self.envelopes.targets(simd, block, action);
        targets.simd_lt(f64x8::splat(simd, f64::INFINITY)).select(targets, q)
    }

    /// Recomputes a block's best Q. Returns a mask of the lanes where it changed.
    #[inline(always)]
    pub fn update_best<S: Simd>(&mut self, simd: S, block: usize, rule: &QRule, buffer: &Buffer) -> u64 {
        let mut best = f64x8::splat(simd, 0.0);
        for action in 0..buffer.actions {
            let q = self.q(simd, block, action, rule);
            best = q.simd_lt(best).select(best, q);
        }
        let before = std::mem::replace(&mut self.best[block].0, best.into());
        (!best.simd_eq(f64x8::simd_from(simd, before))).to_bitmask()
    }

    /// Updates the bounds and the best Q of the touched blocks. Appends to `changed` the states whose best Q changed.
    #[inline(always)]
    pub fn refresh<S: Simd>(
        &mut self,
        simd: S,
        touched: &mut Touched,
        (rule, buffer, scale): (&QRule, &Buffer, Scale),
        changed: &mut Vec<Slot>,
    ) {
        for (group, bits) in touched.iter_mut().enumerate() {
            for block in Bits(std::mem::take(bits)).map(|bit| group * GROUP + bit) {
                for action in 0..buffer.actions {
                    self.envelopes.update_bound(block, action, scale);
                }
                changed.extend(Bits(self.update_best(simd, block, rule, buffer)).map(|lane| block * LANES + lane));
            }
        }
    }
}
