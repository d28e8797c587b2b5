//! The charts of a run: those that every run has, and then the agent's and its theorem's.

use super::options::ViewOptions;
use super::regret;
use crate::analysis::{Analysis, RunSoFar};
use crate::display::{Chart, Ink, Series, Stroke};

pub(super) fn all(run: &RunSoFar<'_>, analysis: Option<&dyn Analysis>, options: &ViewOptions) -> Vec<Chart> {
    let mut charts = vec![regret::chart(run, analysis, options), episode_returns(run)];
    if options.is_brief {
        return charts;
    }
    charts.push(cover(run));
    charts.extend((run.experiment.agent_description().charts)(&run.progress()));
    if let Some(analysis) = analysis {
        analysis.add_to_charts(run, &mut charts);
    }
    charts
}

fn episode_returns(run: &RunSoFar<'_>) -> Chart {
    let returns = &run.history.returns[..run.timeline.frontier / run.timeline.horizon];
    let points = returns.iter().enumerate().map(|(episode, &earned)| (episode + 1, earned));
    let mut series = vec![Series::new("this run", Ink::Run, Stroke::Line, points)];
    if run.experiment.has_regret() && !run.is_optimum_unknown() {
        series.extend(optimum_levels(run));
    }
    Chart::by_episode("returns", "Return per episode", &run.timeline).showing(series, "exact")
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
    let added = run.history.cover.centres.iter().map(|centre| centre.step);
    let sets = run.experiment.capabilities().cover_sets;
    let label = if sets.is_some() { "pairs so far" } else { "centres so far" };
    let mut series = vec![Series::tally(label, Ink::Run, added, &run.timeline)];
    let copies = sets.map_or(1, |sets| sets * run.experiment.world().space().actions());
    let upper = run.packing.and_then(|packing| packing.upper);
    series.extend(upper.map(|upper| Series::level("upper bound", Ink::Plain, upper as f64 * copies as f64)));
    Chart { series, ..Chart::by_step("cover", "Cover size", &run.timeline) }
}
