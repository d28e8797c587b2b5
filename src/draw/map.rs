//! A world's picture, one method to a layer, from the bottom up.

use std::cell::OnceCell;
use std::sync::Arc;

use plotters::prelude::*;

use super::likeness::Likeness;
use super::region::Region;
use super::{Drawn, Palette, Pen};
use crate::display::Ink;
use crate::experiment::Experiment;
use crate::geometry::{Geodesics, Offset, Point};
use crate::metric::{Ball, Camera, Norm, PairMetric, TOLERANCE, Walls};
use crate::support::work::Meter;
use crate::view::{Heat, Plane};
use crate::world::{Maze, StateGeometry};

/// A world with no cells is drawn as if this many fitted across it.
const NOTIONAL_CELLS: f64 = 20.0;

pub struct Map {
    pub(super) plane: Plane,
    pub(super) maze: Option<Arc<Maze>>,
    geodesics: Option<Geodesics>,
    /// `None` if the metric does not say what its balls look like.
    ball: Option<Ball>,
    /// The metric, if it is one between vectors whose balls can be drawn. They are found when the first is needed.
    pub(super) vectors: Option<PairMetric>,
    likeness: OnceCell<Option<Likeness>>,
    radius: f64,
    pub(super) camera: Option<Camera>,
    /// Whether unknown areas can be shown as fog. That needs the metric, and a picture that does not distort its balls.
    pub(super) has_fog: bool,
    pub(super) has_cover: bool,
    pub(super) palette: Palette,
    /// The side of the squares that the agent treats as states.
    pub(super) agent_grid: Option<f64>,
    /// Where the plane's origin is, and CSS pixels to its unit, across and down.
    pub(super) origin: Point,
    pub(super) scale: (f64, f64),
    /// How many cells span one unit of the plane.
    cells_across: f64,
}

impl Map {
    pub fn new(experiment: &Experiment, palette: Palette, width: f64, height: f64) -> Self {
        let plane = Plane::new(experiment.world());
        let maze = experiment.maze();
        let [from, to] = plane.frame().map(|corner| Point::new(corner.x * width, corner.y * height));
        let (origin, scale) = match &plane.grid {
            Some(grid) => (Point::default(), (width / grid.width as f64, height / grid.height as f64)),
            None => (from, (to.x - from.x, to.y - from.y)),
        };
        let metric = experiment.build_metric(Meter::default());
        Self {
            cells_across: if plane.grid.is_some() {
                1.0
            } else if plane.is_roomy() {
                NOTIONAL_CELLS / 2.0
            } else {
                NOTIONAL_CELLS
            },
            has_cover: experiment.knows_metric() && plane.shows_cover(&metric),
            ball: (experiment.knows_metric() && metric.has_known_balls())
                .then(|| metric.ball(experiment.cover_radius())),
            vectors: (experiment.knows_metric() && metric.vectors().is_some() && metric.has_drawn_balls(&*plane.world))
                .then_some(metric),
            likeness: OnceCell::new(),
            radius: experiment.cover_radius(),
            camera: experiment.camera(),
            has_fog: plane.is_faithful() && experiment.knows_metric(),
            geodesics: plane.grid.clone().map(Geodesics::new),
            agent_grid: experiment.capabilities().grid,
            plane,
            maze,
            palette,
            origin,
            scale,
        }
    }

    /// Shows a maze with cells of this side, and its top left corner here, both in CSS pixels.
    pub fn frame(&mut self, side: f64, corner: Point) {
        if self.plane.grid.is_some() {
            self.origin = corner;
            self.scale = (side, side);
        }
    }

    pub(super) fn place(&self, point: Point) -> Point {
        self.origin + Offset::new(point.x * self.scale.0, point.y * self.scale.1)
    }

    pub(super) fn placed(&self, points: impl IntoIterator<Item = Point>) -> Vec<Point> {
        points.into_iter().map(|point| self.place(point)).collect()
    }

    /// A share of a cell in CSS pixels, within bounds that keep marks legible in any world.
    pub(super) fn size(&self, share: f64, least: f64, most: f64) -> f64 {
        (self.scale.0 / self.cells_across * share).clamp(least, most)
    }

    /// The metric's ball. It has no pieces where the picture would give it a false shape.
    pub(super) fn regions(&mut self, centre: Point) -> Vec<Region> {
        let Some(ball) = self.ball else { return self.regions_by_trial(centre).unwrap_or_default() };
        if let (Some(grid), Some(geodesics)) = (&self.plane.grid, &mut self.geodesics) {
            return vec![Region::ball(centre, ball, grid, geodesics)];
        }
        let turns: &[f64] = if self.plane.world.space().wraps { &[-1.0, 0.0, 1.0] } else { &[0.0] };
        let copies = turns.iter().map(|&turn| centre + Offset::new(turn, 0.0)).filter(|_| self.plane.is_faithful());
        copies.filter_map(|centre| Region::in_unit_square(centre, ball)).collect()
    }

    /// The ball of a metric between vectors: part of the floor, or a ring round each listed state that is in it.
    fn regions_by_trial(&self, centre: Point) -> Option<Vec<Region>> {
        let (metric, state) = (self.vectors.as_ref()?, self.plane.state_at(centre)?);
        if let Some(grid) = &self.plane.grid {
            let likeness = self.likeness.get_or_init(|| Likeness::new(metric, grid)).as_ref()?;
            return Some(vec![likeness.ball(&metric.vector(state)?, self.radius / metric.scale())?]);
        }
        let StateGeometry::Listed(states) = &self.plane.geometry else { return None };
        let ring = Ball { norm: Norm::Euclid, radius: 1.6 * self.node_radius() / self.scale.0, walls: Walls::Ignored };
        let near =
            states.iter().filter(|&&other| metric.between_states(state, other, f64::MAX) <= self.radius + TOLERANCE);
        Some(near.filter_map(|&other| Region::in_unit_square(self.plane.place(other), ring)).collect())
    }

