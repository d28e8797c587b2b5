//! The agent: a face that looks the way it last moved, so that nothing else on the map can be taken for it.

use plotters::prelude::*;

use super::{Drawn, Map, Pen};
use crate::display::Ink;
use crate::geometry::{Offset, Point};

/// In CSS pixels. A smaller agent has no room for eyes.
const SMALLEST_FACE: f64 = 6.0;
const PUPIL: RGBColor = RGBColor(0x1b, 0x20, 0x33);

impl Map {
    /// Draws the agent at the end of its path.
    pub(super) fn agent<B: DrawingBackend>(&self, pen: &mut Pen<B>, path: &[Point], mood: Ink) -> Drawn<B> {
        let Some(at) = path.last().map(|&last| self.place(last)) else { return Ok(()) };
        let colour = self.palette.ink(mood);
        let radius = self.size(0.34, 4.5, 20.0);
        pen.disc(at, radius * 1.65, colour.mix(0.22))?;
        pen.dot(at, radius, colour, self.palette.paper)?;
        if radius < SMALLEST_FACE {
            return Ok(());
        }
        let before = path.iter().rev().take(8).map(|&point| self.place(point)).find(|point| point.distance(at) > 0.5);
        let gaze = before.map_or(Offset::new(0.0, 0.0), |before| Offset::heading((at - before).angle()));
        [-0.36, 0.36].into_iter().try_for_each(|side| {
            let eye = at + Offset::new(side, -0.12) * radius + gaze * (0.14 * radius);
            pen.disc(eye, 0.3 * radius, WHITE)?;
            pen.disc(eye + gaze * (0.12 * radius), 0.15 * radius, PUPIL)
        })
    }
}
