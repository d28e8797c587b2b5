//! The distinct states, in blocks of nearby ones, and the bonuses L₁·d to them.

use std::collections::hash_map::Entry;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::metric::PairMetric;
use crate::space::{Bin, State};
use crate::support::branchless::Bits;
use crate::support::memory;

pub const LANES: usize = 8;

/// Bins that hold this many states on average are crowded.
const CROWD: usize = 3;

/// One number for each state of a block.
pub type Lanes = [f64; LANES];

/// A state's place: its block times [`LANES`], plus its lane.
pub type Slot = usize;

/// Tests every lane first, which takes no branch.
#[inline(always)]
pub fn lanes_where(is_wanted: impl Fn(usize) -> bool) -> Bits {
    Bits((0..LANES).fold(0, |bits, lane| bits | u64::from(is_wanted(lane)) << lane))
}

pub struct Blocks {
    metric: Rc<PairMetric>,
    lipschitz: f64,
    /// At this distance or more, a sample cannot bring Q below its cap.
    limit: f64,
    width: f64,
    /// In order of arrival.
    states: Vec<State>,
    slots: Vec<Slot>,
    /// By block, then lane.
    members: Vec<Vec<State>>,
    by_key: FxHashMap<Bin, Slot>,
    /// The block last begun in each bin, and that for the first states of bins.
    latest: FxHashMap<Bin, usize>,
    latest_shared: usize,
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
            latest: Default::default(),
            latest_shared: usize::MAX,
        }
    }

    pub fn bytes(&self) -> u64 {
        let states = memory::list(self.states.len(), 40) + memory::map(self.by_key.len(), 40);
        states + memory::map(self.latest.len(), 40) + self.count() as u64 * (64 + 32 * LANES as u64)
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
        // In a corridor most bins hold one state, and a block for each would be nearly empty. So unless bins are crowded,
        // their first states share blocks. Those blocks are wide, and their bounds rule out less.
        let is_crowded = self.states.len() > CROWD * self.latest.len();
        let block = match self.latest.entry(state.bin(self.width)) {
            Entry::Occupied(latest) => latest.into_mut(),
            Entry::Vacant(latest) if is_crowded => latest.insert(usize::MAX),
            Entry::Vacant(latest) => {
                latest.insert(usize::MAX);
                &mut self.latest_shared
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

    /// To the states that came after the `first` ones, without those too far to matter.
    pub fn bonuses_since(&self, from: State, first: usize) -> Vec<(Slot, f64)> {
        let distances = self.metric.row(from, &self.states[first..], self.limit);
        let near = self.slots[first..].iter().zip(distances).filter(|&(_, distance)| distance < self.limit);
        near.map(|(&slot, distance)| (slot, self.lipschitz * distance)).collect()
    }

    /// Infinite in the lanes that are empty or too far to matter.
    pub fn bonuses_to(&self, from: State, block: usize) -> Lanes {
        let distances = self.metric.row(from, &self.members[block], self.limit);
        std::array::from_fn(|lane| match distances.get(lane) {
            Some(&distance) if distance < self.limit => self.lipschitz * distance,
            _ => f64::INFINITY,
        })
    }
}