    pub fn fog<B: DrawingBackend>(&self, pen: &mut Pen<B>) -> Drawn<B> {
        let colour = if self.has_fog { self.palette.fog } else { self.palette.floor };
        pen.rectangle(Point::default(), Point::new(pen.width, pen.height), colour)
    }

    /// Lifts the fog from one viewpoint's neighbourhood.
    pub fn clearing<B: DrawingBackend>(&mut self, pen: &mut Pen<B>, viewpoint: Point) -> Drawn<B> {
        self.regions(viewpoint)
            .iter()
            .try_for_each(|region| pen.polygon(self.placed(region.fill()), self.palette.floor))?;
        // A ball that is a single point would not show at all.
        if self.ball.is_none_or(|ball| ball.radius * self.scale.0 < 1.5) {
            pen.disc(self.place(viewpoint), 1.5, self.palette.floor)
        } else {
            Ok(())
        }
    }

    /// Thins the fog by each square's familiarity, from 0 to 1. A jump at 1 makes the known squares stand out.
    pub fn haze<B: DrawingBackend>(&self, pen: &mut Pen<B>, familiarity: &Heat) -> Drawn<B> {
        pen.in_bulk(familiarity.squares.len(), |pen| {
            familiarity.squares.iter().filter(|square| square[2] > 0.0).try_for_each(|&[x, y, share]| {
                let clearness = if share < 1.0 { 0.1 + 0.6 * share } else { 1.0 };
                self.square(pen, Point::new(x, y), familiarity.size, self.palette.floor.mix(clearness))
            })
        })
    }

    pub fn heat<B: DrawingBackend>(&self, pen: &mut Pen<B>, heat: &Heat) -> Drawn<B> {
        let scaled = |value: f64| if heat.is_logarithmic { libm::log(value) } else { value };
        let span = scaled(heat.highest) - scaled(heat.lowest);
        let ramp = if heat.is_error { Palette::error_ramp } else { Palette::heat };
        pen.in_bulk(heat.squares.len(), |pen| {
            heat.squares.iter().try_for_each(|&[x, y, value]| {
                let colour = ramp(if span > 1e-6 {
                    (scaled(value) - scaled(heat.lowest)) / span
                } else {
                    f64::from(value > 1e-6)
                });
                if self.plane.is_graph() {
                    pen.disc(self.place(Point::new(x, y)), self.node_radius(), colour)
                } else {
                    self.square(pen, Point::new(x, y), heat.size, colour)
                }
            })
        })
    }

    pub(super) fn square<B: DrawingBackend>(
        &self,
        pen: &mut Pen<B>,
        centre: Point,
        size: [f64; 2],
        colour: impl Color,
    ) -> Drawn<B> {
        let [from, to] = [-0.5, 0.5].map(|half| self.place(centre + Offset::new(size[0], size[1]) * half));
        pen.rectangle(from, to, colour)
    }

    /// One tried pair: a dot, or in a graph the edge that it took.
    pub fn sample<B: DrawingBackend>(&self, pen: &mut Pen<B>, [from, to]: [Point; 2]) -> Drawn<B> {
        // Tables have drawn every move already, as arcs that a straight line would cross.
        if self.plane.world.is_tabular() {
            return Ok(());
        }
        if self.plane.is_graph() {
            return pen.line(self.placed([from, to]), self.size(0.07, 1.2, 2.0), self.palette.ink(Ink::Run).mix(0.6));
        }
        pen.dot(self.place(from), self.size(0.085, 1.5, 2.4), self.palette.ink(Ink::Plain), self.palette.paper)
    }

    /// One cover centre's neighbourhood.
    pub fn neighbourhood<B: DrawingBackend>(&mut self, pen: &mut Pen<B>, centre: Point) -> Drawn<B> {
        self.ball_at(pen, centre, self.palette.ink(Ink::Run), 0.03, (1.0, 0.2))
    }

    /// `rim` is the outline's width and opacity.
    pub(super) fn ball_at<B: DrawingBackend>(
        &mut self,
        pen: &mut Pen<B>,
        centre: Point,
        colour: RGBColor,
        opacity: f64,
        rim: (f64, f64),
    ) -> Drawn<B> {
        self.regions(centre).iter().try_for_each(|region| {
            pen.polygon(self.placed(region.fill()), colour.mix(opacity))?;
            region.outline().into_iter().try_for_each(|part| pen.line(self.placed(part), rim.0, colour.mix(rim.1)))
        })
    }

    /// The world with no run in it.
    pub fn world_alone<B: DrawingBackend>(&self, pen: &mut Pen<B>) -> Drawn<B> {
        pen.rectangle(Point::default(), Point::new(pen.width, pen.height), self.palette.floor)?;
        self.scenery(pen)?;
        self.landmarks(pen)
    }

    /// What does not change during a run.
    pub fn scenery<B: DrawingBackend>(&self, pen: &mut Pen<B>) -> Drawn<B> {
        match (&self.maze, self.plane.world.floorplan(), &self.plane.picture) {
            (Some(maze), ..) => self.maze(pen, maze),
            (_, Some(plan), _) => self.gridworld(pen, plan),
            (.., picture) => picture.as_ref().map_or(Ok(()), |picture| self.board(pen, picture)),
        }?;
        self.paint_walls(pen)
    }
}
