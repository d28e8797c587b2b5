//! Classic E³ (Kearns and Singh), with each square of a grid as one state. It uses no metric, so its
//! cost follows the number of squares.

use super::explore_or_exploit::{
    self, EPSILON, EXPLOIT_LINE, EXPLOIT_PLAN, EXPLOITING, EXPLORE_LINE, EXPLORE_PLAN, EXPLORING, HALTED, PLAN_LINE,
    PlanValues, is_exploiting,
};
use super::tabular::CELL;
use super::tabular::Partition;
use super::tabular::table::{EmpiricalModel, Objective, Solution, TRIES, tries_needed, trusts_one_try};
use crate::agent::diagnosis::of_cells;
use crate::agent::exploration::{ESCAPE, Exploration, HALT, UNKNOWN_VISIT};
use crate::agent::kind::needs_finite_actions_and_bins;
use crate::agent::{
    AgentContext, AgentKind, AlgorithmStep, Capabilities, Decision, FORGET, Layer, Line, Moment, PlanNote, Question,
    ResumableAgent, Shape,
};
use crate::display::Ink;
use crate::param::Settings;
use crate::space::Experience;
use crate::support::error::Result;
use crate::support::random::Random;
use crate::support::work::Job;

const BALANCING: AlgorithmStep = AlgorithmStep::new(
    "Learning this square",
    Ink::Explore,
    "The agent takes the action that it has tried least here.",
);

pub const KIND: AgentKind = AgentKind::new(
    "e3",
    "Classic E³ on a grid",
    "Tries every action in every square of a grid, then exploits.",
    |settings, context| Box::new(GridE3::new(settings, &context)),
)
.params(&[CELL, TRIES, EPSILON, FORGET])
.objection(needs_finite_actions_and_bins)
.needs_unit_rewards()
.episodes(|settings, facts| {
    let squares = facts.area * libm::pow(facts.stride / settings.number(&CELL), facts.dimension as f64);
    let least = if facts.has_much_chance() { 1000.0 } else { 100.0 };
    (squares * (2.0 + settings.number(&TRIES))).clamp(least, 20_000.0) as usize / 100 * 100
})
.diagnose(|settings, ending| of_cells(&CELL, settings, ending))
.capabilities(|settings| Capabilities { grid: Some(settings.number(&CELL)), ..Capabilities::default() })
.under_chance(|settings, facts| trusts_one_try(&TRIES, settings, tries_needed(facts, 3)))
.layers(&[Layer::KNOWN, EXPLORE_PLAN, EXPLOIT_PLAN, Layer::CELLS, Layer::POLICY])
.uses_metric(|_| false)
.steps(&[BALANCING, EXPLORING, EXPLOITING, HALTED])
.listing(&[
    Line::new("In a square that is not known yet, take the action that has been tried least.").lit_during(&[BALANCING]),
    PLAN_LINE,
    EXPLORE_LINE.lit_during(&[EXPLORING]),
    EXPLOIT_LINE.lit_during(&[EXPLOITING, HALTED]),
])
.narrate(explore_or_exploit::narrate)
.figures(explore_or_exploit::figures)
.charts(|progress| explore_or_exploit::charts(progress, false))
.exploration(|log| Some(Exploration::of(log)));

const EXPLORE: Objective = Objective { reward: 0.0, unknown: 1.0, whole_cells: true };
const EXPLOIT: Objective = Objective { reward: 1.0, unknown: 0.0, whole_cells: true };

struct GridE3 {
    table: EmpiricalModel,
    epsilon: f64,
    horizon: usize,
    /// Whether the world may change. The agent then learns even after it halts, and a changed outcome ends the halt.
    adapts: bool,
    random: Random,
    active: Option<ActivePlan>,
}

struct ActivePlan {
    step: &'static AlgorithmStep,
    solution: Solution,
    note: PlanNote,
}

impl GridE3 {
    fn new(settings: &Settings, context: &AgentContext) -> Self {
        Self {
            table: EmpiricalModel::new(Partition::grid(settings.number(&CELL)), settings.whole(&TRIES), context),
            epsilon: settings.number(&EPSILON),
            horizon: context.horizon,
            adapts: context.adapts,
            random: context.random(),
            active: None,
        }
    }

    async fn act(&mut self, now: Moment) -> Result<Decision> {
        let cell = self.table.cell_of(now.state);
        let steps = self.horizon - now.step;
        let is_known = self.table.knows_all(cell);
        let given_up = self.active.take_if(|active| *active.step != HALTED && (now.step == 0 || !is_known));
        if self.active.is_none() && !is_known {
            let has_escaped = now.step > 0 && given_up.is_some_and(|active| *active.step == EXPLORING);
            let events = [UNKNOWN_VISIT].into_iter().chain(has_escaped.then_some(ESCAPE)).collect();
            return Ok(Decision { events, ..Decision::new(self.least_tried_action(cell), &BALANCING) });
        }
        let is_new = self.active.is_none();
        let active = match self.active.take() {
            Some(active) => active,
            None => self.explore_or_exploit(cell, steps).await?,
        };
        let ActivePlan { step, solution, note } = self.active.insert(active);
        Ok(Decision {
            plan: (is_new || now.step == 0).then(|| note.clone()),
            events: Vec::from_iter((is_new && **step == HALTED).then_some(HALT)),
            ..Decision::new(self.table.best_action(solution, cell, steps).0, step)
        })
    }

    /// The paper's balanced wandering.
    fn least_tried_action(&mut self, cell: usize) -> usize {
        let tries: Vec<_> = (0..self.table.actions).map(|action| self.table.tries(cell, action)).collect();
        let least: Vec<_> = (0..tries.len()).filter(|&action| Some(&tries[action]) == tries.iter().min()).collect();
        least[self.random.below(least.len())]
    }

    async fn explore_or_exploit(&self, cell: usize, steps: usize) -> Result<ActivePlan> {
        let average = |solution: &Solution| f64::from(self.table.best_action(solution, cell, steps).1) / steps as f64;
        let explore = self.table.solve(EXPLORE, steps).await?;
        let explore_value = average(&explore);
        let (step, solution) = match (explore_value > self.epsilon, steps == self.horizon) {
            (true, _) => (&EXPLORING, explore),
            (false, true) => (&HALTED, self.table.solve(EXPLOIT, steps).await?),
            (false, false) => (&EXPLOITING, self.table.solve(EXPLOIT, steps).await?),
        };
        let exploit = is_exploiting(step).then(|| average(&solution));
        let values = PlanValues { explore: Some(explore_value), exploit, steps, calls: None };
        Ok(ActivePlan { step, note: values.note(&self.table.route(&solution, cell, steps)), solution })
    }
}

impl ResumableAgent for GridE3 {
    fn decide(&mut self, now: Moment) -> Job<'_, Result<Decision>> {
        Box::pin(self.act(now))
    }

    fn observe(&mut self, experience: &Experience, step: &AlgorithmStep) {
        if (step.is_learning || self.adapts) && self.table.record(experience) {
            self.active = None;
        }
    }

    fn show<'a>(&'a mut self, question: &'a Question) -> Job<'a, Result<Shape>> {
        let (objective, meaning) = if is_exploiting(question.step) {
            (EXPLOIT, "Reward to come")
        } else {
            (EXPLORE, "Steps to be spent in the unknown")
        };
        Box::pin(self.table.show(question, objective, self.horizon - question.now.step, meaning))
    }
}
