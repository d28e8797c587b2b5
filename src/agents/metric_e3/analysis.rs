//! The measurements behind the theorems of the Metric-E³ paper.

use std::sync::Arc;

use super::guarantee::{Guarantee, Observed};
use super::params::ALPHA;
use crate::agent::analysis::{Analysis, Evidence};
use crate::agent::exploration::{UNKNOWN_CHART, deciding_time, halted_after};
use crate::agent::{Log, Problem, Trajectory};
use crate::agents::explore_or_exploit::{HALTED, deciding_plan, halt_so_far};
use crate::cover::Packing;
use crate::display::{Chart, Ink, Precision, Series, Stroke};
use crate::geometry::Point;
use crate::metric::Ball;
use crate::optimum::{self, Findings};
use crate::param::Settings;
use crate::support::work::{Anytime, Meter};
use crate::theory::Card;
use crate::world::{Rescaling, World};

/// The radii of the chart of the packing bracket, in units.
const RADII: [f64; 7] = [1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 8.0];

pub struct MetricE3Analysis {
    settings: Settings,
    world: Arc<dyn World>,
    rescaling: Rescaling,
    ball: Ball,
    horizon: usize,
    resets: bool,
    /// The bracket on the packing number at each of the radii.
    packings: Vec<(f64, Anytime<Option<Packing>>)>,
    /// In one long life, the optimum from where the agent halted.
    optimum_after_halt: Option<Anytime<Findings>>,
}

pub fn of(problem: &Problem<'_>) -> Box<dyn Analysis> {
    Box::new(MetricE3Analysis::new(problem))
}

impl Analysis for MetricE3Analysis {
    fn advance_when_idle(&mut self, steps: &dyn Trajectory, time: usize) -> bool {
        let halt = halted_after(steps.log_at(0)).filter(|&halt| halt <= time);
        if let Some(halt) = halt.filter(|_| !self.resets && self.optimum_after_halt.is_none()) {
            let from = steps.moment(halt).state;
            self.optimum_after_halt = Some(optimum::start_measuring(self.world.clone(), from, self.horizon));
        }
        let has_searched = self.optimum_after_halt.as_mut().is_some_and(Anytime::advance);
        self.packings.iter_mut().rev().any(|(_, search)| search.advance()) || has_searched
    }

    /// β takes an exact search, so a moving cursor is not followed.
    fn plan_to_audit(&self, log: &Log, time: usize, is_still: bool) -> Option<usize> {
        deciding_time(log, time).filter(|_| is_still || halted_after(log).is_some_and(|halt| halt <= time))
    }

    fn card(&self, evidence: &Evidence<'_>) -> Option<Card> {
        Some(self.guarantee(evidence.packing?.upper).card(&self.observed(evidence)))
    }

    fn add_to_charts(&self, packing: Option<&Packing>, charts: &mut Vec<Chart>) {
        let bound = packing.map(|packing| self.guarantee(packing.upper).unknown_pairs());
        let level =
            bound.filter(|bound| bound.is_finite()).map(|bound| Series::level("bound m N(α)", Ink::Plain, bound));
        if let Some(chart) = charts.iter_mut().find(|chart| chart.id == UNKNOWN_CHART) {
            chart.series.extend(level);
        }
        charts.push(self.packing_by_radius());
    }
}

impl MetricE3Analysis {
    pub fn new(&Problem { settings, horizon, measurements, resets, unit, .. }: &Problem<'_>) -> Self {
        Self {
            settings: settings.clone(),
            world: measurements.world.clone(),
            rescaling: measurements.rescaling,
            ball: measurements.metric(Meter::default()).ball(settings.number(&ALPHA)),
            horizon,
            resets,
            packings: RADII.map(|radius| (radius * unit, measurements.packing(radius * unit))).into(),
            optimum_after_halt: None,
        }
    }

    /// Given the upper figure of the packing number of states.
    pub fn guarantee(&self, packing: Option<u64>) -> Guarantee {
        Guarantee::new(&self.settings, &*self.world, self.ball, self.horizon, packing)
    }

    fn observed(&self, evidence: &Evidence<'_>) -> Observed {
        let progress = &evidence.progress;
        let halted_after = halt_so_far(progress);
        let latest = progress.timeline.upcoming().unwrap_or(progress.timeline.cursor.saturating_sub(1));
        let plan = deciding_plan(progress.log, latest);
        let is_current =
            |time: usize| plan.is_some_and(|plan| plan.0 == time) || (halted_after.is_none() && time <= latest);
        Observed {
            steps: progress.steps.steps_taken_by(progress.timeline.cursor),
            halted_after: halted_after.map(|time| progress.steps.steps_taken_by(time)),
            best_per_step: if self.resets { evidence.optimum.upper / self.horizon as f64 } else { 1.0 },
            shortfall: halted_after.and_then(|halt| self.shortfall(evidence, halt)),
            calls: plan.and_then(|(time, plan)| Some((time, plan.calls?))),
            beta: evidence.planner_error.filter(|beta| is_current(beta.0)),
        }
    }

    /// The theorem is about the policy that the halt outputs. With resets and no further learning, every
    /// later episode is a run of it; otherwise only the next H steps are.
    fn shortfall(&self, evidence: &Evidence<'_>, halt: usize) -> Option<(f64, Precision)> {
        let progress = &evidence.progress;
        let is_repeated = self.resets && *progress.steps.algorithm_step(halt) == HALTED;
        let runs = ((progress.timeline.cursor - halt) / self.horizon).min(if is_repeated { 100 } else { 1 });
        let steps = self.horizon * runs;
        let optimum = if self.resets {
            evidence.is_optimum_final.then_some(evidence.optimum)?
        } else {
            self.optimum_after_halt.as_ref().filter(|search| search.is_done())?.latest().optimum
        };
        let earned = (halt..halt + steps).map(|time| progress.steps.experience(time).reward).sum();
        let shortfall = optimum.lower / self.horizon as f64 - self.rescaling.apply(earned, steps) / steps as f64;
        (steps > 0).then(|| (shortfall, optimum.precision_of_regret(&*self.world)))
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
