//! What holds in each episode of a run that changes or forgets. Episodes and phases count from 0.

use std::ops::Range;

use super::Experiment;
use crate::agent::FORGET;
use crate::world::Rescaling;

/// The building of an agent: at the start, at each change, and whenever it forgets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rebuild {
    /// The first episode that it plays.
    pub episode: usize,
    /// It is told the episodes from this one up to that.
    pub oldest_kept: usize,
}

impl Experiment {
    pub(crate) fn has_changes(&self) -> bool {
        !self.changes.is_empty()
    }

    /// Whether any of its worlds depends on chance.
    pub(crate) fn has_luck(&self) -> bool {
        self.phases().any(|phase| phase.built.is_noisy())
    }

    /// For each change, the episodes before it.
    pub(crate) fn changes_after(&self) -> impl Iterator<Item = usize> {
        self.changes.iter().map(|change| change.after)
    }

    /// The world, metric and agent of one phase. Those of the first are this experiment's own.
    pub(crate) fn phase(&self, number: usize) -> &Self {
        number.checked_sub(1).map_or(self, |change| &self.changes[change].phase)
    }

    pub(crate) fn phases(&self) -> impl Iterator<Item = &Self> {
        (0..=self.changes.len()).map(|number| self.phase(number))
    }

    pub(crate) fn phase_of(&self, episode: usize) -> usize {
        self.changes.partition_point(|change| change.after <= episode)
    }

    /// The phase that is shown after this many steps. Between two episodes, that is the earlier one's.
    pub(crate) fn phase_shown(&self, steps: usize) -> usize {
        if self.has_changes() { self.phase_of(steps.saturating_sub(1) / self.horizon()) } else { 0 }
    }

    pub(crate) fn episodes_of(&self, phase: usize) -> Range<usize> {
        let first = phase.checked_sub(1).map_or(0, |change| self.changes[change].after);
        first..self.changes.get(phase).map_or_else(|| self.episodes(), |change| change.after)
    }

    /// The episodes for which this phase's agent keeps an experience, unless that is for ever.
    pub(crate) fn forget(&self) -> Option<usize> {
        self.agent.settings.count(&FORGET).filter(|&episodes| episodes > 0)
    }

    /// Of the agent that plays this episode. What has been forgotten stays so, whatever the settings become.
    pub(crate) fn rebuild(&self, episode: usize) -> Rebuild {
        let present = self.phase_of(episode);
        let oldest_in = |phase: usize| {
            let latest = episode.min(self.episodes_of(phase).end.saturating_sub(1));
            self.phase(phase).forget().map_or(0, |kept| latest.saturating_sub(kept))
        };
        let oldest_kept = (0..=present).map(oldest_in).max().unwrap_or(0);
        let has_just_forgotten = oldest_kept > 0 && oldest_in(present) == oldest_kept;
        Rebuild { episode: if has_just_forgotten { episode } else { self.episodes_of(present).start }, oldest_kept }
    }

    /// Of the agent that is shown after this many steps.
    pub(crate) fn rebuild_shown(&self, steps: usize) -> Rebuild {
        self.rebuild(steps.saturating_sub(1) / self.horizon())
    }

    /// The least and the most that a step can pay, in this phase or an earlier one.
    pub(crate) fn reward_range(&self, phase: usize) -> [f64; 2] {
        let ranges = self.phases().take(phase.saturating_add(1)).map(|phase| phase.built.reward_range());
        ranges.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).expect("there is a first phase")
    }

    /// What is done to rewards for this phase's agent. It is told of the earlier phases too, so their rewards must fit.
    pub(crate) fn rescaling(&self, phase: usize) -> Rescaling {
        let needs_it = self.phase(phase).agent_description().has_unit_rewards;
        if needs_it { Rescaling::of(self.reward_range(phase)) } else { Rescaling::NONE }
    }

    /// The episodes for which this run and another take the same steps, as far as their documents tell.
    pub(crate) fn episodes_shared_with(&self, other: &Self) -> usize {
        let beginning = |experiment: &Self| {
            let mut document = experiment.first_document();
            document.shift_remove(super::EPISODES.name);
            document
        };
        if beginning(self) != beginning(other) {
            return 0;
        }
        let alike = self
            .changes
            .iter()
            .zip(&other.changes)
            .take_while(|(a, b)| (a.after, &a.fields) == (b.after, &b.fields))
            .count();
        self.episodes_of(alike).end.min(other.episodes_of(alike).end)
    }
}
