//! Line charts. Titles and legends are left to the page, where they are text.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;
use serde::Serialize;

use super::badge::{badge, has_badge, place_on};
use super::chart_frame::Frame;
use super::race_chart::draw_racers;
use super::{Drawn, Palette, Pen};
use crate::display::{Chart, Ink, Series, Stroke};
use crate::geometry::Point;
use crate::support::text::{fixed, short};

const FONT_SIZE: f64 = 11.0;

/// The values under the pointer.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Reading {
    /// Where the rule was drawn, in CSS pixels from the left.
    pub left: f64,
    pub heading: String,
    pub rows: Vec<(Ink, String, String)>,
}

/// Marks each change with a vertical line under a small flag, as the scrubber does.
fn draw_changes<B: DrawingBackend>(pen: &mut Pen<B>, frame: &Frame, chart: &Chart, palette: &Palette) -> Drawn<B> {
    let colour = palette.ink(Ink::Plain);
    let top = frame.top_left.y - 7.0;
    chart.changes.iter().filter(|x| (frame.x.start..=frame.x.end).contains(x)).try_for_each(|&change| {
        let x = frame.place(Point::new(change, 1.0)).x;
        pen.rectangle(Point::new(x - 0.5, top), Point::new(x + 0.5, frame.bottom_right.y), colour.mix(0.45))?;
        pen.polygon([Point::new(x - 4.0, top), Point::new(x + 4.0, top), Point::new(x, top + 6.0)], colour)
    })
}

fn ticks_across(frame: &Frame, chart: &Chart, width: f64) -> Vec<(f64, String)> {
    let Some(longest) = chart.categories.iter().map(|names| names[0].chars().count()).max() else {
        return frame.x.ticks((width / 42.0) as usize, chart.x_limit < f64::MAX);
    };
    let room = (frame.bottom_right.x - frame.top_left.x) / chart.categories.len() as f64;
    let stride = ((7.0 * longest as f64 + 4.0) / room.max(1.0)).ceil() as usize;
    chart.categories.iter().enumerate().step_by(stride).map(|(place, names)| (place as f64, names[0].clone())).collect()
}

/// In CSS pixels, on a chart of this size.
pub fn places_of_first_series(chart: &Chart, width: f64, height: f64) -> Vec<Point> {
    let frame = Frame::around(chart, width, height);
    chart.series.iter().take(1).flat_map(|series| &series.points).map(|&point| frame.place(point)).collect()
}

/// `pointer` is in CSS pixels from the left.
pub fn draw_chart<B: DrawingBackend>(
    pen: &mut Pen<B>,
    chart: &Chart,
    palette: &Palette,
    pointer: Option<f64>,
) -> Drawn<B, Option<Reading>> {
    let frame = Frame::around(chart, pen.width, pen.height);
    for (value, label) in frame.y.ticks((pen.height / 24.0).min(6.0) as usize, chart.decimals == 0) {
        let y = frame.place(Point::new(1.0, value)).y;
        pen.rectangle(Point::new(frame.top_left.x, y - 0.5), Point::new(frame.bottom_right.x, y + 0.5), palette.rule)?;
        pen.label(&label, Point::new(frame.top_left.x - 6.0, y), FONT_SIZE, HPos::Right, palette.label)?;
    }
    for (value, label) in ticks_across(&frame, chart, pen.width) {
        let at = Point::new(frame.place(Point::new(value, 1.0)).x, pen.height - 8.0);
        pen.label(&label, at, FONT_SIZE, HPos::Center, palette.label)?;
    }
    draw_changes(pen, &frame, chart, palette)?;
    if chart.is_race {
        draw_racers(pen, &frame, chart, palette)?;
        return pointer.map_or(Ok(None), |pointer| read(pen, &frame, chart, palette, pointer));
    }
    for series in chart.series.iter().filter(|series| !series.band.is_empty()) {
        let edge = |point: Point, side: f64| {
            frame.place(Point::new(point.x, (point.y + side * series.error_at(point.x)).max(frame.y.start)))
        };
        let points = frame.visible(series);
        let outline =
            points.iter().map(|&point| edge(point, 1.0)).chain(points.iter().rev().map(|&point| edge(point, -1.0)));
        pen.polygon(outline, palette.ink(series.ink).mix(0.16))?;
        // A band through one point has no width, and needs a bar.
        if let [point] = points[..] {
            pen.line([edge(point, 1.0), edge(point, -1.0)], 6.0, palette.ink(series.ink).mix(0.3))?;
        }
    }
    let is_sweep = |series: &&Series| chart.x_limit == f64::MAX && Ink::SERIES.contains(&series.ink);
    for series in chart.series.iter().filter(is_sweep) {
        let points = frame.visible(series);
        points.iter().try_for_each(|&point| pen.disc(frame.place(point), 3.0, palette.ink(series.ink)))?;
    }
    for series in chart.series.iter().rev() {
        draw_series(
            pen,
            &frame,
            series,
            if series.ink == Ink::Ghost || Ink::SERIES.contains(&series.ink) { f64::INFINITY } else { chart.now },
            palette,
        )?;
    }
    for (number, series) in chart.series.iter().enumerate().filter(|(_, series)| has_badge(series.ink, series.stroke)) {
        let at = place_on(&frame.polyline(series), number);
        at.map_or(Ok(()), |at| badge(pen, at, series.ink, series.stroke, palette))?;
    }
    pointer.map_or(Ok(None), |pointer| read(pen, &frame, chart, palette, pointer))
}

