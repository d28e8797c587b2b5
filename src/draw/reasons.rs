//! Q for each action at the pointed state, each tied to the sample that sets it.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::{Drawn, Map, Pen};
use crate::geometry::{Offset, Point};
use crate::text::figure;
use crate::view::{Explanation, Ink};

/// With more actions than this, only the best is labelled.
const MAX_LABELS: usize = 12;

impl Map {
    pub(super) fn explanation<B: DrawingBackend>(&self, pen: &mut Pen<B>, explanation: &Explanation) -> Drawn<B> {
        let (palette, spokes, centre) = (self.palette, &explanation.spokes, self.place(explanation.at));
        let best =
            (0..spokes.len()).fold(0, |best, action| if spokes[action].q > spokes[best].q { action } else { best });
        let radius = 7.0 * spokes.len().clamp(7, MAX_LABELS) as f64 + 4.0;
        // The ring of labels is shifted as a whole, so that it stays on the map.
        let inside = |at: f64, size: f64, margin: f64| at.min(size - radius - margin).max(radius + margin);
        let hub = Point::new(inside(centre.x, pen.width, 24.0), inside(centre.y, pen.height, 12.0));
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
            let (ground, text) = if spoke.q >= spokes[best].q - 1e-5 {
                (palette.ink(Ink::Plain), palette.paper)
            } else {
                (palette.paper, palette.ink(Ink::Plain))
            };
            let ends = [-12.0, 12.0].map(|across| at + Offset::new(across, 0.0));
            pen.line(ends, 19.0, palette.label)?;
            pen.line(ends, 17.0, ground)?;
            pen.label(&figure(spoke.q), at, 11.5, HPos::Center, text)?;
        }
        Ok(())
    }
}
