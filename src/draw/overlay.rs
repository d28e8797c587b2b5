//! The top layer, which is drawn afresh whenever it changes: routes, marks, the agent and the pointer.

use plotters::prelude::*;
use serde::Deserialize;

use super::{Drawn, Map, Pen};
use crate::display::Ink;
use crate::geometry::{Offset, Point};
use crate::view::{Glyph, Scene};
use crate::world::Floorplan;
use crate::world::maze::GOAL;

/// Which layers are on, and what the pointer and the clock add to them.
#[derive(Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Overlay {
    pub layers: Vec<String>,
    /// Where to show the metric's ball.
    pub pointer: Option<Point>,
    /// Two places to mark, such as a pair from a metric's report.
    pub pair: Option<[Point; 2]>,
    /// The share of its latest move that the agent has still to glide.
    pub lag: f64,
}

impl Overlay {
    pub fn of(layers: &[impl AsRef<str>]) -> Self {
        Self { layers: layers.iter().map(|name| name.as_ref().into()).collect(), ..Self::default() }
    }

    pub fn shows(&self, layer: &str) -> bool {
        self.layers.iter().any(|name| name == layer)
    }
}

impl Map {
    pub fn overlay<B: DrawingBackend>(
        &mut self,
        pen: &mut Pen<B>,
        scene: &Scene,
        centres: &[Point],
        on: &Overlay,
    ) -> Drawn<B> {
        let path = self.glided(&scene.path, on.lag);
        let marks = |is_wanted: fn(Glyph) -> bool| {
            scene.marks.iter().filter(move |marks| is_wanted(marks.glyph) && on.shows(&marks.layer))
        };
        marks(|glyph| matches!(glyph, Glyph::Crosses | Glyph::Patches | Glyph::Balls))
            .try_for_each(|marks| self.marks(pen, marks))?;
        self.slice_line(pen, scene)?;
        self.paths(pen, scene, &path, on)?;
        self.names_of_states(pen)?;
        marks(|glyph| !matches!(glyph, Glyph::Crosses | Glyph::Patches | Glyph::Balls | Glyph::Rings))
            .try_for_each(|marks| self.marks(pen, marks))?;
        if on.shows("cover") && self.has_cover {
            let radius = self.size(if scene.crowded || centres.len() > 400 { 0.05 } else { 0.11 }, 1.2, 4.5);
            // In a graph the dot goes on the node's rim, clear of its name.
            let aside = Offset::new(0.7, 0.7) * if self.plane.is_graph() { self.node_radius() } else { 0.0 };
            pen.in_bulk(2 * centres.len(), |pen| {
                centres.iter().try_for_each(|&centre| {
                    pen.dot(self.place(centre) + aside, radius, self.palette.ink(Ink::Run), self.palette.floor)
                })
            })?;
        }
        self.pulls(pen, &scene.pulls)?;
        self.landmarks(pen)?;
        self.agent(pen, &path, scene.mood)?;
        scene.backup.map_or(Ok(()), |places| self.backup(pen, places))?;
        scene.challenge.as_ref().map_or(Ok(()), |challenge| self.challenge(pen, challenge))?;
        marks(|glyph| glyph == Glyph::Rings).try_for_each(|marks| self.marks(pen, marks))?;
        if let Some(pair) = on.pair {
            let ends = pair.map(|place| self.place(place));
            let colour = self.palette.ink(Ink::Best);
            pen.line(ends, 3.0, colour)?;
            ends.into_iter().try_for_each(|end| pen.dot(end, 6.0, colour, self.palette.paper))?;
        }
        let pointed = on.pointer.map(|pointer| self.plane.pointed(pointer));
        let Some(point) = pointed.filter(|&point| self.plane.state_at(point).is_some()) else { return Ok(()) };
        self.ball_at(pen, point, self.palette.ink(Ink::Run), 0.22, (1.75, 1.0))?;
        pen.dot(self.place(point), 3.0, self.palette.ink(Ink::Run), self.palette.paper)?;
        scene.explanation.as_ref().map_or(Ok(()), |explanation| self.explanation(pen, explanation))
    }

    /// The shorter way from one point to another, which may cross the edge of a plane that wraps.
    fn leg(&self, from: Point, to: Point) -> Offset {
        let Offset { x, y } = to - from;
        Offset::new(if self.plane.world.space().wraps { x - x.round() } else { x }, y)
    }

    /// The path with its last point pulled back by `lag` of the latest move, to animate that move.
    pub(super) fn glided(&self, path: &[Point], lag: f64) -> Vec<Point> {
        let mut path = path.to_vec();
        if let [.., before, last] = &mut path[..] {
            *last = *last + self.leg(*last, *before) * lag;
            last.x -= if self.plane.world.space().wraps { last.x.floor() } else { 0.0 };
        }
        path
    }

