//! The linear oracle of §7.2. It never inverts ΦᵀΦ, which is singular until the samples span every feature.

use super::{MetricAndFeatures, Oracle, at_step};
use crate::space::Pair;
use crate::support::vector::{add_multiple, dot};

/// A vector counts as within a span if its residual is at most this share of its length.
const RANK_TOLERANCE: f64 = 1e-8;

/// Least squares where a pair's features lie in the span of the samples', and the cap elsewhere.
pub struct Linear {
    metric_and_features: MetricAndFeatures,
    /// Φ: each sample's features.
    rows: Vec<Vec<f64>>,
    /// An orthonormal basis of their span.
    basis: Vec<Vec<f64>>,
    /// An orthonormal basis of Φ's column space. Each column Φw comes with its weights w. Empty when out of date.
    columns: Vec<(Vec<f64>, Vec<f64>)>,
    /// By step: the weights and the cap.
    fits: Vec<(Vec<f64>, f64)>,
}

impl Linear {
    /// An oracle with no samples.
    pub fn new(metric_and_features: MetricAndFeatures) -> Self {
        Self { metric_and_features, rows: Vec::new(), basis: Vec::new(), columns: Vec::new(), fits: Vec::new() }
    }

    /// The part of a vector that is orthogonal to the samples' span. `None` if it is only rounding error.
    fn residual(&self, features: &[f64]) -> Option<Vec<f64>> {
        if self.basis.len() == features.len() {
            return None;
        }
        let mut rest = features.to_vec();
        // Gram-Schmidt keeps its accuracy if it is done twice.
        for direction in self.basis.iter().chain(&self.basis) {
            let along = dot(&rest, direction);
            add_multiple(&mut rest, -along, direction);
        }
        (length(&rest) > RANK_TOLERANCE * length(features)).then_some(rest)
    }

    /// A QR factorisation of Φ on the span, where it has full rank.
    fn factorise(&mut self) {
        for direction in &self.basis {
            let mut column = self.rows.iter().map(|row| dot(row, direction)).collect::<Vec<_>>();
            let mut weights = direction.clone();
            for (earlier, its_weights) in self.columns.iter().chain(&self.columns) {
                let along = dot(&column, earlier);
                add_multiple(&mut column, -along, earlier);
                add_multiple(&mut weights, -along, its_weights);
            }
            let size = length(&column);
            self.columns.push((divided(column, size), divided(weights, size)));
        }
    }
}

impl Oracle for Linear {
    fn add(&mut self, sample: Pair) {
        let features = self.metric_and_features.features(sample);
        if let Some(rest) = self.residual(&features) {
            let size = length(&rest);
            self.basis.push(divided(rest, size));
        }
        self.rows.push(features);
        self.columns.clear();
    }

    fn fit(&mut self, step: usize, targets: &[f64], cap: f64) {
        if self.columns.is_empty() {
            self.factorise();
        }
        let mut weights = vec![0.0; self.basis.first().map_or(0, Vec::len)];
        for (column, its_weights) in &self.columns {
            add_multiple(&mut weights, dot(column, targets), its_weights);
        }
        *at_step(&mut self.fits, step) = (weights, cap);
    }

    fn q(&self, step: usize, pair: Pair) -> f64 {
        let (weights, cap) = &self.fits[step];
        let features = self.metric_and_features.features(pair);
        if self.residual(&features).is_some() { *cap } else { dot(&features, weights) }
    }

    fn bytes(&self) -> u64 {
        let features = self.rows.first().map_or(0, Vec::len) as u64;
        let per_sample = 8 * (features + self.basis.len() as u64);
        self.rows.len() as u64 * (64 + per_sample) + self.fits.len() as u64 * (64 + 8 * features)
    }
}

fn length(vector: &[f64]) -> f64 {
    dot(vector, vector).sqrt()
}

fn divided(vector: Vec<f64>, size: f64) -> Vec<f64> {
    vector.into_iter().map(|entry| entry / size).collect()
}
