//! `sightline._core`, which the Python package wraps. Documents and figures cross as JSON, and long lists as arrays.

mod agent;
mod environment;
mod error;
mod experiment;
mod foreign;
mod foreign_world;
mod heartbeat;
mod metric;
mod run;
mod step;
mod study;
mod trajectory;

#[pyo3::pymodule]
mod _core {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        agent::Context,
        environment::Environment,
        experiment::{Experiment, document_in, example_study, examples, generate, import_maze, world_kinds},
        foreign::run_in_foreign_world,
        metric::{metric_report, q_star, sites},
        run::{Finished, curves_svg, run},
        study::{Results, Study},
        trajectory::{retrace, run_refitting},
    };

    #[pymodule_init]
    fn init(_module: &Bound<'_, PyModule>) -> PyResult<()> {
        sightline::registry::add_world(crate::foreign_world::KIND).map_err(crate::error::refused)
    }
}
