//! The charts of a run: those that every run has, and then the agent's and its theorem's.

use super::options::ViewOptions;
use super::regret;
use super::run_so_far::RunSoFar;
use crate::agent::Trajectory;
use crate::agent::analysis::Analysis;
use crate::display::{Chart, Ink, Precision, Series, Stroke};
use crate::run::History;
use crate::score::{self, LAST_RETURN, Measure, REGRET, Summary, Yardstick};

pub(super) fn all(run: &RunSoFar<'_>, analysis: Option<&dyn Analysis>, options: &ViewOptions) -> Vec<Chart> {
    let mut charts = vec![regret::chart(run, analysis, options), episode_returns(run)];
    if !options.is_brief {
        let (of_regret, others): (Vec<_>, Vec<_>) = score::curves().partition(|measure| measure.needs_optimum);
        charts.extend(of_regret.into_iter().filter_map(|measure| of_measure(run, measure)));
        charts.extend((!run.experiment.world().is_tabular() && run.experiment.knows_metric()).then(|| cover(run)));
        charts.extend((run.experiment.agent_description().charts)(&run.progress()));
        analysis.into_iter().for_each(|analysis| analysis.add_to_charts(run.packing, &mut charts));
        charts.extend(others.into_iter().filter_map(|measure| of_measure(run, measure)));
    }
    for chart in charts.iter_mut().filter(|chart| chart.x_limit < f64::MAX) {
        let per_episode = chart.x_limit / run.timeline.episodes as f64;
        chart.changes = run.whole.changes_after().map(|episodes| episodes as f64 * per_episode).collect();
        if chart.x_label == "step" {
            leave_out_rest(chart, run.history);
        }
    }
    charts
}

/// Its series have times across, which count the full horizon for an episode that ended early.
fn leave_out_rest(chart: &mut Chart, history: &History) {
    let points = chart.series.iter_mut().flat_map(|series| &mut series.points).map(|point| &mut point.x);
    for time in points.chain(&mut chart.changes).chain([&mut chart.now, &mut chart.x_limit]) {
        *time = history.steps_taken_by(time.round() as usize) as f64;
    }
}

/// `None` for the returns and the clearest regret, which have more in their charts, and for a first episode, whose curve
/// in one run is a single step.
fn of_measure(run: &RunSoFar<'_>, measure: &Measure) -> Option<Chart> {
    let score = run.charted_score();
    let is_charted = [LAST_RETURN.curve, score.clearest_regret().curve].contains(&measure.curve)
        || measure.summary == Summary::First;
    if is_charted || (measure.is_redundant)(score) || (measure.needs_optimum && run.is_optimum_unknown()) {
        return None;
    }
    let [id, title] =
        if measure.name == REGRET.name { ["collected", "Regret with the luck left in"] } else { measure.curve };
    let points = measure.points_of(&measure.heights(score)?).into_iter();
    let series = line(points, run.timeline.horizon == 1 && measure.summary == Summary::MeanOfLastTenth);
    Some(Chart::by_episode(id, title, &run.timeline).showing(vec![series], &run.status_of(measure)))
}

fn episode_returns(run: &RunSoFar<'_>) -> Chart {
    let returns = run.charted_score().returns;
    let points = returns.iter().enumerate().map(|(episode, &earned)| (episode + 1, earned));
    let mut series = vec![line(points, run.timeline.horizon == 1 && run.experiment.world().pays_by_chance())];
    if let Some(yardstick) = run.yardstick.as_ref().filter(|_| !run.is_optimum_unknown()) {
        if run.whole.has_changes() {
            series.push(optimum_stairs(run, yardstick, returns.len()));
        } else {
            series.extend(optimum_levels(run));
        }
    }
    Chart::by_episode("returns", "Return per episode", &run.timeline).showing(series, "exact")
}

/// Single pulls jump about so much that a line through them would fill the chart. It goes through their means instead.
fn line(points: impl Iterator<Item = (usize, f64)>, is_of_pulls: bool) -> Series {
    let mut points: Vec<_> = points.collect();
    let mut sum = 0.0;
    for (count, (_, height)) in (1..).zip(&mut points).filter(|_| is_of_pulls) {
        sum += *height;
        *height = sum / f64::from(count);
    }
    Series::new(if is_of_pulls { "mean so far" } else { "this run" }, Ink::Run, Stroke::Line, points.into_iter())
}

fn optimum_stairs(run: &RunSoFar<'_>, yardstick: &Yardstick, episodes: usize) -> Series {
    let is_exact = yardstick.precision == Precision::Exact;
    let label = if is_exact { "optimum".into() } else { format!("optimum, {}", run.status_of(&REGRET)) };
    // A phase that has not been reached has no optimum yet.
    let rises = [0].into_iter().chain(run.whole.changes_after()).take(run.optima.len());
    let mut points: Vec<_> = rises.map(|done| (done, yardstick.baseline.at(done))).collect();
    points.push((episodes.max(1), points[points.len() - 1].1));
    Series::new(&label, Ink::Reward, Stroke::Stairs, points.into_iter())
}

fn optimum_levels(&RunSoFar { optimum, experiment, .. }: &RunSoFar<'_>) -> Vec<Series> {
    let lower = |label| Series::level(label, Ink::Reward, optimum.lower);
    match optimum.error {
        Some(error) => vec![Series { error, ..lower("optimum, estimate") }],
        None if !optimum.is_exact() => {
            vec![lower("optimum, lower bound"), Series::level("upper bound", Ink::Plain, optimum.upper)]
        }
        None if experiment.world().is_noisy() => vec![lower("optimum, on average")],
        None => vec![lower("optimum")],
    }
}

fn cover(run: &RunSoFar<'_>) -> Chart {
    let added = run.centres().iter().map(|centre| centre.step);
    let sets = run.experiment.capabilities().cover_sets;
    let label = format!(
        "{} {}",
        if sets.is_some() { "pairs" } else { "centres" },
        if run.phase > 0 { "since the change" } else { "so far" }
    );
    let mut series = vec![Series::tally(&label, Ink::Run, added, &run.timeline)];
    let copies = sets.map_or(1, |sets| sets * run.experiment.world().space().actions());
    let upper = run.packing.and_then(|packing| packing.upper);
    series.extend(upper.map(|upper| Series::level("upper bound", Ink::Plain, upper as f64 * copies as f64)));
    Chart { series, ..Chart::by_step("cover", "Cover size", &run.timeline) }
}
