//! Agents. Each gets the actions, a metric and its own experiences, and never the world.

pub mod baselines;
mod beliefs;
pub mod diagnosis;
pub mod metric_e3;
pub mod ucrl_fa;

use std::rc::Rc;

use serde::Serialize;

use crate::edition::COMPLETE;
use crate::error::Result;
use crate::metric::PairMetric;
use crate::param::{Choice, Facts, Kind, Settings, States};
use crate::space::{Experience, Move, Space, State};
use crate::work::{Job, Meter};

pub use beliefs::{Beliefs, Forecast, PlannerError, Precision, Question, Reason, ValueMap, Wanted};
use diagnosis::{Diagnosis, Ending};
pub use metric_e3::Lens;
pub use ucrl_fa::oracle::Senses;

pub trait Agent {
    fn decide(&mut self, now: Moment) -> Job<'_, Result<Decision>>;

    /// `motive` is the agent's own, from its decision. With it, a fresh agent that observes a run's
    /// steps comes to know what the run's agent knew.
    fn observe(&mut self, experience: &Experience, motive: Motive);

    /// What the agent believes, for display. Called only on such a fresh agent, so it cannot change a run.
    fn reveal<'a>(&'a mut self, _question: &'a Question) -> Job<'a, Result<Beliefs>> {
        Box::pin(async { Ok(Beliefs::default()) })
    }
}

/// Where the agent is, and how many steps are behind it in this episode and in the whole run.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    pub state: State,
    pub step: usize,
    pub time: usize,
}

/// Why an action was chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motive {
    /// Always moves at random.
    Random,
    /// No action is known here.
    Lost,
    /// Takes the action tried least in a cell that is not yet known.
    Balancing,
    Exploring,
    /// The explore plan has reached the unknown, and has nothing more to say.
    Wandering,
    /// Nothing is worth exploring in the rest of this episode.
    Exploiting,
    /// Follows the exploit plan, and learns nothing more.
    Halted,
    /// Has halted, but plans again when it is surprised.
    Refining,
    /// Takes the best Q, at a pair that it has never tried.
    Trying,
    /// Takes the best Q, at a pair in its buffer.
    Repeating,
    /// Takes the best of its own estimates.
    Greedy,
    /// Moves at random, for once.
    Dithering,
}

impl Motive {
    pub fn has_halted(self) -> bool {
        matches!(self, Self::Halted | Self::Refining)
    }

    pub fn is_exploiting(self) -> bool {
        self.has_halted() || self == Self::Exploiting
    }
}

#[derive(Clone, Debug)]
pub struct Decision {
    pub action: Move,
    pub motive: Motive,
    /// The values among which the action was chosen, if any.
    pub q: Vec<f64>,
    /// The chosen action's Q, or NaN.
    pub worth: f64,
    /// A plan made for this decision.
    pub plan: Option<PlanNote>,
    pub unknown_visit: bool,
    pub escape: bool,
}

impl Decision {
    pub fn new(action: impl Into<Move>, motive: Motive) -> Self {
        Self {
            action: action.into(),
            motive,
            q: Vec::new(),
            worth: f64::NAN,
            plan: None,
            unknown_visit: false,
            escape: false,
        }
    }
}

/// What the log keeps of a plan.
#[derive(Clone, Debug)]
pub struct PlanNote {
    /// The explore plan's average reward over `steps`, if one was made.
    pub explore_value: Option<f64>,
    /// The exploit plan's, if it is the one followed.
    pub exploit_value: Option<f64>,
    pub steps: usize,
    /// Where the followed plan expects to go, from the state in which it was made.
    pub route: Rc<[State]>,
    /// The work done up to and including this plan, by an agent that counts it.
    pub calls: Option<Calls>,
}

