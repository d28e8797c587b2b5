//! The tuned learner for the nearest-neighbour oracle with a continuous action.
//!
//! Each state stores the maximum of its Q over actions, and the action that attains it. Targets usually fall, so a
//! maximum stays valid until some cone passes below it. Only then is it recomputed, by `cones.rs`.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::blocks::{Blocks, LANES, Lanes, Slot, lanes_where};
use super::cones::{Cones, Spot};
use super::learner::{EVEN_CHOICES, Learner, Q_TABLES};
use super::neighbours::{Neighbours, Row};
use super::params::{self, INTERPOLATE, LIPSCHITZ};
use crate::agent::{ActionValue, AgentContext};
use crate::metric::PairMetric;
use crate::param::Settings;
use crate::space::{ActionRange, Bin, Experience, Move, Pair, State};
use crate::support::error::Result;
use crate::support::memory::{self, Account};
use crate::support::simd::{lesser, reduce};
use crate::support::work::{Job, Meter};

/// The initial capacity of a list of tips.
const USUAL_TIPS: usize = 256;

struct Sample {
    pair: Pair,
    /// The action, as a point.
    position: State,
    slot: Slot,
    reward: f64,
    next: Slot,
}

/// Q at one step of the episode.
#[derive(Default)]
struct StepQ {
    cap: f64,
    /// By sample.
    targets: Vec<f64>,
    /// The lowest target at each slot, and in each block of them.
    lowest: Vec<Lanes>,
    lowest_in_block: Vec<f64>,
    /// By slot: the envelope's maximum, which is NaN until it is computed, and the action there as a point.
    maxima: Vec<f64>,
    best_actions: Vec<State>,
}

pub struct ContinuousNearest {
    metric: Rc<PairMetric>,
    lipschitz: f64,
    cones: Cones,
    interpolate: bool,
    neighbours: Neighbours,
    samples: Vec<Sample>,
    by_key: FxHashMap<(Bin, i64), usize>,
    /// The samples at each state: their numbers and their actions.
    by_slot: Vec<Vec<(usize, f64)>>,
    q_by_step: Vec<StepQ>,
    has_new: bool,
    probe_rows: Vec<Row>,
    memory: Account,
    meter: Meter,
}

impl ContinuousNearest {
    pub fn new(settings: &Settings, action_range: ActionRange, context: &AgentContext) -> Self {
        let lipschitz = settings.number(&LIPSCHITZ);
        let step_q = |cap| StepQ { cap, ..StepQ::default() };
        Self {
            metric: context.metric.clone(),
            lipschitz,
            cones: Cones { action_range, slope: lipschitz * context.metric.action_weight().unwrap_or(0.0) },
            interpolate: settings.is_on(&INTERPOLATE),
            neighbours: Neighbours::new(Blocks::new(
                context.metric.clone(),
                lipschitz,
                context.horizon as f64,
                context.space.stride / 2.0,
            )),
            samples: Vec::new(),
            by_key: FxHashMap::default(),
            by_slot: Vec::new(),
            q_by_step: params::cap(settings).by_step(context.horizon).into_iter().map(step_q).collect(),
            has_new: false,
            probe_rows: Vec::new(),
            memory: context.meter.memory.account(Q_TABLES),
            meter: context.meter.clone(),
        }
    }

    fn slot_of(&mut self, state: State) -> Result<Slot> {
        if let Some(slot) = self.neighbours.blocks.find(state) {
            return Ok(slot);
        }
        self.check_memory()?;
        let slot = self.neighbours.add(state);
        if slot >= self.by_slot.len() {
            self.by_slot.resize(slot + LANES, Vec::new());
            for step_q in &mut self.q_by_step {
                step_q.lowest.push([f64::INFINITY; LANES]);
                step_q.lowest_in_block.push(f64::INFINITY);
                step_q.maxima.resize(slot + LANES, f64::NAN);
                step_q.best_actions.resize(slot + LANES, State::default());
            }
        }
        Ok(slot)
    }

    fn check_memory(&self) -> Result<()> {
        let per_step_q = 2 * (56 * (self.by_slot.len() + LANES) + 8 * self.samples.len());
        let samples = memory::list(self.samples.len(), 104 + 32) + memory::map(self.samples.len(), 48);
        self.memory.reserve(self.q_by_step.len() as u64 * per_step_q as u64 + samples + self.neighbours.bytes())
    }

    async fn add_samples(&mut self, experiences: &[Experience]) -> Result<()> {
        self.has_new = false;
        for experience in experiences {
            let pair = experience.pair();
            let reward = experience.reward;
            let slot = self.slot_of(experience.state)?;
            let next = self.slot_of(experience.next)?;
            let number = *self.by_key.entry(pair.key()).or_insert(self.samples.len());
            if number == self.samples.len() {
                self.samples.push(Sample {
                    pair,
                    position: self.metric.space().position(pair.action),
                    slot,
                    reward,
                    next,
                });
                self.by_slot[slot].push((number, pair.action.number()));
                self.has_new = true;
            }
            // In a noisy world a pair keeps its latest outcome. A difference in rounding is not a new outcome.
            let sample = &mut self.samples[number];
            if sample.next != next || (sample.reward - reward).abs() > 1e-6 {
                sample.reward = reward;
                sample.next = next;
                self.has_new = true;
            }
            self.meter.spend(5).await;
        }
        self.check_memory()
    }

