//! An agent that is written in Python: what it is given, and how a run consults it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hasher};
use std::sync::Arc;

use fragile::Sticky;
use numpy::PyArray1;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use pyo3::{IntoPyObjectExt, intern};
use sightline::{ExternalAgent, Pair, Run, State, Step, World};

use crate::error::refused;
use crate::foreign_world::Foreign;
use crate::step::{action_in, ends};

/// All that an agent is given. Its methods take the states that the run has shown to the agent, or copies of them.
#[pyclass(frozen, module = "sightline")]
pub struct Context {
    /// How many actions there are, or 0 if they are continuous.
    #[pyo3(get)]
    actions: usize,
    /// The least and the greatest action, if they are continuous.
    #[pyo3(get)]
    range: Option<(f64, f64)>,
    /// The steps in an episode.
    #[pyo3(get)]
    horizon: usize,
    /// The episodes in the run.
    #[pyo3(get)]
    episodes: usize,
    /// It belongs to the run's thread, while Python may use or free a context on any.
    equipment: Sticky<RefCell<Equipment>>,
}

struct Equipment {
    external: ExternalAgent,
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
    /// The distance between two states under the run's metric. It may be infinite.
    fn distance(&self, a: Vec<f64>, b: Vec<f64>) -> PyResult<f64> {
        self.consult(|own| Ok(own.external.distance(own.state(&a)?, own.state(&b)?)))
    }

    /// The distance from one state to each of many, as an array.
    fn distances<'py>(
        &self,
        py: Python<'py>,
        state: Vec<f64>,
        others: Vec<Vec<f64>>,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let distances = self.consult(|own| {
            let state = own.state(&state)?;
            others.iter().map(|other| Ok(own.external.distance(state, own.state(other)?))).collect()
        });
        Ok(PyArray1::from_vec(py, distances?))
    }

    /// The distance between two pairs `(state, action)`. Different actions are infinitely far apart, unless the metric has an
    /// `action_weight`.
    fn pair_distance(&self, a: (Vec<f64>, f64), b: (Vec<f64>, f64)) -> PyResult<f64> {
        self.consult(|own| Ok(own.external.metric_and_features().distance(own.pair(&a.0, a.1)?, own.pair(&b.0, b.1)?)))
    }

    /// The features of a state and an action. The array is empty unless the world has features.
    fn features<'py>(&self, py: Python<'py>, state: Vec<f64>, action: f64) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let features = self.consult(|own| Ok(own.external.metric_and_features().features(own.pair(&state, action)?)));
        Ok(PyArray1::from_vec(py, features?))
    }

    /// A number that is uniform on [0, 1), from the experiment's seed.
    fn random(&self) -> PyResult<f64> {
        self.consult(|own| Ok(own.external.uniform()))
    }

    /// An action that is drawn uniformly, from the experiment's seed.
    fn random_action(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        self.written(py, self.consult(|own| Ok(own.external.random_action()))?)
    }
}

impl Context {
    fn new(external: ExternalAgent) -> Self {
        let rules = external.rules.clone();
        Self {
            actions: rules.actions,
            range: rules.range.map(Into::into),
            horizon: rules.horizon,
            episodes: rules.episodes,
            equipment: Sticky::new(RefCell::new(Equipment { external, shown: HashMap::new() })),
        }
    }

    fn consult<T>(&self, question: impl FnOnce(&mut Equipment) -> PyResult<T>) -> PyResult<T> {
        fragile::stack_token!(token);
        let equipment = self
            .equipment
            .try_get(token)
            .map_err(|_| refused("A context can be used only on the thread of its run."))?;
        let mut equipment =
            equipment.try_borrow_mut().map_err(|_| refused("A metric cannot use the context that called it."))?;
        question(&mut equipment)
    }

