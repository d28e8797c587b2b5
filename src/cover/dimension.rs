//! The doubling dimension, estimated from how fast nets grow as their radius shrinks.
//!
//! It uses nothing but the metric, so it can tell a surface in 100 dimensions from a solid.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::geometry::Point;
use crate::metric::PairMetric;
use crate::space::{Move, Pair};
use crate::support::fit::log_log_slope;
use crate::support::random::{Random, Stream};
use crate::support::work::{Anytime, Meter};
use crate::world::StateGeometry;

const SAMPLES: usize = 8000;
/// The sizes of net to fit. Smaller ones are biased by the space's edges, and larger ones by gaps between the samples.
const FITTED_SIZES: RangeInclusive<usize> = 40..=400;

/// Nets built from random pairs by farthest-point sampling. With finitely many actions only one is used, since the
/// others would multiply every size by the same number.
#[derive(Clone, Default)]
pub struct Growth {
    /// Each net's radius and size, by rising radius.
    pub nets: Vec<Point>,
    pub dimension: Option<f64>,
}

impl Growth {
    /// `metric` makes the metric, given the meter that it is to charge.
    pub fn start_measuring(geometry: StateGeometry, metric: impl FnOnce(Meter) -> PairMetric) -> Anytime<Self> {
        Anytime::new(Self::default(), |growth: Rc<RefCell<Self>>, meter| {
            let metric = metric(meter.clone());
            async move {
                if !metric.is_discrete() {
                    growth.replace(Self::measure(&geometry, &metric, &meter).await);
                }
            }
        })
    }

    async fn measure(geometry: &StateGeometry, metric: &PairMetric, meter: &Meter) -> Self {
        let space = metric.space();
        let mut random = Random::new(0, Stream::Measurement);
        let states = geometry.draw(space, SAMPLES, &mut random);
        let mut action =
            || space.continuum().map_or(0.into(), |action_range| Move::Real(action_range.at(random.uniform())));
        let mut pairs: Vec<_> = states.into_iter().map(|state| (Pair::new(state, action()), f64::INFINITY)).collect();
        // A world of few states gives each many times, and a repeat changes no net.
        let mut seen = FxHashSet::default();
        pairs.retain(|(pair, _)| seen.insert(pair.key()));
        let mut centre = pairs[0].0;
        let mut nets = Vec::new();
        for size in 1..=*FITTED_SIZES.end() {
            let mut farthest = (centre, 0.0);
            for (pair, distance) in &mut pairs {
                let apart = metric.between_states(centre.state, pair.state, distance.min(f64::MAX));
                if apart < *distance {
                    *distance = distance.min(apart + metric.between_moves(centre.action, pair.action));
                }
                farthest = if *distance > farthest.1 { (*pair, *distance) } else { farthest };
                meter.spend(1).await;
            }
            centre = farthest.0;
            nets.extend(farthest.1.is_normal().then_some(Point::new(farthest.1, size as f64)));
        }
        nets.reverse();
        let growth = Self { nets, dimension: None };
        Self { dimension: growth.dimension_among(FITTED_SIZES), ..growth }
    }

    /// From the nets of these sizes alone.
    pub fn dimension_among(&self, sizes: RangeInclusive<usize>) -> Option<f64> {
        let fitted = self.nets.iter().filter(|net| sizes.contains(&(net.y as usize)));
        log_log_slope(fitted.map(|net| (net.y, net.x))).filter(|&slope| slope < -0.01).map(|slope| -1.0 / slope)
    }
}
