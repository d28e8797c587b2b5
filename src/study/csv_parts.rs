//! Results as tidy CSV, a part at a time, since a whole table can be larger than memory.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Outcome, Results, Study};
use crate::display::Precision;
use crate::score::{self, LAST_RETURN, MEASURES, Measure, Measurement, REGRET, Summary};

/// A part ends with the row that takes it past this size.
const PART_BYTES: usize = if cfg!(test) { 300 } else { 1 << 20 };

/// A spreadsheet takes a cell that begins with one of these for a formula. Some read the wide and small forms alike.
const FORMULA_SIGNS: &str = "=+-@＝＋－＠﹦﹢﹣﹫";
/// A spreadsheet that expects semicolons or tabs ignores our quotes, and begins a new cell after each of these.
const CELL_ENDS: [char; 4] = [';', '\t', '\r', '\n'];

/// With an apostrophe wherever a formula could begin. `bin/mark/csv.js` does the same.
fn inert(text: &str) -> String {
    if text.parse().is_ok_and(f64::is_finite) {
        return text.into();
    }
    let is_skipped = |mark: char| mark.is_whitespace() || mark.is_control() || "\"\u{200b}\u{feff}".contains(mark);
    let is_formula = |cell: &str| cell.trim_start_matches(is_skipped).starts_with(|sign| FORMULA_SIGNS.contains(sign));
    let cells = text.split_inclusive(CELL_ENDS).enumerate();
    // With commas, the whole text is one cell.
    cells
        .flat_map(|(place, cell)| [if is_formula(if place == 0 { text } else { cell }) { "'" } else { "" }, cell])
        .collect()
}

/// What a row stands for.
#[derive(Clone, Copy)]
enum RowsOf {
    Runs,
    Episodes,
}

/// A CSV file in parts of about a megabyte, each of whole rows. It holds the runs that had ended when it was begun.
pub struct CsvParts {
    study: Study,
    table: RowsOf,
    /// What comes before each link's `#`.
    site: String,
    /// Until it is written.
    heading: Option<Vec<String>>,
    /// The runs whose rows are still to come.
    left: VecDeque<Arc<Outcome>>,
    /// How many episodes of the first of those runs are written.
    episodes_done: usize,
}

type Writer = csv::Writer<Vec<u8>>;

fn write_row(writer: &mut Writer, keys: &[String], figures: &[String]) {
    writer.write_record(keys.iter().chain(figures)).expect("rows are equally long");
}

/// These two follow the link, so that the columns before it keep their places.
fn further_measures() -> impl Iterator<Item = &'static Measure> {
    MEASURES.iter().copied().filter(|measure| measure.name != REGRET.name)
}

fn further_curves() -> impl Iterator<Item = &'static Measure> {
    score::curves().filter(|measure| ![REGRET.curve, LAST_RETURN.curve].contains(&measure.curve))
}

/// A number that is missing leaves its cell empty.
fn cell_of(number: Option<f64>) -> String {
    number.filter(|number| !number.is_nan()).map(|number| number.to_string()).unwrap_or_default()
}

impl CsvParts {
    fn new(results: &Results, table: RowsOf) -> Self {
        let study = results.study.clone();
        let (columns, further): (&[&str], Vec<_>) = match table {
            RowsOf::Runs => (
                &["episodes", "regret", "regret_is", "optimum", "digest", "stopped", "link"],
                further_measures().map(|measure| measure.name).collect(),
            ),
            RowsOf::Episodes => {
                (&["episode", "return", "regret", "link"], further_curves().map(|measure| measure.curve[0]).collect())
            }
        };
        let swept = study.document.sweeps.iter().map(|sweep| sweep.name());
        let heading = ["entry"].into_iter().chain(swept).chain(["seed"]).chain(columns.iter().copied()).chain(further);
        let outcomes = (0..study.cells.len()).flat_map(|cell| results.outcomes_of(cell));
        Self {
            heading: Some(heading.map(inert).collect()),
            left: outcomes.map(|(_, outcome)| outcome.clone()).collect(),
            episodes_done: 0,

            site: String::new(),
            study,
            table,
        }
    }

    /// Puts the address of a copy of Sightline before each link, so that a spreadsheet can open it.
    #[must_use]
    pub fn with_site(self, site: &str) -> Self {
        Self { site: site.into(), ..self }
    }

    /// A run's entry, swept values and seed.
    fn keys_of(&self, run: usize) -> Vec<String> {
        let document = &self.study.document;
        let cell = run % self.study.cells.len();
        let entry = &document.entries[cell % document.entries.len()];
        let swept = document.places(cell / document.entries.len()).map(|(sweep, place)| inert(&sweep.label(place)));
        let seed = document.seeds[run / self.study.cells.len()];
        [inert(&entry.label)].into_iter().chain(swept).chain([seed.to_string()]).collect()
    }

