//! A metric that is given as data: a vector for each open cell or listed state.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::vectors::Vectors;
use super::{Metric, MetricKind};
use crate::geometry::{Grid, Norm, Point};
use crate::param::{Facts, Param, Settings, States};
use crate::space::State;
use crate::support::error::{Error, Result, refuse};
use crate::support::text::{counted, whole};
use crate::world::{StateGeometry, World};

const MAX_LENGTH: usize = 256;
/// Beyond this, rounding would be larger than the tolerance on distances.
const MAX_NUMBER: f64 = 1e6;

pub const VECTORS: Param = Param::table("vectors", "Vectors", 2, "[]").prominent().help(
    "One for each open cell in reading order, or for each listed state. With none, each has its own coordinates.",
);

pub const KIND: MetricKind = MetricKind::new(
    "embedding",
    "Your own embedding",
    "The straight distance between vectors that you give.",
    |settings, world| build(settings, world).unwrap_or_else(|error| Box::new(Refused(error))),
)
.params(&[VECTORS])
.objection(needs_cells_or_a_list);

fn needs_cells_or_a_list(facts: &Facts<'_>) -> Option<&'static str> {
    (![States::Maze, States::Listed].contains(&facts.states))
        .then_some("It has a vector for each cell or listed state, and this world has neither.")
}

/// The states that an embedding has vectors for, in order. Empty in a world that has neither cells nor a list.
pub fn sites(world: &dyn World) -> Vec<State> {
    match (world.grid(), world.places()) {
        (Some(grid), _) => grid.free_cells().map(|(column, row)| Point::centre_of(column, row).into()).collect(),
        (None, StateGeometry::Listed(states)) => states.to_vec(),
        _ => Vec::new(),
    }
}

/// Those that the settings give, or else each site's own coordinates.
pub fn vectors(settings: &Settings, world: &dyn World) -> Vec<Vec<f64>> {
    let given = settings.table(&VECTORS);
    let coordinates = |site: &State| site.0[..world.space().dimension].to_vec();
    if given.is_empty() { sites(world).iter().map(coordinates).collect() } else { given }
}

fn build(settings: &Settings, world: &dyn World) -> Result<Box<dyn Metric>> {
    let (sites, vectors) = (sites(world), vectors(settings, world));
    check(&vectors, sites.len(), if world.grid().is_some() { "open cell" } else { "state" })?;
    let length = vectors[0].len();
    let vector_of: Box<dyn Fn(State) -> _> = match world.grid() {
        Some(grid) => {
            let cells = Cells::new(grid, vectors);
            Box::new(move |state| cells.interpolate(state.into()))
        }
        None => {
            let by_key: FxHashMap<_, _> = sites.iter().map(|site| site.key()).zip(vectors).collect();
            Box::new(move |state| by_key.get(&state.key()).cloned())
        }
    };
    Ok(Box::new(Vectors::new(world, Norm::Euclid, length, vector_of)))
}

fn check(vectors: &[Vec<f64>], sites: usize, site: &str) -> Result<()> {
    if vectors.len() != sites {
        let [given, needed] = [counted(vectors.len(), "vector"), counted(sites, site)];
        return Err(Error::mismatch(format!(
            "metric.vectors has {given}, and the world has {needed}. Give one for each."
        )));
    }
    let length = vectors[0].len();
    if !(1..=MAX_LENGTH).contains(&length) {
        refuse!(
            "Each of metric.vectors must have from 1 to {MAX_LENGTH} numbers, and the first has {}.",
            whole(length)
        );
    }
    for (place, vector) in vectors.iter().enumerate() {
        if vector.len() != length {
            let [place, has] = [whole(place + 1), counted(vector.len(), "number")];
            refuse!(
                "In metric.vectors, vector {place} has {has}, and the first has {length}. All must be equally long."
            );
        }
        if let Some(number) = vector.iter().find(|number| number.abs() > MAX_NUMBER) {
            let [place, limit] = [place + 1, MAX_NUMBER as usize].map(whole);
            refuse!("In metric.vectors, vector {place} has the number {number:e}. The limit is ±{limit}.");
        }
    }
    Ok(())
}

/// Stands for vectors that do not suit the world. The experiment checks its metric, and so is refused.
struct Refused(Error);

impl Metric for Refused {
    fn distance(&self, _a: State, _b: State, _limit: f64) -> f64 {
        f64::INFINITY
    }

    fn check(&self) -> Result<()> {
        Err(self.0.clone())
    }
}

struct Cells {
    grid: Arc<Grid>,
    /// In reading order. A wall's is empty.
    vectors: Vec<Vec<f64>>,
}

impl Cells {
    fn new(grid: Arc<Grid>, of_open_cells: Vec<Vec<f64>>) -> Self {
        let mut vectors = vec![Vec::new(); grid.width * grid.height];
        for ((column, row), vector) in grid.free_cells().zip(of_open_cells) {
            vectors[row * grid.width + column] = vector;
        }
        Self { grid, vectors }
    }

    /// Bilinear, among those of the four nearest centres that are joined to the point's own cell.
    fn interpolate(&self, point: Point) -> Option<Vec<f64>> {
        if !self.grid.is_free(point) {
            return None;
        }
        let (column, row) = (point.x as i32, point.y as i32);
        let offset = point - Point::centre_of(column as usize, row as usize);
        let (beside, beyond) = (column + offset.x.signum() as i32, row + offset.y.signum() as i32);
        let (across, down) = (offset.x.abs(), offset.y.abs());
        let is_open = |column, row| !self.grid.is_wall(column, row);
        let has_way_round = is_open(beside, row) || is_open(column, beyond);
        let corners = [
            (column, row, (1.0 - across) * (1.0 - down)),
            (beside, row, across * (1.0 - down)),
            (column, beyond, (1.0 - across) * down),
            (beside, beyond, if has_way_round { across * down } else { 0.0 }),
        ];
        let joined = || corners.iter().filter(|&&(column, row, _)| is_open(column, row));
        let total: f64 = joined().map(|corner| corner.2).sum();
        let at = |column: i32, row: i32| &self.vectors[row as usize * self.grid.width + column as usize];
        let mut vector = vec![0.0; at(column, row).len()];
        for &(column, row, weight) in joined() {
            vector.iter_mut().zip(at(column, row)).for_each(|(sum, number)| *sum += weight / total * number);
        }
        Some(vector)
    }
}

/// The vectors of a grid whose walls have been redrawn. A cell that was a wall takes the vector of the nearest that was open.
pub fn redrawn(vectors: &[Value], before: &Grid, is_open: impl Fn(usize) -> bool) -> Vec<Value> {
    let (width, cells) = (before.width, before.width * before.height);
    let mut taken = vec![None; cells];
    let mut queue: VecDeque<_> = before.free_cells().map(|(column, row)| row * width + column).collect();
    queue.iter().zip(vectors).for_each(|(&cell, vector)| taken[cell] = Some(vector));
    while let Some(cell) = queue.pop_front() {
        let sideways = [(cell % width > 0).then(|| cell - 1), (cell % width + 1 < width).then_some(cell + 1)];
        for next in sideways.into_iter().chain([cell.checked_sub(width), Some(cell + width)]).flatten() {
            if next < cells && taken[next].is_none() {
                taken[next] = taken[cell];
                queue.push_back(next);
            }
        }
    }
    (0..cells).filter(|&cell| is_open(cell)).filter_map(|cell| taken[cell].cloned()).collect()
}
