//! Kernel-UCBVI (Domingues and others, 2021) on representative states, in the form that rlberry gives it.

use std::cell::Cell;
use std::rc::Rc;

use super::r_max::RADIUS;
use super::tabular::discrete_actions::{DiscreteActions, LEVELS, highest};
use super::tabular::induction::Induction;
use super::tabular::q_params;
use super::tabular::{ACT_GREEDILY, GREEDY};
use super::tabular::{tuned, values_of};
use crate::agent::diagnosis::{Diagnosis, Ending, Offer};
use crate::agent::listing::{Line, episodes_learned, last_reward};
use crate::agent::{
    AgentContext, AgentKind, AlgorithmStep, Decision, FORGET, Layer, Moment, Question, ResumableAgent, Shape,
};
use crate::metric::{NearIndex, PairMetric};
use crate::param::{Facts, Param, Role, Settings, States};
use crate::space::{Experience, State};
use crate::support::error::Result;
use crate::support::memory::{self, Account, Purpose};
use crate::support::work::{Job, Meter};

const SPACING: Param = RADIUS
    .derived("1.5 patches, 0.5 in a maze with at most four moves, or 0.1 on a line", |_, facts| {
        tuned(facts, if has_lattice(facts) { 0.5 } else { 1.5 * facts.patch() }, 0.1)
    })
    .help("A state farther than this from every representative becomes one.");
const BANDWIDTH: Param = Param::number("bandwidth", "Bandwidth", 0.001, 1000.0, 0.5)
    .symbol("σ")
    .slider(0.1, 3.0, 0.05)
    .stretched(|facts| facts.unit())
    .prominent()
    .derived("0.8 units, 0.3 in a maze with at most four moves, or 0.1 on a line", |_, facts| {
        tuned(facts, if has_lattice(facts) { 0.3 } else { 0.8 * facts.unit() }, 0.1)
    })
    .help("The width of the Gaussian by which a sample counts for representatives near its own.");
const BONUS: Param = Param::number("bonus", "Bonus", 0.0, 1000.0, 0.1)
    .symbol("c")
    .slider(0.0, 1.0, 0.01)
    .derived("0.1, or 0 on a line", |_, facts| tuned(facts, 0.1, 0.0))
    .help("With n the weight of its samples, a pair's bonus is c/√n + 1.01·v_max/n.");
const DISCOUNT: Param =
    q_params::DISCOUNT.role(Role::Plain).derived("0.93, or 0.5 on a line", |_, facts| tuned(facts, 0.93, 0.5));

const MODEL: Purpose = Purpose { name: "Kernel-UCBVI's model", remedy: "a larger radius or a smaller bandwidth" };

/// The weight that every pair starts with.
const PRIOR: f64 = 0.01;
/// The kernel is cut off at this many bandwidths, where a weight is below the rounding error of `PRIOR`.
const REACH: f64 = 9.2;

pub const KIND: AgentKind = AgentKind::new(
    "kernel-ucbvi",
    "Kernel-UCBVI",
    "Plans in a model smoothed by a kernel, with a bonus where samples are few (Domingues and others).",
    |settings, context| Box::new(Kernel::new(settings, context)),
)
.params(&[SPACING, BANDWIDTH, BONUS, DISCOUNT, LEVELS, FORGET])
.diagnose(diagnose)
.layers(&[Layer::POLICY])
.needs_unit_rewards()
.steps(&[GREEDY])
.listing(&[
    ACT_GREEDILY,
    Line::new("Count the move for every representative state near this one, by the kernel's weight.")
        .numbers(last_reward),
    Line::new("After each episode, plan in the weighted model, with a bonus where the weights are small.")
        .lit_between_episodes()
        .numbers(episodes_learned),
]);

/// Whether it is a maze with at most four moves. There the spacing must be finer: if one representative spans two
/// cells, a move between them looks like staying put.
fn has_lattice(facts: &Facts<'_>) -> bool {
    facts.states == States::Maze && (2..=4).contains(&facts.actions)
}

