//! The nearest-neighbour oracle for finitely many actions, equation (4):
//! Q_h(x) = min(cap, min_j target_j + L₁·d(x, x_j)).
//!
//! Q is kept at the distinct states seen so far, and a refit moves only the targets that changed.

mod envelope;

use std::rc::Rc;

use super::learner::{Learner, numbered};
use super::neighbours::{LANES, Neighbours, Row, Slot};
use super::params::{self, INTERPOLATE, LIPSCHITZ};
use crate::agent::{Equipment, Reason};
use crate::error::Result;
use crate::metric::PairMetric;
use crate::param::Settings;
use crate::space::{Action, Experience, Move, Pair, State};
use crate::work::{Job, Meter};
use envelope::{BYTES_PER_BLOCK, Envelope};

type Sample = (Slot, Action);

/// Q at one step of the episode.
struct Layer {
    cap: f64,
    /// The cap, or less if the metric has a ceiling, which puts every sample within reach of every pair.
    roof: f64,
    /// One for each action, over that action's samples.
    envelopes: Vec<Envelope>,
    /// The highest Q at each slot.
    best: Vec<f64>,
}

/// What a refit carries from one step to the step before it.
#[derive(Default)]
struct Changes {
    /// Pairs whose outcome is new, and so is their target at every step.
    samples: Vec<Sample>,
    /// States whose best Q changed at the step just refitted.
    states: Vec<Slot>,
}

pub struct FiniteNearest {
    metric: Rc<PairMetric>,
    lipschitz: f64,
    interpolate: bool,
    actions: usize,
    neighbours: Neighbours,
    /// The buffer: each tried pair's latest reward and next state, by slot and action.
    outcomes: Vec<Option<(f64, Slot)>>,
    /// By slot, the pairs that have led there.
    sources: Vec<Vec<Sample>>,
    layers: Vec<Layer>,
    changes: Changes,
    probe_rows: Vec<Row>,
    meter: Meter,
}

impl FiniteNearest {
    pub fn new(settings: &Settings, given: &Equipment) -> Self {
        let (horizon, actions, lipschitz) = (given.horizon, given.space.actions(), settings.number(&LIPSCHITZ));
        let layer = |cap| Layer { cap, roof: cap, envelopes: Vec::new(), best: Vec::new() };
        Self {
            neighbours: Neighbours::new(given.metric.clone(), lipschitz, horizon as f64, given.space.stride),
            metric: given.metric.clone(),
            lipschitz,
            interpolate: settings.is_on(&INTERPOLATE),
            actions,
            outcomes: Vec::new(),
            sources: Vec::new(),
            layers: params::cap(settings).by_step(horizon).into_iter().map(layer).collect(),
            changes: Changes::default(),
            probe_rows: Vec::new(),
            meter: given.meter.clone(),
        }
    }

    async fn add_samples(&mut self, experiences: &[Experience]) -> Result<()> {
        let mut samples = Vec::new();
        for experience in experiences {
            let pair = (self.slot_of(experience.state)?, experience.action.index());
            let next = self.slot_of(experience.next)?;
            let outcome = &mut self.outcomes[pair.0 * self.actions + pair.1];
            // The same state, reached another way, pays the same only up to rounding.
            if outcome.is_none_or(|(reward, known)| known != next || (reward - experience.reward).abs() > 1e-9) {
                *outcome = Some((experience.reward, next));
                self.sources[next].push(pair);
                samples.push(pair);
            }
            self.meter.spend(5).await;
        }
        self.changes = Changes { samples, states: Vec::new() };
        Ok(())
    }

    async fn refit_step(&mut self, step: usize) {
        let changes = &self.changes;
        if changes.samples.is_empty() {
            return;
        }
        let upstream = changes.states.iter().flat_map(|&state| &self.sources[state]);
        let mut by_action = vec![Vec::new(); self.actions];
        changes.samples.iter().chain(upstream).for_each(|&(slot, action)| by_action[action].push(slot));
        let mut touched = Vec::new();
        for (action, slots) in by_action.iter().enumerate() {
            self.move_cones(step, action, slots, &mut touched).await;
        }
        if self.metric.ceiling().is_finite() {
            let layer = &mut self.layers[step];
            let lowest = layer.envelopes.iter().map(Envelope::lowest_target).fold(f64::INFINITY, f64::min);
            layer.roof = layer.cap.min(lowest + self.lipschitz * self.metric.ceiling());
            touched = self.neighbours.slots().to_vec();
        }
        self.meter.spend(touched.len()).await;
        let mut seen = vec![false; self.sources.len()];
        touched.retain(|&slot| !std::mem::replace(&mut seen[slot], true) && self.update_best(step, slot));
        self.changes.states = touched;
    }

