//! The measurements made beside a run: of the world, which outlive a restart, and of the planner.

use super::ucrl_surveys::UcrlSurveys;
use crate::agent::{PlannerError, Wanted};
use crate::cover::Packing;
use crate::experiment::Experiment;
use crate::optimum::{self, Findings};
use crate::run::{History, Pupil};
use crate::work::Anytime;

/// The radii of the chart of the packing bracket, in units.
const SWEEP: [f64; 7] = [1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 8.0];

pub struct Surveys {
    pub optimum: Anytime<Findings>,
    pub packing: Anytime<Option<Packing>>,
    /// The bracket at each radius of the sweep, for an agent whose theorem has N(α) in it.
    pub sweep: Vec<(f64, Anytime<Option<Packing>>)>,
    /// In one long life, the optimum from where the agent halted.
    pub optimum_after_halt: Option<Anytime<Findings>>,
    pub ucrl: Option<UcrlSurveys>,
    /// β, and the step of the plan in which it was measured.
    pub beta: Option<(usize, PlannerError)>,
    auditor: Pupil,
}

impl Surveys {
    pub fn new(experiment: &Experiment) -> Self {
        let unit = experiment.with_facts(|facts| facts.unit());
        let radii = SWEEP.into_iter().filter(|_| experiment.habits().has_local_model).map(|radius| radius * unit);
        Self {
            optimum: experiment.survey_optimum(),
            packing: experiment.survey_packing(experiment.cover_radius()),
            sweep: radii.map(|radius| (radius, experiment.survey_packing(radius))).collect(),
            optimum_after_halt: None,
            ucrl: UcrlSurveys::new(experiment),
            beta: None,
            auditor: Pupil::new(experiment, [].into()),
        }
    }

    /// Takes over what still applies from the surveys of an earlier experiment.
    pub fn inherit(&mut self, experiment: &Experiment, earlier: Self, of: &Experiment) {
        if experiment.has_same_optimum(of) {
            self.optimum = earlier.optimum;
        }
        if experiment.has_same_metric_space(of) && experiment.cover_radius() == of.cover_radius() {
            self.packing = earlier.packing;
        }
        if experiment.has_same_metric_space(of) && self.sweep.len() == earlier.sweep.len() {
            self.sweep = earlier.sweep;
        }
        let is_same_space = experiment.has_same_optimum(of) && experiment.has_same_metric_space(of);
        if let (true, Some(ucrl), Some(earlier)) = (is_same_space, &mut self.ucrl, earlier.ucrl) {
            ucrl.inherit(earlier);
        }
    }

    /// One slice of the measurements that the charts need. Returns false if none was due.
    pub fn advance(&mut self, history: &History) -> bool {
        (self.optimum.advance() | self.packing.advance())
            || self.ucrl.as_mut().is_some_and(|ucrl| ucrl.advance(history))
    }

    /// One slice of those for Metric-E³'s card. β takes an exact search, so a moving cursor is not followed.
    pub fn advance_theory(
        &mut self,
        experiment: &Experiment,
        history: &History,
        cursor: usize,
        is_still: bool,
    ) -> bool {
        if !experiment.habits().has_local_model {
            return false;
        }
        let halt = history.halted_after.filter(|&halt| halt <= cursor);
        if let Some(halt) = halt.filter(|_| !experiment.resets() && self.optimum_after_halt.is_none()) {
            self.optimum_after_halt =
                Some(optimum::survey(experiment.world().clone(), history.experience(halt).state, experiment.horizon()));
        }
        let wanted = Wanted { planner_error: true, ..Wanted::default() };
        let request = history.deciding_plan(cursor).filter(|_| is_still || halt.is_some()).map(|plan| (plan.0, wanted));
        let audit = request.filter(|&request| !self.auditor.has_answered(request));
        if let Some(((step, _), beliefs)) = audit.and_then(|request| self.auditor.advance(history, request)) {
            self.beta = beliefs.ok().and_then(|beliefs| Some((step, beliefs.planner_error?)));
        }
        let optimum = self.optimum_after_halt.as_mut().is_some_and(Anytime::advance);
        let sweep = self.sweep.iter_mut().rev().any(|(_, survey)| survey.advance());
        audit.is_some() || optimum || sweep
    }
}
