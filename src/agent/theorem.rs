//! What is proved about an agent, as its kind declares it. The agent itself never sees any of this.

use crate::param::Settings;

/// An experiment, in the terms that theorems use.
#[non_exhaustive]
pub struct Problem<'a> {
    /// The agent's settings.
    pub settings: &'a Settings,
    /// H, the steps in an episode.
    pub horizon: usize,
    /// K, the episodes in the run.
    pub episodes: usize,
    /// S, if the world lists its states.
    pub states: Option<usize>,
    /// A, or 0 if the actions are continuous.
    pub actions: usize,
    /// d, or 0 if the world has no features.
    pub features: usize,
    /// Each action's mean reward, in a world of one state. Otherwise empty.
    pub means: Vec<f64>,
}

/// What a theorem says of one experiment.
#[derive(Default)]
pub struct Theorem {
    /// In a sentence or two. `**` marks bold.
    pub promise: String,
    /// Those of its figures for the regret that can be worked out.
    pub bounds: Vec<Bound>,
    /// What it needs.
    pub hypotheses: Vec<Hypothesis>,
    /// The slope that it predicts for regret on log-log axes, with its formula.
    pub slope: Option<(&'static str, f64)>,
}

/// A figure for the regret.
pub struct Bound {
    /// Its name on the chart and on the card.
    pub name: &'static str,
    /// In symbols.
    pub formula: &'static str,
    /// Whether it is only what the regret tends to, and not a ceiling.
    pub is_limit: bool,
    /// After this many episodes: the formula with its numbers filled in, and its value.
    pub after: Box<dyn Fn(usize) -> (String, f64)>,
}

/// One thing that a theorem needs, in a sentence that says how it stands here.
#[non_exhaustive]
pub enum Hypothesis {
    /// It holds.
    Met(String),
    /// It fails.
    NotMet(String),
    /// Nothing is known against it, but it is not proved.
    Unproved(String),
}
