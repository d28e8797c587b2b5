//! What any theorem is set beside: measurements of a world under a metric, and the card that shows the result.

mod card;
mod constants;
mod measurements;
mod steepness;

pub use card::{Card, Check, Claim, Status, WorkTable};
pub use constants::Constants;
pub use measurements::Measurements;
pub use steepness::{Steepest, Steepness};