fn diagnose(settings: &Settings, ending: &Ending<'_>) -> Diagnosis {
    let half_a_step = ending.facts.stride * ending.metric.scale() / 2.0;
    if let Some(diagnosis) = ending.misleading_metric() {
        return diagnosis;
    }
    if ending.episodes < ending.facts.episodes || settings.number(&SPACING) <= 1.01 * half_a_step {
        return ending.still_exploring();
    }
    let cause = "Its representative states are so far apart that its model often takes a move for staying put.";
    Diagnosis::new(cause, Offer::number(&SPACING, half_a_step))
}

/// The kernel-weighted count and reward of one representative and action.
#[derive(Clone, Default)]
struct WeightedSums {
    /// Whether the action has been taken anywhere since the representative was made.
    is_action_tried: bool,
    weight: f64,
    reward: f64,
}

struct Kernel {
    metric: Rc<PairMetric>,
    index: NearIndex,
    states: Vec<State>,
    /// The representative of all remembered states that are inside a wall since a change. No sample counts for it.
    walled_in: Option<usize>,
    /// For each representative, those that its samples count for, and by how much.
    neighbours: Vec<Vec<(usize, f64)>>,
    /// The length of all those lists together.
    links: usize,
    /// In an order shuffled by the seed, since ties go to the first.
    discrete_actions: DiscreteActions,
    sums: Vec<Vec<WeightedSums>>,
    /// The model as of the last episode's end, and its values.
    plan: Induction,
    horizon: usize,
    /// The state last looked up, and its representative. Each state is asked about three times in a row.
    latest: Cell<Option<(State, usize)>>,
    /// Experiences that are not yet in `sums`, as ([from, to], action, reward). A plan must not see its own episode's.
    pending: Vec<([usize; 2], usize, f64)>,
    bandwidth: f64,
    bonus: f64,
    v_max: f64,
    /// The number of representatives when the last episode ended.
    planned: usize,
    memory: Account,
    meter: Meter,
}

impl Kernel {
    fn new(settings: &Settings, context: AgentContext) -> Self {
        let mut discrete_actions = DiscreteActions::new(&context.space, settings);
        let mut random = context.random_from_beginning();
        (1..discrete_actions.moves.len()).for_each(|place| discrete_actions.moves.swap(place, random.below(place + 1)));
        let discount = settings.number(&DISCOUNT);
        let v_max = (0..context.horizon).fold(0.0, |later, _| 1.0 + discount * later);
        Self {
            index: NearIndex::new(context.metric.clone(), settings.number(&SPACING)),
            metric: context.metric,
            states: Vec::new(),
            walled_in: None,
            neighbours: Vec::new(),
            links: 0,
            plan: Induction::new(discrete_actions.moves.len(), discount, v_max),
            discrete_actions,
            sums: Vec::new(),
            horizon: context.horizon,
            latest: Cell::new(None),
            pending: Vec::new(),
            bandwidth: settings.number(&BANDWIDTH),
            bonus: settings.number(&BONUS),
            v_max,
            planned: 0,
            memory: context.meter.memory.account(MODEL),
            meter: context.meter,
        }
    }

    fn nearest(&self, state: State) -> Option<usize> {
        if let Some((_, number)) = self.latest.get().filter(|latest| latest.0 == state) {
            return Some(number);
        }
        let number = self.index.nearest(state)?;
        self.latest.set(Some((state, number)));
        Some(number)
    }

    fn representative(&mut self, state: State) -> usize {
        if let Some(number) = self.nearest(state) {
            return number;
        }
        if !self.metric.is_walled_in(state) {
            return self.add_representative(state);
        }
        let number = self.walled_in.unwrap_or_else(|| self.add_representative(state));
        *self.walled_in.insert(number)
    }