    /// Gives these samples of one action their new targets, and lists the states whose Q may have changed.
    async fn move_cones(&mut self, step: usize, action: Action, slots: &[Slot], touched: &mut Vec<Slot>) {
        let (layer, later) = self.layers[step..].split_first_mut().expect("a step of the episode");
        let envelope = &mut layer.envelopes[action];
        let envelope_is_hidden = self.interpolate && !self.metric.links_actions();
        let mut stale = Vec::new();
        for &slot in slots {
            let (reward, next) = self.outcomes[slot * self.actions + action].expect("a sample");
            let target = reward + later.first().map_or(0.0, |after| after.best[next]);
            if target != envelope.target(slot) {
                if envelope_is_hidden {
                    envelope.set_value(slot, f64::NEG_INFINITY);
                }
                let row = self.neighbours.row(slot);
                envelope.retarget(slot, target, row, touched, &mut stale);
                touched.push(slot);
                self.meter.spend(2 + row.links.len() / 4).await;
            }
        }
        stale.sort_unstable();
        stale.dedup();
        for slot in stale {
            if envelope.value(slot).is_finite() {
                let row = self.neighbours.row(slot);
                envelope.set_value(slot, envelope.evaluate(row, layer.cap));
                touched.push(slot);
                self.meter.spend(2 + row.links.len() / 4).await;
            }
        }
    }

    /// Returns whether it changed.
    fn update_best(&mut self, step: usize, slot: Slot) -> bool {
        let best = (0..self.actions).map(|action| self.q_at(&self.layers[step], slot, action)).fold(0.0, f64::max);
        std::mem::replace(&mut self.layers[step].best[slot], best) != best
    }

    fn q_at(&self, layer: &Layer, slot: Slot, action: Action) -> f64 {
        let target = layer.envelopes[action].target(slot);
        if self.interpolate && target.is_finite() {
            return target;
        }
        self.across_actions(action, |other| layer.envelopes[other].value(slot)).min(layer.roof)
    }

    /// The distance between pairs is a sum, so other actions' samples count through their own envelopes.
    fn across_actions(&self, action: Action, envelope: impl Fn(Action) -> f64) -> f64 {
        if !self.metric.links_actions() {
            return envelope(action);
        }
        let through = |other| envelope(other) + self.lipschitz * self.metric.between_actions(action, other);
        (0..self.actions).map(through).fold(f64::INFINITY, f64::min)
    }

    /// Finds a state, or adds it with its Q at every step.
    fn slot_of(&mut self, state: State) -> Result<Slot> {
        if let Some(slot) = self.neighbours.find(state) {
            return Ok(slot);
        }
        self.check_memory()?;
        let slot = self.neighbours.add(state);
        if slot >= self.sources.len() {
            self.sources.resize(slot + LANES, Vec::new());
            self.outcomes.resize((slot + LANES) * self.actions, None);
            for layer in &mut self.layers {
                layer.envelopes.resize(self.actions, Envelope::default());
                layer.envelopes.iter_mut().for_each(Envelope::add_block);
                layer.best.resize(slot + LANES, 0.0);
            }
        }
        for step in 0..self.layers.len() {
            let (layer, row) = (&mut self.layers[step], self.neighbours.row(slot));
            layer.envelopes.iter_mut().for_each(|envelope| envelope.set_value(slot, envelope.evaluate(row, layer.cap)));
            self.meter.charge(self.actions * (2 + row.links.len() / 4));
            self.update_best(step, slot);
        }
        Ok(slot)
    }

