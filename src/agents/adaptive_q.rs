//! Adaptive Q-learning (Sinclair, Banerjee and Yu, 2019): optimistic Q-learning on a tree of balls for each step,
//! where a ball that is visited often splits into balls of half its radius.
//!
//! The agent knows only the metric, so it cannot lay out the smaller balls in advance. It centres each on a state as it
//! meets one. A ball that is not made yet has its parent's estimate.

use std::rc::Rc;

use super::tabular::discrete_actions::{greedy, highest};
use super::tabular::estimate::{self, CAP, Estimate, Rule};
use super::tabular::{ACT_GREEDILY, GREEDY};
use super::tabular::{VALUES, tuned, values_of};
use crate::agent::listing::{Line, last_reward};
use crate::agent::{AgentKind, AlgorithmStep, Decision, FORGET, Layer, Moment, Question, ResumableAgent, Shape, Style};
use crate::metric::PairMetric;
use crate::param::Param;
use crate::space::{Experience, Move, State};
use crate::support::error::Result;
use crate::support::memory::{self, Account};
use crate::support::random::Random;
use crate::support::work::Job;

const FIRST_RADIUS: Param = Param::number("radius", "First radius", 0.001, 1000.0, 8.0)
    .slider(1.0, 32.0, 0.5)
    .stretched(|facts| facts.unit())
    .prominent()
    .derived("8 units, or 0.5 on a line", |_, facts| tuned(facts, 8.0 * facts.unit(), 0.5))
    .help("Of the largest balls. One that is k splits smaller splits again at its 4ᵏ-th visit.");
const BONUS: Param = estimate::BONUS.derived("0.1, or 0.5 on a line", |_, facts| tuned(facts, 0.1, 0.5));

const CELLS: Layer = Layer { style: Style::PairCells, ..Layer::CELLS };

pub const KIND: AgentKind = AgentKind::new(
    "adaptive-q",
    "Adaptive Q-learning",
    "Optimistic Q-learning on balls that split where it goes often (Sinclair, Banerjee and Yu).",
    |settings, context| {
        let rule = Rule::new(settings, context.horizon);
        let actions = [0.0, context.space.actions().max(1) as f64];
        let whole = |step| Ball { actions, depth: -1, estimate: rule.untried(step), parts: Some(Vec::new()) };
        let balls = (0..=context.horizon).map(whole).collect();
        let random = context.random();
        Box::new(AdaptiveQ {
            adapts: context.adapts,
            metric: context.metric,
            first_radius: settings.number(&FIRST_RADIUS),
            rule,
            balls,
            memory: context.meter.memory.account(VALUES),
            random,
        })
    },
)
.params(&[FIRST_RADIUS, BONUS, CAP, FORGET])
.layers(&[CELLS, Layer::POLICY])
.needs_unit_rewards()
.steps(&[GREEDY])
.listing(&[
    ACT_GREEDILY,
    Line::new(
        "Move its ball's Q toward the reward, plus the best Q where it led, plus a bonus that shrinks with each visit.",
    )
    .numbers(last_reward),
    Line::new("Split a ball that has been visited often into balls of half its radius."),
]);

#[derive(Clone)]
struct Ball {
    /// A range of action numbers, or of shares of a continuum.
    actions: [f64; 2],
    /// How many splits it is below the largest balls. A root, which is the whole space at one step, has −1.
    depth: i32,
    estimate: Estimate,
    /// `None` until it splits. Then each child centre so far, with the index of the first of the balls at that centre,
    /// which divide up the actions.
    parts: Option<Vec<(State, usize)>>,
}

/// Ball `number` if it has not split, or else a child of it that is not made yet.
struct Leaf {
    number: usize,
    actions: [f64; 2],
    q: f64,
}

struct AdaptiveQ {
    metric: Rc<PairMetric>,
    /// Whether it may be told of steps from before a change.
    adapts: bool,
    first_radius: f64,
    rule: Rule,
    /// Ball h is the root for step h.
    balls: Vec<Ball>,
    memory: Account,
    random: Random,
}

impl AdaptiveQ {
    /// The children's ranges of actions. Finitely many actions are separated at the root, and a continuum is halved at
    /// each later split.
    fn action_parts(&self, ball: &Ball) -> impl Iterator<Item = [f64; 2]> + use<> {
        let [low, high] = ball.actions;
        let count = match (self.metric.space().actions(), ball.depth) {
            (0, 0..) => 2,
            (actions, -1) => actions.max(1),
            _ => 1,
        };
        (0..count).map(move |part| [part, part + 1].map(|end| low + (high - low) * end as f64 / count as f64))
    }

