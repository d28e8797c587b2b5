//! An upper bound on the reward still to be had from a point of a maze.

use crate::geometry::{EUCLID_PER_OCTILE, OctileField, Point};
use crate::support::work::Meter;
use crate::world::Maze;
use crate::world::maze::terrain::{BRUSHES, Terrain};

/// With continuous headings: how many are sampled, and the most by which any other goes further, as a share of a step.
const SAMPLED_HEADINGS: (usize, f64) = (64, 0.003);

pub struct RewardBound {
    pub field: OctileField,
    /// The most that one move can shorten the octile distance.
    reach: f64,
    /// A point at octile distance d from the goals pays at most 1 − d times this.
    fade: f64,
    /// The most that two steps in a row can pay on average.
    sustained: f64,
    lottery: f64,
}

impl RewardBound {
    pub async fn new(maze: &Maze, meter: &Meter) -> Self {
        let field = OctileField::around(&maze.grid, &maze.goals, meter).await;
        let actions = maze.space.moves(SAMPLED_HEADINGS.0);
        let brushes = BRUSHES.iter().map(|brush| brush.terrain).filter(|terrain| maze.terrain.contains(terrain));
        let moves =
            brushes.chain([Terrain::Floor]).flat_map(|terrain| actions.iter().map(move |&action| (terrain, action)));
        let reach =
            moves.map(|(terrain, action)| maze.displacement(&terrain, action).octile_length()).fold(0.0, f64::max)
                + maze.space.continuum().map_or(0.0, |_| SAMPLED_HEADINGS.1 * maze.space.stride);
        let fade = EUCLID_PER_OCTILE / maze.goal_radius;
        let sustained = sustained_rate(maze);
        Self { field, reach, fade, sustained, lottery: maze.lottery }
    }

    /// An upper bound on the reward of the `steps` states after `point`. If the maze has any lottery cell, every cell
    /// is taken to be one.
    pub fn after(&self, point: Point, steps: usize) -> f64 {
        self.lottery * steps as f64 + (1.0 - self.lottery) * self.of_goals(point, steps)
    }

    /// The same bound for the goals alone. At full speed toward a goal, the reward is 0 until the goal is in range,
    /// then rises linearly, and then stays at the sustained rate.
    fn of_goals(&self, point: Point, steps: usize) -> f64 {
        let distance = self.field.at_least(point);
        let steps = steps as f64;
        if distance.is_infinite() {
            return 0.0;
        }
        // The cast rounds down, and `floor` would be a library call.
        let last_paying_at_most =
            |pay: f64| f64::from(((distance - (1.0 - pay) / self.fade) / self.reach).clamp(0.0, steps) as u32);
        let unpaid = last_paying_at_most(0.0);
        let ramp_end = last_paying_at_most(self.sustained);
        let middle = f64::midpoint(unpaid + 1.0, ramp_end);
        let ramp = (ramp_end - unpaid) * (1.0 - self.fade * (distance - middle * self.reach));
        let rest = steps - ramp_end;
        ramp + rest * self.sustained + (rest as usize % 2) as f64 * (1.0 - self.sustained)
    }
}

/// The best average reward near a goal. No action stands still, so the agent must hop to and fro over the goal, or push
/// against a wall near it.
fn sustained_rate(maze: &Maze) -> f64 {
    // Goals are compared in pairs, which is not worth it for very many. Terrain changes a hop's length.
    if maze.goals.len() > 64 || !maze.terrain.is_empty() {
        return 1.0;
    }
    let stride = maze.space.stride;
    let radius = maze.goal_radius;
    let hops = maze.goals.iter().flat_map(|a| maze.goals.iter().map(|&b| (a.distance(b) - stride).abs()));
    let hopping = 1.0 - hops.fold(radius, f64::min) / (2.0 * radius);
    let clearance = maze.goals.iter().map(|&goal| clearance(maze, goal, stride + radius)).fold(f64::INFINITY, f64::min);
    let leaning = 1.0 - (clearance - stride).max(0.0) / radius;
    hopping.max(leaning)
}

/// The distance from a cell's centre to the nearest wall, less the walls' margin, up to `limit`.
fn clearance(maze: &Maze, centre: Point, limit: f64) -> f64 {
    let span = limit.ceil() as i32 + 1;
    let around = (-span..=span).flat_map(|dx| (-span..=span).map(move |dy| (dx, dy)));
    let walls = around.filter(|(dx, dy)| maze.grid.is_wall(centre.x as i32 + dx, centre.y as i32 + dy));
    let gap = |cells: i32| (f64::from(cells.abs()) - 0.5).max(0.0);
    walls.map(|(dx, dy)| Point::new(gap(dx), gap(dy)).distance(Point::default()) - 2e-9).fold(limit, f64::min)
}
