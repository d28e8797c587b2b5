//! The lower envelope of the cones `target + L₁·d` at one step, for each action and state.
//!
//! Most of the time goes on cache misses. So the loops run over short lists with few branches, and loads overlap.

use fearless_simd::{Simd, SimdFrom, f64x8, prelude::*};

use super::bounds::{FAR, GROUP, Levels, Scale};

use super::rows::{CacheLine, RowOwner, RowPart, Rows, lengthen};
use crate::agents::ucrl_fa::blocks::{LANES, Lanes, Slot, lanes_where};
use crate::space::Action;
use crate::support::branchless::{Bits, Masks};
use crate::support::simd::{greater, lesser, reduce};

/// The value of a lane that holds no state. Cones are never negative, so none changes it.
const EMPTY_LANE: f64 = f64::NEG_INFINITY;

/// The cone of a sample whose target has changed. `tip` is the new target, or the old one.
#[derive(Clone, Copy)]
pub struct Cone {
    pub tip: f64,
    pub slot: u32,
    pub action: u32,
}

impl Cone {
    fn owner(self) -> RowOwner {
        RowOwner::Slot(self.slot as usize)
    }
}

/// The block that held the lowest cone at the last step evaluated, and the bonuses to it. Trying it first at the next
/// step gives a low value early, which rules out more blocks.
pub type Guess = Option<(usize, Lanes)>;

/// A word for each group, with a bit for each block whose values may have changed.
pub type Touched = [u64];

#[inline(always)]
pub fn touch(touched: &mut Touched, block: usize) {
    touched[block / GROUP] |= 1 << (block % GROUP);
}

#[derive(Clone)]
pub struct Envelopes {
    actions: usize,
    /// The envelope, by block and action.
    values: Vec<CacheLine>,
    /// The targets, in the same order, and infinite at untried pairs. If this is `None`, a tried pair's target is
    /// stored negated in `values`. No cone can lower a negative value, so Q is the absolute value at every pair.
    targets: Option<Vec<CacheLine>>,
    /// By group and action: for each block, a level that is above its highest value.
    highest_values: Vec<Levels>,
    /// Likewise a level that is at most the block's lowest target. It is negated to suit [`Levels::at_most`].
    lowest_targets: Vec<Levels>,
}

impl Envelopes {
    pub fn new(actions: usize, targets_in_place: bool) -> Self {
        Self {
            actions,
            targets: (!targets_in_place).then(Vec::new),
            values: Vec::new(),
            highest_values: Vec::new(),
            lowest_targets: Vec::new(),
        }
    }

    pub fn bytes(&self, blocks: usize) -> usize {
        let tables = 1 + usize::from(self.targets.is_some());
        self.actions * (tables * blocks * size_of::<CacheLine>() + 4 * blocks.div_ceil(GROUP) * size_of::<Levels>())
    }

    pub fn grow(&mut self, blocks: usize) {
        if let Some(targets) = &mut self.targets {
            lengthen(targets, blocks * self.actions, f64::INFINITY);
        }
        lengthen(&mut self.values, blocks * self.actions, EMPTY_LANE);
        self.highest_values.resize(blocks.div_ceil(GROUP) * self.actions, Levels::all(-1));
        self.lowest_targets.resize(self.highest_values.len(), Levels::all(-FAR));
    }

    #[inline(always)]
    pub fn values(&self, block: usize, action: Action) -> &Lanes {
        &self.values[block * self.actions + action].0
    }

    /// A block's targets, which are infinite at untried pairs.
    #[inline(always)]
    pub fn targets<S: Simd>(&self, simd: S, block: usize, action: Action) -> f64x8<S> {
        if let Some(targets) = &self.targets {
            return f64x8::simd_from(simd, targets[block * self.actions + action].0);
        }
        let values = f64x8::simd_from(simd, *self.values(block, action));
        // A target of 0 is stored as −0, which compares equal to 0. So this tests the sign bit.
        let is_tried = f64x8::splat(simd, 1.0).copysign(values).simd_lt(f64x8::splat(simd, 0.0));
        is_tried.select(-values, f64x8::splat(simd, f64::INFINITY))
    }

    /// The lowest of a block's cones at one state, given the bonuses from that state to the block.
    #[inline(always)]
    fn lowest_in<S: Simd>(&self, simd: S, block: usize, action: Action, bonuses: &Lanes) -> f64 {
        reduce(&(f64x8::simd_from(simd, *bonuses) + self.targets(simd, block, action)).into(), lesser)
    }

    /// Call [`Self::update_bound`] for the block afterwards.
    #[inline(always)]
    pub fn set_value(&mut self, slot: Slot, action: Action, value: f64) {
        self.values[slot / LANES * self.actions + action].0[slot % LANES] = value;
    }

    #[inline(always)]
    pub fn update_bound(&mut self, block: usize, action: Action, scale: Scale) {
        let highest = reduce(self.values(block, action), greater);
        *self.highest_values[block / GROUP * self.actions + action].of(block) = scale.level(highest) + 1;
    }

