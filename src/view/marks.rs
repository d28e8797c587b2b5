//! Paths, points, arrows and intervals, placed in a world's picture.

use serde::{Deserialize, Serialize};

use super::plane::Plane;
use crate::agent::{Layer, Shape, Style};
use crate::display::Ink;
use crate::geometry::{Offset, Point};
use crate::space::{Move, Pair, State};
use crate::support::random::{Random, Stream};
use crate::world::World;

/// Of a layer's points, no more than this are drawn.
const MAX_POINTS: usize = 6000;
/// The longest interval is this share of the picture's height.
const LONGEST_BAR: f64 = 0.12;
/// In a graph, arrows are as long as if the nodes were this far apart.
const GRAPH_SPACING: f64 = 0.06;
const TABLE_SPACING: f64 = 0.25;

/// What one layer draws over the map.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Marks {
    pub layer: String,
    /// For a file's legend.
    pub label: String,
    pub ink: Ink,
    pub glyph: Glyph,
    #[serde(with = "crate::display::packed")]
    #[cfg_attr(test, ts(type = "Uint8Array"))]
    pub points: Vec<Point>,
    /// One for each ring.
    pub names: Vec<String>,
}

/// How points are drawn. Arrows, bars and rings take two points each.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Glyph {
    Route,
    RouteToTarget,
    Dots,
    Crosses,
    Patches,
    Balls,
    Arrows,
    Bars,
    Rings,
}

impl Marks {
    /// `None` if the layer is not drawn as marks, or the shape has no points.
    pub(super) fn of(layer: &Layer, shape: &Shape, plane: &Plane) -> Option<Self> {
        let (glyph, ink) = match layer.style {
            Style::PlanToTarget(ink) => (Glyph::RouteToTarget, ink),
            Style::Plan(ink) | Style::Path(ink) => (Glyph::Route, ink),
            Style::Policy(ink) if plane.shows_pairs() => (Glyph::Dots, ink),
            Style::Policy(ink) => (Glyph::Arrows, ink),
            Style::Dots(ink) => (Glyph::Dots, ink),
            Style::Crosses(ink) => (Glyph::Crosses, ink),
            Style::Patches(ink) => (Glyph::Patches, ink),
            Style::Balls(ink) => (Glyph::Balls, ink),
            Style::Arrows(ink) => (Glyph::Arrows, ink),
            Style::Intervals(ink) => (Glyph::Bars, ink),
            Style::Rings(ink) => (Glyph::Rings, ink),
            _ => return None,
        };
        let mut names = Vec::new();
        let mut points = match shape {
            Shape::States(states) => plane.placed(states),
            Shape::Pairs(pairs) if glyph == Glyph::Arrows => {
                let spacing = if plane.is_roomy() {
                    TABLE_SPACING
                } else if plane.is_graph() {
                    GRAPH_SPACING
                } else {
                    plane.sites().size[0]
                };
                pairs.iter().flat_map(|&pair| arrow(pair, plane, spacing)).collect()
            }
            Shape::Pairs(pairs) => pairs.iter().map(|&pair| plane.place_pair(pair)).collect(),
            Shape::Arrows(arrows) => {
                arrows.iter().map(|ends| plane.placed(ends)).filter(|ends| ends.len() == 2).flatten().collect()
            }
            Shape::NamedPairs(groups) => {
                names.extend(groups.iter().map(|group| group.0.clone()));
                groups.iter().flat_map(|group| group.1).map(|pair| plane.place_pair(pair)).collect()
            }
            Shape::Intervals(intervals) => {
                let ends = || intervals.iter().flat_map(|interval| interval.1);
                let middle = f64::midpoint(ends().fold(f64::MAX, f64::min), ends().fold(f64::MIN, f64::max));
                let reach = ends().map(|end| (end - middle).abs()).fold(f64::MIN_POSITIVE, f64::max);
                let rise = |end: f64| Offset::new(0.0, (middle - end) / reach * plane.height() * LONGEST_BAR / 2.0);
                intervals.iter().flat_map(|&(pair, ends)| ends.map(|end| plane.place_pair(pair) + rise(end))).collect()
            }
            _ => return None,
        };
        if !matches!(glyph, Glyph::Route | Glyph::RouteToTarget) {
            points.truncate(MAX_POINTS);
        }
        let is_drawable = !points.is_empty() && points.iter().all(|point| point.x.is_finite() && point.y.is_finite());
        is_drawable.then(|| Self {
            layer: layer.name.into(),
            label: layer.label.to_lowercase(),
            ink,
            glyph,
            points,
            names,
        })
    }
}

/// In a maze it points along the heading. Where the action is a push it points left or right, and otherwise toward the
/// state that the action leads to.
fn arrow(Pair { state, action }: Pair, plane: &Plane, spacing: f64) -> [Point; 2] {
    let at = plane.place(state);
    let is_push = plane.picture.as_ref().is_some_and(|picture| picture.animation.is_some());
    let direction = if plane.grid.is_some() {
        Point::from(plane.world.space().position(action)) - Point::default()
    } else if is_push {
        Offset::new(plane.push(action), 0.0)
    } else {
        let next = plane.place(likeliest_elsewhere(&*plane.world, state, action));
        (next - at) * (1.0 / at.distance(next).max(f64::MIN_POSITIVE))
    };
    [-0.12, 0.36].map(|share| at + direction * (share * spacing))
}

/// The likeliest next state but the present one, if the world gives its chances.
fn likeliest_elsewhere(world: &dyn World, state: State, action: Move) -> State {
    let Some(outcomes) = world.outcomes(state, action) else {
        return world.transition(state, action, &mut Random::new(0, Stream::Measurement)).next;
    };
    let elsewhere =
        outcomes.into_iter().filter(|(_, outcome)| outcome.next != state && !world.is_nowhere(outcome.next));
    elsewhere.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(state, |(_, outcome)| outcome.next)
}