    /// The cones' tips as seen from the row's state: each sample's action, and its target plus its bonus. Only tips
    /// below `ceiling` are listed, and those more than `spread` above the lowest may be left out.
    fn tips(&self, step_q: &StepQ, row: &Row, mut ceiling: f64, spread: f64) -> Vec<Spot> {
        let mut tips = Vec::with_capacity(USUAL_TIPS);
        for (&(block, least_bonus), bonuses) in row.least_bonuses.iter().zip(&row.bonuses) {
            let block = block as usize;
            if step_q.lowest_in_block[block] + least_bonus < ceiling {
                let heights: Lanes = std::array::from_fn(|lane| step_q.lowest[block][lane] + bonuses[lane]);
                ceiling = lesser(ceiling, (reduce(&heights, lesser) + spread).next_up());
                for lane in lanes_where(|lane| heights[lane] < ceiling) {
                    for &(sample, at) in &self.by_slot[block * LANES + lane] {
                        let value = step_q.targets[sample] + bonuses[lane];
                        if value < ceiling {
                            tips.push(Spot { at, value });
                        }
                    }
                }
            }
        }
        self.meter.charge(2 + row.least_bonuses.len() / 4 + 3 * tips.len());
        tips
    }

    /// The envelope's maximum at the row's state. `ceiling` is the cap, or a tighter bound on that maximum.
    fn maximum(&self, step_q: &StepQ, row: &Row, ceiling: f64) -> Spot {
        let mut tips = self.tips(step_q, row, ceiling, self.cones.rise());
        let Some(lowest) = tips.iter().map(|tip| tip.value).reduce(f64::min) else {
            return Spot { at: self.cones.action_range.low, value: ceiling };
        };
        tips.retain(|tip| tip.value <= lowest + self.cones.rise());
        let maximum = self.cones.maximum(&mut tips);
        Spot { value: maximum.value.min(ceiling), ..maximum }
    }

    /// With `interpolate`, the tried actions at a state and their own targets.
    fn interpolated<'a>(&'a self, step_q: &'a StepQ, slot: Option<Slot>) -> impl Iterator<Item = (Move, f64)> + 'a {
        let samples = slot.filter(|_| self.interpolate).into_iter().flat_map(|slot| &self.by_slot[slot]);
        samples.map(|&(sample, _)| (self.samples[sample].pair.action, step_q.targets[sample]))
    }

    fn best(&self, step_q: &StepQ, slot: Slot) -> f64 {
        self.interpolated(step_q, Some(slot)).fold(step_q.maxima[slot], |best, tried| best.max(tried.1))
    }

    async fn refit_step(&mut self, step: usize) {
        if !self.has_new {
            return;
        }
        let later = |slot| self.q_by_step.get(step + 1).map_or(0.0, |step_q| self.best(step_q, slot));
        let targets: Vec<_> = self.samples.iter().map(|sample| sample.reward + later(sample.next)).collect();
        let step_q = &mut self.q_by_step[step];
        let before = std::mem::replace(&mut step_q.targets, targets);
        step_q.lowest.fill([f64::INFINITY; LANES]);
        step_q.lowest_in_block.fill(f64::INFINITY);
        for (sample, &target) in self.samples.iter().zip(&step_q.targets) {
            let block = sample.slot / LANES;
            let lane = sample.slot % LANES;
            step_q.lowest[block][lane] = step_q.lowest[block][lane].min(target);
            step_q.lowest_in_block[block] = step_q.lowest_in_block[block].min(target);
        }
        self.meter.spend(self.samples.len()).await;

        let ceilings = self.stale_maxima(step, &before).await;
        for index in 0..self.neighbours.blocks.slots().len() {
            let slot = self.neighbours.blocks.slots()[index];
            let step_q = &self.q_by_step[step];
            if ceilings[slot].is_some() || step_q.maxima[slot].is_nan() {
                let ceiling = ceilings[slot].map_or(step_q.cap, |ceiling| ceiling.min(step_q.cap));
                let maximum = self.maximum(step_q, self.neighbours.row(slot), ceiling);
                let step_q = &mut self.q_by_step[step];
                step_q.maxima[slot] = maximum.value;
                step_q.best_actions[slot] = self.cones.action_range.position(maximum.at);
                self.meter.spend(10).await;
            }
        }
    }

