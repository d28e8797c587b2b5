//! The Adam optimiser (Kingma and Ba, 2015).

use super::perceptron::{Linear, Perceptron};

/// How much of the running mean of a slope, and of its square, each step keeps.
const KEPT: [f32; 2] = [0.9, 0.999];
const EPSILON: f32 = 1e-8;
/// A running mean below this becomes 0. It would otherwise fade into subnormal numbers, on which processors are slow.
const NEGLIGIBLE: f32 = 1e-30;

pub struct Adam {
    rate: f32,
    /// For each parameter.
    means: Vec<f32>,
    squares: Vec<f32>,
    /// The weight that the first values, which are 0, still have in the two means.
    bias: [f32; 2],
}

impl Adam {
    pub fn new(network: &Perceptron, rate: f64) -> Self {
        let zeros = vec![0.0; network.parameters()];
        Self { rate: rate as f32, means: zeros.clone(), squares: zeros, bias: [1.0; 2] }
    }

    /// Moves each parameter a little way down its slope.
    pub fn step(&mut self, network: &mut Perceptron, gradient: &[Linear]) {
        self.bias = [0, 1].map(|moment| flushed(self.bias[moment] * KEPT[moment]));
        let [of_mean, of_square] = self.bias.map(|bias| 1.0 / (1.0 - bias));
        let mut done = 0;
        for (Linear { weights, biases }, slopes) in network.layers.iter_mut().zip(gradient) {
            for (parameters, slopes) in [(&mut weights.numbers, &slopes.weights.numbers), (biases, &slopes.biases)] {
                let moments = self.means[done..].iter_mut().zip(&mut self.squares[done..]);
                for ((parameter, slope), (mean, square)) in parameters.iter_mut().zip(slopes).zip(moments) {
                    *mean = flushed(KEPT[0] * *mean + (1.0 - KEPT[0]) * slope);
                    *square = flushed(KEPT[1] * *square + (1.0 - KEPT[1]) * slope * slope);
                    *parameter -= self.rate * of_mean * *mean / ((of_square * *square).sqrt() + EPSILON);
                }
                done += slopes.len();
            }
        }
    }
}

fn flushed(number: f32) -> f32 {
    if number.abs() < NEGLIGIBLE { 0.0 } else { number }
}