    /// A path in CSS pixels, cut wherever it crosses the edge of a plane that wraps.
    pub(super) fn polylines(&self, path: &[Point]) -> Vec<Vec<Point>> {
        let mut polylines = vec![self.placed(path.first().copied())];
        for pair in path.windows(2) {
            let leg = self.leg(pair[0], pair[1]);
            let last = polylines.len() - 1;
            if self.plane.world.floorplan().is_some() && pair[0].distance(pair[1]) > 1.2 {
                // A cell has sent the agent back to the start.
                polylines.push(self.placed([pair[1]]));
            } else if leg == pair[1] - pair[0] {
                polylines[last].push(self.place(pair[1]));
            } else {
                let edge = f64::from(leg.x > 0.0);
                let height = pair[0].y + leg.y * if leg.x == 0.0 { 0.0 } else { (edge - pair[0].x) / leg.x };
                polylines[last].push(self.place(Point::new(edge, height)));
                polylines.push(self.placed([Point::new(1.0 - edge, height), pair[1]]));
            }
        }
        polylines
    }

    fn paths<B: DrawingBackend>(&self, pen: &mut Pen<B>, scene: &Scene, path: &[Point], on: &Overlay) -> Drawn<B> {
        let palette = self.palette;
        if self.plane.is_arms() {
            return Ok(());
        }
        let width = self.size(0.08, 1.5, 3.0);
        let mut line = |path: &[Point], width, colour: RGBAColor| {
            self.polylines(path).into_iter().try_for_each(|polyline| pen.line(polyline, width, colour))
        };
        if on.shows("best") {
            line(&scene.best_path, width * 2.6, palette.ink(Ink::Best).mix(0.85))?;
        }
        if on.shows("path") {
            for (age, earlier) in scene.earlier_paths.iter().enumerate() {
                line(earlier, width / 2.0, palette.ink(Ink::Plain).mix(0.34 - 0.02 * age as f64))?;
            }
            line(path, width + 2.0, palette.floor.mix(0.7))?;
            line(path, width, palette.ink(Ink::Plain).mix(1.0))?;
        }
        Ok(())
    }

    pub(super) fn landmarks<B: DrawingBackend>(&self, pen: &mut Pen<B>) -> Drawn<B> {
        let in_cells =
            |plan: &Floorplan| plan.drawing.places_of(GOAL).into_iter().map(|place| plan.state(place).into()).collect();
        let goals: Vec<Point> = self
            .maze
            .as_ref()
            .map(|maze| maze.goals.clone())
            .or_else(|| self.plane.world.floorplan().map(in_cells))
            .unwrap_or_default();
        let radius = self.size(
            if self.plane.world.floorplan().is_some() { 0.18 } else { 0.36 },
            if goals.len() > 20 { 2.0 } else { 7.0 },
            15.0,
        );
        let mut mark = |at: Point, radius: f64, letter: &str, ink: Ink| {
            // A mark that lies on walls or on a map of values needs a rim.
            if self.maze.is_none() || 2.0 * radius > self.scale.0 {
                pen.disc(self.place(at), 1.2 * radius, self.palette.floor)?;
            }
            pen.disc(self.place(at), radius, self.palette.ink(ink))?;
            if radius < 6.0 { Ok(()) } else { pen.letter(letter, self.place(at), radius * 1.25, self.palette.paper) }
        };
        for each in self.plane.picture.iter().flat_map(|picture| &picture.marks) {
            let ink = if each.pays { Ink::Reward } else { Ink::Ghost };
            // What pays must stand out from the coloured nodes round it.
            mark(self.plane.place(each.state), if each.pays { 1.5 * radius } else { radius }, &each.letter, ink)?;
        }
        if !self.plane.shows_pairs() && !self.plane.is_arms() {
            mark(self.plane.place(self.plane.world.start()), radius, "S", Ink::Plain)?;
        }
        goals.iter().try_for_each(|&goal| mark(goal, radius, "G", Ink::Reward))
    }

    /// The line along which the slice is cut.
    fn slice_line<B: DrawingBackend>(&self, pen: &mut Pen<B>, scene: &Scene) -> Drawn<B> {
        let palette = self.palette;
        let Some(across) = scene.slice_at else { return Ok(()) };
        let ends = self.placed([Point::new(across, 0.0), Point::new(across, 1.0)]);
        pen.line(ends.iter().copied(), 3.5, palette.paper.mix(0.7))?;
        pen.line(ends, 1.5, palette.ink(Ink::Run))
    }
}
