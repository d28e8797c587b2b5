//! The nearest-neighbour oracle, as equation (3) of the paper has it.

use super::{MetricAndFeatures, Oracle, at_step};
use crate::agents::ucrl_fa::algorithm::nearest_neighbour;
use crate::agents::ucrl_fa::cones::{Cones, Spot};
use crate::space::{Pair, State};

/// Q(x) = min(cap, min over samples of target + L₁·d(x, sample)).
///
/// Each value goes through every sample. An experiment's own `nearest` gets the same values faster.
pub struct Nearest {
    metric_and_features: MetricAndFeatures,
    lipschitz: f64,
    samples: Vec<Pair>,
    /// By step: the targets and the cap.
    fits: Vec<(Vec<f64>, f64)>,
}

impl Nearest {
    /// An oracle with no samples, whose Q rises by `lipschitz` for each unit of distance.
    pub fn new(metric_and_features: MetricAndFeatures, lipschitz: f64) -> Self {
        Self { metric_and_features, lipschitz, samples: Vec::new(), fits: Vec::new() }
    }
}

impl Oracle for Nearest {
    fn add(&mut self, sample: Pair) {
        self.samples.push(sample);
    }

    fn fit(&mut self, step: usize, targets: &[f64], cap: f64) {
        *at_step(&mut self.fits, step) = (targets.to_vec(), cap);
    }

    fn q(&self, step: usize, pair: Pair) -> f64 {
        let (targets, cap) = &self.fits[step];
        let distances = self.samples.iter().map(|&sample| self.metric_and_features.distance(pair, sample));
        nearest_neighbour(targets.iter().copied().zip(distances), self.lipschitz, *cap)
    }

    fn peaks(&self, step: usize, state: State) -> Option<Vec<f64>> {
        let (targets, cap) = &self.fits[step];
        let metric = &self.metric_and_features.metric;
        let cones =
            Cones { action_range: metric.space().continuum()?, slope: self.lipschitz * metric.action_weight()? };
        let tip = |(sample, target): (&Pair, &f64)| Spot {
            at: sample.action.number(),
            value: target + self.lipschitz * metric.between_states(state, sample.state, f64::MAX),
        };
        let mut tips: Vec<_> = self.samples.iter().zip(targets).map(tip).filter(|tip| tip.value < *cap).collect();
        (!tips.is_empty()).then(|| cones.peaks(&mut tips).into_iter().map(|peak| peak.at).collect())
    }

    fn bytes(&self) -> u64 {
        8 * self.samples.len() as u64 * self.fits.len() as u64
    }
}
