//! The nearest-neighbour oracle where the action is continuous.
//!
//! Each state keeps the summit of its Q and where that is. Targets only fall, so a summit stands until some
//! cone cuts it, and only then is it sought again.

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
use crate::support::order::sort_by_number;
use crate::support::simd::{lesser, reduce};
use crate::support::work::{Job, Meter};

/// Room for this many tips is made at once.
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
struct StepQ {
    cap: f64,
    /// By sample.
    targets: Vec<f64>,
    /// The lowest target at each slot, and in each block of them.
    lowest: Vec<Lanes>,
    lowest_in_block: Vec<f64>,
    /// By slot: the envelope's height at its summit, and that action as a point. NaN until it is sought.
    summits: Vec<f64>,
    summit_positions: Vec<State>,
}

pub struct ContinuousNearest {
    metric: Rc<PairMetric>,
    lipschitz: f64,
    cones: Cones,
    interpolate: bool,
    neighbours: Neighbours,
    samples: Vec<Sample>,
    by_key: FxHashMap<(Bin, i64), usize>,
    /// Each sample's number, and its action's setting.
    by_slot: Vec<Vec<(usize, f64)>>,
    q_by_step: Vec<StepQ>,
    has_news: bool,
    probe_rows: Vec<Row>,
    memory: Account,
    meter: Meter,
}

