//! The charts' contents.

use serde::{Deserialize, Serialize};

use super::Ink;
use super::session::View;
use super::{regret, theorem};
use crate::agent::metric_e3::EPSILON;
use crate::cover::Packing;
use crate::geometry::Point;
use crate::text::fixed;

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
    /// Whether the x axis runs to its limit, however short the series are.
    #[serde(default)]
    pub spans_run: bool,
    /// What lies beyond this x has been scrubbed away, and is drawn faintly.
    pub now: f64,
    pub decimals: usize,
    pub log_log: bool,
    /// The lower left and upper right corners, if the axes are not to be fitted to the series.
    pub window: Option<[Point; 2]>,
    /// Whether it belongs with the theorem's card.
    pub theory: bool,
    pub series: Vec<Series>,
    /// Shown in place of the series.
    pub excuse: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Series {
    pub label: String,
    pub ink: Ink,
    pub stroke: Stroke,
    /// Half the height of a level's error bar.
    pub error: f64,
    /// Half the height of a band at each point. Empty if there is none.
    #[serde(default)]
    pub band: Vec<f64>,
    /// By rising x, but for cones.
    #[serde(with = "super::packed")]
    pub points: Vec<Point>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stroke {
    Line,
    /// Marks each point, with no line between them.
    Dots,
    /// As dots, but hollow, so that a dot can be seen inside one.
    Rings,
    Dashed,
    /// V shapes, of three points each.
    Cones,
    /// Holds each value until the next.
    Stairs,
    /// Dashed, at the height of its one point, across the whole chart.
    Level,
}

impl Series {
    /// Of one among many curves that have no meaning but to differ.
    pub(super) fn style(entry: usize) -> (Ink, Stroke) {
        (Ink::SERIES[entry % Ink::SERIES.len()], if entry < Ink::SERIES.len() { Stroke::Line } else { Stroke::Dashed })
    }

    pub(super) fn through(label: &str, ink: Ink, stroke: Stroke, points: Vec<Point>) -> Self {
        Self { label: label.into(), ink, stroke, error: 0.0, band: Vec::new(), points }
    }

    /// Powers of two are kept as well, for a logarithmic axis.
    pub(super) fn new(
        label: &str,
        ink: Ink,
        stroke: Stroke,
        points: impl ExactSizeIterator<Item = (usize, f64)>,
    ) -> Self {
        let count = points.len();
        let stride = points.len().saturating_sub(1).div_ceil(MAX_POINTS).max(1);
        let kept = points
            .enumerate()
            .filter(|(index, _)| index % stride == 0 || index + 1 == count || index.is_power_of_two());
        Self::through(label, ink, stroke, kept.map(|(_, (x, y))| Point::new(x as f64, y)).collect())
    }

    pub(super) fn level(label: &str, ink: Ink, height: f64) -> Self {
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
    pub(super) fn by_episode(id: &str, title: &str, view: &View<'_>) -> Self {
        let x_limit = view.experiment.episodes() as f64;
        let now = view.episodes_done() as f64;
        Self {
            id: id.into(),
            title: title.into(),
            x_label: "episode".into(),
            x_limit,
            spans_run: view.is_following,
            now,
            decimals: 2,
            ..Self::default()
        }
    }

    fn by_radius(id: &str, title: &str, symbol: &str) -> Self {
        let id = id.into();
        let title = title.into();
        let x_label = symbol.into();
        Self { id, title, x_label, x_limit: f64::MAX, now: f64::MAX, log_log: true, theory: true, ..Self::default() }
    }

    fn by_step(id: &str, title: &str, view: &View<'_>) -> Self {
        let x_limit = (view.experiment.episodes() * view.experiment.horizon()) as f64;
        let now = view.cursor as f64;
        Self {
            id: id.into(),
            title: title.into(),
            x_label: "step".into(),
            x_limit,
            spans_run: view.is_following,
            now,
            status: "exact".into(),
            ..Self::default()
        }
    }
}

pub(super) fn all(view: &View<'_>) -> Vec<Chart> {
    let returns = &view.history.returns[..view.frontier / view.experiment.horizon()];
    let mut charts = vec![regret::chart(view), episode_returns(view, returns), cover(view)];
    let habits = view.experiment.habits();
    charts.extend(habits.halts.then(|| explore_values(view)));
    charts.extend(habits.counts_unknown.then(|| unknown_pairs(view)));
    charts.extend(habits.has_local_model.then(|| packing_by_radius(view)));
    charts.extend(net_sizes(view));
    charts
}

fn episode_returns(view: &View<'_>, returns: &[f64]) -> Chart {
    let points = returns.iter().enumerate().map(|(episode, &earned)| (episode + 1, earned));
    let mut series = vec![Series::new("this run", Ink::Run, Stroke::Line, points)];
    if let Some(error) = view.optimum.error.filter(|_| view.experiment.resets()) {
        series.push(Series { error, ..Series::level("optimum, estimate", Ink::Reward, view.optimum.lower) });
    } else if view.experiment.resets() && view.optimum.is_exact() {
        series.push(Series::level(
            if view.experiment.world().is_noisy() { "optimum, on average" } else { "optimum" },
            Ink::Reward,
            view.optimum.lower,
        ));
    } else if view.experiment.resets() {
        series.push(Series::level("optimum, lower bound", Ink::Reward, view.optimum.lower));
        series.push(Series::level("upper bound", Ink::Plain, view.optimum.upper));
    }
    Chart { status: "exact".into(), series, ..Chart::by_episode("returns", "Return per episode", view) }
}

fn cover(view: &View<'_>) -> Chart {
    let added = view.history.cover.centres.iter().map(|centre| centre.step);
    let sets = view.experiment.habits().sets_of_pairs;
    let mut series =
        vec![Series::tally(if sets.is_some() { "pairs so far" } else { "centres so far" }, Ink::Run, added, view)];
    let copies = sets.map_or(1, |sets| sets * view.experiment.world().space().actions());
    let upper = view.surveys.packing.latest().as_ref().and_then(|packing| packing.upper);
    series.extend(upper.map(|upper| Series::level("upper bound", Ink::Plain, upper as f64 * copies as f64)));
    Chart { series, ..Chart::by_step("cover", "Cover size", view) }
}

fn explore_values(view: &View<'_>) -> Chart {
    let until = view.history.halted_after.map_or(view.frontier, |halt| halt.min(view.frontier));
    let plans = view.history.plans.iter().take_while(|plan| plan.0 <= until);
    let values: Vec<_> = plans.filter_map(|(step, plan)| Some((*step, plan.explore_value?))).collect();
    let epsilon = view.experiment.agent_settings().number(&EPSILON);
    let series = vec![
        Series::new("V_explore of each plan", Ink::Explore, Stroke::Dots, values.into_iter()),
        Series::level("ε", Ink::Plain, epsilon),
    ];
    let status = if view.experiment.plans_by_chance() { "estimate" } else { "exact" }.into();
    Chart { series, status, decimals: 3, theory: true, ..Chart::by_step("explore", "Worth of exploring", view) }
}

fn unknown_pairs(view: &View<'_>) -> Chart {
    let tally = |label, ink, steps: &[usize]| Series::tally(label, ink, steps.iter().copied(), view);
    let mut series = vec![tally("unknown visits", Ink::Run, &view.history.unknown_visits)];
    series.extend(view.experiment.habits().halts.then(|| tally("escapes", Ink::Explore, &view.history.escapes)));
    let bound = theorem::of_metric_e3(view).map(|theorem| theorem.unknown_pairs()).filter(|bound| bound.is_finite());
    series.extend(bound.map(|bound| Series::level("bound m N(α)", Ink::Plain, bound)));
    Chart { series, theory: true, ..Chart::by_step("unknown", "Meetings with the unknown", view) }
}

fn packing_by_radius(view: &View<'_>) -> Chart {
    let done = || view.surveys.sweep.iter().filter(|(_, survey)| survey.is_done());
    let figure = |label: &str, ink, read: fn(&Packing) -> Option<f64>| {
        let points = done().filter_map(|(radius, survey)| Some(Point::new(*radius, read(survey.latest().as_ref()?)?)));
        Series::through(label, ink, Stroke::Line, points.collect())
    };
    let series = vec![
        figure("a packing found", Ink::Run, |packing| Some(packing.packing.len() as f64)),
        figure("upper bound", Ink::Plain, |packing| packing.upper.map(|upper| upper as f64)),
    ];
    Chart {
        status: if done().count() < view.surveys.sweep.len() { "measuring…" } else { "bounds, log-log" }.into(),
        excuse: (done().count() < 2).then(|| "Working it out…".into()),
        series,
        ..Chart::by_radius("packing", "Packing number", "α")
    }
}

/// `None` where the metric gives nets nothing to grow with.
fn net_sizes(view: &View<'_>) -> Option<Chart> {
    let growth = view.surveys.ucrl.as_ref()?.growth.as_ref()?.latest();
    let label = format!("nets of random pairs: doubling dimension ≈ {}", fixed(growth.dimension?, 2));
    let series = vec![Series::through(&label, Ink::Run, Stroke::Line, growth.nets.clone())];
    Some(Chart { status: "estimate, log-log".into(), series, ..Chart::by_radius("nets", "Net size", "ε") })
}
