//! What can be asked of an agent for display, and what it answers.

use std::ops::Range;
use std::rc::Rc;

use serde::Serialize;

use super::baselines::Partition;
use super::{Moment, Motive};
use crate::space::{Action, State};

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Wanted {
    pub values: bool,
    pub exploit_route: bool,
    pub familiarity: bool,
    pub forecasts: bool,
    pub partition: bool,
    pub planner_error: bool,
    /// A state at which to give each action's Q and its source.
    pub reasons_at: Option<State>,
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
    /// One for each action.
    pub reasons: Vec<Reason>,
}

#[derive(Clone, Copy)]
pub struct Reason {
    pub q: f64,
    /// The state of the sample that sets it, or `None` if the cap does.
    pub sample: Option<State>,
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
