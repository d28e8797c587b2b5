//! Net-based Q-learning (Song and Sun, 2019): optimistic Q-learning on the points of a net. The paper is handed
//! its net. Ours grows as states are met, since the agent has nothing but the metric.

use rustc_hash::FxHashMap;

use super::r_max::RADIUS;
use super::tabular::discrete_actions::{DiscreteActions, LEVELS, greedy, highest};
use super::tabular::estimate::{self, CAP, Estimate, Rule};
use super::tabular::{ACT_GREEDILY, GREEDY};
use super::tabular::{Partition, VALUES, tuned};
use crate::agent::listing::{Line, last_reward};
use crate::agent::{AgentKind, AlgorithmStep, Decision, FORGET, Layer, Moment, Question, ResumableAgent, Shape};
use crate::param::Param;
use crate::space::{Experience, State};
use crate::support::error::Result;
use crate::support::memory::{self, Account};
use crate::support::random::Random;
use crate::support::work::Job;

const SPACING: Param = RADIUS.derived("1 patch, or 0.1 on a line", |_, facts| tuned(facts, facts.patch(), 0.1));
const BONUS: Param = estimate::BONUS.derived("0, or 0.03 on a line", |_, facts| tuned(facts, 0.0, 0.03));

pub const KIND: AgentKind = AgentKind::new(
    "net-q",
    "Net-based Q-learning",
    "Optimistic Q-learning, with one value for each point of a net at each step (Song and Sun).",
    |settings, context| {
        Box::new(NetQ {
            net: Partition::cover(context.metric.clone(), settings.number(&SPACING)),
            discrete_actions: DiscreteActions::new(&context.space, settings),
            rule: Rule::new(settings, context.horizon),
            estimates: FxHashMap::default(),
            memory: context.meter.memory.account(VALUES),
            random: context.random(),
        })
    },
)
.params(&[SPACING, BONUS, CAP, LEVELS, FORGET])
.layers(&[Layer::POLICY])
.needs_unit_rewards()
.steps(&[GREEDY])
.listing(&[
    Line::new("Find the net's point that is near this state, or add one."),
    ACT_GREEDILY,
    Line::new("Move that action's Q toward its reward, plus the best Q where it led, plus a bonus that shrinks with each visit.").numbers(last_reward),
]);

struct NetQ {
    net: Partition,
    discrete_actions: DiscreteActions,
    rule: Rule,
    /// By step and point, and then action.
    estimates: FxHashMap<(usize, usize), Vec<Estimate>>,
    memory: Account,
    random: Random,
}

impl NetQ {
    fn q(&self, step: usize, state: State) -> Vec<f64> {
        match self.net.find(state).and_then(|point| self.estimates.get(&(step, point))) {
            Some(estimates) => estimates.iter().map(|estimate| estimate.q).collect(),
            None => vec![self.rule.untried(step).q; self.discrete_actions.moves.len()],
        }
    }
}

impl ResumableAgent for NetQ {
    fn decide(&mut self, now: Moment) -> Job<'_, Result<Decision>> {
        Box::pin(async move {
            let q = self.q(now.step, now.state);
            let action = greedy(&q, &mut self.random);
            Ok(Decision { q_value: q[action], ..Decision::new(self.discrete_actions.moves[action], &GREEDY) })
        })
    }

    fn observe(&mut self, experience: &Experience, _step: &AlgorithmStep) {
        let step = experience.step;
        let point = self.net.find_or_add(experience.state);
        let next_value = highest(&self.q(step + 1, experience.next));
        let untried = self.rule.untried(step);
        let estimates =
            self.estimates.entry((step, point)).or_insert_with(|| vec![untried; self.discrete_actions.moves.len()]);
        self.rule.update(
            &mut estimates[self.discrete_actions.place(experience.action)],
            step,
            experience.reward,
            next_value,
        );
        let rows = self.estimates.len() as u64 * 16 * (1 + self.discrete_actions.moves.len() as u64);
        self.memory.set(self.net.bytes() + memory::map(self.estimates.len(), 40) + rows);
    }

    fn show<'a>(&'a mut self, question: &'a Question) -> Job<'a, Result<Shape>> {
        Box::pin(async { Ok(self.discrete_actions.show(question, |state| Some(self.q(question.now.step, state)))) })
    }
}
