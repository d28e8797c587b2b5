//! The chart of a race. Each curve is bold up to the moment shown and faint beyond it, and has its name beside it.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::chart_frame::Frame;
use super::curve_names::{self, NAME_SIZE};
use super::{Drawn, Palette, Pen};
use crate::display::{Chart, Ink};
use crate::geometry::Point;

/// The first series is drawn on top, and thickest.
pub fn draw_racers<B: DrawingBackend>(pen: &mut Pen<B>, frame: &Frame, chart: &Chart, palette: &Palette) -> Drawn<B> {
    let now = frame.place(Point::new(chart.now.min(frame.x.end), 0.0)).x;
    let polylines: Vec<_> = chart.series.iter().map(|series| frame.polyline(series)).collect();
    for (number, (series, polyline)) in chart.series.iter().zip(&polylines).enumerate().rev() {
        if polyline.is_empty() {
            continue;
        }
        let colour = palette.ink(series.ink);
        let width = if number == 0 { 3.5 } else { 2.25 };
        let past = until(polyline, now);
        pen.line(polyline.iter().copied(), width, colour.mix(0.28))?;
        pen.line(past.iter().copied(), width, colour)?;
        past.last().map_or(Ok(()), |&tip| pen.dot(tip, width + 1.5, colour, palette.paper))?;
    }
    let names: Vec<_> = chart.series.iter().map(|series| series.label.as_str()).collect();
    for (number, label_box) in curve_names::placed(&names, &polylines, frame) {
        let ink = chart.series[number].ink;
        let colour = if ink == Ink::Ghost { palette.label } else { palette.ink(ink) };
        // The name's background hides the grid lines, and also a curve if a crowded chart has no clear place.
        pen.rectangle(label_box.top_left(), label_box.bottom_right(), palette.paper)?;
        pen.label(names[number], Point::new(label_box.right, label_box.middle), NAME_SIZE, HPos::Right, colour)?;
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
