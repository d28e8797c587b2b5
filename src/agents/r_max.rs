//! R-max (Brafman and Tennenholtz), with each cell of a cover as one state. It takes the cells to be
//! Markov, which Figure 2 of the Metric-E³ paper shows that they are not.

use super::tabular::Partition;
use super::tabular::table::{EmpiricalModel, Objective, Solution, TRIES, tries_needed, trusts_one_try};
use super::tabular::{REPEATING, TRYING};
use crate::agent::diagnosis::of_cells;
use crate::agent::exploration::{self, Exploration, UNKNOWN_VISIT};
use crate::agent::kind::needs_finite_actions;
use crate::agent::listing::{Line, chosen_value, last_reward};
use crate::agent::{AgentKind, AlgorithmStep, Decision, FORGET, Layer, Moment, Question, ResumableAgent, Shape};
use crate::param::Param;
use crate::space::Experience;
use crate::support::error::Result;
use crate::support::random::Random;
use crate::support::work::Job;

pub const RADIUS: Param = Param::number("alpha", "Radius", 0.0, 1000.0, 0.5)
    .symbol("α")
    .slider(0.25, 4.0, 0.05)
    .stretched(|facts| facts.unit())
    .prominent()
    .cover_radius()
    .derived("half a patch", |_, facts| (facts.patch() / 2.0).into())
    .help("A state belongs to the first centre within this distance, or becomes a centre itself.");

pub const KIND: AgentKind = AgentKind::new(
    "r-max",
    "R-max on a cover",
    "Lumps near states into one, and assumes the best of whatever it has not tried enough.",
    |settings, context| {
        let partition = Partition::cover(context.metric.clone(), settings.number(&RADIUS));
        let table = EmpiricalModel::new(partition, settings.whole(&TRIES), &context);
        let random = context.random();
        Box::new(RMax { table, horizon: context.horizon, is_listed: context.space.is_listed, random, solution: None })
    },
)
.params(&[RADIUS, TRIES, FORGET])
.objection(needs_finite_actions)
.needs_unit_rewards()
.episodes(|_, facts| if facts.has_much_chance() { 1000 } else { 500 })
.diagnose(|settings, ending| ending.misleading_metric().unwrap_or_else(|| of_cells(&RADIUS, settings, ending)))
.under_chance(|settings, facts| trusts_one_try(&TRIES, settings, tries_needed(facts, 3)))
.layers(&[Layer::KNOWN, Layer::CELLS, Layer::POLICY])
.steps(&[TRYING, REPEATING])
.listing(&[
    Line::new("If an action has been tried fewer than m times in this cell, take it.")
        .lit_during(&[TRYING])
        .numbers(|progress| Some(format!("m = {}", progress.settings.whole(&TRIES)))),
    Line::new("Otherwise plan as if every unknown pair paid the most at every step, and take the best action.")
        .lit_during(&[REPEATING])
        .numbers(chosen_value),
    Line::new("Count what the move paid, and the cell that it led to.").numbers(last_reward),
])
.figures(|progress| vec![exploration::unknown_visits_figure(progress)])
.charts(|progress| vec![exploration::unknown_visits_chart(progress)])
.exploration(|log| Some(Exploration::of(log)));

const OPTIMISM: Objective = Objective { reward: 1.0, unknown: 1.0, whole_cells: false };

struct RMax {
    table: EmpiricalModel,
    horizon: usize,
    is_listed: bool,
    random: Random,
    /// `None` whenever another pair has become known, and between episodes.
    solution: Option<Solution>,
}

impl RMax {
    async fn act(&mut self, now: Moment) -> Result<Decision> {
        let cell = self.table.cell_of(now.state);
        let steps_left = self.horizon - now.step;
        let mut best: Vec<_> = (0..self.table.actions).filter(|&action| !self.table.knows(cell, action)).collect();
        let unknown_visit = !best.is_empty();
        // Nothing is worth more than an unknown action, so only a known cell needs a plan.
        let mut q = vec![steps_left as f64; self.table.actions];
        if !unknown_visit {
            let solution = match self.solution.take() {
                Some(solution) => solution,
                None => self.table.solve(OPTIMISM, self.horizon).await?,
            };
            q = self.table.q(self.solution.insert(solution), cell, steps_left).map(f64::from).collect();
            best = (0..q.len()).filter(|&action| q.iter().all(|&other| q[action] >= other - 1e-5)).collect();
        }
        let action = best[self.random.below(best.len())];
        let step = if unknown_visit { &TRYING } else { &REPEATING };
        let events = Vec::from_iter(unknown_visit.then_some(UNKNOWN_VISIT));
        Ok(Decision { q_value: q[action], events, ..Decision::new(action, step) })
    }
}

impl ResumableAgent for RMax {
    fn decide(&mut self, now: Moment) -> Job<'_, Result<Decision>> {
        Box::pin(self.act(now))
    }

    fn observe(&mut self, experience: &Experience, _step: &AlgorithmStep) {
        let ends_episode = experience.step + 1 == self.horizon;
        let cell = self.table.cell_of(experience.state);
        // The cells must match the run's cover, so only a state that the agent acted in may start one. Listed states
        // are exempt: DeepSea's bed is met only as an episode ends, and the move to it must still become known.
        let ends_outside_cells =
            ends_episode && !self.is_listed && self.table.partition.find(experience.next).is_none();
        let was_known = self.table.knows(cell, experience.action.index());
        let is_contradicted = !ends_outside_cells && self.table.record(experience);
        // The original R-max stops counting at m outcomes. Here a cell that is not Markov would then trap the agent for
        // good, so it keeps counting, and plans again after each episode.
        let has_model_changed = is_contradicted || was_known != self.table.knows(cell, experience.action.index());
        self.solution.take_if(|_| has_model_changed || ends_episode);
    }

    fn show<'a>(&'a mut self, question: &'a Question) -> Job<'a, Result<Shape>> {
        Box::pin(self.table.show(question, OPTIMISM, self.horizon - question.now.step, "Best Q"))
    }
}
