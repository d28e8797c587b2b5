//! The agent's place, taken by a program in another language. It gets what a built-in agent gets, but for the sensor.

use std::cell::Cell;
use std::rc::Rc;

use serde::Serialize;

use super::Run;
use super::plugins::Plugins;
use crate::agent::{Agent, AgentContext, MetricAndFeatures, Moment, Trajectory};
use crate::experiment::Experiment;
use crate::space::{Experience, Move, Pair, Space, State};
use crate::support::error::Result;
use crate::support::random::Random;

/// What an external agent is told before the run.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Rules {
    /// How many actions there are, or 0 if they are continuous.
    pub actions: usize,
    /// The least and the greatest action, if they are continuous.
    pub range: Option<[f64; 2]>,
    /// The most steps in an episode.
    pub horizon: usize,
    /// The episodes in the run.
    pub episodes: usize,
    /// The least and the most that a step can pay, before any change.
    pub reward_range: [f64; 2],
}

/// An agent that the run does not call. Its program chooses each action here, and then steps the run.
pub struct ExternalAgent {
    /// What it is told before the run.
    pub rules: Rules,
    metric_and_features: MetricAndFeatures,
    space: Space,
    random: Random,
    chosen: Chosen,
}

/// Takes the action that was last put in its cell.
#[derive(Clone)]
struct Chosen(Rc<Cell<Move>>);

impl Agent for Chosen {
    fn act(&mut self, _now: Moment) -> Move {
        self.0.get()
    }

    fn observe(&mut self, _experience: &Experience) {}
}

impl ExternalAgent {
    /// A run of the experiment, and the agent that takes the place of its own.
    pub fn with_run(experiment: &Experiment, plugins: Plugins<'_>) -> Result<(Run, Self)> {
        let mut external = None;
        let run =
            Run::with_plugins(experiment, plugins.agent(|context| external.insert(Self::new(context)).chosen.clone()))?;
        Ok((run, external.expect("a new run has made its agent")))
    }

    fn new(context: AgentContext) -> Self {
        let AgentContext { horizon, episodes, reward_range, .. } = context;
        Self {
            rules: Rules { actions: context.actions(), range: context.action_range(), horizon, episodes, reward_range },
            chosen: Chosen(Rc::new(Cell::new(context.moves(2)[0]))),
            random: context.random(),
            metric_and_features: context.metric_and_features,
            space: context.space,
        }
    }

    /// Where its next step begins. Only now does it meet a change, so that it is told of the step before in that step's
    /// own terms.
    pub fn state_in(&mut self, run: &Run) -> State {
        if run.env.phase() > 0 {
            self.metric_and_features = MetricAndFeatures::new(run.metric.clone(), run.env.world().clone());
        }
        run.now.state
    }

    /// Where its latest step led. At an episode's end, that is not where the next begins.
    pub fn arrival_in(&self, run: &Run) -> State {
        run.history.len().checked_sub(1).map_or(run.now.state, |latest| run.history.experience(latest).next)
    }

    /// Sets the action that the run takes next. It fails if the world lacks that action.
    pub fn choose(&self, action: f64) -> Result<()> {
        self.chosen.0.set(self.space.checked_move(action)?);
        Ok(())
    }

    /// The run's metric and features.
    pub fn metric_and_features(&self) -> &MetricAndFeatures {
        &self.metric_and_features
    }

    /// The pair of a state and the action with this number or setting.
    pub fn pair(&self, state: State, action: f64) -> Result<Pair> {
        Ok(Pair::new(state, self.space.checked_move(action)?))
    }

    /// The distance between two states. It may be infinite.
    pub fn distance(&self, a: State, b: State) -> f64 {
        self.metric_and_features.metric.between_states(a, b, f64::MAX)
    }

    /// A number that is uniform on [0, 1), from the agent's own stream.
    pub fn uniform(&mut self) -> f64 {
        self.random.uniform()
    }

    /// An action that is drawn uniformly from the same stream.
    pub fn random_action(&mut self) -> f64 {
        self.space.random_move(&mut self.random).number()
    }
}
