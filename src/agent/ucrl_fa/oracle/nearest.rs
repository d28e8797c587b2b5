//! The nearest-neighbour oracle, as equation (3) of the paper has it.

use super::{Oracle, Senses, at_step};
use crate::agent::ucrl_fa::cones::{Cones, Spot};
use crate::space::{Pair, State};

/// Q(x) = min(cap, min over samples of target + L₁·d(x, sample)).
///
/// Each value goes through every sample. An experiment's own `nearest` gets the same values faster.
pub struct Nearest {
    senses: Senses,
    lipschitz: f64,
    samples: Vec<Pair>,
    /// By step: the targets and the cap.
    fits: Vec<(Vec<f64>, f64)>,
}

impl Nearest {
    pub fn new(senses: Senses, lipschitz: f64) -> Self {
        Self { senses, lipschitz, samples: Vec::new(), fits: Vec::new() }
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
        let cone = |(&sample, target): (&Pair, &f64)| target + self.lipschitz * self.senses.distance(pair, sample);
        self.samples.iter().zip(targets).map(cone).fold(*cap, f64::min)
    }

    fn peaks(&self, step: usize, state: State) -> Option<Vec<f64>> {
        let (targets, cap) = &self.fits[step];
        let metric = &self.senses.metric;
        let cones = Cones { dial: metric.space().continuum()?, slope: self.lipschitz * metric.action_weight()? };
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
