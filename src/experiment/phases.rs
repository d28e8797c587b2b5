//! What holds in each episode of a run that changes or forgets. Episodes and phases count from 0.

use std::ops::Range;
use std::rc::Rc;

use super::Experiment;
use crate::agent::sensor_access::Ground;
use crate::agent::{AgentContext, FORGET};
use crate::metric::Metric;
use crate::optimum::Optimum;
use crate::optimum::regret::Baseline;
use crate::support::work::Meter;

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

    /// What that agent is given. `distance` takes the place of the experiment's own, if there is one.
    pub(crate) fn context_at(&self, rebuild: Rebuild, distance: Option<Rc<dyn Metric>>, meter: &Meter) -> AgentContext {
        let number = self.phase_of(rebuild.episode);
        let present = self.phase(number);
        let metric = present.metric_with(distance.clone(), meter);
        let context =
            AgentContext::new(&present.built, metric, [self.horizon(), self.episodes()], self.seed(), meter.clone());
        let ground = |(phase, episodes): (&Self, usize)| {
            let among_its_walls =
                Self { world: phase.world.clone(), built: phase.built.clone(), ..present.first_phase() };
            Ground {
                world: phase.built.clone(),
                metric: among_its_walls.metric_with(distance.clone(), meter),
                steps: episodes * self.horizon(),
            }
        };
        let earlier = if present.capabilities().has_sensor { self.earlier_worlds(rebuild) } else { Vec::new() };
        AgentContext {
            sensor_access: context.sensor_access.preceded_by(earlier.into_iter().map(ground).collect()),
            adapts: number > 0 || present.forget().is_some(),
            ..context
        }
    }

    /// The worlds that the agent remembers from before the present one, and for how many episodes each.
    fn earlier_worlds(&self, rebuild: Rebuild) -> Vec<(&Self, usize)> {
        let present = self.phase_of(rebuild.episode);
        let mut worlds: Vec<(&Self, usize)> = Vec::new();
        for (number, phase) in self.phases().enumerate().take(present + 1) {
            let episodes = self.episodes_of(number);
            let kept = episodes.end.saturating_sub(episodes.start.max(rebuild.oldest_kept));
            match worlds.last_mut() {
                Some(last) if last.0.world == phase.world => last.1 += kept,
                _ if kept > 0 => worlds.push((phase, kept)),
                _ => {}
            }
        }
        worlds.pop();
        worlds
    }

    /// One for each phase. `optimum_of` is asked once for each distinct world.
    pub(crate) fn optima_by<T: Clone>(&self, mut optimum_of: impl FnMut(&Self) -> T) -> Vec<T> {
        let mut optima: Vec<T> = Vec::new();
        for phase in self.phases() {
            let twin = self.phases().zip(&optima).find(|(earlier, _)| earlier.has_same_optimum(phase));
            optima.push(twin.map_or_else(|| optimum_of(phase), |twin| twin.1.clone()));
        }
        optima
    }

    /// From each phase's optimum.
    pub(crate) fn baseline(&self, optima: &[Optimum]) -> Baseline {
        let later = self.changes_after().zip(optima[1..].iter().map(|optimum| optimum.lower));
        Baseline { first: optima[0].lower, later: later.collect() }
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
