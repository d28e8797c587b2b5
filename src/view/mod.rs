//! A run as the page shows it: a cursor in its history, and snapshots of plain data for drawing.

mod challenge;
mod charts;
mod heat;
mod hosted;
mod inspector;
mod leaves;
mod narration;
mod packed;
mod plane;
mod play;
mod pointed;
mod regret;
mod scene;
mod session;
mod slice;
mod split;
mod study;
mod summary;
mod surveys;
#[cfg(test)]
mod tests;
mod theorem;
mod ucrl_surveys;

use serde::{Deserialize, Serialize};

pub use challenge::Challenge;
pub use charts::{Chart, Series, Stroke};
pub use heat::Heat;
pub use hosted::Curve;
pub(crate) use plane::Plane;
pub use play::Play;
pub use pointed::{Explanation, Spoke};
pub use scene::{Growing, Scene};
pub use session::{Layers, Session, Snapshot};
pub use split::Split;
pub use study::HeatTable;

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
    /// The best path, and what needs to stand out in the figures.
    Best,
    // The entries of a study, and pinned runs, which have no meaning but to differ.
    S1,
    S2,
    S3,
    S4,
    S5,
    S6,
    S7,
    S8,
}

impl Ink {
    pub const SERIES: [Self; 8] = [Self::S1, Self::S2, Self::S3, Self::S4, Self::S5, Self::S6, Self::S7, Self::S8];
}
