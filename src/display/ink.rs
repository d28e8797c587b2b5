//! Colours, by what they mean.

use serde::{Deserialize, Serialize};

/// A colour by its meaning. Each has one meaning everywhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Ink {
    /// Covers, and this run.
    #[default]
    Run,
    /// Exploring.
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
    #[doc(hidden)]
    S1,
    #[doc(hidden)]
    S2,
    #[doc(hidden)]
    S3,
    #[doc(hidden)]
    S4,
    #[doc(hidden)]
    S5,
    #[doc(hidden)]
    S6,
    #[doc(hidden)]
    S7,
    #[doc(hidden)]
    S8,
}

impl Ink {
    pub(crate) const SERIES: [Self; 8] =
        [Self::S1, Self::S2, Self::S3, Self::S4, Self::S5, Self::S6, Self::S7, Self::S8];
}
