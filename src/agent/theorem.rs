//! What is proved about an agent, as its kind declares it. The agent itself never sees any of this.

use super::analysis::{Analysis, Evidence};
use crate::display::{Ink, Series};
use crate::param::Settings;
use crate::support::text::{figure, rounded};
use crate::theory::{Card, Check, Claim, Measurements, Status};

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
    /// The standard deviation of a reward, if rewards are normal.
    pub deviation: Option<f64>,
    pub(crate) measurements: &'a Measurements,
    pub(crate) world_settings: &'a Settings,
    /// Whether each episode begins at the start.
    pub(crate) resets: bool,
    /// The length that plays the part of a maze's cell.
    pub(crate) unit: f64,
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

impl Analysis for Theorem {
    fn card(&self, evidence: &Evidence<'_>) -> Option<Card> {
        let claim = |bound: &Bound| {
            let (numbers, value) = (bound.after)(evidence.progress.timeline.episodes_done().max(1));
            Claim {
                name: bound.name,
                formula: bound.formula,
                numbers,
                bound: if bound.is_limit {
                    format!("about {}, in the long run", figure(value))
                } else {
                    format!("at most {}", rounded(value))
                },
                outcome: evidence.expected_regret.as_ref().unwrap_or(&evidence.regret).clone(),
            }
        };
        let check = |hypothesis: &Hypothesis| {
            let (status, text) = match hypothesis {
                Hypothesis::Met(text) => (Status::Met, text),
                Hypothesis::NotMet(text) => (Status::NotMet, text),
                Hypothesis::Unproved(text) => (Status::Unproved, text),
            };
            Check { status, text: text.clone() }
        };
        let Theorem { promise, bounds, hypotheses, .. } = self;
        Some(Card {
            promise: promise.clone(),
            claims: bounds.iter().map(claim).collect(),
            checks: hypotheses.iter().map(check).collect(),
            work: None,
        })
    }

    fn regret_bounds(&self, episodes: usize) -> Vec<Series> {
        let applies = self.hypotheses.iter().all(|hypothesis| matches!(hypothesis, Hypothesis::Met(_)));
        let curve = |bound: &Bound| {
            let label = format!("{}{}", bound.name, if applies || bound.is_limit { "" } else { ", a guide" });
            let ink = if bound.is_limit { Ink::Reward } else { Ink::Plain };
            Series::of_bound(&label, ink, episodes, |done| Some((bound.after)(done).1))
        };
        self.bounds.iter().filter_map(curve).collect()
    }

    fn regret_slope(&self) -> Option<(&'static str, f64)> {
        self.slope
    }
}
