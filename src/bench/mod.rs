//! The pieces of work that `cargo xtask bench` times. The clock is the caller's.

#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod plain_ucrl_fa;

use crate::agent::Trajectory;
use crate::agent::exploration::halted_after;
use crate::support::error::Result;
use crate::{Experiment, Run};

#[cfg(not(target_arch = "wasm32"))]
pub use crate::support::simd::narrowly;

/// Runs to the end, or to Metric-E³'s halt, without working out the optimum. Returns the steps and the digest.
pub fn run(experiment: &Experiment, stops_at_halt: bool) -> Result<(usize, String)> {
    let mut run = Run::new(experiment);
    while !(run.is_finished() || stops_at_halt && halted_after(run.history().log()).is_some()) {
        run.advance(usize::MAX)?;
    }
    Ok((run.history().len(), run.digest()))
}

/// One refit of the plain version of UCRL-FA, after these steps. Returns the best Q at the start.
#[cfg(not(target_arch = "wasm32"))]
pub fn refit_plainly(experiment: &Experiment, steps: &[crate::Step]) -> f64 {
    plain_ucrl_fa::PlainOracle::fit(experiment, steps).best(0, experiment.world().start())
}
