//! Slow measurements of one world under one metric. No agent has a part in them, so they outlast a change of agent.

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

use super::steepness::Steepness;
use crate::cover::{Growth, Packing};
use crate::metric::PairMetric;
use crate::support::work::{Anytime, Meter};
use crate::world::{Rescaling, World};

/// Each is begun when it is first asked for.
pub struct Measurements {
    /// With rewards from 0 to 1, as theorems have them.
    pub world: Arc<dyn World>,
    pub rescaling: Rescaling,
    metric: Box<dyn Fn(Meter) -> PairMetric>,
    packings: RefCell<Vec<(f64, Anytime<Option<Packing>>)>>,
    growth: OnceCell<Anytime<Growth>>,
    /// With the horizon that it is for.
    steepness: RefCell<Option<(usize, Anytime<Steepness>)>>,
}

impl Measurements {
    /// `metric` makes the metric, given the meter that it is to charge.
    pub fn new(world: &Arc<dyn World>, metric: impl Fn(Meter) -> PairMetric + 'static) -> Self {
        let rescaling = Rescaling::of(world.reward_range());
        Self {
            world: rescaling.world(world),
            rescaling,
            metric: Box::new(metric),
            packings: RefCell::default(),
            growth: OnceCell::new(),
            steepness: RefCell::default(),
        }
    }

    pub fn metric(&self, meter: Meter) -> PairMetric {
        (self.metric)(meter)
    }

    pub fn packing(&self, radius: f64) -> Anytime<Option<Packing>> {
        let mut known = self.packings.borrow_mut();
        let place = known.iter().position(|known| known.0 == radius).unwrap_or_else(|| {
            known.push((radius, Packing::start_measuring(self.world.clone(), radius, &self.metric)));
            known.len() - 1
        });
        known[place].1.clone()
    }

    pub fn growth(&self) -> Anytime<Growth> {
        self.growth.get_or_init(|| Growth::start_measuring(self.world.geometry(), &self.metric)).clone()
    }

    pub fn steepness(&self, horizon: usize) -> Anytime<Steepness> {
        let mut known = self.steepness.borrow_mut();
        known.take_if(|known| known.0 != horizon);
        let begin = || (horizon, Steepness::start_measuring(self.world.clone(), horizon, &self.metric));
        known.get_or_insert_with(begin).1.clone()
    }
}
