//! The layers' switches: those of every run, and those that agents and analyses declare.

use serde::Serialize;

use super::plane::Plane;
use super::run_so_far::RunSoFar;
use super::stale::STALE;
use crate::agent::analysis::Analysis;
use crate::agent::{Layer, Style};
use crate::display::Ink;
use crate::experiment::Experiment;
use crate::registry;
use crate::support::work::Meter;

/// All that the page needs to offer a layer.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct LayerSwitch {
    pub name: &'static str,
    label: &'static str,
    help: &'static str,
    /// The colour and shape of its key, by their names in the page's styles.
    ink: String,
    key: &'static str,
    /// The map's canvas that is hidden while no layer on it is on, if it has one.
    canvas: Option<&'static str>,
    /// Whether it colours the floor. Only one such layer can be on.
    is_exclusive: bool,
    /// Whether it is drawn on the regret chart, and not on the map.
    is_of_regret: bool,
    is_usual_in_mazes: bool,
    is_usual_elsewhere: bool,
}

impl LayerSwitch {
    fn new([name, label, help]: [&'static str; 3], ink: &str, key: &'static str) -> Self {
        Self {
            name,
            label,
            help,
            ink: ink.into(),
            key,
            canvas: None,
            is_exclusive: false,
            is_of_regret: false,
            is_usual_in_mazes: false,
            is_usual_elsewhere: false,
        }
    }

    fn of(layer: &Layer) -> Self {
        let text = [layer.name, layer.label, layer.help];
        let mark = |ink: Ink, key| Self::new(text, &format!("{ink:?}").to_lowercase(), key);
        let floor = |ink, key, canvas| Self { canvas: Some(canvas), is_exclusive: true, ..Self::new(text, ink, key) };
        let switch = match layer.style {
            Style::Fog => Self { canvas: Some("known"), ..Self::new(text, "fog", "fog") },
            Style::Values => floor("heat", "heat", "value"),
            Style::Errors | Style::Shortfalls => floor("fault", "heat", "value"),
            Style::Cells | Style::PairCells => floor("best", "dot", "split"),
            Style::PlanToTarget(ink) => mark(ink, "level aim"),
            Style::Plan(ink) | Style::Path(ink) => mark(ink, "level"),
            Style::Dots(ink) | Style::Crosses(ink) => mark(ink, "dots"),
            Style::Balls(ink) | Style::Patches(ink) => mark(ink, "dot"),
            Style::Arrows(ink) | Style::Intervals(ink) => mark(ink, "line"),
            Style::Policy(ink) => mark(ink, "arrow"),
            Style::Rings(ink) => mark(ink, "ring"),
        };
        // Outside mazes, values take the place of the fog.
        let is_usual_elsewhere = layer.name == Layer::VALUE.name || (layer.is_usual && layer.style != Style::Fog);
        Self { is_usual_in_mazes: layer.is_usual, is_usual_elsewhere, ..switch }
    }
}

/// Every layer that any experiment may have, in the order of the switches.
pub fn all_layers() -> Vec<LayerSwitch> {
    let cover = ["cover", "Cover", "Visited points that are not near each other, with their neighbourhoods."];
    let samples = ["samples", "Samples", "Every state-action pair that has been tried."];
    let path = ["path", "Paths", "This episode, and earlier ones faintly."];
    let best = ["best", "Best path", "The path that earns the optimum, or the best one found."];
    let packing = ["packing", "Packing", "As many points as we can find with no two near each other. Try to beat it."];
    let bounds = ["bounds", "Bounds", "Lay the theorem's bounds over the regret curve."];
    let log_log = ["logLog", "Log-log", "Logarithmic axes, on which a power law is a straight line."];
    let mut all = vec![
        LayerSwitch::of(&Layer::KNOWN),
        LayerSwitch { canvas: Some("cover"), is_usual_in_mazes: true, ..LayerSwitch::new(cover, "run", "dot") },
        LayerSwitch { canvas: Some("samples"), is_usual_elsewhere: true, ..LayerSwitch::new(samples, "plain", "dots") },
        LayerSwitch { is_usual_in_mazes: true, is_usual_elsewhere: true, ..LayerSwitch::new(path, "plain", "line") },
    ];
    for layer in registry::agents().into_iter().flat_map(|kind| kind.builder.layers).chain([
        &Layer::VALUE,
        &Layer::VISITS,
        &STALE,
    ]) {
        if all.iter().all(|switch| switch.name != layer.name) {
            all.push(LayerSwitch::of(layer));
        }
    }
    all.extend([LayerSwitch::new(best, "best", "line"), LayerSwitch::new(packing, "run", "ring")]);
    all.extend(registry::agents().into_iter().flat_map(|kind| kind.builder.analysis_layers).map(LayerSwitch::of));
    all.push(LayerSwitch { is_of_regret: true, ..LayerSwitch::new(bounds, "plain", "dashed") });
    all.push(LayerSwitch { is_of_regret: true, ..LayerSwitch::new(log_log, "run", "line") });
    all
}

/// The layers that the agent answers for, and that the world's picture can show.
pub(super) fn of_agent(experiment: &Experiment, plane: &Plane) -> Vec<&'static Layer> {
    let can_be_drawn = |layer: &&Layer| match layer.style {
        Style::Fog | Style::Balls(_) => plane.is_faithful(),
        // In a maze, one path's return bounds Q* from below only if nothing is left to chance.
        Style::Shortfalls => experiment.has_optimum() && !(plane.is_maze() && plane.world.is_noisy()),
        Style::Cells => plane.is_maze(),
        // A graph has drawn its states already.
        Style::Dots(_) if layer.name == Layer::STATES.name => plane.has_cover(),
        Style::PairCells => !plane.is_graph(),
        Style::PlanToTarget(_) | Style::Plan(_) | Style::Path(_) => !plane.shows_pairs(),
        _ => true,
    };
    let own = experiment.agent_layers().filter(|layer| layer.name != Layer::VALUE.name);
    [&Layer::VALUE]
        .into_iter()
        .chain(own)
        .filter(can_be_drawn)
        .filter(|_| plane.can_be_drawn() && !plane.is_arms())
        .collect()
}

/// The names of the layers that mean something in this experiment.
pub(super) fn offered(run: &RunSoFar<'_>, plane: &Plane, analysis: Option<&dyn Analysis>) -> Vec<&'static str> {
    let experiment = run.experiment;
    let metric = experiment.knows_metric().then(|| experiment.build_metric(Meter::default()));
    let has_balls = metric.as_ref().is_some_and(|metric| metric.has_drawn_balls(&*plane.world));
    let of_map = [
        (Layer::KNOWN.name, plane.is_faithful() && has_balls),
        ("cover", metric.is_some_and(|metric| plane.shows_cover(&metric))),
        ("samples", !plane.is_maze() && !plane.world.is_tabular()),
        ("path", true),
        (Layer::VISITS.name, true),
        ("best", experiment.has_optimum()),
        ("packing", plane.is_maze() && experiment.knows_metric()),
        (STALE.name, run.whole.has_changes() && !plane.shows_pairs()),
    ];
    let common = of_map.into_iter().filter(|layer| layer.1).map(|layer| layer.0);
    let declared = of_agent(experiment, plane).into_iter().chain(analysis.into_iter().flat_map(Analysis::layers));
    let of_map = common.chain(declared.map(|layer| layer.name)).filter(|_| plane.can_be_drawn() && !plane.is_arms());
    of_map.chain(["bounds", "logLog"]).collect()
}
