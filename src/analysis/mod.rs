//! A run beside its agent's theorem: the measurements that the theorem needs, its card, and its bounds on the charts.

mod declared;
mod guarantee;
mod lapsed;
mod metric_e3;
mod novelty;
mod run_so_far;
mod ucrl_fa;

use std::any::Any;

use crate::agent::{Layer, Shape};
use crate::display::{Chart, Figure, Series};
use crate::experiment::Experiment;
use crate::run::History;
use crate::space::Pair;
use crate::theory::Card;

#[cfg(test)]
pub use novelty::Novelty;
pub use run_so_far::{RunSoFar, last_decade};

/// The layers that any analysis may have.
pub const LAYERS: &[Layer] = ucrl_fa::LAYERS;

/// The analysis of the experiment's agent, if it has one. Every theorem here is about the optimum.
fn of(experiment: &Experiment) -> Option<Box<dyn Analysis>> {
    let makers = [declared::of, metric_e3::of, ucrl_fa::of];
    makers.into_iter().filter(|_| experiment.has_optimum()).find_map(|make| make(experiment))
}

/// The same for one phase of a run.
pub fn of_phase(experiment: &Experiment, number: usize) -> Option<Box<dyn Analysis>> {
    let phase = experiment.phase(number);
    let analysis = of(phase)?;
    Some(if number > 0 || phase.forget().is_some() { Box::new(lapsed::Lapsed) } else { analysis })
}

/// What one paper's theory adds to the view of a run.
pub trait Analysis: Any {
    /// Takes over what still applies from an earlier analysis, made in the same world and metric.
    fn inherit(&mut self, earlier: Box<dyn Any>, has_same_horizon: bool);

    /// Does one slice of the measurements that the charts need. Returns false if none was due.
    fn advance(&mut self, _history: &History) -> bool {
        false
    }

    /// The same for measurements that can wait until nothing else is due. `time` is the latest step shown, and
    /// `is_still` says that the cursor is at rest.
    fn advance_when_idle(&mut self, _history: &History, _time: usize, _is_still: bool) -> bool {
        false
    }

    /// `describe` puts a pair in the picture's units.
    fn card(&self, run: &RunSoFar<'_>, describe: &dyn Fn(Pair) -> String) -> Option<Card>;

    /// Adds its own charts, and its bounds to those that are there.
    fn add_to_charts(&self, run: &RunSoFar<'_>, charts: &mut Vec<Chart>);

    fn figures(&self) -> Vec<Figure> {
        Vec::new()
    }

    /// Its bounds on the regret, up to this many episodes.
    fn regret_bounds(&self, _episodes: usize) -> Vec<Series> {
        Vec::new()
    }

    /// The slope that it predicts for regret on log-log axes, with its formula.
    fn regret_slope(&self) -> Option<(&'static str, f64)> {
        None
    }

    /// Those of [`LAYERS`] that mean something in this experiment.
    fn layers(&self) -> Vec<&'static Layer> {
        Vec::new()
    }

    fn show(&self, _layer: &Layer, _run: &RunSoFar<'_>, _shows_pairs: bool) -> Shape {
        Shape::Nothing
    }
}
