//! Dyna-Q and Dyna-Q+ (Sutton, 1990), as in §8.2 and §8.3 of Sutton and Barto (2018). They use no metric.

use super::tabular::discrete_actions::LEVELS;
use super::tabular::q_params::{self, CELL, DISCOUNT, EPSILON, INITIAL_VALUE, PLAIN, capabilities};
use super::tabular::q_table::{self, MOVE_AT_RANDOM, QTable, Sample, TableAgent, Update};
use super::tabular::{ACT_GREEDILY, VALUES};
use crate::agent::diagnosis::Offer;
use crate::agent::listing::{Line, last_reward};
use crate::agent::{AgentKind, Capabilities, Diagnosis, FORGET, Meter};
use crate::param::{Choice, Facts, Param, Settings};
use crate::space::Action;
use crate::support::memory::{self, Account};
use crate::support::random::Random;

const RATE: Param =
    q_params::RATE.derived("1, or 0.02 with noise", |_, facts| if facts.noisy { 0.02 } else { 1.0 }.into());
const PLANNING: Param = Param::whole("planning", "Planning steps", 0, 1000, 10)
    .symbol("n")
    .slider(0.0, 100.0, 5.0)
    .prominent()
    .help("After each real step, it learns again from this many remembered ones. With 0, it is Q-learning.");
const KAPPA: Param = Param::number("kappa", "Bonus of Dyna-Q+", 0.0, 1000.0, 0.0)
    .symbol("κ")
    .slider(0.0, 0.01, 0.0005)
    .prominent()
    .help("In planning, a move that has not been tried for τ steps pays κ·√τ more. With 0, it is plain Dyna-Q.");
const MODEL: Param = Param::choice(
    "model",
    "Model",
    &[
        Choice {
            name: "latest",
            label: "Latest outcome",
            help: "The textbook's model, which notices a change at once.",
        },
        Choice {
            name: "all",
            label: "Every outcome",
            help: "It draws one of all that a move has done, which suits chance.",
        },
    ],
)
.derived("`latest`, or `all` in a noisy world", |_, facts| if facts.noisy { "all" } else { "latest" }.into())
.help("What it remembers of each move.");

const DYNA_Q: Choice = Choice {
    name: "dyna-q",
    label: "Dyna-Q",
    help: "Q-learning that also plans: after each step, it learns again from steps that it remembers (Sutton).",
};
const DYNA_Q_PLUS: Choice = Choice {
    label: "Dyna-Q+",
    help: "Dyna-Q with a bonus for moves that it has long left untried, so that it finds out when the world has changed.",
    ..DYNA_Q
};

pub const KIND: AgentKind = q_table::kind(DYNA_Q, |settings, context| {
    let dyna = Dyna {
        planning: settings.whole(&PLANNING),
        kappa: settings.number(&KAPPA),
        keeps_all: settings.is(&MODEL, "all"),
        model: Vec::new(),
        visited: Vec::new(),
        time: 0,
        random: context.random_at(0),
        memory: context.meter.memory.account(VALUES),
        meter: context.meter.clone(),
    };
    TableAgent::boxed(dyna, settings, &context)
})
.params(&[CELL, PLAIN, EPSILON, PLANNING, KAPPA, RATE, DISCOUNT, INITIAL_VALUE, MODEL, LEVELS, FORGET])
.capabilities(|settings| Capabilities {
    variant: (settings.number(&KAPPA) > 0.0).then_some(DYNA_Q_PLUS),
    ..capabilities(settings)
})
.under_chance(under_chance)
.listing(&[
    MOVE_AT_RANDOM,
    ACT_GREEDILY,
    Line::new("Move that action's Q toward its reward plus γ times the best Q where it led. Remember the step.")
        .numbers(last_reward),
    Line::new("Plan n times: draw a remembered step, add κ·√τ to its reward, and learn from it in the same way.")
        .numbers(|progress| {
            Some(format!("n = {}, κ = {}", progress.settings.whole(&PLANNING), progress.settings.number(&KAPPA)))
        }),
]);

fn under_chance(settings: &Settings, facts: &Facts<'_>) -> Option<Diagnosis> {
    let cause = "The agent's model takes the latest outcome of each move for the only one.";
    let of_model = || Diagnosis::new(cause, Offer::new("agent.model", "all", "Remember every outcome"));
    settings.is(&MODEL, "latest").then(of_model).or_else(|| q_params::under_chance(settings, facts))
}

/// What is remembered of one action in one square.
struct Remembered {
    action: Action,
    last_tried: usize,
    /// Empty for an action that Dyna-Q+ has not tried yet.
    samples: Vec<Sample>,
}

struct Dyna {
    planning: usize,
    kappa: f64,
    keeps_all: bool,
    /// By square, the actions that it plans with.
    model: Vec<Vec<Remembered>>,
    /// The squares in which it has acted.
    visited: Vec<usize>,
    time: usize,
    random: Random,
    memory: Account,
    meter: Meter,
}

impl Update for Dyna {
    fn learn(&mut self, table: &mut QTable, sample: Sample, _is_last: bool) {
        table.update_greedily(sample);
        self.remember(sample, table);
        for _ in 0..self.planning {
            table.update_greedily(self.imagine());
        }
        self.meter.charge(4 * self.planning);
    }
}

impl Dyna {
    fn remember(&mut self, sample: Sample, table: &QTable) {
        let actions = table.q[sample.square].len();
        let untried = |action| Remembered { action, last_tried: 0, samples: Vec::new() };
        self.time += 1;
        self.model.resize_with(table.q.len(), Vec::new);
        let known = &mut self.model[sample.square];
        if known.is_empty() {
            self.visited.push(sample.square);
            known.extend((0..actions).filter(|_| self.kappa > 0.0).map(untried));
        }
        let place = known.iter().position(|each| each.action == sample.action).unwrap_or_else(|| {
            known.push(untried(sample.action));
            known.len() - 1
        });
        let remembered = &mut known[place];
        if !self.keeps_all {
            remembered.samples.clear();
        }
        remembered.samples.push(sample);
        remembered.last_tried = self.time;
        let pairs = self.visited.len() * actions;
        self.memory.set(80 * pairs as u64 + memory::short_lists(pairs, if self.keeps_all { self.time } else { 0 }, 40));
    }

    /// An action that has not been tried is taken to stay put, and to pay nothing.
    fn imagine(&mut self) -> Sample {
        let square = self.visited[self.random.below(self.visited.len())];
        let known = &self.model[square];
        let Remembered { action, last_tried, ref samples } = known[self.random.below(known.len())];
        let sample = match samples[..] {
            [] => Sample { square, action, reward: 0.0, next: Some(square) },
            [only] => only,
            _ => samples[self.random.below(samples.len())],
        };
        Sample { reward: sample.reward + self.kappa * ((self.time - last_tried) as f64).sqrt(), ..sample }
    }
}
