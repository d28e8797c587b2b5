//! The labels that entries get when they are given none.

use serde_json::Value;

use super::Study;
use super::cells::Cell;
use crate::experiment::Experiment;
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
                || self.first_title(entry).is_some_and(|title| title == stem)
        })
    }

    /// The title of the entry's first run, which Sightline 0.1 took for its label.
    pub(super) fn first_title(&self, entry: usize) -> Option<String> {
        self.cells_of(entry).find_map(|cell| self.experiment(cell)).map(|experiment| experiment.title())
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

    /// The entry's agent and metric, but for one that a sweep replaces.
    fn automatic_label(&self, entry: usize) -> Result<String> {
        let runs = self.unlike_runs(entry)?;
        let titles: Vec<_> = runs.iter().map(Experiment::title_parts).collect();
        let Some(first) = titles.first() else {
            let Cell::Skipped(why) = &self.cells[entry] else { unreachable!("a cell that runs has an experiment") };
            refuse!("Entry {} suits no point of the sweep: {why}", entry + 1);
        };
        let is_shared = |&part: &usize| titles.iter().all(|title| title[part] == first[part]);
        let shared: Vec<_> = (0..first.len()).filter(is_shared).map(|part| first[part]).collect();
        Ok(if shared.is_empty() { format!("Entry {}", entry + 1) } else { shared.join(" · ") })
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
