//! The regret curve, the bounds that can be laid over it, and its slope on log-log axes.

use super::options::ViewOptions;
use super::run_so_far::{RunSoFar, last_decade};
use crate::agent::analysis::Analysis;
use crate::display::{Chart, Ink, Series, Stroke};
use crate::geometry::Point;
use crate::score::Yardstick;

use crate::support::text::fixed;

/// The figure for the optimum from which the curve is measured at the moment shown, if there is a curve.
pub(super) fn baseline(run: &RunSoFar<'_>) -> Option<f64> {
    (run.experiment.has_regret() && !run.is_optimum_unknown()).then_some(run.optimum.lower)
}

pub(super) fn chart(run: &RunSoFar<'_>, analysis: Option<&dyn Analysis>, options: &ViewOptions) -> Chart {
    let score = run.charted_score();
    let measure = score.clearest_regret();
    let chart = Chart::by_episode("regret", measure.curve[1], &run.timeline);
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
    let episodes = score.returns.len();
    let log_log = options.shows("logLog");
    let curve = [vec![0.0], measure.heights(score).unwrap_or_default()].concat();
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
        for mut bound in analysis.into_iter().flat_map(|analysis| analysis.regret_bounds(unchanged)) {
            bound.points.iter_mut().for_each(|point| point.y *= run.rescaling().width);
            series.push(bound);
        }
        // Where nearly every step pays, that line would be far above all the rest. Where steps cost, it means nothing.
        let has_floor = run.experiment.with_facts(|facts| !facts.has_one_state() && facts.reward_range[0] == 0.0);
        if let Some(Yardstick { baseline, .. }) = score.yardstick.filter(|_| has_floor) {
            series.extend(Series::of_bound("earning nothing", Ink::Ghost, episodes, |done| Some(baseline.sum(done))));
        }
    }
    Chart { status: run.status_of(measure), series, log_log, ..chart }
}

/// A line of this slope, from the curve at the beginning of the fitted decade.
fn reference_line((formula, slope): (&str, f64), curve: &[f64], episodes: usize) -> Option<Series> {
    let first = last_decade(episodes).next().filter(|_| episodes >= 10)?;
    let points = last_decade(episodes)
        .map(|done| Point::new(done as f64, curve[first] * libm::pow(done as f64 / first as f64, slope)));
    let label = format!("slope {formula} ≈ {}", fixed(slope, 2));
    Some(Series::through(&label, Ink::Explore, Stroke::Dashed, points.collect()))
}
