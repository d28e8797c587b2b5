//! Pictures of runs that another program has hosted, which have no view.

use serde::Deserialize;

use super::plane::Plane;
use super::scene::{Growing, Scene, paths};
use crate::display::{Chart, Series};
use crate::experiment::Experiment;
use crate::optimum::regret;
use crate::run::{Environment, HostedRun};

/// The pairs of this many steps are drawn, evenly spaced through the run.
const MAX_SAMPLES: usize = 3000;

/// What a regret curve needs of a report.
#[derive(Deserialize)]
pub struct Curve {
    label: String,
    best: f64,
    /// Each episode's, if the run has changes.
    optima: Option<Vec<f64>>,
    returns: Vec<f64>,
}

impl Chart {
    pub fn of_returns(label: &str, returns: &[f64]) -> Self {
        let (ink, stroke) = Series::style(0);
        Self {
            title: "Return per episode".into(),
            status: "one run".into(),
            x_label: "episode".into(),
            x_limit: returns.len().max(1) as f64,
            now: f64::MAX,
            series: vec![Series::new(
                label,
                ink,
                stroke,
                returns.iter().enumerate().map(|(episode, &earned)| (episode + 1, earned)),
            )],
            ..Self::default()
        }
    }

    pub fn of_regrets(curves: &[Curve]) -> Self {
        let series = curves.iter().enumerate().map(|(entry, Curve { label, best, optima, returns })| {
            let mut later: Vec<_> = optima.iter().flatten().copied().enumerate().collect();
            later.dedup_by_key(|change| change.1);
            let sums = regret::curve(regret::Baseline { first: *best, later }, returns);
            let (ink, stroke) = Series::style(entry);
            Series::new(label, ink, stroke, sums.into_iter().enumerate())
        });
        let episodes = curves.iter().map(|curve| curve.returns.len()).max().unwrap_or(0);
        Self {
            title: "Cumulative regret".into(),
            status: "one run of each".into(),
            x_label: "episode".into(),
            x_limit: episodes.max(1) as f64,
            now: f64::MAX,
            series: series.collect(),
            ..Self::default()
        }
    }
}

impl HostedRun {
    /// The world, with the latest paths and, outside mazes, the pairs that were tried.
    pub fn scene(&self) -> (&Experiment, Scene) {
        let whole = self.run().experiment();
        let history = self.run().history();
        let experiment = whole.phase(whole.phase_shown(history.len()));
        let plane = Plane::new(experiment.world());
        let steps = history.len();
        let tried = (0..steps)
            .step_by(steps.div_ceil(MAX_SAMPLES).max(1))
            .filter(|_| plane.picture.is_some() && !plane.is_arms());
        let samples: Vec<_> = tried
            .map(|step| history.experience(step))
            .map(|taken| [plane.place_pair(taken.pair()), plane.place(taken.next)])
            .collect();
        let (path, earlier_paths) = paths(whole, history, &plane, steps, steps);
        (experiment, Scene { path, earlier_paths, samples: Growing::whole(&samples), ..Scene::default() })
    }
}

impl Environment {
    /// The world, with the present episode's path.
    pub(crate) fn scene(&self) -> (&Experiment, Scene) {
        let (experiment, steps) = self.episode();
        let plane = Plane::new(experiment.world());
        let path = if plane.shows_pairs() || plane.is_arms() {
            steps.iter().map(|step| plane.place_pair(step.pair())).collect()
        } else {
            steps.iter().map(|step| step.state).chain([self.state()]).map(|state| plane.place(state)).collect()
        };
        (experiment, Scene { path, ..Scene::default() })
    }
}
