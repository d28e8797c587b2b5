//! The background of a world other than a maze: its axes and reward, or its graph.

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::{Drawn, Map, Pen};
use crate::display::Ink;
use crate::geometry::{Offset, Point};
use crate::space::State;
use crate::support::random::Random;
use crate::support::text::short;
use crate::world::Rescaling;
use crate::world::{Axis, Picture, Profile, Projection, StateGeometry};

impl Map {
    pub(super) fn board<B: DrawingBackend>(&self, pen: &mut Pen<B>, picture: &Picture) -> Drawn<B> {
        match &picture.projection {
            Projection::Pairs(axes) => {
                self.axes(pen, axes)?;
                picture.profile.as_ref().map_or(Ok(()), |profile| self.profile(pen, profile))
            }
            Projection::States(axes) => self.shade_rewards(pen).and_then(|()| self.axes(pen, axes)),
            Projection::Graph(_) if self.plane.world.is_tabular() => self.tables(pen),
            Projection::Graph(_) => self.graph(pen),
            Projection::Arms => self.arms(pen),
        }
    }

    /// Draws a world's profile, such as the density of calls, in the margin above the square.
    fn profile<B: DrawingBackend>(&self, pen: &mut Pen<B>, Profile { name, heights }: &Profile) -> Drawn<B> {
        let green = self.palette.ink(Ink::Reward);
        let [left, right] = [0.0, 1.0].map(|across| self.place(Point::new(across, 0.0)) + Offset::new(0.0, -3.0));
        let room = 0.85 * left.y / heights.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        let top = |(step, height): (usize, &f64)| {
            left + (right - left) * (step as f64 / (heights.len() - 1) as f64) + Offset::new(0.0, -room * height)
        };
        let outline: Vec<_> = heights.iter().enumerate().map(top).collect();
        pen.polygon(outline.iter().copied().chain([right, left]), green.mix(0.3))?;
        pen.line(outline, 1.5, green)?;
        let size = (pen.width / 38.0).clamp(10.0, 13.0);
        pen.label(name, Point::new(left.x - 6.0, left.y / 2.0), size, HPos::Right, self.palette.label)
    }

    /// Shades each state green by its best reward. If every state pays, only the highest rewards show.
    fn shade_rewards<B: DrawingBackend>(&self, pen: &mut Pen<B>) -> Drawn<B> {
        let world = &Rescaling::of(self.plane.world.reward_range()).world(&self.plane.world);
        let probes = self.plane.probes();
        let mut noise = Random::unused();
        let actions = world.space().moves(3);
        let paid = |&state| {
            actions.iter().map(|&action| world.transition(state, action, &mut noise).reward).fold(0.0, f64::max)
        };
        let rewards: Vec<_> = probes.states.iter().map(paid).collect();
        let steepness = if rewards.iter().all(|&reward| reward > 0.0) { 12.0 } else { 1.0 };
        probes.states.iter().zip(rewards).try_for_each(|(&state, reward)| {
            let green = self.palette.ink(Ink::Reward).mix(0.4 * libm::pow(reward, steepness));
            if reward > 0.0 { self.square(pen, self.plane.place(state), probes.size, green) } else { Ok(()) }
        })
    }

    /// The margins are opaque, and hide whatever the layers below have drawn past the square.
    fn axes<B: DrawingBackend>(&self, pen: &mut Pen<B>, axes: &[Axis; 2]) -> Drawn<B> {
        let palette = self.palette;
        let corner = Point::new(pen.width, pen.height);
        let [from, to] = [0.0, 1.0].map(|end| self.place(Point::new(end, end)));
        for (top_left, bottom_right) in [
            (Point::default(), Point::new(corner.x, from.y)),
            (Point::default(), Point::new(from.x, corner.y)),
            (Point::new(to.x, 0.0), corner),
            (Point::new(0.0, to.y), corner),
        ] {
            pen.rectangle(top_left, bottom_right, palette.paper)?;
        }
        pen.line([from, Point::new(to.x, from.y), to, Point::new(from.x, to.y), from], 1.0, palette.label.mix(0.7))?;
        let size = (pen.width / 38.0).clamp(10.0, 13.0);
        for (up, axis) in [false, true].into_iter().zip(axes) {
            let ticks = RangedCoordf64::from(axis.low..axis.high + 1e-9).key_points(8);
            let is_listed = self.plane.bands(up).is_some_and(|bands| {
                bands == axis.high + 1.0 && (!up || self.plane.world.space().action_range.is_none())
            });
            for tick in ticks.into_iter().filter(|tick| !is_listed || (tick - tick.round()).abs() < 1e-9) {
                let along = self.plane.along(up, (tick - axis.low) / (axis.high - axis.low).max(1e-9));
                let label = short(tick);
                let (at, out) = if up {
                    (Point::new(0.0, along), Offset::new(-1.0, 0.0))
                } else {
                    (Point::new(along, 1.0), Offset::new(0.0, 1.0))
                };
                pen.line([self.place(at), self.place(at) + out * 4.0], 1.0, palette.label.mix(0.7))?;
                let (gap, align) = if up { (6.0, HPos::Right) } else { (size + 2.0, HPos::Center) };
                pen.label(&label, self.place(at) + out * gap, size - 1.0, align, palette.label)?;
            }
        }
        let middle = self.place(Point::new(0.5, 0.5));
        pen.label(
            axes[0].name,
            Point::new(middle.x, (to.y + 3.0 * size).min(corner.y - size * 0.7)),
            size,
            HPos::Center,
            palette.label,
        )?;
        pen.upright_label(
            axes[1].name,
            Point::new((from.x - 4.0 * size).max(size * 0.6), middle.y),
            size,
            palette.label,
        )
    }

    /// Every move, faintly, and in green those that pay well.
    fn graph<B: DrawingBackend>(&self, pen: &mut Pen<B>) -> Drawn<B> {
        let world = &self.plane.world;
        let mut noise = Random::unused();
        let StateGeometry::Listed(states) = &self.plane.geometry else { return Ok(()) };
        let faint = self.palette.ink(Ink::Ghost).mix(if states.len() > 500 { 0.2 } else { 0.45 });
        for &state in states.iter() {
            let mut moves: Vec<_> =
                world.space().moves(0).into_iter().map(|action| world.transition(state, action, &mut noise)).collect();
            moves.dedup();
            for outcome in moves {
                let ends = [state, outcome.next].map(|end| self.place(self.plane.place(end)));
                if outcome.reward > 0.5 {
                    pen.line(ends, 5.0, self.palette.ink(Ink::Reward).mix(0.45))
                } else {
                    pen.line(ends, 1.0, faint)
                }?;
            }
        }
        states.iter().try_for_each(|&state| {
            pen.disc(self.place(self.plane.place(state)), self.node_radius() * 0.4, self.palette.ink(Ink::Ghost))
        })
    }

    /// The radius of a graph's nodes, which is as large as the closest two allow.
    pub(super) fn node_radius(&self) -> f64 {
        let State([last, widest, ..]) = self.plane.world.space().extent;
        if self.plane.world.is_tabular() {
            return (0.3 * self.scale.0 / (last + 1.0)).clamp(3.0, 0.05 * self.scale.0.max(60.0));
        }
        (self.scale.0 / widest * 0.42).clamp(2.0, 12.0)
    }
}