fn draw_series<B: DrawingBackend>(
    pen: &mut Pen<B>,
    frame: &Frame,
    series: &Series,
    now: f64,
    palette: &Palette,
) -> Drawn<B> {
    let colour = palette.ink(series.ink);
    let points = frame.visible(series);
    let Some(first) = points.first() else { return Ok(()) };
    if series.stroke == Stroke::Level {
        let [top, bottom] = [series.error, -series.error].map(|error| frame.place(Point::new(0.0, first.y + error)).y);
        let bottom = bottom.min(frame.bottom_right.y);
        pen.rectangle(Point::new(frame.top_left.x, top), Point::new(frame.bottom_right.x, bottom), colour.mix(0.18))?;
        return pen.dashed(&frame.polyline(series), 1.4, 8.0, colour);
    }
    let placed: Vec<_> = points.iter().map(|&point| frame.place(point)).collect();
    match series.stroke {
        Stroke::Dashed => return pen.dashed_curve(&placed, 1.6, 8.0, colour),
        Stroke::Rings => {
            return placed
                .into_iter()
                .try_for_each(|at| pen.disc(at, 4.5, colour).and_then(|()| pen.disc(at, 3.2, palette.paper)));
        }
        Stroke::Shapes => {
            let mut rest = &placed[..];
            while let Some(end) = rest.iter().skip(1).position(|point| *point == rest[0]) {
                let shape;
                (shape, rest) = rest.split_at(end + 2);
                pen.polygon(shape.iter().copied(), colour.mix(0.35))?;
                pen.line(shape.iter().copied(), 1.0, colour.mix(0.7))?;
            }
            return Ok(());
        }
        Stroke::Cones => {
            return placed.chunks(3).try_for_each(|cone| {
                // Cones that stand apart are shaded, so that their size can be seen.
                if frame.is_list {
                    pen.polygon(cone.iter().copied(), colour.mix(0.3))?;
                }
                pen.line(cone.iter().copied(), 1.0, colour.mix(0.7))
                    .and_then(|()| pen.disc(cone[1], 2.8, palette.ink(Ink::Plain)))
            });
        }
        _ => {}
    }
    if series.stroke == Stroke::Dots {
        let radius = match points.len() {
            ..=24 if frame.is_list => 3.6,
            ..=150 => 2.4,
            _ => 1.4,
        };
        return pen.in_bulk(points.len(), |pen| {
            points.iter().try_for_each(|&point| {
                pen.disc(frame.place(point), radius, colour.mix(if point.x <= now { 0.9 } else { 0.25 }))
            })
        });
    }
    let mut corners = vec![*first];
    for pair in points.windows(2) {
        if series.stroke == Stroke::Stairs {
            corners.extend((pair[0].x < now && now < pair[1].x).then_some(Point::new(now, pair[0].y)));
            corners.push(Point::new(pair[1].x, pair[0].y));
        }
        corners.push(pair[1]);
    }
    let past = corners.partition_point(|point| point.x <= now);
    let width = if points.len() > 200 { 1.5 } else { 2.0 };
    let placed: Vec<_> = corners.into_iter().map(|point| frame.place(point)).collect();
    pen.line(placed[past.saturating_sub(1)..].iter().copied(), width, colour.mix(0.25))?;
    pen.line(placed[..past].iter().copied(), width, colour)?;
    placed[..past].last().filter(|_| now < f64::MAX).map_or(Ok(()), |&tip| pen.dot(tip, 3.0, colour, palette.paper))
}

/// Marks and reports the values at the datum nearest to the pointer. Nothing is interpolated.
fn read<B: DrawingBackend>(
    pen: &mut Pen<B>,
    frame: &Frame,
    chart: &Chart,
    palette: &Palette,
    pointer: f64,
) -> Drawn<B, Option<Reading>> {
    let miss = |x: &f64| (frame.place(Point::new(*x, 1.0)).x - pointer).abs();
    let curves =
        chart.series.iter().filter(|series| !matches!(series.stroke, Stroke::Level | Stroke::Cones | Stroke::Shapes));
    let xs = curves.flat_map(|series| frame.visible(series)).map(|point| point.x);
    let Some(x) = xs.min_by(|a, b| miss(a).total_cmp(&miss(b))) else { return Ok(None) };
    let left = frame.place(Point::new(x, 1.0)).x;
    let rule = palette.label.mix(0.5);
    pen.rectangle(Point::new(left - 0.5, frame.top_left.y), Point::new(left + 0.5, frame.bottom_right.y), rule)?;
    let mut rows = Vec::new();
    for series in chart.series.iter().filter(|series| !matches!(series.stroke, Stroke::Cones | Stroke::Shapes)) {
        let latest = frame.visible(series).into_iter().take_while(|point| point.x <= x).last();
        let Some(point) =
            latest.filter(|point| point.x == x || matches!(series.stroke, Stroke::Stairs | Stroke::Level))
        else {
            continue;
        };
        pen.dot(frame.place(Point::new(x, point.y)), 3.0, palette.ink(series.ink), palette.paper)?;
        let error = series.error_at(point.x);
        let error = if error > 0.0 { format!(" ± {}", fixed(error, chart.decimals)) } else { String::new() };
        rows.push((series.ink, series.label.clone(), fixed(point.y, chart.decimals) + &error));
    }
    let heading = chart
        .categories
        .get(x as usize)
        .map_or_else(|| format!("{} {}", chart.x_label, short(x)), |names| names[1].clone());
    Ok(Some(Reading { left, heading, rows }))
}
