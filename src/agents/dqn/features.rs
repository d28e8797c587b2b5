//! Random Fourier features (Rahimi and Recht, 2007): waves across the states, from which a network learns local
//! detail far sooner than from coordinates.

use std::f64::consts::TAU;

use crate::agent::MetricAndFeatures;
use crate::space::State;
use crate::support::random::Random;
use crate::support::vector::dot;

pub const FEATURES: usize = 32;

pub struct Features {
    inputs: MetricAndFeatures,
    /// Each wave's frequency along each axis, and its phase.
    waves: Vec<(Vec<f64>, f64)>,
}

impl Features {
    /// States that are much nearer than `width` have nearly the same features.
    pub fn new(inputs: MetricAndFeatures, width: f64, random: &mut Random) -> Self {
        let axes = inputs.extent().len();
        let wave = |_| ((0..axes).map(|_| random.normal_pair()[0] / width).collect(), TAU * random.uniform());
        Self { waves: (0..FEATURES).map(wave).collect(), inputs }
    }

    pub fn of(&self, state: State) -> [f32; FEATURES] {
        let position = self.inputs.position(state);
        std::array::from_fn(|wave| libm::cos(dot(&self.waves[wave].0, &position) + self.waves[wave].1) as f32)
    }
}
