//! The regression of §5.2, with neural networks as the family of functions.

use super::{MetricAndFeatures, Oracle};
use crate::agents::network::{Adam, Matrix, Perceptron};
use crate::agents::ucrl_fa::algorithm::nearest_neighbour;
use crate::space::Pair;
use crate::support::random::Random;
use crate::support::work::Meter;

/// Each of Adam's steps sees this many samples, and this many pairs with a random action.
const SAMPLES: usize = 64;
const RANDOM_PAIRS: usize = 32;
/// Inputs run from minus this to this, so that the first ReLUs bend all across them.
const SPREAD: f64 = 3.0;

pub struct Training {
    pub hidden: usize,
    /// Adam's steps in each fit.
    pub steps: usize,
    pub rate: f64,
    /// δ.
    pub lift: f64,
    pub lipschitz: f64,
}

/// One network for each step. Each fit goes on from the last, and descends
///
/// mean (Q − target)² at the samples − δ · mean Q at random pairs + mean (Q − lowest cone)² where Q is above that.
///
/// The last term stands for the paper's Lipschitz constraint. Nothing holds Q above Q*, so it need not be optimistic.
pub struct Network {
    inputs: MetricAndFeatures,
    extent: Vec<f64>,
    training: Training,
    samples: Vec<Pair>,
    /// By step. A network gives Q minus the cap, and so begins near the cap.
    fits: Vec<Option<Fit>>,
    random: Random,
    meter: Meter,
}

struct Fit {
    network: Perceptron,
    adam: Adam,
    cap: f64,
}

impl Network {
    pub fn new(inputs: MetricAndFeatures, training: Training, random: Random, meter: Meter) -> Self {
        Self { extent: inputs.extent(), inputs, training, samples: Vec::new(), fits: Vec::new(), random, meter }
    }

    fn width(&self) -> usize {
        self.extent.len() + 2
    }

    fn input(&self, pair: Pair) -> Vec<f32> {
        let shares = self.inputs.position(pair.state).into_iter().zip(&self.extent).map(|(along, side)| along / side);
        let [across, up, ..] = self.inputs.metric.space().position(pair.action).0;
        let is_round = self.inputs.metric.space().action_range.is_some_and(|range| range.is_round);
        let action = if is_round { [across, up].map(|along| (along + 1.0) / 2.0) } else { [across, 0.5 + up / 2.0] };
        shares.chain(action).map(|share| (SPREAD * (2.0 * share - 1.0)) as f32).collect()
    }

    /// The agent knows of no states but those that it has met, so the paper's measure μ is over those.
    fn random_pair(&mut self) -> Pair {
        let state = self.samples[self.random.below(self.samples.len())].state;
        Pair::new(state, self.inputs.metric.space().random_move(&mut self.random))
    }

    fn lowest_cone(&self, pair: Pair, targets: &[f64], cap: f64) -> f64 {
        let distances = self.samples.iter().map(|&sample| self.inputs.distance(pair, sample));
        nearest_neighbour(targets.iter().copied().zip(distances), self.training.lipschitz, cap)
    }

    fn first_fit(&mut self, cap: f64) -> Fit {
        let mut network = Perceptron::new(&[self.width(), self.training.hidden, 1], &mut self.random);
        network.layers[1].weights.numbers.fill(0.0);
        network.layers[1].biases.fill(0.0);
        Fit { adam: Adam::new(&network, self.training.rate), network, cap }
    }
}

impl Oracle for Network {
    fn add(&mut self, sample: Pair) {
        self.samples.push(sample);
    }

    fn fit(&mut self, step: usize, targets: &[f64], cap: f64) {
        let mut fit = super::at_step(&mut self.fits, step).take().unwrap_or_else(|| self.first_fit(cap));
        let pairs: Vec<_> = (0..RANDOM_PAIRS).map(|_| self.random_pair()).collect();
        let ceilings: Vec<_> = pairs.iter().map(|&pair| self.lowest_cone(pair, targets, cap)).collect();
        for _ in 0..self.training.steps {
            let chosen: Vec<_> = (0..SAMPLES).map(|_| self.random.below(self.samples.len())).collect();
            let batch: Vec<_> = chosen.iter().map(|&sample| self.samples[sample]).chain(pairs.clone()).collect();
            let pass = fit.network.forward(Matrix::of_rows(self.width(), batch.iter().map(|&pair| self.input(pair))));
            let q = |place: usize| cap + f64::from(pass.outputs.numbers[place]);
            let at_samples = (0..SAMPLES).map(|place| 2.0 * (q(place) - targets[chosen[place]]) / SAMPLES as f64);
            let elsewhere = ceilings.iter().zip(SAMPLES..).map(|(ceiling, place)| {
                (2.0 * (q(place) - ceiling).max(0.0) - self.training.lift) / RANDOM_PAIRS as f64
            });
            let slopes =
                Matrix { columns: 1, numbers: at_samples.chain(elsewhere).map(|slope| slope as f32).collect() };
            let gradient = fit.network.gradient(&pass, slopes);
            fit.adam.step(&mut fit.network, &gradient);
            self.meter.charge(batch.len() * (10 + fit.network.parameters() / 10));
        }
        self.fits[step] = Some(fit);
    }

    fn q(&self, step: usize, pair: Pair) -> f64 {
        let Fit { network, cap, .. } = self.fits[step].as_ref().expect("a step is fitted before it is asked about");
        self.meter.charge(20 + network.parameters() / 40);
        (cap + f64::from(network.predict(self.input(pair))[0])).clamp(0.0, *cap)
    }

    fn is_incremental(&self) -> bool {
        true
    }

    fn bytes(&self) -> u64 {
        let parameters = (self.width() + 2) * self.training.hidden + 1;
        96 * self.samples.len() as u64 + self.fits.len() as u64 * (300 + 12 * parameters as u64)
    }
}
