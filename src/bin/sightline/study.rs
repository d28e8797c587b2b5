//! `sightline study`: every run on all cores, with a journal from which it resumes and its shards merge.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use sightline::MAX_DOCUMENT_BYTES;
use sightline::draw::export::{chart_svg, heat_table_svg};
use sightline::study::{Optima, Results, Study};

use crate::source::{bytes_of, text_of};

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
    /// How many runs at a time [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<std::num::NonZeroUsize>,
    /// Logarithmic axes in the charts
    #[arg(long)]
    log: bool,
    /// Print the table as JSON, and not as Markdown
    #[arg(long)]
    json: bool,
}

fn shard(text: &str) -> Result<(usize, usize)> {
    let (part, parts) = text.split_once('/').context("give a part and their number, such as 2/8")?;
    let (part, parts) = (part.parse()?, parts.parse()?);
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
        let (study, (part, parts)) = (load(&self.study)?, self.shard.unwrap_or((1, 1)));
        let mut results = Results::new(study.clone());
        let journal = self.out.as_ref().map(|out| {
            let folder = out.join("journal").join(study.fingerprint());
            resume(&folder, &format!("{part}-of-{parts}.jsonl"), &mut results)
                .with_context(|| folder.display().to_string())
        });
        let journal = journal.transpose()?;
        // By a hash, since entries that differ in cost come round in a fixed order.
        let is_ours = |&run: &usize| {
            (run as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).swap_bytes() % parts as u64 == part as u64 - 1
        };
        let (due, ours): (Vec<_>, _) =
            (results.missing().into_iter().filter(is_ours).collect(), study.runs().into_iter().filter(is_ours).count());
        if due.len() < ours {
            eprintln!("{} of {ours} runs are in the journal already.", ours - due.len());
        }
        let style = ProgressStyle::with_template("{bar:30} run {human_pos} of {human_len}, {eta} left")?;
        let (progress, optima) = (ProgressBar::new(due.len() as u64).with_style(style), Optima::default());
        let shared = Mutex::new((results, journal));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.jobs.map_or(0, Into::into)).build()?;
        pool.install(|| {
            due.into_iter().par_bridge().try_for_each(|run| {
                let outcome = study.perform(run, &optima);
                let (results, journal) = &mut *shared.lock().expect("no thread panics with the lock");
                if let Some(journal) = journal {
                    // The line break comes first, so that a line that was cut off spoils no other.
                    journal
                        .write_all(format!("\n{}", serde_json::to_string(&outcome)?).as_bytes())
                        .context("cannot write the journal")?;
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
        if let Some(out) = &self.out {
            write_files(&study, &results, out, self.log)?;
        }
        let rows = results.rows();
        rows.iter()
            .filter_map(|row| Some((row, row.note.as_ref()?)))
            .for_each(|(row, note)| eprintln!("{}, {}: {note}", row.entry, row.at));
        Ok(Some(if self.json { serde_json::to_string(&rows)? } else { results.markdown().trim_end().into() }))
    }
}

/// Reads every shard's journal, and opens this one's to add to it.
fn resume(folder: &Path, name: &str, results: &mut Results) -> Result<File> {
    fs::create_dir_all(folder)?;
    for entry in fs::read_dir(folder)? {
        for outcome in String::from_utf8_lossy(&fs::read(entry?.path())?)
            .lines()
            .filter_map(|line| serde_json::from_str(line).ok())
        {
            results.add(outcome)?;
        }
    }
    Ok(File::options().create(true).append(true).open(folder.join(name))?)
}

fn write_files(study: &Study, results: &Results, out: &Path, log: bool) -> Result<()> {
    let (link, [entries, points, sweeps]) = (study.to_link(), study.shape());
    let numbered = |name: &str, place: usize, count: usize| {
        if count > 1 { format!("{name}-{}.svg", place + 1) } else { format!("{name}.svg") }
    };
    let mut files = vec![
        ("runs.csv".into(), results.runs_csv()),
        ("episodes.csv".into(), results.episodes_csv()),
        ("link.txt".into(), format!("{link}\n")),
    ];
    files.extend((0..points).map(|point| {
        (numbered("regret", point, points), chart_svg(&results.regret_chart(point, usize::MAX, log), &link))
    }));
    files.extend(results.sweep_chart(log).map(|chart| ("sweep.svg".into(), chart_svg(&chart, &link))));
    let tables = if sweeps == 2 { entries } else { 1 };
    files.extend((0..tables).filter_map(|entry| {
        Some((numbered("sweep", entry, tables), heat_table_svg(&results.heat_table(entry)?, &link)))
    }));
    files.into_iter().try_for_each(|(name, text): (String, _)| crate::write(&out.join(name), &text))
}
