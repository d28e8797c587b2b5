//! The priority queue of the shortest-path searches.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

/// Hands out indices by rising cost; among equal costs, the lowest index first.
// An entry packs its cost and index into one integer, which is compared without a branch.
#[derive(Default)]
pub struct CostQueue {
    /// Entries that came in order need no heap. Where steps cost the same, that is all of them.
    in_order: VecDeque<u128>,
    others: BinaryHeap<Reverse<u128>>,
}

impl CostQueue {
    /// The cost must not be negative: only then do floats sort as their bits do.
    #[inline]
    pub fn push(&mut self, cost: f64, index: usize) {
        debug_assert!(cost.is_sign_positive());
        let entry = u128::from(cost.to_bits()) << 64 | index as u128;
        if self.in_order.back().is_none_or(|&last| last <= entry) {
            self.in_order.push_back(entry);
        } else {
            self.others.push(Reverse(entry));
        }
    }

    pub fn pop(&mut self) -> Option<(f64, usize)> {
        let entry = match self.others.peek() {
            Some(Reverse(other)) if self.in_order.front().is_none_or(|first| other < first) => self.others.pop()?.0,
            _ => self.in_order.pop_front()?,
        };
        Some((f64::from_bits((entry >> 64) as u64), entry as u64 as usize))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing;

    proptest! {
        #![proptest_config(testing::cases(100))]
        #[test]
        fn a_pop_gives_the_least_entry(pushes in prop::collection::vec(prop::option::of((0_u8..6, 0_usize..6)), 0..60)) {
            let mut queue = CostQueue::default();
            let mut falling = Vec::new();
            for push in pushes {
                if let Some((cost, index)) = push {
                    queue.push(cost.into(), index);
                    falling.push((cost, index));
                    falling.sort_by(|a, b| b.cmp(a));
                } else {
                    prop_assert_eq!(queue.pop(), falling.pop().map(|(cost, index)| (cost.into(), index)));
                }
            }
        }
    }
}
