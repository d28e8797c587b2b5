//! `sightline run`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::thread;
use std::time::Instant;

use anyhow::{Context, Result};
use clap::Args;
use serde::Serialize;
use sightline::study::Optima;
use sightline::{Pacing, PlannerError, Report, Run};

use crate::new_file::NewFile;
use crate::{Source, Stopped, print, progress, summary};

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    source: Source,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    /// Write every step to this file, one JSON object per line
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Also measure the error of Metric-E³'s planner, which can take some seconds
    #[arg(long)]
    beta: bool,
    /// The cores to use. The results are the same with any number [default: all]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

#[derive(Serialize)]
struct Results<'a> {
    #[serde(flatten)]
    report: &'a Report,
    #[serde(skip_serializing_if = "Option::is_none")]
    beta: Option<PlannerError>,
}

impl Options {
    pub fn perform(&self) -> Result<()> {
        let experiment = &self.source.load()?;
        let mut trace =
            self.trace.as_deref().map(|path| NewFile::sparing(path, &self.source.experiment)).transpose()?;
        let available = thread::available_parallelism().map_or(1, usize::from);
        let cores = self.jobs.map_or(available, |jobs| available.min(jobs.get()));
        let optima = Optima::default();
        if cores > 1 {
            optima.search_ahead(experiment, cores);
        }
        let progress = progress::bar(experiment.episodes(), "episode");
        let horizon = experiment.horizon();
        let mut run = Run::new(experiment).with_optima(&optima);
        let started = Instant::now();
        let mut pacing = Some(Pacing::default());
        let ending = loop {
            let step = match run.step() {
                Ok(Some(step)) => step,
                ending => break ending,
            };
            if let Some(trace) = &mut trace {
                trace.write(&(step.to_line(experiment) + "\n"))?;
            }
            if step.step == horizon || step.terminated {
                progress.inc(1);
            }
            pacing.iter_mut().for_each(|pacing| pacing.note(&run, started.elapsed().as_secs_f64()));
            if let Some(warning) = pacing.take_if(|pacing| pacing.is_ripe()).and_then(|pacing| pacing.warning(&run)) {
                progress.suspend(|| eprintln!("{}", summary::of_advice(&warning)));
            }
        };
        if let Some(trace) = trace {
            trace.close()?.put_in_place()?;
        }
        progress.set_message("(finding the optimum)");
        let (report, advice) = run.report_with_advice();
        progress.set_message("(measuring β)");
        let beta = self.beta.then(|| run.planner_error()).flatten();
        progress.finish_and_clear();
        print(&if self.json {
            serde_json::to_string(&Results { report: &report, beta })?
        } else {
            summary::of_run(experiment, &report, beta)
        })?;
        if let Some(advice) = &advice {
            eprintln!("{}", summary::of_advice(advice));
        }
        ending.map(drop).context(Stopped)
    }
}
