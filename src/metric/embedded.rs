//! Euclidean distance between what an embedding shows of two states.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Ball, Metric, Walls};
use crate::geometry::Norm;
use crate::space::{AXES, State};
use crate::world::Embedding;

/// The cache of embedded states is emptied when it has more than this many.
const MAX_IMAGES: usize = 30_000;

pub struct Embedded {
    embedding: Arc<Embedding>,
    /// By the bits of the state.
    images: RefCell<FxHashMap<[u64; AXES], Rc<[f64]>>>,
}

impl Embedded {
    pub fn new(embedding: Arc<Embedding>) -> Self {
        Self { embedding, images: RefCell::default() }
    }

    fn image(&self, state: State) -> Rc<[f64]> {
        let mut images = self.images.borrow_mut();
        if images.len() > MAX_IMAGES {
            images.clear();
        }
        images.entry(state.0.map(f64::to_bits)).or_insert_with(|| self.embedding.of(state).into()).clone()
    }
}

impl Metric for Embedded {
    fn distance(&self, a: State, b: State, limit: f64) -> f64 {
        // The embedding shortens no distance.
        if a.gap(b) > limit * (1.0 + 1e-9) {
            return f64::INFINITY;
        }
        self.image(a).iter().zip(self.image(b).iter()).map(|(a, b)| (a - b) * (a - b)).sum::<f64>().sqrt()
    }

    fn has_triangle_inequality(&self) -> bool {
        true
    }

    /// The true ball lies inside this one.
    fn ball(&self, radius: f64) -> Option<Ball> {
        Some(Ball { norm: Norm::Euclid, radius, walls: Walls::Ignored })
    }

    fn norm(&self) -> Option<(Norm, f64)> {
        Some((Norm::Euclid, self.embedding.distortion))
    }
}
