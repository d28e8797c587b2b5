use super::*;
use crate::support::random::Random;

fn random_matrix(rows: usize, columns: usize, random: &mut Random) -> Matrix {
    Matrix { columns, numbers: (0..rows * columns).map(|_| random.normal_pair()[0] as f32).collect() }
}

#[test]
fn a_product_has_the_bits_of_the_plain_sum_at_every_width() {
    let random = &mut Random::for_layout(1);
    for columns in [1, 7, 8, 9, 32, 43, 75] {
        let (a, b) = (random_matrix(3, 5, random), random_matrix(5, columns, random));
        let entry = |row: &[f32], column: &[f32]| row.iter().zip(column).fold(0.0, |sum, (a, b)| sum + a * b);
        let turned = b.transposed();
        let plain: Vec<f32> = a.rows().flat_map(|row| turned.rows().map(move |column| entry(row, column))).collect();
        assert_eq!(a.times(&b).numbers, plain);
    }
}

/// The loss is a fixed mixture of the outputs. It is linear in one parameter until a ReLU turns on or off, so the
/// difference on at least one side gives the slope.
#[test]
fn the_gradient_agrees_with_finite_differences() {
    const NUDGE: f32 = 0.004;
    let random = &mut Random::for_layout(2);
    let network = Perceptron::new(&[3, 9, 8, 2], random);
    let (examples, mixture) = (random_matrix(4, 3, random), random_matrix(4, 2, random));
    let loss = |network: &Perceptron| -> f64 {
        let outputs = network.forward(examples.clone()).outputs.numbers;
        outputs.iter().zip(&mixture.numbers).map(|(&output, &share)| f64::from(output) * f64::from(share)).sum()
    };
    let gradient = network.gradient(&network.forward(examples.clone()), mixture.clone());
    let mut steep = 0;
    for (layer, slopes) in gradient.iter().enumerate() {
        for (place, &slope) in slopes.weights.numbers.iter().chain(&slopes.biases).enumerate() {
            let differences = [NUDGE, -NUDGE].map(|nudge| {
                let mut nudged = network.clone();
                let layer = &mut nudged.layers[layer];
                *layer.weights.numbers.iter_mut().chain(&mut layer.biases).nth(place).unwrap() += nudge;
                (loss(&nudged) - loss(&network)) / f64::from(nudge)
            });
            let agrees = |difference: &f64| (difference - f64::from(slope)).abs() < 2e-4;
            assert!(differences.iter().any(agrees), "layer {layer}, parameter {place}: {slope} and {differences:?}");
            steep += usize::from(slope.abs() > 0.002);
        }
    }
    assert!(steep > 20, "too many ReLUs are off for the check to say much");
}

#[test]
fn adams_first_step_is_its_rate_and_it_learns_exclusive_or() {
    let mut network = Perceptron::new(&[2, 16, 1], &mut Random::for_layout(3));
    let mut adam = Adam::new(&network, 0.02);
    let examples = Matrix { columns: 2, numbers: vec![0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 1.0, 1.0] };
    let mut train = |network: &mut Perceptron| {
        let pass = network.forward(examples.clone());
        let errors: Vec<_> = pass.outputs.numbers.iter().zip([0.0, 1.0, 1.0, 0.0]).map(|(is, aim)| is - aim).collect();
        let gradient = network.gradient(&pass, Matrix { columns: 1, numbers: errors.clone() });
        adam.step(network, &gradient);
        errors
    };
    let before = network.layers[1].biases[0];
    train(&mut network);
    assert!(((network.layers[1].biases[0] - before).abs() - 0.02).abs() < 1e-5);
    let errors = (0..400).map(|_| train(&mut network)).last().unwrap();
    assert!(errors.iter().all(|error| error.abs() < 0.01), "{errors:?}");
}
