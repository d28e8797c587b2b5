//! For one step: each action's lower envelope of the cones `target + L₁·d`, at every state.
//!
//! The time goes on waiting for memory, so the work is done in passes over short lists, with few branches.

use fearless_simd::{Simd, SimdFrom, f64x8, prelude::*};

use super::bounds::{FAR, GROUP, Levels, Scale};

use super::rows::{Line, Link, Origin, Rows, lengthen};
use crate::agents::ucrl_fa::blocks::{LANES, Lanes, Slot, lanes_where};
use crate::space::Action;
use crate::support::branchless::{Bits, Words};
use crate::support::simd::{greater, lesser, reduce};

/// No cone goes below a negative value, so one is left alone.
const EMPTY_LANE: f64 = f64::NEG_INFINITY;

/// A cone whose tip has moved, from or to this height.
#[derive(Clone, Copy)]
pub struct Cone {
    pub tip: f64,
    pub slot: u32,
    pub action: u32,
}

impl Cone {
    fn origin(self) -> Origin {
        Origin::Slot(self.slot as usize)
    }
}

/// A block and the bonuses to it. The one that sets Q at one step is a good guess for the next.
pub type Guess = Option<(usize, Lanes)>;

/// By group, a bit for each block whose values may have changed.
pub type Touched = [u64];

#[inline(always)]
pub fn touch(touched: &mut Touched, block: usize) {
    touched[block / GROUP] |= 1 << (block % GROUP);
}

#[derive(Clone)]
pub struct Envelopes {
    actions: usize,
    /// By block and action.
    values: Vec<Line>,
    /// The same, and infinite at untried pairs. `None` where nothing reads the envelope at a tried pair. That pair's value is
    /// then minus its target, which no cone can lower, and Q is the value's magnitude either way.
    targets: Option<Vec<Line>>,
    /// By group and action: a level above each block's highest value, and minus one at most its lowest target.
    crests: Vec<Levels>,
    depths: Vec<Levels>,
}

impl Envelopes {
    pub fn new(actions: usize, hides_tried: bool) -> Self {
        Self {
            actions,
            targets: (!hides_tried).then(Vec::new),
            values: Vec::new(),
            crests: Vec::new(),
            depths: Vec::new(),
        }
    }

    pub fn bytes(&self, blocks: usize) -> usize {
        let tables = 1 + usize::from(self.targets.is_some());
        self.actions * (tables * blocks * size_of::<Line>() + 4 * blocks.div_ceil(GROUP) * size_of::<Levels>())
    }

    pub fn grow(&mut self, blocks: usize) {
        if let Some(targets) = &mut self.targets {
            lengthen(targets, blocks * self.actions, f64::INFINITY);
        }
        lengthen(&mut self.values, blocks * self.actions, EMPTY_LANE);
        self.crests.resize(blocks.div_ceil(GROUP) * self.actions, Levels::all(-1));
        self.depths.resize(self.crests.len(), Levels::all(-FAR));
    }

    #[inline(always)]
    pub fn values(&self, block: usize, action: Action) -> &Lanes {
        &self.values[block * self.actions + action].0
    }

    /// Infinite at untried pairs.
    #[inline(always)]
    pub fn targets<S: Simd>(&self, simd: S, block: usize, action: Action) -> f64x8<S> {
        if let Some(targets) = &self.targets {
            return f64x8::simd_from(simd, targets[block * self.actions + action].0);
        }
        let values = f64x8::simd_from(simd, *self.values(block, action));
        // A target of 0 is kept as −0, which no comparison tells from 0.
        let is_tried = f64x8::splat(simd, 1.0).copysign(values).simd_lt(f64x8::splat(simd, 0.0));
        is_tried.select(-values, f64x8::splat(simd, f64::INFINITY))
    }

    /// The lowest of a block's cones, at a state that has these bonuses to it.
    #[inline(always)]
    fn lowest_in<S: Simd>(&self, simd: S, block: usize, action: Action, bonuses: &Lanes) -> f64 {
        reduce(&(f64x8::simd_from(simd, *bonuses) + self.targets(simd, block, action)).into(), lesser)
    }

    /// [`Self::bound`] must follow.
    #[inline(always)]
    pub fn set_value(&mut self, slot: Slot, action: Action, value: f64) {
        self.values[slot / LANES * self.actions + action].0[slot % LANES] = value;
    }

    #[inline(always)]
    pub fn bound(&mut self, block: usize, action: Action, scale: Scale) {
        let highest = reduce(self.values(block, action), greater);
        *self.crests[block / GROUP * self.actions + action].of(block) = scale.level(highest) + 1;
    }

