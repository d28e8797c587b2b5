//! The penalised regression of §5.2: least squares, with a reward for staying high.

use super::knots::Knots;
use super::{MetricAndFeatures, Oracle, at_step};
use crate::space::{Pair, State};
use crate::support::error::Result;

/// A fit ends after this many sweeps, or once no knot moves by more than the tolerance.
const MAX_SWEEPS: usize = 200;
const TOLERANCE: f64 = 1e-5;

/// The spline between 0 and the cap that minimises Σ (target − Q(sample))² − δ · (the mean of its knots).
///
/// Knots that no sample touches go to the cap. The paper also asks for a Lipschitz function above Q*, and this fit
/// has neither constraint, so it is not surely optimistic.
pub struct Penalised {
    knots: Knots,
    /// What the penalty adds to each knot's normal equation.
    lift: f64,
    /// Each sample's knots and their weights.
    corners: Vec<Vec<(usize, f64)>>,
    /// The sparse Gram matrix. For each knot: its diagonal entry, and its entries for neighbouring knots.
    gram: Vec<(f64, Vec<(usize, f64)>)>,
    fits: Vec<Vec<f64>>,
}

impl Penalised {
    /// `knots` is their number along each axis, and `penalty` is δ.
    pub fn new(metric_and_features: &MetricAndFeatures, knots: usize, penalty: f64) -> Result<Self> {
        let knots = Knots::new(metric_and_features.metric.space(), knots)?;
        let lift = penalty / 2.0 / knots.count() as f64;
        let gram = vec![Default::default(); knots.count()];
        Ok(Self { knots, lift, corners: Vec::new(), gram, fits: Vec::new() })
    }
}

impl Oracle for Penalised {
    fn add(&mut self, sample: Pair) {
        let corners: Vec<_> = self.knots.corners(sample).filter(|corner| corner.1 > 1e-9).collect();
        for &(knot, weight) in &corners {
            let (own, shared) = &mut self.gram[knot];
            *own += weight * weight;
            for &(other, its_weight) in corners.iter().filter(|other| other.0 != knot) {
                match shared.iter_mut().find(|entry| entry.0 == other) {
                    Some(entry) => entry.1 += weight * its_weight,
                    None => shared.push((other, weight * its_weight)),
                }
            }
        }
        self.corners.push(corners);
    }

    /// Gauss-Seidel, down from the cap: each knot in turn takes its best value, given the others.
    fn fit(&mut self, step: usize, targets: &[f64], cap: f64) {
        let mut right_sides = vec![self.lift; self.knots.count()];
        for (corners, target) in self.corners.iter().zip(targets) {
            corners.iter().for_each(|&(knot, weight)| right_sides[knot] += weight * target);
        }
        let touched: Vec<_> = self.gram.iter().enumerate().filter(|(_, (own, _))| *own > 0.0).collect();
        let mut values = vec![cap; self.knots.count()];
        for _ in 0..MAX_SWEEPS {
            let mut largest_move = 0.0_f64;
            for &(knot, (own, shared)) in &touched {
                let explained: f64 = shared.iter().map(|&(other, product)| product * values[other]).sum();
                let best = ((right_sides[knot] - explained) / own).clamp(0.0, cap);
                largest_move = largest_move.max((std::mem::replace(&mut values[knot], best) - best).abs());
            }
            if largest_move <= TOLERANCE {
                break;
            }
        }
        *at_step(&mut self.fits, step) = values;
    }

    fn q(&self, step: usize, pair: Pair) -> f64 {
        self.knots.evaluate(&self.fits[step], pair)
    }

    fn peaks(&self, _step: usize, _state: State) -> Option<Vec<f64>> {
        Some(self.knots.settings())
    }

    fn bytes(&self) -> u64 {
        512 * self.corners.len() as u64 + 8 * self.fits.len() as u64 * self.knots.count() as u64
    }
}
