//! An agent that is written in Python: what it is given, and how a run consults it.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hasher};

use numpy::PyArray1;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use pyo3::{IntoPyObjectExt, intern};
use sightline::{HostedRun, Pair, RemoteAgent, State};

use crate::error::refused;

/// All that an agent is given. Its methods take the states that the run has shown to the agent, or copies of them.
#[pyclass(unsendable, module = "sightline")]
pub struct Context {
    remote: RemoteAgent,
    /// By a hash of their coordinates, from which not every world's states can be had back.
    shown: HashMap<u64, State>,
}

fn hash_of(coordinates: &[f64]) -> u64 {
    let mut hasher = DefaultHasher::new();
    coordinates.iter().for_each(|coordinate| hasher.write_u64(coordinate.to_bits()));
    hasher.finish()
}

#[pymethods]
impl Context {
    /// How many actions there are, or 0 if they are continuous.
    #[getter]
    fn actions(&self) -> usize {
        self.remote.rules.actions
    }

    /// The least and the greatest action, if they are continuous.
    #[getter]
    fn range(&self) -> Option<(f64, f64)> {
        self.remote.rules.range.map(Into::into)
    }

    /// The steps in an episode.
    #[getter]
    fn horizon(&self) -> usize {
        self.remote.rules.horizon
    }

    /// The episodes in the run.
    #[getter]
    fn episodes(&self) -> usize {
        self.remote.rules.episodes
    }

    /// The distance between two states under the run's metric. It may be infinite.
    fn distance(&self, a: Vec<f64>, b: Vec<f64>) -> PyResult<f64> {
        Ok(self.remote.distance(self.state(&a)?, self.state(&b)?))
    }

    /// The distance from one state to each of many, as an array.
    fn distances<'py>(
        &self,
        py: Python<'py>,
        state: Vec<f64>,
        others: Vec<Vec<f64>>,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let state = self.state(&state)?;
        let distances = others.iter().map(|other| Ok(self.remote.distance(state, self.state(other)?)));
        Ok(PyArray1::from_vec(py, distances.collect::<PyResult<_>>()?))
    }

    /// The distance between two pairs `(state, action)`. Different actions are infinitely far apart, unless the metric has an
    /// `action_weight`.
    fn pair_distance(&self, a: (Vec<f64>, f64), b: (Vec<f64>, f64)) -> PyResult<f64> {
        Ok(self.remote.metric_and_features().distance(self.pair(&a.0, a.1)?, self.pair(&b.0, b.1)?))
    }

    /// The features of a state and an action. The array is empty unless the world has features.
    fn features<'py>(&self, py: Python<'py>, state: Vec<f64>, action: f64) -> PyResult<Bound<'py, PyArray1<f64>>> {
        Ok(PyArray1::from_vec(py, self.remote.metric_and_features().features(self.pair(&state, action)?)))
    }

    /// A number that is uniform on [0, 1), from the experiment's seed.
    fn random(&mut self) -> f64 {
        self.remote.uniform()
    }

    /// An action that is drawn uniformly, from the experiment's seed.
    fn random_action(&mut self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        let action = self.remote.random_action();
        self.written(py, action)
    }
}

impl Context {
    fn state(&self, coordinates: &[f64]) -> PyResult<State> {
        let known = self.shown.get(&hash_of(coordinates)).copied();
        known.ok_or_else(|| refused(format!("The run has not shown the state {coordinates:?} to the agent.")))
    }

    fn pair(&self, coordinates: &[f64], action: f64) -> PyResult<Pair> {
        self.remote.pair(self.state(coordinates)?, action).map_err(refused)
    }

    fn show<'py>(&mut self, py: Python<'py>, state: State) -> PyResult<Bound<'py, PyTuple>> {
        let coordinates = self.remote.metric_and_features().coordinates(state);
        self.shown.insert(hash_of(&coordinates), state);
        PyTuple::new(py, coordinates)
    }

    fn written(&self, py: Python<'_>, action: f64) -> PyResult<Py<PyAny>> {
        if self.actions() > 0 { (action as usize).into_py_any(py) } else { action.into_py_any(py) }
    }
}

/// Steers a run by a Python agent.
pub struct Pilot {
    context: Py<Context>,
    act: Py<PyAny>,
    observe: Option<Py<PyAny>>,
    experience_class: Py<PyAny>,
}

impl Pilot {
    pub fn new(make: &Bound<'_, PyAny>, remote: RemoteAgent) -> PyResult<Self> {
        let py = make.py();
        let context = Py::new(py, Context { remote, shown: HashMap::new() })?;
        let agent = make.call1((&context,))?;
        let Some(act) = agent.getattr_opt(intern!(py, "act"))? else {
            return Err(PyTypeError::new_err(format!(
                "An agent needs a method act(state, step), and {agent:?} has none."
            )));
        };
        Ok(Self {
            context,
            act: act.unbind(),
            observe: agent.getattr_opt(intern!(py, "observe"))?.map(Bound::unbind),
            experience_class: py.import("sightline.agent")?.getattr("Experience")?.unbind(),
        })
    }

    /// The outer error is the agent's, and the inner one the core's.
    pub fn step(&self, py: Python<'_>, hosted: &mut HostedRun) -> PyResult<sightline::Result<()>> {
        let context = self.context.bind(py);
        let horizon = context.borrow().horizon();
        let (episode, step) = (hosted.steps() / horizon, hosted.steps() % horizon);
        let state = context.borrow_mut().show(py, hosted.state())?;
        let chosen = self.act.bind(py).call1((&state, step))?;
        let action = chosen
            .extract()
            .map_err(|_| PyTypeError::new_err(format!("act must return a number, and not {chosen:?}.")))?;
        let taken = context.borrow().remote.choose(action).and_then(|()| hosted.step());
        if let (Ok(Some(taken)), Some(observe)) = (&taken, &self.observe) {
            let next = context.borrow_mut().show(py, hosted.arrival())?;
            let action = context.borrow().written(py, taken.action.number())?;
            observe
                .call1(py, (self.experience_class.call1(py, (episode, step, state, action, taken.reward, next))?,))?;
        }
        Ok(taken.map(drop))
    }
}
