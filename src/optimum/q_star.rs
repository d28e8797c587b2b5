//! Q* at any pair, as closely as the world allows: exact, or between two bounds.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Values, exists, reachable};
use crate::space::{Bin, Pair, State};
use crate::support::work::Meter;
use crate::world::{Rescaling, World};

pub struct QStar {
    exact: Option<Values>,
    /// In a maze that has exact values: the only states that they are for.
    lattice: Option<(Vec<State>, FxHashSet<Bin>)>,
    /// For rewards from 0 to 1. They take no account of chance.
    bounds: Option<Values>,
    rescaling: Rescaling,
}

impl QStar {
    /// `None` if the world has no optimum, or has chance and too many states for a table.
    pub async fn new(world: &Arc<dyn World>, horizon: usize, meter: &Meter) -> Option<Self> {
        if !exists(world) {
            return None;
        }
        let exact = Values::exact(world.clone(), horizon, meter).await;
        let lattice = match world.clone().maze().filter(|_| exact.is_some()) {
            Some(maze) => reachable::lattice(&maze, horizon, meter).await,
            None => None,
        };
        let rescaling = Rescaling::of(world.reward_range());
        let needs_bounds = (exact.is_none() || lattice.is_some()) && !world.is_noisy();
        let bounds = if needs_bounds { Some(Values::new(rescaling.world(world), horizon, meter).await) } else { None };
        let lattice = lattice.map(|states| (states.clone(), states.iter().map(|state| state.key()).collect()));
        (exact.is_some() || bounds.is_some()).then_some(Self { exact, lattice, bounds, rescaling })
    }

    /// Whether it is exact wherever a run can go.
    pub fn is_exact(&self) -> bool {
        self.exact.is_some()
    }

    /// Every state that a maze's moves can lead to, if they are few.
    pub fn lattice(&self) -> Option<&[State]> {
        self.lattice.as_ref().map(|lattice| &lattice.0[..])
    }

    /// The least and the most that it can be with this many steps to go, from 1 to the horizon.
    pub async fn at(&self, pair: Pair, steps: usize, meter: &Meter) -> [f64; 2] {
        let is_tabled = self.lattice.as_ref().is_none_or(|lattice| lattice.1.contains(&pair.state.key()));
        match (self.exact.as_ref().filter(|_| is_tabled), &self.bounds) {
            (Some(values), _) => {
                meter.spend(10).await;
                [values.q_value(pair, steps); 2]
            }
            (None, Some(values)) => {
                meter.spend(steps * values.cost()).await;
                let lower = values.least_q_value(pair, steps);
                [lower, values.q_value(pair, steps).max(lower)].map(|total| self.rescaling.undo(total, steps))
            }
            (None, None) => [0.0, steps as f64],
        }
    }
}
