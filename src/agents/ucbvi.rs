//! UCBVI (Azar, Osband and Munos, 2017): backward induction in the counted model, with a bonus on every pair.

use super::tabular::counts::{Count, Counts, MODEL};
use super::tabular::discrete_actions::{greedy, highest};
use super::tabular::{REPEATING, TRYING};
use crate::agent::diagnosis::{Diagnosis, Ending, Offer};
use crate::agent::exploration::{UNKNOWN_VISIT, unknown_visits_chart, unknown_visits_figure};
use crate::agent::kind::{has_beliefs, needs_finite_actions};
use crate::agent::listing::{Line, chosen_value, episodes_learned, last_reward};
use crate::agent::{
    AgentContext, AgentKind, AlgorithmStep, Belief, Beliefs, Bound, Decision, FORGET, Hypothesis, Layer, Moment,
    Problem, Question, ResumableAgent, Shape, Spread, Theorem,
};
use crate::param::{Choice, Param, Settings, States};
use crate::space::{Experience, Pair};
use crate::support::error::Result;
use crate::support::memory::Account;
use crate::support::random::Random;
use crate::support::text::{short, whole};
use crate::support::work::{Job, Meter};

const FORM: Param = Param::choice(
    "form",
    "Bonus",
    &[
        Choice {
            name: "rlberry",
            label: "As in rlberry",
            help: "c/√n + (steps left)/n, for a pair that has been tried n times.",
        },
        Choice {
            name: "paper",
            label: "As in the paper",
            help: "7H·ln(5SAT/δ)/√n. It is proved to be enough, and is far larger.",
        },
    ],
)
.prominent()
.objecting(|form, facts| {
    (form == "paper" && facts.states != States::Listed)
        .then_some("The paper's bonus needs S, so the world must list its states.")
})
.help("What is added to the reward of a pair that has seldom been tried.");
const SCALE: Param = Param::number("bonus", "Size of the bonus", 0.0, 1000.0, 1.0)
    .symbol("c")
    .slider(0.0, 3.0, 0.05)
    .prominent()
    .when("form", &["rlberry"])
    .help("Higher explores more.");
const DELTA: Param = Param::number("delta", "Chance of failure", 0.000_001, 1.0, 0.05)
    .symbol("δ")
    .slider(0.01, 0.5, 0.01)
    .when("form", &["paper"])
    .help("The share of runs in which optimism may fail.");

pub const KIND: AgentKind = AgentKind::new("ucbvi", "UCBVI", "Counts each pair, and plans with a bonus where the count is small (Azar and others).", |settings, context| Box::new(Ucbvi::new(settings, context)))
.params(&[FORM, SCALE, DELTA, FORGET])
.objection(needs_finite_actions)
.needs_unit_rewards()
.episodes(|_, facts| if facts.states == States::Listed || facts.actions <= 4 { 1000 } else { 300 })
.capabilities(has_beliefs)
.diagnose(diagnose)
.layers(&[ Layer::BONUS, Layer::STATES, Layer::POLICY])
.uses_metric(|_| false)
.steps(&[TRYING, REPEATING])
.listing(&[
    Line::new("Before each episode, work back from the last step: Q = mean reward + bonus + mean of the best Q where the move led, and at most the steps left.")
        .lit_between_episodes()
        .numbers(episodes_learned),
    Line::new("Take the action with the highest Q.").lit_during(&[TRYING, REPEATING]).numbers(chosen_value),
    Line::new("Count the move, its reward and where it led. Its bonus shrinks.").numbers(last_reward),
])
.figures(|progress| vec![unknown_visits_figure(progress)])
.charts(|progress| vec![unknown_visits_chart(progress)])
.theorem(theorem);

fn diagnose(settings: &Settings, ending: &Ending<'_>) -> Diagnosis {
    if settings.is(&FORM, "paper") {
        let cause =
            "The paper's bonus keeps every Q at its cap for a very long time, so the agent still moves at random.";
        return Diagnosis::new(cause, Offer::new("agent.form", "rlberry", "Use rlberry's bonus"));
    }
    if ending.facts.states == States::Listed || ending.facts.actions <= 4 {
        return ending.still_exploring();
    }
    let cause = "Counts help only when a state comes again, and in this world few states do.";
    ending.needs_generalising(cause)
}

