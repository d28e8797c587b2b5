//! V* and Q* at any state and step: exact where the world allows, and otherwise bounds.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use super::closed::ClosedTable;
use super::homing::{HEADINGS, homing};
use super::maze_bound::RewardBound;
use super::reachable;
use super::upper_bound::UpperBounds;
use crate::space::{Move, Outcome, Pair, State};
use crate::support::random::Random;
use crate::support::work::{Anytime, Meter};
use crate::world::{Formula, Maze, Rescaling, Solution, World};

/// Paths stop here. Rewards are never negative, so their totals still bound longer episodes.
pub const MAX_PATH: usize = 500;

/// A path is sought among this many settings of a continuous action.
pub const SETTINGS: usize = 9;

pub struct Values {
    world: Arc<dyn World>,
    source: Source,
}

enum Source {
    Formula(Arc<dyn Formula>),
    Table(ClosedTable),
    UpperBounds(UpperBounds),
    Maze(Box<Maze>, RewardBound),
}

impl Values {
    /// For up to `horizon` steps to go. In a maze it takes no account of noise. The world must have an optimum.
    pub async fn new(world: Arc<dyn World>, horizon: usize, meter: &Meter) -> Self {
        let source = match world.clone().solution() {
            Some(Solution::Formula(formula)) => Source::Formula(formula),
            Some(Solution::Closed(states)) => {
                Source::Table(ClosedTable::new(world.clone(), states, horizon, meter).await)
            }
            Some(Solution::Enclosed(enclosure)) => {
                Source::UpperBounds(UpperBounds::new(&*enclosure, horizon, meter).await)
            }
            None => {
                let maze = world.clone().maze().expect("a world with an optimum and no solution is a maze");
                Source::Maze(
                    Box::new(maze.with_finite_moves(maze.start, HEADINGS)),
                    RewardBound::new(&maze, meter).await,
                )
            }
        };
        Self { world, source }
    }

    /// `None` unless V* and Q* can be had exactly, at every state that a run can reach. In a maze there must be few of
    /// those, and only they may be asked about.
    pub async fn exact(world: Arc<dyn World>, horizon: usize, meter: &Meter) -> Option<Self> {
        let source = match world.clone().solution() {
            Some(Solution::Formula(formula)) => Source::Formula(formula),
            Some(Solution::Closed(states)) if world.outcomes(world.start(), 0.into()).is_some() => {
                Source::Table(ClosedTable::new(world.clone(), states, horizon, meter).await)
            }
            Some(_) => return None,
            None => {
                let states = reachable::lattice(&*world.clone().maze()?, horizon, meter).await?;
                Source::Table(ClosedTable::new(world.clone(), states, horizon, meter).await)
            }
        };
        Some(Self { world, source })
    }

    pub fn start_measuring(world: Arc<dyn World>, horizon: usize) -> Anytime<Option<Rc<Self>>> {
        Anytime::new(None, move |values: Rc<RefCell<Option<Rc<Self>>>>, meter| async move {
            let made = Self::new(world, horizon, &meter).await;
            // Bounds assume rewards from 0 to 1.
            let is_sound = made.is_exact() || Rescaling::of(made.world.reward_range()) == Rescaling::NONE;
            values.replace(is_sound.then(|| Rc::new(made)));
        })
    }

    pub fn is_exact(&self) -> bool {
        matches!(self.source, Source::Formula(_) | Source::Table(_))
    }

    /// V* is no more than this.
    pub fn at_most(&self, state: State, steps: usize) -> f64 {
        match &self.source {
            _ if steps == 0 => 0.0,
            Source::Formula(formula) => formula.best(state, steps),
            Source::Table(table) => table.best(state, steps),
            Source::UpperBounds(upper_bound) => upper_bound.at(state, steps),
            Source::Maze(maze, bound) => maze.reward(state.into()) + bound.after(state.into(), steps - 1),
        }
    }

    /// For 1, 2, … steps to go, what V* is no less than: what one real path earns, unless it is known exactly.
    pub fn at_least(&self, mut state: State, steps: usize) -> Vec<f64> {
        let mut total = 0.0;
        let mut noise = Random::unused();
        let next_total = |taken: usize| match &self.source {
            Source::Formula(_) | Source::Table(_) => self.at_most(state, taken + 1),
            Source::Maze(maze, bound) => {
                total += maze.reward(state.into());
                state = maze.moved(state.into(), homing(maze, &bound.field, state.into())).into();
                total
            }
            Source::UpperBounds(_) => {
                let Outcome { reward, next } =
                    self.world.transition(state, self.greedy(state, steps - taken, SETTINGS), &mut noise);
                total += reward;
                state = next;
                total
            }
        };
        (0..steps.min(MAX_PATH)).map(next_total).collect()
    }

    /// Q* is no more than this, and equal to it if the values are exact.
    pub fn q_value(&self, pair: Pair, steps: usize) -> f64 {
        match &self.source {
            Source::Formula(formula) => return formula.q_value(pair.state, pair.action, steps),
            Source::Table(table) => return table.q_value(pair, steps),
            _ => {}
        }
        let Outcome { reward, next } = self.world.transition(pair.state, pair.action, &mut Random::unused());
        reward + self.at_most(next, steps - 1)
    }

    /// Q* is no less than this.
    pub fn least_q_value(&self, pair: Pair, steps: usize) -> f64 {
        if self.is_exact() {
            return self.q_value(pair, steps);
        }
        let Outcome { reward, next } = self.world.transition(pair.state, pair.action, &mut Random::unused());
        reward + self.at_least(next, steps - 1).last().unwrap_or(&0.0)
    }

    /// The action of highest [`Self::q_value`], among this many if they are continuous.
    pub fn greedy(&self, state: State, steps: usize, settings: usize) -> Move {
        let q_values = self
            .world
            .space()
            .moves(settings)
            .into_iter()
            .map(|action| (action, self.q_value(Pair::new(state, action), steps)));
        q_values.fold((0.into(), f64::MIN), |best, next| if next.1 > best.1 { next } else { best }).0
    }

    /// Work units for one step of [`Self::at_least`].
    pub fn cost(&self) -> usize {
        10 * self.world.space().moves(if matches!(self.source, Source::Maze(..)) { HEADINGS } else { SETTINGS }).len()
    }
}