    fn part_holding(&self, ball: &Ball, state: State) -> Option<usize> {
        let radius = libm::ldexp(self.first_radius, -ball.depth - 1);
        let holds = |part: &&(State, usize)| self.metric.between_states(part.0, state, radius) <= radius;
        ball.parts.iter().flatten().find(holds).map(|part| part.1)
    }

    /// The leaves below ball `number` that hold the state, sorted by action.
    fn leaves(&self, number: usize, state: State) -> Vec<Leaf> {
        let ball = &self.balls[number];
        let leaf = |actions| Leaf { number, actions, q: ball.estimate.q };
        match (&ball.parts, self.part_holding(ball, state)) {
            (None, _) => vec![leaf(ball.actions)],
            (_, None) => self.action_parts(ball).map(leaf).collect(),
            (_, Some(first)) => {
                (first..first + self.action_parts(ball).count()).flat_map(|part| self.leaves(part, state)).collect()
            }
        }
    }

    fn best(&self, step: usize, state: State) -> f64 {
        highest(&self.leaves(step, state).iter().map(|leaf| leaf.q).collect::<Vec<_>>())
    }

    fn coordinate(&self, action: Move) -> f64 {
        self.metric.space().continuum().map_or(action.number(), |action_range| action_range.share(action.number()))
    }

    /// The action that lies this share of the way through a ball's range.
    fn action_within(&self, [low, high]: [f64; 2], share: f64) -> Move {
        match self.metric.space().continuum() {
            Some(action_range) => Move::Real(action_range.at(low + (high - low) * share)),
            None => Move::Index(low as usize),
        }
    }

    /// The leaf that holds the pair, made now if need be.
    fn leaf_for(&mut self, step: usize, state: State, action: f64) -> usize {
        let mut number = step;
        while self.balls[number].parts.is_some() {
            let ball = &self.balls[number];
            let parts = self.action_parts(ball).collect::<Vec<_>>();
            let depth = ball.depth + 1;
            let estimate = ball.estimate;
            let first = self.part_holding(ball, state).unwrap_or_else(|| {
                let first = self.balls.len();
                self.balls[number].parts.get_or_insert_default().push((state, first));
                self.balls.extend(parts.iter().map(|&actions| Ball { actions, depth, estimate, parts: None }));
                first
            });
            number = first + parts.iter().rposition(|part| part[0] <= action).unwrap_or(0);
        }
        number
    }
}

impl ResumableAgent for AdaptiveQ {
    fn decide(&mut self, now: Moment) -> Job<'_, Result<Decision>> {
        Box::pin(async move {
            let leaves = self.leaves(now.step, now.state);
            let Leaf { actions, q, .. } =
                leaves[greedy(&leaves.iter().map(|leaf| leaf.q).collect::<Vec<_>>(), &mut self.random)];
            let share = if self.metric.space().continuum().is_some() { self.random.uniform() } else { 0.0 };
            let action = self.action_within(actions, share);
            Ok(Decision { q_value: q, ..Decision::new(action, &GREEDY) })
        })
    }

    fn observe(&mut self, experience: &Experience, _step: &AlgorithmStep) {
        // A state inside a wall is near nothing, so each visit would add another ball.
        if self.adapts && self.metric.is_walled_in(experience.state) {
            return;
        }
        let step = experience.step;
        let next_value = self.best(experience.step + 1, experience.next);
        let leaf = self.leaf_for(step, experience.state, self.coordinate(experience.action));
        let ball = &mut self.balls[leaf];
        self.rule.update(&mut ball.estimate, step, experience.reward, next_value);
        ball.parts = (u64::from(ball.estimate.visits) >= 1 << (2 * ball.depth)).then(Vec::new);
        // Each ball may have a centre in its parent's list.
        self.memory.set(memory::list(self.balls.len(), 64) + 176 * self.balls.len() as u64);
    }

    fn show<'a>(&'a mut self, question: &'a Question) -> Job<'a, Result<Shape>> {
        Box::pin(async {
            let step = question.now.step;
            if question.is_for(&Layer::POLICY) {
                let valued = |leaf: Leaf| (self.action_within(leaf.actions, 0.5), leaf.q);
                return Ok(question.greedy(|site| self.leaves(step, site).into_iter().map(valued).collect()));
            }
            if !question.is_for(&CELLS) {
                return Ok(values_of(question, |state| Some(self.best(step, state))));
            }
            let mut cells = Vec::new();
            for &probe in question.probes.iter() {
                let leaves = self.leaves(step, probe);
                for &action in question.actions.iter() {
                    let holds = |leaf: &&Leaf| leaf.actions[0] <= self.coordinate(action);
                    let leaf = leaves.iter().rfind(holds).unwrap_or(&leaves[0]);
                    cells.push(([leaf.number as u64, leaf.actions[0].to_bits()], leaf.q));
                }
            }
            Ok(Shape::PairCells(cells))
        })
    }
}