/// The operations that Theorem 2 of the Metric-E³ paper counts.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Calls {
    /// Distances that the agent measured to tell whether its own pairs were known.
    pub metric: u64,
    /// Predictions by the local model.
    pub model: u64,
    /// Plans made.
    pub planner: u64,
    /// The most calls to the generative model while one plan was made.
    pub most_in_a_plan: u64,
    /// The planner's "is it known?" questions: one for each call to the generative model.
    pub planner_questions: u64,
    /// Distances measured for the planner.
    pub planner_metric: u64,
}

/// What the rest of Sightline needs to know of an agent's ways.
#[derive(Clone, Copy, Default)]
pub struct Habits {
    /// Episodes do not begin at the start.
    pub one_life: bool,
    pub counts_unknown: bool,
    /// It follows plans, weighs exploring against ε, and halts.
    pub halts: bool,
    pub has_local_model: bool,
    /// It keeps a Q that is meant never to fall below Q*.
    pub is_optimistic: bool,
    /// The m of its cover, if that is of pairs and not of states.
    pub sets_of_pairs: Option<usize>,
    /// A place can be partly known.
    pub knows_by_degrees: bool,
    /// It lumps states into cells, which may be squares of this size.
    pub aggregates: bool,
    pub grid: Option<f64>,
    /// It keeps a partition that grows finer where it goes.
    pub splits: bool,
    /// How it is named, where its settings make its kind's own label untrue.
    pub variant: Option<Choice>,
}

/// All that an agent is given.
pub struct Equipment {
    pub space: Space,
    pub metric: Rc<PairMetric>,
    pub horizon: usize,
    pub seed: u32,
    pub meter: Meter,
    pub lens: Lens,
    pub senses: Senses,
}

pub struct AgentBuilder {
    pub build: fn(&Settings, Equipment) -> Box<dyn Agent>,
    /// Enough episodes to see this agent learn.
    pub episodes: fn(&Settings, &Facts<'_>) -> usize,
    /// Refuses settings that are valid alone but not together.
    pub check: fn(&Settings, &Facts<'_>, &Senses) -> Result<()>,
    pub habits: fn(&Settings) -> Habits,
    /// Why a run ended with nothing.
    pub diagnose: fn(&Settings, &Ending<'_>) -> Diagnosis,
}

pub type AgentKind = Kind<AgentBuilder>;

/// The first is the default in a maze, if it suits, and otherwise UCRL-FA is.
pub const KINDS: &[AgentKind] = &[
    metric_e3::KIND,
    not_in_lean(ucrl_fa::KIND),
    not_in_lean(ucrl_fa::TABULAR),
    not_in_lean(baselines::grid_e3::KIND),
    not_in_lean(baselines::r_max::KIND),
    not_in_lean(baselines::q_learning::KIND),
    not_in_lean(baselines::net_q::KIND),
    not_in_lean(baselines::adaptive_q::KIND),
    not_in_lean(baselines::kernel::KIND),
    not_in_lean(baselines::random::KIND),
];

/// The lean module offers and checks this agent, but cannot build it.
const fn not_in_lean(mut kind: AgentKind) -> AgentKind {
    if COMPLETE.is_none() {
        kind.builder.build = |_, _| unreachable!("this agent needs the complete module");
    }
    kind
}

fn needs_finite_actions(facts: &Facts<'_>) -> Option<&'static str> {
    facts.is_continuous().then_some(match facts.states {
        States::Maze => "It tries or plans with each action in turn, so world.moves must be a number.",
        _ => "It tries or plans with each action in turn, so world.actions must be a number.",
    })
}

fn needs_coordinates(facts: &Facts<'_>) -> Option<&'static str> {
    needs_finite_actions(facts).or(needs_no_embedding(facts))
}

fn needs_no_embedding(facts: &Facts<'_>) -> Option<&'static str> {
    let hidden =
        "It sorts states by their true coordinates, which the embedding hides. Set world.ambient to the dimension.";
    (facts.states == States::Embedded).then_some(hidden)
}
