//! A bandit: a bar for each arm's mean, and under it the arm's name and how often it has been pulled.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::{Drawn, Map, Pen};
use crate::display::Ink;
use crate::geometry::{Offset, Point};
use crate::support::text::{fixed, short, whole};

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
        let named_every =
            if world.space().actions() <= 26 { 1 } else { ((3.0 * size / room) as usize + 1).next_multiple_of(5) };
        let means: Vec<_> = world
            .space()
            .moves(0)
            .into_iter()
            .map(|action| world.mean_reward(world.start(), action).unwrap_or(0.0))
            .collect();
        let deviation = world.finite().and_then(|finite| finite.deviation()).unwrap_or(0.0);
        let [low, high] = range(&means, deviation, world.reward_range());
        let depth = |mean: f64| (high - mean) / (high - low);
        for mean in [low, if low < 0.0 && 0.0 < high { 0.0 } else { f64::midpoint(low, high) }, high] {
            let ends = [0.0, 1.0].map(|across| self.place(Point::new(across, depth(mean))));
            pen.line(ends, 1.0, palette.rule)?;
            pen.label(&short(mean), ends[0] + Offset::new(-4.0, 0.0), size - 1.0, HPos::Right, palette.label)?;
        }
        pen.upright_label(
            if deviation > 0.0 { "true mean ± σ" } else { "true mean" },
            Point::new(0.55 * size, self.place(Point::new(0.0, 0.25)).y),
            size - 1.0,
            palette.label,
        )?;
        for (arm, &mean) in means.iter().enumerate() {
            let [top, foot, name] = [depth(mean), depth(0.0), NAMES].map(|down| self.on_arm(arm, down));
            let [upper, lower] = if mean < 0.0 { [foot, top] } else { [top, foot] };
            pen.rectangle(upper + half * -1.0, lower + half, green.mix(0.3))?;
            pen.line([top + half * -1.0, top + half], 3.0, green)?;
            if deviation > 0.0 && room >= LEAST_ROOM / 4.0 {
                pen.line(
                    [mean - deviation, mean + deviation].map(|end| self.on_arm(arm, depth(end))),
                    1.5,
                    green.mix(0.6),
                )?;
            }
            pen.dot(top, (0.2 * room).min(5.5), green, palette.paper)?;
            if arm % named_every == 0 {
                pen.letter(&world.name(arm.into()), name, size + 1.0, palette.ink(Ink::Plain))?;
            }
            if room >= LEAST_ROOM {
                pen.label(
                    &if deviation >= 0.5 { fixed(mean, if mean.abs() < 10.0 { 2 } else { 0 }) } else { short(mean) },
                    top + Offset::new(0.0, if mean < 0.0 { size + 3.0 } else { -size - 3.0 }),
                    size.min(room / 3.2).max(9.0),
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

/// The ends of the axis. It holds 0, and each mean with its deviation.
fn range(means: &[f64], deviation: f64, declared: [f64; 2]) -> [f64; 2] {
    let [low, high] =
        means.iter().fold([0.0_f64; 2], |[low, high], mean| [low.min(mean - deviation), high.max(mean + deviation)]);
    if declared == [0.0, 1.0] || low == high {
        return [0.0, 1.0];
    }
    let stride = libm::exp10(libm::log10((high - low) / 2.0).floor());
    [(low / stride).floor() * stride, (high / stride).ceil() * stride]
}

fn font_size<B>(pen: &Pen<B>) -> f64 {
    (pen.width / 30.0).clamp(10.0, 18.0)
}
