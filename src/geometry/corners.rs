//! The corners of walls, and which of them a point can see.

use super::{Grid, Offset, Point};

/// How far a corner's `lookout` is from it: outside the walls' margin, but too near to see anything more.
const STANDOFF: f64 = 1e-7;

/// A grid vertex where the outline of the walls turns.
#[derive(Clone, Copy, Debug)]
pub struct Corner {
    pub point: Point,
    /// A free point just off the corner, from which to test sight.
    pub lookout: Point,
    /// Whether it juts out, so that a shortest path can bend round it.
    pub convex: bool,
}

impl Grid {
    /// The corner at a vertex, as it appears from `viewer`'s side.
    fn corner_at(&self, column: i32, row: i32, viewer: Point) -> Option<Corner> {
        let point = Point::new(column.into(), row.into());
        let wall_towards = |x: f64, y: f64| self.is_wall(column - i32::from(x < 0.0), row - i32::from(y < 0.0));
        let quadrants = [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)];
        let mut walls = quadrants.into_iter().filter(|&(x, y)| wall_towards(x, y));
        if let (Some((x, y)), None) = (walls.next(), walls.next()) {
            return Some(Corner { point, lookout: point + Offset::new(-x, -y) * STANDOFF, convex: true });
        }
        let x = (viewer.x - point.x).signum();
        let y = (viewer.y - point.y).signum();
        let is_nook = wall_towards(-x, y) && wall_towards(x, -y);
        is_nook.then_some(Corner { point, lookout: point + Offset::new(x, y) * STANDOFF, convex: false })
    }

    /// The corners in sight within `radius`. The work grows with the area in sight, not with the grid.
    pub fn visible_corners(&self, from: Point, radius: f64) -> Vec<Corner> {
        let mut vertices = Vec::new();
        for (upright, forward) in [(false, false), (false, true), (true, false), (true, true)] {
            self.sweep(from, radius, upright, forward, &mut vertices);
        }
        vertices.sort_unstable();
        vertices.dedup();
        let corners = vertices.into_iter().filter_map(|(column, row)| self.corner_at(column, row, from));
        corners.filter(|corner| corner.point.distance(from) <= radius && self.sees(from, corner.lookout)).collect()
    }

    /// Shadow casting in one quarter of all directions. It crosses grid lines outward while some range of slopes is
    /// unblocked, and collects the vertices that may be in sight.
    fn sweep(&self, from: Point, radius: f64, upright: bool, forward: bool, vertices: &mut Vec<(i32, i32)>) {
        const SLACK: f64 = 1e-5;
        let (along, aside) = if upright { (from.y, from.x) } else { (from.x, from.y) };
        let oriented = |line: i32, side: i32| if upright { (side, line) } else { (line, side) };
        let mut line = along.floor() as i32 + i32::from(forward);
        let mut open = vec![(-1.0_f64, 1.0_f64)];
        loop {
            let depth = (f64::from(line) - along).abs().max(1e-12);
            if open.is_empty() || depth > radius + SLACK {
                return;
            }
            let mut still_open = Vec::new();
            for (mut low, high) in open {
                for side in (aside + low * depth - SLACK).floor() as i32..=(aside + high * depth + SLACK).floor() as i32
                {
                    vertices.push(oriented(line, side));
                    let (column, row) = oriented(line - i32::from(!forward), side);
                    if self.is_wall(column, row) {
                        still_open.push((low, high.min((f64::from(side) - aside) / depth)));
                        low = low.max((f64::from(side + 1) - aside) / depth);
                    }
                }
                still_open.push((low, high));
            }
            still_open.retain(|(low, high)| low < high);
            open = still_open;
            line += if forward { 1 } else { -1 };
        }
    }
}
