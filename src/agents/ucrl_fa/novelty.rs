//! For each episode, the sum over its steps of the distance to the nearest sample of an earlier episode.

use rustc_hash::FxHashSet;

use crate::agent::{Problem, Trajectory};
use crate::metric::PairMetric;

use crate::space::{Bin, Pair};
use crate::support::work::Meter;

pub struct Novelty {
    metric: PairMetric,
    meter: Meter,
    horizon: usize,
    /// The distinct pairs of the episodes that have been measured, and their keys.
    samples: Vec<Pair>,
    seen: FxHashSet<(Bin, i64)>,
    measured: usize,
    sum: f64,
    /// One for each episode that has been measured. The first is infinite.
    pub sums: Vec<f64>,
}

impl Novelty {
    pub fn new(problem: &Problem<'_>) -> Self {
        let meter = Meter::default();
        let metric = problem.measurements.metric(meter.clone());
        let horizon = problem.horizon;
        Self {
            metric,
            meter,
            horizon,
            samples: Default::default(),
            seen: Default::default(),
            measured: 0,
            sum: 0.0,
            sums: Default::default(),
        }
    }

    /// Does one slice of work on the finished episodes. Returns false if none was due.
    pub fn advance(&mut self, steps: &dyn Trajectory) -> bool {
        let before = self.measured;
        let last = steps.len() / self.horizon * self.horizon;
        self.meter.refill();
        while self.measured < last && !self.meter.is_empty() {
            let pair = steps.experience(self.measured).pair();
            if !self.seen.contains(&pair.key()) {
                self.sum +=
                    self.samples.iter().map(|&sample| self.metric.between(pair, sample)).fold(f64::INFINITY, f64::min);
                self.meter.charge(self.samples.len());
            }
            self.measured += 1;
            self.meter.charge(5);
            if self.measured.is_multiple_of(self.horizon) {
                let episode = (self.measured - self.horizon..self.measured).map(|step| steps.experience(step).pair());
                self.samples.extend(episode.filter(|pair| self.seen.insert(pair.key())));
                self.sums.push(std::mem::take(&mut self.sum));
            }
        }
        self.measured > before
    }
}
