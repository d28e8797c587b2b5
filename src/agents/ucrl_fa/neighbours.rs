//! Every bonus L₁·d between the distinct states, kept for the learner with continuous actions.

use super::blocks::{Blocks, LANES, Lanes, Slot};
use crate::space::State;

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
        let block = (slot / LANES) as u32;
        let room = self.links.capacity();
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
    pub blocks: Blocks,
    /// By slot.
    rows: Vec<Row>,
    bytes: usize,
}

impl Neighbours {
    pub fn new(blocks: Blocks) -> Self {
        Self { blocks, rows: Vec::new(), bytes: 0 }
    }

    pub fn bytes(&self) -> u64 {
        self.blocks.bytes() + 2 * 56 * self.rows.len() as u64 + self.bytes as u64
    }

    pub fn row(&self, slot: Slot) -> &Row {
        &self.rows[slot]
    }

    /// Adds a state that [`Blocks::find`] does not know.
    pub fn add(&mut self, state: State) -> Slot {
        let (slot, bonuses) = self.blocks.add(state);
        self.rows.resize_with(self.blocks.count() * LANES, Row::default);
        for (other, bonus) in bonuses {
            self.bytes += self.rows[slot].set(other, bonus) + self.rows[other].set(slot, bonus);
        }
        self.bytes += self.rows[slot].set(slot, 0.0);
        slot
    }

    /// Brings up to date the row of a state that is not one of ours.
    pub fn measure(&mut self, state: State, row: &mut Row) {
        for (slot, bonus) in self.blocks.bonuses_since(state, row.measured) {
            self.bytes += row.set(slot, bonus);
        }
        row.measured = self.blocks.slots().len();
    }
}
