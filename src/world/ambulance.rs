//! The ambulance (Sinclair, Banerjee and Yu, 2019): choose where to wait for a call that comes by chance.

use std::sync::Arc;

use super::{Axis, Formula, LEVELS, Picture, Profile, Projection, Slopes, Smoothness, Solution, World, WorldKind};
use crate::param::{Choice, Param, Settings};
use crate::space::{ActionRange, Move, Outcome, Space, State};
use crate::support::random::Random;

const CALLS: Param = Param::choice(
    "calls",
    "Calls",
    &[
        Choice { name: "beta", label: "Mostly near 0.8", help: "Calls come from the Beta(5, 2) distribution." },
        Choice { name: "uniform", label: "From anywhere", help: "Calls come from all places alike." },
    ],
)
.help("Where the calls come from.");
const MOVING_COST: Param = Param::number("moving_cost", "Cost of moving", 0.0, 1.0, 0.25)
    .symbol("w")
    .slider(0.0, 1.0, 0.05)
    .prominent()
    .help("The weight of the drive to the waiting place. The drive to the call has the rest.");

pub const KIND: WorldKind = WorldKind::new(
    "ambulance",
    "Ambulance",
    "Choose where to wait for the next call, which comes by chance.",
    |settings, _| Ok(Arc::new(Ambulance::new(settings))),
)
.params(&[CALLS, MOVING_COST, LEVELS]);

struct Ambulance {
    space: Space,
    moving_cost: f64,
    is_beta: bool,
    /// With continuous actions, it pays to move only from outside this range, and only to its edge.
    waiting_range: [f64; 2],
    /// The expected best reward at any step but the first, when the ambulance starts where the last call was.
    later_reward: f64,
}

impl Ambulance {
    fn new(settings: &Settings) -> Self {
        let mut world = Self {
            space: Space::cube(1, 0.1, ActionRange::UNIT, settings.count(&LEVELS)),
            moving_cost: settings.number(&MOVING_COST),
            is_beta: settings.choice(&CALLS) == "beta",
            waiting_range: [0.0, 1.0],
            later_reward: 0.0,
        };
        let spread = world.moving_cost / (1.0 - world.moving_cost) / 2.0;
        world.waiting_range = [0.5 - spread, 0.5 + spread].map(|share| world.quantile(share));
        world.later_reward = world.mean_best_reward();
        world
    }

    /// At a place: the calls' density, their distribution function, and the integral of that function from 0.
    fn calls(&self, place: f64) -> [f64; 3] {
        let x = place;
        let x4 = place * place * place * place;
        if self.is_beta {
            [30.0 * x4 * (1.0 - x), x4 * x * (6.0 - 5.0 * x), x4 * x * x * (1.0 - 5.0 / 7.0 * x)]
        } else {
            [1.0, x, x * x / 2.0]
        }
    }

    fn quantile(&self, share: f64) -> f64 {
        let halve = |[low, high]: [f64; 2], _| {
            let middle = f64::midpoint(low, high);
            if self.calls(middle)[1] < share { [middle, high] } else { [low, middle] }
        };
        (0..60).fold([0.0, 1.0], halve)[0]
    }

    fn mean_reward(&self, here: f64, waiting: f64) -> f64 {
        let mean_call = 1.0 - self.calls(1.0)[2];
        let to_the_call = mean_call - waiting + 2.0 * self.calls(waiting)[2];
        1.0 - self.moving_cost * (here - waiting).abs() - (1.0 - self.moving_cost) * to_the_call
    }

    fn levels(&self) -> impl Iterator<Item = f64> {
        self.space.directions.iter().map(|level| level.0[0])
    }

    fn best_reward(&self, here: f64) -> f64 {
        let anywhere = self.space.continuum().map(|_| here.clamp(self.waiting_range[0], self.waiting_range[1]));
        self.levels().chain(anywhere).map(|waiting| self.mean_reward(here, waiting)).fold(0.0, f64::max)
    }

    /// Integrates the best reward over the calls. Simpson's rule is applied between its kinks, where it is smooth.
    fn mean_best_reward(&self) -> f64 {
        let mut kinks: Vec<_> = self.levels().chain([0.0, 1.0]).chain(self.waiting_range).collect();
        for (left, right) in self.levels().zip(self.levels().skip(1)) {
            let lead = self.mean_reward(left, left) - self.mean_reward(right, right);
            kinks.push((f64::midpoint(left, right) + lead / (2.0 * self.moving_cost).max(1e-300)).clamp(left, right));
        }
        kinks.sort_by(f64::total_cmp);
        let integrand = |place: f64| self.best_reward(place) * self.calls(place)[0];
        let over_piece = |ends: &[f64]| {
            let panels = (2000.0 * (ends[1] - ends[0])).ceil();
            let width = (ends[1] - ends[0]) / panels;
            let panel = |left: f64| integrand(left) + 4.0 * integrand(left + width / 2.0) + integrand(left + width);
            (0..panels as u32).map(|number| panel(ends[0] + width * f64::from(number)) * width / 6.0).sum::<f64>()
        };
        kinks.windows(2).map(over_piece).sum()
    }
}

impl World for Ambulance {
    fn space(&self) -> &Space {
        &self.space
    }

    fn start(&self) -> State {
        State::of(&[0.5])
    }

    fn step(&self, state: State, action: Move, noise: &mut Random) -> Outcome {
        let call = if self.is_beta {
            // The fifth lowest of six uniform numbers has the Beta(5, 2) distribution.
            let mut draws = [(); 6].map(|()| noise.uniform());
            draws.sort_by(f64::total_cmp);
            draws[4]
        } else {
            noise.uniform()
        };
        let waiting = self.space.setting(action);
        let cost = self.moving_cost * (state.0[0] - waiting).abs() + (1.0 - self.moving_cost) * (waiting - call).abs();
        Outcome { reward: (1.0 - cost).max(0.0), next: State::of(&[call]) }
    }

    fn moves_by_chance(&self) -> bool {
        true
    }

    fn pays_by_chance(&self) -> bool {
        self.moving_cost < 1.0
    }

    fn solution(self: Arc<Self>) -> Option<Solution> {
        Some(Solution::Formula(self))
    }

    fn smoothness(&self) -> Smoothness {
        Smoothness::Proved(Slopes {
            q_by_state: self.moving_cost,
            q_by_action: 1.0,
            next_by_state: 0.0,
            next_by_action: 0.0,
        })
    }

    fn horizon(&self) -> usize {
        5
    }

    fn picture(&self) -> Option<Picture> {
        let axes = [Axis::new("state: the last call", 0.0, 1.0), Axis::new("action: where to wait", 0.0, 1.0)];
        let profile = Some(Profile::of("calls", |place| self.calls(place)[0]));
        Some(Picture { projection: Projection::Pairs(axes), marks: Vec::new(), animation: None, profile })
    }
}

/// No action changes the next call, so the best at each step is the best for that step alone.
impl Formula for Ambulance {
    fn best(&self, state: State, steps: usize) -> f64 {
        steps.checked_sub(1).map_or(0.0, |later| self.best_reward(state.0[0]) + later as f64 * self.later_reward)
    }

    fn q_value(&self, state: State, action: Move, steps: usize) -> f64 {
        self.mean_reward(state.0[0], self.space.setting(action)) + (steps - 1) as f64 * self.later_reward
    }
}
