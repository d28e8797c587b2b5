//! Regression from above (§5.2): a spline that never dips below the nearest oracle.

use super::knots::Knots;
use super::{MetricAndFeatures, Oracle, at_step};
use crate::space::{Pair, State};
use crate::support::error::{Result, refuse};

/// Each knot is the nearest oracle there, plus L₁ times a cell's diameter. So the spline is at least that
/// oracle everywhere, and at most [`Spline::slack`] above it.
pub struct Spline {
    metric_and_features: MetricAndFeatures,
    lipschitz: f64,
    knots: Knots,
    margin: f64,
    /// For each sample, L₁ times its distance to each knot's state, and to each knot's action.
    bonuses: Vec<[Vec<f64>; 2]>,
    fits: Vec<Fit>,
}

#[derive(Default)]
struct Fit {
    targets: Vec<f64>,
    values: Vec<f64>,
}

impl Spline {
    /// `knots` is their number along each axis. The metric must be a norm.
    pub fn new(metric_and_features: MetricAndFeatures, lipschitz: f64, knots: usize) -> Result<Self> {
        let knots = Knots::new(metric_and_features.metric.space(), knots)?;
        let Some(diameter) = knots.diameter(&metric_and_features.metric).filter(|diameter| diameter.is_finite()) else {
            refuse!("A spline needs a metric under which the cells of a grid have a finite diameter.");
        };
        Ok(Self {
            metric_and_features,
            lipschitz,
            knots,
            margin: lipschitz * diameter,
            bonuses: Vec::new(),
            fits: Vec::new(),
        })
    }

    /// Δ: a bound on how far it is above the nearest oracle.
    pub fn slack(&self) -> f64 {
        2.0 * self.margin
    }
}

impl Oracle for Spline {
    fn add(&mut self, sample: Pair) {
        let metric = &self.metric_and_features.metric;
        let to_actions = self.knots.actions.iter().map(|&action| metric.between_moves(sample.action, action)).collect();
        let distances: [Vec<f64>; 2] = [metric.row(sample.state, &self.knots.states, f64::MAX), to_actions];
        self.bonuses.push(distances.map(|row| row.into_iter().map(|distance| self.lipschitz * distance).collect()));
    }

    fn fit(&mut self, step: usize, targets: &[f64], cap: f64) {
        let fit = at_step(&mut self.fits, step);
        // If no target rose, the stored values still hold, and only the changed targets need applying.
        if fit.values.is_empty() || fit.targets.iter().zip(targets).any(|(before, now)| now > before) {
            *fit = Fit { targets: Vec::new(), values: vec![cap; self.knots.count()] };
        }
        let moved = targets.iter().enumerate().filter(|&(sample, target)| fit.targets.get(sample) != Some(target));
        for (sample, target) in moved {
            let [to_states, to_actions] = &self.bonuses[sample];
            for (values, to_action) in fit.values.chunks_mut(to_states.len()).zip(to_actions) {
                let tip = target + self.margin + to_action;
                if tip < cap {
                    for (value, to_state) in values.iter_mut().zip(to_states) {
                        *value = if tip + to_state < *value { tip + to_state } else { *value };
                    }
                }
            }
        }
        fit.targets = targets.to_vec();
    }

    fn q(&self, step: usize, pair: Pair) -> f64 {
        self.knots.evaluate(&self.fits[step].values, pair)
    }

    fn peaks(&self, _step: usize, _state: State) -> Option<Vec<f64>> {
        Some(self.knots.settings())
    }

    fn bytes(&self) -> u64 {
        let samples = self.bonuses.len() as u64;
        let steps = self.fits.len() as u64;
        8 * (samples * (self.knots.states.len() + self.knots.actions.len()) as u64
            + steps * (samples + self.knots.count() as u64))
    }
}
