//! Times one piece of native work on the experiment that it is given, and prints the figures as JSON.

use std::io;
use std::time::Instant;

use anyhow::Result;
use clap::Parser;

use serde_json::{Value, json};
use sightline::{Experiment, Run, bench};

/// The plain version would take half an hour, so one refit is timed in each of this many equal parts of the run.
const PLAIN_REFITS: usize = 4;

#[derive(Parser)]
enum Work {
    /// The whole run
    Run,
    /// The whole run, with 128-bit vectors
    Narrow,
    /// Up to Metric-E³'s halt
    Halt,
    /// An estimate for the plain version of UCRL-FA
    Plain,
}

fn main() -> Result<()> {
    let work = Work::parse();
    let experiment = Experiment::from_text(&io::read_to_string(io::stdin())?)?;
    let figures = match work {
        Work::Run => timed(&experiment, false)?,
        Work::Narrow => bench::narrowly(|| timed(&experiment, false))?,
        Work::Halt => timed(&experiment, true)?,
        Work::Plain => plain(&experiment)?,
    };
    println!("{figures}");
    Ok(())
}

fn timed(experiment: &Experiment, stops_at_halt: bool) -> Result<Value> {
    let started = Instant::now();
    let (steps, digest) = bench::run(experiment, stops_at_halt)?;
    Ok(json!({"seconds": started.elapsed().as_secs_f64(),  "steps": steps, "digest": digest}))
}

fn plain(experiment: &Experiment) -> Result<Value> {
    let mut run = Run::new(experiment);
    let steps = std::iter::from_fn(|| run.step().transpose()).collect::<Result<Vec<_>, _>>()?;
    let episodes = experiment.episodes();
    let started = Instant::now();
    for part in 0..PLAIN_REFITS {
        let middle = episodes * (2 * part + 1) / (2 * PLAIN_REFITS);
        std::hint::black_box(bench::refit_plainly(experiment, &steps[..middle * experiment.horizon()]));
    }
    Ok(json!({"seconds": started.elapsed().as_secs_f64() * episodes as f64 / PLAIN_REFITS as f64}))
}
