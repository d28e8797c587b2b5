//! A run's steps. No report keeps them, so they are taken again when they are asked for.

use numpy::PyArray1;
use pyo3::prelude::*;
use sightline::{ExternalAgent, Plugins, Run, Step};

use crate::error::{Raised, refused};
use crate::experiment::{Experiment, OPTIMA};
use crate::heartbeat::Heartbeat;
use crate::run::{Finished, finish};
use crate::step::ends;

#[derive(Default)]
struct Steps {
    /// The number of a state's coordinates.
    axes: usize,
    /// For each step in turn: its episode, step, action, reward, whether it terminated, its state and its next state.
    numbers: Vec<f64>,
}

impl Steps {
    fn add(&mut self, taken: Step, horizon: usize) {
        let terminated = ends(taken.terminated, taken.step, horizon).0;
        let [episode, step] = [taken.episode, taken.step].map(|number| (number - 1) as f64);
        self.numbers.extend([episode, step, taken.action.number(), taken.reward, terminated.into()]);
        self.axes = taken.state.len();
        self.numbers.extend(taken.state.into_iter().chain(taken.next));
    }
}

/// Repeats the first episodes, with these actions if they are given. Gives the digest, and the parts of [`Steps`].
#[pyfunction]
pub fn retrace<'py>(
    py: Python<'py>,
    experiment: &Experiment,
    episodes: usize,
    actions: Option<Vec<f64>>,
) -> PyResult<(String, usize, Bound<'py, PyArray1<f64>>)> {
    let (digest, steps) = py.detach(|| {
        let horizon = experiment.0.horizon();
        let (run, player) = match actions {
            Some(actions) => {
                let (run, external) = ExternalAgent::with_run(&experiment.0, Plugins::default()).map_err(refused)?;
                (run, Some((external, actions)))
            }
            None => (Run::new(&experiment.0), None),
        };
        let (mut run, mut heartbeat) = (run.with_optima(&OPTIMA), Heartbeat::new(None));
        let mut steps = Steps::default();
        while !run.is_finished() && run.now().time < episodes * horizon {
            if let Some((external, actions)) = &player {
                let action = actions.get(run.now().time).ok_or_else(|| refused("The actions are too few."))?;
                external.choose(*action).map_err(refused)?;
            }
            let Some(taken) = run.step().map_err(refused)? else { break };
            heartbeat.beat(taken.episode)?;
            steps.add(taken, horizon);
        }
        PyResult::Ok((run.digest(), steps))
    })?;
    Ok((digest, steps.axes, PyArray1::from_vec(py, steps.numbers)))
}

/// A run that stops after each of these numbers of episodes. `refit` then gets that number and the parts of [`Steps`], and
/// returns the experiment to go on with.
#[pyfunction]
pub fn run_refitting(
    py: Python<'_>,
    experiment: &Experiment,
    moments: Vec<usize>,
    refit: Py<PyAny>,
    listener: Py<PyAny>,
) -> PyResult<Finished> {
    let mut heartbeat = Heartbeat::new(Some(listener.clone_ref(py)));
    py.detach(|| {
        let horizon = experiment.0.horizon();
        let (mut run, mut steps) = (Run::new(&experiment.0).with_optima(&OPTIMA), Steps::default());
        for done in moments {
            while run.now().time < done * horizon {
                let Some(taken) = run.step().map_err(refused)? else { break };
                heartbeat.beat(taken.episode - 1)?;
                steps.add(taken, horizon);
            }
            let changed = Python::attach(|py| {
                let changed = refit.call1(py, (done, steps.axes, PyArray1::from_slice(py, &steps.numbers)))?;
                PyResult::Ok(changed.cast_bound::<Experiment>(py)?.get().0.clone())
            })?;
            run = run.branched(&changed);
        }
        Ok(finish(&mut run, horizon, Ok(None), true, Some(listener), &Raised::default()))
    })
}
