//! The bonuses L₁·d from a state to the others. A row keeps a bound for each block within reach, and exact
//! bonuses only for the few blocks that the bounds have failed to rule out.

use fearless_simd::{Simd, SimdFrom, f64x8, prelude::*};

use super::bounds::{FAR, GROUP, Levels, Scale};
use crate::agents::ucrl_fa::blocks::{Blocks, LANES, Lanes, Slot};
use crate::space::State;
use crate::support::branchless::Bits;
use crate::support::simd::least;

/// One cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Line(pub Lanes);

impl Line {
    /// Brings each lane down to a cone, if it is above it.
    #[inline(always)]
    pub fn lower<S: Simd>(&mut self, simd: S, tip: f64, bonuses: &Lanes) {
        let heights = f64x8::splat(simd, tip) + f64x8::simd_from(simd, *bonuses);
        self.0 = least(heights, f64x8::simd_from(simd, self.0)).into();
    }
}

/// The most blocks that a table of this many has room for. There is a table for each step, so they do not double.
pub fn room_for(blocks: usize) -> usize {
    blocks + blocks / 4 + 1
}

/// Makes a table this long.
pub fn lengthen(table: &mut Vec<Line>, length: usize, filling: f64) {
    if length > table.capacity() {
        table.reserve_exact(room_for(length) - table.len());
    }
    table.resize(length, Line([filling; LANES]));
}

/// The part of a row that is about one group of blocks.
pub struct Link {
    pub group: usize,
    /// A bit for each block that has a line, in the same order.
    pub kept: u64,
    lines: Vec<Line>,
}

impl Link {
    #[inline(always)]
    fn place(&self, bit: usize) -> usize {
        (self.kept & ((1 << bit) - 1)).count_ones() as usize
    }

    /// To a block that has been fetched.
    #[inline(always)]
    pub fn bonuses(&self, bit: usize) -> &Lanes {
        &self.lines[self.place(bit)].0
    }

    #[inline(always)]
    pub fn lacks(&self, wanted: u64) -> bool {
        wanted & !self.kept != 0
    }

    /// Measures the wanted blocks that are not yet kept. Returns the bytes that this took.
    #[cold]
    pub fn fetch(&mut self, wanted: u64, from: State, blocks: &Blocks) -> usize {
        let room = self.lines.capacity();
        for bit in Bits(wanted & !self.kept) {
            self.lines.insert(self.place(bit), Line(blocks.bonuses_to(from, self.group * GROUP + bit)));
            self.kept |= 1 << bit;
        }
        (self.lines.capacity() - room) * size_of::<Line>()
    }
}

/// Sorted by group, without the groups that are wholly too far to matter.
#[derive(Default)]
pub struct Row {
    pub links: Vec<Link>,
    /// For each link, the level of the smallest bonus to each block.
    pub nearest: Vec<Levels>,
}

impl Row {
    /// Returns the bytes that this took.
    fn set(&mut self, slot: Slot, bonus: f64, scale: Scale) -> usize {
        let Self { links, nearest } = self;
        let block = slot / LANES;
        let group = block / GROUP;
        let bit = block % GROUP;
        let room = links.capacity();
        // In a row that leaves out no group, a group's number is its place.
        let is_in_place = links.get(group).is_some_and(|link| link.group == group);
        let found = if is_in_place { Ok(group) } else { links.binary_search_by_key(&group, |link| link.group) };
        let place = found.unwrap_or_else(|place| {
            links.reserve_exact(1);
            links.insert(place, Link { group, kept: 0, lines: Vec::new() });
            nearest.reserve_exact(1);
            nearest.insert(place, Levels::all(FAR));
            place
        });
        let link = &mut links[place];
        let level = nearest[place].of(bit);
        *level = scale.level(bonus).min(*level);
        if !link.lacks(1 << bit) {
            let place = link.place(bit);
            link.lines[place].0[slot % LANES] = bonus;
        }
        (links.capacity() - room) * (size_of::<Link>() + size_of::<Levels>())
    }
}

/// Whose row is meant.
#[derive(Clone, Copy)]
pub enum Origin {
    Slot(Slot),
    /// The number of a state that is only looked at.
    Probe(usize, State),
}

pub struct Rows {
    pub blocks: Blocks,
    pub scale: Scale,
    by_slot: Vec<Row>,
    /// Each with the number of states that have been measured into it.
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

    /// Brings a probe's row up to date.
    pub fn measure(&mut self, number: usize, probe: State) -> Origin {
        self.of_probes.resize_with(self.of_probes.len().max(number + 1), Default::default);
        let (row, measured) = &mut self.of_probes[number];
        for (slot, bonus) in self.blocks.bonuses_since(probe, *measured) {
            self.bytes += row.set(slot, bonus, self.scale);
        }
        *measured = self.blocks.slots().len();
        Origin::Probe(number, probe)
    }

    #[inline(always)]
    pub fn row(&self, origin: Origin) -> &Row {
        match origin {
            Origin::Slot(slot) => &self.by_slot[slot],
            Origin::Probe(number, _) => &self.of_probes[number].0,
        }
    }

    /// One of a row's links, with exact bonuses to the wanted blocks.
    #[inline(always)]
    pub fn fetched(&mut self, origin: Origin, place: usize, wanted: u64) -> &Link {
        let link = match origin {
            Origin::Slot(slot) => &mut self.by_slot[slot].links[place],
            Origin::Probe(number, _) => &mut self.of_probes[number].0.links[place],
        };
        if link.lacks(wanted) {
            let from = match origin {
                Origin::Slot(slot) => self.blocks.state(slot),
                Origin::Probe(_, probe) => probe,
            };
            self.bytes += link.fetch(wanted, from, &self.blocks);
        }
        link
    }
}
