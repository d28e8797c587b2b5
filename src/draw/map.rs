//! The maze and what is drawn over it, one method to a layer, from the bottom up.

use std::sync::Arc;

use plotters::prelude::*;
use serde::Deserialize;

use super::region::Region;
use super::{Drawn, Palette, Pen, draw_terrain};
use crate::experiment::Experiment;
use crate::geometry::{Geodesics, Norm, Point, ball_outline};
use crate::metric::Ball;
use crate::view::{Heat, Ink, Scene};
use crate::work::Meter;
use crate::world::Maze;

/// Which of the quickly changing layers are on, and what the pointer and the clock add to them.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Overlay {
    pub cover: bool,
    pub path: bool,
    pub explore: bool,
    pub exploit: bool,
    pub best: bool,
    /// Where to show the metric's ball, in cells.
    pub pointer: Option<Point>,
    /// The share of its latest move that the agent has still to glide.
    pub lag: f64,
}

pub struct Map {
    maze: Arc<Maze>,
    ball: Ball,
    geodesics: Geodesics,
    pub(super) palette: Palette,
    /// The side of the squares that the agent treats as states.
    agent_grid: Option<f64>,
    /// CSS pixels to a cell, across and down. They differ only by the rounding of the drawing's size.
    scale: (f64, f64),
}

impl Map {
    pub fn new(experiment: &Experiment, palette: Palette, width: f64, height: f64) -> Self {
        let maze = experiment.maze().clone();
        Self {
            ball: experiment.build_metric(Meter::default()).ball(experiment.cover_radius()),
            geodesics: Geodesics::new(maze.grid.clone()),
            scale: (width / maze.grid.width as f64, height / maze.grid.height as f64),
            palette,
            agent_grid: experiment.habits().grid,
            maze,
        }
    }

    pub(super) fn place(&self, point: Point) -> Point {
        Point::new(point.x * self.scale.0, point.y * self.scale.1)
    }

    fn placed(&self, points: impl IntoIterator<Item = Point>) -> Vec<Point> {
        points.into_iter().map(|point| self.place(point)).collect()
    }

    /// A share of a cell in CSS pixels, within bounds that keep marks legible in any maze.
    pub(super) fn size(&self, share: f64, least: f64, most: f64) -> f64 {
        (self.scale.0 * share).clamp(least, most)
    }

    fn region(&mut self, centre: Point) -> Region {
        Region::ball(centre, self.ball, &self.maze.grid, &mut self.geodesics)
    }

    pub fn fog<B: DrawingBackend>(&self, pen: &mut Pen<B>) -> Drawn<B> {
        pen.rectangle(Point::default(), Point::new(pen.width, pen.height), self.palette.fog)
    }

    /// Lifts the fog from one viewpoint's neighbourhood.
    pub fn clearing<B: DrawingBackend>(&mut self, pen: &mut Pen<B>, viewpoint: Point) -> Drawn<B> {
        let region = self.region(viewpoint);
        pen.polygon(self.placed(region.fill()), self.palette.floor)?;
        // A ball that is a single point would not show at all.
        if self.ball.radius < 0.05 { pen.disc(self.place(viewpoint), 1.5, self.palette.floor) } else { Ok(()) }
    }

    /// Thins the fog by each square's value, from 0 to 1. The last step is the largest, to mark what is known.
    pub fn haze<B: DrawingBackend>(&self, pen: &mut Pen<B>, familiarity: &Heat) -> Drawn<B> {
        familiarity.squares.iter().filter(|square| square[2] > 0.0).try_for_each(|&[x, y, share]| {
            let clearness = if share < 1.0 { 0.1 + 0.6 * share } else { 1.0 };
            self.square(pen, Point::new(x, y), familiarity.side, self.palette.floor.mix(clearness))
        })
    }

