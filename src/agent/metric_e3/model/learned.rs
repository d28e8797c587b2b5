//! The model learned from experiences alone: a pair does what its m nearest neighbours did.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::LocalModel;
use crate::agent::Forecast;
use crate::agent::latest_outcomes::LatestOutcomes;
use crate::metric::{PairIndex, PairMetric};
use crate::space::{Action, Bin, Experience, Outcome, State};
use crate::support::memory;
use crate::support::random::Random;

/// An outcome is a surprise if it is further from the neighbours' mean than this many times their spread.
const SURPRISE: f64 = 3.0;

pub struct Learned {
    metric: Rc<PairMetric>,
    m: usize,
    experiences: Vec<Experience>,
    index: PairIndex,
    /// How often each exact experience is in the list. More than m copies would add nothing.
    copies: FxHashMap<(Bin, Action, Bin, i64), usize>,
    /// Kept where the world may change back, and an outcome that has all its copies is then news again.
    latest: Option<LatestOutcomes>,
    /// The last question, and its answer: up to m distances and experiences, the nearest first.
    asked: Option<(State, Action, usize)>,
    nearest: Vec<(f64, usize)>,
}

impl Learned {
    pub fn new(metric: Rc<PairMetric>, alpha: f64, actions: usize, m: usize, adapts: bool) -> Self {
        let index = PairIndex::new(metric.clone(), alpha, actions);
        Self {
            metric,
            m,
            experiences: Vec::new(),
            index,
            copies: FxHashMap::default(),
            latest: adapts.then(LatestOutcomes::default),
            asked: None,
            nearest: Vec::new(),
        }
    }

    /// Fills `nearest`, and says whether the pair is known. Ties go to this very state, then to the latest.
    fn gather(&mut self, state: State, action: Action, epoch: usize) -> bool {
        if self.asked.replace((state, action, epoch)) != Some((state, action, epoch)) {
            self.nearest.clear();

            let mut limit = self.index.limit;
            self.index.narrowing(state, action, |id, stored, other| {
                if id >= epoch {
                    return limit;
                }
                let distance = self.metric.between_pairs((state, action), (stored, other), limit + 1e-7);
                let distance =
                    if distance < 1e-6 && other == action && stored.key() == state.key() { -1.0 } else { distance };
                if distance <= limit {
                    let place = self
                        .nearest
                        .partition_point(|&(known, later)| known < distance || (known == distance && later > id));
                    self.nearest.insert(place, (distance, id));
                    self.nearest.truncate(self.m);
                    limit = self.nearest.get(self.m - 1).map_or(limit, |farthest| farthest.0.max(0.0));
                }
                limit
            });
        }
        self.nearest.len() == self.m
    }

    /// Where one neighbour's move would lead from `state`.
    fn borrowed(&self, state: State, (distance, id): (f64, usize)) -> State {
        let neighbour = &self.experiences[id];
        if distance < 0.0 {
            return neighbour.next;
        }
        let aim = self.metric.space().moved_like(state, neighbour.state, neighbour.next);
        // Otherwise the planner would chase points inside walls for ever.
        if self.metric.between_states(state, aim, f64::MAX).is_finite() { aim } else { state }
    }

    fn rewards(&self) -> impl Iterator<Item = f64> {
        self.nearest.iter().map(|&(_, id)| self.experiences[id].reward)
    }

    fn mean_reward(&self) -> f64 {
        self.rewards().sum::<f64>() / self.m as f64
    }

    fn landings(&self, state: State) -> Vec<State> {
        self.nearest.iter().map(|&neighbour| self.borrowed(state, neighbour)).collect()
    }
}

impl LocalModel for Learned {
    fn epoch(&self) -> usize {
        self.experiences.len()
    }

    fn record(&mut self, experience: &Experience) {
        let &Experience { state, reward, next, .. } = experience;
        let action = experience.action.index();
        let copies = self.copies.entry((state.key(), action, next.key(), (reward * 1e7).round() as i64)).or_default();
        if self.latest.as_mut().is_some_and(|latest| latest.is_overturned_by(experience)) {
            *copies = 0;
        }
        if *copies < self.m {
            *copies += 1;
            self.index.insert(self.experiences.len(), state, action);
            self.experiences.push(*experience);
        }
    }

    fn bytes(&self) -> u64 {
        memory::list(self.experiences.len(), 104)
            + self.index.bytes()
            + memory::map(self.copies.len(), 88)
            + self.latest.as_ref().map_or(0, LatestOutcomes::bytes)
    }

    fn familiarity(&mut self, state: State, action: Action, epoch: usize) -> f64 {
        self.index.within(state, action, epoch).take(self.m).count() as f64 / self.m as f64
    }

    fn predict(&mut self, state: State, action: Action, epoch: usize, random: &mut Random) -> Option<Outcome> {
        self.gather(state, action, epoch).then(|| {
            let drawn = self.nearest[if self.m > 1 { random.below(self.m) } else { 0 }];
            Outcome { reward: self.mean_reward(), next: self.borrowed(state, drawn) }
        })
    }

    fn is_deterministic(&self) -> bool {
        self.m == 1
    }

    fn is_surprised(&mut self, experience: &Experience, epoch: usize) -> bool {
        if !self.gather(experience.state, experience.action.index(), epoch) {
            return true;
        }
        let landings = self.landings(experience.state);
        let reward = self.mean_reward();
        let centre = State::mean(&landings);
        let spread = landings.iter().map(|&landing| landing.gap(centre)).fold(0.0, f64::max);
        let reward_spread = self.rewards().map(|paid| (paid - reward).abs()).fold(0.0, f64::max);
        experience.next.gap(centre) > SURPRISE * spread + 1e-6
            || (experience.reward - reward).abs() > SURPRISE * reward_spread + 1e-6
    }

    fn forecast(&mut self, state: State, action: Action) -> Option<Forecast> {
        self.gather(state, action, self.epoch()).then(|| Forecast::Landing(State::mean(&self.landings(state))))
    }
}
