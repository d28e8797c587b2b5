//! Results as a Markdown table.

use super::Results;
use crate::support::text::fixed;

fn in_markdown(text: &str) -> String {
    text.chars().flat_map(|symbol| "\\|<>*[]`&".contains(symbol).then_some('\\').into_iter().chain([symbol])).collect()
}

impl Results {
    /// Mean regret, with a row for each entry and a column for each value of the first sweep. The lowest in each is bold.
    /// If a world has no optimum, the table gives final returns, and the highest is bold.
    pub fn markdown(&self) -> String {
        let document = &self.study.document;
        let rows = self.rows();
        let entries = document.entries.len();
        let columns = document.sweeps.first().map_or(1, |sweep| sweep.values.len());
        let has_regret = self.has_regret(0..rows.len());
        let figure_name = if has_regret { "Mean regret" } else { "Mean final return" };
        let line = |first: &str, rest: Vec<String>| format!("| {} | {} |\n", in_markdown(first), rest.join(" | "));
        let heading =
            |column| document.sweeps.first().map_or(figure_name.into(), |sweep| in_markdown(&sweep.label(column)));
        let corner = document.sweeps.first().map_or("", |sweep| &sweep.path);
        let corner =
            &if has_regret || document.sweeps.is_empty() { corner.into() } else { format!("{figure_name} {corner}") };
        let mut text = line(corner, (0..columns).map(heading).collect()) + &"|---".repeat(columns + 1) + "|\n";
        for (block, rows) in rows.chunks(entries * columns).enumerate() {
            let suffix = document
                .sweeps
                .get(1)
                .map_or(String::new(), |sweep| format!(", {} = {}", sweep.name(), sweep.label(block)));
            for entry in 0..entries {
                let figure = |rivals: &[super::Row]| {
                    let Some(score) = rivals[entry].score(has_regret) else { return "–".into() };
                    let is_matched = |other: f64| if has_regret { score.mean <= other } else { score.mean >= other };
                    let is_best =
                        rivals.iter().filter_map(|rival| rival.score(has_regret)).all(|other| is_matched(other.mean));
                    let bold = if is_best && entries > 1 { "**" } else { "" };
                    let sign = match &rivals[entry].regret_is[..] {
                        _ if !has_regret => "",
                        "exact" => "",
                        "estimate" => "≈ ",
                        _ => "≥ ",
                    };
                    format!("{sign}{bold}{score}{bold}")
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
