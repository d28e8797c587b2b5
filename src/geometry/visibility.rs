//! The outline of a ball, cut to what its centre can see.

use std::f64::consts::{PI, TAU};

use super::{Grid, Norm, Offset, Point};

/// A multiple of eight, so that rays hit the corners of squares and diamonds.
const ARC_RAYS: usize = 64;

/// The points within `radius` of `centre`, as a polygon. With `walls`, only those in sight.
pub fn ball_outline(centre: Point, norm: Norm, radius: f64, walls: Option<&Grid>) -> Vec<Point> {
    let mut angles: Vec<f64> = (0..ARC_RAYS).map(|ray| TAU * ray as f64 / ARC_RAYS as f64 - PI).collect();
    for corner in walls.map(|grid| grid.visible_corners(centre, radius)).unwrap_or_default() {
        let angle = (corner.point - centre).angle();
        angles.extend([angle - 1e-6, angle + 1e-6]);
    }
    angles.sort_by(f64::total_cmp);
    angles.push(angles[0] + TAU);

    let shoot = |angle: f64| {
        let direction = Offset::heading(angle);
        let full = radius / norm.length(direction);
        let length = walls.map_or(full, |grid| grid.cast(centre, direction, full));
        (centre + direction * length, length < full)
    };
    let mut outline = Vec::new();
    for pair in angles.windows(2) {
        let (end, blocked) = shoot(pair[0]);
        push_corner(&mut outline, end);
        if pair[1] - pair[0] > 1e-5 && shoot(pair[1]).1 != blocked {
            // Between these two rays the arc meets a wall.
            let mut before = pair[0];
            let mut after = pair[1];
            for _ in 0..10 {
                let middle = f64::midpoint(before, after);
                *(if shoot(middle).1 == blocked { &mut before } else { &mut after }) = middle;
            }
            push_corner(&mut outline, shoot(before).0);
        }
    }
    outline
}

/// Appends a vertex, in place of the last one if that lies on the way to it.
fn push_corner(outline: &mut Vec<Point>, next: Point) {
    if let [.., before, last] = outline[..]
        && before.distance(last) + last.distance(next) < before.distance(next) + 1e-10
    {
        outline.pop();
    }
    outline.push(next);
}

pub fn polygon_contains(polygon: &[Point], point: Point) -> bool {
    let edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
    let crossed = edges.filter(|(a, b)| {
        (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
    });
    crossed.count() % 2 == 1
}
