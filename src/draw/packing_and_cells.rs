//! Packings and an agent's cells, over the map.

use plotters::prelude::*;

use super::{Drawn, Map, Pen};
use crate::display::Ink;
use crate::geometry::Offset;
use crate::view::{Challenge, Split};

impl Map {
    /// Our packing as rings, and the user's as dots.
    pub(super) fn challenge<B: DrawingBackend>(&self, pen: &mut Pen<B>, challenge: &Challenge) -> Drawn<B> {
        let palette = self.palette;
        let radius = self.size(0.14, 2.5, 6.0);
        pen.in_bulk(2 * challenge.ours.len(), |pen| {
            challenge.ours.iter().try_for_each(|&point| {
                pen.disc(self.place(point), radius + 1.5, palette.ink(Ink::Run))?;
                pen.disc(self.place(point), radius - 1.0, palette.paper)
            })
        })?;
        for &point in &challenge.theirs {
            pen.dot(self.place(point), radius, palette.ink(Ink::Plain), palette.paper)?;
        }
        for clash in &challenge.clashes {
            let ends = clash.map(|point| self.place(point));
            pen.line(ends, 2.0, palette.ink(Ink::Best))?;
            for end in ends {
                pen.dot(end, radius + 3.0, palette.ink(Ink::Best), palette.paper)?;
                pen.letter("×", end, 2.0 * radius + 4.0, palette.paper)?;
            }
        }
        Ok(())
    }

    /// The cells' borders, and one cell coloured by where the same move leads.
    pub fn split<B: DrawingBackend>(&self, pen: &mut Pen<B>, split: &Split) -> Drawn<B> {
        let palette = self.palette;
        let plain = self.palette.ink(Ink::Plain);
        let colours = [Ink::Run, Ink::Best, Ink::Ghost].map(|ink| palette.ink(ink));
        let strong = split.sources.iter().zip(colours).map(|(points, colour)| (points, colour.mix(0.9)));
        let faint = split.targets.iter().zip(colours).map(|(points, colour)| (points, colour.mix(0.3)));
        let marks = split.sources.iter().chain(&split.targets).chain([&split.borders]).map(Vec::len).sum();
        pen.in_bulk(marks, |pen| {
            for (points, colour) in strong.chain(faint) {
                points.iter().try_for_each(|&point| self.square(pen, point, [split.side; 2], colour))?;
            }
            let between = Offset::new(split.side / 2.0, split.side / 2.0);
            split.borders.iter().try_for_each(|&point| pen.disc(self.place(point + between), 1.0, plain.mix(0.55)))
        })?;
        split.edges.iter().try_for_each(|&edge| pen.line(self.placed(edge), 1.2, plain.mix(0.8)))?;
        split.arrows.iter().try_for_each(|&arrow| pen.arrow(&self.placed(arrow), 2.5, plain))?;
        for (&point, name) in split.labels.iter().zip(["C₁", "C₂", "C₃"]) {
            pen.disc(self.place(point), 12.0, palette.paper)?;
            pen.letter(name, self.place(point), 13.0, plain)?;
        }
        Ok(())
    }
}
