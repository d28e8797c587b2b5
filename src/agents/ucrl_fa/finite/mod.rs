//! The tuned learner for the nearest-neighbour oracle with finitely many actions. It gives the values of equation (4),
//! Q_h(x) = min(cap, min_j target_j + L₁·d(x, x_j)), without going through every sample for each value.
//!
//! Sample j bounds Q from above by a *cone*, target_j + L₁·d. The cone's *tip* is the target, and L₁·d is the *bonus*.
//! Q is the lower envelope of the cones. It is stored in tables, for each step, action and state seen so far. A refit
//! updates one step's table, in four stages:
//!
//! 1. Recompute the targets of new samples, and of those whose next state has changed in value (`buffer.rs`).
//! 2. Where a target fell, lower the envelope to the new cone (`envelopes.rs`).
//! 3. Where a target rose, recompute the values that the old cone had set.
//! 4. Update each state's best Q, and list the states where it changed, for the step before (`step_q.rs`).
//!
//! A cone matters only near its tip, so most states can be skipped. Nearby states form a *block* of 8, which is one
//! SIMD vector (`../blocks.rs`), and 64 blocks form a *group*. Coarse bounds rule out most of a group's blocks in one
//! test (`bounds.rs`). Each state caches its bonuses to the blocks that remain (`rows.rs`). Steps whose tables are
//! equal share one table (`steps.rs`).

mod bounds;
mod buffer;
mod envelopes;
mod rows;
mod step_q;
mod steps;

use std::rc::Rc;

use fearless_simd::{Level, Simd, dispatch};

use super::algorithm::TIE;
use super::blocks::{Blocks, LANES, Lanes, Slot};
use super::learner::{Learner, Q_TABLES, numbered};
use super::params::{self, INTERPOLATE, LIPSCHITZ};
use crate::agent::{ActionValue, AgentContext};
use crate::metric::PairMetric;
use crate::param::Settings;
use crate::space::{Action, Experience, Move, Pair, State};
use crate::support::error::Result;
use crate::support::memory::Account;
use crate::support::simd;
use crate::support::work::{Job, Meter};
use bounds::{GROUP, Scale};
use buffer::Buffer;
use envelopes::{Cone, Envelopes, touch};
use rows::{RowOwner, Rows, room_for};
use step_q::{QRule, StepQ};
use steps::Steps;

/// How many cones are processed before the work may pause.
const BATCH: usize = 256;

pub struct FiniteNearest {
    metric: Rc<PairMetric>,
    lipschitz: f64,
    rule: QRule,
    rows: Rows,
    buffer: Buffer,
    steps: Steps,
    horizon: usize,
    /// The states whose best Q changed at the step last refitted.
    changed: Vec<Slot>,
    /// Scratch space for one refit, kept to reuse its memory: the cones whose targets fell, and the touched blocks.
    fallen: Vec<Cone>,
    touched: Vec<u64>,
    vectors: Level,
    memory: Account,
    meter: Meter,
}

impl FiniteNearest {
    pub fn new(settings: &Settings, context: &AgentContext) -> Self {
        let metric = &context.metric;
        let actions = context.space.actions();
        let lipschitz = settings.number(&LIPSCHITZ);
        let bonuses_from =
            |action| (0..actions).map(|other| lipschitz * metric.between_actions(action, other)).collect();
        let highest_cap = context.horizon as f64;
        let rule = QRule {
            interpolate: settings.is_on(&INTERPOLATE),
            action_bonuses: metric.links_actions().then(|| (0..actions).map(bonuses_from).collect()),
        };
        let empty = Envelopes::new(actions, rule.targets_in_place());
        Self {
            metric: metric.clone(),
            lipschitz,
            rule,
            rows: Rows::new(
                Blocks::new(metric.clone(), lipschitz, highest_cap, context.space.stride),
                Scale::up_to(highest_cap),
            ),
            buffer: Buffer::new(actions),
            steps: Steps::new(params::cap(settings), context.horizon, &empty),
            horizon: context.horizon,
            changed: Default::default(),
            fallen: Default::default(),
            touched: Default::default(),
            vectors: simd::level(),
            memory: context.meter.memory.account(Q_TABLES),
            meter: context.meter.clone(),
        }
    }

