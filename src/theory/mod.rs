//! The theorems' promises, and whether their hypotheses hold. Takes plain figures, never a run.

pub mod metric_e3;
pub mod ucrl_fa;

use serde::Serialize;

#[derive(Serialize)]
pub struct Card {
    pub title: &'static str,
    pub promise: String,
    pub checks: Vec<Check>,
}

#[derive(Serialize)]
pub struct Check {
    pub status: Status,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Met,
    NotMet,
}

impl Check {
    fn either(holds: bool, met: impl Into<String>, not_met: impl Into<String>) -> Self {
        if holds { Self { status: Status::Met, text: met.into() } } else { Self::not_met(not_met) }
    }

    fn not_met(text: impl Into<String>) -> Self {
        Self { status: Status::NotMet, text: text.into() }
    }
}
