//! One named number about a run.

use serde::Serialize;

/// A line in the list of a run's figures so far.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Figure {
    label: &'static str,
    value: String,
    help: &'static str,
}

impl Figure {
    /// `value` should say whether it is exact, a bound or an estimate. `help` is a sentence about what it measures.
    pub fn new(label: &'static str, value: String, help: &'static str) -> Self {
        Self { label, value, help }
    }
}
