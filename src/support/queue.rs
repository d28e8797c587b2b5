//! The priority queue of the shortest-path searches.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Hands out indices by rising cost; among equal costs, the lowest index first.
#[derive(Default)]
pub struct CostQueue(BinaryHeap<Reverse<(u64, usize)>>);

impl CostQueue {
    /// The cost must not be negative: only then do floats sort as their bits do.
    pub fn push(&mut self, cost: f64, index: usize) {
        debug_assert!(cost.is_sign_positive());
        self.0.push(Reverse((cost.to_bits(), index)));
    }

    pub fn pop(&mut self) -> Option<(f64, usize)> {
        self.0.pop().map(|Reverse((bits, index))| (f64::from_bits(bits), index))
    }
}
