//! What an agent is: the [`Agent`] trait, what an agent is given, and what its kind may declare about it.
//!
//! An agent gets the actions, a metric and its own experiences, and never the world. `examples/own_agent.rs` adds one
//! from outside the crate.

pub(crate) mod analysis;
mod belief;
mod context;
mod decision;
pub(crate) mod diagnosis;
pub(crate) mod exploration;
mod forget;
mod interface;
pub(crate) mod kind;
pub(crate) mod layer;
pub(crate) mod listing;
mod log;
mod metric_and_features;
pub(crate) mod oracle;
pub(crate) mod sensor_access;
pub(crate) mod shape;
mod theorem;
mod viewpoints;

pub use crate::space::Experience;
pub use crate::support::work::{Job, Meter};
pub use belief::{Belief, Beliefs, Spread};
pub use context::AgentContext;
pub use decision::{AlgorithmStep, Decision, Event, Moment, PlanNote};
pub use diagnosis::{Diagnosis, Ending};
pub use forget::FORGET;
pub use interface::{Agent, ResumableAgent};
pub(crate) use kind::Description;
pub use kind::{AgentBuilder, AgentKind, Capabilities};
pub use layer::{Layer, Style};
pub use listing::Line;
pub(crate) use log::Trajectory;
pub use log::{Log, Progress};
pub use metric_and_features::MetricAndFeatures;
pub use shape::{ActionValue, ActionValues, Backup, Forecast, Question, Shape};
pub use theorem::{Bound, Hypothesis, Problem, Theorem};
