//! What is counted of an agent that tells known from unknown.

use serde::Serialize;

use super::decision::Event;
use super::log::{Log, Progress};
use crate::display::{Chart, Figure, Ink, Precision, Series};
use crate::support::text::whole;

/// An action was chosen where it was still unknown.
pub const UNKNOWN_VISIT: Event = Event("unknown visit");
/// An explore plan came to a pair that was unknown when it was made.
pub const ESCAPE: Event = Event("escape");
/// The agent stopped exploring for good.
pub const HALT: Event = Event("halt");

pub const UNKNOWN_CHART: &str = "unknown";

/// The counts of an agent that tells known from unknown.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Exploration {
    /// The steps taken before the halt.
    pub halted_after: Option<usize>,
    /// Actions chosen where they were still unknown.
    pub unknown_visits: usize,
    /// Arrivals at a pair that was unknown when the explore plan was made.
    pub escapes: usize,
    /// Metric-E³'s work up to its halt, or else up to its last plan.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub calls: Option<Calls>,
}

/// The operations that Theorem 2 of the Metric-E³ paper counts.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Calls {
    /// Distances that the agent measured to tell whether its own pairs were known.
    pub metric: u64,
    /// Predictions by the local model.
    pub model: u64,
    /// Plans made.
    pub planner: u64,
    /// The most calls to the generative model while one plan was made.
    pub most_in_a_plan: u64,
    /// The planner's "is it known?" questions: one for each call to the generative model.
    pub planner_questions: u64,
    /// Distances measured for the planner.
    pub planner_metric: u64,
}

/// β: the most, per step, by which one of the two plans fell short of the best in its model.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct PlannerError {
    /// The shortfall, per step.
    pub value: f64,
    /// What kind of figure it is.
    pub precision: Precision,
}

impl Exploration {
    pub(crate) fn of(log: &Log) -> Self {
        Self {
            halted_after: halted_after(log),
            unknown_visits: log.times(UNKNOWN_VISIT).len(),
            escapes: log.times(ESCAPE).len(),
            calls: None,
        }
    }
}

pub fn halted_after(log: &Log) -> Option<usize> {
    log.times(HALT).first().copied()
}

/// When the plan began that the theorems speak of by `time`: the one that halted, or else the latest.
pub fn deciding_time(log: &Log, time: usize) -> Option<usize> {
    Some(log.plan_at(halted_after(log).map_or(time, |halt| halt.min(time)))?.0)
}

/// How often an event has happened by the moment shown.
pub fn count_so_far(progress: &Progress<'_>, event: Event) -> String {
    format!("{} (exact)", whole(progress.timeline.count_reached(progress.log.times(event))))
}

pub fn tally(progress: &Progress<'_>, event: Event, label: &str, ink: Ink) -> Series {
    Series::tally(label, ink, progress.log.times(event).iter().copied(), &progress.timeline)
}

pub fn unknown_visits_figure(progress: &Progress<'_>) -> Figure {
    Figure::new(
        "Unknown visits",
        count_so_far(progress, UNKNOWN_VISIT),
        "Actions chosen where they were still unknown.",
    )
}

pub fn unknown_visits_chart(progress: &Progress<'_>) -> Chart {
    let series = vec![tally(progress, UNKNOWN_VISIT, "unknown visits", Ink::Run)];
    Chart { series, theory: true, ..Chart::by_step(UNKNOWN_CHART, "Meetings with the unknown", &progress.timeline) }
}
