//! A lower bound on the distance to the nearest of some cells, everywhere in a grid at once.
//!
//! In the octile norm, shortest paths between lattice vertices run along the lattice, so Dijkstra's
//! search gives their lengths exactly. The triangle inequality extends that to a bound in between.

use std::f64::consts::SQRT_2;

use super::{Grid, Point};
use crate::support::queue::CostQueue;
use crate::support::work::Meter;

/// No offset's Euclidean length is less than its octile length times this: cos(π/8), rounded down.
pub const EUCLID_PER_OCTILE: f64 = 0.923_879_532_511;

/// Octile distances round walls, at every half cell.
pub struct OctileField {
    stride: usize,
    distances: Vec<f64>,
}

impl OctileField {
    /// The sources must be centres of cells.
    pub async fn around(grid: &Grid, sources: &[Point], meter: &Meter) -> Self {
        let stride = 2 * grid.width + 1;
        let mut distances = vec![f64::INFINITY; stride * (2 * grid.height + 1)];
        let mut queue = CostQueue::default();
        for source in sources {
            let vertex = (2.0 * source.y) as usize * stride + (2.0 * source.x) as usize;
            distances[vertex] = 0.0;
            queue.push(0.0, vertex);
        }
        let free_towards = |x: i32, y: i32, dx: i32, dy: i32| {
            !grid.is_wall((x - i32::from(dx < 0)) >> 1, (y - i32::from(dy < 0)) >> 1)
        };
        // Where two walls touch diagonally, nothing gets through.
        let is_pinch = |x: i32, y: i32| {
            let [a, b, c, d] = [(-1, -1), (1, 1), (-1, 1), (1, -1)].map(|(dx, dy)| free_towards(x, y, dx, dy));
            a == b && c == d && a != c
        };
        while let Some((distance, vertex)) = queue.pop() {
            if distance > distances[vertex] {
                continue;
            }
            let x = (vertex % stride) as i32;
            let y = (vertex / stride) as i32;
            for (dx, dy) in [(-1, -1), (1, -1), (-1, 1), (1, 1)] {
                if !free_towards(x, y, dx, dy) {
                    continue;
                }
                for (to_x, to_y, leg) in [(x + dx, y, 0.5), (x, y + dy, 0.5), (x + dx, y + dy, SQRT_2 / 2.0)] {
                    let to = to_y as usize * stride + to_x as usize;
                    if distance + leg < distances[to] && !is_pinch(to_x, to_y) {
                        distances[to] = distance + leg;
                        queue.push(distance + leg, to);
                    }
                }
            }
            meter.spend(15).await;
        }
        Self { stride, distances }
    }

    /// No path from this free point to a source is shorter, in the octile norm. Infinite if there is none.
    pub fn at_least(&self, point: Point) -> f64 {
        let tightest = self.around_point(point).map(|(distance, gap)| distance - gap).reduce(f64::max);
        tightest.map_or(f64::INFINITY, |bound| bound.max(0.0))
    }

    /// An upper bound: the length of a path along the lattice. Unlike the lower bound, it has no false local minima.
    pub fn at_most(&self, point: Point) -> f64 {
        self.around_point(point).map(|(distance, gap)| distance + gap).fold(f64::INFINITY, f64::min)
    }

    /// For each reachable vertex of the point's half cell: its distance from the sources, and from the point.
    fn around_point(&self, point: Point) -> impl Iterator<Item = (f64, f64)> {
        let left = (2.0 * point.x) as usize;
        let top = (2.0 * point.y) as usize;
        let vertices =
            [(left, top), (left + 1, top), (left, top + 1), (left + 1, top + 1)].into_iter().map(move |(x, y)| {
                (
                    self.distances[y * self.stride + x],
                    (Point::new(x as f64 / 2.0, y as f64 / 2.0) - point).octile_length(),
                )
            });
        vertices.filter(|vertex| vertex.0.is_finite())
    }
}
