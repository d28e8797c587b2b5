//! Just enough interval arithmetic to bound a step of the car or the pendulum.

use std::f64::consts::{FRAC_PI_2, TAU};
use std::ops::{Add, Mul};

/// The numbers from the first to the second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval(pub f64, pub f64);

impl Interval {
    /// The image under a function that never falls.
    pub fn map(self, rising: impl Fn(f64) -> f64) -> Self {
        Self(rising(self.0), rising(self.1))
    }

    /// The image under the sine.
    pub fn sin(self) -> Self {
        let at_low = libm::sin(self.0);
        let at_high = libm::sin(self.1);
        let reaches = |angle: f64| self.distance_round(angle) == 0.0;
        Self(
            if reaches(-FRAC_PI_2) { -1.0 } else { at_low.min(at_high) },
            if reaches(FRAC_PI_2) { 1.0 } else { at_low.max(at_high) },
        )
    }

    /// The least size of a member.
    pub fn least(self) -> f64 {
        0.0_f64.clamp(self.0, self.1).abs()
    }

    /// How far an angle is from the nearest member, give or take whole turns.
    pub fn distance_round(self, angle: f64) -> f64 {
        let nearest = angle + TAU * ((f64::midpoint(self.0, self.1) - angle) / TAU).round();
        self.map(|end| end - nearest).least()
    }
}

impl Add for Interval {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Mul<f64> for Interval {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        if factor < 0.0 { Self(self.1 * factor, self.0 * factor) } else { Self(self.0 * factor, self.1 * factor) }
    }
}
