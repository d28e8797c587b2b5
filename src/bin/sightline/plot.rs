//! `sightline plot`: a run's map and charts, as the page would show them.

use std::path::Path;

use anyhow::Result;
use sightline::{Experiment, plot};

use crate::folder::{Folder, Writer};
use crate::progress;

/// Returns the files' names.
pub fn plot(experiment: &Experiment, steps: usize, layers: &[String], out: &Path) -> Result<Vec<String>> {
    let drawn = progress::during("Running and drawing", || plot::of_run(experiment, steps, layers))?;
    drawn.stopped.iter().for_each(|why| eprintln!("The run stopped early. {why}"));
    let mut folder = Folder::open(out, Writer::Plot)?;
    let mut paths = Vec::new();
    for plot in drawn.plots {
        folder.add(&plot.name, [plot.svg])?;
        paths.push(out.join(plot.name).display().to_string());
    }
    folder.commit()?;
    Ok(paths)
}
