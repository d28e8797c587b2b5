//! Whether a figure is exact, a bound or an estimate.

use serde::{Deserialize, Serialize};

/// What kind of figure a number is, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Precision {
    /// It is the true value.
    Exact,
    /// The true value is no smaller.
    #[serde(rename = "lower bound")]
    LowerBound,
    /// The true value is no larger.
    UpperBound,
    /// It was measured by sampling.
    Estimate,
}

impl Precision {
    pub(crate) const ALL: [Self; 4] = [Self::Exact, Self::LowerBound, Self::UpperBound, Self::Estimate];

    pub(crate) fn in_words(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::LowerBound => "lower bound",
            Self::UpperBound => "upper bound",
            Self::Estimate => "estimate",
        }
    }
}

impl std::fmt::Display for Precision {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(self.in_words())
    }
}
