//! A person in the agent's place. They see only what is near where they have been, under the experiment's own metric.

use crate::experiment::Experiment;
use crate::geometry::{Offset, Point};
use crate::metric::PairMetric;
use crate::optimum::regret;
use crate::run::{HostedRun, RemoteAgent};
use crate::space::Move;
use crate::support::error::{Result, refuse};
use crate::support::work::Meter;
use crate::world::maze::MazeGrid;

/// A free heading is chosen among this many.
const HEADINGS: usize = 32;
/// More than anyone plays by hand.
const MAX_EPISODES: usize = 1000;

pub struct Play {
    pub experiment: Experiment,
    metric: PairMetric,
    run: HostedRun,
    player: RemoteAgent,
    pub maze_grid: MazeGrid,
    /// For each place of the maze grid.
    pub is_seen: Vec<bool>,
    pub visited: Vec<Point>,
    /// This episode so far. It ends where the player is.
    pub path: Vec<Point>,
    pub earning: f64,
}

impl Play {
    pub fn new(experiment: &Experiment) -> Result<Self> {
        let (Some(maze), Some(maze_grid)) = (experiment.maze(), experiment.maze_grid()) else {
            refuse!("Only a maze can be played by hand.")
        };
        let episodes = experiment.most_episodes().min(MAX_EPISODES);
        let (run, player) = HostedRun::steered(&experiment.with("episodes", &episodes.to_string())?, None)?;
        let mut play = Self {
            experiment: experiment.clone(),
            metric: experiment.build_metric(Meter::default()),
            run,
            player,
            is_seen: vec![false; maze_grid.letters.len()],
            maze_grid,
            visited: Vec::new(),
            path: Vec::new(),
            earning: 0.0,
        };
        play.arrive(maze.start);
        Ok(play)
    }

    pub fn position(&self) -> Point {
        self.path[self.path.len() - 1]
    }

    /// Takes the action whose direction is nearest to this one.
    pub fn step(&mut self, toward: Offset) -> Result<()> {
        let world = self.experiment.world().clone();
        let along = |&action: &Move| {
            Point::from(world.space().position(action)).x * toward.x
                + Point::from(world.space().position(action)).y * toward.y
        };
        let action = world
            .space()
            .moves(HEADINGS)
            .into_iter()
            .max_by(|a, b| along(a).total_cmp(&along(b)))
            .expect("a maze has moves");
        self.player.choose(action.number())?;
        let Some(step) = self.run.step()? else { refuse!("That was the last of {} episodes.", self.returns().len()) };
        self.earning += step.reward;
        if step.step == self.experiment.horizon() {
            self.earning = 0.0;
            self.path.clear();
        }
        self.arrive(self.run.state().into());
        Ok(())
    }

    pub fn returns(&self) -> &[f64] {
        &self.run.run().history().returns
    }

    /// After 0, 1, 2, … episodes, when the best return is `optimum`.
    pub fn regret(&self, optimum: f64) -> Vec<f64> {
        regret::curve(optimum, self.returns())
    }

    /// A cell is seen if the floor just outside its nearest edge is near, which also shows the walls round it.
    fn arrive(&mut self, at: Point) {
        self.path.push(at);
        if self.visited.contains(&at) {
            return;
        }
        self.visited.push(at);
        let radius = self.experiment.cover_radius();
        let geometry = self.experiment.world().geometry();
        let reach = self.metric.ball(radius).radius + 1.0;
        for place in 0..self.is_seen.len() {
            let [x, y] = self.maze_grid.cell(place).map(f64::from);
            let edge = Point::new(at.x.clamp(x - 0.01, x + 1.01), at.y.clamp(y - 0.01, y + 1.01));
            let is_near =
                || geometry.holds(edge.into()) && self.metric.between_states(at.into(), edge.into(), radius) <= radius;
            self.is_seen[place] =
                self.is_seen[place] || ((edge.x - at.x).abs().max((edge.y - at.y).abs()) <= reach && is_near());
        }
    }
}
