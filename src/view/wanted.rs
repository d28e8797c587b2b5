//! What the view asks of a second agent.

use std::rc::Rc;

use super::backup::{Explained, Subject};
use super::{arrivals, beliefs};
use crate::agent::{ActionValues, AlgorithmStep, Beliefs, Layer, Moment, Question, ResumableAgent, Shape};
use crate::run::Inquiry;
use crate::space::{Action, Move, State};
use crate::support::error::{Result, refuse};

/// All that is asked of the second agent at one moment.
#[derive(Clone)]
pub struct Wanted {
    pub layers: Vec<&'static Layer>,
    pub chosen_action: Option<Action>,
    /// A state at which to explain Q, and the actions to explain.
    pub explained: Option<(State, Vec<Move>)>,
    /// The step at which to explain it, if not the present one.
    pub explained_step: Option<usize>,
    pub backup: Option<Subject>,
    pub believed: Option<beliefs::Subject>,
    /// The rest are the same every time. In a graph, each probe may have its own step.
    pub steps_of_arrival: Option<Rc<[Option<usize>]>>,
    pub probes: Rc<[State]>,
    pub sites: Rc<[State]>,
    pub actions: Rc<[Move]>,
    pub shows_pairs: bool,
    pub horizon: usize,
}

impl PartialEq for Wanted {
    fn eq(&self, other: &Self) -> bool {
        let names = |wanted: &Self| wanted.layers.iter().map(|layer| layer.name).collect::<Vec<_>>();
        names(self) == names(other)
            && self.chosen_action == other.chosen_action
            && self.backup == other.backup
            && self.believed == other.believed
            && (&self.explained, self.explained_step) == (&other.explained, other.explained_step)
    }
}

pub struct Answer {
    /// One for each layer.
    pub shapes: Vec<Shape>,
    pub values: Option<ActionValues>,
    pub backup: Option<Explained>,
    pub beliefs: Option<Beliefs>,
}

impl Inquiry for Wanted {
    type Answer = Result<Answer>;

    async fn ask(&self, agent: &mut dyn ResumableAgent, now: Moment, step: &'static AlgorithmStep) -> Self::Answer {
        let Self { shows_pairs, chosen_action, .. } = *self;
        let mut shapes = Vec::new();
        for layer in &self.layers {
            if let Some(steps) = self.steps_of_arrival.as_ref().filter(|_| layer.name == Layer::VALUE.name) {
                shapes.push(arrivals::best_q(agent, &self.probes, steps, &self.actions).await?);
                continue;
            }
            let probes = self.probes.clone();
            let question = Question {
                layer: layer.name,
                now,
                step,
                probes,
                sites: self.sites.clone(),
                actions: self.actions.clone(),
                shows_pairs,
                chosen_action,
            };
            shapes.push(self.checked(layer, agent.show(&question).await?)?);
        }
        let backup = match self.backup {
            Some(subject) => subject.explain(agent, &self.actions).await?,
            None => None,
        };
        let beliefs = match &self.believed {
            Some(beliefs::Subject { pairs, step }) => {
                let moment = Moment { step: *step, time: now.time - now.step + step, ..now };
                Some(agent.beliefs(moment, pairs).await?)
                    .filter(|beliefs| beliefs.each.len() == pairs.len() && beliefs.steps <= self.horizon)
            }
            None => None,
        };
        let Some((state, actions)) = &self.explained else {
            return Ok(Answer { shapes, values: None, backup, beliefs });
        };
        let values = agent.explain(self.explained_step.unwrap_or(now.step), *state, actions).await?;
        Ok(Answer { shapes, values: (values.each.len() == actions.len()).then_some(values), backup, beliefs })
    }
}

impl Wanted {
    fn checked(&self, layer: &Layer, shape: Shape) -> Result<Shape> {
        let pairs = self.probes.len() * self.actions.len();
        let (given, needed) = match &shape {
            Shape::Field { values, .. } => (values.len(), self.probes.len()),
            Shape::Forecasts(forecasts) => (forecasts.len(), self.probes.len()),
            Shape::PairField { values, .. } => (values.len(), pairs),
            Shape::PairCells(cells) => (cells.len(), pairs),
            _ => return Ok(shape),
        };
        if given != needed {
            refuse!("The layer \"{}\" needs {needed} values, and the agent gave {given}.", layer.name);
        }
        Ok(shape)
    }
}
