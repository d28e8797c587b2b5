//! Algorithm 2 with any oracle. After an episode that changes the buffer, every step is fitted from scratch.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::algorithm;
use super::learner::{Cap, EVEN_CHOICES, Learner, Q_TABLES};
use super::oracle::Oracle;
use crate::agent::{ActionValue, AgentContext};
use crate::space::{Bin, Experience, Move, Pair, Space, State};
use crate::support::error::{Result, refuse};
use crate::support::memory::{self, Account};
use crate::support::work::{Job, Meter};

pub struct Refitted {
    oracle: Box<dyn Oracle>,
    space: Space,
    caps: Vec<f64>,
    /// Each distinct pair, with its latest outcome.
    buffer: Vec<Experience>,
    by_key: FxHashMap<(Bin, i64), usize>,
    has_new: bool,
    memory: Account,
    meter: Meter,
}

impl Refitted {
    pub fn new(oracle: Box<dyn Oracle>, cap: Cap, context: &AgentContext) -> Self {
        let space = context.space.clone();
        let caps = cap.by_step(context.horizon);
        let meter = context.meter.clone();
        Self {
            oracle,
            space,
            caps,
            buffer: Vec::new(),
            by_key: FxHashMap::default(),
            has_new: false,
            memory: meter.memory.account(Q_TABLES),
            meter,
        }
    }

    fn q(&self, step: usize, pair: Pair) -> f64 {
        if self.buffer.is_empty() { self.caps[step] } else { self.oracle.q(step, pair) }
    }

    fn choices(&self, step: usize, state: State) -> Result<Vec<(Move, f64)>> {
        let peaks = self.space.continuum().filter(|_| !self.buffer.is_empty()).and_then(|action_range| {
            let peaks = self.oracle.peaks(step, state).filter(|peaks| !peaks.is_empty())?;
            Some(peaks.into_iter().map(|peak| Move::Real(peak.max(action_range.low).min(action_range.high))).collect())
        });
        let actions = peaks.unwrap_or_else(|| self.space.moves(EVEN_CHOICES));
        self.meter.charge(4 * actions.len());
        let choice = |action| match self.q(step, Pair::new(state, action)) {
            q if q.is_finite() => Ok((action, q)),
            q => refuse!("The oracle gave Q = {q} at step {}.", step + 1),
        };
        actions.into_iter().map(choice).collect()
    }

    fn best(&self, step: usize, state: State) -> Result<f64> {
        Ok(self.choices(step, state)?.into_iter().map(|choice| choice.1).fold(f64::MIN, f64::max))
    }

    fn check_memory(&self) -> Result<()> {
        let samples = self.buffer.len();
        let buffer = memory::list(samples, 104 + 8) + memory::map(samples, 48 + 40);
        self.memory.reserve(self.oracle.bytes() + buffer)
    }

    async fn refit_step(&mut self, step: usize) -> Result<()> {
        if !self.has_new {
            return Ok(());
        }
        let mut targets = Vec::new();
        let mut later = FxHashMap::<Bin, f64>::default();
        for sample in &self.buffer {
            // Many samples lead to the same state, so its best Q is cached.
            let best_q = |step, next: State| match later.entry(next.key()) {
                Entry::Occupied(known) => Ok(*known.get()),
                Entry::Vacant(unknown) => Ok(*unknown.insert(self.best(step, next)?)),
            };
            targets.push(algorithm::target(sample, step, self.caps.len(), best_q)?);
            self.meter.spend(3).await;
        }
        self.oracle.fit(step, &targets, self.caps[step]);
        self.meter.spend(20 * targets.len()).await;
        self.check_memory()
    }
}

impl Learner for Refitted {
    fn add<'a>(&'a mut self, experiences: &'a [Experience]) -> Job<'a, Result<()>> {
        Box::pin(async move {
            self.has_new = self.oracle.is_incremental();
            for experience in experiences {
                let number = *self.by_key.entry(experience.pair().key()).or_insert(self.buffer.len());
                if number == self.buffer.len() {
                    self.check_memory()?;
                    self.oracle.add(experience.pair());
                    self.buffer.push(*experience);
                    self.has_new = true;
                }
                let known = &mut self.buffer[number];
                if known.next.key() != experience.next.key() || (known.reward - experience.reward).abs() > 1e-6 {
                    known.reward = experience.reward;
                    known.next = experience.next;
                    self.has_new = true;
                }
                self.meter.spend(5).await;
            }
            Ok(())
        })
    }

    fn refit(&mut self, step: usize) -> Job<'_, Result<()>> {
        Box::pin(self.refit_step(step))
    }

    fn is_incremental(&self) -> bool {
        self.oracle.is_incremental()
    }

    fn action_values(&mut self, step: usize, state: State) -> Result<Vec<(Move, f64)>> {
        self.choices(step, state)
    }

    fn outcome(&self, pair: Pair) -> Option<(f64, State)> {
        let sample = &self.buffer[*self.by_key.get(&pair.key())?];
        Some((sample.reward, sample.next))
    }

    fn values_at<'a>(&'a mut self, step: usize, probes: &'a [State]) -> Job<'a, Result<Vec<f64>>> {
        Box::pin(async move {
            let mut values = Vec::new();
            for &probe in probes {
                values.push(self.best(step, probe)?);
                self.meter.spend(1).await;
            }
            Ok(values)
        })
    }

    fn explain(&self, step: usize, state: State, actions: &[Move]) -> Vec<ActionValue> {
        actions.iter().map(|&action| ActionValue::unexplained(self.q(step, Pair::new(state, action)))).collect()
    }
}
