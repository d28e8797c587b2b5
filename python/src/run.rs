//! Carrying out a run, with or without an agent or a metric from Python.

use numpy::PyArray1;
use pyo3::prelude::*;
use serde_json::json;
use sightline::HostedRun;
use sightline::display::Chart;
use sightline::draw::export::chart_svg;
use sightline::metric::Distance;
use sightline::view::Curve;

use crate::agent::Pilot;
use crate::error::{Raised, refused};
use crate::experiment::Experiment;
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
    mut hosted: HostedRun,
    pilot: PyResult<Option<Pilot>>,
    has_link: bool,
    listener: Option<Py<PyAny>>,
    raised: &Raised,
) -> Finished {
    let mut heartbeat = Heartbeat::new(listener);
    let pilot = pilot.unwrap_or_else(|error| {
        raised.keep(error);
        None
    });
    let mut work = || {
        while !raised.has_happened() && !hosted.run().is_finished() {
            let advanced = match &pilot {
                Some(pilot) => Python::attach(|py| pilot.step(py, &mut hosted))?,
                None => hosted.advance(),
            };
            if let Err(error) = advanced {
                return Ok(Some(error.to_string()));
            }
            heartbeat.beat(hosted.episodes_done())?;
        }
        Ok(None)
    };
    let stopped = work().unwrap_or_else(|error| Some(raised.keep(error)));
    let tally = json!(hosted.tally()).to_string();
    let actions = if has_link { Vec::new() } else { hosted.run().actions() };
    // Without the GIL, freeing the agent would be left to whichever thread next takes it.
    Python::attach(|_| drop(pilot));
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
        let (hosted, pilot) = match agent {
            None => (HostedRun::new(&experiment.0, distance).map_err(refused)?, Ok(None)),
            Some(make) => {
                let (hosted, remote) = HostedRun::steered(&experiment.0, distance).map_err(refused)?;
                (hosted, Python::attach(|py| Pilot::new(make.bind(py), remote).map(Some)))
            }
        };
        Ok(finish(hosted, pilot, has_link, listener, &raised))
    })
}

#[pyfunction]
pub fn regret_svg(curves: &str) -> PyResult<String> {
    Ok(chart_svg(&Chart::of_regrets(&serde_json::from_str::<Vec<Curve>>(curves).map_err(refused)?), ""))
}

#[pyfunction]
pub fn returns_svg(label: &str, returns: Vec<f64>) -> String {
    chart_svg(&Chart::of_returns(label, &returns), "")
}
