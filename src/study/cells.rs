//! Each entry at each point of the sweeps, as a filled-in experiment.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::document::{Document, Sweep};
use crate::experiment::{Experiment, MAX_DOCUMENT_BYTES, Mazes};
use crate::param::with_exact_numbers;
use crate::registry;
use crate::support::error::{Error, Result, refuse};

/// The world's fields that are too large to be copied into each cell.
const SHARED: [&str; 3] = ["rows", "transitions", "rewards"];
/// A table of up to this many bytes is copied all the same, since stored studies are known by a hash of their cells.
const ALWAYS_COPIED: usize = 100_000;

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Cell {
    /// The experiment's document. A maze's rows, and a large table, are null where they are the study's own.
    Runs(Map<String, Value>),
    /// Why the entry does not suit this point.
    Skipped(String),
}

impl Cell {
    pub fn experiment(&self, study: &Document, seed: u32, mazes: &Mazes) -> Option<Result<Experiment>> {
        let Self::Runs(fields) = self else { return None };
        let mut fields = fields.clone();
        fields.insert("seed".into(), seed.into());
        let world = fields.get_mut("world").and_then(Value::as_object_mut).into_iter().flatten();
        for (name, shared) in world.filter(|(name, value)| SHARED.contains(&name.as_str()) && value.is_null()) {
            shared.clone_from(&study.world[name]);
        }
        Some(Experiment::resolve_among(&fields, mazes).and_then(with_regret))
    }

    /// `None` if the entry is not run here.
    pub fn fields(&self) -> Option<&Map<String, Value>> {
        let Self::Runs(fields) = self else { return None };
        Some(fields)
    }

    /// For each change, the episodes before it.
    pub fn changes_after(&self) -> impl Iterator<Item = f64> {
        let changes = self.fields().and_then(|fields| fields.get("changes")?.as_array());
        changes.into_iter().flatten().filter_map(|change| Some(change["episode"].as_f64()? - 1.0))
    }

    pub fn episodes(&self) -> usize {
        let Self::Runs(fields) = self else { return 0 };
        fields.get("episodes").and_then(Value::as_f64).map_or(1_000_000, |episodes| episodes as usize)
    }
}

fn is_large(table: &Value) -> bool {
    table.to_string().len() > ALWAYS_COPIED
}

fn with_regret(experiment: Experiment) -> Result<Experiment> {
    if experiment.resets() {
        Ok(experiment)
    } else {
        Err(Error::mismatch("One long life has no regret to compare.".into()))
    }
}

/// By point of the sweeps, and then by entry.
pub fn resolve(study: &Document, mazes: &Mazes) -> Result<Vec<Cell>> {
    let mut cells = Vec::new();
    let mut is_felt = vec![false; study.sweeps.len()];
    let mut bytes = 0;
    for point in 0..study.points() {
        for (number, entry) in study.entries.iter().enumerate() {
            let place = || {
                [format!("Entry {}", number + 1), study.describe(point)].join(if study.sweeps.is_empty() {
                    ""
                } else {
                    ", at "
                })
            };
            let mut fields = study.experiment(entry);
            let mut sweeps: Vec<_> = study.places(point).zip(&mut is_felt).collect();
            sweeps.sort_by_key(|((sweep, _), _)| turn_of(sweep));
            for ((sweep, value), is_felt) in sweeps {
                *is_felt |= apply(sweep, &sweep.values[value], &mut fields, mazes)?;
            }
            let cell = match Experiment::resolve_among(&fields, mazes).and_then(with_regret) {
                Ok(experiment) => {
                    let mut fields = experiment.document();
                    for name in SHARED.into_iter().filter(|&name| name == "rows" || is_large(&study.world[name])) {
                        let is_own = |value: &&mut Value| **value == with_exact_numbers(&study.world[name]);
                        fields["world"].get_mut(name).filter(is_own).map(Value::take);
                    }
                    Cell::Runs(fields)
                }
                Err(error) if error.is_mismatch && !study.sweeps.is_empty() => Cell::Skipped(error.to_string()),
                Err(error) => refuse!("{}: {error}", place()),
            };
            // A swept maze is copied into each of its cells, so the limit cannot wait for the last.
            bytes += serde_json::json!(cell).to_string().len();
            check_size(bytes)?;
            cells.push(cell);
        }
    }
    if let Some(unfelt) = is_felt.iter().position(|&is_felt| !is_felt) {
        refuse!("No entry has the swept field \"{}\".", study.sweeps[unfelt].path);
    }
    Ok(cells)
}

/// `bytes` is the size of the study with its settings filled in, or of a part of that.
pub fn check_size(bytes: usize) -> Result<()> {
    if bytes > MAX_DOCUMENT_BYTES {
        let limit = crate::support::text::whole(MAX_DOCUMENT_BYTES);
        refuse!("With its settings filled in, the study is larger than the limit of {limit} bytes.");
    }
    Ok(())
}

/// The wider sweep is applied first, or it would undo the other: cases, a whole section, its kind, one parameter.
fn turn_of(sweep: &Sweep) -> u8 {
    match sweep.path.split_once('.') {
        None if sweep.path.is_empty() => 0,
        None => 1,
        Some((_, "kind")) => 2,
        Some(_) => 3,
    }
}

/// Returns false, and changes nothing, where the entry's agent or metric has no such parameter.
fn apply(sweep: &Sweep, value: &Value, fields: &mut Map<String, Value>, mazes: &Mazes) -> Result<bool> {
    let Some((section, name)) = sweep.path.split_once('.') else {
        match value {
            _ if sweep.path == "seed" => refuse!("Seeds are listed in \"seeds\", and not swept."),
            _ if !sweep.path.is_empty() => drop(fields.insert(sweep.path.clone(), value.clone())),
            Value::Object(case) if case.contains_key("seed") => {
                refuse!(
                    "A case of a sweep cannot have a \"seed\". List seeds in \"seeds\", and every case runs on each."
                )
            }
            Value::Object(case) if case.get("label").is_some_and(Value::is_string) => {
                fields.extend(case.clone().into_iter().filter(|(name, _)| name != "label"));
            }
            _ => refuse!("In a sweep with no path, each value is an object with a label."),
        }
        return Ok(true);
    };
    let by_default = || Some(Experiment::resolve_among(fields, mazes).ok()?.document().get(section)?["kind"].clone());
    let kind = &fields.get(section).and_then(|part| part.get("kind")).cloned().or_else(by_default).unwrap_or_default();
    let Some(Value::Object(part)) = fields.get_mut(section) else { refuse!("Unknown field \"{}\".", sweep.path) };
    let has = |kind: &Value, name: &str| kind_has(section, kind, name);
    if name == "kind" {
        let is_other_world = section == "world" && kind != value;
        part.retain(|field, _| !is_other_world && has(value, field));
    } else if !has(kind, name) {
        return Ok(false);
    }
    part.insert(name.into(), value.clone());
    Ok(true)
}

/// False only for a known kind of agent or metric that has no parameter of this name.
pub fn kind_has(section: &str, kind: &Value, name: &str) -> bool {
    let params = match section {
        "agent" => registry::agents().into_iter().find(|found| kind == found.about.name).map(|found| found.params),
        "metric" => registry::metrics().into_iter().find(|found| kind == found.about.name).map(|found| found.params),
        _ => None,
    };
    params.is_none_or(|params| params.iter().any(|param| param.answers_to(name)))
}
