//! ε-greedy Q-learning (Watkins and Dayan, 1992), with each square of a grid as one state. It uses no metric.

use serde_json::Value;

use super::grid_e3;
use super::tabular::discrete_actions::{DiscreteActions, LEVELS, greedy, highest};
use super::tabular::{ACT_GREEDILY, GREEDY};
use super::tabular::{Partition, VALUES, tuned};
use crate::agent::diagnosis::{Diagnosis, Ending, Offer, of_slow_learner};
use crate::agent::kind::needs_bins;
use crate::agent::listing::{Line, last_reward};
use crate::agent::{
    AgentKind, AlgorithmStep, Capabilities, Decision, FORGET, Layer, Moment, Question, ResumableAgent, Shape,
};
use crate::display::Ink;
use crate::param::{Choice, Facts, Param, Settings, States};
use crate::space::{Experience, State};
use crate::support::error::Result;
use crate::support::memory::{self, Account};
use crate::support::random::Random;
use crate::support::work::Job;

const CELL: Param = grid_e3::CELL.derived("1 patch, or 0.1 on a line", |_, facts| tuned(facts, facts.patch(), 0.1));
const PLAIN: Param = Param::switch("plain", "Plain form: Q starts at 0", false)
    .unwritten_while_off()
    .prominent()
    .help("With no optimism to draw it to untried actions, it explores only by chance.");
const DITHER: Param = Param::number("dither", "Chance of a random move", 0.0, 1.0, 0.005)
    .symbol("ε")
    .slider(0.0, 0.3, 0.005)
    .prominent()
    .derived("0.005, or 0.1 in the plain form", |settings, _| if settings.is_on(&PLAIN) { 0.1 } else { 0.005 }.into())
    .help("How often it ignores its values.");
const RATE: Param = Param::number("rate", "Learning rate", 0.001, 1.0, 0.5)
    .slider(0.05, 1.0, 0.05)
    .prominent()
    .derived(
        "1, or 0.7 with noise or on a line. With noise, 0.2 where the states are listed, and 0.1 in a bandit",
        |_, facts| usual_rate(facts),
    )
    .help("How far a value moves toward each new target.");
pub const DISCOUNT: Param = Param::number("discount", "Discount", 0.0, 1.0, 0.9)
    .symbol("γ")
    .slider(0.5, 1.0, 0.01)
    // With one state, what comes later is the same whatever the agent does.
    .derived("0.9, or 0.8 on a line, and 0 in a bandit", |_, facts| {
        tuned(facts, if facts.has_one_state() { 0.0 } else { 0.9 }, 0.8)
    })
    .help("The weight of later rewards in its own values. Regret is never discounted.");
const HOPE: Param = Param::number("hope", "First value", 0.0, 100_000.0, 1.0)
    .slider(0.0, 10.0, 0.5)
    .unless("plain", "true")
    .derived("1 in a maze, and elsewhere the most that a value can be, 1/(1 − γ)", usual_hope)
    .help("What an untried action is worth. Above 0, it explores even without random moves.");

const OPTIMISTIC_FORM: Choice = Choice {
    name: "q-learning",
    label: "Optimistic ε-greedy Q-learning",
    help: "Keeps a value for each action in each square, and now and then moves at random (Watkins and Dayan). \
        Values start high, which draws it to untried actions.",
};
const PLAIN_FORM: Choice = Choice {
    label: "Plain ε-greedy Q-learning",
    help: "Keeps a value for each action in each square, and now and then moves at random (Watkins and Dayan). \
        Values start at 0.",
    ..OPTIMISTIC_FORM
};

const DITHERING: AlgorithmStep =
    AlgorithmStep::new("Moving at random", Ink::Ghost, "The agent ignores its values for a share ε of its steps.");

pub const KIND: AgentKind =
    AgentKind::new(OPTIMISTIC_FORM.name, OPTIMISTIC_FORM.label, OPTIMISTIC_FORM.help, |settings, context| {
        let [dither, rate, discount] = [DITHER, RATE, DISCOUNT].map(|param| settings.number(&param));
        let grid = Partition::grid(settings.number(&CELL));
        let discrete_actions = DiscreteActions::new(&context.space, settings);
        Box::new(QLearning {
            grid,
            discrete_actions,
            q: Vec::new(),
            memory: context.meter.memory.account(VALUES),
            dither,
            rate,
            discount,
            hope: first_value(settings),

            has_one_step: context.horizon == 1,
            random: context.random(),
        })
    })
    .params(&[CELL, PLAIN, DITHER, RATE, DISCOUNT, HOPE, LEVELS, FORGET])
    .objection(needs_bins)
    .episodes(|_, facts| if facts.states == States::Maze { 1000 } else { 500 })
    .diagnose(diagnose)
    .under_chance(under_chance)
    .capabilities(|settings| Capabilities {
        grid: Some(settings.number(&CELL)),
        variant: (first_value(settings) == 0.0).then_some(PLAIN_FORM),
        ..Capabilities::default()
    })
    .layers(&[Layer::POLICY])
    .uses_metric(|_| false)
    .steps(&[GREEDY, DITHERING])
    .listing(&[
        Line::new("With chance ε, move at random.")
            .lit_during(&[DITHERING])
            .numbers(|progress| Some(format!("ε = {}", progress.settings.number(&DITHER)))),
        ACT_GREEDILY,
        Line::new("Move that action's Q toward its reward plus γ times the best Q where it led.").numbers(last_reward),
    ]);

