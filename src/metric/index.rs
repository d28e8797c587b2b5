//! Finding the stored states within a fixed radius, without measuring to all of them.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{PairMetric, TOLERANCE};
use crate::geometry::Norm;
use crate::space::State;
use crate::support::memory;

/// A cell of a lattice over the first two axes.
type Bucket = [i64; 2];

const AROUND: [Bucket; 9] = [[0, 0], [-1, 0], [1, 0], [0, -1], [0, 1], [-1, -1], [1, -1], [-1, 1], [1, 1]];
/// Added to a ball's radius, against rounding.
const MARGIN: f64 = 1e-4;

/// A spatial hash whose buckets are as wide as the ball's radius, so that a ball touches only adjacent buckets. This
/// relies on the ball's shape alone, and not on the triangle inequality.
#[derive(Clone)]
pub struct NearIndex {
    metric: Rc<PairMetric>,
    limit: f64,
    norm: Norm,
    bucket_width: f64,
    buckets: FxHashMap<Bucket, Vec<(usize, State)>>,
    stored: usize,
}

impl NearIndex {
    pub fn new(metric: Rc<PairMetric>, radius: f64) -> Self {
        let ball = metric.ball(radius);
        let (norm, bucket_width) = (ball.norm, ball.radius + MARGIN);
        Self { metric, limit: radius + TOLERANCE, norm, bucket_width, buckets: FxHashMap::default(), stored: 0 }
    }

    /// An axis that wraps is not divided.
    fn bucket(&self, state: State) -> Bucket {
        let [x, y, ..] = state.bin(self.bucket_width);
        [if self.metric.space().wraps { 0 } else { x }, y]
    }

    pub fn insert(&mut self, id: usize, state: State) {
        self.buckets.entry(self.bucket(state)).or_default().push((id, state));
        self.stored += 1;
    }

    pub fn bytes(&self) -> u64 {
        memory::map(self.buckets.len(), 40) + memory::short_lists(self.buckets.len(), self.stored, 40)
    }

    /// A superset of the stored states within the radius, the likeliest first: the same bucket, and the latest.
    pub fn candidates(&self, centre: State) -> impl Iterator<Item = (usize, State)> {
        let [x, y] = self.bucket(centre);
        AROUND
            .into_iter()
            .filter_map(move |[dx, dy]| self.buckets.get(&[x + dx, y + dy]))
            .flat_map(|bucket| bucket.iter().rev())
            .copied()
    }

    /// The [`Self::candidates`] that the ball could hold if there were no walls. It asks the metric nothing.
    pub fn within_reach(&self, centre: State) -> impl Iterator<Item = (usize, State)> {
        let wraps = self.metric.space().wraps;
        self.candidates(centre).filter(move |(_, state)| {
            let [x, y] = [0, 1].map(|axis| (state.0[axis] - centre.0[axis]).abs());
            let is_inside = match self.norm {
                Norm::Euclid => x * x + y * y <= self.bucket_width * self.bucket_width,
                Norm::Manhattan => x + y <= self.bucket_width,
                Norm::Chebyshev => x.max(y) <= self.bucket_width,
            };
            is_inside || wraps
        })
    }

    /// A search for nearest neighbours. It visits [`Self::candidates`], skipping those that are clearly beyond
    /// `radius`. Each visit returns the radius that is still of interest, and the last radius is returned.
    pub fn narrowing(&self, centre: State, mut radius: f64, mut visit: impl FnMut(usize) -> f64) -> f64 {
        let mut reach = self.metric.ball(radius).radius + MARGIN;
        let home = self.bucket(centre);
        let first_axis = usize::from(self.metric.space().wraps);
        for offset in AROUND {
            let gap_to_bucket = |axis: usize| {
                let edge = (home[axis] + offset[axis].max(0)) as f64 * self.bucket_width;
                if offset[axis] == 0 { 0.0 } else { (centre.0[axis] - edge).abs() }
            };
            if (first_axis..2).any(|axis| gap_to_bucket(axis) > reach) {
                continue;
            }
            let Some(bucket) = self.buckets.get(&[home[0] + offset[0], home[1] + offset[1]]) else { continue };
            for &(id, state) in bucket.iter().rev() {
                if (first_axis..2).any(|axis| (state.0[axis] - centre.0[axis]).abs() > reach) {
                    continue;
                }
                let narrower = visit(id);
                if narrower < radius {
                    radius = narrower;
                    reach = self.metric.ball(radius).radius + MARGIN;
                }
            }
        }
        radius
    }

    pub fn metric(&self) -> &PairMetric {
        &self.metric
    }

    fn is_within(&self, a: State, b: State) -> bool {
        self.metric.between_states(a, b, self.limit) <= self.limit
    }

    /// The number of the nearest stored state within the radius; of equally near ones, the lowest.
    pub fn nearest(&self, centre: State) -> Option<usize> {
        let measured =
            self.candidates(centre).map(|(id, state)| (self.metric.between_states(centre, state, self.limit), id));
        let near = measured.filter(|&(distance, _)| distance <= self.limit);
        near.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))).map(|nearest| nearest.1)
    }

    /// The stored states within the radius. Lazy, so asking only for the first is cheap.
    pub fn within(&self, centre: State) -> impl Iterator<Item = (usize, State)> {
        self.candidates(centre).filter(move |&(_, state)| self.is_within(centre, state))
    }
}
