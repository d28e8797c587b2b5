//! The distinct states, in blocks of nearby ones, and the cached bonuses L₁·d between them.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::agent::MEMORY_BUDGET;
use crate::error::{Result, refuse};
use crate::metric::PairMetric;
use crate::space::{Bin, State};
use crate::text;

pub const LANES: usize = 8;

/// One number for each state of a block.
pub type Lanes = [f64; LANES];

/// A state's place: its block times [`LANES`], plus its lane.
pub type Slot = usize;

/// The bonuses from one state to the others, without the blocks that are wholly too far to matter.
#[derive(Default)]
pub struct Row {
    /// Each block's number, and its smallest bonus. Sorted by block.
    pub links: Vec<(u32, f64)>,
    pub bonuses: Vec<Lanes>,
    /// How many states have been measured into this row by [`Neighbours::measure`].
    measured: usize,
}

impl Row {
    /// Returns the bytes that this took.
    fn set(&mut self, slot: Slot, bonus: f64) -> usize {
        let (block, room) = ((slot / LANES) as u32, self.links.capacity());
        // In a row that leaves out no block, a block's number is its place.
        let is_in_place = self.links.get(block as usize).is_some_and(|link| link.0 == block);
        let found =
            if is_in_place { Ok(block as usize) } else { self.links.binary_search_by_key(&block, |link| link.0) };
        let link = found.unwrap_or_else(|place| {
            self.links.insert(place, (block, f64::INFINITY));
            self.bonuses.insert(place, [f64::INFINITY; LANES]);
            place
        });
        self.links[link].1 = self.links[link].1.min(bonus);
        self.bonuses[link][slot % LANES] = bonus;
        (self.links.capacity() - room) * (16 + size_of::<Lanes>())
    }
}

pub struct Neighbours {
    metric: Rc<PairMetric>,
    lipschitz: f64,
    /// At this distance or more, a sample cannot bring Q below its cap.
    limit: f64,
    block_width: f64,
    /// In order of arrival.
    states: Vec<State>,
    slots: Vec<Slot>,
    by_key: FxHashMap<Bin, Slot>,
    /// The slot last given out in each bin.
    latest: FxHashMap<Bin, Slot>,
    /// By slot.
    rows: Vec<Row>,
    bytes: usize,
}

impl Neighbours {
    pub fn new(metric: Rc<PairMetric>, lipschitz: f64, highest_cap: f64, block_width: f64) -> Self {
        let limit = (highest_cap / lipschitz).min(metric.ceiling());
        let (states, slots, by_key, latest, rows) = Default::default();
        Self { metric, lipschitz, limit, block_width, states, slots, by_key, latest, rows, bytes: 0 }
    }

    /// Refuses if these rows and the learner's own tables would not fit.
    pub fn check_memory(&self, tables: u64) -> Result<()> {
        if tables + self.bytes as u64 > MEMORY_BUDGET as u64 {
            refuse!(
                "UCRL-FA has seen {}, and its tables would outgrow the memory budget of {} MB. \
                 Try a shorter horizon, a smaller world or fewer episodes.",
                text::counted(self.slots.len(), "distinct state"),
                text::whole(MEMORY_BUDGET / 1_000_000)
            );
        }
        Ok(())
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

    pub fn row(&self, slot: Slot) -> &Row {
        &self.rows[slot]
    }

    /// Adds a state that [`Self::find`] does not know.
    pub fn add(&mut self, state: State) -> Slot {
        let bin = state.bin(self.block_width);
        let slot = self.latest.get(&bin).map(|slot| slot + 1).filter(|slot| slot % LANES > 0).unwrap_or_else(|| {
            self.rows.resize_with(self.rows.len() + LANES, Row::default);
            self.rows.len() - LANES
        });
        self.latest.insert(bin, slot);
        self.by_key.insert(state.key(), slot);
        for (other, bonus) in self.bonuses(state, 0) {
            self.bytes += self.rows[slot].set(other, bonus) + self.rows[other].set(slot, bonus);
        }
        self.bytes += self.rows[slot].set(slot, 0.0);
        self.states.push(state);
        self.slots.push(slot);
        slot
    }

    /// Brings up to date the row of a state that is not one of ours.
    pub fn measure(&mut self, state: State, row: &mut Row) {
        for (slot, bonus) in self.bonuses(state, row.measured) {
            self.bytes += row.set(slot, bonus);
        }
        row.measured = self.states.len();
    }

    fn bonuses(&self, from: State, first: usize) -> Vec<(Slot, f64)> {
        let distances = self.metric.row(from, &self.states[first..], self.limit);
        let near = self.slots[first..].iter().zip(distances).filter(|&(_, distance)| distance < self.limit);
        near.map(|(&slot, distance)| (slot, self.lipschitz * distance)).collect()
    }
}
