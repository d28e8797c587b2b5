//! `sightline._core`, which the Python package wraps. Documents and figures cross as JSON, and long lists as arrays.

mod agent;
mod environment;
mod error;
mod experiment;
mod foreign;
mod heartbeat;
mod run;
mod study;

#[pyo3::pymodule]
mod _core {
    #[pymodule_export]
    use crate::{
        agent::Context,
        environment::Environment,
        experiment::{Experiment, document_in, examples, import_maze, world_kinds},
        foreign::run_in_foreign_world,
        run::{Finished, curves_svg, run},
        study::{Results, Study},
    };
}
