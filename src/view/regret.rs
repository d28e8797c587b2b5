//! The regret curve, the bounds that can be laid over it, and its slope on log-log axes.

use super::session::View;
use super::{Chart, Ink, Series, Stroke};
use crate::fit::log_log_slope;
use crate::geometry::Point;
use crate::text::fixed;
use crate::theory::ucrl_fa::Method;

/// A bound that has a formula is drawn through this many points.
const POINTS: usize = 80;

/// The regret after each number of episodes, from 0 to `episodes`.
fn sums(view: &View<'_>, episodes: usize) -> Vec<f64> {
    running_sums(view.history.returns[..episodes].iter().map(|earned| view.optimum.lower - earned))
}

pub(super) fn running_sums(terms: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut sum = 0.0;
    let sums = terms.map(|term| {
        sum += term;
        sum
    });
    [0.0].into_iter().chain(sums).collect()
}

/// The episodes to which the slope is fitted: the last decade, at even steps of the logarithm.
fn last_decade(episodes: usize) -> impl Iterator<Item = usize> {
    (0..=20).map(move |place| (episodes as f64 * libm::exp10(f64::from(place) / 20.0 - 1.0)).round() as usize)
}

/// `None` before ten episodes.
pub(super) fn slope(view: &View<'_>) -> Option<f64> {
    let episodes = view.episodes_done();
    let sums = sums(view, view.episodes_done());
    log_log_slope(last_decade(episodes).map(|done| (done as f64, sums[done]))).filter(|_| episodes >= 10)
}

pub(super) fn chart(view: &View<'_>) -> Chart {
    let chart = Chart::by_episode("regret", "Cumulative regret", view);
    if !view.experiment.resets() {
        return Chart {
            excuse: Some("One long life has no regret: episodes do not begin at the start.".into()),
            ..chart
        };
    }
    let episodes = view.frontier / view.experiment.horizon();
    let log_log = view.layers.log_log;
    let sums = sums(view, episodes);
    let label = match slope(view).filter(|_| log_log) {
        Some(slope) => format!("this run, fitted slope {}", fixed(slope, 2)),
        None => "this run".into(),
    };
    let mut series = vec![Series::new(&label, Ink::Run, Stroke::Line, sums.iter().copied().enumerate())];
    series.extend(reference_slope(view, &sums).filter(|_| log_log));
    if view.layers.bounds {
        series.extend(bounds(view, episodes.max(1)));
    }
    Chart { status: view.status_of_regret(), series, log_log, ..chart }
}

/// A line of slope d/(d + 1), from the curve at the beginning of the fitted decade.
fn reference_slope(view: &View<'_>, sums: &[f64]) -> Option<Series> {
    let episodes = view.episodes_done();
    let dimension = view.surveys.ucrl.as_ref()?.dimension()?;
    let first = last_decade(episodes).next().filter(|_| episodes >= 10)?;
    let slope = dimension / (dimension + 1.0);
    let points = last_decade(episodes)
        .map(|done| Point::new(done as f64, sums[first] * libm::pow(done as f64 / first as f64, slope)));
    let label = format!("slope d/(d + 1) ≈ {}", fixed(slope, 2));
    Some(Series::through(&label, Ink::Explore, Stroke::Dashed, points.collect()))
}

fn bounds(view: &View<'_>, episodes: usize) -> Vec<Series> {
    let curve = |label: &str, ink, bound: &dyn Fn(usize) -> Option<f64>| {
        let spaced =
            (0..=POINTS).map(|place| libm::pow(episodes as f64, place as f64 / POINTS as f64).round() as usize);
        let mut points: Vec<_> =
            spaced.map(|done| Some(Point::new(done as f64, bound(done)?))).collect::<Option<_>>()?;
        points.dedup();
        Some(Series::through(label, ink, Stroke::Dashed, points))
    };
    let nothing = curve("earning nothing", Ink::Ghost, &|done| Some(view.optimum.lower * done as f64));
    let Some(ucrl) = &view.surveys.ucrl else { return Vec::from_iter(nothing) };
    let guarantee = &ucrl.guarantee;
    let slope = ucrl.guarantee.slope(&ucrl.steepness());
    let named = |name: &str| format!("{name}{}", if guarantee.applies() { "" } else { ", a guide" });
    let for_ever = named(if guarantee.method == Method::Table { "S A H" } else { "H d" });
    let sharp = slope.zip(ucrl.novelty.as_ref()).map(|(slope, novelty)| {
        let sums =
            running_sums(novelty.sums.iter().take(episodes).map(|&novelty| guarantee.sharp_step(slope, novelty)));
        Series::new(&named("its sharp step"), Ink::Best, Stroke::Line, sums.into_iter().enumerate())
    });
    let all = [
        guarantee.for_ever(ucrl.states()).map(|bound| Series::level(&for_ever, Ink::Plain, bound)),
        curve(&named("Theorem 3"), Ink::Plain, &|done| Some(guarantee.theorem_3(slope?, done)?.0)),
        sharp,
        curve("lower bound on the mean", Ink::Reward, &|done| guarantee.lower_bound(done)),
        nothing,
    ];
    all.into_iter().flatten().collect()
}