    fn add_representative(&mut self, state: State) -> usize {
        let number = self.states.len();
        let limit = REACH * self.bandwidth;
        self.index.insert(number, state);
        self.states.push(state);
        self.latest.set(None);
        self.neighbours.push(Vec::new());
        for (other, distance) in
            self.metric.row(state, &self.states, limit).into_iter().enumerate().filter(|near| near.1 <= limit)
        {
            let weight = libm::exp(-(distance / self.bandwidth) * (distance / self.bandwidth) / 2.0);
            self.neighbours[number].push((other, weight));
            self.neighbours[other].extend((other != number).then_some((number, weight)));
            self.links += if other == number { 1 } else { 2 };
        }
        self.meter.charge(4 * self.neighbours[number].len());
        number
    }

    fn bytes(&self) -> u64 {
        let count = self.states.len();
        let representatives = self.index.bytes() + memory::list(count, 80) + memory::short_lists(count, self.links, 16);
        let sums = 24 * self.planned as u64 * self.discrete_actions.moves.len() as u64;
        representatives + sums + self.plan.bytes(self.horizon) + 3 * 32 * self.horizon as u64
    }

    /// Adds the finished episodes to the model, and plans by backward induction.
    async fn plan_after_episodes(&mut self) -> Result<()> {
        let horizon = self.horizon;
        let actions = self.discrete_actions.moves.len();
        if self.pending.len() < horizon {
            return Ok(());
        }
        let finished: Vec<_> = self.pending.drain(..self.pending.len() / horizon * horizon).collect();
        for &([from, to], action, reward) in &finished {
            // A sample counts only for the representatives that existed when it was taken.
            self.planned = self.planned.max(from.max(to) + 1);
            self.sums.resize_with(self.planned, || vec![WeightedSums::default(); actions]);
            self.plan.grow(self.planned);
            self.sums.iter_mut().for_each(|sums| sums[action].is_action_tried = true);
            for &(near, weight) in self.neighbours[from].iter().filter(|near| near.0 < self.planned) {
                let sum = &mut self.sums[near][action];
                sum.weight += weight;
                sum.reward += weight * reward;
                self.plan.add_successor(near, action, to, weight);
            }
            self.memory.reserve(self.bytes())?;
            self.meter.spend(self.planned / 4 + 4 * self.neighbours[from].len()).await;
        }
        for (state, sums) in self.sums.iter().enumerate() {
            for (action, sum) in sums.iter().enumerate() {
                self.plan.set(state, action, self.reward_with_bonus(sum), PRIOR + sum.weight);
            }
        }
        self.plan.solve(horizon, &self.meter).await;
        Ok(())
    }

    fn reward_with_bonus(&self, sum: &WeightedSums) -> f64 {
        let n = PRIOR + sum.weight;
        if sum.is_action_tried {
            (sum.reward + (1.0 + PRIOR) * self.v_max) / n + self.bonus / n.sqrt()
        } else {
            self.v_max
        }
    }

    /// `None` at a representative that is newer than the plan.
    fn q(&self, step: usize, state: State) -> Option<Vec<f64>> {
        self.plan.q(step, self.nearest(state)?)
    }
}

impl ResumableAgent for Kernel {
    fn decide(&mut self, now: Moment) -> Job<'_, Result<Decision>> {
        Box::pin(async move {
            self.plan_after_episodes().await?;
            let q = self.q(now.step, now.state).unwrap_or_else(|| vec![0.0]);
            let best = highest(&q);
            let action = q.iter().position(|&value| value == best).unwrap_or(0);
            Ok(Decision { q_value: q[action], ..Decision::new(self.discrete_actions.moves[action], &GREEDY) })
        })
    }

    fn observe(&mut self, experience: &Experience, _step: &AlgorithmStep) {
        let ends = [experience.state, experience.next].map(|state| self.representative(state));
        self.pending.push((ends, self.discrete_actions.place(experience.action), experience.reward));
        self.memory.set(self.bytes());
    }

    fn show<'a>(&'a mut self, question: &'a Question) -> Job<'a, Result<Shape>> {
        Box::pin(async {
            self.plan_after_episodes().await?;
            let q = |state| self.q(question.now.step, state);
            if question.is_for(&Layer::POLICY) {
                return Ok(self.discrete_actions.show(question, q));
            }
            Ok(values_of(question, |state| Some(highest(&q(state)?).min(self.v_max))))
        })
    }
}
