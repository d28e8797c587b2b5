//! The Exploration Bound of the Metric-E³ paper.

use super::{Card, Check, Status};
use crate::text::fixed;

/// `packing` is the upper figure of the packing number, if it has one.
pub fn card(packing: Option<u64>) -> Card {
    let promise = match packing {
        Some(upper) => {
            format!("It escapes to unknown ground at most **{}** times (upper bound).", fixed(upper as f64, 0))
        }
        None => "Nothing, under this metric.".into(),
    };
    let finite = Check::either(packing.is_some(), "The floor has a finite cover.", "No finite cover exists.");
    let exact = Check { status: Status::Met, text: "The model is exact where it is known.".into() };
    Card { title: "What the theorem promises", promise, checks: vec![finite, exact] }
}
