//! Axis ranges and ticks. Every range comes from here, because plotters hangs on an empty or infinite one.

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;

use crate::text::fixed;

pub struct Axis {
    pub end: f64,
}

impl Axis {
    /// From zero to a round number that is at least `most`, and at least `least`.
    pub fn reaching(most: f64, least: f64) -> Self {
        let most = if most.is_finite() { most.max(least) } else { least };
        let decade = libm::exp10(libm::log10(most).floor());
        let round = [1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0].into_iter().find(|round| round * decade >= most);
        Self { end: round.unwrap_or(10.0) * decade }
    }

    /// How far along the axis a value lies, from 0 to 1.
    pub fn share(&self, value: f64) -> f64 {
        value / self.end
    }

    pub fn value(&self, share: f64) -> f64 {
        share * self.end
    }

    pub fn ticks(&self, most: usize, whole: bool) -> Vec<(f64, String)> {
        let ticks = RangedCoordf64::from(0.0..self.end * (1.0 + 1e-9)).key_points(most.max(2));
        let kept = ticks.into_iter().filter(|tick| !whole || (tick - tick.round()).abs() < 1e-9);
        let (unit, suffix) = if self.end >= 2e6 {
            (1e6, "M")
        } else if self.end >= 1e4 {
            (1e3, "k")
        } else {
            (1.0, "")
        };
        let label = |tick: f64| {
            let digits = fixed(tick / unit, 3);
            format!("{}{}", digits.trim_end_matches('0').trim_end_matches('.'), if tick > 0.0 { suffix } else { "" })
        };
        kept.map(|tick| (tick, label(tick))).collect()
    }
}
