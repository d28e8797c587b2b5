//! `sightline plot`: a run's map and charts, as the page would show them.

use std::path::Path;

use anyhow::Result;
use sightline::Experiment;
use sightline::draw::Overlay;
use sightline::draw::export::{chart_svg, map_svg};
use sightline::view::{Layers, Session};

use crate::folder::Folder;

pub const LAYERS: [&str; 14] = [
    "known", "cover", "samples", "path", "explore", "exploit", "value", "error", "optimism", "split", "best", "net",
    "bounds", "logLog",
];

/// Returns the files' names.
pub fn plot(experiment: &Experiment, steps: usize, names: &[String], out: &Path) -> Result<Vec<String>> {
    let switches = serde_json::Value::Object(names.iter().map(|name| (name.clone(), true.into())).collect());
    let (layers, on): (Layers, Overlay) =
        (serde_json::from_value(switches.clone())?, serde_json::from_value(switches)?);
    let mut session = Session::new(experiment.clone());
    session.show(layers, false);
    session.seek(steps);
    while session.work() {}
    let snapshot = session.snapshot();
    let link = experiment.to_link();
    snapshot.stopped.iter().for_each(|why| eprintln!("The run stopped early. {why}"));
    let map = ("map", map_svg(experiment, &snapshot.scene, &on, &experiment.title(), snapshot.cursor, &link));
    let files = [map].into_iter().chain(snapshot.charts.iter().map(|chart| (&chart.id[..], chart_svg(chart, &link))));
    let mut folder = Folder::open(out, "plot")?;
    let mut paths = Vec::new();
    for (id, svg) in files {
        let name = format!("{id}.svg");
        folder.add(&name, [svg])?;
        paths.push(out.join(name).display().to_string());
    }
    folder.commit()?;
    Ok(paths)
}
