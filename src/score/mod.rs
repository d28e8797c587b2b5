//! How well a run has done. Reports, charts, studies, CSV files, tasks and Python all read [`MEASURES`].

mod gauges;
mod keeper;
mod measure;
mod measures;
mod optima;
mod packed;
#[cfg(test)]
mod tests;
mod yardstick;

pub use keeper::{Readings, Scorekeeper};
pub use measure::{Limits, Measure, Measurement, Score, Scores, Summary, mean_of_last_tenth};
pub use measures::{EXPECTED_REGRET, FINAL_RETURN, LAST_RETURN, MEASURES, REGRET, curves, named};
pub use optima::{Optima, Search};
pub use packed::PackedReadings;
pub use yardstick::{Yardstick, raised_by_returns};

use crate::experiment::Experiment;

impl Scorekeeper {
    /// With the gauge of each measure that has one in this experiment.
    pub fn new(experiment: &Experiment, optima: Optima) -> Self {
        let gauges = MEASURES.iter().filter_map(|measure| Some((measure.name, (measure.gauge)(experiment)?)));
        Self::with_gauges(experiment.horizon(), gauges.collect(), optima)
    }
}
