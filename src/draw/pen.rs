//! Drawing in CSS pixels on a plotters backend.
//!
//! Plotters' coordinates are whole numbers, which would make curves wobble. So the backend is
//! addressed in fractions of a device pixel, and its owner scales the result down.

use std::f64::consts::TAU;

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters_backend::{BackendCoord, DrawingErrorKind};

use super::Raster;
use crate::geometry::{Offset, Point};

const FONT: &str = "Inter, system-ui, sans-serif";
/// About as many rectangles as a canvas can draw in one frame.
const MAX_RECTANGLES: usize = 3000;
/// More marks than this, or vertices of one line, are quicker through a [`Raster`].
const MAX_MARKS: usize = 600;
const MAX_VERTICES: usize = 1200;
/// On a screen, a vertex within this many device pixels of the one before is left out.
const GRAIN: f64 = 0.75;
/// The same in CSS pixels, for a line that has too many vertices even so.
const COARSE_GRAIN: f64 = 2.0;

pub type Drawn<B, T = ()> = Result<T, DrawingErrorKind<<B as DrawingBackend>::ErrorType>>;

pub struct Pen<B> {
    backend: B,
    /// The drawing's size in CSS pixels.
    pub width: f64,
    pub height: f64,
    pixel_ratio: f64,
    /// For a backend that has a quicker way to fill many small cells than a rectangle for each.
    pub stamp: Option<Box<dyn Fn(Stencil)>>,
    /// Hands an image to a backend of pixels. A backend without it gets every mark and vertex separately.
    pub paste: Option<Box<dyn Fn(Raster)>>,
    /// Takes the discs and rectangles during [`Self::in_bulk`].
    raster: Option<Raster>,
}

/// A grid of cells, some of which are to be filled.
pub struct Stencil {
    /// In device pixels.
    pub corner: Point,
    pub side: f64,
    pub width: usize,
    /// In reading order.
    pub is_filled: Vec<bool>,
    pub colour: RGBColor,
}

impl<B: DrawingBackend> Pen<B> {
    /// Backend units in one device pixel.
    pub const FINENESS: f64 = 8.0;

    pub fn new(backend: B, width: f64, height: f64, pixel_ratio: f64) -> Self {
        Self { backend, width, height, pixel_ratio, stamp: None, paste: None, raster: None }
    }

    fn units(&self, length: f64) -> f64 {
        (length * self.pixel_ratio * Self::FINENESS).round()
    }

    fn at(&self, point: Point) -> BackendCoord {
        (self.units(point.x) as i32, self.units(point.y) as i32)
    }

    fn in_pixels(&self, point: Point) -> Point {
        Point::new(point.x * self.pixel_ratio, point.y * self.pixel_ratio)
    }

    fn vertices(&self, points: impl IntoIterator<Item = Point>) -> Vec<Point> {
        let points = points.into_iter().collect();
        if self.paste.is_some() { thinned(points, GRAIN / self.pixel_ratio) } else { points }
    }

    fn blank(&self) -> Raster {
        let [width, height] = [self.width, self.height].map(|length| (length * self.pixel_ratio).round() as usize);
        Raster::new(width, height)
    }

    /// Runs `draw`, which makes about `count` discs or rectangles. If they are many, they go through a [`Raster`].
    pub fn in_bulk(&mut self, count: usize, draw: impl FnOnce(&mut Self) -> Drawn<B>) -> Drawn<B> {
        self.raster = (self.paste.is_some() && count > MAX_MARKS).then(|| self.blank());
        let drawn = draw(self);
        if let (Some(raster), Some(paste)) = (self.raster.take(), &self.paste) {
            paste(raster);
        }
        drawn
    }

    /// Edges fall on device pixels, so rectangles are sharp and meet without seams.
    pub fn rectangle(&mut self, top_left: Point, bottom_right: Point, colour: impl Color) -> Drawn<B> {
        let corners = [top_left, bottom_right].map(|corner| self.in_pixels(corner));
        if let Some(raster) = &mut self.raster {
            let [from, to] = corners.map(|corner| Point::new(corner.x.round(), corner.y.round()));
            raster.rectangle(from, to, colour.to_backend_color());
            return Ok(());
        }
        let snap = |length: f64| (length.round() * Self::FINENESS) as i32;
        let [from, to] = corners.map(|corner| (snap(corner.x), snap(corner.y)));
        self.backend.draw_rect(from, to, &colour.filled(), true)
    }

    /// Takes the stencil in CSS pixels. Without a `stamp`, each unbroken run of a row is one rectangle.
    pub fn stencil(&mut self, stencil: Stencil) -> Drawn<B> {
        let Stencil { corner, side, width, colour, .. } = stencil;
        let runs = stencil.is_filled.windows(2).filter(|pair| pair[0] != pair[1]).count() / 2;
        if let Some(stamp) = self.stamp.as_ref().filter(|_| runs > MAX_RECTANGLES) {
            let ratio = self.pixel_ratio;
            stamp(Stencil { corner: Point::new(corner.x * ratio, corner.y * ratio), side: side * ratio, ..stencil });
            return Ok(());
        }
        let at = |column: usize, row: usize| corner + Offset::new(column as f64, row as f64) * side;
        for (row, cells) in stencil.is_filled.chunks(width.max(1)).enumerate() {
            let mut column = 0;
            for run in cells.chunk_by(|a, b| a == b) {
                if run[0] {
                    self.rectangle(at(column, row), at(column + run.len(), row + 1), colour)?;
                }
                column += run.len();
            }
        }
        Ok(())
    }

