//! Pictures of runs that a program has carried out, and that no page has watched.

use super::plane::Plane;
use super::scene::{Growing, Scene, paths};
use crate::agent::Trajectory;
use crate::display::{Chart, Series};
use crate::experiment::Experiment;
use crate::run::{Env, Run};
use crate::score::{self};
use crate::support::error::{Result, refuse};

/// The pairs of this many steps are drawn, evenly spaced through the run.
const MAX_SAMPLES: usize = 3000;

impl Chart {
    pub(crate) fn of_curves(name: &str, runs: &[(String, Vec<f64>)]) -> Result<Self> {
        let Some(measure) = score::curves().find(|measure| measure.curve[0] == name) else {
            refuse!("There is no curve \"{name:.40}\".");
        };
        let series = runs.iter().enumerate().map(|(entry, (label, heights))| {
            let (ink, stroke) = Series::style(entry);
            Series::new(label, ink, stroke, measure.points_of(heights).into_iter())
        });
        Ok(Self {
            title: measure.curve[1].into(),
            status: if runs.len() == 1 { "one run" } else { "one run of each" }.into(),
            x_label: "episode".into(),
            x_limit: runs.iter().map(|run| run.1.len()).fold(1, usize::max) as f64,
            now: f64::MAX,
            series: series.collect(),
            ..Self::default()
        })
    }
}

impl Run {
    /// The world, with the latest paths and, outside mazes, the pairs that were tried.
    pub(crate) fn scene(&self) -> (&Experiment, Scene) {
        let whole = self.experiment();
        let history = self.history();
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

impl Env {
    /// The world, with the present episode's path.
    pub(crate) fn scene(&self) -> (&Experiment, Scene) {
        let (experiment, steps) = (self.experiment().phase(self.phase()), self.episode());
        let plane = Plane::new(experiment.world());
        let path = if plane.shows_pairs() || plane.is_arms() {
            steps.iter().map(|step| plane.place_pair(step.pair())).collect()
        } else {
            steps.iter().map(|step| step.state).chain([self.state()]).map(|state| plane.place(state)).collect()
        };
        (experiment, Scene { path, ..Scene::default() })
    }
}
