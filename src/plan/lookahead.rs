//! Turning values on a lattice into a policy for real states: look one sampled move ahead.

use rustc_hash::FxHashMap;

use super::{BoxedSimulator, Lattice, Plan, Planner, Policy};
use crate::space::{Action, Outcome, State};
use crate::support::error::Result;
use crate::support::work::Job;

/// An explore plan is retried if its rollouts earn less than this share of its predicted value.
const MIN_EARNED_SHARE: f64 = 0.7;

#[derive(Default)]
pub struct Values {
    /// The value of each connected point, by steps left. The last entry also serves for any more steps.
    pub totals: Vec<Vec<f32>>,
    /// If this is below 1, the totals are infinite discounted sums.
    pub discount: f32,
}

/// A planner that gives values to a lattice's points.
pub trait Solver: Copy + 'static {
    fn lattice(self, model: &BoxedSimulator) -> Lattice;
    async fn solve(self, lattice: &Lattice, model: &mut BoxedSimulator, steps: usize) -> Result<Values>;
}

impl<S: Solver> Planner for S {
    fn plan(&self, model: BoxedSimulator, from: State, steps: usize) -> Job<'static, Result<Plan>> {
        Box::pin(Lookahead::plan(*self, model, from, steps))
    }
}

pub struct Lookahead<S> {
    solver: S,
    model: BoxedSimulator,
    steps: usize,
    lattice: Lattice,
    /// The depth to which the lattice is connected.
    depth: usize,
    values: Values,
    /// By point: how far the last real state there fell short of the point's value. See `act`.
    shortfalls: FxHashMap<usize, f32>,
}

impl<S: Solver> Lookahead<S> {
    pub async fn new(solver: S, model: BoxedSimulator, from: State, steps: usize) -> Result<Self> {
        let mut lattice = solver.lattice(&model);
        let depth = if model.absorbing_reward() > 0.0 { 1 } else { usize::MAX };
        lattice.insert(from, &model);
        Self::on(lattice, depth, solver, model, steps).await
    }

    /// The lattice's first point is the start.
    async fn on(lattice: Lattice, depth: usize, solver: S, model: BoxedSimulator, steps: usize) -> Result<Self> {
        let mut policy =
            Self { solver, model, steps, lattice, depth, values: Default::default(), shortfalls: Default::default() };
        policy.solve_around(0).await?;
        Ok(policy)
    }

    /// The total that the table predicts from a point.
    pub fn predicted(&self, point: usize, steps_left: usize) -> f32 {
        self.values.totals[steps_left.min(self.values.totals.len() - 1)][point]
    }

    /// A lattice point may reach a thin unknown region that real states hardly ever reach. So an explore plan that
    /// earns much less than predicted is made again, without the nearest moves to z.
    pub async fn plan(solver: S, mut model: BoxedSimulator, from: State, steps: usize) -> Result<Plan> {
        let mut policy = Self::new(solver, model.fork(), from, steps).await?;
        let mut best: Option<Plan> = None;
        loop {
            let predicted = f64::from(policy.predicted(0, steps)) / steps as f64;
            let mut retry = (model.absorbing_reward() > 0.0).then(|| (policy.lattice.clone(), policy.depth));
            let tried = Plan::tried(policy, model.fork(), from, steps).await?;
            let plan = best.filter(|best| best.value >= tried.value).unwrap_or(tried);
            let Some((lattice, depth)) =
                retry.take_if(|retry| plan.value < MIN_EARNED_SHARE * predicted && retry.0.close_nearest_exits())
            else {
                return Ok(plan);
            };
            policy = Self::on(lattice, depth, solver, model.fork(), steps).await?;
            best = Some(plan);
        }
    }

