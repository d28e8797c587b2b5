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
//! What is documented here keeps working in later releases. Hidden items serve the command line and the
//! benchmarks, and may change.

#![warn(missing_docs)]
// Much is used only by `web`. The build for the page still finds whatever nobody uses.
#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code, unused_imports))]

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

mod optimum;

mod theory;

pub mod agent;

mod agents;

pub mod registry;

mod experiment;

mod form;

pub mod import;

mod score;

mod run;

pub mod study;

mod homework;

mod screens;

mod view;

mod draw;

pub mod plot;

#[doc(hidden)]
pub mod bench;

#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(test)]
mod page_types_test;
#[cfg(test)]
mod parameter_reference_test;
#[cfg(test)]
mod testing;

pub use agent::Agent;
pub use agent::diagnosis::Offer;
pub use agent::exploration::{Calls, Exploration, PlannerError};
pub use agents::ucrl_fa::oracle;
pub use cover::Packing;
pub use display::Precision;
pub use experiment::{EXAMPLES, Example, Experiment, Judged, MAX_CHANGES, MAX_DOCUMENT_BYTES, QValues};
pub use metric::Metric;
pub use optimum::Optimum;
#[doc(hidden)]
pub use run::Pacing;
pub use run::{
    Advice, Env, ExternalAgent, Observation, Plugins, Recorder, Recording, Report, Rules, Run, Step, TableEntry, Tally,
};
pub use score::Measurement;
pub use space::{Move, Pair, State};
pub use support::error::{Error, Result};
pub use support::memory::MEMORY_BUDGET;
pub use support::random::Random;
#[doc(hidden)]
pub use support::text;
pub use theory::{Dot, MetricReport};
pub use world::World;

#[doc(hidden)]
pub use world::maze::generate::Recipe;

/// The manual's examples in Rust.
#[cfg(doctest)]
#[doc = include_str!("../docs/extending.md")]
struct Manual;
