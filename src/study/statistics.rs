//! Means over seeds, with Student's 95% interval.

use serde::Serialize;

use crate::support::text::fixed;

/// A mean over seeds, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Interval {
    /// The mean.
    pub mean: f64,
    /// t·s/√n, which needs two seeds.
    pub error: Option<f64>,
}

impl Interval {
    /// The interval of these figures. `None` if there are none.
    pub fn of(values: &[f64]) -> Option<Self> {
        let count = values.len() as f64;
        let mean = values.iter().sum::<f64>() / count;
        let variance = values.iter().map(|value| (value - mean) * (value - mean)).sum::<f64>() / (count - 1.0);
        let error = (values.len() > 1).then(|| quantile(values.len() - 1) * (variance / count).sqrt());
        (!values.is_empty()).then_some(Self { mean, error })
    }
}

impl std::fmt::Display for Interval {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let decimals = if self.mean.abs() >= 100.0 { 0 } else { 2 };
        write!(formatter, "{}", fixed(self.mean, decimals))?;
        self.error.map_or(Ok(()), |error| write!(formatter, " ± {}", fixed(error, decimals)))
    }
}

/// The 97.5% point of Student's t, to five decimals: from a table, and then the series in 1/ν.
pub(super) fn quantile(freedom: usize) -> f64 {
    const FIRST: [f64; 10] =
        [12.706205, 4.302653, 3.182446, 2.776445, 2.570582, 2.446912, 2.364624, 2.306004, 2.262157, 2.228139];
    let series =
        || [1.589534, 2.55585, 2.822499, 2.372271, 1.959964].iter().fold(0.0, |sum, term| sum / freedom as f64 + term);
    FIRST.get(freedom - 1).copied().unwrap_or_else(series)
}