    fn check_memory(&self) -> Result<()> {
        // Vectors double as they grow. In 64 bits, since the product can overflow wasm's 32.
        let blocks = (self.sources.len() / LANES + 1).next_power_of_two().max(4) as u64;
        let tables = blocks * self.layers.len() as u64 * (self.actions * BYTES_PER_BLOCK + 8 * LANES) as u64;
        self.neighbours.check_memory(tables)
    }

    /// The best Q at states that need not be in the buffer. Their rows are kept for the next call.
    async fn probe(&mut self, step: usize, probes: &[State]) -> Result<Vec<f64>> {
        self.probe_rows.resize_with(probes.len(), Row::default);
        let mut values = Vec::with_capacity(probes.len());
        for (index, &probe) in probes.iter().enumerate() {
            self.check_memory()?;
            let (layer, row) = (&self.layers[step], &mut self.probe_rows[index]);
            self.neighbours.measure(probe, row);
            let work = self.actions * (2 + row.links.len() / 4);
            values.push(match self.neighbours.find(probe) {
                Some(slot) => layer.best[slot],
                None if layer.envelopes.is_empty() => layer.cap,
                None => {
                    let own: Vec<_> =
                        layer.envelopes.iter().map(|envelope| envelope.evaluate(row, layer.roof)).collect();
                    (0..self.actions).map(|action| self.across_actions(action, |other| own[other])).fold(0.0, f64::max)
                }
            });
            self.meter.spend(work).await;
        }
        Ok(values)
    }
}

impl Learner for FiniteNearest {
    fn add<'a>(&'a mut self, experiences: &'a [Experience]) -> Job<'a, Result<()>> {
        Box::pin(self.add_samples(experiences))
    }

    fn refit(&mut self, step: usize) -> Job<'_, Result<()>> {
        Box::pin(async move {
            self.refit_step(step).await;
            Ok(())
        })
    }

    fn options(&mut self, step: usize, state: State) -> Result<Vec<(Move, f64)>> {
        let slot = self.slot_of(state)?;
        Ok(numbered((0..self.actions).map(|action| self.q_at(&self.layers[step], slot, action))))
    }

    fn has_tried(&self, pair: Pair) -> bool {
        let outcome = |slot| self.outcomes[slot * self.actions + pair.action.index()];
        self.neighbours.find(pair.state).and_then(outcome).is_some()
    }

    fn values_at<'a>(&'a mut self, step: usize, probes: &'a [State]) -> Job<'a, Result<Vec<f64>>> {
        Box::pin(self.probe(step, probes))
    }

    /// The envelopes do not remember whose cone is lowest, so this goes through every sample.
    fn explain(&self, step: usize, state: State, actions: &[Move]) -> Vec<Reason> {
        let (layer, states) = (&self.layers[step], self.neighbours.states());
        let distances = self.metric.row(state, states, layer.cap / self.lipschitz);
        // The distance between pairs is a sum, so of each action's samples only the lowest here can matter.
        let lowest_of = |(other, envelope): (Action, &Envelope)| {
            let tips =
                self.neighbours.slots().iter().zip(states).zip(&distances).map(|((&slot, &sample), distance)| {
                    let tip = envelope.target(slot) + self.lipschitz * distance.min(self.metric.ceiling());
                    (Pair::new(sample, other.into()), tip)
                });
            tips.min_by(|a, b| a.1.total_cmp(&b.1))
        };
        let tips: Vec<_> = layer.envelopes.iter().enumerate().filter_map(lowest_of).collect();
        self.meter.charge(self.actions * states.len() / 2);
        let reason = |&action: &Move| {
            let pair = Pair::new(state, action);
            if let Some(slot) = self.neighbours.find(state).filter(|_| self.interpolate && self.has_tried(pair)) {
                return Reason::exact(layer.envelopes[action.index()].target(slot), pair);
            }
            let cone = |&(sample, tip): &(Pair, f64)| Reason {
                q: tip + self.lipschitz * self.metric.between_actions(action.index(), sample.action.index()),
                source: Some((sample, tip)),
            };
            tips.iter()
                .map(cone)
                .fold(Reason::unexplained(layer.roof), |lowest, cone| if cone.q < lowest.q { cone } else { lowest })
        };
        actions.iter().map(reason).collect()
    }
}
