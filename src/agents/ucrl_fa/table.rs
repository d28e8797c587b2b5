//! Algorithm 1 of the paper: Q is exact at the pairs that were tried, and H everywhere else.
//!
//! A refit visits only the states that have a new outcome, or lead to one whose value has changed.

use rustc_hash::FxHashMap;

use super::learner::{Learner, Q_TABLES, numbered};
use crate::agent::{ActionValue, AgentContext};
use crate::space::{Bin, Experience, Move, Pair, State};
use crate::support::error::Result;
use crate::support::memory::{self, Account};
use crate::support::work::{Job, Meter};

#[derive(Default)]
struct Entry {
    key: Bin,
    /// Each action's latest reward, and the number of its next state. Empty until some action is tried.
    outcomes: Vec<Option<(f64, usize)>>,
    /// The best Q by step. Empty while some action is untried, since the best is then the cap.
    best: Vec<f64>,
    /// The states that have led here, among those with every action tried.
    predecessors: Vec<usize>,
}

pub struct QTable {
    horizon: usize,
    actions: usize,
    numbers: FxHashMap<Bin, usize>,
    entries: Vec<Entry>,
    /// How many states have some action tried, and how many have all.
    tried: u64,
    fully_tried: u64,
    /// Among states with every action tried: those with a new outcome, and those whose best Q the last refit changed.
    with_new_outcome: Vec<usize>,
    changed: Vec<usize>,
    memory: Account,
    meter: Meter,
}

impl QTable {
    pub fn new(context: &AgentContext) -> Self {
        Self {
            horizon: context.horizon,
            actions: context.space.actions(),
            numbers: FxHashMap::default(),
            entries: Vec::new(),
            tried: 0,
            fully_tried: 0,
            with_new_outcome: Vec::new(),
            changed: Vec::new(),
            memory: context.meter.memory.account(Q_TABLES),
            meter: context.meter.clone(),
        }
    }

    /// At the last step, Q is the reward, which is at most 1.
    fn cap(&self, step: usize) -> f64 {
        if step + 1 == self.horizon { 1.0 } else { self.horizon as f64 }
    }

    fn find(&self, state: State) -> Option<&Entry> {
        self.numbers.get(&state.key()).map(|&number| &self.entries[number])
    }

    fn number_of(&mut self, state: State) -> usize {
        *self.numbers.entry(state.key()).or_insert_with_key(|&key| {
            self.entries.push(Entry { key, ..Entry::default() });
            self.entries.len() - 1
        })
    }

    fn best(&self, step: usize, entry: Option<&Entry>) -> f64 {
        entry.and_then(|entry| entry.best.get(step)).copied().unwrap_or(self.cap(step))
    }

    fn values(&self, step: usize, entry: Option<&Entry>) -> impl Iterator<Item = f64> {
        (0..self.actions).map(move |action| match entry.and_then(|entry| *entry.outcomes.get(action)?) {
            None => self.cap(step),
            Some((reward, _)) if step + 1 == self.horizon => reward,
            Some((reward, next)) => self.cap(step).min(reward + self.best(step + 1, Some(&self.entries[next]))),
        })
    }

    fn record(&mut self, experience: &Experience) {
        let [state, next] = [experience.state, experience.next].map(|state| self.number_of(state));
        let outcomes = &mut self.entries[state].outcomes;
        self.tried += u64::from(outcomes.is_empty());
        outcomes.resize(self.actions, None);
        let outcome = (experience.reward, next);
        if outcomes[experience.action.index()].replace(outcome) == Some(outcome) || outcomes.contains(&None) {
            return;
        }
        for (_, next) in outcomes.clone().into_iter().flatten() {
            if !self.entries[next].predecessors.contains(&state) {
                self.entries[next].predecessors.push(state);
            }
        }
        if self.entries[state].best.is_empty() {
            self.entries[state].best = (0..self.horizon).map(|step| self.cap(step)).collect();
            self.fully_tried += 1;
        }
        self.with_new_outcome.push(state);
    }

    fn bytes(&self) -> u64 {
        let actions = self.actions as u64;
        let states = memory::map(self.entries.len(), 40) + memory::list(self.entries.len(), 104);
        states + self.tried * (16 + 24 * actions) + self.fully_tried * (16 + 8 * self.horizon as u64 + 32 * actions)
    }
}

impl Learner for QTable {
    fn add<'a>(&'a mut self, experiences: &'a [Experience]) -> Job<'a, Result<()>> {
        Box::pin(async move {
            self.with_new_outcome.clear();
            self.changed.clear();
            for experience in experiences {
                self.record(experience);
                self.memory.reserve(self.bytes())?;
                self.meter.spend(5).await;
            }
            Ok(())
        })
    }

    fn refit(&mut self, step: usize) -> Job<'_, Result<()>> {
        Box::pin(async move {
            let predecessors = self.changed.drain(..).flat_map(|state| &self.entries[state].predecessors);
            let mut stale: Vec<_> = predecessors.chain(&self.with_new_outcome).copied().collect();
            stale.sort_unstable();
            stale.dedup();
            for state in stale {
                let best = self.values(step, Some(&self.entries[state])).fold(0.0, f64::max);
                if std::mem::replace(&mut self.entries[state].best[step], best) != best {
                    self.changed.push(state);
                }
                self.meter.spend(3 * self.actions).await;
            }
            Ok(())
        })
    }

    fn action_values(&mut self, step: usize, state: State) -> Result<Vec<(Move, f64)>> {
        Ok(numbered(self.values(step, self.find(state))))
    }

    fn outcome(&self, pair: Pair) -> Option<(f64, State)> {
        let (reward, next) = (*self.find(pair.state)?.outcomes.get(pair.action.index())?)?;
        Some((reward, State::of_key(self.entries[next].key)))
    }

    fn values_at<'a>(&'a mut self, step: usize, probes: &'a [State]) -> Job<'a, Result<Vec<f64>>> {
        Box::pin(async move { Ok(probes.iter().map(|&probe| self.best(step, self.find(probe))).collect()) })
    }

    fn explain(&self, step: usize, state: State, actions: &[Move]) -> Vec<ActionValue> {
        let values: Vec<_> = self.values(step, self.find(state)).collect();
        let reason = |&action: &Move| match (Pair::new(state, action), values[action.index()]) {
            (pair, q) if self.has_tried(pair) => ActionValue::exact(q, pair),
            (_, q) => ActionValue::unexplained(q),
        };
        actions.iter().map(reason).collect()
    }
}
