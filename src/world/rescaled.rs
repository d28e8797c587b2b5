//! The one rescaling of rewards to [0, 1], for the agents and theorems that assume that range.

use std::sync::Arc;

use super::{Enclosure, Formula, Interval, Slopes, Smoothness, Solution, StateGeometry, World};
use crate::space::{Move, Outcome, Space, State};
use crate::support::random::Random;

/// Takes a reward `low` to 0, and `low + width` to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rescaling {
    pub low: f64,
    pub width: f64,
}

impl Rescaling {
    pub const NONE: Self = Self { low: 0.0, width: 1.0 };

    /// The range is widened to hold 0, which is what every step pays after an episode's end.
    pub fn of([low, high]: [f64; 2]) -> Self {
        let low = low.min(0.0);
        let width = high.max(0.0) - low;
        if width > 0.0 && width.is_finite() { Self { low, width } } else { Self::NONE }
    }

    /// What this many steps earn once rescaled, if they earn `total` in the world's own units.
    pub fn apply(self, total: f64, steps: usize) -> f64 {
        (total - self.low * steps as f64) / self.width
    }

    pub fn undo(self, total: f64, steps: usize) -> f64 {
        total * self.width + self.low * steps as f64
    }

    /// The world with its rewards rescaled. A terminal state no longer ends the episode, and pays the rescaled 0 for
    /// ever. Otherwise an agent whose every step costs something would take its goal for the worst of places.
    pub fn world(self, world: &Arc<dyn World>) -> Arc<dyn World> {
        if self == Self::NONE { world.clone() } else { Arc::new(Rescaled { rescaling: self, own: world.clone() }) }
    }
}

struct Rescaled {
    rescaling: Rescaling,
    own: Arc<dyn World>,
}

impl Rescaled {
    fn outcome(&self, outcome: Outcome) -> Outcome {
        Outcome { reward: self.rescaling.apply(outcome.reward, 1), ..outcome }
    }

    fn formula(&self) -> Arc<dyn Formula> {
        let Some(Solution::Formula(formula)) = self.own.clone().solution() else { unreachable!("see `solution`") };
        formula
    }

    fn enclosure(&self) -> Arc<dyn Enclosure> {
        let Some(Solution::Enclosed(enclosure)) = self.own.clone().solution() else { unreachable!("see `solution`") };
        enclosure
    }
}

impl World for Rescaled {
    fn space(&self) -> &Space {
        self.own.space()
    }

    fn start(&self) -> State {
        self.own.start()
    }

    fn step(&self, state: State, action: Move, noise: &mut Random) -> Outcome {
        self.outcome(self.own.transition(state, action, noise))
    }

    fn chances(&self, state: State, action: Move) -> Option<Vec<(f64, Outcome)>> {
        let outcomes = self.own.outcomes(state, action)?;
        Some(outcomes.into_iter().map(|(chance, outcome)| (chance, self.outcome(outcome))).collect())
    }

    fn moves_by_chance(&self) -> bool {
        self.own.moves_by_chance()
    }

    fn pays_by_chance(&self) -> bool {
        self.own.pays_by_chance()
    }

    fn geometry(&self) -> StateGeometry {
        self.own.geometry()
    }

    fn solution(self: Arc<Self>) -> Option<Solution> {
        Some(match self.own.clone().solution()? {
            Solution::Formula(_) => Solution::Formula(self),
            Solution::Enclosed(_) => Solution::Enclosed(self),
            closed => closed,
        })
    }

    fn smoothness(&self) -> Smoothness {
        let Smoothness::Proved(slopes) = self.own.smoothness() else { return self.own.smoothness() };
        let [q_by_state, q_by_action] = [slopes.q_by_state, slopes.q_by_action].map(|q| q / self.rescaling.width);
        Smoothness::Proved(Slopes { q_by_state, q_by_action, ..slopes })
    }

    fn features(&self, state: State, action: Move) -> Vec<f64> {
        self.own.features(state, action)
    }

    fn show(&self, state: State) -> Vec<f64> {
        self.own.show(state)
    }
}

impl Formula for Rescaled {
    fn best(&self, state: State, steps: usize) -> f64 {
        self.rescaling.apply(self.formula().best(state, steps), steps)
    }

    fn q_value(&self, state: State, action: Move, steps: usize) -> f64 {
        let own = if self.own.is_terminal(state) { 0.0 } else { self.formula().q_value(state, action, steps) };
        self.rescaling.apply(own, steps)
    }
}

impl Enclosure for Rescaled {
    fn ticks(&self) -> usize {
        self.enclosure().ticks()
    }

    fn enclose(&self, states: [Interval; 2], settings: Interval) -> (f64, [Interval; 2]) {
        let (reward, next) = self.enclosure().enclose(states, settings);
        (self.rescaling.apply(reward, 1), next)
    }
}
