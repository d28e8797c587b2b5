//! The charts' contents.

use serde::{Deserialize, Serialize};

use super::Ink;
use super::session::View;
use crate::geometry::Point;

/// A longer series is sampled evenly. Each point that is kept is exact.
const MAX_POINTS: usize = 1000;

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Chart {
    pub id: String,
    pub title: String,
    /// Whether the figures are exact, a bound or an estimate.
    pub status: String,
    pub x_label: String,
    /// The x axis never runs past this.
    pub x_limit: f64,
    /// What lies beyond this x has been scrubbed away, and is drawn faintly.
    pub now: f64,
    pub decimals: usize,
    pub series: Vec<Series>,
    /// Shown in place of the series.
    pub excuse: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Series {
    pub label: String,
    pub ink: Ink,
    pub stroke: Stroke,
    /// By rising x.
    pub points: Vec<Point>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stroke {
    Line,
    /// Holds each value until the next.
    Stairs,
    /// Dashed, at the height of its one point, across the whole chart.
    Level,
}

impl Series {
    fn new(label: &str, ink: Ink, stroke: Stroke, points: impl ExactSizeIterator<Item = (usize, f64)>) -> Self {
        let (count, stride) = (points.len(), points.len().saturating_sub(1).div_ceil(MAX_POINTS).max(1));
        let kept = points.enumerate().filter(|(index, _)| index % stride == 0 || index + 1 == count);
        Self { label: label.into(), ink, stroke, points: kept.map(|(_, (x, y))| Point::new(x as f64, y)).collect() }
    }

    fn level(label: &str, ink: Ink, height: f64) -> Self {
        Self::new(label, ink, Stroke::Level, [(0, height)].into_iter())
    }

    /// How many of these steps have passed, up to the last one shown.
    fn tally(label: &str, ink: Ink, steps: impl Iterator<Item = usize>, view: &View<'_>) -> Self {
        let last =
            view.frontier - usize::from(view.frontier > 0 && view.frontier.is_multiple_of(view.experiment.horizon()));
        let mut counts: Vec<_> = steps.take_while(|&step| step <= last).zip(1..).collect();
        counts.push((view.frontier, counts.len() as u32));
        Self::new(label, ink, Stroke::Stairs, counts.into_iter().map(|(step, count)| (step, count.into())))
    }
}

impl Chart {
    fn by_episode(id: &str, title: &str, view: &View<'_>) -> Self {
        let (x_limit, now) = (view.experiment.episodes() as f64, view.episodes_done() as f64);
        Self {
            id: id.into(),
            title: title.into(),
            x_label: "episode".into(),
            x_limit,
            now,
            decimals: 2,
            ..Self::default()
        }
    }

    fn by_step(id: &str, title: &str, view: &View<'_>) -> Self {
        let (x_limit, now) = ((view.experiment.episodes() * view.experiment.horizon()) as f64, view.cursor as f64);
        Self {
            id: id.into(),
            title: title.into(),
            x_label: "step".into(),
            x_limit,
            now,
            status: "exact".into(),
            ..Self::default()
        }
    }
}

pub(super) fn all(view: &View<'_>) -> Vec<Chart> {
    let returns = &view.history.returns[..view.frontier / view.experiment.horizon()];
    vec![regret(view, returns), episode_returns(view, returns), cover(view)]
}

fn regret(view: &View<'_>, returns: &[f64]) -> Chart {
    let chart = Chart::by_episode("regret", "Cumulative regret", view);
    if !view.experiment.resets() {
        return Chart {
            excuse: Some("One long life has no regret: episodes do not begin at the start.".into()),
            ..chart
        };
    }
    let mut sum = 0.0;
    let points = (0..returns.len() + 1).map(|done| {
        sum += if done == 0 { 0.0 } else { view.optimum.lower - returns[done - 1] };
        (done, sum)
    });
    let series = vec![Series::new("this run", Ink::Run, Stroke::Line, points)];
    let tightening = if view.settled { "" } else { ", tightening" };
    Chart { status: format!("{}{tightening}", view.optimum.status_of_regret()), series, ..chart }
}

fn episode_returns(view: &View<'_>, returns: &[f64]) -> Chart {
    let points = returns.iter().enumerate().map(|(episode, &earned)| (episode + 1, earned));
    let mut series = vec![Series::new("this run", Ink::Run, Stroke::Line, points)];
    if view.experiment.resets() && view.optimum.is_exact() {
        series.push(Series::level("optimum", Ink::Reward, view.optimum.lower));
    } else if view.experiment.resets() {
        series.push(Series::level("optimum, lower bound", Ink::Reward, view.optimum.lower));
        series.push(Series::level("upper bound", Ink::Plain, view.optimum.upper));
    }
    Chart { status: "exact".into(), series, ..Chart::by_episode("returns", "Return per episode", view) }
}

fn cover(view: &View<'_>) -> Chart {
    let added = view.history.cover.centres.iter().map(|centre| centre.0);
    let mut series = vec![Series::tally("centres so far", Ink::Run, added, view)];
    let upper = view.packing.and_then(|packing| packing.upper);
    series.extend(upper.map(|upper| Series::level("upper bound", Ink::Plain, upper as f64)));
    Chart { series, ..Chart::by_step("cover", "Cover size", view) }
}
