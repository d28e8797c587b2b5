//! Exploration in reinforcement learning on metric spaces: Metric-E³ and UCRL-FA.
//!
//! ```
//! use sightline::{Experiment, Run};
//!
//! let experiment = Experiment::from_json(r#"{"world": {"rows": ["S.#..", "....G"]}}"#)?;
//! let report = Run::new(&experiment).finish()?;
//! assert!(report.returns[report.returns.len() - 1] > 0.99 * report.optimum.lower);
//! # Ok::<(), sightline::Error>(())
//! ```
//!
//! To add an agent, a world or a metric of your own, implement [`Agent`], [`World`] or [`Metric`], and give its kind to
//! the [`registry`].
//!
//! What is documented here keeps working in later releases. Hidden items serve the page and the
//! command line, and may change.

#![warn(missing_docs)]

// Each module may use those above it, and none below. `tests/integration/layering.rs` reads this order.
mod support;

pub mod param;

mod space;

mod geometry;

pub mod display;

pub mod world;

pub mod metric;

mod cover;

mod plan;

pub mod agent;
mod agents;

pub mod registry;

mod optimum;

mod theory;

mod experiment;

pub mod import;

mod run;

mod analysis;

pub mod study;

#[doc(hidden)]
pub mod view;

#[doc(hidden)]
pub mod draw;

pub mod plot;

#[doc(hidden)]
pub mod bench;

#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(test)]
mod page_types_test;
#[cfg(test)]
mod testing;

pub use agent::Agent;
pub use agent::diagnosis::Offer;
pub use agent::exploration::{Calls, Exploration};
pub use agents::metric_e3::{PlannerError, Precision};
pub use agents::ucrl_fa::oracle;
pub use cover::Packing;
pub use experiment::{EXAMPLES, Example, Experiment, MAX_CHANGES, MAX_DOCUMENT_BYTES};
#[doc(hidden)]
pub use experiment::{Scores, Task, Verdict};
pub use metric::Metric;
pub use optimum::Optimum;
pub use run::{Advice, Plugins, Report, Run, Step};
#[doc(hidden)]
pub use run::{
    EarlySearch, Environment, HostedRun, Measures, Observation, Pacing, Recording, RemoteAgent, Tally, Trial,
};
pub use space::{Move, Pair, State};
pub use support::error::{Error, Result};
pub use support::memory::MEMORY_BUDGET;
pub use support::random::Random;
#[doc(hidden)]
pub use support::text;
pub use world::World;
#[doc(hidden)]
pub use world::spaces::{Observations, Spaces};

/// A maze's letters, brushes and generators.
#[doc(hidden)]
pub mod maze {
    pub use crate::world::maze::{Cell, MazeGrid, Shape, generate};
}