    pub fn polygon(&mut self, points: impl IntoIterator<Item = Point>, colour: impl Color) -> Drawn<B> {
        let vertices: Vec<_> = self.vertices(points).into_iter().map(|point| self.at(point)).collect();
        self.backend.fill_polygon(vertices, &colour.filled())
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = Point>, width: f64, colour: impl Color) -> Drawn<B> {
        let points = self.vertices(points);
        if let Some(paste) = self.paste.as_ref().filter(|_| points.len() > MAX_VERTICES) {
            let mut raster = self.blank();
            let points = Vec::from_iter(thinned(points, COARSE_GRAIN).into_iter().map(|point| self.in_pixels(point)));
            raster.line(&points, width * self.pixel_ratio, colour.to_backend_color());
            paste(raster);
            return Ok(());
        }
        let mut vertices: Vec<_> = points.into_iter().map(|point| self.at(point)).collect();
        vertices.dedup();
        self.backend.draw_path(vertices, &colour.stroke_width(self.units(width) as u32))
    }

    /// Each leg is dashed by itself, so dashes stay put as a plan is used up, and a leg that is
    /// walked to and fro stays dashed.
    pub fn dashed(&mut self, points: &[Point], width: f64, period: f64, colour: impl Color + Copy) -> Drawn<B> {
        for leg in points.windows(2) {
            let dashes = (leg[0].distance(leg[1]) / period).round().max(1.0);
            let along = |dash: f64| leg[0] + (leg[1] - leg[0]) * (dash / dashes);
            for dash in (0..dashes as u32).map(f64::from) {
                self.line([along(dash + 0.3), along(dash + 0.7)], width, colour)?;
            }
        }
        Ok(())
    }

    /// A dashed curve, whose dashes run on across its many short legs.
    pub fn dashed_curve(&mut self, points: &[Point], width: f64, period: f64, colour: impl Color + Copy) -> Drawn<B> {
        let mut travelled = 0.0;
        for leg in points.windows(2).filter(|leg| leg[0] != leg[1]) {
            let from = travelled / period;
            let to = (travelled + leg[0].distance(leg[1])) / period;
            let along = |phase: f64| leg[0] + (leg[1] - leg[0]) * ((phase.clamp(from, to) - from) / (to - from));
            for dash in (from as u32..=to as u32).map(f64::from).filter(|dash| dash + 0.5 > from) {
                self.line([along(dash), along(dash + 0.5)], width, colour)?;
            }
            travelled = to * period;
        }
        Ok(())
    }

    /// A line of at least two points, with a head at its end.
    pub fn arrow(&mut self, points: &[Point], width: f64, colour: RGBColor) -> Drawn<B> {
        let [.., before, tip] = *points else { return Ok(()) };
        let barb = |turn: f64| tip + Offset::heading((before - tip).angle() + turn) * (3.6 * width);
        self.line(points.iter().copied().chain([barb(0.45), tip, barb(-0.45)]), width, colour)
    }

    pub fn disc(&mut self, centre: Point, radius: f64, colour: impl Color) -> Drawn<B> {
        let pixel = self.in_pixels(centre);
        if let Some(raster) = &mut self.raster {
            raster.disc(pixel, radius * self.pixel_ratio, colour.to_backend_color());
            return Ok(());
        }
        self.backend.draw_circle(self.at(centre), self.units(radius) as u32, &colour.filled(), true)
    }

    /// A disc with a rim, which lifts it off whatever is below.
    pub fn dot(&mut self, centre: Point, radius: f64, colour: RGBColor, rim: RGBColor) -> Drawn<B> {
        self.disc(centre, radius + (radius * 0.3).min(2.0), rim)?;
        self.disc(centre, radius, colour)
    }

    pub fn label(&mut self, text: &str, at: Point, size: f64, align: HPos, colour: RGBColor) -> Drawn<B> {
        self.write(text, at, size, FontStyle::Normal, align, colour)
    }

    /// Reads upward.
    pub fn upright_label(&mut self, text: &str, centre: Point, size: f64, colour: RGBColor) -> Drawn<B> {
        let font = FontDesc::new(FontFamily::Name(FONT), self.units(size), FontStyle::Normal)
            .transform(FontTransform::Rotate270);
        self.backend.draw_text(text, &font.color(&colour).pos(Pos::new(HPos::Center, VPos::Center)), self.at(centre))
    }

    pub fn letter(&mut self, text: &str, centre: Point, size: f64, colour: RGBColor) -> Drawn<B> {
        self.write(text, centre, size, FontStyle::Bold, HPos::Center, colour)
    }

    fn write(&mut self, text: &str, at: Point, size: f64, style: FontStyle, align: HPos, colour: RGBColor) -> Drawn<B> {
        let font = FontDesc::new(FontFamily::Name(FONT), self.units(size), style);
        // Capitals and digits sit a little above the middle of their line.
        let anchor = self.at(Point::new(at.x, at.y + size * 0.06));
        self.backend.draw_text(text, &font.color(&colour).pos(Pos::new(align, VPos::Center)), anchor)
    }
}

/// A circle as a closed line with this many sides.
pub(super) fn circle(centre: Point, radius: f64, sides: u32) -> impl Iterator<Item = Point> {
    (0..=sides).map(move |corner| centre + Offset::heading(TAU * f64::from(corner) / f64::from(sides)) * radius)
}

/// Without the points that are within `grain` of the last one kept. Both ends stay.
pub(super) fn thinned(mut points: Vec<Point>, grain: f64) -> Vec<Point> {
    let last = points.pop();
    points.dedup_by(|point, kept| point.distance(*kept) < grain);
    points.extend(last);
    points
}
