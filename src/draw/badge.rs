//! A badge is a small shape that tells a curve from the others without colour. The page's legends use the same shapes.

use plotters::prelude::DrawingBackend;

use super::{Drawn, Palette, Pen};
use crate::display::{Ink, Stroke};
use crate::geometry::{Offset, Point};

const TRIANGLE: &[[f64; 2]] = &[[0.0, -5.5], [5.0, 3.5], [-5.0, 3.5]];
const SQUARE: &[[f64; 2]] = &[[-3.5, -3.5], [3.5, -3.5], [3.5, 3.5], [-3.5, 3.5]];
const DIAMOND: &[[f64; 2]] = &[[0.0, -5.5], [4.5, 0.0], [0.0, 5.5], [-4.5, 0.0]];

/// The current run, plain bounds and series that are not lines have no badge.
pub fn has_badge(ink: Ink, stroke: Stroke) -> bool {
    !matches!(ink, Ink::Run | Ink::Plain)
        && !matches!(stroke, Stroke::Dots | Stroke::Rings | Stroke::Cones | Stroke::Shapes)
}

/// A study's entries and pinned runs get a numbered disc, and the other inks a shape.
pub fn badge<B: DrawingBackend>(pen: &mut Pen<B>, at: Point, ink: Ink, stroke: Stroke, palette: &Palette) -> Drawn<B> {
    let colour = palette.ink(ink);
    let mut shape = |corners: &[[f64; 2]]| pen.polygon(corners.iter().map(|&[x, y]| at + Offset::new(x, y)), colour);
    match ink {
        _ if !has_badge(ink, stroke) => Ok(()),
        Ink::Explore => shape(TRIANGLE),
        Ink::Reward => shape(SQUARE),
        Ink::Best => shape(DIAMOND),
        Ink::Ghost => pen.dot(at, 2.7, palette.paper, colour),
        _ => {
            let number = Ink::SERIES.iter().take_while(|&&other| other != ink).count() + 1;
            pen.dot(at, 6.0, palette.paper, colour)?;
            pen.letter(&number.to_string(), at, 9.5, palette.ink(Ink::Plain))
        }
    }
}

/// Where a curve's badge goes: near its end, and further back for each later curve, so that none hides another.
pub fn place_on(curve: &[Point], number: usize) -> Option<Point> {
    let first = *curve.first()?;
    let last = *curve.last()?;
    let x = last.x - (last.x - first.x) * (0.05 + 0.09 * (number % 10) as f64);
    let Some(&[from, to]) = curve.windows(2).rfind(|leg| leg[0].x <= x && leg[0].x < leg[1].x) else {
        return Some(last);
    };
    Some(from + (to - from) * ((x - from.x) / (to.x - from.x)).min(1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn badges_lie_on_their_curves_and_apart() {
        let stairs = [[0.0, 0.0], [90.0, 0.0], [90.0, 7.0], [100.0, 7.0]].map(|[x, y]| Point::new(x, y));
        assert_eq!(
            [0, 5].map(|number| place_on(&stairs, number)),
            [[95.0, 7.0], [50.0, 0.0]].map(|[x, y]| Some(Point::new(x, y)))
        );
        assert_eq!([place_on(&stairs[..1], 3), place_on(&[], 0)], [Some(stairs[0]), None]);
    }
}