    /// Sets a sample's target to the cone's tip, and returns the old target.
    #[inline(always)]
    pub fn retarget(&mut self, cone: Cone, scale: Scale) -> f64 {
        let block = cone.slot as usize / LANES;
        let negated = self.lowest_targets[block / GROUP * self.actions + cone.action as usize].of(block);
        *negated = (*negated).max(-scale.level(cone.tip));
        let line = block * self.actions + cone.action as usize;
        let lane = cone.slot as usize % LANES;
        if let Some(targets) = &mut self.targets {
            return std::mem::replace(&mut targets[line].0[lane], cone.tip);
        }
        let before = std::mem::replace(&mut self.values[line].0[lane], -cone.tip);
        if before.is_sign_negative() { -before } else { f64::INFINITY }
    }

    /// Computes one action's envelope at one state from scratch.
    #[inline(always)]
    pub fn evaluate<S: Simd>(
        &self,
        simd: S,
        (owner, action): (RowOwner, Action),
        rows: &mut Rows,
        cap: f64,
        guess: &mut Guess,
    ) -> f64 {
        let mut value = cap;
        if let Some((block, bonuses)) = guess {
            value = lesser(cap, self.lowest_in(simd, *block, action, bonuses));
        }
        for place in 0..rows.row(owner).parts.len() {
            let row = rows.row(owner);
            let lowest_targets = &self.lowest_targets[row.parts[place].group * self.actions + action];
            let wanted = row.least_bonuses[place].at_most(simd, -rows.scale.level(value) - 1, lowest_targets);
            let part = rows.part_with_bonuses(owner, place, wanted);
            for bit in Bits(wanted) {
                let block = part.group * GROUP + bit;
                let bonuses = part.bonuses(bit);
                let lowest = self.lowest_in(simd, block, action, bonuses);
                if lowest < value {
                    value = lowest;
                    *guess = Some((block, *bonuses));
                }
            }
        }
        value
    }

    /// Finds the blocks whose values each cone may reach. `visit` gets the cone, a part of its row with that part's
    /// index, and a mask of those blocks.
    #[inline(always)]
    fn each_candidate<'a, S: Simd>(
        &self,
        simd: S,
        cones: &[Cone],
        rows: &'a Rows,
        mut visit: impl FnMut(Cone, (usize, &'a RowPart), u64),
    ) {
        for &cone in cones {
            let tip = rows.scale.level(cone.tip);
            let row = rows.row(cone.owner());
            for (place, (part, least_bonuses)) in row.parts.iter().zip(&row.least_bonuses).enumerate() {
                let highest_values = &self.highest_values[part.group * self.actions + cone.action as usize];
                let blocks = least_bonuses.at_most(simd, tip, highest_values);
                if blocks != 0 {
                    visit(cone, (place, part), blocks);
                }
            }
        }
    }

    /// Lowers the envelope to these cones. Returns how many cached blocks it updated, as a measure of the work.
    #[inline(always)]
    pub fn lower<S: Simd>(&mut self, simd: S, cones: &[Cone], rows: &mut Rows, touched: &mut Touched) -> usize {
        let actions = self.actions;
        let first_line = |cone: Cone, part: &RowPart| part.group * GROUP * actions + cone.action as usize;
        let mut with_cache = Masks::with_capacity(4 * cones.len());
        let mut without_cache = Vec::new();
        self.each_candidate(
            simd,
            cones,
            rows,
            #[inline(always)]
            |cone, (place, part), blocks| {
                touched[part.group] |= blocks;
                with_cache.push(blocks & part.cached, (cone.tip, part, first_line(cone, part)));
                if part.lacks(blocks) {
                    without_cache.push((cone, place, blocks & !part.cached));
                }
            },
        );
        let table = &mut self.values[..];
        let mut looked_at = 0;
        with_cache.each_bit(
            #[inline(always)]
            |bit, &(tip, part, first)| {
                table[first + bit * actions].lower(simd, tip, part.bonuses(bit));
                looked_at += 1;
            },
        );
        for (cone, place, blocks) in without_cache {
            let part = rows.part_with_bonuses(cone.owner(), place, blocks);
            for bit in Bits(blocks) {
                table[first_line(cone, part) + bit * actions].lower(simd, cone.tip, part.bonuses(bit));
            }
        }
        looked_at
    }

    /// Appends to `pairs` those whose value one of these cones may have set.
    #[inline(always)]
    pub fn find_set_by<S: Simd>(&self, simd: S, cones: &[Cone], rows: &mut Rows, pairs: &mut Vec<(Slot, Action)>) {
        let mut candidates = Masks::with_capacity(4 * cones.len());
        self.each_candidate(
            simd,
            cones,
            rows,
            #[inline(always)]
            |cone, (place, _), blocks| candidates.push(blocks, (cone, place)),
        );
        candidates.each_bit(|bit, &(cone, place)| {
            let action = cone.action as usize;
            let part = rows.part_with_bonuses(cone.owner(), place, 1 << bit);
            let block = part.group * GROUP + bit;
            let bonuses = part.bonuses(bit);
            // The margin is there because d(a, b) and d(b, a) can differ by rounding.
            let lanes = lanes_where(|lane| cone.tip + bonuses[lane] <= self.values(block, action)[lane] + 1e-9);
            pairs.extend(lanes.map(|lane| (block * LANES + lane, action)));
        });
    }
}
