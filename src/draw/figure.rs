//! The small animation beside a world's picture.

use std::f64::consts::{PI, TAU};

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::{Drawn, Map, Overlay, Pen};
use crate::display::Ink;
use crate::geometry::{Offset, Point};
use crate::support::text::counted;
use crate::view::Scene;
use crate::world::{Animation, GOAL_SHARE, hill_height};

impl Map {
    pub fn figure<B: DrawingBackend>(&self, pen: &mut Pen<B>, scene: &Scene, on: &Overlay) -> Drawn<B> {
        if let Some(camera) = &self.camera {
            return self.panorama(pen, camera, scene, on);
        }
        let (Some(figure), Some(agent)) =
            (self.plane.picture.as_ref().and_then(|picture| picture.animation), self.glided(&scene.path, on.lag).pop())
        else {
            return Ok(());
        };
        match figure {
            Animation::Car => self.car(pen, agent.x, scene),
            Animation::Pendulum => self.pendulum(pen, agent.x, scene),
            Animation::Readings => self.readings(pen, &scene.readings),
        }
    }

    fn car<B: DrawingBackend>(&self, pen: &mut Pen<B>, along: f64, scene: &Scene) -> Drawn<B> {
        let palette = self.palette;
        let width = pen.width;
        let middle = pen.height / 2.0;
        let unit = (width / 20.0).min(pen.height / 9.0);
        let relief = (width * 0.22).min(pen.height * 0.25);
        let track = |share: f64| Point::new(width * (0.08 + 0.84 * share), middle + unit - relief * hill_height(share));
        let hill: Vec<_> = (0..=60).map(|place| track(f64::from(place) / 60.0)).collect();
        let foot = [1.0, 0.0].map(|end| Point::new(track(end).x, middle + relief + 2.0 * unit));
        pen.polygon(hill.iter().copied().chain(foot), palette.ink(Ink::Ghost).mix(0.25))?;
        pen.line([track(0.0) + Offset::new(0.0, -1.6 * unit)].into_iter().chain(hill), 2.0, palette.wall)?;
        let flag = |x: f64, y: f64| track(GOAL_SHARE) + Offset::new(x, -y) * unit;
        pen.line([flag(0.0, 0.0), flag(0.0, 2.6)], 2.0, palette.wall)?;
        pen.polygon([flag(0.0, 2.6), flag(1.4, 2.1), flag(0.0, 1.6)], palette.ink(Ink::Reward))?;

        let forward = Offset::heading((track(along + 0.01) - track(along - 0.01)).angle());
        let on_car =
            |x: f64, y: f64| track(along) + forward * (x * unit) + Offset::new(forward.y, -forward.x) * (y * unit);
        let body =
            [(-1.2, 0.35), (-1.2, 0.95), (-0.7, 1.0), (-0.4, 1.5), (0.4, 1.5), (0.7, 1.0), (1.2, 0.9), (1.2, 0.35)];
        pen.polygon(body.map(|(x, y)| on_car(x, y)), palette.ink(scene.mood))?;
        [-0.65, 0.65]
            .into_iter()
            .try_for_each(|x| pen.dot(on_car(x, 0.36), 0.32 * unit, palette.wall, palette.paper))?;
        if scene.push == 0.0 {
            Ok(())
        } else {
            pen.arrow(&[on_car(-0.7 * scene.push, 2.2), on_car(0.9 * scene.push, 2.2)], 2.0, palette.ink(Ink::Plain))
        }
    }

    /// `turn` is the share of a whole turn from the bottom.
    fn pendulum<B: DrawingBackend>(&self, pen: &mut Pen<B>, turn: f64, scene: &Scene) -> Drawn<B> {
        let palette = self.palette;
        let hub = Point::new(pen.width / 2.0, pen.height / 2.0);
        let length = 0.38 * pen.width.min(pen.height);
        let at = |from_top: f64, share: f64| hub + Offset::heading(from_top - PI / 2.0) * (length * share);
        let arc = |from: f64, to: f64, share: f64| {
            (0..=48).map(|place| at(from + (to - from) * f64::from(place) / 48.0, share)).collect::<Vec<_>>()
        };
        pen.line(arc(0.0, TAU, 1.0), 1.0, palette.ink(Ink::Ghost).mix(0.5))?;
        pen.line(arc(-0.3, 0.3, 1.0), 6.0, palette.ink(Ink::Reward).mix(0.6))?;
        let angle = TAU * turn - PI;
        pen.line([hub, at(angle, 1.0)], length / 16.0, palette.wall)?;
        pen.dot(at(angle, 1.0), length / 7.0, palette.ink(scene.mood), palette.paper)?;
        pen.dot(hub, length / 16.0, palette.paper, palette.wall)?;
        if scene.push.abs() < 0.1 {
            Ok(())
        } else {
            pen.arrow(&arc(angle, angle + 1.6 * scene.push, 0.35), 2.0, palette.ink(Ink::Plain))
        }
    }

    /// Each number as a bar about the middle of its range.
    fn readings<B: DrawingBackend>(&self, pen: &mut Pen<B>, readings: &[f64]) -> Drawn<B> {
        let palette = self.palette;
        let count = readings.len() as f64;
        let is_embedded = readings.len() > self.plane.world.space().dimension;
        let half = (pen.height / 2.0 - 20.0).min(pen.width * 0.4);
        let middle = pen.height / 2.0 + 8.0;
        let pitch = (0.9 * pen.width / count).min(44.0);
        let caption = format!("The agent is shown {}", counted(readings.len(), "number"));
        pen.label(&caption, Point::new(pen.width / 2.0, middle - half - 16.0), 12.5, HPos::Center, palette.label)?;
        let left = (pen.width - pitch * count) / 2.0;
        let base = if is_embedded { middle } else { middle + half };
        for (place, &reading) in readings.iter().enumerate() {
            // An embedding's coordinates differ widely in size, and the square root lets the small ones show.
            let height = half
                * if is_embedded { reading.signum() * (reading.abs() / 0.8).min(1.0).sqrt() } else { 2.0 * reading };
            let x = left + pitch * (place as f64 + 0.5);
            let ends = [base.min(base - height), base.max(base - height)];
            pen.rectangle(
                Point::new(x - 0.36 * pitch, ends[0]),
                Point::new(x + 0.36 * pitch, ends[1]),
                palette.ink(Ink::Run),
            )?;
        }
        pen.rectangle(Point::new(left, base - 0.5), Point::new(left + pitch * count, base + 0.5), palette.label)
    }
}
