//! Curves that race. Each is bold up to the moment shown and faint beyond it, and has its name at its end.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::chart_frame::Frame;
use super::{Drawn, Palette, Pen};
use crate::display::{Chart, Ink};
use crate::geometry::Point;
use crate::support::order::sort_by_number;

const NAME_SIZE: f64 = 12.5;
/// From a curve's end to its name, and from one name to the next.
const NAME_SPACING: f64 = 14.0;

/// The first series is drawn on top, and thickest.
pub fn draw_racers<B: DrawingBackend>(pen: &mut Pen<B>, frame: &Frame, chart: &Chart, palette: &Palette) -> Drawn<B> {
    let now = frame.place(Point::new(chart.now.min(frame.x.end), 0.0)).x;
    let mut ends = Vec::new();
    for (number, series) in chart.series.iter().enumerate().rev() {
        let colour = palette.ink(series.ink);
        let course = frame.course(series);
        let Some(&end) = course.last() else { continue };
        let width = if number == 0 { 3.5 } else { 2.25 };
        let past = until(&course, now);
        pen.line(course, width, colour.mix(0.28))?;
        pen.line(past.iter().copied(), width, colour)?;
        past.last().map_or(Ok(()), |&tip| pen.dot(tip, width + 1.5, colour, palette.paper))?;
        ends.push((end, series));
    }
    // From the lowest up, each name goes above its curve and above the last name. Then any that are off the top come down.
    sort_by_number(&mut ends, |end| -end.0.y);
    let mut above = f64::MAX;
    for (place, (end, series)) in ends.iter().enumerate() {
        let highest = NAME_SPACING * ((ends.len() - place) as f64 - 0.5);
        above = (end.y.min(above) - NAME_SPACING).max(highest);
        let at = Point::new(end.x.max(frame.top_left.x + 6.5 * series.label.chars().count() as f64), above);
        let colour = if series.ink == Ink::Ghost { palette.label } else { palette.ink(series.ink) };
        pen.label(&series.label, at, NAME_SIZE, HPos::Right, colour)?;
    }
    Ok(())
}

/// The part of a line that is left of `x`.
fn until(line: &[Point], x: f64) -> Vec<Point> {
    let count = line.partition_point(|point| point.x <= x + 1e-6);
    let mut part = line[..count].to_vec();
    if let (Some(&from), Some(&to)) = (part.last(), line.get(count)) {
        part.push(from + (to - from) * ((x - from.x) / (to.x - from.x)));
    }
    part
}
