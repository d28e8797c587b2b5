//! A study as it is written.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::seeds::MAX_SEEDS;
use crate::experiment::{Experiment, code};
use crate::support::error::{Result, refuse};
use crate::support::text;

const MAX_ENTRIES: usize = 16;

const MAX_VALUES: usize = 50;
const MAX_CELLS: usize = 1000;
pub const MAX_RUNS: usize = 20_000;
pub const MAX_LABEL: usize = 80;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Document {
    #[serde(default = "one")]
    version: u32,
    pub world: Value,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    horizon: Option<Value>,
    #[serde(default = "usual_episodes")]
    episodes: Value,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub changes: Option<Value>,
    pub entries: Vec<Entry>,
    #[serde(default = "usual_seeds", with = "super::seeds")]
    pub seeds: Vec<u32>,
    #[serde(default)]
    pub sweeps: Vec<Sweep>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub references: Vec<Reference>,
    /// What its charts and standings are of, if that is not the usual.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub measure: Option<String>,
}

fn one() -> u32 {
    1
}

fn usual_episodes() -> Value {
    300.into()
}

fn usual_seeds() -> Vec<u32> {
    (1..=5).collect()
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    /// If empty, it becomes the names of the agent and metric.
    #[serde(default)]
    pub label: String,
    #[serde(default)]
    pub agent: Map<String, Value>,
    #[serde(default)]
    pub metric: Map<String, Value>,
    /// They take the place of the study's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub changes: Option<Value>,
    /// What it defines takes the place of the agent or the metric. Only the page runs it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub code: Option<Value>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sweep {
    /// A field, such as `agent.alpha`. Without one, each value is an object with a `label` and fields of the study.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub path: String,
    pub values: Vec<Value>,
    /// A name for each value, all different. [`Document::checked`] fills them in.
    #[serde(skip)]
    labels: Vec<String>,
}

/// A figure from elsewhere, to be printed beside ours.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reference {
    pub label: String,
    /// The point of the sweeps, as the table names it.
    #[serde(default)]
    pub at: String,
    pub regret: f64,
}

impl Sweep {
    pub fn name(&self) -> &str {
        if self.path.is_empty() { "case" } else { &self.path }
    }

    pub fn label(&self, place: usize) -> String {
        self.labels[place].clone()
    }

    fn name_values(&mut self) {
        let label = |value: &Value| {
            let value = if self.path.is_empty() { &value["label"] } else { value };
            value.as_str().map_or_else(|| value.to_string(), Into::into).chars().take(MAX_LABEL).collect()
        };
        self.labels = made_distinct(self.values.iter().map(label));
    }
}

/// A label that is taken gets its place in the list, as in `a (2)`, or else the next number that is free.
fn made_distinct(wanted: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut given: Vec<String> = Vec::new();
    for label in wanted {
        let numbered = (given.len() + 1..).map(|number| format!("{label:.70} ({number})"));
        let free = [label.clone()].into_iter().chain(numbered).find(|candidate| !given.contains(candidate));
        given.extend(free);
    }
    given
}

impl Document {
    pub fn of(experiment: &Experiment) -> Self {
        let mut whole = experiment.document();
        let [agent, metric] = experiment.own_settings();
        Self {
            version: 1,
            world: whole["world"].take(),
            horizon: Some(experiment.horizon().into()),
            episodes: experiment.episodes().into(),
            changes: whole.shift_remove("changes"),
            entries: vec![Entry { label: String::new(), agent, metric, changes: None, code: None }],
            seeds: vec![experiment.seed()],
            sweeps: Vec::new(),
            references: Vec::new(),
            measure: None,
        }
    }

