//! What the layers of an agent or of its theorem draw over the map: routes, points, balls, arrows, bars and rings.

use plotters::prelude::*;

use super::map::Map;
use super::pen::{Drawn, Pen};
use crate::geometry::{Offset, Point};
use crate::view::{Glyph, Marks};

impl Map {
    pub(super) fn marks<B: DrawingBackend>(&mut self, pen: &mut Pen<B>, marks: &Marks) -> Drawn<B> {
        let colour = self.palette.ink(marks.ink);
        let width = self.size(0.08, 1.5, 3.0);
        let placed = self.placed(marks.points.iter().copied());
        let mut twos = placed.as_chunks::<2>().0.iter();
        match marks.glyph {
            Glyph::Route => self.route(pen, &marks.points, width, colour),
            Glyph::RouteToTarget => {
                self.route(pen, &marks.points, width * 1.15, colour)?;
                placed.last().map_or(Ok(()), |&target| pen.dot(target, width * 1.3, self.palette.floor, colour))
            }
            Glyph::Dots => pen.in_bulk(2 * placed.len(), |pen| {
                placed.iter().try_for_each(|&at| pen.dot(at, width, colour, self.palette.paper))
            }),
            Glyph::Crosses => self.crosses(pen, &placed, colour),
            Glyph::Patches => {
                let radius = self.size(if placed.len() > 100 { 0.15 } else { 0.42 }, 3.0, 24.0);
                pen.in_bulk(placed.len(), |pen| {
                    placed.iter().try_for_each(|&at| pen.disc(at, radius, colour.mix(0.45)))
                })
            }
            Glyph::Balls => {
                marks.points.iter().try_for_each(|&centre| self.ball_at(pen, centre, colour, 0.08, (1.0, 0.5)))
            }
            Glyph::Arrows => {
                twos.filter(|[from, to]| from != to).try_for_each(|ends| pen.arrow(ends, width * 0.7, colour))
            }
            Glyph::Bars => twos.try_for_each(|&ends| {
                pen.line(ends, width * 0.7, colour)?;
                let cap = |end: Point| [-1.5, 1.5].map(|side| end + Offset::new(side * width, 0.0));
                ends.into_iter().try_for_each(|end| pen.line(cap(end), width * 0.7, colour))
            }),
            Glyph::Rings => {
                let mut named = twos.zip(&marks.names).enumerate();
                named.try_for_each(|(number, (&ends, name))| self.ring(pen, ends, colour, name, number))
            }
        }
    }

    fn route<B: DrawingBackend>(&self, pen: &mut Pen<B>, route: &[Point], width: f64, colour: RGBColor) -> Drawn<B> {
        let period = self.size(0.34, 7.0, 14.0);
        self.polylines(route).iter().try_for_each(|polyline| pen.dashed(polyline, width, period, colour))
    }

    fn crosses<B: DrawingBackend>(&self, pen: &mut Pen<B>, centres: &[Point], colour: RGBColor) -> Drawn<B> {
        let arm = (self.scale.0 / (centres.len() as f64).sqrt() / 7.0).clamp(1.0, 4.0);
        pen.in_bulk(4 * centres.len(), |pen| {
            for &at in centres {
                // A rim in the background colour makes it visible on any heat map.
                for (rim, colour) in [(0.8, self.palette.paper), (0.0, colour)] {
                    for half in [Offset::new(arm + rim, 0.6 + rim), Offset::new(0.6 + rim, arm + rim)] {
                        pen.rectangle(at + half * -1.0, at + half, colour)?;
                    }
                }
            }
            Ok(())
        })
    }
}
