//! `sightline metric`: how well a metric suits a world.

use anyhow::Result;
use clap::Args;
use serde_json::json;
use sightline::{Judged, MetricReport};

use crate::{progress, source};

#[derive(Args)]
pub struct Options {
    /// A JSON file, - for standard input, a link, or an example's name
    experiment: String,
    /// Another metric to set beside it: a kind's name, or a metric in JSON. Give it once for each
    #[arg(long, value_name = "METRIC")]
    beside: Vec<String>,
    /// Print the report as JSON, with the pairs of states
    #[arg(long)]
    json: bool,
    /// Print the plot of the difference in Q* against distance, as SVG
    #[arg(long, conflicts_with_all = ["json", "beside"])]
    svg: bool,
}

impl Options {
    pub fn perform(&self) -> Result<String> {
        let experiment = source::load(&self.experiment)?;
        let judged = [Judged::Own].into_iter().chain(self.beside.iter().map(|metric| Judged::Other(metric)));
        let reports = progress::during("Judging the metric", || {
            judged.map(|metric| experiment.metric_report(metric, || true)).collect::<Result<Vec<_>, _>>()
        })?;
        if self.svg {
            return Ok(sightline::plot::of_metric(&experiment, &reports[0]));
        }
        if !self.json {
            return Ok(table(&reports));
        }
        let mut report = json!(reports[0]);
        report["beside"] = json!(reports[1..]);
        Ok(report.to_string())
    }
}

/// A row for each figure, and a column for each metric.
fn table(reports: &[MetricReport]) -> String {
    let column = |head: &str, report: &MetricReport, part: usize| -> Vec<String> {
        [head.to_owned()].into_iter().chain(report.figures().into_iter().map(|figure| figure[part].clone())).collect()
    };
    let of_metrics = reports.iter().map(|report| column(&report.metric, report, 1));
    let columns: Vec<_> = [column("", &reports[0], 0)].into_iter().chain(of_metrics).collect();
    let cell = |column: &Vec<String>, row: usize| {
        let width = column.iter().map(|cell| cell.chars().count()).max().unwrap_or(0);
        format!("{:<width$}   ", column[row])
    };
    let line = |row| columns.iter().map(|column| cell(column, row)).collect::<String>().trim_end().to_owned();
    (0..columns[0].len()).map(line).collect::<Vec<_>>().join("\n")
}
