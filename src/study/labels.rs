//! The labels that entries get when they are given none.

use serde_json::Value;

use super::Study;
use super::cells::Cell;
use super::document::MAX_LABEL;
use crate::experiment::Experiment;
use crate::form::names::{Setting, differences, settings_in_words};
use crate::support::error::{Result, refuse};

impl Study {
    /// Gives each entry a label of its own.
    pub(super) fn name_entries(&mut self) -> Result<()> {
        let mut wanted = Vec::new();
        for (number, entry) in self.document.entries.iter().enumerate() {
            let automatic = self.automatic_label(number)?;
            wanted.push(if entry.label.trim().is_empty() { automatic } else { entry.label.clone() });
        }
        self.document.label_entries(wanted);
        Ok(())
    }

    /// Whether Sightline, and not the user, gave this label to one of the entries.
    pub(super) fn is_automatic(&self, label: &str) -> bool {
        let unnumbered = label
            .strip_suffix(')')
            .and_then(|rest| rest.rsplit_once(" ("))
            .filter(|(_, number)| number.parse::<u32>().is_ok());
        let stem = unnumbered.map_or(label, |(stem, _)| stem);
        let has_label = |&entry: &usize| self.document.entries[entry].label == label;
        (0..self.document.entries.len()).find(has_label).is_some_and(|entry| {
            self.automatic_label(entry).is_ok_and(|automatic| automatic == stem)
                || self
                    .first_title(entry)
                    .is_some_and(|title| title == stem || title.split(" · ").any(|part| part == stem))
        })
    }

    /// The agent and the metric of the entry's first run. Stored studies have either or both as an automatic label.
    pub(super) fn first_title(&self, entry: usize) -> Option<String> {
        self.cells_of(entry).find_map(|cell| self.experiment(cell)).map(|run| run.title_parts().join(" · "))
    }

    /// Whether the entry's agent has a sensor at every point of the sweeps.
    pub(crate) fn has_sensor(&self, entry: usize) -> bool {
        let has_sensor = |runs: Vec<Experiment>| runs.iter().all(|run| run.capabilities().has_sensor);
        let entries = 0..self.document.entries.len();
        self.derived
            .sensors
            .get_or_init(|| entries.map(|entry| self.unlike_runs(entry).is_ok_and(has_sensor)).collect())[entry]
    }

    pub(super) fn cells_of(&self, entry: usize) -> impl Iterator<Item = usize> {
        (entry..self.cells.len()).step_by(self.document.entries.len())
    }

    fn automatic_label(&self, entry: usize) -> Result<String> {
        self.derived.labels.get_or_init(|| self.automatic_labels()).clone().map(|mut labels| labels.swap_remove(entry))
    }

    /// Each entry's agent, what else sets it apart from the others, and its own changes. One alone has its metric too.
    fn automatic_labels(&self) -> Result<Vec<String>> {
        let entries = 0..self.document.entries.len();
        let all = entries.map(|entry| self.unswept_settings(entry)).collect::<Result<Vec<_>>>()?;
        let label = |(entry, (own, apart)): (usize, (&Vec<Setting>, Vec<Setting>))| {
            let words = |setting: &Setting| {
                let is_always = match &setting.path[..] {
                    "agent.kind" => true,
                    "metric.kind" => all.len() == 1,
                    path => setting.is_change() && !path.ends_with(".world"),
                };
                let found = apart.iter().find(|other| other.path == setting.path);
                found.or(is_always.then_some(setting)).map(|setting| setting.words.clone())
            };
            let label = own.iter().filter_map(words).collect::<Vec<_>>().join(" · ");
            let label = if self.code_of(entry).is_some() { "My code".into() } else { label };
            match label.chars().count() {
                0 => format!("Entry {}", entry + 1),
                1..=MAX_LABEL => label,
                _ => label.chars().take(MAX_LABEL - 1).chain(['…']).collect(),
            }
        };
        Ok(all.iter().zip(differences(&all)).enumerate().map(label).collect())
    }

    /// Those of the agent and the metric that the entry has at every point of the sweeps, and its changes.
    fn unswept_settings(&self, entry: usize) -> Result<Vec<Setting>> {
        let runs = self.unlike_runs(entry)?;
        let Some(first) = runs.first() else {
            let Cell::Skipped(why) = &self.cells[entry] else { unreachable!("a cell that runs has an experiment") };
            refuse!("Entry {} suits no point of the sweep: {why}", entry + 1);
        };
        let is_unswept = |setting: &Setting| match setting.path.split_once('.') {
            Some(("changes", _)) => true,
            Some(("agent", "kind")) => runs.iter().all(|run| run.title_parts()[0] == setting.words),
            Some((section @ ("agent" | "metric"), name)) => {
                let (section, name) = name.split_once('.').unwrap_or((section, name));
                let mut values =
                    self.cells_of(entry).filter_map(|cell| Some(self.cells[cell].fields()?.get(section)?.get(name)));
                let first = values.next();
                values.all(|value| Some(value) == first)
            }
            _ => false,
        };
        Ok(settings_in_words(first).into_iter().filter(is_unswept).collect())
    }

    /// One run for each set of choices that the entry has. Numbers do not change a title.
    fn unlike_runs(&self, entry: usize) -> Result<Vec<Experiment>> {
        let mut seen = Vec::new();
        let mut runs = Vec::new();
        for cell in self.cells_of(entry).map(|cell| &self.cells[cell]) {
            let Some(fields) = cell.fields() else { continue };
            let sections = ["agent", "metric"].into_iter().filter_map(|section| fields.get(section)?.as_object());
            let choices: Vec<&Value> =
                sections.flat_map(|section| section.values()).filter(|value| !value.is_number()).collect();
            if !seen.contains(&choices) {
                seen.push(choices);
                runs.extend(cell.experiment(&self.document, 0, &self.mazes).transpose()?);
            }
        }
        Ok(runs)
    }
}
