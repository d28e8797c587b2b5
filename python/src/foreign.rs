//! A Gymnasium environment as one of our worlds.
//!
//! It has a state of its own, so it must be stepped in order and by one run. That holds as long as the agent has no sensor and
//! the world declares no optimum.

use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Once};

use pyo3::intern;
use pyo3::prelude::*;
use serde::Deserialize;
use serde_json::Value;
use sightline::metric::Distance;
use sightline::world::{Actions, Axis, Observations, Outcome, Space, Spaces, StateGeometry, World, WorldKind};
use sightline::{Error, Experiment, Move, Plugins, Random, Run, State, registry};

use crate::error::{Raised, refused};
use crate::experiment::in_json;
use crate::run::{Finished, finish, python_distance};

const KIND: WorldKind =
    WorldKind::new("gymnasium", "Gymnasium", "An environment that is given to `sightline.run`.", |_, _| {
        let world = BEING_RESOLVED.with_borrow(Clone::clone);
        Ok(world.ok_or_else(|| Error::new("Give the environment itself, as in sightline.run(env=env)."))?)
    });

thread_local! {
    /// A document cannot hold an environment, so its kind finds it here.
    static BEING_RESOLVED: RefCell<Option<Arc<Foreign>>> = const { RefCell::new(None) };
}

#[derive(Deserialize)]
struct Description {
    spaces: Spaces,
    /// The least and the greatest.
    rewards: [f64; 2],
    noisy: bool,
}

struct Foreign {
    /// `reset()` gives coordinates. `step(action)` gives coordinates, a reward, and whether the episode has ended.
    adapter: Py<PyAny>,
    description: Description,
    space: Space,
    /// Where the states are listed, one more, in which every episode that ends early does so.
    terminal_state: Option<State>,
    has_ended: AtomicBool,
    raised: Raised,
}

impl Foreign {
    fn new(adapter: Py<PyAny>, description: Description, raised: Raised) -> sightline::Result<Self> {
        let Spaces { observations, actions, action_range, .. } = &description.spaces;
        let choices = action_range.map_or(Actions::Count(*actions), |[low, high]| Actions::Between(low, high));
        let (space, count) = match observations {
            Observations::Box { low, high } => {
                let axes: Vec<_> =
                    low.iter().zip(high).map(|(&low, &high)| Axis::new("observation", low, high)).collect();
                (Space::new(&axes, choices)?, None)
            }
            &Observations::Discrete { count } => {
                let line = Space::new(&[Axis::new("observation", 0.0, count as f64)], choices)?;
                (if action_range.is_some() { line } else { Space::listed(&[count as f64], *actions) }, Some(count))
            }
        };
        let terminal_state = count.map(|count| space.state(&[count as f64]));
        Ok(Self { adapter, description, space, terminal_state, has_ended: false.into(), raised })
    }

    /// `None` once the environment has raised.
    fn ask<T>(&self, question: impl FnOnce(&Bound<'_, PyAny>) -> PyResult<T>) -> Option<T> {
        if self.raised.has_happened() {
            return None;
        }
        Python::attach(|py| question(self.adapter.bind(py)).map_err(|error| self.raised.keep(error)).ok())
    }

    /// The user's metric knows nothing of the terminal state, which is near only to itself.
    fn measured_by(&self, distance: Distance) -> Distance {
        let Some(place) = self.terminal_state.map(|state| self.show(state)) else { return distance };
        Box::new(move |a, b| match (a == place, b == place) {
            (false, false) => distance(a, b),
            (true, true) => Ok(0.0),
            _ => Ok(f64::INFINITY),
        })
    }
}

impl World for Foreign {
    fn space(&self) -> &Space {
        &self.space
    }

    fn start(&self) -> State {
        match &self.description.spaces.observations {
            Observations::Box { low, .. } => self.space.state(low),
            Observations::Discrete { .. } => self.space.state(&[0.0]),
        }
    }

    fn random_start(&self, _random: &mut Random) -> Option<State> {
        self.has_ended.store(false, Ordering::Relaxed);
        let start: Vec<f64> = self.ask(|adapter| adapter.call_method0(intern!(adapter.py(), "reset"))?.extract())?;
        Some(self.space.state(&start))
    }

    fn step(&self, state: State, action: Move, _noise: &mut Random) -> Outcome {
        let stepped: Option<(Vec<f64>, f64, bool)> =
            self.ask(|adapter| adapter.call_method1(intern!(adapter.py(), "step"), (action.number(),))?.extract());
        // The run refuses such a reward, and so stops before it records the step.
        let Some((next, reward, has_ended)) = stepped else { return Outcome { reward: f64::NAN, next: state } };
        self.has_ended.store(has_ended, Ordering::Relaxed);
        let next = self.terminal_state.filter(|_| has_ended).unwrap_or_else(|| self.space.state(&next));
        Outcome { reward, next }
    }

    /// In a box the state does not tell, so this is right only of the latest step, which is all that a run asks about.
    fn is_terminal(&self, state: State) -> bool {
        self.terminal_state.map_or_else(|| self.has_ended.load(Ordering::Relaxed), |place| place == state)
    }

    fn reward_range(&self) -> [f64; 2] {
        self.description.rewards
    }

    fn moves_by_chance(&self) -> bool {
        self.description.noisy
    }

    fn geometry(&self) -> StateGeometry {
        match self.description.spaces.observations {
            Observations::Discrete { count } if self.space.actions() > 0 => {
                StateGeometry::Listed((0..=count).map(|number| self.space.state(&[number as f64])).collect())
            }
            _ => StateGeometry::of_box(&self.space),
        }
    }
}

fn resolve(document: &str, world: Arc<Foreign>) -> sightline::Result<Experiment> {
    static ADDED: Once = Once::new();
    ADDED.call_once(|| registry::add_world(KIND).expect("nothing else adds a world"));
    BEING_RESOLVED.set(Some(world));
    let resolved = Experiment::from_json(document);
    BEING_RESOLVED.set(None);
    let experiment = resolved?;
    let filled_in: Value = serde_json::from_str(&experiment.to_json()).expect("the core writes JSON");
    if filled_in["agent"]["model"] == "sensor" {
        let why = "The sensor sees where moves would lead without taking them, and an environment cannot tell that.";
        return Err(Error::new(format!("{why} Use \"model\": \"learned\".")));
    }
    if filled_in["agent"]["reset"] == false {
        return Err(Error::new("An environment begins each episode itself, so agent.reset must be true."));
    }
    Ok(experiment)
}

/// With the run's report and curves, its title, and what its agent assumes that chance would break.
type ForeignRun = (Finished, (String, String), String, Option<String>);

#[pyfunction]
pub fn run_in_foreign_world(
    py: Python<'_>,
    adapter: Py<PyAny>,
    description: &str,
    document: &str,
    metric: Option<Py<PyAny>>,
    listener: Option<Py<PyAny>>,
) -> PyResult<ForeignRun> {
    let description = serde_json::from_str(description).map_err(refused)?;
    py.detach(|| {
        let raised = Raised::default();
        let world = Arc::new(Foreign::new(adapter, description, raised.clone()).map_err(refused)?);
        let experiment = resolve(document, world.clone()).map_err(refused)?;
        let distance = metric.map(|metric| world.measured_by(python_distance(metric, raised.clone())));
        let plugins = Plugins::default().checked_metric(&experiment, distance);
        let mut run = Run::with_plugins(&experiment, plugins).map_err(refused)?;
        let finished = finish(&mut run, experiment.horizon(), Ok(None), true, listener, &raised);
        Ok((finished, in_json(&run.report()), experiment.title(), experiment.caution_under_chance()))
    })
}