    /// Returns the target that it had.
    #[inline(always)]
    pub fn retarget(&mut self, cone: Cone, scale: Scale) -> f64 {
        let block = cone.slot as usize / LANES;
        let depth = self.depths[block / GROUP * self.actions + cone.action as usize].of(block);
        *depth = (*depth).max(-scale.level(cone.tip));
        let line = block * self.actions + cone.action as usize;
        let lane = cone.slot as usize % LANES;
        if let Some(targets) = &mut self.targets {
            return std::mem::replace(&mut targets[line].0[lane], cone.tip);
        }
        let before = std::mem::replace(&mut self.values[line].0[lane], -cone.tip);
        if before.is_sign_negative() { -before } else { f64::INFINITY }
    }

    /// One envelope at one state, from scratch.
    #[inline(always)]
    pub fn evaluate<S: Simd>(
        &self,
        simd: S,
        (origin, action): (Origin, Action),
        rows: &mut Rows,
        cap: f64,
        guess: &mut Guess,
    ) -> f64 {
        let mut value = cap;
        if let Some((block, bonuses)) = guess {
            value = lesser(cap, self.lowest_in(simd, *block, action, bonuses));
        }
        for place in 0..rows.row(origin).links.len() {
            let row = rows.row(origin);
            let depths = &self.depths[row.links[place].group * self.actions + action];
            let wanted = row.nearest[place].at_most(simd, -rows.scale.level(value) - 1, depths);
            let link = rows.fetched(origin, place, wanted);
            for bit in Bits(wanted) {
                let block = link.group * GROUP + bit;
                let bonuses = link.bonuses(bit);
                let lowest = self.lowest_in(simd, block, action, bonuses);
                if lowest < value {
                    value = lowest;
                    *guess = Some((block, *bonuses));
                }
            }
        }
        value
    }

    /// Calls back with each link in which a cone may be the lowest, its place in the cone's row, and those blocks.
    #[inline(always)]
    fn reaches<'a, S: Simd>(
        &self,
        simd: S,
        cones: &[Cone],
        rows: &'a Rows,
        mut visit: impl FnMut(Cone, (usize, &'a Link), u64),
    ) {
        for &cone in cones {
            let tip = rows.scale.level(cone.tip);
            let row = rows.row(cone.origin());
            for (place, (link, nearest)) in row.links.iter().zip(&row.nearest).enumerate() {
                let crests = &self.crests[link.group * self.actions + cone.action as usize];
                let blocks = nearest.at_most(simd, tip, crests);
                if blocks != 0 {
                    visit(cone, (place, link), blocks);
                }
            }
        }
    }

    /// Brings the values down to these cones. Returns how many blocks it looked at.
    #[inline(always)]
    pub fn lower<S: Simd>(&mut self, simd: S, cones: &[Cone], rows: &mut Rows, touched: &mut Touched) -> usize {
        let actions = self.actions;
        let first_line = |cone: Cone, link: &Link| link.group * GROUP * actions + cone.action as usize;
        let mut measured = Words::with_capacity(4 * cones.len());
        let mut unmeasured = Vec::new();
        self.reaches(
            simd,
            cones,
            rows,
            #[inline(always)]
            |cone, (place, link), blocks| {
                touched[link.group] |= blocks;
                measured.push(blocks & link.kept, (cone.tip, link, first_line(cone, link)));
                if link.lacks(blocks) {
                    unmeasured.push((cone, place, blocks & !link.kept));
                }
            },
        );
        let table = &mut self.values[..];
        let mut looked_at = 0;
        measured.each_bit(
            #[inline(always)]
            |bit, &(tip, link, first)| {
                table[first + bit * actions].lower(simd, tip, link.bonuses(bit));
                looked_at += 1;
            },
        );
        for (cone, place, blocks) in unmeasured {
            let link = rows.fetched(cone.origin(), place, blocks);
            for bit in Bits(blocks) {
                table[first_line(cone, link) + bit * actions].lower(simd, cone.tip, link.bonuses(bit));
            }
        }
        looked_at
    }

    /// The pairs whose value one of these cones may have set.
    #[inline(always)]
    pub fn set_by<S: Simd>(&self, simd: S, cones: &[Cone], rows: &mut Rows, pairs: &mut Vec<(Slot, Action)>) {
        let mut reaches = Words::with_capacity(4 * cones.len());
        self.reaches(
            simd,
            cones,
            rows,
            #[inline(always)]
            |cone, (place, _), blocks| reaches.push(blocks, (cone, place)),
        );
        reaches.each_bit(|bit, &(cone, place)| {
            let action = cone.action as usize;
            let link = rows.fetched(cone.origin(), place, 1 << bit);
            let block = link.group * GROUP + bit;
            let bonuses = link.bonuses(bit);
            // A distance measured from its other end can differ by rounding.
            let lanes = lanes_where(|lane| cone.tip + bonuses[lane] <= self.values(block, action)[lane] + 1e-9);
            pairs.extend(lanes.map(|lane| (block * LANES + lane, action)));
        });
    }
}
