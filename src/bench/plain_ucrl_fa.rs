//! Equation (4) as it is written: every sample against every other, refitted from scratch. The tuned
//! learner is tested and timed against this.

use std::collections::BTreeMap;

use crate::agents::ucrl_fa::params;
use crate::metric::PairMetric;
use crate::space::{Bin, Experience, State};
use crate::support::work::Meter;
use crate::{Experiment, Step};

pub fn experience(step: &Step) -> Experience {
    let [state, next] = [&step.state, &step.next].map(|coordinates| State::of(coordinates));
    Experience { state, action: step.action, reward: step.reward, next, step: step.step - 1, is_terminal: false }
}

pub struct PlainOracle<'a> {
    experiment: &'a Experiment,
    metric: PairMetric,
    pub buffer: Vec<Experience>,
    /// By step and sample.
    targets: Vec<Vec<f64>>,
}

impl<'a> PlainOracle<'a> {
    pub fn fit(experiment: &'a Experiment, steps: &[Step]) -> Self {
        let latest: BTreeMap<(Bin, usize), _> =
            steps.iter().map(experience).map(|e| ((e.state.key(), e.action.index()), e)).collect();
        let metric = experiment.build_metric(Meter::default());
        let horizon = experiment.horizon();
        let mut oracle =
            Self { experiment, metric, buffer: latest.into_values().collect(), targets: vec![Vec::new(); horizon] };
        for step in (0..horizon).rev() {
            let later = |next| if step + 1 == horizon { 0.0 } else { oracle.best(step + 1, next) };
            oracle.targets[step] = oracle.buffer.iter().map(|sample| sample.reward + later(sample.next)).collect();
        }
        oracle
    }

    pub fn best(&self, step: usize, state: State) -> f64 {
        self.q(step, state).into_iter().fold(0.0, f64::max)
    }

    pub fn q(&self, step: usize, state: State) -> Vec<f64> {
        let settings = self.experiment.agent_settings();
        let horizon = self.experiment.horizon();
        let cap =
            if settings.choice(&params::CAP) == "remaining" || step + 1 == horizon { horizon - step } else { horizon };
        let distances: Vec<_> =
            self.buffer.iter().map(|sample| self.metric.between_states(state, sample.state, f64::MAX)).collect();
        let q = |action| {
            let tried =
                self.buffer.iter().position(|sample| sample.state.key() == state.key() && sample.action == action);
            if let Some(sample) = tried.filter(|_| settings.is_on(&params::INTERPOLATE)) {
                return self.targets[step][sample];
            }
            let cones =
                self.buffer.iter().zip(&distances).zip(&self.targets[step]).map(|((sample, distance), target)| {
                    let apart =
                        (distance + self.metric.between_moves(action, sample.action)).min(self.metric.max_distance());
                    target + settings.number(&params::LIPSCHITZ) * apart
                });
            cones.fold(cap as f64, f64::min)
        };
        self.experiment.world().space().moves(0).into_iter().map(q).collect()
    }
}