    async fn add_samples(&mut self, experiences: &[Experience]) -> Result<()> {
        self.buffer.clear_new();
        self.changed.clear();
        for experience in experiences {
            let slot = self.slot_of(experience.state)?;
            let next = self.slot_of(experience.next)?;
            self.buffer.record(slot, experience.action.index(), experience.reward, next);
            self.meter.spend(5).await;
        }
        Ok(())
    }

    async fn refit_step(&mut self, step: usize) {
        if !self.buffer.has_new() {
            return;
        }
        let Some(place) = self.steps.prepare(step) else { return };
        let risen = self.retarget(place);
        for first in (0..self.fallen.len()).step_by(BATCH) {
            let cones = &self.fallen[first..self.fallen.len().min(first + BATCH)];
            let envelopes = &mut self.steps.stored[place].envelopes;
            let blocks =
                dispatch!(self.vectors, simd => envelopes.lower(simd, cones, &mut self.rows, &mut self.touched));
            self.meter.spend(cones.len() * (10 + self.rows.blocks.count() / GROUP) + 3 * blocks).await;
        }
        if !risen.is_empty() {
            self.raise(place, &risen).await;
        }
        if self.metric.max_distance().is_finite() {
            self.update_effective_cap(place);
        }
        self.changed.clear();
        let step_q = &mut self.steps.stored[place];
        let context = (&self.rule, &self.buffer, self.rows.scale);
        dispatch!(self.vectors, simd => step_q.refresh(simd, &mut self.touched, context, &mut self.changed));
        self.meter.spend(self.rows.blocks.count() / 4 + 2 * self.changed.len()).await;
    }

    /// Updates the stale targets. Cones that fell go to `self.fallen`. Returns those that rose, with their old tips.
    fn retarget(&mut self, place: usize) -> Vec<Cone> {
        let (step_q, target_of) = self.steps.with_targets(place);
        let mut risen = Vec::new();
        self.fallen.clear();
        self.buffer.each_stale(&self.changed, |sample| {
            // Rounding can make a reward slightly negative, and `Envelopes` uses the sign as a flag.
            let target = simd::greater(target_of(sample.reward, sample.next as usize), 0.0);
            let cone = Cone { tip: target, slot: sample.slot, action: sample.action };
            let before = step_q.envelopes.retarget(cone, self.rows.scale);
            touch(&mut self.touched, sample.slot as usize / LANES);
            if target < before {
                self.fallen.push(cone);
            } else if target > before {
                risen.push(Cone { tip: before, ..cone });
            }
        });
        risen
    }

    /// Recomputes the values that the old cones in `risen` had set. A target can rise with `interpolate` or noise.
    async fn raise(&mut self, place: usize, risen: &[Cone]) {
        let envelopes = &self.steps.stored[place].envelopes;
        let cap = self.steps.stored[place].cap;
        let mut stale = Vec::new();
        for cones in risen.chunks(BATCH) {
            dispatch!(self.vectors, simd => envelopes.find_set_by(simd, cones, &mut self.rows, &mut stale));
            self.meter.spend(40 * cones.len()).await;
        }
        stale.retain(|&(slot, action)| !self.rule.targets_in_place() || self.buffer.sample(slot, action).is_none());
        stale.sort_unstable();
        stale.dedup();
        for (slot, action) in stale {
            let value = self.envelope_at(place, RowOwner::Slot(slot), action, cap);
            self.steps.stored[place].envelopes.set_value(slot, action, value);
            touch(&mut self.touched, slot / LANES);
            // `envelope_at` has charged for the work but is not async, so the pause comes here.
            self.meter.spend(0).await;
        }
    }

    fn envelope_at(&mut self, place: usize, owner: RowOwner, action: Action, cap: f64) -> f64 {
        self.meter.charge(40 + 4 * self.rows.row(owner).parts.len());
        let envelopes = &self.steps.stored[place].envelopes;
        dispatch!(self.vectors, simd => envelopes.evaluate(simd, (owner, action), &mut self.rows, cap, &mut None))
    }

