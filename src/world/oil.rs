//! Oil discovery (Sinclair, Banerjee and Yu, 2019): move a rig along a line, paying for each move, to
//! where the deposit is richest.

use std::sync::Arc;

use super::{Axis, Formula, LEVELS, Picture, Profile, Projection, Slopes, Smoothness, Solution, World, WorldKind};
use crate::param::{Choice, Param};
use crate::space::{ActionRange, Move, Outcome, Space, State};
use crate::support::random::Random;

const PEAK: f64 = 0.75;

const DEPOSIT: Param = Param::choice(
    "deposit",
    "Deposit",
    &[
        Choice { name: "laplace", label: "A sharp peak", help: "It yields exp(−λ·d) at a distance d from 0.75." },
        Choice { name: "quadratic", label: "A round peak", help: "It yields 1 − λ·d² at a distance d from 0.75." },
    ],
)
.help("How the yield falls away from the richest place.");
const LAMBDA: Param = Param::number("lambda", "Narrowness", 0.1, 100.0, 1.0)
    .symbol("λ")
    .slider(1.0, 50.0, 1.0)
    .prominent()
    .help("How fast the yield falls. A narrow deposit needs a larger L₁.");

pub const KIND: WorldKind = WorldKind::new(
    "oil",
    "Oil discovery",
    "Move a rig along a line to where the oil is. Moving costs.",
    |settings, _| {
        Ok(Arc::new(Oil {
            space: Space::cube(1, 0.1, ActionRange::UNIT, settings.count(&LEVELS)),
            lambda: settings.number(&LAMBDA),
            is_round: settings.choice(&DEPOSIT) == "quadratic",
        }))
    },
)
.params(&[DEPOSIT, LAMBDA, LEVELS]);

struct Oil {
    space: Space,
    lambda: f64,
    is_round: bool,
}

impl Oil {
    fn yield_at(&self, distance: f64) -> f64 {
        if self.is_round { 1.0 - self.lambda * distance * distance } else { libm::exp(-self.lambda * distance) }
    }
}

impl World for Oil {
    fn space(&self) -> &Space {
        &self.space
    }

    fn start(&self) -> State {
        State::of(&[0.5])
    }

    fn step(&self, state: State, action: Move, _noise: &mut Random) -> Outcome {
        let here = state.0[0];
        let there = self.space.setting(action);
        let reward = self.yield_at((here - PEAK).abs()) - (here - there).abs();
        Outcome { reward: reward.max(0.0), next: State::of(&[there]) }
    }

    fn solution(self: Arc<Self>) -> Option<Solution> {
        Some(if self.space.continuum().is_some() {
            Solution::Formula(self)
        } else {
            Solution::Closed(self.space.directions.clone())
        })
    }

    /// The reward changes by the yield's slope and the cost of moving. So does V*, at the action's end.
    fn smoothness(&self) -> Smoothness {
        let of_yield = if self.is_round { 2.0 * (self.lambda * PEAK).min(self.lambda.sqrt()) } else { self.lambda };
        Smoothness::Proved(Slopes {
            q_by_state: of_yield + 1.0,
            q_by_action: of_yield + 2.0,
            next_by_state: 0.0,
            next_by_action: 1.0,
        })
    }

    fn horizon(&self) -> usize {
        5
    }

    fn picture(&self) -> Option<Picture> {
        let axes = [Axis::new("state: where the rig is", 0.0, 1.0), Axis::new("action: where it goes", 0.0, 1.0)];
        let profile = Some(Profile::of("oil", |place| self.yield_at((place - PEAK).abs()).max(0.0)));
        Some(Picture { projection: Projection::Pairs(axes), marks: Vec::new(), animation: None, profile })
    }
}

impl Formula for Oil {
    /// The best plan moves once, at once. Either it gives up that step's reward and goes to the peak, or it
    /// pays for the move and stops where one more inch would cost as much as it gains.
    fn best(&self, state: State, steps: usize) -> f64 {
        let Some(later) = steps.checked_sub(1).map(|later| later as f64) else { return 0.0 };
        let distance = (state.0[0] - PEAK).abs();
        let stopping_at = |stop: f64| self.yield_at(distance) - (distance - stop) + later * self.yield_at(stop);
        let stop = if self.is_round { distance.min(0.5 / (self.lambda * later)) } else { 0.0 };
        later.max(stopping_at(stop)).max(stopping_at(distance))
    }
}
