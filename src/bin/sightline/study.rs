//! `sightline study`: every run on all cores, with a journal from which it resumes and its shards merge.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use clap::Args;
use rayon::prelude::*;
use sightline::MAX_DOCUMENT_BYTES;
use sightline::study::{Optima, Results, Study};

use crate::folder::{Folder, Writer};
use crate::journal::Journal;
use crate::source::{bytes_of, text_of};
use crate::{memory, progress};

const RUNS: &str = "runs.csv";
const EPISODES: &str = "episodes.csv";
const LINK: &str = "link.txt";

#[derive(Args)]
pub struct Options {
    /// A JSON file, - for standard input, or a link
    study: String,
    /// Write CSV and SVG files to this folder, and keep there a journal to resume from
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// Do only the i-th of n parts, counted from 1. The same command without this merges them
    #[arg(long, value_name = "i/n", requires = "out", value_parser = shard)]
    shard: Option<(usize, usize)>,
    /// The most runs at a time [default: one for each core, as far as memory allows]
    #[arg(long, value_name = "N")]
    jobs: Option<std::num::NonZeroUsize>,
    /// What the charts and a sweep's table show, such as final_return [default: the study's own]
    #[arg(long, value_name = "NAME")]
    measure: Option<String>,
    /// Logarithmic axes in the charts
    #[arg(long)]
    log: bool,
    /// Print the table as JSON, and not as Markdown
    #[arg(long)]
    json: bool,
}

fn shard(text: &str) -> Result<(usize, usize)> {
    let (part, parts) = text.split_once('/').context("give a part and their number, such as 2/8")?;
    let part = part.parse()?;
    let parts = parts.parse()?;
    ensure!((1..=parts).contains(&part), "the part must be from 1 to {parts}");
    Ok((part, parts))
}

pub fn load(argument: &str) -> Result<Study> {
    let path = Path::new(argument);
    if argument.contains('#') && !path.exists() {
        return Ok(Study::from_link(argument)?);
    }
    let read = || Ok::<_, anyhow::Error>(Study::from_text(&text_of(&bytes_of(path, MAX_DOCUMENT_BYTES)?))?);
    read().with_context(|| format!("{argument:.200}"))
}

impl Options {
    /// What is to be printed: nothing for a shard.
    pub fn perform(self) -> Result<Option<String>> {
        let study = load(&self.study)?;
        let (part, parts) = self.shard.unwrap_or((1, 1));
        let folder = self.out.as_deref().map(|out| Folder::open(out, Writer::Study)).transpose()?;
        if let Some(folder) = folder.as_ref().filter(|_| self.shard.is_none()) {
            // Before the runs, which may take hours.
            [RUNS, EPISODES, LINK].into_iter().try_for_each(|name| folder.check(name))?;
        }
        let mut results = Results::new(study.clone());
        self.measure.iter().try_for_each(|measure| results.rank_by(measure))?;
        let journal =
            self.out.as_ref().map(|out| Journal::resume(out, (part, parts), &study, &mut results)).transpose()?;
        // By a hash, since entries that differ in cost come round in a fixed order.
        let is_ours = |&run: &usize| {
            (run as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).swap_bytes() % parts as u64 == part as u64 - 1
        };
        let (due, ours): (Vec<_>, _) =
            (results.missing().into_iter().filter(is_ours).collect(), study.runs().into_iter().filter(is_ours).count());
        if due.len() < ours {
            eprintln!("{} of {ours} runs are in the journal already.", ours - due.len());
        }
        let progress = progress::bar(due.len(), "run");
        let optima = Optima::default();
        let shared = Mutex::new((results, journal));
        let jobs = memory::jobs_for(&study, due.len(), self.jobs);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build()?;
        pool.install(|| {
            due.into_iter().par_bridge().try_for_each(|run| {
                let outcome = study.perform(run, &optima);
                let (results, journal) = &mut *shared.lock().expect("no thread panics with the lock");
                if let Some(journal) = journal {
                    journal.record(&outcome)?;
                }
                progress.inc(1);
                anyhow::Ok(results.add(outcome)?)
            })
        })?;
        progress.finish_and_clear();
        let (results, _) = shared.into_inner().expect("no thread panics with the lock");
        if self.shard.is_some() {
            return Ok(None);
        }
        if let Some(folder) = folder {
            progress::during("Writing the files", || write_files(&study, &results, folder, self.log))?;
        }
        let rows = results.rows();
        rows.iter()
            .filter_map(|row| Some((row, row.note.as_ref()?)))
            .for_each(|(row, note)| eprintln!("{}, {}: {note}", row.entry, row.at));
        Ok(Some(if self.json { serde_json::to_string(&rows)? } else { results.markdown().trim_end().into() }))
    }
}

fn write_files(study: &Study, results: &Results, mut folder: Folder, log: bool) -> Result<()> {
    folder.add(RUNS, results.runs_csv_parts())?;
    folder.add(EPISODES, results.episodes_csv_parts())?;
    folder.add(LINK, [format!("{}\n", study.to_link())])?;
    for plot in sightline::plot::of_study(results, log) {
        folder.add(&plot.name, [plot.svg])?;
    }
    folder.commit()
}
