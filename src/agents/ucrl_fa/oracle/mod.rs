//! The function approximation oracle of the UCRL-FA paper: from targets at the samples to Q everywhere.
//!
//! [`Run::with_oracle`](crate::Run::with_oracle) runs Algorithm 2 with any of these, or with your own:
//!
//! ```
//! use sightline::oracle::{Nearest, Oracle};
//! use sightline::{Experiment, Pair, Run};
//!
//! /// The nearest oracle, with a bonus that never goes away.
//! struct Restless(Nearest);
//!
//! impl Oracle for Restless {
//!     fn add(&mut self, sample: Pair) {
//!         self.0.add(sample);
//!     }
//!     fn fit(&mut self, step: usize, targets: &[f64], cap: f64) {
//!         self.0.fit(step, targets, cap);
//!     }
//!     fn q(&self, step: usize, pair: Pair) -> f64 {
//!         self.0.q(step, pair) + 0.01
//!     }
//! }
//!
//! let experiment = Experiment::from_json(r#"{"world": {"kind": "oil", "actions": 9}, "episodes": 60}"#)?;
//! let report = Run::with_oracle(&experiment, |metric| Restless(Nearest::new(metric, 3.0)))?.finish()?;
//! assert!(report.returns[59] > 0.99 * report.optimum.upper);
//! # Ok::<(), sightline::Error>(())
//! ```

mod knots;
mod linear;
mod nearest;
mod network;
mod penalised;
mod spline;
#[cfg(test)]
mod tests;

pub use crate::agent::MetricAndFeatures;
pub use crate::agent::oracle::Oracle;
pub use linear::Linear;
pub use nearest::Nearest;
pub(super) use network::{Network, Training};
pub use penalised::Penalised;
pub use spline::Spline;

/// A step's place in a list that grows as steps are fitted.
fn at_step<T: Default>(fits: &mut Vec<T>, step: usize) -> &mut T {
    fits.resize_with(fits.len().max(step + 1), T::default);
    &mut fits[step]
}
