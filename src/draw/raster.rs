//! An image in memory. A browser's canvas takes microseconds over each call, so thousands of small marks
//! are drawn here and handed over in one piece.

use std::ops::Range;

use plotters_backend::BackendColor;

use crate::geometry::{Offset, Point};

/// A long leg is drawn in pieces of this many pixels, so that its cost follows its length and not the box round it.
const PIECE: f64 = 8.0;

/// All lengths are in device pixels.
pub struct Raster {
    pub width: usize,
    height: usize,
    /// Red, green, blue and opacity, in reading order.
    pixels: Vec<[u8; 4]>,
    drawn_rows: Range<usize>,
}

impl Raster {
    pub(super) fn new(width: usize, height: usize) -> Self {
        Self { width, height, pixels: vec![[0; 4]; width * height], drawn_rows: height..0 }
    }

    /// The first row that has been drawn in, and the bytes from there to the last.
    pub fn drawn(&self) -> Option<(usize, &[u8])> {
        let Range { start, end } = self.drawn_rows;
        (start < end).then(|| (start, self.pixels[start * self.width..end * self.width].as_flattened()))
    }

    /// The columns and rows of the pixels that meet a box. The rows are recorded as drawn.
    fn touch(&mut self, from: Point, to: Point) -> [Range<usize>; 2] {
        let span = |a: f64, b: f64, size: usize| (a.min(b) as usize).min(size)..(a.max(b).ceil() as usize).min(size);
        let columns = span(from.x, to.x, self.width);
        let rows = span(from.y, to.y, self.height);
        if columns.is_empty() || rows.is_empty() {
            return [0..0, 0..0];
        }
        self.drawn_rows = self.drawn_rows.start.min(rows.start)..self.drawn_rows.end.max(rows.end);
        [columns, rows]
    }

    /// The corners must be whole numbers.
    pub(super) fn rectangle(&mut self, from: Point, to: Point, colour: BackendColor) {
        let [columns, rows] = self.touch(from, to);
        let ink = with_coverage(colour, 1.0);
        for row in rows {
            self.pixels[row * self.width..][columns.clone()].iter_mut().for_each(|pixel| *pixel = over(ink, *pixel));
        }
    }

    pub(super) fn disc(&mut self, centre: Point, radius: f64, colour: BackendColor) {
        self.capsule([centre; 2], radius, colour, over);
    }

    /// With round ends and joins. It is no darker where it crosses itself, and so needs an empty raster.
    pub(super) fn line(&mut self, points: &[Point], width: f64, colour: BackendColor) {
        let darker = |ink: [u8; 4], below: [u8; 4]| if ink[3] > below[3] { ink } else { below };
        for leg in points.windows(2) {
            let pieces = (leg[0].distance(leg[1]) / PIECE).ceil().max(1.0);
            for piece in (0..pieces as u32).map(f64::from) {
                let ends = [piece, piece + 1.0].map(|end| leg[0] + (leg[1] - leg[0]) * (end / pieces));
                self.capsule(ends, width / 2.0, colour, darker);
            }
        }
    }

    /// The points within `radius` of a segment, with an edge that fades over one pixel.
    fn capsule(
        &mut self,
        [from, to]: [Point; 2],
        radius: f64,
        colour: BackendColor,
        mix: impl Fn([u8; 4], [u8; 4]) -> [u8; 4],
    ) {
        let along = to - from;
        let reach = radius + 0.5;
        let [columns, rows] = self.touch(
            Point::new(from.x.min(to.x) - reach, from.y.min(to.y) - reach),
            Point::new(from.x.max(to.x) + reach, from.y.max(to.y) + reach),
        );
        let dot = |a: Offset, b: Offset| a.x * b.x + a.y * b.y;
        let per_length = 1.0 / dot(along, along).max(1e-12);
        for row in rows {
            for column in columns.clone() {
                let centre = Point::centre_of(column, row);
                let away = centre - (from + along * (dot(centre - from, along) * per_length).clamp(0.0, 1.0));
                if dot(away, away) < reach * reach {
                    let share = reach - dot(away, away).sqrt();
                    let pixel = &mut self.pixels[row * self.width + column];
                    *pixel = mix(with_coverage(colour, share.clamp(0.0, 1.0)), *pixel);
                }
            }
        }
    }
}

fn with_coverage(BackendColor { alpha, rgb }: BackendColor, share: f64) -> [u8; 4] {
    [rgb.0, rgb.1, rgb.2, (255.0 * alpha * share + 0.5) as u8]
}

fn over(ink: [u8; 4], below: [u8; 4]) -> [u8; 4] {
    if ink[3] == 255 || below[3] == 0 {
        return ink;
    }
    let upper = 255 * u32::from(ink[3]);
    let lower = u32::from(255 - ink[3]) * u32::from(below[3]);
    let mixed =
        |channel: usize| (u32::from(ink[channel]) * upper + u32::from(below[channel]) * lower) / (upper + lower);
    [mixed(0), mixed(1), mixed(2), (upper + lower + 127) / 255].map(|level| level as u8)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing;

    const SIDE: usize = 24;
    const HALF_RED: BackendColor = BackendColor { alpha: 0.5, rgb: (255, 0, 0) };

    fn any_point() -> impl Strategy<Value = Point> {
        (-10.0..34.0, -10.0..34.0).prop_map(|(x, y)| Point::new(x, y))
    }

    proptest! {
        #![proptest_config(testing::cases(60))]
        #[test]
        fn a_line_covers_the_pixels_near_it_once(points in prop::collection::vec(any_point(), 2..6), width in 1.0..6.0) {
            let mut raster = Raster::new(SIDE, SIDE);
            raster.line(&points, width, HALF_RED);
            let along = |leg: &[Point]| (0..=1000).map(|part| leg[0] + (leg[1] - leg[0]) * (f64::from(part) / 1000.0)).collect::<Vec<_>>();
            let dense: Vec<_> = points.windows(2).flat_map(along).collect();
            for (place, pixel) in raster.pixels.iter().enumerate() {
                let centre = Point::centre_of(place % SIDE, place / SIDE);
                let distance = dense.iter().map(|point| point.distance(centre)).fold(f64::MAX, f64::min);
                prop_assert!((f64::from(pixel[3]) - 127.5 * (width / 2.0 + 0.5 - distance).clamp(0.0, 1.0)).abs() < 2.0);
                prop_assert!(pixel[3] == 0 || raster.drawn_rows.contains(&(place / SIDE)));
            }
        }
    }

    #[test]
    fn marks_are_laid_over_each_other_and_only_their_rows_are_handed_over() {
        let mut raster = Raster::new(2, 5);
        raster.disc(Point::new(-9.0, 1.0), 2.0, HALF_RED);
        assert!(raster.drawn().is_none());
        raster.rectangle(Point::new(-3.0, 2.0), Point::new(1.0, 3.0), BackendColor { alpha: 1.0, rgb: (0, 0, 255) });
        raster.rectangle(Point::new(0.0, 2.0), Point::new(9.0, 3.0), HALF_RED);
        assert_eq!(raster.drawn(), Some((2, &[128, 0, 127, 255, 255, 0, 0, 128][..])));
    }
}
