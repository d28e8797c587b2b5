//! The paper's *Model*: a prediction for each known pair, and none for the others.

mod learned;
mod nearest;
mod sensor;

use super::params::{ALPHA, M, MODEL, SENSOR_ERROR};
use crate::agent::{AgentContext, Forecast};
use crate::metric::PairMetric;
use crate::param::Settings;
use crate::space::{Action, Experience, Outcome, State};
use crate::support::random::Random;

/// Knowledge only grows. An `epoch` counts how much had been learned at some time, so the model can answer as it would
/// have then.
pub trait LocalModel {
    fn epoch(&self) -> usize;

    /// Whether standing in a state is enough to know it, so that [`Self::look`] does something.
    fn learns_by_looking(&self) -> bool {
        false
    }

    fn look(&mut self, _state: State) {}

    fn record(&mut self, experience: &Experience);

    /// Call this after each step, whether or not it was recorded.
    fn pass_step(&mut self) {}

    fn bytes(&self) -> u64;

    /// How many of the m experiences that a pair needs it had at `epoch`, as a share. At 1 the pair is known.
    fn familiarity(&mut self, state: State, action: Action, epoch: usize) -> f64;

    /// `None` exactly if the pair was unknown at `epoch`.
    fn predict(&mut self, state: State, action: Action, epoch: usize, random: &mut Random) -> Option<Outcome>;

    /// Appends what [`Self::predict`] gives for each action in turn.
    fn predict_each(
        &mut self,
        state: State,
        actions: &[Action],
        epoch: usize,
        random: &mut Random,
        outcomes: &mut Vec<Option<Outcome>>,
    ) {
        outcomes.extend(actions.iter().map(|&action| self.predict(state, action, epoch, random)));
    }

    /// The metric with the walls that the model remembers near these states. `None` if the present metric will do.
    fn remembered_metric(&mut self, _near: [State; 2], _epoch: usize) -> Option<&PairMetric> {
        None
    }

    /// Whether a pair's prediction is always the same.
    fn is_deterministic(&self) -> bool;

    /// Whether a known pair's prediction is also the same at every later epoch.
    fn keeps_its_predictions(&self) -> bool {
        false
    }

    /// Whether an experience is unlike anything that the model of `epoch` would have predicted.
    fn is_surprised(&mut self, experience: &Experience, epoch: usize) -> bool;

    /// What it now expects of a known pair, for comparing with the world.
    fn forecast(&mut self, state: State, action: Action) -> Option<Forecast>;
}

pub fn build(settings: &Settings, context: AgentContext) -> Box<dyn LocalModel> {
    let alpha = settings.number(&ALPHA);
    let actions = context.space.actions();
    match settings.choice(&MODEL) {
        "sensor" => {
            Box::new(sensor::Sensor::new(context.sensor_access, alpha, actions, settings.number(&SENSOR_ERROR)))
        }
        _ => {
            let kept = match (context.has_few_outcomes, context.adapts) {
                (false, _) => learned::Kept::Copies,
                (true, false) => learned::Kept::FirstTries,
                (true, true) => learned::Kept::All,
            };
            Box::new(learned::Learned::new(context.metric, alpha, actions, settings.whole(&M), kept, context.adapts))
        }
    }
}
