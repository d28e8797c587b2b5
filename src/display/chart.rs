//! A chart's contents, as plain data.

use serde::{Deserialize, Serialize};

use super::ink::Ink;
use super::timeline::Timeline;
use crate::geometry::Point;

/// A longer series is sampled evenly. Each point that is kept is exact.
const MAX_POINTS: usize = 1000;

/// A chart. Begin one with [`Chart::by_episode`] or [`Chart::by_step`].
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Chart {
    pub(crate) id: String,
    pub(crate) title: String,
    /// Whether the figures are exact, a bound or an estimate.
    pub(crate) status: String,
    pub(crate) x_label: String,
    /// The x axis never runs past this.
    pub(crate) x_limit: f64,
    /// Whether the x axis runs to its limit, however short the series are.
    #[serde(default)]
    pub(crate) spans_run: bool,
    /// What lies beyond this x has been scrubbed away, and is drawn faintly.
    pub(crate) now: f64,
    pub(crate) decimals: usize,
    pub(crate) log_log: bool,
    /// The lower left and upper right corners, if the axes are not to be fitted to the series.
    pub(crate) window: Option<[Point; 2]>,
    /// Whether it belongs with the theorem's card.
    pub(crate) theory: bool,
    /// Whether the curves race: all grow with `now`, and each is named at its end.
    #[serde(default)]
    pub(crate) is_race: bool,
    /// The places along the x axis at which the run changes.
    #[serde(default)]
    pub(crate) changes: Vec<f64>,
    /// If the x axis is a list: for each of 0, 1, 2, …, a short name for its tick and a longer one for its reading.
    #[serde(default)]
    pub(crate) categories: Vec<[String; 2]>,
    pub(crate) series: Vec<Series>,
    /// Shown in place of the series.
    pub(crate) excuse: Option<String>,
}

/// One curve of a chart.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Series {
    pub(crate) label: String,
    pub(crate) ink: Ink,
    pub(crate) stroke: Stroke,
    /// Half the height of a level's error bar.
    pub(crate) error: f64,
    /// Half the height of a band at each point. Empty if there is none.
    #[serde(default)]
    pub(crate) band: Vec<f64>,
    /// By rising x, but for cones and shapes.
    #[serde(with = "crate::display::packed")]
    #[cfg_attr(test, ts(type = "Uint8Array"))]
    pub(crate) points: Vec<Point>,
}

/// How a series is drawn.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Stroke {
    /// Joins the points.
    Line,
    /// Marks each point, with no line between them.
    Dots,
    /// As dots, but hollow, so that a dot can be seen inside one.
    Rings,
    /// Joins the points with dashes.
    Dashed,
    /// V shapes, of three points each.
    Cones,
    /// Filled shapes. Each ends when it comes back to its first point.
    Shapes,
    /// Holds each value until the next.
    Stairs,
    /// Dashed, at the height of its one point, across the whole chart.
    Level,
}

impl Series {
    /// Of one among many curves that have no meaning but to differ.
    pub(crate) fn style(entry: usize) -> (Ink, Stroke) {
        (Ink::SERIES[entry % Ink::SERIES.len()], if entry < Ink::SERIES.len() { Stroke::Line } else { Stroke::Dashed })
    }

    pub(crate) fn through(label: &str, ink: Ink, stroke: Stroke, points: Vec<Point>) -> Self {
        Self { label: label.into(), ink, stroke, error: 0.0, band: Vec::new(), points }
    }

    /// A series through points of rising x. A long one is sampled evenly, and at powers of two for a logarithmic axis.
    pub fn new(label: &str, ink: Ink, stroke: Stroke, points: impl ExactSizeIterator<Item = (usize, f64)>) -> Self {
        let count = points.len();
        let stride = points.len().saturating_sub(1).div_ceil(MAX_POINTS).max(1);
        let kept = points
            .enumerate()
            .filter(|(index, _)| index % stride == 0 || index + 1 == count || index.is_power_of_two());
        Self::through(label, ink, stroke, kept.map(|(_, (x, y))| Point::new(x as f64, y)).collect())
    }

    /// A dashed curve of a bound after up to this many episodes. `None` if the bound has no figure.
    pub fn of_bound(label: &str, ink: Ink, episodes: usize, bound: impl Fn(usize) -> Option<f64>) -> Option<Self> {
        const POINTS: u32 = 80;
        let spaced = (0..=POINTS).map(|place| libm::pow(episodes as f64, f64::from(place) / f64::from(POINTS)).round());
        let mut points: Vec<_> =
            spaced.map(|done| Some(Point::new(done, bound(done as usize)?))).collect::<Option<_>>()?;
        points.dedup();
        Some(Self::through(label, ink, Stroke::Dashed, points))
    }

    /// A horizontal line.
    pub fn level(label: &str, ink: Ink, height: f64) -> Self {
        Self::new(label, ink, Stroke::Level, [(0, height)].into_iter())
    }

    /// How many of these steps have passed, up to the last one shown.
    pub fn tally(label: &str, ink: Ink, steps: impl Iterator<Item = usize>, timeline: &Timeline) -> Self {
        let last = timeline.frontier
            - usize::from(timeline.frontier > 0 && timeline.frontier.is_multiple_of(timeline.horizon));
        let mut counts: Vec<_> = steps.take_while(|&step| step <= last).zip(1..).collect();
        counts.push((timeline.frontier, counts.len() as u32));
        Self::new(label, ink, Stroke::Stairs, counts.into_iter().map(|(step, count)| (step, count.into())))
    }
}

impl Chart {
    /// An empty chart with episodes across. `id` names its file.
    pub fn by_episode(id: &str, title: &str, timeline: &Timeline) -> Self {
        let x_limit = timeline.episodes as f64;
        let now = timeline.episodes_done() as f64;
        Self {
            id: id.into(),
            title: title.into(),
            x_label: "episode".into(),
            x_limit,
            spans_run: timeline.is_following,
            now,
            decimals: 2,
            ..Self::default()
        }
    }

    /// Gives the chart its series, and says whether their figures are exact, a bound or an estimate.
    #[must_use]
    pub fn showing(self, series: Vec<Series>, status: &str) -> Self {
        Self { series, status: status.into(), ..self }
    }

    pub(crate) fn by_radius(id: &str, title: &str, symbol: &str) -> Self {
        let id = id.into();
        let title = title.into();
        let x_label = symbol.into();
        Self { id, title, x_label, x_limit: f64::MAX, now: f64::MAX, log_log: true, theory: true, ..Self::default() }
    }

    /// An empty chart with steps across. `id` names its file.
    pub fn by_step(id: &str, title: &str, timeline: &Timeline) -> Self {
        let x_limit = (timeline.episodes * timeline.horizon) as f64;
        let now = timeline.cursor as f64;
        Self {
            id: id.into(),
            title: title.into(),
            x_label: "step".into(),
            x_limit,
            spans_run: timeline.is_following,
            now,
            status: "exact".into(),
            ..Self::default()
        }
    }
}
