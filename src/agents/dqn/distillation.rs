//! Random network distillation (Burda et al., 2019). One network learns to copy another, which is random and fixed.
//! The copy is good only near the states that it was trained on, so its error says how new a state is.

use super::features::FEATURES;
use crate::agents::network::{Adam, Matrix, Perceptron};
use crate::support::random::Random;

pub const OUTPUTS: usize = 8;
const HIDDEN: usize = 32;
/// The share of the running mean of the error that each batch replaces.
const FADING: f32 = 0.01;
/// One very new state must not swamp the values.
const MAX_BONUS: f32 = 1.0;

pub struct Distillation {
    fixed: Perceptron,
    predictor: Perceptron,
    adam: Adam,
    /// `None` before the first batch.
    mean_error: Option<f32>,
    weight: f32,
}

impl Distillation {
    pub fn new(weight: f64, rate: f64, random: &mut Random) -> Self {
        let [fixed, predictor] = [(); 2].map(|()| Perceptron::new(&[FEATURES, HIDDEN, OUTPUTS], random));
        Self { fixed, adam: Adam::new(&predictor, rate), predictor, mean_error: None, weight: weight as f32 }
    }

    pub fn parameters(&self) -> usize {
        self.predictor.parameters()
    }

    /// What the predictor should give. It never changes, so the replay buffer keeps it.
    pub fn answer(&self, features: &[f32]) -> [f32; OUTPUTS] {
        self.fixed.predict(features.into()).try_into().expect("the network has that many outputs")
    }

    pub fn bonus_at(&self, features: &[f32]) -> f32 {
        let predicted = self.predictor.predict(features.into());
        self.bonus(predicted.iter().zip(self.answer(features)).map(|(is, aim)| (is - aim) * (is - aim)).sum())
    }

    /// Takes one step toward the answers, and returns each state's bonus from before that step.
    pub fn train(&mut self, features: Matrix, answers: &Matrix) -> Vec<f32> {
        let pass = self.predictor.forward(features);
        let mut misses = pass.outputs.clone();
        misses.numbers.iter_mut().zip(&answers.numbers).for_each(|(miss, answer)| *miss -= answer);
        let errors: Vec<f32> = misses.rows().map(|row| row.iter().map(|miss| miss * miss).sum()).collect();
        let mean = errors.iter().sum::<f32>() / errors.len() as f32;
        self.mean_error = Some(self.mean_error.map_or(mean, |old| old + FADING * (mean - old)));
        let gradient = self.predictor.gradient(&pass, misses);
        self.adam.step(&mut self.predictor, &gradient);
        errors.into_iter().map(|error| self.bonus(error)).collect()
    }

    /// The square widens the gap between new states and usual ones. Before any training, every state counts as usual.
    fn bonus(&self, error: f32) -> f32 {
        let ratio = self.mean_error.map_or(1.0, |mean| error / (mean + 1e-12));
        (self.weight * ratio * ratio).min(MAX_BONUS)
    }
}
