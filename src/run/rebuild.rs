//! What happens between two episodes: a change takes effect, the agent forgets, and the environment is reset.

use super::context::context_at;
use super::retraining::Retraining;
use super::{AgentState, Run};
use crate::agent::Trajectory;
use crate::experiment::Experiment;
use crate::support::random::Bookmark;

impl Run {
    pub(super) fn begin_episode(&mut self) {
        let episode = self.history.returns().len();
        if self.may_rebuild && episode < self.episodes {
            self.rebuild_agent(episode);
        }
        self.history.stand_at(self.env.reset());
        self.now = self.history.moment(self.history.len());
    }

    pub(super) fn note_checkpoint(&mut self) {
        let places = (self.env.places_in_streams(), self.bookmark.place());
        if self.checkpoints.last().is_none_or(|last| last.1 != places) {
            self.checkpoints.push((self.history.returns().len(), places));
        }
    }

    fn rebuild_agent(&mut self, episode: usize) {
        let experiment = self.env.experiment();
        let rebuild = experiment.rebuild(episode);
        let number = experiment.phase_of(episode);
        if rebuild.episode != episode || (episode == 0 && number == 0) {
            return;
        }
        let phase = experiment.phase(number);
        let mut context = context_at(experiment, rebuild, self.distance.clone(), &self.meter);
        context.bookmark = self.bookmark.clone();
        if experiment.episodes_of(number).start == episode {
            self.history.begin_phase(phase, phase.metric_with(self.distance.clone(), &self.meter), &self.meter.memory);
        }
        self.metric = context.metric.clone();
        // An external agent cannot be built again, and simply goes on.
        if !self.has_external_agent {
            self.agent = None;
            self.rescaling = context.rescaling;
            self.agent = Some(AgentState::Retraining(Retraining::new(phase, context, rebuild)));
        }
    }

    /// The run of another experiment, with as many of these steps as the two are known to share. It is for runs with
    /// no [`Plugins`](super::Plugins).
    #[must_use]
    pub fn branched(mut self, experiment: &Experiment) -> Self {
        let shared = self.experiment().episodes_shared_with(experiment);
        let is_on_the_way = self.history.len() < shared * self.horizon;
        // An agent is wholly made from the history only at a change, so only there can a run be taken up again.
        let latest_change = experiment.changes_after().filter(|&after| 0 < after && after <= shared).last();
        if matches!(self.agent, Some(AgentState::Stopped(_))) || (!is_on_the_way && latest_change.is_none()) {
            let optima = self.history.scores.optima.clone();
            drop(self);
            return Self::new(experiment).with_optima(&optima);
        }
        self.env.continue_as(experiment);
        self.episodes = experiment.episodes();
        self.may_rebuild = may_rebuild(experiment);
        let Some(after) = latest_change.filter(|_| !is_on_the_way) else {
            self.history.rescore(experiment);
            return self;
        };
        self.history.truncate(after);
        self.history.rescore(experiment);
        self.checkpoints.retain(|checkpoint| checkpoint.0 <= after);
        let (of_env, of_agent) = self.checkpoints[self.checkpoints.len() - 1].1;
        self.env.rewind(after, self.history.experience(after * self.horizon - 1), of_env);
        self.bookmark = Bookmark::at(of_agent);
        self.begin_episode();
        self
    }
}

pub(super) fn may_rebuild(experiment: &Experiment) -> bool {
    experiment.has_changes() || experiment.forget().is_some()
}
