//! A run's steps. No report keeps them, so they are taken again when they are asked for.

use numpy::PyArray1;
use pyo3::prelude::*;
use sightline::{ExternalAgent, Plugins, Run};

use crate::error::refused;
use crate::experiment::{Experiment, OPTIMA};
use crate::heartbeat::Heartbeat;
use crate::step::ends;

/// Repeats the first episodes, with these actions if they are given. Gives the digest, the number of a state's coordinates,
/// and for each step in turn: its episode, step, action, reward, whether it terminated, its state and its next state.
#[pyfunction]
pub fn retrace<'py>(
    py: Python<'py>,
    experiment: &Experiment,
    episodes: usize,
    actions: Option<Vec<f64>>,
) -> PyResult<(String, usize, Bound<'py, PyArray1<f64>>)> {
    let (digest, axes, numbers) = py.detach(|| {
        let horizon = experiment.0.horizon();
        let (run, player) = match actions {
            Some(actions) => {
                let (run, external) = ExternalAgent::with_run(&experiment.0, Plugins::default()).map_err(refused)?;
                (run, Some((external, actions)))
            }
            None => (Run::new(&experiment.0), None),
        };
        let (mut run, mut heartbeat) = (run.with_optima(&OPTIMA), Heartbeat::new(None));
        let (mut axes, mut numbers) = (0, Vec::new());
        while !run.is_finished() && run.now().time < episodes * horizon {
            if let Some((external, actions)) = &player {
                let action = actions.get(run.now().time).ok_or_else(|| refused("The actions are too few."))?;
                external.choose(*action).map_err(refused)?;
            }
            let Some(taken) = run.step().map_err(refused)? else { break };
            let terminated = ends(taken.terminated, taken.step, horizon).0;
            let [episode, step] = [taken.episode, taken.step].map(|number| (number - 1) as f64);
            numbers.extend([episode, step, taken.action.number(), taken.reward, terminated.into()]);
            axes = taken.state.len();
            numbers.extend(taken.state.into_iter().chain(taken.next));
            heartbeat.beat(taken.episode)?;
        }
        PyResult::Ok((run.digest(), axes, numbers))
    })?;
    Ok((digest, axes, PyArray1::from_vec(py, numbers)))
}
