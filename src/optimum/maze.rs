//! V* in a maze, and why it is 0 if it is.

use std::cell::RefCell;
use std::sync::Arc;

use super::beam::{Beam, SearchProblem};
use super::homing::HEADINGS;
use super::maze_bound::RewardBound;
use super::noisy::{self, Estimator};
use super::{Findings, MAX_HORIZON, Values, follow, tighten};
use crate::geometry::OctileField;
use crate::space::{Move, Space, State};
use crate::support::work::Meter;
use crate::world::maze::terrain::Terrain;
use crate::world::{Maze, World};

/// Why no reward was found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle {
    WalledOff,
    /// A goal was reached with this longer horizon.
    TooFar {
        horizon: usize,
    },
    /// The floor is connected, but no path of these moves was found.
    NoRoute,
}

/// A step pays for the state before the move, so each move is credited with the reward where it ends.
struct Walk<'a> {
    maze: &'a Maze,
    bound: &'a RewardBound,
}

impl SearchProblem for Walk<'_> {
    fn space(&self) -> &Space {
        &self.maze.space
    }

    fn opening(&self, horizon: usize) -> (State, f64, usize) {
        (self.maze.start.into(), self.maze.reward(self.maze.start), horizon - 1)
    }

    #[inline(always)]
    fn advance(&self, state: State, action: Move) -> (f64, State) {
        let point = self.maze.moved(state.into(), action.index());
        (self.maze.reward(point), point.into())
    }

    fn after(&self, state: State, moves: usize) -> f64 {
        self.bound.after(state.into(), moves)
    }
}

pub async fn search(given: &Maze, start: State, horizon: usize, findings: &RefCell<Findings>, meter: &Meter) {
    let bound = RewardBound::new(given, meter).await;
    let from_start = Arc::new(given.with_finite_moves(start.into(), 0));
    let exact = if given.moves_by_chance() { Values::exact(from_start.clone(), horizon, meter).await } else { None };
    let maze = Arc::new(given.with_finite_moves(start.into(), HEADINGS));
    let walk = Walk { maze: &maze, bound: &bound };
    if let Some(values) = exact {
        let found = follow(&*from_start, &values, start, horizon, meter).await;
        findings.replace(found);
    } else if maze.moves_by_chance() {
        let calm = Beam::wide(horizon).search(&walk, horizon, 0.0, meter).await.value;
        let estimator = Estimator { maze: maze.clone(), horizon, meter: meter.clone() };
        let publish = |estimate: Option<noisy::Estimate>| {
            if let Some((optimum, path)) = estimate {
                findings.replace(Findings { path, ..Findings::of(optimum) });
            }
        };
        publish(estimator.rough(&bound.field, calm).await);
        publish(estimator.careful().await);
    } else {
        tighten(&walk, given.space.continuum().is_none(), horizon, findings, meter).await;
    }
    if findings.borrow().optimum.lower == 0.0 {
        let obstacle = find_obstacle(&walk, horizon, meter).await;
        findings.borrow_mut().obstacle = Some(obstacle);
    }
}

async fn find_obstacle(walk: &Walk<'_>, tried: usize, meter: &Meter) -> Obstacle {
    let Some(usual) = horizon_from(walk.maze, walk.bound.field.at_least(walk.maze.start)) else {
        return Obstacle::WalledOff;
    };
    for horizon in [1, 2, 4].map(|times| (usual * times).min(MAX_HORIZON)) {
        if horizon > tried && Beam::wide(horizon).search(walk, horizon, 0.0, meter).await.value > 0.0 {
            return Obstacle::TooFar { horizon };
        }
    }
    Obstacle::NoRoute
}

/// A lower bound on the distance from the start to the nearest goal, which searches the whole maze.
pub fn way_to_goal(maze: &Maze) -> f64 {
    let meter = Meter::default();
    meter.finish(OctileField::around(&maze.grid, &maze.goals, &meter)).at_least(maze.start)
}

/// Half as long again as the way to the nearest goal, and a dozen steps to enjoy it.
pub fn default_horizon(maze: &Maze, way: f64) -> usize {
    horizon_from(maze, way).unwrap_or(40)
}

fn horizon_from(maze: &Maze, way: f64) -> Option<usize> {
    // With few headings, the way has to be zigzagged.
    let headings = maze.space.moves(HEADINGS).len();
    let progress = if headings >= 8 { 1.0 } else { libm::cos(std::f64::consts::PI / headings.max(3) as f64) };
    // Mud and slopes can halve the pace.
    let is_heavy = maze.terrain.iter().any(|terrain| matches!(terrain, Terrain::Mud | Terrain::Slope(_)));
    let steps = way / (maze.space.stride * progress * if is_heavy { 2.0 / 3.0 } else { 1.0 });
    steps.is_finite().then(|| ((1.5 * steps).ceil() as usize + 12).min(MAX_HORIZON))
}
