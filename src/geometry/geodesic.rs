//! Exact shortest paths round walls: straight lines between the corners that jut out.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::corners::Corner;
use super::{Grid, Point};
use crate::support::queue::CostQueue;

/// The sight cache is emptied when it holds this many entries, about 40 MB.
const CACHE_LIMIT: usize = 2_000_000;

/// A corner's number, and the straight distance to it.
type Sighting = (usize, f64);

/// Answers distance queries. The corner graph is built only where queries go.
pub struct Geodesics {
    grid: Arc<Grid>,
    corners: Vec<Corner>,
    numbers: FxHashMap<(i32, i32), usize>,
    /// By viewpoint: the radius searched, and the corners seen within it.
    sightings: FxHashMap<[u64; 2], (f64, Rc<[Sighting]>)>,
    cached: usize,
    /// The latest source and limit, and the distances from it to corners. Successive queries often share a source.
    source: Option<(Point, f64)>,
    reached: FxHashMap<usize, f64>,
}

impl Geodesics {
    pub fn new(grid: Arc<Grid>) -> Self {
        Self {
            grid,
            corners: Vec::new(),
            numbers: Default::default(),
            sightings: Default::default(),
            cached: 0,
            source: None,
            reached: Default::default(),
        }
    }

    /// The length of the shortest path, which may be reported as infinite if it exceeds `limit`.
    pub fn distance(&mut self, from: Point, to: Point, limit: f64) -> f64 {
        let straight = from.distance(to);
        if straight > limit {
            return f64::INFINITY;
        }
        if self.grid.sees(from, to) {
            return straight;
        }
        if !self.grid.is_free(to) {
            return f64::INFINITY;
        }
        self.search_from(from, limit);
        let last_legs = self.seen_from(to, to, limit);
        let lengths = last_legs.iter().filter_map(|(corner, leg)| Some(self.reached.get(corner)? + leg));
        lengths.filter(|&length| length <= limit).fold(f64::INFINITY, f64::min)
    }

    /// The `lookout` of each corner within `limit`, and the length of the shortest path to it.
    pub fn corners_within(&mut self, from: Point, limit: f64) -> Vec<(Point, f64)> {
        self.search_from(from, limit);
        let corners = self.corners.iter().enumerate();
        corners.filter_map(|(number, corner)| Some((corner.lookout, *self.reached.get(&number)?))).collect()
    }

    /// Dijkstra's search over the corners within `limit`.
    fn search_from(&mut self, from: Point, limit: f64) {
        if self.source.replace((from, limit)) == Some((from, limit)) {
            return;
        }
        self.reached.clear();
        let mut queue = CostQueue::default();
        let mut legs = self.seen_from(from, from, limit);
        let mut so_far = 0.0;
        loop {
            for &(corner, leg) in legs.iter() {
                let length = so_far + leg;
                if length <= limit && self.reached.get(&corner).is_none_or(|&known| length < known) {
                    self.reached.insert(corner, length);
                    queue.push(length, corner);
                }
            }
            let mut waiting = std::iter::from_fn(|| queue.pop());
            let Some((length, number)) = waiting.find(|(length, corner)| *length == self.reached[corner]) else {
                return;
            };
            let corner = self.corners[number];
            legs = self.seen_from(corner.lookout, corner.point, limit);
            so_far = length;
        }
    }

    /// Sight is tested from `lookout`, but lengths are measured from `point`, so they are exact.
    fn seen_from(&mut self, lookout: Point, point: Point, radius: f64) -> Rc<[Sighting]> {
        let key = [lookout.x.to_bits(), lookout.y.to_bits()];
        if let Some((_, seen)) = self.sightings.get(&key).filter(|(searched, _)| *searched >= radius) {
            return seen.clone();
        }
        let in_sight = self.grid.visible_corners(lookout, radius + 1e-6).into_iter().filter(|corner| corner.convex);
        let seen: Rc<[Sighting]> = in_sight.map(|corner| (self.number(corner), corner.point.distance(point))).collect();
        self.cached += seen.len() + 4;
        if self.cached > CACHE_LIMIT {
            self.sightings.clear();
            self.cached = 0;
        }
        self.sightings.insert(key, (radius, seen.clone()));
        seen
    }

    fn number(&mut self, corner: Corner) -> usize {
        *self.numbers.entry((corner.point.x as i32, corner.point.y as i32)).or_insert_with(|| {
            self.corners.push(corner);
            self.corners.len() - 1
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::geometry::{EUCLID_PER_OCTILE, OctileField};
    use crate::support::work::Meter;
    use crate::testing::{self, any_rows, lattice_point};

    #[test]
    fn a_path_bends_round_the_end_of_a_wall_and_not_between_diagonal_walls() {
        let start = Point::new(0.5, 0.5);
        let goal = Point::new(2.5, 0.5);
        let distance = |rows: &[&str]| Geodesics::new(testing::maze(rows).grid.clone()).distance(start, goal, 99.0);
        assert!((distance(&["S#G", ".#.", "..."]) - (1.0 + 2.0 * 2.5_f64.sqrt())).abs() < 1e-12);
        assert_eq!(distance(&["S#G", "..#"]), f64::INFINITY);
    }

    /// Relaxes paths through points just off every grid vertex.
    fn plain_distance(grid: &Grid, from: Point, to: Point) -> f64 {
        let near_lines = |cells: usize| (0..cells).flat_map(|cell| [cell as f64 + 1e-7, cell as f64 + 1.0 - 1e-7]);
        let vertices = near_lines(grid.width).flat_map(|x| near_lines(grid.height).map(move |y| Point::new(x, y)));
        let mut waiting: Vec<_> = vertices.chain([to]).map(|point| (point, f64::INFINITY)).collect();
        let mut settled = (from, 0.0);
        while settled.0 != to {
            for (point, length) in waiting.iter_mut().filter(|(point, _)| grid.sees(settled.0, *point)) {
                *length = length.min(settled.1 + settled.0.distance(*point));
            }
            waiting.sort_by(|a, b| b.1.total_cmp(&a.1));
            settled = waiting.pop().unwrap();
        }
        settled.1
    }

    proptest! {
        #![proptest_config(testing::cases(300))]
        #[test]
        fn distances_match_a_plain_search_and_the_octile_field_bounds_them(rows in any_rows(), from in lattice_point()) {
            let maze = testing::maze(&rows);
            let grid = maze.grid.clone();
            let goal = maze.goals[0];
            if grid.is_free(from) {
                let found = Geodesics::new(grid.clone()).distance(from, goal, 99.0);
                let plain = plain_distance(&grid, from, goal);
                prop_assert!(found == plain || (found - plain).abs() < 1e-5, "{found} against {plain}");
                let meter = Meter::default();
                let bound = meter.finish(OctileField::around(&grid, &[goal], &meter)).at_least(from);
                prop_assert!(bound * EUCLID_PER_OCTILE <= found + 1e-9, "{bound} against {found}");
                prop_assert!(bound >= found - 1.5, "{bound} is too loose for {found}");
            }
        }
    }
}
