//! The priority queue of the shortest-path searches.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Hands out indices by rising cost; among equal costs, the lowest index first.
// Cost and index share one number, which is compared without a branch.
#[derive(Default)]
pub struct CostQueue(BinaryHeap<Reverse<u128>>);

impl CostQueue {
    /// The cost must not be negative: only then do floats sort as their bits do.
    pub fn push(&mut self, cost: f64, index: usize) {
        debug_assert!(cost.is_sign_positive());
        self.0.push(Reverse(u128::from(cost.to_bits()) << 64 | index as u128));
    }

    pub fn pop(&mut self) -> Option<(f64, usize)> {
        self.0.pop().map(|Reverse(entry)| (f64::from_bits((entry >> 64) as u64), entry as u64 as usize))
    }
}
