//! For each node of a tree, the box that holds the vectors of all its points. No point is nearer than its box.

use crate::geometry::Norm;
use crate::support::simd::{greater, lesser};

pub struct Boxes {
    norm: Norm,
    /// Of a vector.
    pub length: usize,
    /// By node: the least of each number, and the greatest.
    lows: Vec<f64>,
    highs: Vec<f64>,
}

impl Boxes {
    pub fn new((norm, length): (Norm, usize)) -> Self {
        Self { norm, length, lows: Vec::new(), highs: Vec::new() }
    }

    /// For a node that has no points yet.
    pub fn push(&mut self) {
        self.lows.resize(self.lows.len() + self.length, f64::INFINITY);
        self.highs.resize(self.highs.len() + self.length, f64::NEG_INFINITY);
    }

    /// A vector of NaN, which stands for none, changes nothing.
    pub fn widen(&mut self, node: usize, vector: &[f64]) {
        let ends = self.lows[node * self.length..].iter_mut().zip(&mut self.highs[node * self.length..]);
        for ((low, high), &number) in ends.zip(vector) {
            (*low, *high) = (lesser(number, *low), greater(number, *high));
        }
    }

    pub fn gap_to(&self, node: usize, vector: &[f64]) -> f64 {
        let ends = [&self.lows, &self.highs].map(|ends| &ends[node * self.length..][..self.length]);
        self.norm
            .over([vector, ends[0], ends[1]], |[number, low, high]| greater(greater(low - number, number - high), 0.0))
    }

    pub fn gap(&self, a: &[f64], b: &[f64]) -> f64 {
        self.norm.between(a, b)
    }
}
