//! Annotations on the map: the Q values at the pointer and the samples that set them, a backup, and named rings.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::pen::circle;
use super::{Drawn, Map, Pen};
use crate::display::Ink;
use crate::geometry::{Offset, Point};
use crate::support::text::figure;
use crate::view::Explanation;

/// With more actions than this, only the best is labelled.
const MAX_LABELS: usize = 12;

impl Map {
    pub(super) fn explanation<B: DrawingBackend>(&self, pen: &mut Pen<B>, explanation: &Explanation) -> Drawn<B> {
        let palette = self.palette;
        let spokes = &explanation.spokes;
        let centre = self.place(explanation.at);
        let best =
            (0..spokes.len()).fold(0, |best, action| if spokes[action].q > spokes[best].q { action } else { best });
        let is_named = spokes.iter().any(|spoke| !spoke.name.is_empty());
        let radius = if spokes.len() == 1 {
            22.0
        } else {
            7.0 * spokes.len().clamp(7, MAX_LABELS) as f64 + if is_named { 14.0 } else { 4.0 }
        };
        // The ring of labels is shifted as a whole, so that it stays on the map.
        let inside = |at: f64, size: f64, margin: f64| at.min(size - radius - margin).max(radius + margin);
        let hub = Point::new(
            inside(centre.x, pen.width, if is_named { 40.0 } else { 24.0 }),
            inside(centre.y, pen.height, 12.0),
        );
        let shown = spokes.iter().enumerate().filter(|&(action, _)| spokes.len() <= MAX_LABELS || action == best);
        let labels: Vec<_> =
            shown.map(|(_, spoke)| (spoke, hub + Offset::new(spoke.heading.x, spoke.heading.y) * radius)).collect();
        for &(spoke, at) in &labels {
            if let Some(sample) = spoke.sample.map(|sample| self.place(sample)) {
                pen.line([at, sample], 3.0, palette.paper.mix(0.6))?;
                pen.line([at, sample], 1.25, palette.ink(Ink::Plain))?;
                pen.dot(sample, 3.0, palette.ink(Ink::Plain), palette.paper)?;
            }
        }
        for (spoke, at) in labels {
            let (background, text) = if spoke.q >= spokes[best].q - 1e-5 && spokes.len() > 1 {
                (palette.ink(Ink::Plain), palette.paper)
            } else {
                (palette.paper, palette.ink(Ink::Plain))
            };
            let label = if is_named { format!("{}: {}", spoke.name, figure(spoke.q)) } else { figure(spoke.q) };
            self.pill(pen, &label, at, background, text)?;
        }
        Ok(())
    }

    /// A dashed line from the pair to its sample, which is in a ring, and an arrow to where the sample led.
    pub(super) fn backup<B: DrawingBackend>(&self, pen: &mut Pen<B>, places: [Point; 3]) -> Drawn<B> {
        let [pair, sample, next] = places.map(|point| self.place(point));
        let colour = self.palette.ink(Ink::Best);
        let radius = self.size(0.42, 8.0, 25.0);
        pen.line(circle(sample, radius, 32), 5.0, self.palette.paper)?;
        pen.line(circle(sample, radius, 32), 3.0, colour)?;
        pen.dashed(&[pair, sample], 2.5, 8.0, colour)?;
        if sample.distance(next) > 1.0 { pen.arrow(&[sample, next], 3.0, colour) } else { Ok(()) }
    }

    /// Two places that may be very near each other, in a ring. Labels go to either side by turns, as `number` says.
    pub(super) fn ring<B: DrawingBackend>(
        &self,
        pen: &mut Pen<B>,
        [from, to]: [Point; 2],
        colour: RGBColor,
        name: &str,
        number: usize,
    ) -> Drawn<B> {
        let palette = self.palette;
        let middle = from + (to - from) * 0.5;
        let radius = from.distance(to) / 2.0 + 9.0;
        pen.line(circle(middle, radius, 48), 4.5, palette.paper)?;
        pen.line(circle(middle, radius, 48), 2.5, colour)?;
        [from, to].into_iter().try_for_each(|end| pen.dot(end, 2.5, palette.ink(Ink::Plain), palette.paper))?;
        // Toward the middle of the picture, and apart from each other.
        let inward = (Point::new(pen.width / 2.0, pen.height / 2.0) - middle).angle()
            + if number.is_multiple_of(2) { -0.7 } else { 0.7 };
        self.pill(pen, name, middle + Offset::heading(inward) * (radius + 12.0), palette.paper, palette.ink(Ink::Plain))
    }

    fn pill<B: DrawingBackend>(
        &self,
        pen: &mut Pen<B>,
        label: &str,
        at: Point,
        background: RGBColor,
        text: RGBColor,
    ) -> Drawn<B> {
        let half = 2.9 * label.chars().count() as f64 - 2.0;
        let ends = [-half, half].map(|across| at + Offset::new(across, 0.0));
        pen.line(ends, 19.0, self.palette.label)?;
        pen.line(ends, 17.0, background)?;
        pen.label(label, at, 11.5, HPos::Center, text)
    }
}