    /// Grows the lattice and solves it. In the explore model it grows only until the unknown is in reach, since deeper
    /// routes there are worth less.
    async fn solve_around(&mut self, point: usize) -> Result<()> {
        loop {
            self.lattice.connect(&mut self.model, self.depth).await?;
            let is_whole = self.lattice.connected() == self.lattice.len();
            if is_whole || (point < self.lattice.connected() && self.lattice.reaches_z()) {
                // The old table goes first, so that two are never held at once.
                self.values = Values::default();
                self.values = self.solver.solve(&self.lattice, &mut self.model, self.steps).await?;
                let value = self.predicted(point, self.steps);
                if is_whole || value >= (self.steps as f32 - 2.0 * self.depth as f32).max(self.steps as f32 / 2.0) {
                    return Ok(());
                }
            }
            self.depth += self.depth.div_ceil(2);
        }
    }

    /// A connected point that stands for this state. The lattice grows if it has none.
    async fn point_for(&mut self, state: State) -> Result<usize> {
        let found = self.lattice.find(state, &self.model);
        let point = found.unwrap_or_else(|| self.lattice.insert(state, &self.model));
        if point >= self.lattice.connected() {
            self.solve_around(point).await?;
        }
        Ok(point)
    }

    /// Each action's Q, averaged over its sampled outcomes. `staying` is the value after a move that stays put, which
    /// is otherwise taken to repeat for ever.
    fn q_values(&self, outcomes: &[Successor], steps_left: usize, staying: Option<f32>) -> Vec<f32> {
        let Values { totals, discount } = &self.values;
        let later = &totals[(steps_left - 1).min(totals.len() - 1)];
        let steps_in_z = if *discount < 1.0 { 1.0 / (1.0 - discount) } else { steps_left as f32 };
        let q_value = |successor: &Successor| match *successor {
            Successor::Absorbed => self.model.absorbing_reward() as f32 * steps_in_z,
            Successor::Stayed(reward) => staying.map_or(reward * steps_in_z, |value| reward + discount * value),
            Successor::Moved(reward, point) => {
                reward + discount * (later[point] - self.shortfalls.get(&point).unwrap_or(&0.0))
            }
        };
        outcomes
            .chunks(self.lattice.draws)
            .map(|draws| draws.iter().map(q_value).sum::<f32>() / draws.len() as f32)
            .collect()
    }

    fn successor(&self, state: State, outcome: Option<&Outcome>) -> Successor {
        let Some(to) = outcome else { return Successor::Absorbed };
        match self
            .lattice
            .find(to.next, &self.model)
            .filter(|&point| to.next != state && point < self.lattice.connected())
        {
            Some(point) => Successor::Moved(to.reward as f32, point),
            None => Successor::Stayed(to.reward as f32),
        }
    }
}

enum Successor {
    Absorbed,
    /// Also for a move off the lattice.
    Stayed(f32),
    Moved(f32, usize),
}

impl<S: Solver> Policy for Lookahead<S> {
    /// A real state can be worth less than the point that represents it, and a policy that trusted the table would wait
    /// or circle there for ever. So staying put is valued by what this very state can do next. Also, a point is
    /// penalised by the shortfall of its last real state, except in a random exploit model, where that may be noise.
    fn act(&mut self, state: State, steps_left: usize) -> Job<'_, Result<Action>> {
        Box::pin(async move {
            let point = self.point_for(state).await?;
            let mut drawn = Vec::with_capacity(self.lattice.each_draw.len());
            self.model.sample_each(state, &self.lattice.each_draw, &mut drawn);
            let outcomes: Vec<_> = drawn.iter().map(|outcome| self.successor(state, outcome.as_ref())).collect();
            let next_time = if steps_left > 1 { self.q_values(&outcomes, steps_left - 1, None) } else { Vec::new() };
            let q_values = self.q_values(&outcomes, steps_left, Some(next_time.into_iter().fold(0.0, f32::max)));
            let best = (0..q_values.len())
                .fold(0, |best, action| if q_values[action] > q_values[best] { action } else { best });
            if self.model.absorbing_reward() > 0.0 || self.model.is_deterministic() {
                self.shortfalls.insert(point, (self.predicted(point, steps_left) - q_values[best]).max(0.0));
            }
            self.model.meter().spend(10).await;
            Ok(best)
        })
    }
}
