//! Experiments: reading them, and measuring returns against their optimum.

use std::sync::LazyLock;

use pyo3::prelude::*;
use serde_json::json;
use sightline::import::{Options, Source};
use sightline::study::Optima;
use sightline::{EXAMPLES, Example, Recipe, Report};

use crate::error::refused;
use crate::foreign_world;
use crate::heartbeat::Heartbeat;

/// A notebook often runs many agents in one world.
pub static OPTIMA: LazyLock<Optima> = LazyLock::new(Optima::default);

#[pyclass(frozen, module = "sightline._core")]
pub struct Experiment(pub sightline::Experiment);

/// Sets a tally, in JSON, beside its optimum. Must be called without the GIL.
pub fn report_of(experiment: &sightline::Experiment, tally: &str, listener: Option<Py<PyAny>>) -> PyResult<Report> {
    let mut heartbeat = Heartbeat::new(listener);
    OPTIMA.report(experiment, serde_json::from_str(tally).map_err(refused)?, || heartbeat.beat(experiment.episodes()))
}

fn in_json(report: &Report) -> (String, String) {
    (json!(report).to_string(), json!(report.curves()).to_string())
}

#[pymethods]
impl Experiment {
    #[new]
    fn new(py: Python<'_>, text: &str) -> PyResult<Self> {
        py.detach(|| sightline::Experiment::from_text(text)).map(Self).map_err(refused)
    }

    fn __getnewargs__(&self) -> (String,) {
        (self.0.to_link(),)
    }

    #[staticmethod]
    fn example(name: &str) -> PyResult<Self> {
        Ok(Self(Example::named(name).map_err(refused)?.experiment()))
    }

    fn edited(&self, path: &str, json: &str) -> PyResult<Self> {
        self.0.with(path, json).map(Self).map_err(refused)
    }

    fn without_agent(&self) -> PyResult<Self> {
        self.0.without_agent().map(Self).map_err(refused)
    }

    fn has_same_world(&self, other: &Self) -> bool {
        self.0.has_same_world(&other.0)
    }

    fn json(&self) -> String {
        self.0.to_json()
    }

    fn link(&self) -> String {
        self.0.to_link()
    }

    fn title(&self) -> String {
        self.0.title()
    }

    /// What the agent assumes that chance would break.
    fn caution_under_chance(&self) -> Option<String> {
        self.0.caution_under_chance()
    }

    #[getter]
    fn episodes(&self) -> usize {
        self.0.episodes()
    }

    #[getter]
    fn horizon(&self) -> usize {
        self.0.horizon()
    }

    /// The whole report that a tally leads to, and its curves. All three are in JSON.
    fn report(&self, py: Python<'_>, tally: &str) -> PyResult<(String, String)> {
        py.detach(|| report_of(&self.0, tally, None).map(|report| in_json(&report)))
    }

    fn optimum(&self, py: Python<'_>) -> PyResult<String> {
        let nothing_yet = json!(sightline::Tally::default()).to_string();
        py.detach(|| Ok(json!(report_of(&self.0, &nothing_yet, None)?.optimum).to_string()))
    }

    fn replaying(&self, py: Python<'_>, name: &str, actions: Vec<f64>, has_own_metric: bool) -> PyResult<Self> {
        py.detach(|| self.0.replaying(name, &actions, has_own_metric)).map(Self).map_err(refused)
    }
}

#[pyfunction]
pub fn examples() -> Vec<(&'static str, &'static str, &'static str)> {
    EXAMPLES.iter().map(|example| (example.name, example.title, example.point)).collect()
}

/// The document of an example's study, if it has one.
#[pyfunction]
pub fn example_study(name: &str) -> Option<&'static str> {
    Example::named(name).ok()?.study()
}

fn text_of(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into()
}

/// The file's text if it is a document or a link, and not a maze to be imported.
#[pyfunction]
pub fn document_in(contents: &[u8]) -> Option<String> {
    Some(text_of(contents)).filter(|text| sightline::Experiment::is_in(text) || sightline::study::Study::is_in(text))
}

/// Also gives whatever was mended, skipped or guessed.
#[pyfunction]
pub fn import_maze(py: Python<'_>, contents: &[u8], options: &str) -> PyResult<(Experiment, Vec<String>)> {
    let options: Options = serde_json::from_str(options).map_err(refused)?;
    let read = || {
        let source =
            if sightline::import::is_png(contents) { Source::png(contents) } else { Source::text(&text_of(contents)) };
        let imported = source?.read(&options)?;
        sightline::Result::Ok((Experiment(imported.experiment()?), imported.notes))
    };
    py.detach(read).map_err(refused)
}

#[pyfunction]
pub fn generate(py: Python<'_>, recipe: &str) -> PyResult<Experiment> {
    let recipe: Recipe = serde_json::from_str(recipe).map_err(refused)?;
    py.detach(|| recipe.experiment()).map(Experiment).map_err(refused)
}

/// Those that are our own.
#[pyfunction]
pub fn world_kinds() -> Vec<&'static str> {
    sightline::registry::world_names().into_iter().filter(|&name| name != foreign_world::NAME).collect()
}
