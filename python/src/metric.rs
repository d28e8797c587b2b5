//! Judging a metric, and Q*.

use pyo3::prelude::*;
use serde_json::json;
use sightline::{Judged, plot};

use crate::error::{Raised, refused};
use crate::experiment::Experiment;
use crate::heartbeat::Heartbeat;
use crate::run::python_distance;

/// Each name, with its value in words.
type Figures = Vec<(String, String)>;

/// Does some work without the GIL. What a function of the user's raises, or Ctrl+C, comes out as it is.
fn patiently<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&Raised, &mut dyn FnMut() -> bool) -> sightline::Result<T> + Send,
) -> PyResult<T> {
    let raised = Raised::default();
    let done = py.detach(|| {
        let mut heartbeat = Heartbeat::new(None);
        work(&raised, &mut || heartbeat.beat(0).map_err(|error| raised.keep(error)).is_ok() && !raised.has_happened())
    });
    raised.take().map_or_else(|| done.map_err(refused), Err)
}

/// The report in JSON, its figures in words, and its plot. With neither a `section` nor a `function`, it is of the
/// experiment's own metric.
#[pyfunction]
pub fn metric_report(
    py: Python<'_>,
    experiment: &Experiment,
    section: Option<String>,
    function: Option<Py<PyAny>>,
) -> PyResult<(String, Figures, String)> {
    patiently(py, |raised, goes_on| {
        let judged = match function {
            Some(function) => Judged::Function(python_distance(function, raised.clone())),
            None => section.as_deref().map_or(Judged::Own, Judged::Other),
        };
        let report = experiment.0.metric_report(judged, goes_on)?;
        Ok((
            json!(report).to_string(),
            report.figures().into_iter().map(Into::into).collect(),
            plot::of_metric(&experiment.0, &report),
        ))
    })
}

/// In JSON.
#[pyfunction]
pub fn q_star(
    py: Python<'_>,
    experiment: &Experiment,
    states: Option<Vec<Vec<f64>>>,
    steps: usize,
) -> PyResult<String> {
    patiently(py, |_, goes_on| Ok(json!(experiment.0.q_star(states.as_deref(), steps, goes_on)?).to_string()))
}

#[pyfunction]
pub fn sites(experiment: &Experiment) -> Vec<Vec<f64>> {
    experiment.0.sites()
}
