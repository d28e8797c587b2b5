//! Carrying out a run in a Gymnasium environment.

use std::sync::Arc;

use pyo3::prelude::*;
use serde_json::Value;
use sightline::{ExternalAgent, Plugins, Run};

use crate::agent::PythonAgent;
use crate::error::{Raised, refused};
use crate::experiment::Experiment;
use crate::foreign_world::Foreign;
use crate::run::{Finished, finish, python_distance};

/// The experiment's world describes the environment that `adapter` steps.
#[pyfunction]
pub fn run_in_foreign_world(
    py: Python<'_>,
    adapter: Py<PyAny>,
    experiment: &Experiment,
    agent: Option<Py<PyAny>>,
    metric: Option<Py<PyAny>>,
    listener: Option<Py<PyAny>>,
) -> PyResult<Finished> {
    py.detach(|| {
        let raised = Raised::default();
        let text = experiment.0.to_json();
        let document: Value = serde_json::from_str(&text).expect("the core writes JSON");
        let world = Foreign::new(&document["world"]["description"], Some(adapter), raised.clone());
        let world = Arc::new(world.map_err(refused)?);
        let experiment = world.lent_to(|| sightline::Experiment::from_json(&text)).map_err(refused)?;
        let distance = metric.map(|metric| world.measured_by(python_distance(metric, raised.clone())));
        let plugins = Plugins::default().checked_metric(&experiment, distance);
        let (mut run, agent) = match agent {
            None => (Run::with_plugins(&experiment, plugins).map_err(refused)?, Ok(None)),
            Some(make) => {
                let (run, external) =
                    world.lent_to(|| ExternalAgent::with_run(&experiment, plugins)).map_err(refused)?;
                (run, Python::attach(|py| PythonAgent::new(make.bind(py), external, Some(world)).map(Some)))
            }
        };
        Ok(finish(&mut run, experiment.horizon(), agent, true, listener, &raised))
    })
}
