//! What a measure is, and what it is worked out from.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::keeper::{Gauge, Readings};
use super::yardstick::Yardstick;
use crate::display::Precision;
use crate::experiment::Experiment;
use crate::optimum::regret::running_sums;
use crate::support::text::{figure, whole};

/// A run's finished episodes, beside the best that they could have earned.
#[derive(Clone, Copy)]
pub struct Score<'a> {
    pub returns: &'a [f64],
    /// They may run past the last of `returns`.
    pub readings: &'a Readings,
    /// `None` if the run has no regret.
    pub yardstick: Option<&'a Yardstick>,
}

impl<'a> Score<'a> {
    /// Of the first so many episodes.
    pub fn until(self, episodes: usize) -> Self {
        Self { returns: &self.returns[..episodes], ..self }
    }

    /// What the gauge of the measure with this name has read, if it has one in this run.
    pub fn readings_of(self, name: &str) -> Option<&'a [f64]> {
        self.readings.of(name)?.get(..self.returns.len())
    }
}

/// One way to tell how well a run has done.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Measure {
    /// In JSON, CSV, Python and tasks.
    pub name: &'static str,
    /// As it stands at the head of a column.
    pub label: &'static str,
    /// As it stands within a sentence.
    pub words: &'static str,
    pub help: &'static str,
    #[serde(skip)]
    pub is_lower_better: bool,
    /// The name of its curve in files, and the title of that curve's chart.
    #[serde(skip)]
    pub curve: [&'static str; 2],
    /// Makes what reads a number from each episode's steps, for a measure that needs more than the returns.
    #[serde(skip)]
    pub gauge: fn(&Experiment) -> Option<Box<dyn Gauge>>,
    /// A number for each episode, or NaN for an episode that has none. `None` if the run does not have this measure.
    #[serde(skip)]
    pub by_episode: for<'a> fn(Score<'a>) -> Option<Cow<'a, [f64]>>,
    #[serde(skip)]
    pub summary: Summary,
    /// Whether it is measured from the optimum, and so may move while that is searched for.
    #[serde(skip)]
    pub needs_optimum: bool,
    #[serde(skip)]
    pub precision: fn(Score<'_>) -> Precision,
    /// Whether it says nothing in this run, or only repeats another measure. Tables for people then leave it out.
    #[serde(skip)]
    pub is_redundant: fn(Score<'_>) -> bool,
    /// The least and the most that a student could make it, so that a task with an impossible goal is refused.
    #[serde(skip)]
    pub range: fn(&Limits) -> [f64; 2],
}

/// How the episodes' numbers become one figure.
#[derive(Clone, Copy, PartialEq)]
pub enum Summary {
    /// The curve is then of the sums so far.
    Sum,
    Last,
    MeanOfLastTenth,
    /// The number, from 1, of the first episode whose number is above 0.
    First,
}

/// What holds in every run that a task allows.
pub struct Limits {
    /// The least and the most that an episode can earn.
    pub returns: [f64; 2],
    /// No optimum is higher than this.
    pub optimum: f64,
    pub episodes: f64,
    pub may_have_luck: bool,
    pub is_seed_free: bool,
}

/// One measure's figure for one run.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Measurement {
    /// The figure.
    pub value: f64,
    /// What kind of figure it is.
    pub precision: Precision,
}

/// By the measures' names. A measure that the run does not have is left out.
pub type Scores = BTreeMap<String, Measurement>;

impl fmt::Display for Measurement {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} ({})", figure(self.value), self.precision)
    }
}

impl Measure {
    /// One run's figure, with its precision and this remark in brackets, as in `12.50 (lower bound, tightening)`.
    pub fn with_precision(&self, Measurement { value, precision }: Measurement, remark: &str) -> String {
        let number = if self.summary == Summary::First { whole(value as usize) } else { figure(value) };
        format!("{number} ({precision}{remark})")
    }

    /// Such as `Mean regret`.
    pub fn mean_in_words(&self) -> String {
        format!("Mean {}", self.words.trim_start_matches("the "))
    }

    /// The curve's height after each episode.
    pub fn heights(&self, score: Score<'_>) -> Option<Vec<f64>> {
        let numbers = (self.by_episode)(score)?;
        Some(if self.summary == Summary::Sum {
            running_sums(numbers.iter().copied()).collect()
        } else {
            numbers.into()
        })
    }

    /// The curve's points: a number of episodes, and the height after them.
    pub fn points_of(&self, heights: &[f64]) -> Vec<(usize, f64)> {
        let origin = (self.summary == Summary::Sum).then_some((0, 0.0));
        origin.into_iter().chain((1..).zip(heights.iter().copied()).filter(|point| !point.1.is_nan())).collect()
    }

    /// As [`Self::of`], but a first episode that has not come is given as a lower bound, so that such a run can be ranked.
    pub fn of_finished(&self, score: Score<'_>) -> Option<Measurement> {
        let bound = |numbers: Cow<'_, [f64]>| Measurement {
            value: numbers.len() as f64 + 1.0,
            precision: Precision::LowerBound,
        };
        self.of(score).or_else(|| (self.by_episode)(score).filter(|_| self.summary == Summary::First).map(bound))
    }

    /// `None` if the run does not have this measure, or has no figure for it yet.
    pub fn of(&self, score: Score<'_>) -> Option<Measurement> {
        let numbers = (self.by_episode)(score)?;
        let value = match self.summary {
            Summary::First => numbers.iter().position(|&number| number > 0.0)? as f64 + 1.0,
            Summary::Sum => numbers.iter().fold(0.0, |sum, number| sum + number),
            Summary::Last => *numbers.last()?,
            Summary::MeanOfLastTenth => mean_of_last_tenth(&numbers),
        };
        (!value.is_nan()).then(|| Measurement { value, precision: (self.precision)(score) })
    }
}

/// Episodes that have no number are left out. It is NaN if none has one.
pub fn mean_of_last_tenth(numbers: &[f64]) -> f64 {
    let known = numbers[numbers.len() - numbers.len().div_ceil(10)..].iter().filter(|number| !number.is_nan());
    known.clone().sum::<f64>() / known.count() as f64
}
