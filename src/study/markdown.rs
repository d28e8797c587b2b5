//! Results as a Markdown table.

use super::Results;
use crate::display::Precision;
use crate::score::{Measure, REGRET};
use crate::support::text::fixed;

fn in_markdown(text: &str) -> String {
    text.chars().flat_map(|symbol| "\\|<>*[]`&".contains(symbol).then_some('\\').into_iter().chain([symbol])).collect()
}

impl Results {
    /// Means over seeds, with a row for each entry. The best in each column is bold. With no sweep there is a column for
    /// each measure. Otherwise there is one for each value of the first sweep, all of [one measure](Self::rank_by).
    pub fn markdown(&self) -> String {
        let document = &self.study.document;
        let entries = document.entries.len();
        let all = 0..self.study.cells.len();
        let leading = self.leading(all.clone());
        // Each column's heading, its point of the first sweep, and its measure.
        let (corner, columns): (String, Vec<_>) = match document.sweeps.first() {
            None => (String::new(), self.listed(all).into_iter().map(|it| (it.mean_in_words(), 0, it)).collect()),
            Some(sweep) => {
                let is_plain = leading.name == REGRET.name;
                let corner = if is_plain {
                    sweep.path.clone()
                } else {
                    format!("{}, by {}", leading.mean_in_words(), sweep.name())
                };
                (corner, (0..sweep.values.len()).map(|point| (sweep.label(point), point, leading)).collect())
            }
        };
        let line = |first: &str, rest: Vec<String>| format!("| {} | {} |\n", in_markdown(first), rest.join(" | "));
        let headings = columns.iter().map(|column| in_markdown(&column.0)).collect();
        let mut text = line(&corner, headings) + &"|---".repeat(columns.len() + 1) + "|\n";
        let across = document.sweeps.first().map_or(1, |sweep| sweep.values.len());
        for block in 0..document.points() / across {
            let second = document.sweeps.get(1);
            let suffix = second.map_or(String::new(), |sweep| format!(", {} = {}", sweep.name(), sweep.label(block)));
            for (number, entry) in document.entries.iter().enumerate() {
                let figure = |&(_, point, measure): &(_, usize, _)| {
                    self.figure_in_markdown((block * across + point) * entries, number, measure)
                };
                text += &line(&format!("{}{suffix}", entry.label), columns.iter().map(figure).collect());
            }
        }
        for reference in &document.references {
            let figure = |&(_, point, measure): &(_, usize, &Measure)| {
                let is_here =
                    measure.needs_optimum && measure.is_lower_better && document.describe(point) == reference.at;
                if is_here { fixed(reference.regret, 0) } else { "–".into() }
            };
            text += &line(&reference.label, columns.iter().map(figure).collect());
        }
        text
    }

    /// `first` is the cell of the first entry at the same point of the sweeps.
    fn figure_in_markdown(&self, first: usize, entry: usize, measure: &Measure) -> String {
        let Some(own) = self.mean(first + entry, measure) else { return "–".into() };
        let entries = self.study.document.entries.len();
        let mut rivals = (first..first + entries).filter_map(|cell| Some(self.mean(cell, measure)?.interval.mean));
        let mean = own.interval.mean;
        let is_best = rivals.all(|other| if measure.is_lower_better { mean <= other } else { mean >= other });
        let bold = if is_best && entries > 1 { "**" } else { "" };
        let sign = match own.precision {
            Precision::Exact => "",
            Precision::LowerBound => "≥ ",
            Precision::UpperBound => "≤ ",
            Precision::Estimate => "≈ ",
        };
        format!("{sign}{bold}{}{bold}", own.interval)
    }
}
