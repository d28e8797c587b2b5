//! Maps and charts as SVG files, as the page would show them.

use crate::display::Chart;
use crate::draw::export::{chart_svg, heat_table_svg, map_svg, study_chart_svg, thumbnail_svg};
use crate::draw::{Overlay, Palette};
use crate::experiment::Experiment;
use crate::param::unknown_name;
use crate::run::Env;
use crate::study::Results;
use crate::support::error::Result;
use crate::theory::MetricReport;
use crate::view::metric_card;
use crate::view::{Plane, RunView, ViewOptions, all_layers};

/// One picture.
#[non_exhaustive]
pub struct Plot {
    /// A name for its file, such as `regret.svg`.
    pub name: String,
    /// The file's text.
    pub svg: String,
}

/// The pictures of one run.
#[non_exhaustive]
pub struct RunPlots {
    /// The map, if the world has a picture, and then the charts.
    pub plots: Vec<Plot>,
    /// Why the run stopped before the moment that was asked for, if it did.
    pub stopped: Option<String>,
}

/// The names of all layers, also those of kinds that were added to the [`registry`](crate::registry).
pub fn layer_names() -> Vec<&'static str> {
    all_layers().iter().map(|layer| layer.name).collect()
}

/// Runs an experiment for this many steps, or to its end, and draws it with these layers. It fails on an unknown layer.
pub fn of_run(experiment: &Experiment, steps: usize, layers: &[impl AsRef<str>]) -> Result<RunPlots> {
    let known = layer_names();
    if let Some(name) = layers.iter().map(AsRef::as_ref).find(|name| !known.contains(name)) {
        return Err(unknown_name(&format!("There is no layer \"{name:.40}\"."), name, &known));
    }
    let mut view = RunView::new(experiment.clone());
    view.show(ViewOptions::of(layers), false);
    view.seek(steps);
    while view.work() {}
    let snapshot = view.snapshot();
    let link = experiment.to_link();
    let mut plots = Vec::new();
    if Plane::new(experiment.world()).can_be_drawn() {
        let shown = experiment.phase(snapshot.phase);
        let svg = map_svg(shown, &snapshot.scene, &Overlay::of(layers), &shown.title(), snapshot.cursor, &link);
        plots.push(Plot { name: "map.svg".into(), svg });
    }
    plots.extend(
        snapshot.charts.iter().map(|chart| Plot { name: format!("{}.svg", chart.id), svg: chart_svg(chart, &link) }),
    );
    Ok(RunPlots { plots, stopped: snapshot.stopped })
}

/// A study's curves at each point of its sweeps, and then its sweeps. [`Results::rank_by`] says which measure they show.
pub fn of_study(results: &Results, log_log: bool) -> impl Iterator<Item = Plot> {
    let link = if results.study.external_entries.is_empty() { results.study.to_link() } else { String::new() };
    let [entries, points, sweeps] = results.study.shape();
    let numbered = |name: &str, place: usize, count: usize| {
        if count > 1 { format!("{name}-{}.svg", place + 1) } else { format!("{name}.svg") }
    };
    let world = results.study.world_at(None);
    let mut of_sweeps = Vec::from_iter(
        results
            .sweep_chart(log_log)
            .map(|chart| Plot { name: "sweep.svg".into(), svg: study_chart_svg(&chart, &world, &link) }),
    );
    let tables = if sweeps == 2 { entries } else { 1 };
    for entry in 0..tables {
        let table = results.heat_table(entry);
        of_sweeps.extend(
            table.map(|table| Plot {
                name: numbered("sweep", entry, tables),
                svg: heat_table_svg(&table, &world, &link),
            }),
        );
    }
    let curves = (0..points).map(move |point| Plot {
        name: numbered(results.chosen.map_or("regret", |measure| measure.name), point, points),
        svg: study_chart_svg(
            &results.curve_chart(results.leading(results.study.cells_at(Some(point))), point, usize::MAX, log_log),
            &results.study.world_at(Some(point)),
            &link,
        ),
    });
    curves.chain(of_sweeps)
}

/// One curve for each of some runs, under its label. Each has a height for every episode, as [`Report::curves`](crate::Report::curves)
/// gives them under the name `curve`. It fails if there is no such name.
pub fn of_curves(curve: &str, runs: &[(String, Vec<f64>)]) -> Result<String> {
    Ok(chart_svg(&Chart::of_curves(curve, runs)?, ""))
}

impl Env {
    /// The world and the present episode's path, at most `side` wide and high.
    pub fn svg(&self, side: f64) -> String {
        let (experiment, scene) = self.scene();
        thumbnail_svg(experiment, &scene, &Overlay::of(&["path"]), side, Palette::LIGHT)
    }
}

/// The plot of a metric's report, as SVG: the difference in Q* against distance.
pub fn of_metric(experiment: &Experiment, report: &MetricReport) -> String {
    chart_svg(&metric_card::chart(report), &experiment.to_link())
}
