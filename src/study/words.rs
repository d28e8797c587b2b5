//! A study's sweeps and world in the form's own words, for its charts. Files for programs keep the fields' paths.

use std::ops::Range;

use serde_json::Value;

use super::Study;
use super::document::Sweep;
use crate::experiment::Experiment;
use crate::form::Form;
use crate::form::words::world_in_words;
use crate::param::Choice;
use crate::registry;

/// A sweep's name, and a name for each of its values.
#[derive(Clone)]
pub struct SweepWords {
    pub name: String,
    pub values: Vec<String>,
}

/// The world that some of a study's runs are in.
pub struct StudyWorld {
    pub words: String,
    /// An experiment in that world, unless the runs' worlds look different.
    pub pictured: Option<Experiment>,
}

impl Study {
    pub(crate) fn sweeps_in_words(&self) -> &[SweepWords] {
        self.derived.sweep_words.get_or_init(|| self.document.sweeps.iter().map(|sweep| self.words_of(sweep)).collect())
    }

    /// Such as `Radius α = 2`.
    pub(crate) fn point_in_words(&self, point: usize) -> String {
        let part = |((sweep, place), words): ((&Sweep, usize), &SweepWords)| {
            let value = &words.values[place];
            if sweep.path.is_empty() { value.clone() } else { format!("{} = {value}", words.name) }
        };
        self.document.places(point).zip(self.sweeps_in_words()).map(part).collect::<Vec<_>>().join(", ")
    }

    fn words_of(&self, sweep: &Sweep) -> SweepWords {
        let named = |name: &str, label_of: &dyn Fn(&Value) -> Option<String>| {
            let label = |(place, value)| {
                // A repeated value keeps the number that tells it from the first.
                label_of(value).filter(|_| !sweep.values[..place].contains(value)).unwrap_or_else(|| sweep.label(place))
            };
            SweepWords { name: name.into(), values: sweep.values.iter().enumerate().map(label).collect() }
        };
        let among = |name: &str, kinds: Vec<Choice>| {
            named(name, &|value| kinds.iter().find(|kind| value == kind.name).map(|kind| kind.label.into()))
        };
        match &sweep.path[..] {
            "agent.kind" => among("Agent", registry::agents().iter().map(|kind| kind.about).collect()),
            "metric.kind" => among("Metric", registry::metrics().iter().map(|kind| kind.about).collect()),
            "world.kind" => among("World", registry::worlds().iter().map(|kind| kind.about).collect()),
            path => {
                let pointer = format!("/{}", path.replace('.', "/"));
                let has_field = |&cell: &usize| {
                    self.cells[cell]
                        .fields()
                        .is_some_and(|fields| Value::Object(fields.clone()).pointer(&pointer).is_some())
                };
                let form = (0..self.cells.len())
                    .find(has_field)
                    .and_then(|cell| self.experiment(cell))
                    .map(|run| Form::of(&run));
                match form.as_ref().and_then(|form| form.fields().find(|field| field.path == path)) {
                    Some(field) => named(&field.param.title(), &|value| {
                        (!field.param.is_bulky()).then(|| field.param.value_in_words(value))
                    }),
                    None => named(sweep.name(), &|_| None),
                }
            }
        }
    }

    /// The cells at one point of the sweeps, or at all of them.
    pub(crate) fn cells_at(&self, point: Option<usize>) -> Range<usize> {
        let entries = self.document.entries.len();
        let first = point.map(|point| point.min(self.document.points() - 1) * entries);
        first.map_or(0..self.cells.len(), |first| first..first + entries)
    }

    /// What the worlds at one point of the sweeps, or at all of them, have in common.
    pub(crate) fn world_at(&self, point: Option<usize>) -> StudyWorld {
        let cells = self.cells_at(point);
        let is_shared = |path: &str| {
            let (section, name) = path.split_once('.').map_or((path, None), |(section, name)| (section, Some(name)));
            let all_fields = self.cells[cells.clone()].iter().filter_map(|cell| cell.fields()?.get(section));
            let values: Vec<_> = all_fields.map(|part| name.map_or(Some(part), |name| part.get(name))).collect();
            values.windows(2).all(|two| two[0] == two[1])
        };
        match cells.clone().find_map(|cell| self.experiment(cell)) {
            None => StudyWorld { words: "No entry runs at this point of the sweep".into(), pictured: None },
            Some(_) if !is_shared("world.kind") => {
                StudyWorld { words: "Several kinds of world".into(), pictured: None }
            }
            Some(first) => {
                let looks_alike = is_shared(if first.grid().is_some() { "world.rows" } else { "world" });
                StudyWorld { words: world_in_words(&first, is_shared), pictured: looks_alike.then_some(first) }
            }
        }
    }
}