    fn update_effective_cap(&mut self, place: usize) {
        let step_q = &mut self.steps.stored[place];
        let actions = self.buffer.actions;
        let lines = 0..self.rows.blocks.count() * actions;
        self.meter.charge(lines.len());
        let lowest = lines
            .flat_map(|line| targets(self.vectors, step_q, line / actions, line % actions))
            .fold(f64::INFINITY, simd::lesser);
        let effective_cap = step_q.cap.min(lowest + self.lipschitz * self.metric.max_distance());

        if std::mem::replace(&mut step_q.effective_cap, effective_cap) != effective_cap {
            for block in 0..self.rows.blocks.count() {
                touch(&mut self.touched, block);
            }
        }
    }

    /// A state's slot. A new state is added first, and its Q is computed at every step.
    fn slot_of(&mut self, state: State) -> Result<Slot> {
        if let Some(slot) = self.rows.blocks.find(state) {
            return Ok(slot);
        }
        self.check_memory()?;
        let slot = self.rows.add(state);
        let blocks = self.rows.blocks.count();
        if slot.is_multiple_of(LANES) {
            self.buffer.add_block();
            self.steps.stored.iter_mut().for_each(|step_q| step_q.grow(blocks));
            self.touched.resize(blocks.div_ceil(GROUP), 0);
        }
        dispatch!(self.vectors, simd => self.value_at_every_step(simd, slot));
        let parts = self.rows.row(RowOwner::Slot(slot)).parts.len();
        self.meter.charge(self.steps.stored.len() * self.buffer.actions * (10 + 2 * parts));
        Ok(slot)
    }

    #[inline(always)]
    fn value_at_every_step<S: Simd>(&mut self, simd: S, slot: Slot) {
        let mut guesses = vec![None; self.buffer.actions];
        for step_q in &mut self.steps.stored {
            for (action, guess) in guesses.iter_mut().enumerate() {
                let pair = (RowOwner::Slot(slot), action);
                let value = step_q.envelopes.evaluate(simd, pair, &mut self.rows, step_q.cap, guess);
                step_q.envelopes.set_value(slot, action, value);
                step_q.envelopes.update_bound(slot / LANES, action, self.rows.scale);
            }
            step_q.update_best(simd, slot / LANES, &self.rule, &self.buffer);
        }
    }

    /// Recomputes Q without the shift of `steps.rs`, for the rest of the run. The shift changes the rounding. That must
    /// never decide which actions are tied, or a stored link would give another run.
    fn remove_shift(&mut self) -> Result<()> {
        self.steps = Steps::unshifted(self.horizon, &Envelopes::new(self.buffer.actions, self.rule.targets_in_place()));
        self.check_memory()?;
        for step_q in &mut self.steps.stored {
            step_q.grow(self.rows.blocks.count());
        }
        for slot in self.rows.blocks.slots().to_vec() {
            dispatch!(self.vectors, simd => self.value_at_every_step(simd, slot));
        }
        self.buffer.mark_all_new();
        self.changed.clear();
        let meter = self.meter.clone();
        (0..self.horizon).rev().try_for_each(|step| meter.finish(self.refit(step)))
    }

    fn check_memory(&self) -> Result<()> {
        // In 64 bits, since the product can overflow wasm's 32.
        let blocks = room_for(self.rows.blocks.count() + 1);
        let per_step_q = self.steps.stored[0].envelopes.bytes(blocks) + blocks * 8 * LANES;
        let q_by_step = self.steps.stored.len() as u64 * per_step_q as u64;
        self.memory.reserve(q_by_step + self.rows.bytes as u64 + self.rows.blocks.bytes() + self.buffer.bytes())
    }

    /// The best Q at each probe. A probe need not be a stored state, and its row is cached for the next call.
    async fn probe(&mut self, step: usize, probes: &[State]) -> Result<Vec<f64>> {
        let actions = 0..self.buffer.actions;
        let place = self.steps.place(step);
        let effective_cap = self.steps.stored[place].effective_cap;
        let mut values = Vec::with_capacity(probes.len());
        for (number, &probe) in probes.iter().enumerate() {
            self.check_memory()?;
            let best = match self.rows.blocks.find(probe) {
                Some(slot) => self.steps.stored[place].best(slot),
                None => {
                    let owner = self.rows.measure(number, probe);
                    let own: Vec<_> =
                        actions.clone().map(|action| self.envelope_at(place, owner, action, effective_cap)).collect();
                    let q = |action| self.rule.across_actions(action, |other| [own[other]; LANES])[0];
                    actions.clone().map(q).fold(0.0, f64::max)
                }
            };
            values.push(best - self.steps.shift(step));
            self.meter.spend(5).await;
        }
        Ok(values)
    }
}

