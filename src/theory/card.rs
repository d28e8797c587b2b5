//! A theorem's card: its promise, its bounds beside the run's figures, and whether its hypotheses hold.

use serde::Serialize;

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Card {
    pub promise: String,
    pub claims: Vec<Claim>,
    pub checks: Vec<Check>,
    pub work: Option<WorkTable>,
}

/// One formula, the same with this run's numbers, and what really happened.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Claim {
    pub name: &'static str,
    pub formula: &'static str,
    pub numbers: String,
    pub bound: String,
    pub outcome: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WorkTable {
    pub caption: String,
    /// What is counted, the count, its bound, and the formula for that.
    pub rows: Vec<[String; 4]>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Check {
    pub status: Status,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Met,
    NotMet,
    Estimated,
    /// Nothing was found against it, but it is not proved either.
    Unproved,
    /// Not measured yet.
    Open,
}

impl Check {
    pub fn new(status: Status, text: impl Into<String>) -> Self {
        Self { status, text: text.into() }
    }

    pub fn either(holds: bool, met: impl Into<String>, not_met: impl Into<String>) -> Self {
        if holds { Self::new(Status::Met, met) } else { Self::new(Status::NotMet, not_met) }
    }
}
