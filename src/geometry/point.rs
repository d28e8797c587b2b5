//! Points, the offsets between them, and the lengths of offsets.

use std::f64::consts::SQRT_2;
use std::ops::{Add, Mul, Sub};

use serde::{Deserialize, Serialize};

use crate::space::State;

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

    /// The height of the tallest box of this width and diameter. The width must not exceed the diameter.
    pub(crate) fn box_height(self, width: f64, diameter: f64) -> f64 {
        match self {
            Self::Euclid => (diameter * diameter - width * width).sqrt(),
            Self::Manhattan => diameter - width,
            Self::Chebyshev => diameter,
        }
    }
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
