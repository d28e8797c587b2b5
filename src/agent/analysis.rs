//! What sets a run beside its agent's theorem. The agent itself never sees any of this.

use super::exploration::PlannerError;
use super::layer::Layer;
use super::log::{Log, Progress, Trajectory};
use super::shape::Shape;
use crate::cover::Packing;
use crate::display::{Chart, Figure, Series, Timeline};
use crate::optimum::Optimum;
use crate::space::Pair;
use crate::theory::Card;

/// What a run has shown by the moment on screen. Rewards are as the agent gets them.
pub struct Evidence<'a> {
    pub progress: Progress<'a>,
    pub optimum: Optimum,
    /// Whether the search for the optimum has ended.
    pub is_optimum_final: bool,
    /// At the cover's radius.
    pub packing: Option<&'a Packing>,
    /// These two are in words, with their precision.
    pub regret: String,
    pub expected_regret: Option<String>,
    /// The regret curve's slope on log-log axes.
    pub regret_slope: Option<f64>,
    /// β, and the time of the plan in which it was measured.
    pub planner_error: Option<(usize, PlannerError)>,
    /// Puts a pair in the picture's units.
    pub describe: &'a dyn Fn(Pair) -> String,
}

/// A theorem's card, its bounds on the charts, and the measurements that those need.
pub trait Analysis {
    fn card(&self, evidence: &Evidence<'_>) -> Option<Card>;

    /// Does one slice of the measurements that the charts need. Returns false if none was due.
    fn advance(&mut self, _steps: &dyn Trajectory) -> bool {
        false
    }

    /// The same for measurements that can wait until nothing else is due. `time` is the latest step shown.
    fn advance_when_idle(&mut self, _steps: &dyn Trajectory, _time: usize) -> bool {
        false
    }

    /// The time of the plan whose β the card needs, if it needs one. `is_still` says that the cursor is at rest.
    fn plan_to_audit(&self, _log: &Log, _time: usize, _is_still: bool) -> Option<usize> {
        None
    }

    /// Adds its own charts, and its bounds to those that are there.
    fn add_to_charts(&self, _packing: Option<&Packing>, _charts: &mut Vec<Chart>) {}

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

    /// Those of its layers that mean something in this experiment.
    fn layers(&self) -> Vec<&'static Layer> {
        Vec::new()
    }

    fn show(&self, _layer: &Layer, _timeline: &Timeline, _shows_pairs: bool) -> Shape {
        Shape::Nothing
    }
}
