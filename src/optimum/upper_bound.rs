//! An upper bound on V* over the unit square: dynamic programming on a grid, where a move from a cell may
//! end in whichever cell is best of all those that any of its states could reach.

use super::box_max::{BoxMax, Cells};
use crate::space::{Space, State};
use crate::support::work::Meter;
use crate::world::{Enclosure, Interval};

/// The table stops at this many steps. Each further one adds at most 1.
const MAX_STEPS: usize = 400;
const MAX_ENTRIES: f64 = 6e6;
/// A continuous action is cut into this many ranges.
const RANGES: usize = 4;
/// More actions than this are taken in groups of neighbours.
const MAX_GROUPS: usize = 16;
/// Cells are grown by this much, against rounding.
const MARGIN: f64 = 1e-9;

pub struct UpperBounds {
    side: usize,
    /// By steps to go, and cell.
    totals: Vec<Vec<f32>>,
}

/// For one cell and one range of actions: an upper bound on the reward, and the cells where the move may end.
struct Reach {
    reward: f32,
    cells: Cells,
}

impl UpperBounds {
    pub async fn new(world: &dyn Enclosure, horizon: usize, meter: &Meter) -> Self {
        let steps = horizon.min(MAX_STEPS);
        let space = world.space();
        let side = ((MAX_ENTRIES / steps as f64).sqrt() as usize).min(256);
        let settings = ranges_of_actions(space);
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
                Reach {
                    reward: rounded_up(reward),
                    cells: Cells { columns: cells(across, space.wraps), rows: cells(up, false) },
                }
            }));
            meter.spend(10 * world.ticks() * settings.len()).await;
        }
        let levels = [0, 1].map(|axis| reaches.iter().map(|reach| reach.cells.levels()[axis]).max().unwrap_or(0));

        let mut totals = vec![vec![0.0_f32; side * side]];
        for steps_to_go in 1..=steps {
            let later = BoxMax::new(&totals[steps_to_go - 1], side, levels);
            meter.spend(side * side * (levels[0] + 1) * (levels[1] + 1) / 16).await;
            let q_value = |reach: &Reach| rounded_up(f64::from(reach.reward) + f64::from(later.within(&reach.cells)));
            let mut now = Vec::with_capacity(side * side);
            for row in reaches.chunks(side * settings.len()) {
                now.extend(row.chunks(settings.len()).map(|moves| moves.iter().map(q_value).fold(0.0, f32::max)));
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

/// Intervals that together hold every action.
fn ranges_of_actions(space: &Space) -> Vec<Interval> {
    if let Some(action_range) = space.continuum() {
        let range = |number: usize| {
            Interval(number as f64, number as f64 + 1.0).map(|end| action_range.at(end / RANGES as f64))
        };
        return (0..RANGES).map(range).collect();
    }
    let settings: Vec<_> = space.moves(0).into_iter().map(|action| space.setting(action)).collect();
    let groups = settings.chunks(settings.len().div_ceil(MAX_GROUPS));
    groups.map(|group| Interval(group[0], group[group.len() - 1])).collect()
}

fn rounded_up(value: f64) -> f32 {
    let near = value as f32;
    if f64::from(near) < value { near.next_up() } else { near }
}