/// Whether the bonus is added, ignored or subtracted. The agent acts on the first. The others are for its chart.
#[derive(Clone, Copy)]
enum Outlook {
    Optimistic,
    Neutral,
    Pessimistic,
}

/// The best Q, by the steps left and the state.
struct Plan {
    outlook: Outlook,
    values: Vec<f64>,
    _memory: Account,
}

struct Ucbvi {
    counts: Counts,
    /// The bonus is `scale`/√n, and with `has_second_term` also (steps left)/n.
    scale: f64,
    has_second_term: bool,
    horizon: usize,
    /// `None` once an episode has ended.
    plan: Option<Plan>,
    random: Random,
    meter: Meter,
}

impl Ucbvi {
    fn new(settings: &Settings, context: AgentContext) -> Self {
        let counts = Counts::new(&context);
        let horizon = context.horizon as f64;
        let scale = settings.optional(&SCALE).unwrap_or_else(|| {
            let steps = horizon * context.episodes as f64;
            7.0 * horizon * libm::log(5.0 * counts.pairs.len() as f64 * steps / settings.number(&DELTA))
        });
        let has_second_term = settings.is(&FORM, "rlberry");
        Self {
            counts,
            scale,
            has_second_term,
            horizon: context.horizon,
            plan: None,
            random: context.random(),
            meter: context.meter,
        }
    }

    fn bonus(&self, count: &Count, steps_left: usize) -> f64 {
        let visits = count.visits().max(1) as f64;
        self.scale / visits.sqrt() + if self.has_second_term { steps_left as f64 / visits } else { 0.0 }
    }

    fn q(&self, plan: &Plan, count: &Count, steps_left: usize) -> f64 {
        let cap = steps_left as f64;
        if count.visits() == 0 {
            return if matches!(plan.outlook, Outlook::Optimistic) { cap } else { 0.0 };
        }
        let bonus = match plan.outlook {
            Outlook::Optimistic => self.bonus(count, steps_left),
            Outlook::Neutral => 0.0,
            Outlook::Pessimistic => -self.bonus(count, steps_left),
        };
        let later = &plan.values[(steps_left - 1) * self.counts.states.len()..];
        let onward: f64 = count.successors.iter().map(|&(next, times)| times * later[next]).sum();
        ((count.rewards.paid + onward) / count.visits() as f64 + bonus).clamp(0.0, cap)
    }

    fn q_at(&self, plan: &Plan, state: Option<usize>, steps_left: usize) -> Vec<f64> {
        let untried = Count::default();
        let count = |action: usize| state.map_or(&untried, |state| &self.counts.at(state)[action]);
        (0..self.counts.actions).map(|action| self.q(plan, count(action), steps_left)).collect()
    }

    async fn solve(&self, outlook: Outlook) -> Result<Plan> {
        let states = self.counts.states.len();
        let memory = self.meter.memory.account(MODEL);
        memory.reserve(8 * states as u64 * self.horizon as u64)?;
        let mut plan = Plan { outlook, values: Vec::with_capacity(states * self.horizon), _memory: memory };
        plan.values.resize(states, 0.0);
        // Under optimism, a state with an untried action is worth the cap and needs no backup. Where states seldom
        // repeat, that skips nearly all of them.
        let is_capped = |state| {
            matches!(outlook, Outlook::Optimistic) && self.counts.at(state).iter().any(|count| count.visits() == 0)
        };
        let uncapped: Vec<_> = (0..states).filter(|&state| !is_capped(state)).collect();
        for steps_left in 1..self.horizon {
            plan.values.resize((steps_left + 1) * states, steps_left as f64);
            for &state in &uncapped {
                plan.values[steps_left * states + state] =
                    self.counts.at(state).iter().map(|count| self.q(&plan, count, steps_left)).fold(0.0, f64::max);
            }

            self.meter.spend(1 + states / 16 + uncapped.len() * self.counts.actions).await;
        }
        Ok(plan)
    }

    async fn take_plan(&mut self) -> Result<Plan> {
        match self.plan.take() {
            Some(plan) => Ok(plan),
            // Boxed, so that the future of every other step stays small.
            None => Box::pin(self.solve(Outlook::Optimistic)).await,
        }
    }
}

