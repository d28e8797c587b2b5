//! A curved copy of the unit cube in a space of many dimensions.
//!
//! Each extra pair of coordinates winds round a circle as the state moves in one direction. A mirror then
//! mixes all the coordinates, which changes no distance.

use std::f64::consts::TAU;

use crate::space::{AXES, State};
use crate::support::random::{Random, Stream};
use crate::support::vector::dot;

#[derive(Debug)]
pub struct Embedding {
    dimension: usize,
    /// For each circle, how fast it turns along each axis.
    waves: Vec<[f64; AXES]>,
    radius: f64,
    /// A unit vector.
    mirror: Vec<f64>,
    /// Every distance grows by a factor between 1 and this.
    pub distortion: f64,
}

impl Embedding {
    /// `ambient` must be more than `dimension`.
    pub fn new(dimension: usize, ambient: usize, distortion: f64) -> Self {
        let mut random = Random::new(0, Stream::Layout);
        let mut unit_vector = |length: usize| {
            let normal: Vec<_> = (0..length).map(|_| random.normal_pair()[0]).collect();
            let size = dot(&normal, &normal).sqrt();
            normal.into_iter().map(|coordinate| coordinate / size).collect::<Vec<_>>()
        };
        let circles = (ambient - dimension).div_ceil(2);
        let waves: Vec<_> =
            (0..circles).map(|_| State::of(&unit_vector(dimension)).0.map(|share| TAU * share)).collect();
        // A short offset v gains radius²·vᵀMv in squared length, with M the sum of wwᵀ over the waves. No
        // eigenvalue of M exceeds its largest row sum.
        let entry = |row: usize, column: usize| waves.iter().map(|wave| wave[row] * wave[column]).sum::<f64>().abs();
        let steepest = (0..AXES).map(|row| (0..AXES).map(|column| entry(row, column)).sum()).fold(0.0, f64::max);
        let radius = ((distortion * distortion - 1.0) / steepest).sqrt();
        Self { dimension, radius, mirror: unit_vector(ambient), waves, distortion }
    }

    /// No point of the copy is further than this from the origin.
    pub fn reach(&self) -> f64 {
        (self.dimension as f64 / 4.0 + self.waves.len() as f64 * self.radius * self.radius).sqrt()
    }

    pub fn of(&self, state: State) -> Vec<f64> {
        let angles = self.waves.iter().map(|wave| dot(wave, &state.0));
        let circles = angles.flat_map(|angle| [self.radius * libm::sin(angle), self.radius * libm::cos(angle)]);
        let straight = state.0[..self.dimension].iter().map(|coordinate| coordinate - 0.5);
        let point: Vec<_> = straight.chain(circles).take(self.mirror.len()).collect();
        let along = 2.0 * dot(&point, &self.mirror);
        point.iter().zip(&self.mirror).map(|(coordinate, normal)| coordinate - along * normal).collect()
    }
}
