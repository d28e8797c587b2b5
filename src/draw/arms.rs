//! A bandit: a bar for each arm's mean, and under it the arm's name and how often it has been pulled.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::{Drawn, Map, Pen};
use crate::display::Ink;
use crate::geometry::{Offset, Point};
use crate::support::text::{short, whole};

/// How far the rows of names and of pulls are below the top of the bars, as multiples of a full bar's height.
const NAMES: f64 = 1.245;
const PULLS: f64 = 1.325;
/// In CSS pixels. An arm that has less room than this shows no numbers.
const LEAST_ROOM: f64 = 26.0;

impl Map {
    pub(super) fn arms<B: DrawingBackend>(&self, pen: &mut Pen<B>) -> Drawn<B> {
        let palette = self.palette;
        let world = &self.plane.world;
        let size = font_size(pen);
        let green = palette.ink(Ink::Reward);
        let room = self.scale.0 / world.space().actions() as f64;
        let half = Offset::new((0.3 * room).min(36.0), 0.0);
        pen.rectangle(Point::default(), Point::new(pen.width, pen.height), palette.paper)?;
        for mean in [0.0, 0.5, 1.0] {
            let ends = [0.0, 1.0].map(|across| self.place(Point::new(across, 1.0 - mean)));
            pen.line(ends, 1.0, palette.rule)?;
            pen.label(&short(mean), ends[0] + Offset::new(-4.0, 0.0), size - 1.0, HPos::Right, palette.label)?;
        }
        pen.upright_label(
            "true mean",
            Point::new(0.55 * size, self.place(Point::new(0.0, 0.25)).y),
            size - 1.0,
            palette.label,
        )?;
        for action in world.space().moves(0) {
            let mean = world.mean_reward(world.start(), action).unwrap_or(0.0);
            let [top, foot, name] = [1.0 - mean, 1.0, NAMES].map(|down| self.on_arm(action.index(), down));
            pen.rectangle(top + half * -1.0, foot + half, green.mix(0.3))?;
            pen.line([top + half * -1.0, top + half], 3.0, green)?;
            pen.dot(top, (0.2 * room).min(5.5), green, palette.paper)?;
            pen.letter(&world.name(action), name, size + 1.0, palette.ink(Ink::Plain))?;
            if room >= LEAST_ROOM {
                pen.label(
                    &short(mean),
                    top + Offset::new(0.0, -size - 3.0),
                    size,
                    HPos::Center,
                    palette.ink(Ink::Plain),
                )?;
            }
        }
        Ok(())
    }

    pub(super) fn pulls<B: DrawingBackend>(&self, pen: &mut Pen<B>, pulls: &[u32]) -> Drawn<B> {
        if pulls.is_empty() || self.scale.0 < LEAST_ROOM * pulls.len() as f64 {
            return Ok(());
        }
        let size = font_size(pen);
        let colour = self.palette.ink(Ink::Run);
        pen.label("pulls", Point::new(2.0, self.on_arm(0, PULLS).y), size - 1.0, HPos::Left, self.palette.label)?;
        pulls
            .iter()
            .enumerate()
            .try_for_each(|(arm, &count)| pen.letter(&whole(count as usize), self.on_arm(arm, PULLS), size, colour))
    }

    fn on_arm(&self, arm: usize, down: f64) -> Point {
        self.place(Point::new((arm as f64 + 0.5) / self.plane.world.space().actions() as f64, down))
    }
}

fn font_size<B>(pen: &Pen<B>) -> f64 {
    (pen.width / 30.0).clamp(10.0, 18.0)
}
