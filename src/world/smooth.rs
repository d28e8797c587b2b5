//! A smooth world of any dimension up to 4, made for Theorem 4 of the UCRL-FA paper.
//!
//! Each action pulls the point part of the way toward one of eight magnets. The reward is a hill round
//! the magnet in the far corner, and 0 elsewhere. Only the dimension changes from one size to the next:
//! the actions, L₂, and L₁ times the diameter stay the same.

use std::sync::Arc;

use super::{
    Animation, Axis, Embedding, Formula, Mark, Picture, Projection, Slopes, Smoothness, Solution, StateGeometry, World,
    WorldKind,
};
use crate::param::{Param, Settings};
use crate::space::{AXES, ActionRange, Move, Outcome, Space, State};
use crate::support::error::{Result, refuse};
use crate::support::random::Random;

/// The share of its distance from a magnet that the point keeps. Eight copies of the cube this large can fill
/// four dimensions.
const KEPT: f64 = 0.6;

/// In sevenths. Along each axis they take all eight places, so they spread well in every dimension.
const MAGNETS: [[u8; AXES]; 8] =
    [[0, 2, 5, 1], [1, 6, 1, 4], [2, 0, 2, 6], [3, 4, 6, 5], [4, 5, 3, 0], [5, 3, 0, 2], [6, 1, 4, 3], [7, 7, 7, 7]];

const DIMENSION: Param = Param::whole("dimension", "Dimension", 1, AXES as u32, 2)
    .symbol("d")
    .slider(1.0, 4.0, 1.0)
    .prominent()
    .help("How many numbers a state really has.");
const AMBIENT: Param = Param::whole("ambient", "Numbers shown", 1, 100, 2)
    .slider(1.0, 100.0, 1.0)
    .prominent()
    .derived("the dimension", |settings, _| settings.whole(&DIMENSION).into())
    .help("With more than d, the agent sees the cube bent into a space of this many dimensions.");
const DISTORTION: Param = Param::number("distortion", "Distortion", 1.0, 4.0, 1.1)
    .slider(1.0, 2.0, 0.05)
    .help("The bending stretches every distance by a factor between 1 and this.");

const REACH: Param = Param::number("reach", "Reach of the reward", 0.02, 1.0, 0.25)
    .slider(0.05, 1.0, 0.05)
    .help("Reward fades from 1 at the corner to 0 at this share of the cube's diagonal.");

pub const KIND: WorldKind = WorldKind::new(
    "smooth",
    "Smooth cube",
    "Eight magnets pull a point about a cube. It is paid for being near the far corner.",
    |settings, _| Ok(Arc::new(Smooth::new(settings)?)),
)
.params(&[DIMENSION, AMBIENT, DISTORTION, REACH]);

struct Smooth {
    space: Space,
    /// The hill's radius.
    radius: f64,
    embedding: Option<Arc<Embedding>>,
}

impl Smooth {
    fn new(settings: &Settings) -> Result<Self> {
        let dimension = settings.whole(&DIMENSION);
        let ambient = settings.whole(&AMBIENT);
        if ambient < dimension {
            refuse!("world.ambient must be at least the dimension, {dimension}, not {ambient}.");
        }
        let magnet = |sevenths: &[u8; AXES]| State::of(&sevenths.map(|place| f64::from(place) / 7.0)[..dimension]);
        let directions = MAGNETS.iter().map(magnet).collect();
        let embed = || Arc::new(Embedding::new(dimension, ambient, settings.number(&DISTORTION)));
        Ok(Self {
            space: Space { directions, action_range: None, ..Space::cube(dimension, 0.25, ActionRange::UNIT, None) },
            radius: settings.number(&REACH) * (dimension as f64).sqrt(),
            embedding: (ambient > dimension).then(embed),
        })
    }

    /// What the reward falls short of 1, until it reaches 0.
    fn loss(&self, state: State) -> f64 {
        state.gap(self.space.extent) / self.radius
    }
}

impl World for Smooth {
    fn space(&self) -> &Space {
        &self.space
    }

    fn geometry(&self) -> StateGeometry {
        StateGeometry::Cube(self.embedding.clone())
    }

    fn start(&self) -> State {
        State(self.space.extent.0.map(|side| 0.2 * side))
    }

    fn step(&self, state: State, action: Move, _noise: &mut Random) -> Outcome {
        let magnet = self.space.position(action);
        let next = std::array::from_fn(|axis| magnet.0[axis] + KEPT * (state.0[axis] - magnet.0[axis]));
        Outcome { reward: (1.0 - self.loss(state)).max(0.0), next: State(next) }
    }

    fn show(&self, state: State) -> Vec<f64> {
        self.embedding
            .as_ref()
            .map_or_else(|| state.0[..self.space.dimension].to_vec(), |embedding| embedding.of(state))
    }

    fn solution(self: Arc<Self>) -> Option<Solution> {
        Some(Solution::Formula(self))
    }

    fn smoothness(&self) -> Smoothness {
        let of_value = 1.0 / (1.0 - KEPT) / self.radius;
        Smoothness::Proved(Slopes {
            q_by_state: of_value,
            q_by_action: of_value * (1.0 - KEPT),
            next_by_state: KEPT,
            next_by_action: 1.0 - KEPT,
        })
    }

    fn horizon(&self) -> usize {
        8
    }

    fn picture(&self) -> Option<Picture> {
        if self.space.dimension == 1 {
            let axes = [Axis::new("state", 0.0, 1.0), Axis::new("action: the magnet", 0.0, 7.0)];
            return Some(Picture {
                projection: Projection::Pairs(axes),
                marks: Vec::new(),
                animation: None,
                profile: None,
            });
        }
        let mark = |(number, &state): (usize, &State)| Mark {
            state,
            letter: number.to_string(),
            pays: state == self.space.extent,
        };
        Some(Picture {
            projection: Projection::States([
                Axis::new("first coordinate", 0.0, 1.0),
                Axis::new("second coordinate", 0.0, 1.0),
            ]),
            marks: self.space.directions.iter().enumerate().map(mark).collect(),
            animation: Some(Animation::Readings),
            profile: None,
        })
    }

    fn name(&self, action: Move) -> String {
        format!("to {}", action.index())
    }
}

impl Formula for Smooth {
    /// The corner's own magnet brings every coordinate nearer than any other does.
    fn best(&self, state: State, steps: usize) -> f64 {
        let mut loss = self.loss(state);
        let mut steps = steps;
        while loss > 1.0 && steps > 0 {
            loss *= KEPT;
            steps -= 1;
        }
        steps as f64 - loss * (1.0 - libm::pow(KEPT, steps as f64)) / (1.0 - KEPT)
    }
}
