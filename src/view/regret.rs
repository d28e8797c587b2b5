//! The regret curve, the bounds that can be laid over it, and its slope on log-log axes.

use super::options::ViewOptions;
use crate::analysis::{Analysis, RunSoFar, last_decade};
use crate::display::{Chart, Ink, Series, Stroke};
use crate::geometry::Point;
use crate::optimum::regret;
use crate::support::text::fixed;

/// The figure for the optimum from which the curve is measured at the moment shown, if there is a curve.
pub(super) fn baseline(run: &RunSoFar<'_>) -> Option<f64> {
    (run.experiment.has_regret() && !run.is_optimum_unknown()).then_some(run.optimum.lower)
}

pub(super) fn chart(run: &RunSoFar<'_>, analysis: Option<&dyn Analysis>, options: &ViewOptions) -> Chart {
    let is_expected = run.expected_returns.is_some();
    let chart =
        Chart::by_episode("regret", if is_expected { "Expected regret" } else { "Cumulative regret" }, &run.timeline);
    if !run.experiment.has_optimum() {
        return Chart { excuse: Some("This world has no known optimum, so there is no regret.".into()), ..chart };
    }
    if !run.experiment.resets() {
        return Chart {
            excuse: Some("One long life has no regret: episodes do not begin at the start.".into()),
            ..chart
        };
    }
    if run.is_optimum_unknown() {
        return Chart { excuse: Some("Working out the optimum, from which regret is measured…".into()), ..chart };
    }
    let episodes = run.timeline.frontier / run.timeline.horizon;
    let log_log = options.shows("logLog");
    let curve = run.regret_curve(episodes);
    let name = if run.experiment.capabilities().has_sensor { "this run (with a sensor)" } else { "this run" };
    let label = match run.fitted_slope().filter(|_| log_log) {
        Some(slope) => format!("{name}, fitted slope {}", fixed(slope, 2)),
        None => name.into(),
    };
    let mut series = vec![Series::new(&label, Ink::Run, Stroke::Line, curve.iter().copied().enumerate())];
    let predicted = analysis.and_then(Analysis::regret_slope).filter(|_| log_log);
    series.extend(predicted.and_then(|predicted| reference_line(predicted, &curve, run.timeline.episodes_done())));
    if options.shows("bounds") {
        let episodes = episodes.max(1);
        let unchanged = episodes.min(run.whole.episodes_of(0).end);
        series.extend(analysis.into_iter().flat_map(|analysis| analysis.regret_bounds(unchanged)));
        // Where nearly every step pays, that line would be far above all the rest.
        if !run.experiment.with_facts(|facts| facts.has_one_state()) {
            series
                .extend(Series::of_bound("earning nothing", Ink::Ghost, episodes, |done| Some(run.baseline.sum(done))));
        }
    }
    Chart { status: if is_expected { "exact".into() } else { run.status_of_regret() }, series, log_log, ..chart }
}

/// The regret with its luck left in, where the first chart has that taken out.
pub(super) fn collected(run: &RunSoFar<'_>) -> Option<Chart> {
    run.expected_returns.as_ref()?;
    let curve =
        regret::curve(run.baseline.clone(), &run.history.returns[..run.timeline.frontier / run.timeline.horizon]);
    let series = vec![Series::new("this run", Ink::Run, Stroke::Line, curve.into_iter().enumerate())];
    Some(
        Chart::by_episode("collected", "Regret with the luck left in", &run.timeline)
            .showing(series, &run.status_of_regret()),
    )
}

/// A line of this slope, from the curve at the beginning of the fitted decade.
fn reference_line((formula, slope): (&str, f64), curve: &[f64], episodes: usize) -> Option<Series> {
    let first = last_decade(episodes).next().filter(|_| episodes >= 10)?;
    let points = last_decade(episodes)
        .map(|done| Point::new(done as f64, curve[first] * libm::pow(done as f64 / first as f64, slope)));
    let label = format!("slope {formula} ≈ {}", fixed(slope, 2));
    Some(Series::through(&label, Ink::Explore, Stroke::Dashed, points.collect()))
}
