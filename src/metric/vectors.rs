//! A metric that gives each state a vector, and measures between those. The camera and the embedding are two.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Metric, walls_of};
use crate::geometry::{Grid, Norm};
use crate::space::{AXES, State};
use crate::world::World;

/// The cache of vectors is emptied when it holds about this many numbers.
const MAX_CACHED: usize = 6_000_000;
/// What a cached vector costs besides its own numbers, in numbers.
const OVERHEAD: usize = 10;

/// `None` for a state that has no vector, such as a point inside a wall.
type VectorOf = Box<dyn Fn(State) -> Option<Vec<f64>>>;
type Cache = FxHashMap<[u64; AXES], Option<Rc<[f64]>>>;

pub struct Vectors {
    vector_of: VectorOf,
    norm: Norm,
    length: usize,
    walls: Option<Arc<Grid>>,
    /// By the bits of the state.
    cache: RefCell<Cache>,
}

impl Vectors {
    pub fn new(world: &dyn World, norm: Norm, length: usize, vector_of: VectorOf) -> Self {
        let walls = world.grid().map(|_| walls_of(world));
        Self { vector_of, norm, length, walls, cache: RefCell::default() }
    }

    fn between(&self, a: State, of_a: Option<&[f64]>, b: State) -> f64 {
        match (of_a, self.vector(b)) {
            (Some(of_a), Some(of_b)) => self.norm.between(of_a, &of_b),
            // The state in which a discount ends an episode has no vector either, and is in no wall.
            _ if a.key() == b.key() && self.walls.as_ref().is_none_or(|walls| walls.is_free(a.into())) => 0.0,
            _ => f64::INFINITY,
        }
    }
}

impl Metric for Vectors {
    fn distance(&self, a: State, b: State, _limit: f64) -> f64 {
        self.between(a, self.vector(a).as_deref(), b)
    }

    fn distances(&self, from: State, to: &[State], _limit: f64, row: &mut Vec<f64>) {
        let vector = self.vector(from);
        row.extend(to.iter().map(|&other| self.between(from, vector.as_deref(), other)));
    }

    fn has_triangle_inequality(&self) -> bool {
        true
    }

    fn vectors(&self) -> Option<(Norm, usize)> {
        Some((self.norm, self.length))
    }

    fn vector(&self, state: State) -> Option<Rc<[f64]>> {
        let mut cache = self.cache.borrow_mut();
        if cache.len() * (self.length + OVERHEAD) > MAX_CACHED {
            cache.clear();
        }
        cache.entry(state.0.map(f64::to_bits)).or_insert_with(|| (self.vector_of)(state).map(Rc::from)).clone()
    }
}
