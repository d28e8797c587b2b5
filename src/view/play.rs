//! A person in the agent's place. They see only what is near where they have been, under the experiment's own metric.

use serde::Serialize;

use crate::experiment::Experiment;
use crate::geometry::{Offset, Point};
use crate::metric::PairMetric;
use crate::optimum::regret;
use crate::run::{Env, Recorder};
use crate::space::Move;
use crate::support::error::{Result, refuse};
use crate::support::random::{Random, Stream};
use crate::support::work::Meter;
use crate::world::maze::{Cell, FLOOR, GOAL, MazeGrid, WALL};

/// A free heading is chosen among this many.
const HEADINGS: usize = 32;
/// More than anyone plays by hand.
const MAX_EPISODES: usize = 1000;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PlayStatus {
    pub position: Point,
    /// Of this episode so far.
    pub steps: usize,
    pub earning: f64,
    /// Of the finished episodes.
    pub returns: Vec<f64>,
    pub is_at_goal: bool,
    pub has_seen_goal: bool,
    pub is_over: bool,
    pub surroundings: String,
}

pub struct Play {
    pub experiment: Experiment,
    metric: PairMetric,
    env: Env,
    recorder: Recorder,
    episodes: usize,
    pub maze_grid: MazeGrid,
    /// For each place of the maze grid.
    pub is_seen: Vec<bool>,
    pub visited: Vec<Point>,
    /// This episode so far. It ends where the player is.
    pub path: Vec<Point>,
    pub earning: f64,
    /// Every action so far.
    pub moves: Vec<f64>,
}

impl Play {
    /// With as many episodes as anyone plays.
    pub fn endless(experiment: &Experiment) -> Result<Self> {
        Self::new(experiment, experiment.most_episodes().min(MAX_EPISODES))
    }

    pub fn new(experiment: &Experiment, episodes: usize) -> Result<Self> {
        let Some(maze_grid) = experiment.maze().and(experiment.maze_grid()) else {
            refuse!("Only a maze can be played by hand.")
        };

        if experiment.has_changes() {
            refuse!("Only a maze that does not change can be played by hand.");
        }
        let mut env = Env::new(&experiment.without_agent_for(episodes)?);
        let recorder = Recorder::begin(&mut env)?;
        let start = env.reset();
        let mut play = Self {
            experiment: experiment.clone(),
            metric: experiment.build_metric(Meter::default()),
            env,
            recorder,
            episodes,
            is_seen: vec![false; maze_grid.letters.len()],
            maze_grid,
            visited: Vec::new(),
            path: Vec::new(),
            earning: 0.0,
            moves: Vec::new(),
        };
        play.arrive(start.into());
        Ok(play)
    }

    pub fn position(&self) -> Point {
        self.path[self.path.len() - 1]
    }

    /// Takes the action whose direction is nearest to this one.
    pub fn step(&mut self, toward: Offset) -> Result<()> {
        let space = self.experiment.world().space();
        let along = |action| {
            let direction = Point::from(space.position(action));
            direction.x * toward.x + direction.y * toward.y
        };
        self.take(self.best_action(along).number())
    }

    /// Takes one step on the shortest way to a place, as far as the player can know it: unseen ground counts as floor.
    /// Returns false, and takes none, if the player is there or knows of no way.
    pub fn walk_toward(&mut self, target: Point) -> Result<bool> {
        let believed = self
            .maze_grid
            .letters
            .iter()
            .zip(&self.is_seen)
            .map(|(&letter, &is_seen)| if is_seen { letter } else { FLOOR });
        let believed = MazeGrid { letters: believed.collect(), ..self.maze_grid };
        let steps = believed.steps_from(believed.place(cell_of(target)).as_slice());
        let steps_from = |cell| steps[believed.place(cell)?];
        let [x, y] = cell_of(self.position());
        let beside = [[x + 1, y], [x, y + 1], [x - 1, y], [x, y - 1]];
        let is_nearer = |&cell: &Cell| steps_from(cell).is_some() && steps_from(cell) < steps_from([x, y]);
        let Some([x, y]) = beside.into_iter().find(is_nearer) else { return Ok(false) };
        self.step(Point::centre_of(x as usize, y as usize) - self.position())?;
        Ok(true)
    }

    /// Takes the move that ends where most is paid. At a goal, that spares the player stepping to and fro.
    pub fn collect(&mut self) -> Result<()> {
        let world = self.experiment.world();
        let paid_after = |action| {
            let random = &mut Random::new(0, Stream::Measurement);
            self.reward_at(world.transition(self.position().into(), action, random).next.into())
        };
        self.take(self.best_action(paid_after).number())
    }

    pub fn reward_at(&self, point: Point) -> f64 {
        self.experiment.maze().map_or(0.0, |maze| maze.reward(point))
    }

    pub fn status(&self) -> PlayStatus {
        PlayStatus {
            position: self.position(),
            steps: self.path.len() - 1,
            earning: self.earning,
            returns: self.returns().into(),
            is_at_goal: self.maze_grid.at(cell_of(self.position())) == Some(GOAL),
            has_seen_goal: self.maze_grid.places_of(GOAL).into_iter().any(|place| self.is_seen[place]),
            is_over: self.returns().len() == self.episodes,
            surroundings: self.surroundings(),
        }
    }

    /// What is in the four cells beside the player, for someone who cannot see the picture.
    fn surroundings(&self) -> String {
        let [x, y] = cell_of(self.position());
        let describe = |(side, cell): (&str, Cell)| {
            let place = self.maze_grid.place(cell);
            let what = match place.map(|place| (self.is_seen[place], self.maze_grid.letters[place])) {
                Some((false, _)) => "fog",
                None | Some((_, WALL)) => "wall",
                Some((_, GOAL)) => "the goal",
                _ if self.reward_at(Point::centre_of(cell[0] as usize, cell[1] as usize)) > 0.0 => "reward",
                _ => "open",
            };
            format!("{side} {what}")
        };
        [("up", [x, y - 1]), ("right", [x + 1, y]), ("down", [x, y + 1]), ("left", [x - 1, y])].map(describe).join(", ")
    }

    /// The finished episodes, as an experiment that replays them.
    pub fn recording(&self, name: &str) -> Result<Experiment> {
        let recording = self.recorder.recording(&self.env)?;
        recording.experiment.replaying(name, &recording.actions, false)
    }

    fn best_action(&self, score: impl Fn(Move) -> f64) -> Move {
        let actions = self.experiment.world().space().moves(HEADINGS);
        actions.into_iter().max_by(|&a, &b| score(a).total_cmp(&score(b))).expect("a maze has moves")
    }

    pub fn take(&mut self, action: f64) -> Result<()> {
        if self.returns().len() == self.episodes {
            refuse!("That was the last of {} episodes.", self.episodes);
        }
        self.earning += self.env.step(self.env.action(action)?)?.reward;
        self.recorder.follow(&self.env);
        self.moves.push(action);
        if self.env.is_over() {
            self.earning = 0.0;
            self.path.clear();
            self.env.reset();
        }
        self.arrive(self.env.state().into());
        Ok(())
    }

    pub fn returns(&self) -> &[f64] {
        self.recorder.returns()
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

fn cell_of(point: Point) -> Cell {
    [point.x.floor() as i32, point.y.floor() as i32]
}
