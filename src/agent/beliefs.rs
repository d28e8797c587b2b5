//! What can be asked of an agent for display, and what it answers.

use std::ops::Range;
use std::rc::Rc;

use serde::Serialize;

use super::baselines::Partition;
use super::{Moment, Motive};
use crate::space::{Action, Pair, State};

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Wanted {
    pub values: bool,
    /// The values are to be compared with the true ones. The agent takes no notice.
    pub against_truth: bool,
    pub exploit_route: bool,
    pub familiarity: bool,
    pub forecasts: bool,
    pub partition: bool,
    pub planner_error: bool,
    /// Q at every probe for every action, or for this many of a continuum.
    pub q_rows: Option<usize>,
    /// The same for the cells of a partition that splits.
    pub leaf_rows: Option<usize>,
    /// A state at which to give Q and its source, for every action or this many of a continuum.
    pub reasons_at: Option<(State, usize)>,
    /// The one action that familiarity and forecasts are about, or else all.
    pub action: Option<Action>,
}

pub struct Question {
    pub now: Moment,
    pub motive: Motive,
    pub wanted: Wanted,
    /// Where maps are to be evaluated. The same for every question to one agent.
    pub probes: Rc<[State]>,
}

impl Question {
    pub fn actions(&self, count: usize) -> Range<Action> {
        self.wanted.action.filter(|&action| action < count).map_or(0..count, |action| action..action + 1)
    }
}

/// Each part is empty unless it was wanted and the agent has it.
#[derive(Default)]
pub struct Beliefs {
    pub values: Option<ValueMap>,
    pub exploit_route: Vec<State>,
    /// For each probe, the share of the experiences that would make it known.
    pub familiarity: Vec<f64>,
    /// For each probe, what is expected of its known actions.
    pub forecasts: Vec<Vec<(Action, Forecast)>>,
    pub partition: Option<Partition>,
    pub planner_error: Option<PlannerError>,
    /// By probe and action.
    pub q_table: Vec<f64>,
    /// By probe and action: what tells the cell that holds the pair from any other, and its Q.
    pub leaves: Vec<((usize, u64), f64)>,
    /// One for each action.
    pub reasons: Vec<Reason>,
}

#[derive(Clone, Copy)]
pub struct Reason {
    pub q: f64,
    /// The one sample that sets it, if there is one, and the height of its cone's tip at this state.
    pub source: Option<(Pair, f64)>,
}

impl Reason {
    pub fn unexplained(q: f64) -> Self {
        Self { q, source: None }
    }

    /// For a pair that is its own sample.
    pub fn exact(q: f64, pair: Pair) -> Self {
        Self { q, source: Some((pair, q)) }
    }
}

pub struct ValueMap {
    pub meaning: String,
    /// One for each probe; NaN where the agent has no value.
    pub values: Vec<f64>,
}

#[derive(Clone, Copy)]
pub enum Forecast {
    /// The mean of the predicted next states.
    Landing(State),
    /// The true outcome, but with this chance that of another action.
    Truth { slip: f64 },
}

/// β: the most, per step, by which one of the two plans fell short of the best in its model.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct PlannerError {
    pub value: f64,
    pub precision: Precision,
}

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Precision {
    Exact,
    UpperBound,
    Estimate,
}

impl std::fmt::Display for Precision {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(match self {
            Self::Exact => "exact",
            Self::UpperBound => "upper bound",
            Self::Estimate => "estimate",
        })
    }
}
