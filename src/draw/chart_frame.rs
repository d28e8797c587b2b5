//! A chart's axes, and where its points fall in pixels.

use super::axis::Axis;
use crate::display::{Chart, Series, Stroke};
use crate::geometry::Point;

pub struct Frame {
    pub x: Axis,
    pub y: Axis,
    pub top_left: Point,
    pub bottom_right: Point,
    /// Whether the x axis is a list of categories.
    pub is_list: bool,
}

impl Frame {
    pub fn around(chart: &Chart, width: f64, height: f64) -> Self {
        let on_chart = |series: &'_ Series| {
            let tops = series.points.iter().map(|point| Point::new(point.x, point.y + series.error_at(point.x)));
            tops.filter(|point| point.x <= chart.x_limit).collect::<Vec<_>>()
        };
        let points: Vec<_> = chart.series.iter().flat_map(on_chart).collect();
        let xs = points.iter().map(|point| point.x);
        let ys = points.iter().map(|point| point.y);
        let xs = xs.chain(chart.spans_run.then_some(chart.x_limit));
        let (mut x, y) = if let Some([from, to]) = chart.window {
            (Axis::between(from.x, to.x), Axis::between(from.y, to.y))
        } else if chart.log_log {
            (Axis::spanning(xs), Axis::spanning(ys))
        } else {
            (Axis::reaching(xs.fold(0.0, f64::max), 10.0), Axis::around(ys))
        };
        x.end = x.end.min(chart.x_limit.max(if chart.log_log { 2.0 } else { 1.0 }));
        // In a race the highest curve has its name above it.
        let top = if chart.is_race { 22.0 } else { 8.0 };
        Self {
            x,
            y,
            is_list: !chart.categories.is_empty(),
            top_left: Point::new(38.0, top),
            bottom_right: Point::new(width - 18.0, height - 20.0),
        }
    }

    pub fn place(&self, point: Point) -> Point {
        let size = self.bottom_right - self.top_left;
        Point::new(
            self.top_left.x + size.x * self.x.share(point.x),
            self.bottom_right.y - size.y * self.y.share(point.y),
        )
    }

    /// The series' points that are on the chart.
    pub fn visible(&self, series: &Series) -> Vec<Point> {
        let is_on = |point: &&Point| {
            let has_place =
                !self.x.is_log || (point.y >= self.y.start && (point.x > 0.0 || series.stroke == Stroke::Level));
            has_place && point.x <= self.x.end + 1e-9 * self.x.end.abs()
        };
        series.points.iter().filter(is_on).copied().collect()
    }

    /// The corners of the series' line, in pixels.
    pub fn polyline(&self, series: &Series) -> Vec<Point> {
        let placed: Vec<_> = self.visible(series).into_iter().map(|point| self.place(point)).collect();
        match (series.stroke, placed.first()) {
            (Stroke::Level, Some(first)) => {
                [self.top_left.x, self.bottom_right.x].map(|x| Point::new(x, first.y)).into()
            }
            (Stroke::Stairs, Some(&first)) => {
                let stairs = placed.windows(2).flat_map(|pair| [Point::new(pair[1].x, pair[0].y), pair[1]]);
                [first].into_iter().chain(stairs).collect()
            }
            _ => placed,
        }
    }
}

impl Series {
    pub(super) fn error_at(&self, x: f64) -> f64 {
        self.band.get(self.points.partition_point(|point| point.x < x)).copied().unwrap_or(self.error)
    }
}
