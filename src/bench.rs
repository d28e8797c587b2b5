//! The pieces of work that `cargo xtask bench` times. The clock is the caller's.

use crate::error::Result;
use crate::{Experiment, Run};

#[cfg(not(target_arch = "wasm32"))]
pub use crate::simd::narrowly;

/// Runs to the end, or to Metric-E³'s halt, without working out the optimum. Returns the steps and the digest.
pub fn run(experiment: &Experiment, stops_at_halt: bool) -> Result<(usize, String)> {
    let mut run = Run::new(experiment);
    while !(run.is_finished() || stops_at_halt && run.history().halted_after.is_some()) {
        run.advance(usize::MAX)?;
    }
    Ok((run.history().len(), run.digest()))
}

/// One refit of the plain version of UCRL-FA, after these steps. Returns the best Q at the start.
#[cfg(not(target_arch = "wasm32"))]
pub fn refit_plainly(experiment: &Experiment, steps: &[crate::Step]) -> f64 {
    crate::agent::ucrl_fa::plain::PlainOracle::fit(experiment, steps).best(0, experiment.world().start())
}
