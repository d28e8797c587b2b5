//! Mountain car (Moore, 1990), with Gymnasium's equations. The engine is too weak to climb the hill, so the
//! car has to swing. States are position and velocity, each as a share of its range.
//!
//! Gymnasium pays −1 for each tick until the goal ends the episode. We add 1: the car stays at the goal, and
//! a step pays the share of its ticks that begin there.

use std::f64::consts::FRAC_PI_2;
use std::sync::Arc;

use super::{Animation, Axis, Enclosure, Interval, Picture, Projection, Smoothness, Solution, World, WorldKind};
use crate::param::Param;
use crate::space::{ActionRange, Move, Outcome, Space, State};
use crate::support::random::Random;

const POSITION: Axis = Axis::new("position", -1.2, 0.6);
const VELOCITY: Axis = Axis::new("velocity", -0.07, 0.07);
const GOAL: f64 = 0.5;
/// Where the goal is, as a share of the track.
pub const GOAL_SHARE: f64 = (GOAL - POSITION.low) / (POSITION.high - POSITION.low);
const ENGINE: f64 = 0.001;
const GRAVITY: f64 = 0.0025;

const TICKS: Param = Param::whole("ticks", "Ticks per step", 1, 50, 10)
    .slider(1.0, 20.0, 1.0)
    .help("Each action is held for this many of Gymnasium's steps.");

pub const KIND: WorldKind = WorldKind::new(
    "mountain-car",
    "Mountain car",
    "A weak car must swing to and fro to get up the hill.",
    |settings, _| {
        let space = Space::cube(2, 0.1, ActionRange { low: -1.0, high: 1.0, is_round: false }, Some(3));
        Ok(Arc::new(MountainCar { space, ticks: settings.whole(&TICKS) }))
    },
)
.params(&[TICKS]);

struct MountainCar {
    space: Space,
    ticks: usize,
}

/// From −1 to 1, at a share of the track.
pub fn hill_height(share: f64) -> f64 {
    libm::sin(3.0 * POSITION.at(share))
}

pub(super) fn tick([position, velocity]: [f64; 2], push: f64) -> [f64; 2] {
    let velocity = VELOCITY.clamp(velocity + (push * ENGINE - GRAVITY * libm::cos(3.0 * position)));
    let position = POSITION.clamp(position + velocity);
    [position, if position == POSITION.low { velocity.max(0.0) } else { velocity }]
}

pub(super) fn state_of([position, velocity]: [f64; 2]) -> State {
    State::of(&[POSITION.share(position), VELOCITY.share(velocity)])
}

impl World for MountainCar {
    fn depends_on_seed(&self) -> bool {
        false
    }

    fn space(&self) -> &Space {
        &self.space
    }

    fn start(&self) -> State {
        state_of([-0.5, 0.0])
    }

    fn step(&self, state: State, action: Move, _noise: &mut Random) -> Outcome {
        let mut car = [POSITION.at(state.0[0]), VELOCITY.at(state.0[1])];
        let mut ticks_left = self.ticks;
        while ticks_left > 0 && car[0] < GOAL {
            car = tick(car, self.space.setting(action));
            ticks_left -= 1;
        }
        let next = if ticks_left == self.ticks { state } else { state_of(car) };
        Outcome { reward: ticks_left as f64 / self.ticks as f64, next }
    }

    fn show(&self, state: State) -> Vec<f64> {
        vec![POSITION.at(state.0[0]), VELOCITY.at(state.0[1])]
    }

    fn solution(self: Arc<Self>) -> Option<Solution> {
        Some(Solution::Enclosed(self))
    }

    fn smoothness(&self) -> Smoothness {
        Smoothness::Broken { why: "The reward jumps at the goal, and the wall stops the car dead.", usual: 20.0 }
    }

    fn horizon(&self) -> usize {
        200_usize.div_ceil(self.ticks)
    }

    fn picture(&self) -> Option<Picture> {
        Some(Picture {
            projection: Projection::States([POSITION, VELOCITY]),
            marks: Vec::new(),
            animation: Some(Animation::Car),
            profile: None,
        })
    }

    fn name(&self, action: Move) -> String {
        ["left", "coast", "right"][action.index()].into()
    }
}

impl Enclosure for MountainCar {
    fn ticks(&self) -> usize {
        self.ticks
    }

    fn enclose(&self, states: [Interval; 2], pushes: Interval) -> (f64, [Interval; 2]) {
        let mut position = states[0].map(|x| POSITION.at(x));
        let mut velocity = states[1].map(|v| VELOCITY.at(v));
        for ticks_left in (1..=self.ticks).rev() {
            // If any of the cars has arrived, none does better than that one.
            if position.1 >= GOAL {
                return (ticks_left as f64 / self.ticks as f64, [Interval(1.0, 1.0); 2]);
            }
            let slope = (position * 3.0).map(|angle| angle + FRAC_PI_2).sin();
            velocity = (velocity + pushes * ENGINE + slope * -GRAVITY).map(|v| VELOCITY.clamp(v));
            position = (position + velocity).map(|x| POSITION.clamp(x));
            if position.0 == POSITION.low {
                velocity.1 = velocity.1.max(0.0);
            }
            if position.1 == POSITION.low {
                velocity.0 = velocity.0.max(0.0);
            }
        }
        (0.0, [position.map(|x| POSITION.share(x)), velocity.map(|v| VELOCITY.share(v))])
    }
}
