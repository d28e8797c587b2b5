//! An upper bound on V* over the unit square: dynamic programming on a grid, where a move from a cell may
//! end in whichever cell is best of all those that any of its states could reach.

use std::ops::RangeInclusive;

use crate::space::State;
use crate::work::Meter;
use crate::world::{Enclosure, Interval};

/// The table stops at this many steps. Each further one adds at most 1.
const MAX_STEPS: usize = 400;
const MAX_ENTRIES: f64 = 6e6;
/// A continuous action is cut into this many ranges.
const RANGES: usize = 4;
/// Cells are grown by this much, against rounding.
const MARGIN: f64 = 1e-9;

pub struct Ceiling {
    side: usize,
    /// By steps to go, and cell.
    totals: Vec<Vec<f32>>,
}

struct Reach {
    reward: f32,
    /// Columns may run past the ends, if they wrap.
    columns: RangeInclusive<i32>,
    rows: RangeInclusive<i32>,
}

impl Ceiling {
    pub async fn new(world: &dyn Enclosure, horizon: usize, meter: &Meter) -> Self {
        let (steps, space) = (horizon.min(MAX_STEPS), world.space());
        let side = ((MAX_ENTRIES / steps as f64).sqrt() as usize).min(256);
        let settings: Vec<_> = match space.continuum() {
            Some(dial) => (0..RANGES)
                .map(|range| Interval(range as f64, range as f64 + 1.0).map(|end| dial.at(end / RANGES as f64)))
                .collect(),
            None => space.moves(0).into_iter().map(|action| space.setting(action)).map(|at| Interval(at, at)).collect(),
        };
        let cells = |Interval(low, high): Interval, wraps: bool| {
            let [low, high] = [low - MARGIN, high + MARGIN].map(|end| (end * side as f64).floor() as i32);
            if wraps {
                low..=high.min(low + side as i32)
            } else {
                low.clamp(0, side as i32 - 1)..=high.clamp(0, side as i32 - 1)
            }
        };
        let mut reaches = Vec::new();
        for cell in 0..side * side {
            let states = [cell % side, cell / side]
                .map(|place| Interval(place as f64, place as f64 + 1.0).map(|edge| edge / side as f64));
            reaches.extend(settings.iter().map(|&settings| {
                let (reward, [across, up]) = world.enclose(states, settings);
                Reach { reward: rounded_up(reward), columns: cells(across, space.wraps), rows: cells(up, false) }
            }));
            meter.spend(40 * settings.len()).await;
        }

        let mut totals = vec![vec![0.0_f32; side * side]];
        for steps_to_go in 1..=steps {
            let (later, mut now) = (&totals[steps_to_go - 1], Vec::with_capacity(side * side));
            let worth = |reach: &Reach| {
                let mut best = 0.0_f32;
                for row in reach.rows.clone() {
                    for column in reach.columns.clone() {
                        best = best.max(later[row as usize * side + column.rem_euclid(side as i32) as usize]);
                    }
                }
                rounded_up(f64::from(reach.reward) + f64::from(best))
            };
            for row in reaches.chunks(side * settings.len()) {
                now.extend(row.chunks(settings.len()).map(|moves| moves.iter().map(worth).fold(0.0, f32::max)));
                meter.spend(4 * row.len()).await;
            }
            totals.push(now);
        }
        Self { side, totals }
    }

    pub fn at(&self, state: State, steps: usize) -> f64 {
        let [column, row] = [0, 1].map(|axis| ((state.0[axis] * self.side as f64) as usize).min(self.side - 1));
        let in_table = steps.min(self.totals.len() - 1);
        f64::from(self.totals[in_table][row * self.side + column]) + (steps - in_table) as f64
    }
}

fn rounded_up(value: f64) -> f32 {
    let near = value as f32;
    if f64::from(near) < value { near.next_up() } else { near }
}
