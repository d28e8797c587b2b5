//! Numbers the bins that a search meets, in the order in which it meets them.
//!
//! A square tile of neighbouring bins shares one entry of the hash map. That keeps the map small, so a large search has
//! fewer cache misses.

use rustc_hash::FxHashMap;

use crate::space::Bin;
use crate::support::memory;

const UNSEEN: u32 = u32::MAX;

/// The side, in tiles, of the cache in front of the hash map.
const RECENT: usize = 32;

pub struct BinNumbers {
    /// A tile is two to this power bins long, on each of the first two axes.
    shift: u32,
    /// Where each tile begins in `numbers`.
    tiles: FxHashMap<Bin, usize>,
    /// A direct-mapped cache of `tiles`, indexed by a tile's coordinates modulo `RECENT`.
    recent: Vec<(Bin, usize)>,
    numbers: Vec<u32>,
    count: u32,
}

impl BinNumbers {
    /// Unless the bins `are_adjacent`, tiles would be mostly empty, so each holds one bin.
    pub fn new(are_adjacent: bool) -> Self {
        Self {
            shift: if are_adjacent { 3 } else { 0 },
            tiles: FxHashMap::default(),
            recent: vec![([0; 4], usize::MAX); RECENT * RECENT],
            numbers: Vec::new(),
            count: 0,
        }
    }

    #[inline(always)]
    pub fn of(&mut self, [x, y, z, w]: Bin) -> u32 {
        let side = 1 << self.shift;
        let (across, down) = (x >> self.shift, y >> self.shift);
        let place = (down as usize % RECENT) * RECENT + across as usize % RECENT;
        let ([a, b, c, d], first) = self.recent[place];
        let is_recent = (a ^ across) | (b ^ down) | (c ^ z) | (d ^ w) == 0 && first != usize::MAX;
        let first = if is_recent { first } else { self.look_up([across, down, z, w], place) };
        let [column, row] = [x, y].map(|place| place as usize & (side - 1));
        let number = &mut self.numbers[first + row * side + column];
        if *number == UNSEEN {
            *number = self.count;
            self.count += 1;
        }
        *number
    }

    /// Finds or adds a tile, and caches it at `place`. Returns where it begins in `numbers`.
    fn look_up(&mut self, tile: Bin, place: usize) -> usize {
        let first = *self.tiles.entry(tile).or_insert(self.numbers.len());
        if first == self.numbers.len() {
            self.numbers.resize(first + (1 << (2 * self.shift)), UNSEEN);
        }
        self.recent[place] = (tile, first);
        first
    }

    pub fn bytes(&self) -> u64 {
        memory::map(self.tiles.len(), 40) + memory::list(self.numbers.len(), 4)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing;

    proptest! {
        #![proptest_config(testing::cases(50))]
        #[test]
        fn a_bins_number_is_its_place_among_the_distinct_ones(
            bins in prop::collection::vec((-12_i64..12, -12_i64..12, 0_i64..2), 0..600),
            are_adjacent: bool,
        ) {
            let mut numbers = BinNumbers::new(are_adjacent);
            let mut distinct = Vec::new();
            for bin in bins {
                if !distinct.contains(&bin) {
                    distinct.push(bin);
                }
                prop_assert_eq!(distinct[numbers.of([bin.0, bin.1, bin.2, 0]) as usize], bin);
            }
        }
    }
}
