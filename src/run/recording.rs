//! A run's actions, and the experiment that replays them.

use serde_json::{Value, json};

use super::Run;
use super::env::Env;
use super::report::Tally;
use crate::agent::Trajectory;
use crate::agents::replay::{ACTIONS, KIND, NAME, OWN_METRIC, RESET};
use crate::experiment::Experiment;
use crate::param::exactly;
use crate::score::{Optima, Scorekeeper};
use crate::support::error::{Error, Result, refuse};
use crate::support::text::whole;

impl Run {
    /// The finished episodes as an experiment whose agent is `replay`, under this name. It has the same digest as those
    /// episodes, and a link even if the run's own agent has none. It fails before the first episode has ended, and if
    /// the actions are too many for a link.
    pub fn recording(&self, name: &str) -> Result<Experiment> {
        self.experiment().replaying(name, &self.actions(), self.distance.is_some())
    }

    /// The actions of the finished episodes, with a full horizon of them for each.
    pub fn actions(&self) -> Vec<f64> {
        let times = 0..self.history.len() / self.horizon * self.horizon;
        times.map(|time| self.history.experience(time).action.number()).collect()
    }
}

impl Experiment {
    /// With the agent `replay`, which takes these actions under this name. There must be a full horizon of them for each
    /// episode. `has_own_metric` says that they were chosen under an external metric.
    pub fn replaying(&self, name: &str, actions: &[f64], has_own_metric: bool) -> Result<Self> {
        let episodes = actions.len() / self.horizon();
        if episodes == 0 {
            refuse!("No episode has ended yet, so there is nothing to replay.");
        }
        let actions: Value = actions.iter().copied().map(exactly).collect();
        let agent = json!({
            "kind": KIND.about.name,
            NAME.name: name,
            ACTIONS.name: actions,
            RESET.name: self.resets(),
            OWN_METRIC.name: has_own_metric,
        });
        let recorded = self.with_agent(agent, episodes);
        recorded.map_err(|error| Error::new(format!("No link can replay this run. {error}")))
    }
}

/// Keeps the score and the actions of an [`Env`]'s episodes. Those that do not reach their end are left out.
#[derive(Clone)]
pub struct Recorder {
    scores: Scorekeeper,
    actions: Vec<f64>,
    /// That of the noise, when the first episode ended.
    seed: u32,
    /// The most episodes that a run can have, and whether there have been more.
    limit: usize,
    is_full: bool,
}

/// What a [`Recorder`] has kept.
#[non_exhaustive]
pub struct Recording {
    /// With as many episodes as were recorded.
    pub experiment: Experiment,
    /// Their results.
    pub tally: Tally,
    /// As [`Run::actions`] has them.
    pub actions: Vec<f64>,
    /// The seed of their noise.
    pub seed: u32,
}

impl Recorder {
    /// Puts the environment back to its beginning, with the noise of its experiment's seed. A reset is due next.
    pub fn begin(env: &mut Env) -> Result<Self> {
        if env.experiment().has_changes() && env.episodes_done() > 0 {
            refuse!(
                "This world changes as its episodes end, so it can be recorded only from its first. Make a new one."
            );
        }
        *env = Env::new(env.experiment());
        let scores = Scorekeeper::new(env.experiment(), Optima::default());
        let limit = env.experiment().most_episodes();
        Ok(Self { scores, actions: Vec::new(), seed: env.seed(), limit, is_full: false })
    }

    /// Due after each step.
    pub fn follow(&mut self, env: &Env) {
        self.is_full |= env.is_over() && self.scores.returns.len() == self.limit;
        if self.is_full || !env.is_over() {
            return;
        }
        if self.scores.returns.is_empty() {
            self.seed = env.seed();
        }
        self.scores.record(env.experiment(), env.episode());
        let filler = std::iter::repeat(env.world().space().moves(2)[0]);
        let actions = env.episode().iter().map(|experience| experience.action).chain(filler);
        self.actions.extend(actions.take(env.experiment().horizon()).map(|action| action.number()));
    }

    pub(crate) fn returns(&self) -> &[f64] {
        &self.scores.returns
    }

    /// The episodes so far. It fails if there have been more than a run can have.
    pub fn recording(&self, env: &Env) -> Result<Recording> {
        if self.is_full {
            refuse!("The recording has passed the limit of {} episodes of this horizon.", whole(self.limit));
        }
        Ok(Recording {
            experiment: env.experiment().without_agent_for(self.scores.returns.len().max(1))?,
            tally: Tally::of(&self.scores, &**env.world(), &[]),
            actions: self.actions.clone(),
            seed: self.seed,
        })
    }
}
