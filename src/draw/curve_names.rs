//! Where the names of curves go: each beside its own curve, and clear of every curve and every other name.

use super::chart_frame::Frame;
use crate::geometry::Point;

/// All lengths are in CSS pixels.
pub const NAME_SIZE: f64 = 12.5;
/// A little more than a letter's mean width, since not every backend can measure text.
const LETTER_WIDTH: f64 = 6.7;
const HEIGHT: f64 = 14.0;
/// From a curve to the middle of a name above or below it. It leaves room for the dot at the curve's tip.
const CLEARANCE: f64 = 12.5;
/// A name is tried at this many places along the chart.
const STOPS: u32 = 12;

/// A position's cost is its distance from the curve, plus these penalties.
const COST_PER_PIXEL_BACK: f64 = 0.1;
const COST_BELOW: f64 = 8.0;
const COST_PER_CURVE_BETWEEN: f64 = 200.0;
const COST_PER_CLASH: f64 = 1000.0;

/// The rectangle that a name takes up.
#[derive(Clone, Copy)]
pub struct LabelBox {
    left: f64,
    pub right: f64,
    pub middle: f64,
}

impl LabelBox {
    pub fn top_left(self) -> Point {
        Point::new(self.left, self.middle - HEIGHT / 2.0)
    }

    pub fn bottom_right(self) -> Point {
        Point::new(self.right, self.middle + HEIGHT / 2.0)
    }

    fn overlaps(self, other: Self) -> bool {
        self.left < other.right && other.left < self.right && (self.middle - other.middle).abs() < HEIGHT - 0.01
    }
}

/// The index and label box of each curve that has points. Names are placed greedily, from the top curve down or from
/// the bottom one up, whichever costs less.
pub fn placed(names: &[&str], curves: &[Vec<Point>], frame: &Frame) -> Vec<(usize, LabelBox)> {
    let mut order: Vec<_> = (0..curves.len()).filter(|&own| !curves[own].is_empty()).collect();
    let end = |own: usize| curves[own][curves[own].len() - 1].y;
    order.sort_by(|&a, &b| end(a).total_cmp(&end(b)));
    let [downward, upward] = [order.clone(), order.into_iter().rev().collect()].map(|order| {
        let mut labels = Vec::new();
        let mut total = 0.0;
        for own in order {
            let choices = choices(own, LETTER_WIDTH * names[own].chars().count() as f64, curves, &labels, frame);
            let (cost, label) = choices.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).expect("a curve has two sides");
            labels.push((own, label));
            total += cost;
        }
        (total, labels)
    });
    if upward.0 < downward.0 - 0.01 { upward.1 } else { downward.1 }
}

/// The places that a curve's name might take, each with its cost: just above or below each curve, and each name so far.
fn choices(
    own: usize,
    width: f64,
    curves: &[Vec<Point>],
    labels: &[(usize, LabelBox)],
    frame: &Frame,
) -> Vec<(f64, LabelBox)> {
    let end = curves[own][curves[own].len() - 1];
    let leftmost = frame.top_left.x + width;
    let rightmost = end.x.max(leftmost);
    let mut choices = Vec::new();
    for stop in 0..STOPS {
        let back = (rightmost - leftmost) * f64::from(stop) / f64::from(STOPS - 1);
        let right = rightmost - back;
        let spans: Vec<_> = curves.iter().map(|curve| span(curve, right - width - 3.0, right + 3.0)).collect();
        let curves_within = |from: f64, to: f64| {
            spans.iter().flatten().filter(|span| from + 0.01 < span[1] && span[0] < to - 0.01).count() as f64
        };
        let [top, bottom] = spans[own].unwrap_or([end.y; 2]);
        let by_curves = spans
            .iter()
            .flatten()
            .copied()
            .chain([[top, bottom]])
            .flat_map(|[top, bottom]| [top - CLEARANCE, bottom + CLEARANCE]);
        let by_names = labels.iter().flat_map(|(_, label)| [label.middle - HEIGHT, label.middle + HEIGHT]);
        for middle in by_curves.chain(by_names) {
            let middle = middle.min(frame.bottom_right.y - HEIGHT / 2.0).max(HEIGHT / 2.0);
            let label = LabelBox { left: right - width, right, middle };
            let (from, to, side) = if middle < top { (middle, top, 0.0) } else { (bottom, middle, COST_BELOW) };
            let covered = labels.iter().filter(|(_, other)| label.overlaps(*other)).count() as f64;
            // Two names that overlap are harder to read than a name over a curve.
            let clashes = curves_within(middle - CLEARANCE, middle + CLEARANCE) + 10.0 * covered;
            let cost = (to - from).max(0.0)
                + side
                + COST_PER_PIXEL_BACK * back
                + COST_PER_CURVE_BETWEEN * curves_within(from, to)
                + COST_PER_CLASH * clashes;
            choices.push((cost, label));
        }
    }
    choices
}

/// The least and the greatest y of a curve between two values of x, if it goes there. Its x never falls.
fn span(curve: &[Point], left: f64, right: f64) -> Option<[f64; 2]> {
    let inside = curve.iter().filter(|point| (left..=right).contains(&point.x)).map(|point| point.y);
    let crossings = [left, right].into_iter().filter_map(|x| {
        let next = curve.partition_point(|point| point.x < x);
        let [from, to] = [curve.get(next.checked_sub(1)?)?, curve.get(next)?];
        Some(from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x))
    });
    inside.chain(crossings).map(|y| [y, y]).reduce(|all, one| [all[0].min(one[0]), all[1].max(one[1])])
}
