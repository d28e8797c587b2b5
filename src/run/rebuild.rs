//! What happens between two episodes: a change takes effect, the agent forgets, and it goes back to the start.

use super::retraining::Retraining;
use super::{AgentState, Run};
use crate::experiment::Experiment;
use crate::space::State;

impl Run {
    pub(super) fn begin_episode(&mut self) {
        let episode = self.history.returns.len();
        if self.may_rebuild && episode < self.episodes {
            self.rebuild_agent(episode);
        }
        let arrival = self.history.moment(self.history.len()).state;
        // In one long life, only an agent that has been walled in is moved.
        if episode == 0 || self.resets || (self.may_rebuild && self.is_in_wall(arrival)) {
            self.history
                .stand_at(self.world.random_start(&mut self.streams.starts).unwrap_or_else(|| self.world.start()));
        }
        self.now = self.history.moment(self.history.len());
    }

    fn is_in_wall(&self, state: State) -> bool {
        self.world.clone().maze().is_some_and(|maze| !maze.grid.is_free(state.into()))
    }

    fn rebuild_agent(&mut self, episode: usize) {
        let rebuild = self.experiment.rebuild(episode);
        let number = self.experiment.phase_of(episode);
        if rebuild.episode != episode || (episode == 0 && number == 0) {
            return;
        }
        let phase = self.experiment.phase(number);
        let mut context = self.experiment.context_at(rebuild, self.distance.clone(), &self.meter);
        context.bookmark = self.streams.agents_bookmark();
        if self.experiment.episodes_of(number).start == episode {
            self.phase = number;
            self.world = phase.world().clone();
            self.history.begin_phase(phase, phase.metric_with(self.distance.clone(), &self.meter), &self.meter.memory);
        }
        self.metric = context.metric.clone();
        // An agent from elsewhere cannot be built again, and simply goes on.
        if !self.has_guest_agent {
            self.agent = None;
            self.agent =
                Some(AgentState::Inheriting(Retraining::new(phase.build_agent(context), rebuild, self.horizon)));
        }
    }

    /// The run of another experiment, with as many of these steps as the two are known to share.
    pub(crate) fn branched(mut self, experiment: &Experiment) -> Self {
        let shared = self.experiment.episodes_shared_with(experiment);
        let is_on_the_way = self.history.len() < shared * self.horizon;
        // An agent is wholly made from the history only at a change, so only there can a run be taken up again.
        let latest_change = experiment.changes_after().filter(|&after| after <= shared).last();
        if matches!(self.agent, Some(AgentState::Stopped(_)))
            || (!is_on_the_way && latest_change.is_none_or(|after| after == 0))
        {
            drop(self);
            return Self::new(experiment);
        }
        self.experiment = experiment.clone();
        self.episodes = experiment.episodes();
        self.may_rebuild = may_rebuild(experiment);
        if let Some(after) = latest_change.filter(|_| !is_on_the_way) {
            self.history.truncate(after);
            self.streams.rewind(after);
            self.begin_episode();
        }
        self
    }
}

pub(super) fn may_rebuild(experiment: &Experiment) -> bool {
    experiment.has_changes() || experiment.forget().is_some()
}
