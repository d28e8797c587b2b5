//! A metric's ball as a shape.

use crate::geometry::{Geodesics, Grid, Point, ball_outline, polygon_contains};
use crate::metric::{Ball, Walls};

/// Finding the outline takes time quadratic in the number of pieces, so a region with more than this has none.
const MAX_OUTLINED: usize = 40;

/// The union of some polygons that all wind the same way.
pub struct Region(pub(super) Vec<Vec<Point>>, Pieces);

#[derive(PartialEq)]
enum Pieces {
    Overlapping,
    /// Closed lines that never cross. One that winds the other way is a hole.
    Borders,
}

impl Region {
    pub fn within(borders: Vec<Vec<Point>>) -> Self {
        Self(borders, Pieces::Borders)
    }

    pub fn ball(centre: Point, ball: Ball, grid: &Grid, geodesics: &mut Geodesics) -> Self {
        let walls = (ball.walls != Walls::Ignored).then_some(grid);
        // No straight line in the maze is longer.
        let longest = (grid.width + grid.height) as f64;
        let mut sources = vec![(centre, 0.0)];
        if ball.walls == Walls::WalkedRound {
            sources.extend(geodesics.corners_within(centre, ball.radius));
        }
        let piece =
            |(from, walked): (Point, f64)| ball_outline(from, ball.norm, (ball.radius - walked).min(longest), walls);
        Self(sources.into_iter().map(piece).collect(), Pieces::Overlapping)
    }

    /// `None` if it misses the square.
    pub fn in_unit_square(centre: Point, ball: Ball) -> Option<Self> {
        let outline = ball_outline(centre, ball.norm, ball.radius.min(3.0), None);
        let clipped = outline.into_iter().map(|point| Point::new(point.x.clamp(0.0, 1.0), point.y.clamp(0.0, 1.0)));
        (-ball.radius..=1.0 + ball.radius)
            .contains(&centre.x)
            .then(|| Self(vec![clipped.collect()], Pieces::Overlapping))
    }

    /// One polygon that fills the union once: the pieces, joined by bridges of no width.
    pub fn fill(&self) -> impl Iterator<Item = Point> {
        self.0.iter().flat_map(|piece| piece.iter().copied().chain([piece[0], self.0[0][0]]))
    }

    /// The parts of the pieces' edges that lie inside no other piece.
    pub fn outline(&self) -> Vec<Vec<Point>> {
        if self.1 == Pieces::Borders {
            return self.0.clone();
        }
        let mut polylines = Vec::<Vec<Point>>::new();
        for piece in self.0.iter().filter(|_| self.0.len() <= MAX_OUTLINED) {
            for (&from, &to) in piece.iter().zip(piece.iter().cycle().skip(1)) {
                let along = to - from;
                let length = from.distance(to).max(1e-9);
                let just_outside =
                    Point::new(from.x + along.y / length * 0.005, from.y - along.x / length * 0.005) + along * 0.5;
                if self.0.len() > 1 && self.0.iter().any(|other| polygon_contains(other, just_outside)) {
                    continue;
                }
                match polylines.last_mut().filter(|polyline| polyline.last() == Some(&from)) {
                    Some(polyline) => polyline.push(to),
                    None => polylines.push(vec![from, to]),
                }
            }
        }
        polylines
    }
}
