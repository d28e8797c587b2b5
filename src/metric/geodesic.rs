//! The length of the shortest path round the walls.

use std::cell::RefCell;

use super::{Ball, Metric, MetricKind, Walls, needs_walls, walls_of};
use crate::geometry::{Geodesics, Norm};
use crate::space::State;

pub const KIND: MetricKind =
    MetricKind::new("geodesic", "Geodesic", "The length of the shortest path round the walls.", |_, world| {
        Box::new(Geodesic(RefCell::new(Geodesics::new(walls_of(world)))))
    })
    .objection(needs_walls);

struct Geodesic(RefCell<Geodesics>);

impl Metric for Geodesic {
    fn distance(&self, a: State, b: State, limit: f64) -> f64 {
        self.0.borrow_mut().distance(a.into(), b.into(), limit)
    }

    fn has_triangle_inequality(&self) -> bool {
        true
    }

    fn ball(&self, radius: f64) -> Option<Ball> {
        Some(Ball { norm: Norm::Euclid, radius, walls: Walls::WalkedRound })
    }
}
