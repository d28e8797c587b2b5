//! The look of each terrain: a tint, and a pattern that tells them apart without colour.

use plotters::prelude::*;

use super::{Drawn, Palette, Pen};
use crate::display::Ink;
use crate::geometry::{Offset, Point};
use crate::world::maze::terrain::Terrain;

const ICE: RGBColor = RGBColor(0x5f, 0xc4, 0xe4);
const MUD: RGBColor = RGBColor(0xa0, 0x72, 0x3f);
const SLOPE: RGBColor = RGBColor(0x8d, 0x7c, 0xd6);
/// A cell of fewer CSS pixels than this has its tint alone.
pub(super) const SMALLEST_PATTERN: f64 = 7.0;

/// Draws one cell, given two of its corners in CSS pixels. The tint lets fog show through.
pub fn draw_terrain<B: DrawingBackend>(
    pen: &mut Pen<B>,
    terrain: Terrain,
    corners: [Point; 2],
    palette: &Palette,
) -> Drawn<B> {
    let [top_left, bottom_right] = corners;
    let size = bottom_right.x - top_left.x;
    let centre = top_left + (bottom_right - top_left) * 0.5;
    let at = |x: f64, y: f64| centre + Offset::new(x, y) * size;
    let width = (size / 22.0).max(1.0);
    let tint = match terrain {
        Terrain::Floor => return Ok(()),
        Terrain::Ice => ICE.mix(0.3),
        Terrain::Mud => MUD.mix(0.34),
        Terrain::Slope(_) => SLOPE.mix(0.2),
        Terrain::Hole => BLACK.mix(0.5),
        Terrain::Lottery => palette.ink(Ink::Reward).mix(0.18),
    };
    pen.rectangle(top_left, bottom_right, tint)?;
    match terrain {
        _ if size < SMALLEST_PATTERN => Ok(()),
        Terrain::Floor => Ok(()),
        Terrain::Ice => {
            pen.line([at(-0.26, 0.08), at(0.08, -0.26)], width, ICE)?;
            pen.line([at(-0.02, 0.24), at(0.24, -0.02)], width, ICE)
        }
        Terrain::Mud => [at(-0.22, -0.2), at(0.24, -0.06), at(-0.08, 0.24)]
            .into_iter()
            .try_for_each(|clod| pen.disc(clod, size / 16.0, MUD)),
        Terrain::Slope(Offset { x, y }) => {
            let chevron = [(-0.1, -0.2), (0.1, 0.0), (-0.1, 0.2)]
                .map(|(along, aside)| at(along * x - aside * y, along * y + aside * x));
            pen.line(chevron, width * 1.2, SLOPE)
        }
        // Darker toward the middle, like a shaft seen from above.
        Terrain::Hole => [0.4, 0.29, 0.18]
            .into_iter()
            .try_for_each(|half| pen.rectangle(at(-half, -half), at(half, half), BLACK.mix(0.4))),
        Terrain::Lottery => pen.letter("?", centre, size * 0.5, palette.ink(Ink::Reward)),
    }
}