    fn link_of(&self, run: usize) -> String {
        let is_external = self.study.external_entries.contains(&(run % self.study.document.entries.len()));
        self.study
            .experiment(run)
            .filter(|_| !is_external && self.study.code_of(run).is_none())
            .map(|experiment| self.site.clone() + &experiment.to_link())
            .unwrap_or_default()
    }

    fn write_run(&mut self, writer: &mut Writer, outcome: &Outcome) {
        let measured = outcome.measurements();
        // A first episode that never came is left empty. Only means take its lower bound.
        let figure = |measure: &Measure| {
            let is_real =
                |figure: &Measurement| measure.summary != Summary::First || figure.precision == Precision::Exact;
            cell_of(measured[measure.place()].figure.filter(is_real).map(|figure| figure.value))
        };
        let mut figures = vec![
            outcome.returns.len().to_string(),
            figure(&REGRET),
            outcome.regret_is.clone(),
            cell_of(outcome.has_regret().then_some(outcome.optimum)),
            outcome.digest.clone(),
            inert(outcome.stopped.as_deref().unwrap_or_default()),
            self.link_of(outcome.run),
        ];
        figures.extend(further_measures().map(figure));
        write_row(writer, &self.keys_of(outcome.run), &figures);
        self.left.pop_front();
    }

    /// Stops in the middle of the run if the part is full.
    fn write_episodes(&mut self, writer: &mut Writer, outcome: &Outcome) {
        let keys = self.keys_of(outcome.run);
        let heights = |measure: &Measure| outcome.with_score(|score| measure.heights(score)).unwrap_or_default();
        let (regrets, further): (_, Vec<_>) = (heights(&REGRET), further_curves().map(heights).collect());
        for earned in &outcome.returns[self.episodes_done..] {
            if is_full(writer) {
                return;
            }
            let link = if self.episodes_done == 0 { self.link_of(outcome.run) } else { String::new() };
            let episode = self.episodes_done;
            self.episodes_done += 1;
            let height = |curve: &Vec<f64>| cell_of(curve.get(episode).copied());
            let mut figures = vec![self.episodes_done.to_string(), earned.to_string(), height(&regrets), link];
            figures.extend(further.iter().map(height));
            write_row(writer, &keys, &figures);
        }
        self.left.pop_front();
        self.episodes_done = 0;
    }
}

fn is_full(writer: &mut Writer) -> bool {
    writer.flush().expect("writing to memory");
    writer.get_ref().len() >= PART_BYTES
}

impl Iterator for CsvParts {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        let mut writer = Writer::from_writer(Vec::new());
        if let Some(heading) = self.heading.take() {
            write_row(&mut writer, &heading, &[]);
        }
        while let Some(outcome) = self.left.front().cloned().filter(|_| !is_full(&mut writer)) {
            match self.table {
                RowsOf::Runs => self.write_run(&mut writer, &outcome),
                RowsOf::Episodes => self.write_episodes(&mut writer, &outcome),
            }
        }
        let part = String::from_utf8(writer.into_inner().expect("writing to memory")).expect("made of strings");
        (!part.is_empty()).then_some(part)
    }
}

impl Results {
    /// One row for each run, with the link that repeats it.
    pub fn runs_csv(&self) -> String {
        self.runs_csv_parts().collect()
    }

    /// One row for each episode of each run. A run's first row has its link.
    pub fn episodes_csv(&self) -> String {
        self.episodes_csv_parts().collect()
    }

    /// The text of [`Self::runs_csv`], without holding all of it in memory.
    pub fn runs_csv_parts(&self) -> CsvParts {
        CsvParts::new(self, RowsOf::Runs)
    }

    /// The text of [`Self::episodes_csv`], without holding all of it in memory.
    pub fn episodes_csv_parts(&self) -> CsvParts {
        CsvParts::new(self, RowsOf::Episodes)
    }
}

#[cfg(test)]
mod tests {
    use super::inert;

    #[test]
    fn no_formula_begins_a_cell_under_any_separator() {
        for (text, written) in [
            ("Ann;=1+1;", "Ann;'=1+1;"),
            ("＝1+1", "'＝1+1"),
            ("a\t＠b\n -c\r\"+d", "a\t'＠b\n' -c\r'\"+d"),
            ("\t=1", "'\t'=1"),
            ("\u{3000}\u{feff}－1", "'\u{3000}\u{feff}－1"),
            ("-inf", "'-inf"),
            ("-0.5", "-0.5"),
            ("Q-learning; ε = 0.1, -1", "Q-learning; ε = 0.1, -1"),
        ] {
            assert_eq!(inert(text), written);
        }
    }
}
