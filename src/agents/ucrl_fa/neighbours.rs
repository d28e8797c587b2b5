//! Every bonus L₁·d between the distinct states, kept for the learner with continuous actions.

use super::blocks::{Blocks, LANES, Lanes, Slot};
use crate::space::State;

/// The bonuses from one state to the others, by block. Blocks that are wholly out of reach are left out.
#[derive(Default)]
pub struct Row {
    /// Each block's number, and its smallest bonus. Sorted by block.
    pub least_bonuses: Vec<(u32, f64)>,
    pub bonuses: Vec<Lanes>,
    /// How many states [`Neighbours::measure`] has covered in this row.
    measured: usize,
}

impl Row {
    /// Records the bonus to one state. Returns the bytes allocated.
    fn set(&mut self, slot: Slot, bonus: f64) -> usize {
        let block = (slot / LANES) as u32;
        let room = self.least_bonuses.capacity();
        // If no block is missing, a block's number is its index, which saves the search.
        let is_in_place = self.least_bonuses.get(block as usize).is_some_and(|entry| entry.0 == block);
        let found = if is_in_place {
            Ok(block as usize)
        } else {
            self.least_bonuses.binary_search_by_key(&block, |entry| entry.0)
        };
        let index = found.unwrap_or_else(|place| {
            self.least_bonuses.insert(place, (block, f64::INFINITY));
            self.bonuses.insert(place, [f64::INFINITY; LANES]);
            place
        });
        self.least_bonuses[index].1 = self.least_bonuses[index].1.min(bonus);
        self.bonuses[index][slot % LANES] = bonus;
        (self.least_bonuses.capacity() - room) * (16 + size_of::<Lanes>())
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

    /// Extends a probe's row to the states that were added since the last call.
    pub fn measure(&mut self, state: State, row: &mut Row) {
        for (slot, bonus) in self.blocks.bonuses_since(state, row.measured) {
            self.bytes += row.set(slot, bonus);
        }
        row.measured = self.blocks.slots().len();
    }
}
