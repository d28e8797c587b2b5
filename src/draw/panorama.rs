//! A camera's picture as a first-person view, and the paint on the map's walls.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::{Drawn, Map, Overlay, Pen};
use crate::display::Ink;
use crate::geometry::{Offset, Point};
use crate::metric::Camera;
use crate::support::text::{counted, short};
use crate::view::Scene;

/// In CSS pixels: the line of words above the picture.
const HEADING: f64 = 18.0;
/// The paint is left off the map where a cell has fewer pixels than this.
const SMALLEST_CELL: f64 = 8.0;
const BARE: RGBColor = RGBColor(176, 182, 198);

fn colour_of(paint: [f64; 2]) -> RGBColor {
    let [a, b] = paint.map(|colour| (colour / Camera::BRIGHTEST + 1.0) / 2.0);
    let [red, green, blue] = [a, b, 1.0 - (a + b) / 2.0].map(|share| (60.0 + 185.0 * share) as u8);
    RGBColor(red, green, blue)
}

impl Map {
    /// What the pointed place looks like, or else the agent's. Each column is one ray, and north is in the middle.
    pub(super) fn panorama<B: DrawingBackend>(
        &self,
        pen: &mut Pen<B>,
        camera: &Camera,
        scene: &Scene,
        on: &Overlay,
    ) -> Drawn<B> {
        let agent =
            self.glided(&scene.path, on.lag).pop().unwrap_or_else(|| self.plane.place(self.plane.world.start()));
        let pointed = on.pointer.and_then(|pointer| self.plane.state_at(pointer));
        let Some(picture) = camera.picture(pointed.map_or(agent, Point::from)) else { return Ok(()) };
        let words = match pointed.zip(self.vectors.as_ref()) {
            Some((place, metric)) => {
                let distance = metric.between_states(place, agent.into(), f64::MAX);
                let distance = if distance.is_finite() { short(distance) } else { "∞".into() };
                format!("The view from the pointer, {distance} from the agent's")
            }
            None => format!("What the agent sees: {}", counted(picture.len(), "number")),
        };
        let ink = if pointed.is_some() { self.palette.ink(Ink::Run) } else { self.palette.label };
        pen.label(&words, Point::new(0.0, HEADING / 2.0 - 1.0), 12.5, HPos::Left, ink)?;

        let (width, half) = (pen.width, (pen.height - HEADING) / 2.0);
        let horizon = HEADING + half;
        pen.rectangle(Point::new(0.0, HEADING), Point::new(width, horizon), self.palette.rule)?;
        pen.rectangle(Point::new(0.0, horizon), Point::new(width, pen.height), self.palette.fog)?;
        let rays = camera.rays();
        for (ray, numbers) in picture.chunks(camera.numbers_per_ray()).enumerate() {
            let length = numbers[numbers.len() - 1];
            let RGBColor(red, green, blue) = if camera.is_painted { colour_of([numbers[0], numbers[1]]) } else { BARE };
            let [red, green, blue] =
                [red, green, blue].map(|part| (f64::from(part) * (1.0 - 0.4 * length / Camera::RANGE)) as u8);
            let rise = half / (1.0 + 0.6 * length);
            // The first ray is just past the east, which is a quarter turn from the middle.
            let column = ((ray + rays - rays / 4) % rays) as f64;
            let [left, right] = [column, column + 1.0].map(|edge| width * edge / rays as f64);
            pen.rectangle(
                Point::new(left, horizon - rise),
                Point::new(right, horizon + rise),
                RGBColor(red, green, blue),
            )?;
        }
        let east = 1.0 - (rays / 4) as f64 / rays as f64;
        for (name, turn) in [("W", -0.5), ("N", -0.25), ("E", 0.0), ("S", -0.75)] {
            let at = Point::new((width * (east + turn)).clamp(8.0, width - 8.0), pen.height - 8.0);
            pen.letter(name, at, 10.0, self.palette.ink(Ink::Plain))?;
        }
        Ok(())
    }

    /// A strip of its colour along each face of a painted wall.
    pub(super) fn paint_walls<B: DrawingBackend>(&self, pen: &mut Pen<B>) -> Drawn<B> {
        let is_painted = self.camera.as_ref().is_some_and(|camera| camera.is_painted) && self.scale.0 >= SMALLEST_CELL;
        let Some(grid) = self.plane.grid.as_ref().filter(|_| is_painted) else { return Ok(()) };
        let [columns, rows] = self.cells(grid.width, grid.height).in_view(pen);
        for (column, row) in grid.free_cells().filter(|(column, row)| columns.contains(column) && rows.contains(row)) {
            for (across, down) in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
                if grid.is_wall(column as i32 + across, row as i32 + down) {
                    let outward = Offset::new(across.into(), down.into());
                    let face = Point::centre_of(column, row) + outward * 0.5;
                    let size = if across == 0 { [1.0, 0.16] } else { [0.16, 1.0] };
                    self.square(pen, face + outward * 0.08, size, colour_of(Camera::paint(face)))?;
                }
            }
        }
        Ok(())
    }
}
