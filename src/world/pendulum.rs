//! The pendulum, with Gymnasium's equations. It starts hanging down, and the motor is too weak to lift it in
//! one swing. States are angle and speed, each as a share of its range, and the angle wraps.
//!
//! Gymnasium pays minus a cost. A tick here pays 1 − cost/(the largest cost), and a step the mean of its ticks.

use std::f64::consts::PI;
use std::sync::Arc;

use super::{
    Animation, Axis, Enclosure, Interval, LEVELS, Picture, Projection, Smoothness, Solution, World, WorldKind,
};
use crate::param::Param;
use crate::space::{ActionRange, Move, Outcome, Space, State};
use crate::support::random::Random;

const ANGLE: Axis = Axis::new("angle from the top", -PI, PI);
const SPEED: Axis = Axis::new("angular speed", -8.0, 8.0);
const TORQUE: ActionRange = ActionRange { low: -2.0, high: 2.0, is_round: false };
const TICK: f64 = 0.05;
pub(super) const LARGEST_COST: f64 = cost(PI, 8.0, 2.0);

const TORQUES: Param = LEVELS.preset(3.0);
const TICKS: Param = Param::whole("ticks", "Ticks per step", 1, 20, 4)
    .slider(1.0, 10.0, 1.0)
    .help("Each torque is held for this many of Gymnasium's steps.");

pub const KIND: WorldKind = WorldKind::new(
    "pendulum",
    "Pendulum",
    "Swing a pendulum up with a weak motor, and hold it there.",
    |settings, _| {
        let space = Space { wraps: true, ..Space::cube(2, 0.1, TORQUE, settings.count(&TORQUES)) };
        Ok(Arc::new(Pendulum { space, ticks: settings.whole(&TICKS) }))
    },
)
.params(&[TORQUES, TICKS]);

struct Pendulum {
    space: Space,
    ticks: usize,
}

const fn cost(angle: f64, speed: f64, torque: f64) -> f64 {
    angle * angle + 0.1 * speed * speed + 0.001 * torque * torque
}

impl World for Pendulum {
    fn depends_on_seed(&self) -> bool {
        false
    }

    fn space(&self) -> &Space {
        &self.space
    }

    fn start(&self) -> State {
        State::of(&[0.0, 0.5])
    }

    fn step(&self, mut state: State, action: Move, _noise: &mut Random) -> Outcome {
        let torque = self.space.setting(action).clamp(TORQUE.low, TORQUE.high);
        let mut costs = 0.0;
        for _ in 0..self.ticks {
            let angle = ANGLE.at(state.0[0]);
            let speed = SPEED.at(state.0[1]);
            costs += cost(angle, speed, torque);
            let speed = SPEED.clamp(speed + TICK * (15.0 * libm::sin(angle) + 3.0 * torque));
            state = self.space.wrapped(State::of(&[ANGLE.share(angle + TICK * speed), SPEED.share(speed)]));
        }
        Outcome { reward: (1.0 - costs / self.ticks as f64 / LARGEST_COST).max(0.0), next: state }
    }

    fn show(&self, state: State) -> Vec<f64> {
        vec![ANGLE.at(state.0[0]), SPEED.at(state.0[1])]
    }

    fn solution(self: Arc<Self>) -> Option<Solution> {
        Some(Solution::Enclosed(self))
    }

    fn smoothness(&self) -> Smoothness {
        Smoothness::Unproved { usual: 5.0 }
    }

    fn horizon(&self) -> usize {
        100_usize.div_ceil(self.ticks)
    }

    fn picture(&self) -> Option<Picture> {
        Some(Picture {
            projection: Projection::States([ANGLE, SPEED]),
            marks: Vec::new(),
            animation: Some(Animation::Pendulum),
            profile: None,
        })
    }
}

impl Enclosure for Pendulum {
    fn ticks(&self) -> usize {
        self.ticks
    }

    fn enclose(&self, states: [Interval; 2], torques: Interval) -> (f64, [Interval; 2]) {
        let mut angle = states[0].map(|share| ANGLE.at(share));
        let mut speed = states[1].map(|share| SPEED.at(share));
        let mut costs = 0.0;
        for _ in 0..self.ticks {
            costs += cost(angle.distance_round(0.0), speed.least(), torques.least());
            speed = (speed + (angle.sin() * 15.0 + torques * 3.0) * TICK).map(|speed| SPEED.clamp(speed));
            angle = angle + speed * TICK;
        }
        let next = [angle.map(|angle| ANGLE.share(angle)), speed.map(|speed| SPEED.share(speed))];
        (1.0 - costs / self.ticks as f64 / LARGEST_COST, next)
    }
}
