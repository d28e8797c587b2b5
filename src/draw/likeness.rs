//! The balls of a metric between vectors. They have no formula, so small squares of the floor are tried one by one.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::region::Region;
use crate::geometry::{Grid, Norm, Offset, Point};
use crate::metric::{PairMetric, TOLERANCE};

/// The floor is cut into about this many squares, and a cell into at most 8 × 8.
const SQUARES: f64 = 8000.0;
const MAX_SIDE: f64 = 8.0;

/// A square by its column and row, or the corner at its top left.
type Square = [i32; 2];

struct Cell {
    centre: Rc<[f64]>,
    /// No square's vector is further than this from the centre's.
    spread: f64,
    squares: Vec<(Square, Rc<[f64]>)>,
}

pub struct Likeness {
    norm: Norm,
    /// Squares along a cell's side.
    side: i32,
    cells: Vec<Cell>,
    /// In squares.
    size: [i32; 2],
}

impl Likeness {
    /// In a gridworld only the centres are states, so each cell is one square.
    pub fn new(metric: &PairMetric, grid: &Grid) -> Option<Self> {
        let (norm, _) = metric.vectors()?;
        let finest = if metric.space().is_listed { 1.0 } else { MAX_SIDE };
        let side = (SQUARES / grid.free_count() as f64).sqrt().clamp(1.0, finest) as i32;
        let cell = |(column, row): (usize, usize)| {
            let centre = metric.vector(Point::centre_of(column, row).into())?;
            let square = |place: i32| {
                let square = [column as i32 * side + place % side, row as i32 * side + place / side];
                let [x, y] = square.map(|edge| (f64::from(edge) + 0.5) / f64::from(side));
                Some((square, metric.vector(Point::new(x, y).into())?))
            };
            let squares: Vec<_> = (0..side * side).filter_map(square).collect();
            let spread = squares.iter().map(|square| norm.between(&centre, &square.1)).fold(0.0, f64::max);
            Some(Cell { centre, spread, squares })
        };
        let size = [grid.width, grid.height].map(|cells| cells as i32 * side);
        Some(Self { norm, side, cells: grid.free_cells().filter_map(cell).collect(), size })
    }

    /// The squares whose middles are within the radius of a vector. The radius is not scaled.
    pub fn ball(&self, vector: &[f64], radius: f64) -> Option<Region> {
        let limit = radius + TOLERANCE;
        let mut inside = Vec::new();
        for cell in &self.cells {
            // By the triangle inequality, most cells are wholly in or wholly out.
            let distance = self.norm.between(vector, &cell.centre);
            if distance - cell.spread <= limit {
                let is_in = |own: &[f64]| distance + cell.spread <= limit || self.norm.between(vector, own) <= limit;
                inside.extend(cell.squares.iter().filter(|square| is_in(&square.1)).map(|square| square.0));
            }
        }
        let in_cells =
            |[x, y]: Square| Point::default() + Offset::new(x.into(), y.into()) * (1.0 / f64::from(self.side));
        let loops = self.borders(&inside).into_iter().map(|corners| corners.into_iter().map(in_cells).collect());
        (!inside.is_empty()).then(|| Region::within(loops.collect()))
    }

    /// The closed lines round some squares. Those round a hole wind the other way.
    fn borders(&self, squares: &[Square]) -> Vec<Vec<Square>> {
        // With a margin, so that every square has four neighbours.
        let place = |[x, y]: Square| ((y + 1) * (self.size[0] + 2) + x + 1) as usize;
        let mut is_inside = vec![false; place(self.size) + 1];
        squares.iter().for_each(|&square| is_inside[place(square)] = true);
        let mut edges = BTreeMap::<Square, Vec<Square>>::new();
        for &[x, y] in squares {
            let corners = [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1], [x, y]];
            for (ends, beyond) in corners.windows(2).zip([[x, y - 1], [x + 1, y], [x, y + 1], [x - 1, y]]) {
                if !is_inside[place(beyond)] {
                    edges.entry(ends[0]).or_default().push(ends[1]);
                }
            }
        }
        let mut loops = Vec::new();
        for first in edges.keys().copied().collect::<Vec<_>>() {
            let mut corners = vec![first];
            while let Some(next) = edges.get_mut(&corners[corners.len() - 1]).and_then(Vec::pop) {
                if let [.., before, _] = corners[..]
                    && (before[0] == next[0] || before[1] == next[1])
                {
                    corners.pop();
                }
                corners.push(next);
            }
            loops.extend((corners.len() > 1).then_some(corners));
        }
        loops
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::geometry::polygon_contains;
    use crate::support::work::Meter;
    use crate::testing;

    #[test]
    fn a_ball_holds_just_the_squares_that_are_within_its_radius() {
        let rows = ["S....#...", ".##..#.#.", ".##......", "....#...G"];
        for metric in
            [json!({"kind": "camera"}), json!({"kind": "camera", "walls": "bare"}), json!({"kind": "embedding"})]
        {
            let experiment = testing::experiment(json!({"world": {"rows": rows}, "metric": metric}));
            let (metric, grid) = (experiment.build_metric(Meter::default()), experiment.grid().unwrap());
            let likeness = Likeness::new(&metric, &grid).unwrap();
            for (centre, radius) in [(Point::new(0.4, 1.3), 0.7), (Point::new(3.3, 2.1), 3.5)] {
                let ball = likeness.ball(&metric.vector(centre.into()).unwrap(), radius).unwrap();
                for square in 0..72 * 32 {
                    let [x, y] = [square % 72, square / 72].map(|edge| (f64::from(edge) + 0.5) / 8.0);
                    let point = Point::new(x, y);
                    let is_drawn = ball.0.iter().filter(|border| polygon_contains(border, point)).count() % 2 == 1;
                    assert_eq!(is_drawn, metric.between_states(centre.into(), point.into(), f64::MAX) <= radius);
                }
            }
        }
    }
}