    fn show<'py>(&self, py: Python<'py>, state: State) -> PyResult<Bound<'py, PyTuple>> {
        let coordinates = self.consult(|own| {
            let coordinates = own.external.metric_and_features().coordinates(state);
            own.shown.insert(hash_of(&coordinates), state);
            Ok(coordinates)
        });
        PyTuple::new(py, coordinates?)
    }

    /// The same for an environment's observation, which the agent gets in the environment's own numbers.
    fn show_as<'py>(&self, observation: Bound<'py, PyAny>, state: State) -> PyResult<Bound<'py, PyTuple>> {
        let coordinates: Vec<f64> = observation.extract()?;
        self.consult(|own| Ok(own.shown.insert(hash_of(&coordinates), state)))?;
        Ok(observation.cast_into()?)
    }

    fn written(&self, py: Python<'_>, action: f64) -> PyResult<Py<PyAny>> {
        if self.actions > 0 { (action as usize).into_py_any(py) } else { action.into_py_any(py) }
    }
}

impl Equipment {
    fn state(&self, coordinates: &[f64]) -> PyResult<State> {
        let known = self.shown.get(&hash_of(coordinates)).copied();
        known.ok_or_else(|| refused(format!("The run has not shown the state {coordinates:?} to the agent.")))
    }

    fn pair(&self, coordinates: &[f64], action: f64) -> PyResult<Pair> {
        self.external.pair(self.state(coordinates)?, action).map_err(refused)
    }
}

/// Takes a run's steps for an agent that is written in Python.
pub struct PythonAgent {
    context: Py<Context>,
    act: Py<PyAny>,
    observe: Option<Py<PyAny>>,
    experience_class: Py<PyAny>,
    /// Present in a Gymnasium environment.
    foreign: Option<Arc<Foreign>>,
}

impl PythonAgent {
    pub fn new(make: &Bound<'_, PyAny>, external: ExternalAgent, foreign: Option<Arc<Foreign>>) -> PyResult<Self> {
        let py = make.py();
        let context = Py::new(py, Context::new(external))?;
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
            foreign,
        })
    }

    /// The outer error is the agent's, and the inner one the core's.
    pub fn step(&self, py: Python<'_>, run: &mut Run) -> PyResult<sightline::Result<()>> {
        let context = self.context.get();
        let (episode, step) = (run.now().time / context.horizon, run.now().step);
        let state = context.consult(|own| Ok(own.external.state_in(run)))?;
        let state = match &self.foreign {
            Some(world) => context.show_as(world.adapter(py).getattr(intern!(py, "observation"))?, state)?,
            None => context.show(py, state)?,
        };
        let action = action_in(&self.act.bind(py).call1((&state, step))?)?;
        let taken = context.consult(|own| Ok(own.external.choose(action)))?.and_then(|()| run.step());
        if let (Ok(Some(taken)), Some(observe)) = (&taken, &self.observe) {
            let (next, terminated, truncated) = self.arrival(py, run, taken)?;
            let action = context.written(py, taken.action.number())?;
            let fields = (episode, step, state, action, taken.reward, next, terminated, truncated);
            observe.call1(py, (self.experience_class.call1(py, fields)?,))?;
        }
        Ok(taken.map(drop))
    }

    /// Where the latest step led, and whether it terminated the episode or was the last before a time limit.
    fn arrival<'py>(&self, py: Python<'py>, run: &Run, taken: &Step) -> PyResult<(Bound<'py, PyTuple>, bool, bool)> {
        let context = self.context.get();
        let Some(world) = &self.foreign else {
            let next = context.show(py, context.consult(|own| Ok(own.external.arrival_in(run)))?)?;
            let (terminated, truncated) = ends(taken.terminated, taken.step, context.horizon);
            return Ok((next, terminated, truncated));
        };
        let (observation, coordinates, terminated, truncated): (_, Vec<f64>, _, _) =
            world.adapter(py).getattr(intern!(py, "arrival"))?.extract()?;
        Ok((context.show_as(observation, world.space().state(&coordinates))?, terminated, truncated))
    }
}
