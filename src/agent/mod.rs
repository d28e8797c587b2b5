//! Agents. Each gets the actions, a metric and its own experiences, and never the world.

pub mod baselines;
pub mod metric_e3;
pub mod ucrl_fa;

use std::rc::Rc;

use crate::error::Result;
use crate::metric::PairMetric;
use crate::param::{Facts, Kind, Settings};
use crate::space::{Action, Experience, Space, State};
use crate::work::{Job, Meter};

pub use metric_e3::Lens;

/// What an agent may hold in tables, in bytes. Past it, the run stops and keeps its results.
pub const MEMORY_BUDGET: usize = 1_000_000_000;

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

/// Where the agent is, and how many steps of this episode are behind it.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    pub state: State,
    pub step: usize,
}

/// Why an action was chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motive {
    /// Always moves at random.
    Random,
    /// No action is known here.
    Lost,
    Exploring,
    /// The explore plan has reached the unknown, and has nothing more to say.
    Wandering,
    /// Nothing is worth exploring in the rest of this episode.
    Exploiting,
    /// Follows the exploit plan, and learns nothing more.
    Halted,
    /// Takes the best Q, at a pair that it has never tried.
    Trying,
    /// Takes the best Q, at a pair in its buffer.
    Repeating,
}

#[derive(Clone, Debug)]
pub struct Decision {
    pub action: Action,
    pub motive: Motive,
    /// The values among which the action was chosen, if any.
    pub q: Vec<f64>,
    /// A plan made for this decision.
    pub plan: Option<PlanNote>,
    pub unknown_visit: bool,
    pub escape: bool,
}

impl Decision {
    pub fn new(action: Action, motive: Motive) -> Self {
        Self { action, motive, q: Vec::new(), plan: None, unknown_visit: false, escape: false }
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
}

/// What the page wants to show of an agent's beliefs.
pub struct Question {
    pub now: Moment,
    pub motive: Motive,
    /// Where to report values; empty for no map. The same for every question to one agent.
    pub probes: Rc<[State]>,
    pub exploit_route: bool,
}

#[derive(Default)]
pub struct Beliefs {
    pub values: Option<ValueMap>,
    pub exploit_route: Vec<State>,
}

pub struct ValueMap {
    pub meaning: String,
    /// One for each probe; NaN where the agent has no value.
    pub values: Vec<f64>,
}

/// All that an agent is given.
pub struct Equipment {
    pub space: Space,
    pub metric: Rc<PairMetric>,
    pub horizon: usize,
    pub seed: u32,
    pub meter: Meter,
    pub lens: Lens,
}

pub struct AgentBuilder {
    pub build: fn(&Settings, Equipment) -> Box<dyn Agent>,
    /// Enough episodes to see this agent learn.
    pub episodes: fn(&Settings, &Facts<'_>) -> usize,
    /// Refuses settings that are valid alone but not together.
    pub check: fn(&Settings) -> Result<()>,
}

pub type AgentKind = Kind<AgentBuilder>;

/// The first is the default.
pub const KINDS: &[AgentKind] = &[metric_e3::KIND, ucrl_fa::KIND, baselines::random::KIND];
