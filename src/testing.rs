//! What the unit tests share: random mazes, and quick ways to an experiment.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::geometry::Point;
use crate::world::Maze;
use crate::{Experiment, Run, Step};

const WIDTH: usize = 7;
const HEIGHT: usize = 6;

/// Seeded, so that a failure repeats.
pub fn cases(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 50,
        ..ProptestConfig::default()
    }
}

pub fn experiment(document: Value) -> Experiment {
    Experiment::from_json(&document.to_string()).unwrap()
}

pub fn maze(rows: &[impl AsRef<str>]) -> Arc<Maze> {
    experiment(json!({"world": {"rows": rows.iter().map(AsRef::as_ref).collect::<Vec<_>>()}})).maze().clone()
}

pub fn steps(experiment: &Experiment) -> Vec<Step> {
    let mut run = Run::new(experiment);
    std::iter::from_fn(|| run.step().unwrap()).collect()
}

/// Scattered walls, with the start and goal anywhere. They need not be connected.
pub fn any_rows() -> impl Strategy<Value = Vec<String>> {
    rows_of(prop_oneof![3 => Just('.'), 1 => Just('#')])
}

pub fn rows_of(letter: impl Strategy<Value = char>) -> impl Strategy<Value = Vec<String>> {
    const CELLS: usize = WIDTH * HEIGHT;
    (prop::collection::vec(letter, CELLS), 0..CELLS, 1..CELLS).prop_map(|(mut cells, start, offset)| {
        (cells[start], cells[(start + offset) % CELLS]) = ('S', 'G');
        cells.chunks(WIDTH).map(String::from_iter).collect()
    })
}

/// Half of its coordinates are multiples of a half, where segments graze corners and run along walls.
pub fn lattice_point() -> impl Strategy<Value = Point> {
    let along = |cells: usize| prop_oneof![(0..=2 * cells).prop_map(|halves| halves as f64 / 2.0), 0.0..cells as f64];
    (along(WIDTH), along(HEIGHT)).prop_map(|(x, y)| Point::new(x, y))
}

pub fn any_metric() -> impl Strategy<Value = &'static str> {
    prop::sample::select(crate::metric::KINDS.iter().map(|kind| kind.about.name).collect::<Vec<_>>())
}
