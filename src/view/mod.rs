//! A run as the page shows it: a cursor in its history, and snapshots of plain data for drawing.

mod charts;
mod inspector;
mod narration;
mod scene;
mod session;
mod summary;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use charts::{Chart, Series, Stroke};
pub use scene::{Growing, Heat, Scene};
pub use session::{Layers, Session, Snapshot};

/// A colour by its meaning. Each has one meaning everywhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ink {
    /// Covers, and this run.
    #[default]
    Run,
    Explore,
    /// Reward, and exploiting.
    Reward,
    /// The previous run, and whatever is unknown or left to chance.
    Ghost,
    /// Paths and bounds.
    Plain,
    /// The best path.
    Best,
}
