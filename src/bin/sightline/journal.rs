//! The runs that a folder has seen finish, each under a hash of its own experiment. So entries can be renamed,
//! reordered or added, and only the new runs are done.
//!
//! Each shard adds to its own file, `journal/runs/i-of-n.jsonl`, and reads all the others. A line is one run, as a JSON
//! object. `checksum` is XXH64, in hex, of the line's bytes after the first comma. `experiment` is the hash of the
//! experiment, with its seed and every default filled in. `outcome` is an `Outcome`. A run is done again if its line
//! fails the check, or if it lacks the study's measure.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use sightline::study::{Outcome, Results, RunKeys, Study};
use sightline::text::counted;
use xxhash_rust::xxh64::xxh64;

use crate::new_file::NewFile;

/// A line, but for its checksum.
#[derive(Serialize, Deserialize)]
struct Record<O> {
    experiment: String,
    outcome: O,
}

/// One shard's file, open to add to.
pub struct Journal {
    file: File,
    keys: RunKeys,
}

impl Journal {
    /// Adds to `results` every run of the study that any shard's file holds, and opens the file of this shard.
    pub fn resume(out: &Path, (part, parts): (usize, usize), study: &Study, results: &mut Results) -> Result<Self> {
        let folder = out.join("journal").join("runs");
        fs::create_dir_all(&folder).with_context(|| format!("cannot write {}", folder.display()))?;
        // The folder's last study may be this one under other labels, or with other defaults filled in.
        let last = fs::read_to_string(out.join("link.txt")).ok().and_then(|link| Study::from_link(&link).ok());
        let last = last.filter(|last| last.fingerprint() != study.fingerprint());
        for study in last.iter().chain([study]) {
            for name in study.former_fingerprints() {
                let copy = folder.join(format!("from-{name}.jsonl"));
                convert_numbered(study, &out.join("journal").join(name), &copy)?;
            }
        }
        let keys = RunKeys::of(study);
        for_each_line(&folder, |line| {
            let Some((key, outcome)) = read_line(line) else { return Ok(false) };
            Ok(keys.runs(key).iter().all(|&run| results.add(outcome.for_run(run)).is_ok()))
        })?;
        let path = folder.join(format!("{part}-of-{parts}.jsonl"));
        let file = File::options().create(true).append(true).open(&path);
        Ok(Self { file: file.with_context(|| format!("cannot write {}", path.display()))?, keys })
    }

    /// Adds the outcome of one of the study's runs.
    pub fn record(&mut self, outcome: &Outcome) -> Result<()> {
        let key = self.keys.key(outcome.run).expect("one of the study's runs");
        self.file.write_all(line_of(key, outcome)?.as_bytes()).context("cannot write the journal")
    }
}

/// How a line begins, if `rest` is to follow.
fn checksum_field(rest: &str) -> String {
    format!("{{\"checksum\":\"{:016x}\",", xxh64(rest.as_bytes(), 0))
}

/// The line break comes first, so that a line that was cut off spoils no other.
fn line_of(key: u64, outcome: &Outcome) -> Result<String> {
    let record = serde_json::to_string(&Record { experiment: format!("{key:016x}"), outcome })?;
    let rest = record.strip_prefix('{').expect("a record is an object");
    Ok(format!("\n{}{rest}", checksum_field(rest)))
}

/// `None` if the line is damaged.
fn read_line(line: &str) -> Option<(u64, Outcome)> {
    let (_, rest) = line.split_once(',')?;
    if !line.starts_with(&checksum_field(rest)) {
        return None;
    }
    let Record { experiment, outcome } = serde_json::from_str(line).ok()?;
    Some((u64::from_str_radix(&experiment, 16).ok()?, outcome))
}

/// Sightline 0.1 kept a folder for each study, whose lines know a run only by its number there. They are copied
/// under their keys, so that they outlive that study. The folder itself is not changed.
fn convert_numbered(study: &Study, numbered: &Path, copy: &Path) -> Result<()> {
    if !numbered.is_dir() {
        return Ok(());
    }
    let keys = RunKeys::of(study);
    let mut copy = NewFile::create(copy)?;
    for_each_line(numbered, |line| {
        let Ok(outcome) = serde_json::from_str::<Outcome>(line) else { return Ok(false) };
        let Some(key) = keys.key(outcome.run) else { return Ok(false) };
        if !RunKeys::is_corrected(study, outcome.run) {
            copy.write(&line_of(key, &outcome)?)?;
        }
        Ok(true)
    })?;
    copy.close()?.put_in_place()
}

/// Reads a folder's files a line at a time. `take` says whether the line was sound.
fn for_each_line(folder: &Path, mut take: impl FnMut(&str) -> Result<bool>) -> Result<()> {
    let cannot_read = |path: &Path| format!("cannot read {}", path.display());
    let listed = fs::read_dir(folder).and_then(|files| files.map(|file| Ok(file?.path())).collect());
    let mut paths: Vec<PathBuf> = listed.with_context(|| cannot_read(folder))?;
    // Hidden files are drafts, or the desktop's own.
    paths.retain(|path| path.is_file() && !path.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b"."));
    paths.sort();
    for path in paths {
        let mut damaged = 0;
        for line in BufReader::new(File::open(&path).with_context(|| cannot_read(&path))?).split(b'\n') {
            let line = line.with_context(|| cannot_read(&path))?;
            let line = String::from_utf8_lossy(line.trim_ascii());
            damaged += usize::from(!line.is_empty() && !take(&line)?);
        }
        if damaged > 0 {
            eprintln!("{}: {} left out.", path.display(), counted(damaged, "damaged line"));
        }
    }
    Ok(())
}
