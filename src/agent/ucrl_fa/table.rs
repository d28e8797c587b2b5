//! Algorithm 1 of the paper: Q is exact at the pairs that were tried, and H everywhere else.

use rustc_hash::FxHashMap;

use super::learner::{Learner, Q_TABLES, numbered};
use crate::agent::{ActionValue, AgentContext};
use crate::space::{Action, Bin, Experience, Move, Pair, State};
use crate::support::error::Result;
use crate::support::memory::{self, Account};
use crate::support::work::{Job, Meter};

struct Entry {
    /// Each action's latest reward and next state.
    outcomes: Vec<Option<(f64, Bin)>>,
    /// The best Q by step. Empty while some action is untried, since the best is then the cap.
    best: Vec<f64>,
}

pub struct Table {
    horizon: usize,
    actions: usize,
    entries: FxHashMap<Bin, Entry>,
    /// The states with every action tried.
    exhausted: Vec<Bin>,
    has_news: bool,
    memory: Account,
    meter: Meter,
}

impl Table {
    pub fn new(context: &AgentContext) -> Self {
        let horizon = context.horizon;
        let actions = context.space.actions();
        let meter = context.meter.clone();
        Self {
            horizon,
            actions,
            entries: FxHashMap::default(),
            exhausted: Vec::new(),
            has_news: false,
            memory: meter.memory.account(Q_TABLES),
            meter,
        }
    }

    /// At the last step, Q is the reward, which is at most 1.
    fn cap(&self, step: usize) -> f64 {
        if step + 1 == self.horizon { 1.0 } else { self.horizon as f64 }
    }

    fn stored(&self, state: Bin, action: Action) -> Option<(f64, Bin)> {
        self.entries.get(&state)?.outcomes[action]
    }

    fn best(&self, step: usize, state: Bin) -> f64 {
        self.entries.get(&state).and_then(|entry| entry.best.get(step)).copied().unwrap_or(self.cap(step))
    }

    fn values(&self, step: usize, state: Bin) -> impl Iterator<Item = f64> {
        (0..self.actions).map(move |action| match self.stored(state, action) {
            None => self.cap(step),
            Some((reward, _)) if step + 1 == self.horizon => reward,
            Some((reward, next)) => self.cap(step).min(reward + self.best(step + 1, next)),
        })
    }
}

impl Learner for Table {
    fn add<'a>(&'a mut self, experiences: &'a [Experience]) -> Job<'a, Result<()>> {
        Box::pin(async move {
            self.has_news = false;
            for &Experience { state, action, reward, next, .. } in experiences {
                let fresh = || Entry { outcomes: vec![None; self.actions], best: Vec::new() };
                let entry = self.entries.entry(state.key()).or_insert_with(fresh);
                let outcome = Some((reward, next.key()));
                self.has_news |= std::mem::replace(&mut entry.outcomes[action.index()], outcome) != outcome;
                if entry.best.is_empty() && entry.outcomes.iter().all(Option::is_some) {
                    entry.best = vec![0.0; self.horizon];
                    self.exhausted.push(state.key());
                }
                let outcomes = self.entries.len() as u64 * (16 + 48 * self.actions as u64);
                let values = self.exhausted.len() as u64 * (80 + 8 * self.horizon as u64);
                self.memory.reserve(memory::map(self.entries.len(), 80) + outcomes + values)?;
                self.meter.spend(5).await;
            }
            Ok(())
        })
    }

    fn refit(&mut self, step: usize) -> Job<'_, Result<()>> {
        Box::pin(async move {
            for index in 0..if self.has_news { self.exhausted.len() } else { 0 } {
                let state = self.exhausted[index];
                let best = self.values(step, state).fold(0.0, f64::max);
                self.entries.entry(state).and_modify(|entry| entry.best[step] = best);
                self.meter.spend(3 * self.actions).await;
            }
            Ok(())
        })
    }

    fn action_values(&mut self, step: usize, state: State) -> Result<Vec<(Move, f64)>> {
        Ok(numbered(self.values(step, state.key())))
    }

    fn outcome(&self, pair: Pair) -> Option<(f64, State)> {
        let (reward, next) = self.stored(pair.state.key(), pair.action.index())?;
        Some((reward, State::of_key(next)))
    }

    fn values_at<'a>(&'a mut self, step: usize, probes: &'a [State]) -> Job<'a, Result<Vec<f64>>> {
        Box::pin(async move { Ok(probes.iter().map(|probe| self.best(step, probe.key())).collect()) })
    }

    fn explain(&self, step: usize, state: State, actions: &[Move]) -> Vec<ActionValue> {
        let values: Vec<_> = self.values(step, state.key()).collect();
        let reason = |&action: &Move| match (Pair::new(state, action), values[action.index()]) {
            (pair, q) if self.has_tried(pair) => ActionValue::exact(q, pair),
            (_, q) => ActionValue::unexplained(q),
        };
        actions.iter().map(reason).collect()
    }
}