impl ContinuousNearest {
    pub fn new(settings: &Settings, action_range: ActionRange, context: &AgentContext) -> Self {
        let lipschitz = settings.number(&LIPSCHITZ);
        let step_q = |cap| StepQ {
            cap,
            targets: Default::default(),
            lowest: Default::default(),
            lowest_in_block: Default::default(),
            summits: Default::default(),
            summit_positions: Default::default(),
        };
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
            has_news: false,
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
                step_q.summits.resize(slot + LANES, f64::NAN);
                step_q.summit_positions.resize(slot + LANES, State::default());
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
        self.has_news = false;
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
                self.has_news = true;
            }
            // In a noisy world a pair keeps its latest outcome. Rounding alone is no news.
            let sample = &mut self.samples[number];
            if sample.next != next || (sample.reward - reward).abs() > 1e-6 {
                sample.reward = reward;
                sample.next = next;
                self.has_news = true;
            }
            self.meter.spend(5).await;
        }
        self.check_memory()
    }

    /// The tips of the cones that reach below `max_distance` at the state whose row this is. Those more than `spread` above the
    /// lowest may be left out.
    fn tips(&self, step_q: &StepQ, row: &Row, mut max_distance: f64, spread: f64) -> Vec<Spot> {
        let mut tips = Vec::with_capacity(USUAL_TIPS);
        for (&(block, nearest), bonuses) in row.links.iter().zip(&row.bonuses) {
            let block = block as usize;
            if step_q.lowest_in_block[block] + nearest < max_distance {
                let heights: Lanes = std::array::from_fn(|lane| step_q.lowest[block][lane] + bonuses[lane]);
                max_distance = lesser(max_distance, (reduce(&heights, lesser) + spread).next_up());
                for lane in lanes_where(|lane| heights[lane] < max_distance) {
                    for &(sample, at) in &self.by_slot[block * LANES + lane] {
                        let value = step_q.targets[sample] + bonuses[lane];
                        if value < max_distance {
                            tips.push(Spot { at, value });
                        }
                    }
                }
            }
        }
        self.meter.charge(2 + row.links.len() / 4 + 3 * tips.len());
        tips
    }

    /// `max_distance` is the cap, or less where the summit is known to be no higher.
    fn summit(&self, step_q: &StepQ, row: &Row, max_distance: f64) -> Spot {
        let mut tips = self.tips(step_q, row, max_distance, self.cones.rise());
        let Some(lowest) = tips.iter().map(|tip| tip.value).reduce(f64::min) else {
            return Spot { at: self.cones.action_range.low, value: max_distance };
        };
        tips.retain(|tip| tip.value <= lowest + self.cones.rise());
        let summit = self.cones.summit(&mut tips);
        Spot { value: summit.value.min(max_distance), ..summit }
    }

    /// With `interpolate`, the tried actions at a state and their own targets.
    fn trusted<'a>(&'a self, step_q: &'a StepQ, slot: Option<Slot>) -> impl Iterator<Item = (Move, f64)> + 'a {
        let samples = slot.filter(|_| self.interpolate).into_iter().flat_map(|slot| &self.by_slot[slot]);
        samples.map(|&(sample, _)| (self.samples[sample].pair.action, step_q.targets[sample]))
    }

    fn best(&self, step_q: &StepQ, slot: Slot) -> f64 {
        self.trusted(step_q, Some(slot)).fold(step_q.summits[slot], |best, tried| best.max(tried.1))
    }

    async fn refit_step(&mut self, step: usize) {
        if !self.has_news {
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

        let ceilings = self.shaken_summits(step, &before).await;
        for index in 0..self.neighbours.blocks.slots().len() {
            let slot = self.neighbours.blocks.slots()[index];
            let step_q = &self.q_by_step[step];
            if ceilings[slot].is_some() || step_q.summits[slot].is_nan() {
                let max_distance = ceilings[slot].map_or(step_q.cap, |max_distance| max_distance.min(step_q.cap));
                let summit = self.summit(step_q, self.neighbours.row(slot), max_distance);
                let step_q = &mut self.q_by_step[step];
                step_q.summits[slot] = summit.value;
                step_q.summit_positions[slot] = self.cones.action_range.position(summit.at);
                self.meter.spend(10).await;
            }
        }
    }

    /// By slot: if the moved targets may have moved its summit, the highest that it can now be.
    async fn shaken_summits(&self, step: usize, before: &[f64]) -> Vec<Option<f64>> {
        let step_q = &self.q_by_step[step];
        let highest: Vec<_> =
            step_q.summits.chunks(LANES).map(|block| block.iter().copied().fold(0.0, f64::max)).collect();
        let mut ceilings = vec![None; step_q.summits.len()];
        for (number, (sample, &target)) in self.samples.iter().zip(&step_q.targets).enumerate() {
            let before = before.get(number).copied().unwrap_or(f64::INFINITY);
            if target == before {
                continue;
            }
            // A target rises only with noise or `interpolate`. Then the summit can rise wherever the cone showed.
            let tip = target.min(before);
            let rise = (target - before).max(0.0);
            let row = self.neighbours.row(sample.slot);
            for (&(block, nearest), bonuses) in row.links.iter().zip(&row.bonuses) {
                let first = block as usize * LANES;
                if tip + nearest > highest[block as usize] {
                    continue;
                }
                let summits = &step_q.summits[first..][..LANES];
                for lane in lanes_where(|lane| tip + bonuses[lane] <= summits[lane]) {
                    let (slot, bonus) = (first + lane, bonuses[lane]);
                    let at_summit =
                        || tip + bonus + self.cones.slope * sample.position.gap(step_q.summit_positions[slot]);
                    if rise > 0.0 || (ceilings[slot].is_none() && at_summit() < step_q.summits[slot]) {
                        ceilings[slot] = Some((step_q.summits[slot] + rise).max(ceilings[slot].unwrap_or(0.0)));
                    }
                }
            }
            self.meter.spend(2 + row.links.len()).await;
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
            let summit = self.summit(step_q, &self.probe_rows[index], step_q.cap).value;
            values.push(
                self.trusted(step_q, self.neighbours.blocks.find(probe)).fold(summit, |best, tried| best.max(tried.1)),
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
        action_values.extend(self.trusted(step_q, Some(slot)));
        sort_by_number(&mut action_values, |(action, _)| action.number());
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
        sort_by_number(&mut tips, |tip| tip.0);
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
