//! The largest value in any box of a square grid, in constant time: a sparse table in two dimensions.

use std::ops::RangeInclusive;

/// Cells of the grid. Columns may run past the ends, and then wrap.
#[derive(Clone, Debug)]
pub struct Cells {
    pub columns: RangeInclusive<i32>,
    pub rows: RangeInclusive<i32>,
}

impl Cells {
    /// The base-2 logarithms of its width and height, rounded down.
    pub fn levels(&self) -> [usize; 2] {
        [&self.columns, &self.rows].map(|range| (range.end() - range.start() + 1).ilog2() as usize)
    }
}

pub struct BoxMax {
    side: usize,
    /// `maxima[i][j]` has, for each cell, the largest value in the box of 2ⁱ × 2ʲ cells that begins there.
    maxima: Vec<Vec<Vec<f32>>>,
}

impl BoxMax {
    /// For boxes whose [`Cells::levels`] are at most these.
    pub fn new(values: &[f32], side: usize, [across, down]: [usize; 2]) -> Self {
        let mut maxima: Vec<Vec<Vec<f32>>> = Vec::new();
        for level in 0..=across {
            let one_row = match maxima.last() {
                None => values.to_vec(),
                Some(narrower) => widened(&narrower[0], side, 1 << (level - 1)),
            };
            let mut by_height = vec![one_row];
            for level in 0..down {
                by_height.push(heightened(&by_height[level], side << level));
            }
            maxima.push(by_height);
        }
        Self { side, maxima }
    }

    /// Four boxes of the table, which may overlap, make up any other.
    pub fn within(&self, cells: &Cells) -> f32 {
        let [across, down] = cells.levels();
        let table = &self.maxima[across][down];
        let columns = [*cells.columns.start(), cells.columns.end() + 1 - (1 << across)];
        let [left, right] = columns.map(|column| column.rem_euclid(self.side as i32) as usize);
        let [top, bottom] =
            [*cells.rows.start(), cells.rows.end() + 1 - (1 << down)].map(|row| row as usize * self.side);
        table[top + left].max(table[top + right]).max(table[bottom + left]).max(table[bottom + right])
    }
}

fn widened(values: &[f32], side: usize, shift: usize) -> Vec<f32> {
    let mut wider = Vec::with_capacity(values.len());
    for row in values.chunks(side) {
        let shifted = row[shift..].iter().chain(&row[..shift]);
        wider.extend(row.iter().zip(shifted).map(|(a, &b)| a.max(b)));
    }
    wider
}

/// Rows from which the taller box would leave the grid are left out.
fn heightened(values: &[f32], shift: usize) -> Vec<f32> {
    values.iter().zip(&values[shift..]).map(|(a, &b)| a.max(b)).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing;

    const SIDE: i32 = 9;

    proptest! {
        #![proptest_config(testing::cases(300))]
        #[test]
        fn it_gives_the_largest_of_the_cells_one_by_one(
            values in prop::collection::vec(0.0_f32..9.0, (SIDE * SIDE) as usize),
            left in -SIDE..2 * SIDE,
            width in 0..=SIDE,
            ends in prop::array::uniform2(0..SIDE),
        ) {
            let cells = Cells { columns: left..=left + width, rows: ends[0].min(ends[1])..=ends[0].max(ends[1]) };
            let places = cells.rows.clone().flat_map(|row| cells.columns.clone().map(move |column| row * SIDE + column.rem_euclid(SIDE)));
            let plain = places.map(|place| values[place as usize]).fold(0.0, f32::max);
            prop_assert_eq!(BoxMax::new(&values, SIDE as usize, [3, 3]).within(&cells), plain);
        }
    }
}
