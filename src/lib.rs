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
//! What is documented here keeps working in later releases. Hidden items serve the page and the
//! command line, and may change.

// What the lean module does not export is left to the linker to drop.
#![cfg_attr(lean, allow(dead_code))]

// Each module may use those above it, and none below.
mod edition;
mod error;
mod fit;
mod memory;
mod queue;
mod random;
mod simd;
#[doc(hidden)]
pub mod text;
mod work;

mod param;

mod space;

mod geometry;

mod world;

#[doc(hidden)]
pub mod sheet;

mod metric;

mod cover;

mod agent;

mod optimum;

mod theory;

mod experiment;

pub mod import;

mod run;

pub mod study;

#[doc(hidden)]
pub mod view;

#[doc(hidden)]
pub mod draw;

#[doc(hidden)]
#[cfg(not(lean))]
pub mod bench;

#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(test)]
mod testing;

pub use agent::diagnosis::Offer;
pub use agent::ucrl_fa::oracle;
pub use agent::{Calls, PlannerError, Precision};
pub use cover::Packing;
pub use error::Error;
pub use experiment::{EXAMPLES, Example, Experiment, MAX_DOCUMENT_BYTES};
pub use memory::MEMORY_BUDGET;
pub use optimum::Optimum;
pub use run::{Advice, Exploration, Report, Run, Step};
#[doc(hidden)]
pub use run::{Hosted, Seat};
pub use space::{Move, Pair, State};
