//! Results as text: tidy CSV, and a Markdown table.

use super::{Outcome, Results};
use crate::text::fixed;

/// A spreadsheet would take text that begins so for a formula.
fn inert(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) && text.parse::<f64>().is_err();
    format!("{}{text}", if is_formula { "'" } else { "" })
}

fn in_markdown(text: &str) -> String {
    text.chars().flat_map(|symbol| "\\|<>*[]`&".contains(symbol).then_some('\\').into_iter().chain([symbol])).collect()
}

impl Results {
    /// One row for each run, with the link that repeats it.
    pub fn runs_csv(&self) -> String {
        self.csv(&["episodes", "regret", "regret_is", "optimum", "digest", "stopped", "link"], |outcome, link| {
            let (regret, stopped) = (outcome.regret(), outcome.stopped.clone().unwrap_or_default());
            let figures = [
                outcome.returns.len().to_string(),
                regret.to_string(),
                outcome.regret_is.clone(),
                outcome.optimum.to_string(),
            ];
            vec![figures.into_iter().chain([outcome.digest.clone(), stopped, link]).collect()]
        })
    }

    /// One row for each episode of each run. A run's first row has its link.
    pub fn episodes_csv(&self) -> String {
        self.csv(&["episode", "return", "regret", "link"], |outcome, mut link| {
            let episodes = (1..).zip(&outcome.returns).zip(outcome.regrets());
            let row = |((episode, earned), regret): ((u32, &f64), f64)| {
                vec![episode.to_string(), earned.to_string(), regret.to_string(), std::mem::take(&mut link)]
            };
            episodes.map(row).collect()
        })
    }

    fn csv(&self, columns: &[&str], rows_of: impl Fn(&Outcome, String) -> Vec<Vec<String>>) -> String {
        let (document, mut writer) = (&self.study.document, csv::Writer::from_writer(Vec::new()));
        let mut write = |keys: &[String], rest: Vec<String>| {
            writer.write_record(keys.iter().chain(&rest)).expect("rows are equally long")
        };
        let names = ["entry"].into_iter().chain(document.sweeps.iter().map(|sweep| sweep.name())).chain(["seed"]);
        write(&names.map(inert).collect::<Vec<_>>(), columns.iter().map(|&name| name.into()).collect());
        for cell in 0..self.study.cells.len() {
            let (entry, point) = (&document.entries[cell % document.entries.len()], cell / document.entries.len());
            for (seed, outcome) in self.outcomes_of(cell) {
                let swept = document.places(point).map(|(sweep, place)| inert(&sweep.label(place)));
                let keys: Vec<_> = [inert(&entry.label)].into_iter().chain(swept).chain([seed.to_string()]).collect();
                let link =
                    self.study.experiment(outcome.run).map(|experiment| experiment.to_link()).unwrap_or_default();
                rows_of(outcome, link).into_iter().for_each(|row| write(&keys, row));
            }
        }
        String::from_utf8(writer.into_inner().expect("writing to memory")).expect("made of strings")
    }

    /// Mean regret, with a row for each entry and a column for each value of the first sweep. The lowest in each is bold.
    pub fn markdown(&self) -> String {
        let (document, rows) = (&self.study.document, self.rows());
        let (entries, columns) =
            (document.entries.len(), document.sweeps.first().map_or(1, |sweep| sweep.values.len()));
        let line = |first: &str, rest: Vec<String>| format!("| {} | {} |\n", in_markdown(first), rest.join(" | "));
        let heading =
            |column| document.sweeps.first().map_or("Mean regret".into(), |sweep| in_markdown(&sweep.label(column)));
        let corner = document.sweeps.first().map_or("", |sweep| &sweep.path);
        let mut text = line(corner, (0..columns).map(heading).collect()) + &"|---".repeat(columns + 1) + "|\n";
        for (block, rows) in rows.chunks(entries * columns).enumerate() {
            let suffix = document
                .sweeps
                .get(1)
                .map_or(String::new(), |sweep| format!(", {} = {}", sweep.name(), sweep.label(block)));
            for entry in 0..entries {
                let figure = |rivals: &[super::Row]| {
                    let Some(regret) = rivals[entry].regret else { return "–".into() };
                    let is_lowest =
                        rivals.iter().filter_map(|rival| rival.regret).all(|other| regret.mean <= other.mean);
                    let (bold, kind) = (if is_lowest && entries > 1 { "**" } else { "" }, &rivals[entry].regret_is[..]);
                    format!(
                        "{}{bold}{regret}{bold}",
                        match kind {
                            "exact" => "",
                            "estimate" => "≈ ",
                            _ => "≥ ",
                        }
                    )
                };
                text += &line(&format!("{}{suffix}", rows[entry].entry), rows.chunks(entries).map(figure).collect());
            }
        }
        for reference in &document.references {
            let figure = |column| {
                if document.describe(column) == reference.at { fixed(reference.regret, 0) } else { "–".into() }
            };
            text += &line(&reference.label, (0..columns).map(figure).collect());
        }
        text
    }
}
