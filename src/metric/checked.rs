//! A metric that a program supplies. It may fail or break the rules, and then the run stops and says why.

use std::cell::{Cell, OnceCell};
use std::sync::Arc;

use super::{Metric, TOLERANCE};
use crate::space::State;
use crate::support::error::{Error, Result, refuse};
use crate::world::World;

/// This many pairs are measured both ways round. The rest are measured once, in a fixed order.
const SYMMETRY_CHECKS: usize = 1000;

/// A distance between two states as a trace shows them. Its error is a message.
pub type Distance = Box<dyn Fn(&[f64], &[f64]) -> std::result::Result<f64, String>>;

pub struct CheckedMetric {
    distance: Distance,
    world: Arc<dyn World>,
    checks_left: Cell<usize>,
    error: OnceCell<Error>,
}

impl CheckedMetric {
    pub fn new(distance: Distance, world: Arc<dyn World>) -> Self {
        Self { distance, world, checks_left: Cell::new(SYMMETRY_CHECKS), error: OnceCell::new() }
    }

    fn measure(&self, a: State, b: State) -> Result<f64> {
        let [first, second] = if a.0 <= b.0 { [a, b] } else { [b, a] }.map(|state| self.world.show(state));
        let there = self.ask(&first, &second)?;
        if a == b && there != 0.0 {
            refuse!("The metric must be 0 from a state to itself, and gave {there} for {first:?}.");
        }
        if a != b && self.checks_left.get() > 0 {
            self.checks_left.update(|left| left - 1);
            let back = self.ask(&second, &first)?;
            if there != back && (there - back).abs() > TOLERANCE * there.min(back).max(1.0) {
                refuse!("The metric must be symmetric, and gave {there} from {first:?} to {second:?} but {back} back.");
            }
        }
        Ok(there)
    }

    fn ask(&self, a: &[f64], b: &[f64]) -> Result<f64> {
        match (self.distance)(a, b) {
            Ok(distance) if distance >= 0.0 => Ok(distance),
            Ok(distance) => refuse!("The metric must be 0 or more, and gave {distance} for {a:?} and {b:?}."),
            Err(why) => refuse!("The metric failed for {a:?} and {b:?}: {why}"),
        }
    }
}

impl Metric for CheckedMetric {
    /// An agent cannot be stopped in the middle of a step. So after an error this acts as the discrete metric, until
    /// the run calls [`Self::check`].
    fn distance(&self, a: State, b: State, _limit: f64) -> f64 {
        if self.error.get().is_none() {
            match self.measure(a, b) {
                Ok(distance) => return distance,
                Err(error) => drop(self.error.set(error)),
            }
        }
        if a.key() == b.key() { 0.0 } else { f64::INFINITY }
    }

    fn check(&self) -> Result<()> {
        self.error.get().cloned().map_or(Ok(()), Err)
    }
}