fn usual_rate(facts: &Facts<'_>) -> Value {
    let rate = match facts.states {
        _ if !facts.noisy => 1.0,
        States::Listed if facts.has_one_state() => 0.1,
        States::Listed => 0.2,
        _ => 0.7,
    };
    tuned(facts, rate, 0.7)
}

/// Most of a maze pays nothing, so there a little hope draws the agent on. Where every step may pay, it would be none.
fn usual_hope(settings: &Settings, facts: &Facts<'_>) -> Value {
    let discount = settings.number(&DISCOUNT);
    let steps = match (facts.horizon)() {
        horizon if horizon == 1 || discount == 1.0 => horizon as f64,
        _ => 1.0 / (1.0 - discount),
    };
    let most = (facts.reward_range[1] * steps).clamp(0.01, 100_000.0);
    tuned(facts, if facts.states == States::Maze { 1.0 } else { most }, most)
}

fn under_chance(settings: &Settings, facts: &Facts<'_>) -> Option<Diagnosis> {
    let cause = "At a learning rate of 1, the agent keeps only the latest outcome of each move.";
    let offer = Offer::number(&RATE, usual_rate(facts).as_f64()?);
    (settings.number(&RATE) == 1.0).then(|| Diagnosis::new(cause, offer))
}

fn first_value(settings: &Settings) -> f64 {
    settings.optional(&HOPE).unwrap_or(0.0)
}

fn diagnose(settings: &Settings, ending: &Ending<'_>) -> Diagnosis {
    if first_value(settings) > 0.0 {
        return of_slow_learner(settings, ending);
    }
    let cause = "With Q starting at 0, only random moves explore, and they seldom go far.";
    if settings.is_on(&PLAIN) {
        return Diagnosis::new(cause, Offer::new("agent.plain", false, "Use the optimistic form"));
    }
    Diagnosis::new(cause, Offer::number(&HOPE, 1.0))
}

struct QLearning {
    grid: Partition,
    discrete_actions: DiscreteActions,
    /// By square and action.
    q: Vec<Vec<f64>>,
    memory: Account,
    dither: f64,
    rate: f64,
    discount: f64,
    hope: f64,

    has_one_step: bool,
    random: Random,
}

impl QLearning {
    fn square_of(&mut self, state: State) -> usize {
        let square = self.grid.find_or_add(state);
        self.q.resize_with(self.grid.centres.len(), || vec![self.hope; self.discrete_actions.moves.len()]);
        let rows = self.q.len() as u64 * 8 * (2 + self.discrete_actions.moves.len() as u64);
        self.memory.set(self.grid.bytes() + memory::list(self.q.len(), 24) + rows);
        square
    }
}

impl ResumableAgent for QLearning {
    fn decide(&mut self, now: Moment) -> Job<'_, Result<Decision>> {
        Box::pin(async move {
            let square = self.square_of(now.state);
            let actions = self.discrete_actions.moves.len();
            let (action, step) = match self.random.happens(self.dither) {
                true => (self.random.below(actions), &DITHERING),
                false => (greedy(&self.q[square], &mut self.random), &GREEDY),
            };
            Ok(Decision { q_value: self.q[square][action], ..Decision::new(self.discrete_actions.moves[action], step) })
        })
    }

    fn observe(&mut self, experience: &Experience, _step: &AlgorithmStep) {
        let square = self.square_of(experience.state);
        let next = self.square_of(experience.next);
        // Q does not count the steps, so it looks past a horizon that only cuts an episode short. One step is a whole episode.
        let later = if experience.is_terminal || self.has_one_step { 0.0 } else { highest(&self.q[next]) };
        let target = experience.reward + self.discount * later;
        let q = &mut self.q[square][self.discrete_actions.place(experience.action)];
        *q += self.rate * (target - *q);
    }

    fn needs_full_episodes(&self) -> bool {
        false
    }

    fn show<'a>(&'a mut self, question: &'a Question) -> Job<'a, Result<Shape>> {
        Box::pin(async {
            let q = |state| Some(self.q[self.grid.find(state)?].clone());
            Ok(self.discrete_actions.show(question, q))
        })
    }
}
