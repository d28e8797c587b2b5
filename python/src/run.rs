//! Carrying out a run, with or without an agent or a metric from Python.

use numpy::PyArray1;
use pyo3::prelude::*;
use serde_json::json;
use sightline::metric::Distance;
use sightline::{ExternalAgent, Plugins, Run, plot};

use crate::agent::PythonAgent;
use crate::error::{Raised, refused};
use crate::experiment::{Experiment, OPTIMA};
use crate::heartbeat::Heartbeat;

/// A run that has ended, or has had to stop.
#[pyclass(frozen, get_all, module = "sightline._core")]
pub struct Finished {
    /// The fields of a report that need no optimum, as JSON.
    tally: String,
    /// Of the finished episodes. Empty if the experiment's own link repeats the run.
    actions: Py<PyArray1<f64>>,
    /// If the run stopped early: the core's reason, or what Python code raised, or both.
    stopped: Option<String>,
    raised: Option<Py<PyAny>>,
}

pub fn python_distance(metric: Py<PyAny>, raised: Raised) -> Distance {
    Box::new(move |a, b| {
        Python::attach(|py| {
            let [a, b] = [a, b].map(|state| PyArray1::from_slice(py, state));
            metric.call1(py, (a, b)).and_then(|distance| distance.extract(py)).map_err(|error| raised.keep(error))
        })
    })
}

/// Must be called without the GIL.
pub fn finish(
    run: &mut Run,
    horizon: usize,
    agent: PyResult<Option<PythonAgent>>,
    has_link: bool,
    listener: Option<Py<PyAny>>,
    raised: &Raised,
) -> Finished {
    let mut heartbeat = Heartbeat::new(listener);
    let agent = agent.unwrap_or_else(|error| {
        raised.keep(error);
        None
    });
    let mut work = || {
        while !raised.has_happened() && !run.is_finished() {
            let advanced = match &agent {
                Some(agent) => Python::attach(|py| agent.step(py, run))?,
                None => run.advance(usize::MAX),
            };
            if let Err(error) = advanced {
                return Ok(Some(error.to_string()));
            }
            heartbeat.beat(run.now().time / horizon)?;
        }
        Ok(None)
    };
    let stopped = work().unwrap_or_else(|error| Some(raised.keep(error)));
    let tally = json!(run.tally()).to_string();
    let actions = if has_link { Vec::new() } else { run.actions() };
    // Without the GIL, freeing the agent would be left to whichever thread next takes it.
    Python::attach(|_| drop(agent));
    Python::attach(|py| Finished {
        tally,
        actions: PyArray1::from_vec(py, actions).unbind(),
        stopped,
        raised: raised.take().map(|error| error.into_value(py).into_any()),
    })
}

#[pyfunction]
pub fn run(
    py: Python<'_>,
    experiment: &Experiment,
    agent: Option<Py<PyAny>>,
    metric: Option<Py<PyAny>>,
    listener: Option<Py<PyAny>>,
) -> PyResult<Finished> {
    py.detach(|| {
        let raised = Raised::default();
        let has_link = agent.is_none() && metric.is_none();
        let distance = metric.map(|metric| python_distance(metric, raised.clone()));
        let plugins = Plugins::default().checked_metric(&experiment.0, distance);
        let (run, agent) = match agent {
            None => (Run::with_plugins(&experiment.0, plugins).map_err(refused)?, Ok(None)),
            Some(make) => {
                let (run, external) = ExternalAgent::with_run(&experiment.0, plugins).map_err(refused)?;
                (run, Python::attach(|py| PythonAgent::new(make.bind(py), external, None).map(Some)))
            }
        };
        Ok(finish(&mut run.with_optima(&OPTIMA), experiment.0.horizon(), agent, has_link, listener, &raised))
    })
}

#[pyfunction]
pub fn curves_svg(curve: &str, runs: Vec<(String, Vec<f64>)>) -> PyResult<String> {
    plot::of_curves(curve, &runs).map_err(refused)
}
