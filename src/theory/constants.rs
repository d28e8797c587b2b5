//! How smooth a world is proved to be, under one metric.

use crate::metric::PairMetric;
use crate::world::{Smoothness, World};

/// The constants of the UCRL-FA paper's Assumption 1.
#[derive(Clone, Copy, Debug)]
pub struct Constants {
    pub l1: f64,
    pub l2: f64,
}

impl Constants {
    /// Those that are proved for this world under this metric, if any are.
    pub fn proved(world: &dyn World, metric: &PairMetric, horizon: usize) -> Option<Self> {
        // Any two pairs are equally far apart, and no two values differ by more than H.
        if metric.is_discrete() {
            return Some(Self { l1: horizon as f64 / metric.max_distance(), l2: 1.0 });
        }
        let (Smoothness::Proved(slopes), Some([least, most])) = (world.smoothness(), metric.stretch()) else {
            return None;
        };
        let weight = metric.action_weight().unwrap_or(f64::INFINITY);
        let constants = Self {
            l1: (slopes.q_by_state / least).max(slopes.q_by_action / weight),
            l2: most * (slopes.next_by_state / least).max(slopes.next_by_action / weight),
        };
        constants.l1.is_finite().then_some(constants)
    }
}
