//! A Gymnasium environment as one of our worlds.
//!
//! It has a state of its own, so it must be stepped in order and by one run. That holds as long as the agent has no sensor and
//! the world declares no optimum.

use std::cell::RefCell;
use std::sync::{Arc, Mutex};

use pyo3::intern;
use pyo3::prelude::*;
use serde::Deserialize;
use serde_json::Value;
use sightline::metric::Distance;
use sightline::param::Param;
use sightline::world::{Actions, Axis, Observations, Outcome, Space, Spaces, StateGeometry, World, WorldKind};
use sightline::{Error, Move, Random, State};

use crate::error::Raised;

pub const NAME: &str = "gymnasium";

const DESCRIPTION: Param = Param::data("description", "Description", "an environment's spaces and rewards", "{}")
    .help("All that is known of the environment without stepping it.");

/// A document describes the environment, so an experiment or a study can be checked and reported without it.
pub const KIND: WorldKind =
    WorldKind::new(NAME, "Gymnasium", "An environment that is given to `sightline.run`.", |settings, _| {
        Ok(match BEING_RUN.with_borrow(Clone::clone) {
            Some(world) => world,
            None => Arc::new(Foreign::new(settings.data(&DESCRIPTION), None, Raised::default())?),
        })
    })
    .params(&[DESCRIPTION]);

thread_local! {
    /// A document cannot hold the environment itself, so its kind finds it here.
    static BEING_RUN: RefCell<Option<Arc<Foreign>>> = const { RefCell::new(None) };
}

#[derive(Deserialize)]
struct Description {
    spaces: Spaces,
    /// The least and the greatest, if they are known.
    rewards: Option<[f64; 2]>,
    noisy: bool,
}

pub struct Foreign {
    /// `reset()` gives coordinates. `step(action)` gives coordinates, a reward, and whether the episode has ended.
    /// `None` in a world that is only described.
    adapter: Option<Py<PyAny>>,
    description: Description,
    space: Space,
    /// Where the states are listed, one more, in which every episode that ends early does so.
    terminal_state: Option<State>,
    /// The observation with which the present episode ended early, if it has.
    ended_in: Mutex<Option<State>>,
    raised: Raised,
}

impl Foreign {
    pub fn new(description: &Value, adapter: Option<Py<PyAny>>, raised: Raised) -> sightline::Result<Self> {
        let description = Description::deserialize(description)
            .map_err(|_| Error::new("Give the environment itself, as in sightline.run(env=env)."))?;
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
        Ok(Self { adapter, description, space, terminal_state, ended_in: Mutex::default(), raised })
    }

    /// Every experiment that `resolve` reads has this world.
    pub fn lent_to<T>(self: &Arc<Self>, resolve: impl FnOnce() -> T) -> T {
        BEING_RUN.set(Some(self.clone()));
        let resolved = resolve();
        BEING_RUN.set(None);
        resolved
    }

    pub fn adapter<'py>(&self, py: Python<'py>) -> &Bound<'py, PyAny> {
        self.adapter.as_ref().expect("a world that is run has its environment").bind(py)
    }

    fn ended_in(&self) -> Option<State> {
        *self.ended_in.lock().expect("no thread panics with the lock")
    }

    fn set_ended_in(&self, state: Option<State>) {
        *self.ended_in.lock().expect("no thread panics with the lock") = state;
    }

    /// `None` once the environment has raised, and where there is none.
    fn ask<T>(&self, question: impl FnOnce(&Bound<'_, PyAny>) -> PyResult<T>) -> Option<T> {
        let adapter = self.adapter.as_ref().filter(|_| !self.raised.has_happened())?;
        Python::attach(|py| question(adapter.bind(py)).map_err(|error| self.raised.keep(error)).ok())
    }

    /// The user's metric knows nothing of the terminal state, which is near only to itself.
    pub fn measured_by(&self, distance: Distance) -> Distance {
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
        self.set_ended_in(None);
        let start: Vec<f64> = self.ask(|adapter| adapter.call_method0(intern!(adapter.py(), "reset"))?.extract())?;
        Some(self.space.state(&start))
    }

    fn step(&self, state: State, action: Move, _noise: &mut Random) -> Outcome {
        let stepped: Option<(Vec<f64>, f64, bool)> =
            self.ask(|adapter| adapter.call_method1(intern!(adapter.py(), "step"), (action.number(),))?.extract());
        // The run refuses such a reward, and so stops before it records the step.
        let Some((next, reward, has_ended)) = stepped else { return Outcome { reward: f64::NAN, next: state } };
        let next = self.space.state(&next);
        self.set_ended_in(has_ended.then_some(next));
        Outcome { reward, next: self.terminal_state.filter(|_| has_ended).unwrap_or(next) }
    }

    /// In a box the state does not tell, so this is right only of the latest step, which is all that a run asks about.
    fn is_terminal(&self, state: State) -> bool {
        self.terminal_state.map_or_else(|| self.ended_in().is_some(), |place| place == state)
    }

    /// The one terminal state stands for the observation that ended the episode, such as one of a lake's holes.
    fn place_of(&self, state: State) -> Option<State> {
        if self.terminal_state == Some(state) { self.ended_in() } else { Some(state) }
    }

    fn reward_range(&self) -> [f64; 2] {
        self.description.rewards.unwrap_or([f64::NEG_INFINITY, f64::INFINITY])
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