    /// Checks all that can be checked without building a world.
    pub fn checked(mut self) -> Result<Self> {
        if self.version != 1 {
            refuse!("version must be 1, not {}. A higher one needs a newer Sightline.", self.version);
        }
        self.measure.as_deref().map(crate::score::named).transpose()?;
        let lists = [
            ("entries", self.entries.len(), 1, MAX_ENTRIES),
            ("seeds", self.seeds.len(), 1, MAX_SEEDS),
            ("sweeps", self.sweeps.len(), 0, 2),
        ];
        let values = self.sweeps.iter().map(|sweep| ("values in a sweep", sweep.values.len(), 1, MAX_VALUES));
        for (name, count, least, most) in
            lists.into_iter().chain(values).chain([("references", self.references.len(), 0, MAX_VALUES)])
        {
            if !(least..=most).contains(&count) {
                refuse!("A study has from {least} to {most} {name}, not {count}.");
            }
        }
        if self.points() * self.entries.len() > MAX_CELLS {
            refuse!(
                "The entries and swept values make {} combinations, and the limit is {MAX_CELLS}.",
                self.points() * self.entries.len()
            );
        }
        let runs = self.points() * self.entries.len() * self.seeds.len();
        if runs > MAX_RUNS {
            refuse!("The study has {} runs, and the limit is {}.", text::whole(runs), text::whole(MAX_RUNS));
        }
        let mut seen = FxHashSet::default();
        if let Some(seed) = self.seeds.iter().find(|&seed| !seen.insert(seed)) {
            refuse!("The seed {seed} is listed twice, which would make the bands too narrow.");
        }
        if matches!(&self.sweeps[..], [first, second] if first.path == second.path) {
            refuse!("Both sweeps are of {:.80}.", self.sweeps[0].name());
        }
        for given in self.entries.iter_mut().filter_map(|entry| entry.code.as_mut()) {
            *given = code::checked("An entry's code", given, &[])?.into();
        }
        self.take_present_names();
        self.sweeps.iter_mut().for_each(Sweep::name_values);
        let swept = self
            .sweeps
            .iter()
            .flat_map(|sweep| (0..sweep.values.len()).map(|place| sweep.label(place)).chain([sweep.path.clone()]));
        let given = self
            .entries
            .iter()
            .map(|entry| &entry.label)
            .chain(self.references.iter().map(|reference| &reference.label));
        if given
            .cloned()
            .chain(swept)
            .any(|label| label.chars().count() > MAX_LABEL || label.contains(char::is_control))
        {
            refuse!("A label is one line of at most {MAX_LABEL} characters.");
        }
        Ok(self)
    }

    /// Whether the two differ at most in their entries' labels, their seeds, their references and their measure.
    pub fn has_same_cells(&self, other: &Self) -> bool {
        let essence = |document: &Self| {
            let entries: Vec<_> = document
                .entries
                .iter()
                .map(|entry| (&entry.agent, &entry.metric, &entry.changes, &entry.code))
                .collect();
            serde_json::json!([
                document.world,
                document.horizon,
                document.episodes,
                document.changes,
                document.sweeps,
                entries
            ])
        };
        essence(self) == essence(other)
    }

    /// Gives the entries these labels, numbered where they would be the same.
    pub fn label_entries(&mut self, wanted: impl IntoIterator<Item = String>) {
        for (entry, label) in self.entries.iter_mut().zip(made_distinct(wanted)) {
            entry.label = label;
        }
    }

    pub fn points(&self) -> usize {
        self.sweeps.iter().map(|sweep| sweep.values.len()).product()
    }

    /// For each sweep, the place of its value at this point. The first sweep changes fastest.
    pub fn places(&self, point: usize) -> impl Iterator<Item = (&Sweep, usize)> {
        self.sweeps.iter().scan(point, |rest, sweep| {
            Some((sweep, std::mem::replace(rest, *rest / sweep.values.len()) % sweep.values.len()))
        })
    }

    /// Such as `agent.alpha = 2`.
    pub fn describe(&self, point: usize) -> String {
        let part = |(sweep, place): (&Sweep, usize)| {
            if sweep.path.is_empty() { sweep.label(place) } else { format!("{} = {}", sweep.path, sweep.label(place)) }
        };
        self.places(point).map(part).collect::<Vec<_>>().join(", ")
    }

    /// An entry's experiment, before any sweep.
    pub fn experiment(&self, entry: &Entry) -> Map<String, Value> {
        let fields = [
            ("world", self.world.clone()),
            ("agent", entry.agent.clone().into()),
            ("metric", entry.metric.clone().into()),
            ("episodes", self.episodes.clone()),
        ];
        fields
            .into_iter()
            .chain(self.horizon.clone().map(|steps| ("horizon", steps)))
            .chain(entry.changes.as_ref().or(self.changes.as_ref()).map(|changes| ("changes", changes.clone())))
            .map(|(name, value)| (name.into(), value))
            .collect()
    }
}
