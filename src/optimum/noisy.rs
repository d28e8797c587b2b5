//! An estimate of V* where moves are noisy: plan as well as we can afford, and run the plan many times.

use std::sync::Arc;

use super::Optimum;
use super::homing::homing;
use crate::geometry::OctileField;
use crate::plan::{BoxedSimulator, Policy, Rollouts, Simulator, ValueIteration, roll_out};
use crate::space::{Action, Outcome, Space, State};
use crate::support::error::Result;
use crate::support::random::{Random, Stream};
use crate::support::work::{Job, Meter};
use crate::world::Maze;

const DRAWS: usize = 32;
/// The most backups that value iteration may do, counted as sampled moves times steps.
const PLANNING_BUDGET: f64 = 1.5e9;
/// About how many steps all rollouts of a policy take together.
const RUNNING_BUDGET: usize = 16_000;

/// The maze itself as a model, paying its mean rewards.
struct TrueModel {
    maze: Arc<Maze>,
    random: Random,
    meter: Meter,
}

impl Simulator for TrueModel {
    fn sample(&mut self, state: State, action: Action) -> Option<Outcome> {
        self.meter.charge(10);
        let next = self.maze.moved_by_chance(state.into(), action.into(), &mut self.random).into();
        Some(Outcome { reward: self.maze.reward(state.into()), next })
    }

    fn sample_each(&mut self, state: State, actions: &[Action], outcomes: &mut Vec<Option<Outcome>>) {
        self.meter.charge(10 * actions.len());
        let reward = self.maze.reward(state.into());
        outcomes.clear();
        self.maze.each_outcome(
            state.into(),
            actions,
            &mut self.random,
            |_| reward,
            |outcome| outcomes.push(Some(outcome)),
        );
    }

    fn absorbing_reward(&self) -> f64 {
        0.0
    }

    fn is_deterministic(&self) -> bool {
        false
    }

    fn separates(&self, a: State, b: State) -> bool {
        !self.maze.grid.sees(a.into(), b.into())
    }

    fn space(&self) -> &Space {
        &self.maze.space
    }

    fn meter(&self) -> &Meter {
        &self.meter
    }

    fn random(&mut self) -> &mut Random {
        &mut self.random
    }

    fn fork(&mut self) -> BoxedSimulator {
        Box::new(Self { maze: self.maze.clone(), random: self.random.fork(), meter: self.meter.clone() })
    }
}

struct Homing<'a>(&'a Maze, &'a OctileField);

impl Policy for Homing<'_> {
    fn act(&mut self, state: State, _steps_left: usize) -> Job<'_, Result<Action>> {
        Box::pin(async move { Ok(homing(self.0, self.1, state.into())) })
    }
}

pub struct Estimator {
    pub maze: Arc<Maze>,
    pub horizon: usize,
    pub meter: Meter,
}

pub type Estimate = (Optimum, Vec<State>);

impl Estimator {
    fn model(&self) -> BoxedSimulator {
        Box::new(TrueModel {
            maze: self.maze.clone(),
            random: Random::new(0, Stream::Measurement),
            meter: self.meter.clone(),
        })
    }

    fn runs(&self) -> usize {
        (RUNNING_BUDGET / self.horizon).clamp(30, 400)
    }

    /// A quick estimate with a wide error bar. It is halfway from the homing policy's return to `noise_free`, the best
    /// return found without noise.
    pub async fn rough(&self, field: &OctileField, noise_free: f64) -> Option<Estimate> {
        let mut policy = Homing(&self.maze, field);
        let start = self.maze.start.into();
        let runs = roll_out(&mut policy, &mut self.model(), start, self.horizon, self.runs()).await.ok()?;
        let top = noise_free.max(runs.mean);
        Some(estimate(Rollouts { mean: f64::midpoint(runs.mean, top), ..runs }, top))
    }

    /// `None` if the maze is too large for value iteration.
    pub async fn careful(&self) -> Option<Estimate> {
        let moves = self.maze.grid.free_count() as f64 / (self.maze.space.stride * self.maze.space.stride)
            * (self.maze.space.actions() * DRAWS) as f64;
        let points = (PLANNING_BUDGET / (moves * self.horizon.max(200) as f64)).sqrt().floor().min(6.0);
        let planner = (points >= 2.0).then_some(ValueIteration { points, draws: DRAWS })?;
        let (runs, predicted) =
            planner.estimate(self.model(), self.maze.start.into(), self.horizon, self.runs()).await.ok()?;
        Some(estimate(runs, predicted))
    }
}

/// The error bar is two standard errors, plus the distance to a second estimate that errs the other way.
fn estimate(runs: Rollouts, second_estimate: f64) -> Estimate {
    let error = 2.0 * runs.standard_error + (second_estimate - runs.mean).abs();
    let optimum = Optimum { lower: runs.mean, upper: runs.mean + error, error: Some(error) };
    (optimum, runs.route)
}
