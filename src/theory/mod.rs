//! What any theorem is set beside: measurements of a world under a metric, and the card that shows the result.

mod card;
mod constants;
mod measurements;
mod metric_report;
mod steepness;
mod survey;

pub use card::{Card, Check, Claim, Status, WorkTable};
pub use constants::Constants;
pub use measurements::Measurements;
pub use metric_report::{Dot, MetricReport, Terms};
pub use steepness::{Steepest, Steepness};
