//! The measurements behind the theorems of the Metric-E³ paper.

use std::any::Any;

use super::Analysis;
use super::run_so_far::RunSoFar;
use crate::agent::exploration::{UNKNOWN_CHART, halted_after};
use crate::agents::explore_or_exploit::{HALTED, deciding_plan, halt_so_far};
use crate::agents::metric_e3::{KIND, PlannerError};
use crate::cover::Packing;
use crate::display::{Chart, Ink, Series, Stroke};
use crate::experiment::Experiment;
use crate::geometry::Point;
use crate::optimum::{self, Findings};
use crate::run::{History, PlannerAudit, Report, SecondAgent};
use crate::space::Pair;
use crate::support::work::{Anytime, Meter};
use crate::theory::Card;
use crate::theory::metric_e3::{Guarantee, Observed};

/// The radii of the chart of the packing bracket, in units.
const RADII: [f64; 7] = [1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 8.0];

struct MetricE3Analysis {
    experiment: Experiment,
    /// The bracket on the packing number at each of the radii.
    packings: Vec<(f64, Anytime<Option<Packing>>)>,
    /// In one long life, the optimum from where the agent halted.
    optimum_after_halt: Option<Anytime<Findings>>,
    /// β, and the time of the plan in which it was measured.
    beta: Option<(usize, PlannerError)>,
    auditor: SecondAgent<PlannerAudit>,
}

pub fn of(experiment: &Experiment) -> Option<Box<dyn Analysis>> {
    if experiment.agent_name() != KIND.about.name {
        return None;
    }
    let unit = experiment.with_facts(|facts| facts.unit());
    Some(Box::new(MetricE3Analysis {
        experiment: experiment.clone(),
        packings: RADII.map(|radius| (radius * unit, experiment.search_packing(radius * unit))).into(),
        optimum_after_halt: None,
        beta: None,
        auditor: SecondAgent::new(experiment),
    }))
}

impl Experiment {
    /// Metric-E³'s theorem for this experiment, given the upper figure of the packing number of states.
    pub(crate) fn theorem(&self, packing: Option<u64>) -> Guarantee {
        let ball = self.build_metric(Meter::default()).ball(self.cover_radius());
        Guarantee::new(self.agent_settings(), &**self.world(), ball, self.horizon(), packing)
    }
}

impl Analysis for MetricE3Analysis {
    fn inherit(&mut self, earlier: Box<dyn Any>, _has_same_horizon: bool) {
        if let Ok(earlier) = earlier.downcast::<Self>() {
            self.packings = earlier.packings;
        }
    }

    /// β takes an exact search, so a moving cursor is not followed.
    fn advance_when_idle(&mut self, history: &History, time: usize, is_still: bool) -> bool {
        let experiment = &self.experiment;
        let halt = halted_after(history.log()).filter(|&halt| halt <= time);
        if let Some(halt) = halt.filter(|_| !experiment.resets() && self.optimum_after_halt.is_none()) {
            let from = history.moment(halt).state;
            self.optimum_after_halt =
                Some(optimum::start_measuring(experiment.world().clone(), from, experiment.horizon()));
        }
        let planned = deciding_plan(history.log(), time).filter(|_| is_still || halt.is_some()).map(|plan| plan.0);
        let to_audit = planned.filter(|&time| !self.auditor.has_answered(time, &PlannerAudit));
        if let Some(audited) = to_audit.and_then(|time| self.auditor.advance(history, time, &PlannerAudit)) {
            self.beta = audited.answer.map(|beta| (audited.time, beta));
        }
        let has_searched = self.optimum_after_halt.as_mut().is_some_and(Anytime::advance);
        let has_packed = self.packings.iter_mut().rev().any(|(_, search)| search.advance());
        to_audit.is_some() || has_searched || has_packed
    }

    fn card(&self, run: &RunSoFar<'_>, _describe: &dyn Fn(Pair) -> String) -> Option<Card> {
        Some(run.experiment.theorem(run.packing?.upper).card(&self.observed(run)))
    }

    fn add_to_charts(&self, run: &RunSoFar<'_>, charts: &mut Vec<Chart>) {
        let bound = run.packing.map(|packing| run.experiment.theorem(packing.upper).unknown_pairs());
        let level =
            bound.filter(|bound| bound.is_finite()).map(|bound| Series::level("bound m N(α)", Ink::Plain, bound));
        if let Some(chart) = charts.iter_mut().find(|chart| chart.id == UNKNOWN_CHART) {
            chart.series.extend(level);
        }
        charts.push(self.packing_by_radius());
    }
}

impl MetricE3Analysis {
    fn observed(&self, run: &RunSoFar<'_>) -> Observed {
        let halted_after = halt_so_far(&run.progress());
        let latest = run.timeline.upcoming().unwrap_or(run.timeline.cursor.saturating_sub(1));
        let plan = deciding_plan(run.history.log(), latest);
        let is_current =
            |time: usize| plan.is_some_and(|plan| plan.0 == time) || (halted_after.is_none() && time <= latest);
        Observed {
            steps: run.timeline.cursor,
            halted_after,
            best_per_step: if run.experiment.resets() { run.optimum.upper / run.timeline.horizon as f64 } else { 1.0 },
            shortfall: halted_after.and_then(|halt| self.shortfall(run, halt)),
            calls: plan.and_then(|(time, plan)| Some((time, plan.calls?))),
            beta: self.beta.filter(|beta| is_current(beta.0)),
        }
    }

    /// The theorem is about the policy that the halt outputs. With resets and no further learning, every
    /// later episode is a run of it; otherwise only the next H steps are.
    fn shortfall(&self, run: &RunSoFar<'_>, halt: usize) -> Option<(f64, &'static str)> {
        let RunSoFar { experiment, history, timeline, .. } = run;
        let is_repeated = experiment.resets() && *history.algorithm_step(halt) == HALTED;
        let runs = ((timeline.cursor - halt) / timeline.horizon).min(if is_repeated { 100 } else { 1 });
        let steps = timeline.horizon * runs;
        let optimum = if experiment.resets() {
            run.is_optimum_final.then_some(run.optimum)?
        } else {
            self.optimum_after_halt.as_ref().filter(|search| search.is_done())?.latest().optimum
        };
        let earned: f64 = (halt..halt + steps).map(|time| history.experience(time).reward).sum();
        let shortfall = optimum.lower / timeline.horizon as f64 - earned / steps as f64;
        (steps > 0).then(|| (shortfall, Report::status_of_regret(experiment, optimum)))
    }

    fn packing_by_radius(&self) -> Chart {
        let done = || self.packings.iter().filter(|(_, search)| search.is_done());
        let curve = |label: &str, ink, read: fn(&Packing) -> Option<f64>| {
            let points =
                done().filter_map(|(radius, search)| Some(Point::new(*radius, read(search.latest().as_ref()?)?)));
            Series::through(label, ink, Stroke::Line, points.collect())
        };
        let series = vec![
            curve("a packing found", Ink::Run, |packing| Some(packing.packing.len() as f64)),
            curve("upper bound", Ink::Plain, |packing| packing.upper.map(|upper| upper as f64)),
        ];
        Chart {
            status: if done().count() < self.packings.len() { "measuring…" } else { "bounds, log-log" }.into(),
            excuse: (done().count() < 2).then(|| "Working it out…".into()),
            series,
            ..Chart::by_radius("packing", "Packing number", "α")
        }
    }
}
