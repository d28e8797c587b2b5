//! Runs the experiment that it is given, and prints the most bytes that were allocated at once. Counting slows every
//! allocation, so times come from `stopwatch.rs`.

use std::io;

use anyhow::Result;
use peak_alloc::PeakAlloc;
use sightline::{Experiment, bench};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

fn main() -> Result<()> {
    bench::run(&Experiment::from_text(&io::read_to_string(io::stdin())?)?, false)?;
    println!("{}", HEAP.peak_usage());
    Ok(())
}