    /// By slot: `None` if the changed targets leave its maximum as it is, and otherwise an upper bound on the new one.
    async fn stale_maxima(&self, step: usize, before: &[f64]) -> Vec<Option<f64>> {
        let step_q = &self.q_by_step[step];
        let highest: Vec<_> =
            step_q.maxima.chunks(LANES).map(|block| block.iter().copied().fold(0.0, f64::max)).collect();
        let mut ceilings = vec![None; step_q.maxima.len()];
        for (number, (sample, &target)) in self.samples.iter().zip(&step_q.targets).enumerate() {
            let before = before.get(number).copied().unwrap_or(f64::INFINITY);
            if target == before {
                continue;
            }
            // A target rises only with noise or `interpolate`. Then any maximum above the old tip may rise too.
            let tip = target.min(before);
            let rise = (target - before).max(0.0);
            let row = self.neighbours.row(sample.slot);
            for (&(block, least_bonus), bonuses) in row.least_bonuses.iter().zip(&row.bonuses) {
                let first = block as usize * LANES;
                if tip + least_bonus > highest[block as usize] {
                    continue;
                }
                let maxima = &step_q.maxima[first..][..LANES];
                for lane in lanes_where(|lane| tip + bonuses[lane] <= maxima[lane]) {
                    let (slot, bonus) = (first + lane, bonuses[lane]);
                    let at_best_action =
                        || tip + bonus + self.cones.slope * sample.position.gap(step_q.best_actions[slot]);
                    if rise > 0.0 || (ceilings[slot].is_none() && at_best_action() < step_q.maxima[slot]) {
                        ceilings[slot] = Some((step_q.maxima[slot] + rise).max(ceilings[slot].unwrap_or(0.0)));
                    }
                }
            }
            self.meter.spend(2 + row.least_bonuses.len()).await;
        }
        ceilings
    }

    async fn probe(&mut self, step: usize, probes: &[State]) -> Result<Vec<f64>> {
        self.probe_rows.resize_with(probes.len(), Row::default);
        let mut values = Vec::with_capacity(probes.len());
        for (index, &probe) in probes.iter().enumerate() {
            self.check_memory()?;
            self.neighbours.measure(probe, &mut self.probe_rows[index]);
            let step_q = &self.q_by_step[step];
            let maximum = self.maximum(step_q, &self.probe_rows[index], step_q.cap).value;
            values.push(
                self.interpolated(step_q, self.neighbours.blocks.find(probe))
                    .fold(maximum, |best, tried| best.max(tried.1)),
            );
            self.meter.spend(10).await;
        }
        Ok(values)
    }
}

impl Learner for ContinuousNearest {
    fn add<'a>(&'a mut self, experiences: &'a [Experience]) -> Job<'a, Result<()>> {
        Box::pin(self.add_samples(experiences))
    }

    fn refit(&mut self, step: usize) -> Job<'_, Result<()>> {
        Box::pin(async move {
            self.refit_step(step).await;
            Ok(())
        })
    }

    fn action_values(&mut self, step: usize, state: State) -> Result<Vec<(Move, f64)>> {
        let slot = self.slot_of(state)?;
        let step_q = &self.q_by_step[step];
        let mut tips = self.tips(step_q, self.neighbours.row(slot), step_q.cap, f64::INFINITY);
        let mut action_values: Vec<_> = if tips.is_empty() {
            self.cones.action_range.settings(EVEN_CHOICES).map(|at| (Move::Real(at), step_q.cap)).collect()
        } else {
            self.cones
                .peaks(&mut tips)
                .into_iter()
                .map(|peak| (Move::Real(peak.at), peak.value.min(step_q.cap)))
                .collect()
        };
        action_values.extend(self.interpolated(step_q, Some(slot)));
        action_values.sort_by(|a, b| a.0.number().total_cmp(&b.0.number()));
        Ok(action_values)
    }

    fn outcome(&self, pair: Pair) -> Option<(f64, State)> {
        let sample = &self.samples[*self.by_key.get(&pair.key())?];
        Some((sample.reward, self.neighbours.blocks.state(sample.next)))
    }

    fn values_at<'a>(&'a mut self, step: usize, probes: &'a [State]) -> Job<'a, Result<Vec<f64>>> {
        Box::pin(self.probe(step, probes))
    }

    fn explain(&self, step: usize, state: State, actions: &[Move]) -> Vec<ActionValue> {
        let step_q = &self.q_by_step[step];
        let states: Vec<_> = self.samples.iter().map(|sample| sample.pair.state).collect();
        let distances = self.metric.row(state, &states, step_q.cap / self.lipschitz);
        let tips = self.samples.iter().zip(step_q.targets.iter().zip(distances));
        let mut tips: Vec<_> =
            tips.map(|(sample, (target, distance))| (target + self.lipschitz * distance, sample)).collect();
        tips.sort_by(|a, b| a.0.total_cmp(&b.0));
        let reason = |&action: &Move| {
            if let Some(&sample) = self.by_key.get(&Pair::new(state, action).key()).filter(|_| self.interpolate) {
                return ActionValue::exact(step_q.targets[sample], self.samples[sample].pair);
            }
            let position = self.metric.space().position(action);
            let mut lowest = ActionValue::unexplained(step_q.cap);
            for &(tip, sample) in &tips {
                if tip >= lowest.q {
                    break;
                }
                let q = tip + self.cones.slope * position.gap(sample.position);
                lowest = if q < lowest.q { ActionValue { q, source: Some((sample.pair, tip)) } } else { lowest };
            }
            lowest
        };
        actions.iter().map(reason).collect()
    }
}
