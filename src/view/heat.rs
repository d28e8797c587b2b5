//! Maps of a number over the floor: where they are sampled, and the map of the model's error.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::agent::Forecast;
use crate::geometry::{Grid, Point};
use crate::random::{Random, Stream};
use crate::space::{Action, State};
use crate::world::Maze;

/// Draws for the mean of a noisy move.
const DRAWS: usize = 24;

#[derive(Default, Serialize, Deserialize)]
pub struct Heat {
    pub meaning: String,
    pub side: f64,
    pub lowest: f64,
    pub highest: f64,
    /// The x, y and value of each square's centre.
    pub squares: Vec<[f64; 3]>,
}

impl Heat {
    /// A value that is NaN leaves its square out.
    pub(super) fn new(meaning: String, values: Vec<f64>, probes: &[State], side: f64) -> Self {
        let valued = probes.iter().zip(values).filter(|(_, value)| value.is_finite());
        let squares: Vec<_> = valued.map(|(probe, value)| [probe.0[0], probe.0[1], value]).collect();
        let values = || squares.iter().map(|square| square[2]);
        let (lowest, highest) = (values().reduce(f64::min).unwrap_or(0.0), values().fold(0.0, f64::max));
        Self { meaning, side, lowest, highest, squares }
    }

    pub(super) fn absent(why: &str) -> Self {
        Self { meaning: why.into(), ..Self::default() }
    }
}

/// The spacing and the free points, about `most` of them, of a lattice that lines up with the cells.
pub(super) fn probes(grid: &Grid, most: usize) -> (f64, Rc<[State]>) {
    let per_cell = (most as f64 / grid.free_cells().count() as f64).sqrt();
    // An odd number of cells apart, so that probes fall on cells' centres.
    let spacing =
        if per_cell >= 1.0 { 1.0 / per_cell.floor().min(32.0) } else { ((1.0 / per_cell) as usize | 1) as f64 };
    let along = |cells: usize| (0..(cells as f64 / spacing).round() as usize).map(move |i| (i as f64 + 0.5) * spacing);
    let lattice = along(grid.height).flat_map(|y| along(grid.width).map(move |x| Point::new(x, y)));
    (spacing, lattice.filter(|&point| grid.is_free(point)).map(State::from).collect())
}

/// What the errors mean, and the mean error of the known actions at each probe.
pub(super) fn model_errors(
    maze: &Maze,
    probes: &[State],
    forecasts: &[Vec<(Action, Forecast)>],
    chosen: Option<Action>,
) -> (String, Vec<f64>) {
    let (mut random, draws) = (Random::new(0, Stream::Survey), if maze.move_noise > 0.0 { DRAWS } else { 1 });
    let mut error = |probe: State, &(action, forecast): &(Action, Forecast)| match forecast {
        Forecast::Truth { slip } => slip,
        Forecast::Landing(expected) => {
            let real: Vec<State> =
                (0..draws).map(|_| maze.moved_by_chance(probe.into(), action, &mut random).into()).collect();
            expected.gap(State::mean(&real))
        }
    };
    let errors = probes
        .iter()
        .zip(forecasts)
        .map(|(&probe, known)| known.iter().map(|forecast| error(probe, forecast)).sum::<f64>() / known.len() as f64);
    let (over, status) = (
        if chosen.is_some() { "" } else { ", averaged over known actions" },
        if draws > 1 { "estimate" } else { "exact" },
    );
    let meaning = match forecasts.iter().flatten().next() {
        None => "Nothing is known yet.".into(),
        Some((_, Forecast::Truth { .. })) => "The chance that the sensor shows another action's move (exact)".into(),
        Some(_) => format!("Cells between the predicted and the real landing{over} ({status})"),
    };
    (meaning, errors.collect())
}

/// What the gaps mean, and by how much a real path from each probe beats the agent's best Q there, if it does.
pub(super) fn optimism_gaps(witnesses: &[Vec<f64>], best_q: &[f64], step: usize, horizon: usize) -> (String, Vec<f64>) {
    let gap = |(totals, q): (&Vec<f64>, &f64)| totals[(horizon - step).min(totals.len()) - 1] - q;
    let gaps: Vec<_> =
        witnesses.iter().zip(best_q).map(gap).map(|gap| if gap > 1e-6 { gap } else { f64::NAN }).collect();
    let meaning = if gaps.iter().any(|gap| gap.is_finite()) {
        format!("Optimism fails: at step {}, a real path earns this much more than the best Q (lower bound)", step + 1)
    } else {
        format!("At step {}, no path was found that earns more than the best Q.", step + 1)
    };
    (meaning, gaps)
}
