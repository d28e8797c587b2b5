//! Axis ranges and ticks. Every range comes from here, because plotters hangs on an empty or infinite one.

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;

use crate::support::text::fixed;

pub struct Axis {
    pub start: f64,
    pub end: f64,
    pub is_log: bool,
}

impl Axis {
    /// From zero to a round number that is at least `most`, and at least `least`.
    pub fn reaching(most: f64, least: f64) -> Self {
        let most = if most.is_finite() { most.max(least) } else { least };
        let decade = libm::exp10(libm::log10(most).floor());
        let round = [1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0].into_iter().find(|round| round * decade >= most);
        Self { start: 0.0, end: round.unwrap_or(10.0) * decade, is_log: false }
    }

    /// Linear, from zero or below. Regret can be negative where the optimum is an estimate.
    pub fn around(values: impl Iterator<Item = f64> + Clone) -> Self {
        let least = values.clone().fold(0.0, f64::min);
        let end = Self::reaching(values.fold(0.0, f64::max), 1.0).end;
        Self { start: if least < -1e-6 { -Self::reaching(-least, end / 10.0).end } else { 0.0 }, end, is_log: false }
    }

    /// A logarithmic axis that spans the positive values.
    pub fn spanning(values: impl Iterator<Item = f64>) -> Self {
        let positive = values.filter(|value| value.is_normal() && *value > 0.0);
        let ends = positive.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (least, most) = ends.map_or((1.0, 10.0), |(least, most)| (least.max(most * 1e-7), most));
        let start = libm::exp10((libm::log10(least) + 1e-9).floor());
        Self { start, end: Self::reaching(most, 2.0 * start).end, is_log: true }
    }

    /// Linear, with just these ends if they are in order.
    pub fn between(start: f64, end: f64) -> Self {
        if start.is_finite() && end.is_finite() && start < end {
            Self { start, end, is_log: false }
        } else {
            Self::reaching(1.0, 1.0)
        }
    }

    /// How far along the axis a value lies, from 0 to 1.
    pub fn share(&self, value: f64) -> f64 {
        if self.is_log {
            libm::log(value / self.start) / libm::log(self.end / self.start)
        } else {
            (value - self.start) / (self.end - self.start)
        }
    }

    pub fn ticks(&self, most: usize, whole: bool) -> Vec<(f64, String)> {
        let mut ticks = if self.is_log {
            let decades = libm::log10(self.end / self.start);
            let multiples: &[f64] = if decades < 1.1 {
                &[1.0, 2.0, 4.0, 8.0]
            } else if decades < 2.0 {
                &[1.0, 3.0]
            } else {
                &[1.0]
            };
            (0..=decades as u32)
                .flat_map(|decade| multiples.iter().map(move |times| times * self.start * libm::exp10(decade.into())))
                .collect()
        } else {
            RangedCoordf64::from(self.start..self.end + 1e-9 * self.end.abs()).key_points(most.max(2))
        };
        ticks.retain(|tick| self.share(*tick) < 1.0 + 1e-6 && (!whole || (tick - tick.round()).abs() < 1e-9));
        let label = |tick: f64| {
            // A minus sign takes the room of a digit.
            let size = if self.is_log { tick } else { self.end.max(-10.0 * self.start) };
            let (unit, suffix) = if size >= 2e6 {
                (1e6, "M")
            } else if size >= 1e4 {
                (1e3, "k")
            } else {
                (1.0, "")
            };
            let digits = fixed(tick / unit, if self.is_log { 7 } else { 3 });
            format!("{}{}", digits.trim_end_matches('0').trim_end_matches('.'), if tick != 0.0 { suffix } else { "" })
        };
        ticks.into_iter().map(|tick| (tick, label(tick))).collect()
    }
}

#[test]
fn thousands_below_zero_are_short_enough_to_keep_their_sign() {
    let labels: Vec<_> = Axis::between(-4000.0, 0.0).ticks(3, false).into_iter().map(|tick| tick.1).collect();
    assert!(labels.contains(&"−4k".into()), "{labels:?}");
}
