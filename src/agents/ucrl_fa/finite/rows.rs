//! A state's *row* holds the bonuses L₁·d from it to the other states. To save memory it keeps just a lower bound for
//! each block, and caches exact bonuses only for the few blocks that the bounds have failed to rule out.

use fearless_simd::{Simd, SimdFrom, f64x8, prelude::*};

use super::bounds::{FAR, GROUP, Levels, Scale};
use crate::agents::ucrl_fa::blocks::{Blocks, LANES, Lanes, Slot};
use crate::space::State;
use crate::support::branchless::Bits;
use crate::support::simd::least;

/// One number for each state of a block, aligned to fill one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct CacheLine(pub Lanes);

impl CacheLine {
    /// Lowers each lane to the cone's height there, if that is less.
    #[inline(always)]
    pub fn lower<S: Simd>(&mut self, simd: S, tip: f64, bonuses: &Lanes) {
        let heights = f64x8::splat(simd, tip) + f64x8::simd_from(simd, *bonuses);
        self.0 = least(heights, f64x8::simd_from(simd, self.0)).into();
    }
}

/// The capacity to allocate for this many blocks. It adds a quarter: doubling every step's table would waste too much.
pub fn room_for(blocks: usize) -> usize {
    blocks + blocks / 4 + 1
}

/// Grows a table to `length`, with the capacity that [`room_for`] gives.
pub fn lengthen(table: &mut Vec<CacheLine>, length: usize, filling: f64) {
    if length > table.capacity() {
        table.reserve_exact(room_for(length) - table.len());
    }
    table.resize(length, CacheLine([filling; LANES]));
}

/// The part of a row that covers one group of blocks.
pub struct RowPart {
    pub group: usize,
    /// A mask of the blocks whose exact bonuses are cached. `lines` holds those bonuses in the same order.
    pub cached: u64,
    lines: Vec<CacheLine>,
}

impl RowPart {
    #[inline(always)]
    fn place(&self, bit: usize) -> usize {
        (self.cached & ((1 << bit) - 1)).count_ones() as usize
    }

    /// The bonuses to a block, which must be cached.
    #[inline(always)]
    pub fn bonuses(&self, bit: usize) -> &Lanes {
        &self.lines[self.place(bit)].0
    }

    #[inline(always)]
    pub fn lacks(&self, wanted: u64) -> bool {
        wanted & !self.cached != 0
    }

    /// Caches the bonuses to the wanted blocks that lack them. Returns the bytes allocated.
    #[cold]
    pub fn cache(&mut self, wanted: u64, from: State, blocks: &Blocks) -> usize {
        let room = self.lines.capacity();
        for bit in Bits(wanted & !self.cached) {
            self.lines.insert(self.place(bit), CacheLine(blocks.bonuses_to(from, self.group * GROUP + bit)));
            self.cached |= 1 << bit;
        }
        (self.lines.capacity() - room) * size_of::<CacheLine>()
    }
}

/// The parts are sorted by group. A group that is wholly out of reach has none.
#[derive(Default)]
pub struct Row {
    pub parts: Vec<RowPart>,
    /// For each part, the level of the smallest bonus to each block.
    pub least_bonuses: Vec<Levels>,
}

impl Row {
    /// Records the bonus to one state. Returns the bytes allocated.
    fn set(&mut self, slot: Slot, bonus: f64, scale: Scale) -> usize {
        let Self { parts, least_bonuses } = self;
        let block = slot / LANES;
        let group = block / GROUP;
        let bit = block % GROUP;
        let room = parts.capacity();
        // If no group is missing, a group's number is its index, which saves the search.
        let is_in_place = parts.get(group).is_some_and(|part| part.group == group);
        let found = if is_in_place { Ok(group) } else { parts.binary_search_by_key(&group, |part| part.group) };
        let place = found.unwrap_or_else(|place| {
            parts.reserve_exact(1);
            parts.insert(place, RowPart { group, cached: 0, lines: Vec::new() });
            least_bonuses.reserve_exact(1);
            least_bonuses.insert(place, Levels::all(FAR));
            place
        });
        let part = &mut parts[place];
        let level = least_bonuses[place].of(bit);
        *level = scale.level(bonus).min(*level);
        if !part.lacks(1 << bit) {
            let place = part.place(bit);
            part.lines[place].0[slot % LANES] = bonus;
        }
        (parts.capacity() - room) * (size_of::<RowPart>() + size_of::<Levels>())
    }
}

/// The state that a row belongs to.
#[derive(Clone, Copy)]
pub enum RowOwner {
    Slot(Slot),
    /// A state that is only displayed, and its index among the probes.
    Probe(usize, State),
}

pub struct Rows {
    pub blocks: Blocks,
    pub scale: Scale,
    by_slot: Vec<Row>,
    /// Each probe's row, and how many states it covers so far.
    of_probes: Vec<(Row, usize)>,
    pub bytes: usize,
}

impl Rows {
    pub fn new(blocks: Blocks, scale: Scale) -> Self {
        Self { blocks, scale, by_slot: Vec::new(), of_probes: Vec::new(), bytes: 0 }
    }

    /// Adds a state that [`Blocks::find`] does not know.
    pub fn add(&mut self, state: State) -> Slot {
        let (slot, bonuses) = self.blocks.add(state);
        let rows = &mut self.by_slot;
        rows.resize_with(self.blocks.count() * LANES, Row::default);
        for (other, bonus) in bonuses {
            self.bytes += rows[slot].set(other, bonus, self.scale) + rows[other].set(slot, bonus, self.scale);
        }
        self.bytes += rows[slot].set(slot, 0.0, self.scale);
        slot
    }

    /// Extends a probe's row to the states that were added since the last call.
    pub fn measure(&mut self, number: usize, probe: State) -> RowOwner {
        self.of_probes.resize_with(self.of_probes.len().max(number + 1), Default::default);
        let (row, measured) = &mut self.of_probes[number];
        for (slot, bonus) in self.blocks.bonuses_since(probe, *measured) {
            self.bytes += row.set(slot, bonus, self.scale);
        }
        *measured = self.blocks.slots().len();
        RowOwner::Probe(number, probe)
    }

    #[inline(always)]
    pub fn row(&self, owner: RowOwner) -> &Row {
        match owner {
            RowOwner::Slot(slot) => &self.by_slot[slot],
            RowOwner::Probe(number, _) => &self.of_probes[number].0,
        }
    }

    /// One part of a row, after caching its bonuses to the wanted blocks.
    #[inline(always)]
    pub fn part_with_bonuses(&mut self, owner: RowOwner, place: usize, wanted: u64) -> &RowPart {
        let part = match owner {
            RowOwner::Slot(slot) => &mut self.by_slot[slot].parts[place],
            RowOwner::Probe(number, _) => &mut self.of_probes[number].0.parts[place],
        };
        if part.lacks(wanted) {
            let from = match owner {
                RowOwner::Slot(slot) => self.blocks.state(slot),
                RowOwner::Probe(_, probe) => probe,
            };
            self.bytes += part.cache(wanted, from, &self.blocks);
        }
        part
    }
}
