//! Points, the offsets between them, and the lengths of offsets.

use std::f64::consts::SQRT_2;
use std::ops::{Add, Mul, Sub};

use serde::{Deserialize, Serialize};

use crate::space::State;
use crate::support::simd::reduce;

/// In cells, with y growing downward.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(type = "[number, number]"))]
#[serde(from = "[f64; 2]", into = "[f64; 2]")]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Offset {
    pub x: f64,
    pub y: f64,
}

/// A way to make one length of the differences between coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Norm {
    /// The root of the sum of their squares.
    Euclid,
    /// Their sum.
    Manhattan,
    /// The largest.
    Chebyshev,
}

impl Point {
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub fn centre_of(column: usize, row: usize) -> Self {
        Self::new(column as f64 + 0.5, row as f64 + 0.5)
    }

    pub fn distance(self, other: Self) -> f64 {
        (self - other).length()
    }
}

impl Offset {
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub fn heading(angle: f64) -> Self {
        Self::new(libm::cos(angle), libm::sin(angle))
    }

    pub fn angle(self) -> f64 {
        libm::atan2(self.y, self.x)
    }

    /// Not `hypot`, whose last bit differs between platforms.
    pub fn length(self) -> f64 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    /// The length of the shortest way there in straight and diagonal moves.
    pub fn octile_length(self) -> f64 {
        let x = self.x.abs();
        let y = self.y.abs();
        x.max(y) + (SQRT_2 - 1.0) * x.min(y)
    }
}

impl Norm {
    pub(crate) fn length(self, offset: Offset) -> f64 {
        self.of([offset.x, offset.y])
    }

    pub(crate) fn of(self, offset: impl AsRef<[f64]>) -> f64 {
        let offset = offset.as_ref();
        match self {
            Self::Euclid => offset.iter().map(|along| along * along).sum::<f64>().sqrt(),
            Self::Manhattan => offset.iter().map(|along| along.abs()).sum(),
            Self::Chebyshev => offset.iter().map(|along| along.abs()).fold(0.0, f64::max),
        }
    }

    /// The length of the difference between two long vectors.
    pub(crate) fn between(self, a: &[f64], b: &[f64]) -> f64 {
        self.over([a, b], |[a, b]| a - b)
    }

    /// The length of the offset whose part along each axis follows from these vectors' numbers there.
    #[inline(always)]
    pub(crate) fn over<const N: usize>(self, vectors: [&[f64]; N], along: impl Fn([f64; N]) -> f64) -> f64 {
        match self {
            Self::Euclid => sum_in_lanes(vectors, |numbers| along(numbers) * along(numbers)).sqrt(),
            Self::Manhattan => sum_in_lanes(vectors, |numbers| along(numbers).abs()),
            Self::Chebyshev => {
                (0..vectors[0].len()).map(|axis| along(vectors.map(|vector| vector[axis])).abs()).fold(0.0, f64::max)
            }
        }
    }

    /// The height of the tallest box of this width and diameter. The width must not exceed the diameter.
    pub(crate) fn box_height(self, width: f64, diameter: f64) -> f64 {
        match self {
            Self::Euclid => (diameter * diameter - width * width).sqrt(),
            Self::Manhattan => diameter - width,
            Self::Chebyshev => diameter,
        }
    }
}

/// Eight sums run side by side, which the compiler turns into vector instructions. Their order is the same everywhere.
#[inline(always)]
fn sum_in_lanes<const N: usize>(vectors: [&[f64]; N], term: impl Fn([f64; N]) -> f64) -> f64 {
    let length = vectors[0].len();
    let blocks = vectors.map(|vector| vector[..length].as_chunks::<8>().0);
    let mut sums = [0.0; 8];
    for block in (0..length / 8).map(|block| std::array::from_fn::<_, N, _>(|vector| &blocks[vector][block])) {
        for (lane, sum) in sums.iter_mut().enumerate() {
            *sum += term(std::array::from_fn(|vector| block[vector][lane]));
        }
    }
    let rest = (length / 8 * 8..length).map(|axis| term(std::array::from_fn(|vector| vectors[vector][axis])));
    rest.fold(reduce(&sums, |a, b| a + b), |sum, term| sum + term)
}

impl Sub for Point {
    type Output = Offset;
    fn sub(self, other: Self) -> Offset {
        Offset::new(self.x - other.x, self.y - other.y)
    }
}

impl Add<Offset> for Point {
    type Output = Self;
    fn add(self, offset: Offset) -> Self {
        Self::new(self.x + offset.x, self.y + offset.y)
    }
}

impl Mul<f64> for Offset {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl From<[f64; 2]> for Point {
    fn from([x, y]: [f64; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Point> for [f64; 2] {
    fn from(point: Point) -> Self {
        [point.x, point.y]
    }
}

impl From<State> for Point {
    fn from(state: State) -> Self {
        Self::new(state.0[0], state.0[1])
    }
}

impl From<Point> for State {
    fn from(point: Point) -> Self {
        Self([point.x, point.y, 0.0, 0.0])
    }
}