impl ResumableAgent for Ucbvi {
    fn decide(&mut self, now: Moment) -> Job<'_, Result<Decision>> {
        Box::pin(async move {
            let plan = self.take_plan().await?;
            let state = self.counts.find(now.state);
            let q = self.q_at(&plan, state, self.horizon - now.step);
            self.plan = Some(plan);
            let action = greedy(&q, &mut self.random);
            let is_untried = self.counts.is_untried(state, action);
            let step = if is_untried { &TRYING } else { &REPEATING };
            let events = Vec::from_iter(is_untried.then_some(UNKNOWN_VISIT));
            Ok(Decision { q_value: q[action], action_values: q, events, ..Decision::new(action, step) })
        })
    }

    fn observe(&mut self, experience: &Experience, _step: &AlgorithmStep) {
        if self.counts.record(experience) {
            self.plan = None;
        }
    }

    fn show<'a>(&'a mut self, question: &'a Question) -> Job<'a, Result<Shape>> {
        Box::pin(async move {
            let steps_left = self.horizon - question.now.step;
            if question.is_for(&Layer::BONUS) {
                let bonuses = |state| self.counts.at(state).iter().map(|count| self.bonus(count, steps_left)).collect();
                return Ok(self.counts.field(
                    question,
                    &format!("Largest bonus at step {}", question.now.step + 1),
                    bonuses,
                    highest,
                ));
            }
            let plan = self.take_plan().await?;
            let shape = self.counts.show(question, "Best Q", |state| self.q_at(&plan, Some(state), steps_left));
            self.plan = Some(plan);
            Ok(shape)
        })
    }

    fn beliefs<'a>(&'a mut self, now: Moment, pairs: &'a [Pair]) -> Job<'a, Result<Beliefs>> {
        Box::pin(async move {
            let steps = self.horizon - now.step;
            let plans = [
                self.solve(Outlook::Optimistic).await?,
                self.solve(Outlook::Neutral).await?,
                self.solve(Outlook::Pessimistic).await?,
            ];
            let belief = |&Pair { state, action }: &Pair| {
                let [value, estimate, lower] =
                    plans.each_ref().map(|plan| self.q_at(plan, self.counts.find(state), steps)[action.index()]);
                Belief {
                    visits: self.counts.visits(state, action),
                    value,
                    spread: Spread::Interval { lower, estimate },
                }
            };
            Ok(Beliefs { each: pairs.iter().map(belief).collect(), steps, status: "exact".into() })
        })
    }
}

/// The paper's Theorem 1.
fn theorem(problem: &Problem<'_>) -> Theorem {
    let promise = "In all but a share δ of runs, every Q stays at or above Q*, and regret grows **like the root of the episodes**.".into();
    let slope = Some(("1/2", 0.5));
    let Some(states) = problem.states else {
        let why =
            "The theorem needs a list of the states, and this world has none. The agent counts those that it meets.";
        return Theorem { promise, hypotheses: vec![Hypothesis::NotMet(why.into())], ..Theorem::default() };
    };
    let listed =
        Hypothesis::Met(format!("The world has S = {} states and A = {} actions.", whole(states), problem.actions));
    let Some(delta) = problem.settings.optional(&DELTA) else {
        let why =
            "The theorem needs the paper's bonus. rlberry's is far smaller, and learns far sooner, with no promise.";
        return Theorem {
            promise,
            hypotheses: vec![listed, Hypothesis::NotMet(why.into())],
            slope,
            ..Theorem::default()
        };
    };
    let [h, s, a] = [problem.horizon, states, problem.actions].map(|count| count as f64);
    let log = libm::log(5.0 * h * s * a * h * problem.episodes as f64 / delta);
    let after = move |episodes: usize| {
        let numbers = format!(
            "20 · {h}^1.5 · {l} · √({s} · {a} · {}) + 250 · {h}² · {s}² · {a} · {l}²",
            whole(episodes),
            l = short(log)
        );
        (numbers, 20.0 * h * log * (h * s * a * episodes as f64).sqrt() + 250.0 * h * h * s * s * a * log * log)
    };
    let formula = "20 H^1.5 L √(SAK) + 250 H² S² A L², with L = ln(5HSAT/δ)";
    let departures = "The paper's agent is told the rewards, and never lets a Q rise. This one averages the rewards, and plans afresh.";
    Theorem {
        promise,
        bounds: vec![Bound { name: "UCBVI's bound", formula, is_limit: false, after: Box::new(after) }],
        hypotheses: vec![
            listed,
            Hypothesis::Met("The bonus is the paper's.".into()),
            Hypothesis::Unproved(departures.into()),
        ],
        slope,
    }
}
