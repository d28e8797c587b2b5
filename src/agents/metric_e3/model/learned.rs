//! The model learned from experiences alone: a pair does what its m nearest neighbours did.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::LocalModel;
use super::nearest::{Nearest, Neighbour};
use crate::agent::Forecast;
use crate::agents::latest_outcomes::LatestOutcomes;
use crate::metric::PairMetric;
use crate::space::{Action, Bin, Experience, Outcome, State};
use crate::support::memory;
use crate::support::random::Random;

/// An outcome is a surprise if it is further from the neighbours' mean than this many times their spread.
const SURPRISE: f64 = 3.0;

/// Which experiences of one exact pair are stored. Ties among neighbours go to the latest. So if a noisy world has few
/// outcomes, dropping repeats would make the rare ones seem common.
#[derive(Clone, Copy, PartialEq)]
pub enum Kept {
    /// Up to m of each outcome. More would add nothing.
    Copies,
    /// The first m, whatever their outcomes.
    FirstTries,
    All,
}

pub struct Learned {
    m: usize,
    moves: Moves,
    nearest: Nearest,
    kept: Kept,
    /// How often each exact experience is in the list, or under [`Kept::FirstTries`] each exact pair.
    copies: FxHashMap<(Bin, Action, Bin, i64), usize>,
    /// Detects changed outcomes. If the world changes back, an outcome that already has m copies must be stored again.
    latest: Option<LatestOutcomes>,
}

impl Learned {
    pub fn new(metric: Rc<PairMetric>, alpha: f64, actions: usize, m: usize, kept: Kept, adapts: bool) -> Self {
        Self {
            m,
            kept,
            nearest: Nearest::new(metric.clone(), alpha, actions, m),
            moves: Moves { metric, experiences: Vec::new() },
            copies: FxHashMap::default(),
            latest: (adapts && kept == Kept::Copies).then(LatestOutcomes::default),
        }
    }
}

/// The stored experiences. A prediction applies a neighbour's displacement to the state that was asked about.
struct Moves {
    metric: Rc<PairMetric>,
    experiences: Vec<Experience>,
}

impl Moves {
    /// Where one neighbour's move would lead from `state`.
    #[inline]
    fn next_state(&self, state: State, neighbour: &Neighbour) -> State {
        let experience = &self.experiences[neighbour.id as usize];
        if neighbour.distance < 0.0 {
            return experience.next;
        }
        let aim = self.metric.space().moved_like(state, experience.state, experience.next);
        // A move into a wall stays put. Otherwise the planner would chase points inside walls for ever.
        let is_clear = neighbour.is_clear.get_or_init(|| self.metric.between_states(state, aim, f64::MAX).is_finite());
        if *is_clear { aim } else { state }
    }

    fn rewards(&self, neighbours: &[Neighbour]) -> impl Iterator<Item = f64> {
        neighbours.iter().map(|neighbour| self.experiences[neighbour.id as usize].reward)
    }

    fn mean_reward(&self, neighbours: &[Neighbour]) -> f64 {
        self.rewards(neighbours).sum::<f64>() / neighbours.len() as f64
    }

    fn next_states(&self, state: State, neighbours: &[Neighbour]) -> Vec<State> {
        neighbours.iter().map(|neighbour| self.next_state(state, neighbour)).collect()
    }
}

impl LocalModel for Learned {
    fn epoch(&self) -> usize {
        self.moves.experiences.len()
    }

    fn record(&mut self, experience: &Experience) {
        let (state, action) = (experience.state, experience.action.index());
        let (next, reward) = if self.kept == Kept::Copies { experience.outcome().key() } else { Default::default() };
        let copies = self.copies.entry((state.key(), action, next, reward)).or_default();
        if self.latest.as_mut().is_some_and(|latest| latest.is_contradicted_by(experience)) {
            *copies = 0;
        }
        if *copies < self.m || self.kept == Kept::All {
            *copies += 1;
            self.nearest.add(state, action);
            self.moves.experiences.push(*experience);
        }
    }

    fn bytes(&self) -> u64 {
        memory::list(self.moves.experiences.len(), 104)
            + self.nearest.bytes()
            + memory::map(self.copies.len(), 88)
            + self.latest.as_ref().map_or(0, LatestOutcomes::bytes)
    }

    fn familiarity(&mut self, state: State, action: Action, epoch: usize) -> f64 {
        self.nearest.count(state, action, epoch) as f64 / self.m as f64
    }

    #[inline(always)]
    fn predict(&mut self, state: State, action: Action, epoch: usize, random: &mut Random) -> Option<Outcome> {
        let neighbours = self.nearest.of(state, action, epoch)?;
        let drawn = &neighbours[if self.m > 1 { random.below(self.m) } else { 0 }];
        Some(Outcome { reward: self.moves.mean_reward(neighbours), next: self.moves.next_state(state, drawn) })
    }

    fn is_deterministic(&self) -> bool {
        self.m == 1
    }

    fn is_surprised(&mut self, experience: &Experience, epoch: usize) -> bool {
        let Some(neighbours) = self.nearest.of(experience.state, experience.action.index(), epoch) else { return true };
        let predicted = self.moves.next_states(experience.state, neighbours);
        let reward = self.moves.mean_reward(neighbours);
        let centre = State::mean(&predicted);
        let spread = predicted.iter().map(|&next| next.gap(centre)).fold(0.0, f64::max);
        let reward_spread = self.moves.rewards(neighbours).map(|paid| (paid - reward).abs()).fold(0.0, f64::max);
        experience.next.gap(centre) > SURPRISE * spread + 1e-6
            || (experience.reward - reward).abs() > SURPRISE * reward_spread + 1e-6
    }

    fn forecast(&mut self, state: State, action: Action) -> Option<Forecast> {
        let neighbours = self.nearest.of(state, action, self.epoch())?;
        Some(Forecast::Landing(State::mean(&self.moves.next_states(state, neighbours))))
    }
}
