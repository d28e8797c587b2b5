//! The update of optimistic Q-learning (Jin and others, 2018), which the net-based and adaptive agents share.

use crate::param::{Choice, Param, Settings};

pub const BONUS: Param = Param::number("bonus", "Bonus", 0.0, 1000.0, 0.0)
    .symbol("c")
    .slider(0.0, 1.0, 0.01)
    .prominent()
    .help("The t-th visit adds c/√t to its target. Higher explores more.");

pub const CAP: Param = Param::choice(
    "cap",
    "First Q",
    &[
        Choice {
            name: "remaining",
            label: "Steps remaining",
            help: "Q starts at the most that the steps left can earn.",
        },
        Choice { name: "horizon", label: "Horizon", help: "Q starts at H, as in the papers." },
    ],
)
.help("What an untried action is worth, and the most that a later step counts for.");

#[derive(Clone, Copy)]
pub struct Estimate {
    pub q: f64,
    pub visits: u32,
}

#[derive(Clone, Copy)]
pub struct Rule {
    pub horizon: usize,
    bonus: f64,
    starts_at_horizon: bool,
}

impl Rule {
    pub fn new(settings: &Settings, horizon: usize) -> Self {
        Self { horizon, bonus: settings.number(&BONUS), starts_at_horizon: settings.is(&CAP, "horizon") }
    }

    pub fn untried(self, step: usize) -> Estimate {
        let spent = if self.starts_at_horizon && step < self.horizon { 0 } else { step };
        Estimate { q: (self.horizon - spent) as f64, visits: 0 }
    }

    /// `next_value` is the best Q at the next state, for the step after `step`.
    pub fn update(self, estimate: &mut Estimate, step: usize, reward: f64, next_value: f64) {
        estimate.visits += 1;
        let visits = f64::from(estimate.visits);
        let horizon = self.horizon as f64;
        let target = reward + next_value.min(self.untried(step + 1).q) + self.bonus / visits.sqrt();
        estimate.q += (horizon + 1.0) / (horizon + visits) * (target - estimate.q);
    }
}
