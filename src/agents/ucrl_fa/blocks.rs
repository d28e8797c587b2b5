//! The distinct states seen so far, grouped into blocks of nearby ones, and the bonuses L₁·d between them.

use std::collections::hash_map::Entry;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::metric::PairMetric;
use crate::space::{Bin, State};
use crate::support::branchless::Bits;
use crate::support::memory;

/// The states in a block, one for each lane of a SIMD vector.
pub const LANES: usize = 8;

/// Bins count as crowded once they hold more than this many states on average.
const CROWDED: usize = 3;

/// One number for each state of a block.
pub type Lanes = [f64; LANES];

/// A state's place: its block times [`LANES`], plus its lane.
pub type Slot = usize;

/// The lanes that pass a test. All are tested at once, without a branch.
#[inline(always)]
pub fn lanes_where(is_wanted: impl Fn(usize) -> bool) -> Bits {
    Bits((0..LANES).fold(0, |bits, lane| bits | u64::from(is_wanted(lane)) << lane))
}

pub struct Blocks {
    metric: Rc<PairMetric>,
    lipschitz: f64,
    /// At this distance or more, a sample cannot bring Q below its cap.
    limit: f64,
    /// The side of the bins that decide which states share a block.
    width: f64,
    /// In order of arrival.
    states: Vec<State>,
    slots: Vec<Slot>,
    /// By block, then lane.
    members: Vec<Vec<State>>,
    by_key: FxHashMap<Bin, Slot>,
    /// The block that each bin is filling, or `usize::MAX`. Then the block that the bins' first states are filling.
    open_blocks: FxHashMap<Bin, usize>,
    open_shared_block: usize,
}

impl Blocks {
    pub fn new(metric: Rc<PairMetric>, lipschitz: f64, highest_cap: f64, width: f64) -> Self {
        let limit = (highest_cap / lipschitz).min(metric.max_distance());
        Self {
            metric,
            lipschitz,
            limit,
            width,
            states: Default::default(),
            slots: Default::default(),
            members: Default::default(),
            by_key: Default::default(),
            open_blocks: Default::default(),
            open_shared_block: usize::MAX,
        }
    }

    pub fn bytes(&self) -> u64 {
        let states = memory::list(self.states.len(), 40) + memory::map(self.by_key.len(), 40);
        states + memory::map(self.open_blocks.len(), 40) + self.count() as u64 * (64 + 32 * LANES as u64)
    }

    pub fn count(&self) -> usize {
        self.members.len()
    }

    pub fn find(&self, state: State) -> Option<Slot> {
        self.by_key.get(&state.key()).copied()
    }

    pub fn slots(&self) -> &[Slot] {
        &self.slots
    }

    /// In the order of [`Self::slots`].
    pub fn states(&self) -> &[State] {
        &self.states
    }

    pub fn state(&self, slot: Slot) -> State {
        self.members[slot / LANES][slot % LANES]
    }

    /// Adds a state that [`Self::find`] does not know. Returns its slot, and its bonuses to the others.
    pub fn add(&mut self, state: State) -> (Slot, Vec<(Slot, f64)>) {
        let bonuses = self.bonuses_since(state, 0);
        // In a corridor most bins hold one state, and a block for each would be nearly empty. So unless the bins are
        // crowded, their first states share blocks. The cost is that those blocks are spread out and have loose bounds.
        let is_crowded = self.states.len() > CROWDED * self.open_blocks.len();
        let block = match self.open_blocks.entry(state.bin(self.width)) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) if is_crowded => entry.insert(usize::MAX),
            Entry::Vacant(entry) => {
                entry.insert(usize::MAX);
                &mut self.open_shared_block
            }
        };
        if self.members.get(*block).is_none_or(|members| members.len() == LANES) {
            *block = self.members.len();
            self.members.push(Vec::new());
        }
        let slot = *block * LANES + self.members[*block].len();
        self.members[*block].push(state);
        self.by_key.insert(state.key(), slot);
        self.states.push(state);
        self.slots.push(slot);
        (slot, bonuses)
    }

    /// The bonuses to the states added from index `first` on, except those too far away to matter.
    pub fn bonuses_since(&self, from: State, first: usize) -> Vec<(Slot, f64)> {
        let distances = self.metric.row(from, &self.states[first..], self.limit);
        let near = self.slots[first..].iter().zip(distances).filter(|&(_, distance)| distance < self.limit);
        near.map(|(&slot, distance)| (slot, self.lipschitz * distance)).collect()
    }

    /// The bonuses to one block. They are infinite in lanes that are empty or too far away to matter.
    pub fn bonuses_to(&self, from: State, block: usize) -> Lanes {
        let distances = self.metric.row(from, &self.members[block], self.limit);
        std::array::from_fn(|lane| match distances.get(lane) {
            Some(&distance) if distance < self.limit => self.lipschitz * distance,
            _ => f64::INFINITY,
        })
    }
}