    pub fn heat<B: DrawingBackend>(&self, pen: &mut Pen<B>, heat: &Heat) -> Drawn<B> {
        let span = heat.highest - heat.lowest;
        heat.squares.iter().try_for_each(|&[x, y, value]| {
            let share = if span > 1e-6 { (value - heat.lowest) / span } else { f64::from(value > 1e-6) };
            self.square(pen, Point::new(x, y), heat.side, Palette::heat(share))
        })
    }

    pub(super) fn square<B: DrawingBackend>(
        &self,
        pen: &mut Pen<B>,
        centre: Point,
        side: f64,
        colour: impl Color,
    ) -> Drawn<B> {
        let [from, to] = [-0.5, 0.5].map(|half| self.place(Point::new(centre.x + half * side, centre.y + half * side)));
        pen.rectangle(from, to, colour)
    }

    /// The terrain, and the agent's grid if it is coarse enough to see.
    fn ground<B: DrawingBackend>(&self, pen: &mut Pen<B>) -> Drawn<B> {
        for (cell, &terrain) in self.maze.terrain.iter().enumerate() {
            let (column, row) = ((cell % self.maze.grid.width) as f64, (cell / self.maze.grid.width) as f64);
            draw_terrain(
                pen,
                terrain,
                [0.0, 1.0].map(|far| self.place(Point::new(column + far, row + far))),
                &self.palette,
            )?;
        }
        let Some(side) = self.agent_grid.filter(|side| side * self.scale.0 >= 4.0) else { return Ok(()) };
        let (colour, lines) =
            (self.palette.ink(Ink::Ghost).mix(0.4), pen.width.max(pen.height) / (side * self.scale.0));
        (1..=lines as u32)
            .map(|line| self.place(Point::new(side * f64::from(line), side * f64::from(line))))
            .try_for_each(|at| {
                pen.rectangle(Point::new(at.x - 0.5, 0.0), Point::new(at.x + 0.5, pen.height), colour)?;
                pen.rectangle(Point::new(0.0, at.y - 0.5), Point::new(pen.width, at.y + 0.5), colour)
            })
    }

    /// One cover centre's neighbourhood.
    pub fn neighbourhood<B: DrawingBackend>(&mut self, pen: &mut Pen<B>, centre: Point) -> Drawn<B> {
        let (region, blue) = (self.region(centre), self.palette.ink(Ink::Run));
        pen.polygon(self.placed(region.fill()), blue.mix(0.055))?;
        region.outline().into_iter().try_for_each(|stretch| pen.line(self.placed(stretch), 1.0, blue.mix(0.3)))
    }

    /// The ground, the glow of reward round each goal, then the walls.
    pub fn walls<B: DrawingBackend>(&self, pen: &mut Pen<B>) -> Drawn<B> {
        self.ground(pen)?;
        let grid = &self.maze.grid;
        let rings = (400 / self.maze.goals.len()).min(32);
        for &goal in &self.maze.goals {
            for ring in 1..=rings {
                let radius = self.maze.goal_radius * ring as f64 / rings as f64;
                let outline = ball_outline(goal, Norm::Euclid, radius, Some(grid));
                pen.polygon(self.placed(outline), self.palette.ink(Ink::Reward).mix(0.9 / (rings + 3) as f64))?;
            }
        }
        for row in 0..grid.height as i32 {
            let mut column = 0;
            while column < grid.width as i32 {
                let end = (column..grid.width as i32).find(|&end| !grid.is_wall(end, row)).unwrap_or(grid.width as i32);
                if end > column {
                    let [from, to] =
                        [(column, row), (end, row + 1)].map(|(x, y)| self.place(Point::new(x.into(), y.into())));
                    pen.rectangle(from, to, self.palette.wall)?;
                }
                column = end + 1;
            }
        }
        Ok(())
    }

