//! A person in the agent's place. They see only what is near where they have been, under the experiment's own metric.

use crate::error::{Result, refuse};
use crate::experiment::Experiment;
use crate::geometry::{Offset, Point};
use crate::metric::PairMetric;
use crate::random::{Random, Stream};
use crate::sheet::Sheet;
use crate::space::Move;
use crate::work::Meter;

/// A free heading is chosen among this many.
const HEADINGS: usize = 32;

pub struct Play {
    pub experiment: Experiment,
    metric: PairMetric,
    noise: Random,
    pub sheet: Sheet,
    /// For each place of the sheet.
    pub is_seen: Vec<bool>,
    pub visited: Vec<Point>,
    /// This episode so far. It ends where the player is.
    pub path: Vec<Point>,
    pub earning: f64,
    pub returns: Vec<f64>,
}

impl Play {
    pub fn new(experiment: &Experiment) -> Result<Self> {
        let (Some(maze), Some(sheet)) = (experiment.maze(), experiment.sheet()) else {
            refuse!("Only a maze can be played by hand.")
        };
        let mut play = Self {
            experiment: experiment.clone(),
            metric: experiment.build_metric(Meter::default()),
            noise: Random::new(experiment.seed(), Stream::Noise),
            is_seen: vec![false; sheet.letters.len()],
            sheet,
            visited: Vec::new(),
            path: Vec::new(),
            earning: 0.0,
            returns: Vec::new(),
        };
        play.arrive(maze.start);
        Ok(play)
    }

    pub fn position(&self) -> Point {
        self.path[self.path.len() - 1]
    }

    /// Takes the action whose direction is nearest to this one.
    pub fn step(&mut self, toward: Offset) {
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
        let outcome = world.step(self.position().into(), action, &mut self.noise);
        self.earning += outcome.reward;
        if self.path.len() < self.experiment.horizon() {
            return self.arrive(outcome.next.into());
        }
        self.returns.push(std::mem::take(&mut self.earning));
        self.path.clear();
        self.arrive(world.start().into());
    }

    /// A cell is seen if the floor just outside its nearest edge is near, which also shows the walls round it.
    fn arrive(&mut self, at: Point) {
        self.path.push(at);
        if self.visited.contains(&at) {
            return;
        }
        self.visited.push(at);
        let radius = self.experiment.cover_radius();
        let ground = self.experiment.world().ground();
        let reach = self.metric.ball(radius).radius + 1.0;
        for place in 0..self.is_seen.len() {
            let [x, y] = self.sheet.cell(place).map(f64::from);
            let edge = Point::new(at.x.clamp(x - 0.01, x + 1.01), at.y.clamp(y - 0.01, y + 1.01));
            let is_near =
                || ground.holds(edge.into()) && self.metric.between_states(at.into(), edge.into(), radius) <= radius;
            self.is_seen[place] =
                self.is_seen[place] || ((edge.x - at.x).abs().max((edge.y - at.y).abs()) <= reach && is_near());
        }
    }
}
