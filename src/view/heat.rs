//! Maps of a number over a world's picture, and the map of the model's error.

use serde::{Deserialize, Serialize};

use super::plane::{CUT, Plane, Probes};
use crate::agent::Forecast;
use crate::geometry::Point;
use crate::space::{Action, State};
use crate::support::random::{Random, Stream};
use crate::world::World;

/// Draws for the mean of a noisy move.
const DRAWS: usize = 24;

#[derive(Clone, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Heat {
    pub meaning: String,
    /// The width and height of a square.
    pub size: [f64; 2],
    /// Whether it shows an error, and so must not look like a map of values.
    pub is_error: bool,
    /// Whether colours follow the logarithms of the values, which are then above 0.
    pub is_logarithmic: bool,
    pub lowest: f64,
    pub highest: f64,
    /// The x, y and value of each square's centre.
    #[serde(with = "crate::display::packed")]
    #[cfg_attr(test, ts(type = "Uint8Array"))]
    pub squares: Vec<[f64; 3]>,
}

impl Heat {
    /// A value that is NaN leaves its square out.
    pub(super) fn new(meaning: String, values: Vec<f64>, centres: &[Point], size: [f64; 2]) -> Self {
        let valued = centres.iter().zip(values).filter(|(_, value)| value.is_finite());
        let squares: Vec<_> = valued.map(|(centre, value)| [centre.x, centre.y, value]).collect();
        let values = || squares.iter().map(|square| square[2]);
        let lowest = values().reduce(f64::min).unwrap_or(0.0);
        let highest = values().reduce(f64::max).unwrap_or(0.0);
        Self { meaning, size, is_error: false, is_logarithmic: false, lowest, highest, squares }
    }

    /// With one value for each probe.
    pub(crate) fn over_states(plane: &Plane, probes: &Probes, mut meaning: String, values: Vec<f64>) -> Self {
        if plane.world.space().dimension > 2 {
            meaning = format!("{}, where the other coordinates are {CUT}", meaning.trim_end_matches('.'));
        }
        Self::new(meaning, values, &plane.placed(&probes.states), probes.size)
    }

    /// The scale reaches `worst`, which depends on the world alone, so that two agents' maps can be compared by eye.
    pub(super) fn into_errors(self, worst: f64) -> Self {
        Self { lowest: 0.0, highest: self.highest.max(worst), is_error: true, ..self }
    }

    pub(super) fn absent(why: &str) -> Self {
        Self { meaning: why.into(), ..Self::default() }
    }
}

/// What the errors mean, and the mean error of the known actions at each probe.
pub(super) fn model_errors(
    world: &dyn World,
    probes: &[State],
    forecasts: &[Vec<(Action, Forecast)>],
    chosen: Option<Action>,
) -> (String, Vec<f64>) {
    let mut random = Random::new(0, Stream::Measurement);
    let draws = if world.moves_by_chance() { DRAWS } else { 1 };
    let mut error = |probe: State, &(action, forecast): &(Action, Forecast)| match forecast {
        Forecast::Truth { slip } => slip,
        Forecast::Landing(expected) => {
            let real: Vec<_> = (0..draws).map(|_| world.transition(probe, action.into(), &mut random).next).collect();
            world.space().gap(expected, State::mean(&real))
        }
    };
    let errors = probes
        .iter()
        .zip(forecasts)
        .map(|(&probe, known)| known.iter().map(|forecast| error(probe, forecast)).sum::<f64>() / known.len() as f64);
    let over = if chosen.is_some() { "" } else { ", averaged over known actions" };
    let status = if draws > 1 { "estimate" } else { "exact" };
    let meaning = match forecasts.iter().flatten().next() {
        None => "Nothing is known yet.".into(),
        Some((_, Forecast::Truth { .. })) => "The chance that the sensor shows another action's move (exact)".into(),
        Some(_) => format!("Distance between the predicted and the real landing{over} ({status})"),
    };
    (meaning, errors.collect())
}

/// What the gaps mean, and by how much each true value, or lower bound on one, is above the agent's Q, if it is.
pub(super) fn shortfalls(
    truths: impl Iterator<Item = f64>,
    q: &[f64],
    step: usize,
    is_exact: bool,
) -> (String, Vec<f64>) {
    let gaps: Vec<_> = truths.zip(q).map(|(truth, q)| if truth - q > 1e-6 { truth - q } else { f64::NAN }).collect();
    let meaning = match (gaps.iter().any(|gap| gap.is_finite()), is_exact, step + 1) {
        (true, true, step) => format!("Optimism fails: at step {step}, the true value is this much above Q (exact)"),
        (false, true, step) => {
            format!("At step {step}, optimism holds wherever it was checked: Q is never below the true value.")
        }
        (true, false, step) => {
            format!("Optimism fails: at step {step}, a real path earns this much more than the best Q (lower bound)")
        }
        (false, false, step) => format!("At step {step}, no path was found that earns more than the best Q."),
    };
    (meaning, gaps)
}