    pub fn overlay<B: DrawingBackend>(
        &mut self,
        pen: &mut Pen<B>,
        scene: &Scene,
        centres: &[Point],
        on: &Overlay,
    ) -> Drawn<B> {
        let mut path = self.placed(scene.path.iter().copied());
        if let [.., before, last] = &mut path[..] {
            *last = *last + (*before - *last) * on.lag;
        }
        self.routes(pen, scene, &path, on)?;
        if on.cover {
            let (blue, radius) = (
                self.palette.ink(Ink::Run),
                self.size(if scene.crowded || centres.len() > 400 { 0.05 } else { 0.11 }, 1.2, 4.5),
            );
            centres.iter().try_for_each(|&centre| pen.dot(self.place(centre), radius, blue, self.palette.floor))?;
        }
        self.marker(pen, self.maze.start, "S", Ink::Plain)?;
        self.maze.goals.iter().try_for_each(|&goal| self.marker(pen, goal, "G", Ink::Reward))?;
        if let Some(&agent) = path.last() {
            let (colour, radius) = (self.palette.ink(scene.mood), self.size(0.24, 4.0, 10.0));
            pen.disc(agent, radius * 1.9, colour.mix(0.22))?;
            pen.dot(agent, radius, colour, self.palette.paper)?;
            // The agent would hide the start, which users need to find and drag.
            if radius >= 6.0 && agent == self.place(self.maze.start) {
                pen.letter("S", agent, radius * 1.5, self.palette.paper)?;
            }
        }
        scene.challenge.as_ref().map_or(Ok(()), |challenge| self.challenge(pen, challenge))?;
        let Some(point) = on.pointer.filter(|&point| self.maze.grid.is_free(point)) else { return Ok(()) };
        self.pointed_ball(pen, point)?;
        scene.explanation.as_ref().map_or(Ok(()), |explanation| self.explanation(pen, explanation))
    }

    fn routes<B: DrawingBackend>(&self, pen: &mut Pen<B>, scene: &Scene, path: &[Point], on: &Overlay) -> Drawn<B> {
        let (palette, width) = (self.palette, self.size(0.08, 1.5, 3.0));
        let placed = |points: &[Point]| self.placed(points.iter().copied());
        if on.best {
            pen.line(placed(&scene.best_path), width * 2.6, palette.ink(Ink::Best).mix(0.85))?;
        }
        if on.path {
            for (age, earlier) in scene.earlier_paths.iter().enumerate() {
                pen.line(placed(earlier), width / 2.0, palette.ink(Ink::Plain).mix(0.34 - 0.02 * age as f64))?;
            }
            pen.line(path.iter().copied(), width + 2.0, palette.floor.mix(0.7))?;
            pen.line(path.iter().copied(), width, palette.ink(Ink::Plain))?;
        }
        let period = self.size(0.34, 7.0, 14.0);
        if on.exploit {
            pen.dashed(&placed(&scene.exploit_route), width, period, palette.ink(Ink::Reward))?;
        }
        if let (true, Some(&unknown)) = (on.explore, scene.explore_route.last()) {
            pen.dashed(&placed(&scene.explore_route), width * 1.15, period, palette.ink(Ink::Explore))?;
            pen.dot(self.place(unknown), width * 1.3, palette.floor, palette.ink(Ink::Explore))?;
        }
        Ok(())
    }

    fn marker<B: DrawingBackend>(&self, pen: &mut Pen<B>, at: Point, letter: &str, ink: Ink) -> Drawn<B> {
        let radius = self.size(0.36, if self.maze.goals.len() > 20 { 2.0 } else { 7.0 }, 15.0);
        pen.disc(self.place(at), radius, self.palette.ink(ink))?;
        if radius < 6.0 { Ok(()) } else { pen.letter(letter, self.place(at), radius * 1.25, self.palette.paper) }
    }

    fn pointed_ball<B: DrawingBackend>(&mut self, pen: &mut Pen<B>, point: Point) -> Drawn<B> {
        let (region, blue) = (self.region(point), self.palette.ink(Ink::Run));
        pen.polygon(self.placed(region.fill()), blue.mix(0.22))?;
        region.outline().into_iter().try_for_each(|stretch| pen.line(self.placed(stretch), 1.75, blue))?;
        pen.dot(self.place(point), 3.0, blue, self.palette.paper)
    }
}
