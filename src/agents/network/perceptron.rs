//! A multilayer perceptron: linear layers, with a ReLU between each two. Each row of a matrix is one example.

use super::matrix::Matrix;
use crate::support::random::Random;

/// A layer's parameters, or a loss's slope along each of them.
#[derive(Clone)]
pub struct Linear {
    /// A row for each input, and a column for each output.
    pub weights: Matrix,
    pub biases: Vec<f32>,
}

#[derive(Clone)]
pub struct Perceptron {
    pub layers: Vec<Linear>,
}

/// What went into each layer, and what came out of the last.
pub struct Pass {
    inputs: Vec<Matrix>,
    pub outputs: Matrix,
}

impl Perceptron {
    /// `sizes` are those of the input, of each hidden layer and of the output. Parameters begin uniform within
    /// ±1/√inputs, as PyTorch's do.
    pub fn new(sizes: &[usize], random: &mut Random) -> Self {
        let layer = |sizes: &[usize]| {
            let reach = 1.0 / (sizes[0] as f64).sqrt();
            let mut draw = |count| (0..count).map(|_| (reach * (2.0 * random.uniform() - 1.0)) as f32).collect();
            Linear { weights: Matrix { columns: sizes[1], numbers: draw(sizes[0] * sizes[1]) }, biases: draw(sizes[1]) }
        };
        Self { layers: sizes.windows(2).map(layer).collect() }
    }

    pub fn parameters(&self) -> usize {
        self.layers.iter().map(|layer| layer.weights.numbers.len() + layer.biases.len()).sum()
    }

    pub fn forward(&self, examples: Matrix) -> Pass {
        let mut pass = Pass { inputs: Vec::with_capacity(self.layers.len()), outputs: examples };
        for (number, layer) in self.layers.iter().enumerate() {
            let floor = if number + 1 < self.layers.len() { 0.0 } else { f32::NEG_INFINITY };
            let mut outputs = pass.outputs.times(&layer.weights);
            for row in outputs.rows_mut() {
                for (output, bias) in row.iter_mut().zip(&layer.biases) {
                    *output = if *output + bias > floor { *output + bias } else { floor };
                }
            }
            pass.inputs.push(std::mem::replace(&mut pass.outputs, outputs));
        }
        pass
    }

    /// The outputs for one example.
    pub fn predict(&self, example: Vec<f32>) -> Vec<f32> {
        self.forward(Matrix { columns: example.len(), numbers: example }).outputs.numbers
    }

    /// Backpropagation. From a loss's slope along each output of the pass, its slope along each parameter.
    pub fn gradient(&self, pass: &Pass, mut slopes: Matrix) -> Vec<Linear> {
        let mut gradient = Vec::new();
        for (number, (layer, inputs)) in self.layers.iter().zip(&pass.inputs).enumerate().rev() {
            let mut biases = vec![0.0; slopes.columns];
            slopes.rows().for_each(|row| biases.iter_mut().zip(row).for_each(|(sum, slope)| *sum += slope));
            gradient.push(Linear { weights: inputs.transposed().times(&slopes), biases });
            if number > 0 {
                slopes = slopes.times(&layer.weights.transposed());
                // A ReLU that was off passes nothing back.
                for (slope, &input) in slopes.numbers.iter_mut().zip(&inputs.numbers) {
                    *slope = if input > 0.0 { *slope } else { 0.0 };
                }
            }
        }
        gradient.reverse();
        gradient
    }
}