fn targets(vectors: Level, step_q: &StepQ, block: usize, action: Action) -> Lanes {
    dispatch!(vectors, simd => step_q.envelopes.targets(simd, block, action).into())
}

impl Learner for FiniteNearest {
    fn add<'a>(&'a mut self, experiences: &'a [Experience]) -> Job<'a, Result<()>> {
        Box::pin(self.add_samples(experiences))
    }

    fn refit(&mut self, step: usize) -> Job<'_, Result<()>> {
        Box::pin(async move {
            self.refit_step(step).await;
            // A refit can add a step's table and cache more bonuses.
            self.check_memory()
        })
    }

    fn action_values(&mut self, step: usize, state: State) -> Result<Vec<(Move, f64)>> {
        let slot = self.slot_of(state)?;
        let step_q = &self.steps.stored[self.steps.place(step)];
        let lanes =
            |action| dispatch!(self.vectors, simd => Lanes::from(step_q.q(simd, slot / LANES, action, &self.rule)));
        let q = |action| lanes(action)[slot % LANES] - self.steps.shift(step);
        let values = numbered((0..self.buffer.actions).map(q));
        let threshold = values.iter().map(|value| value.1).fold(0.0, f64::max) - TIE;
        if values.iter().any(|value| (value.1 - threshold).abs() < self.steps.rounding_error()) {
            self.remove_shift()?;
            return self.action_values(step, state);
        }
        Ok(values)
    }

    fn outcome(&self, pair: Pair) -> Option<(f64, State)> {
        let sample = self.buffer.sample(self.rows.blocks.find(pair.state)?, pair.action.index())?;
        Some((sample.reward, self.rows.blocks.state(sample.next as usize)))
    }

    fn values_at<'a>(&'a mut self, step: usize, probes: &'a [State]) -> Job<'a, Result<Vec<f64>>> {
        Box::pin(self.probe(step, probes))
    }

    /// The envelopes do not record which cone is lowest, so this goes through every sample.
    fn explain(&self, step: usize, state: State, actions: &[Move]) -> Vec<ActionValue> {
        let step_q = &self.steps.stored[self.steps.place(step)];
        let shift = self.steps.shift(step);
        let states = self.rows.blocks.states();
        let target = |slot: Slot, action| targets(self.vectors, step_q, slot / LANES, action)[slot % LANES] - shift;
        let distances = self.metric.row(state, states, step_q.cap / self.lipschitz);
        // A pair's distance is its state's plus its action's, so only each action's lowest cone here can set Q.
        let lowest_of = |other: Action| {
            let tips =
                self.rows.blocks.slots().iter().zip(states).zip(&distances).map(|((&slot, &sample), distance)| {
                    let tip = target(slot, other) + self.lipschitz * distance.min(self.metric.max_distance());
                    (Pair::new(sample, other.into()), tip)
                });
            tips.min_by(|a, b| a.1.total_cmp(&b.1))
        };
        let tips: Vec<_> = (0..self.buffer.actions).filter_map(lowest_of).collect();
        self.meter.charge(self.buffer.actions * states.len() / 2);
        let reason = |&action: &Move| {
            let pair = Pair::new(state, action);
            if let Some(slot) = self.rows.blocks.find(state).filter(|_| self.rule.interpolate && self.has_tried(pair)) {
                return ActionValue::exact(target(slot, action.index()), pair);
            }
            let cone = |&(sample, tip): &(Pair, f64)| ActionValue {
                q: tip + self.lipschitz * self.metric.between_actions(action.index(), sample.action.index()),
                source: Some((sample, tip)),
            };
            tips.iter().map(cone).fold(ActionValue::unexplained(step_q.effective_cap - shift), |lowest, cone| {
                if cone.q < lowest.q { cone } else { lowest }
            })
        };
        actions.iter().map(reason).collect()
    }
}
