//! A tabular MDP as a graph: an arrow for each transition, in its action's colour and as thick as its chance.

use std::f64::consts::TAU;

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::pen::circle;
use super::{Drawn, Map, Pen};
use crate::display::Ink;
use crate::geometry::{Offset, Point};
use crate::space::{Move, State};
use crate::support::text::short;
use crate::world::StateGeometry;

/// With more arrows than this, they have no numbers.
const MAX_LABELLED: usize = 30;
/// With more than this, each pair shows only its likeliest outcome.
const MAX_ARROWS: usize = 400;
/// The actions' colours. Green is left out, because it means reward.
const INKS: [Ink; 7] = [Ink::S6, Ink::S2, Ink::S4, Ink::S5, Ink::S1, Ink::S8, Ink::S7];

const MAX_IN_KEY: usize = 10;

struct Edge {
    from: State,
    action: Move,
    to: State,
    chance: f64,
}

impl Map {
    pub(super) fn tables<B: DrawingBackend>(&self, pen: &mut Pen<B>) -> Drawn<B> {
        let StateGeometry::Listed(states) = &self.plane.geometry else { return Ok(()) };
        let mut edges = self.edges(states, false);
        let is_thinned = edges.len() > MAX_ARROWS;
        if is_thinned {
            edges = self.edges(states, true);
        }
        let size = (pen.width / 36.0).clamp(9.0, 15.0);
        let is_labelled = edges.len() <= MAX_LABELLED;
        let radius = self.node_radius();
        for edge in &edges {
            let (points, label_at) = self.arrow_of(edge, size);
            let colour = self.colour_of(edge.action);
            let width = (0.7 + 1.6 * edge.chance) * (radius / 16.0).clamp(0.4, 1.3);
            pen.arrow(&points, width, colour)?;
            if is_labelled && edge.chance < 1.0 {
                pen.label(&short(edge.chance), label_at, size, HPos::Center, self.palette.label)?;
            }
        }
        for &state in states.iter() {
            let at = self.place(self.plane.place(state));
            pen.line(circle(at, radius, 32), 1.5, self.palette.ink(Ink::Ghost))?;
            if self.plane.world.is_terminal(state) {
                pen.line(circle(at, 0.82 * radius, 32), 1.5, self.palette.ink(Ink::Ghost))?;
            }
        }
        self.rewards(pen, states, size)?;
        self.key_to_actions(pen, size, is_thinned)
    }

    /// Draws the states' names. Call it after the paths, which run through the middles of the states.
    pub(super) fn names_of_states<B: DrawingBackend>(&self, pen: &mut Pen<B>) -> Drawn<B> {
        let StateGeometry::Listed(states) = &self.plane.geometry else { return Ok(()) };
        if !self.plane.world.is_tabular() || !self.plane.is_graph() || self.node_radius() < 8.0 {
            return Ok(());
        }
        let radius = self.node_radius();
        states.iter().try_for_each(|&state| {
            let at = self.place(self.plane.place(state));
            pen.disc(at, 0.6 * radius, self.palette.paper)?;
            pen.letter(&self.plane.describe_state(state), at, 0.8 * radius, self.palette.ink(Ink::Plain))
        })
    }

    fn edges(&self, states: &[State], is_likeliest_only: bool) -> Vec<Edge> {
        let world = &self.plane.world;
        let mut edges = Vec::new();
        for (from, action) in
            states.iter().flat_map(|&from| world.space().moves(0).into_iter().map(move |action| (from, action)))
        {
            let mut outcomes = match world.finite() {
                Some(finite) => finite.undiscounted(from, action).collect(),
                None => world.outcomes(from, action).unwrap_or_default(),
            };
            if is_likeliest_only {
                outcomes = Vec::from_iter(outcomes.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)));
            }
            edges.extend(outcomes.into_iter().map(|(chance, outcome)| Edge { from, action, to: outcome.next, chance }));
        }
        edges
    }

    fn colour_of(&self, action: Move) -> RGBColor {
        self.palette.ink(INKS[action.index() % INKS.len()])
    }

    /// An arrow's points, and the place of its number. An arrow bends to its left, and further for each later action, so
    /// that no two lie on each other.
    fn arrow_of(&self, &Edge { from, action, to, .. }: &Edge, size: f64) -> (Vec<Point>, Point) {
        const POINTS: u32 = 24;
        let radius = self.node_radius();
        let [start, end] = [from, to].map(|state| self.place(self.plane.place(state)));
        let shares = (0..=POINTS).map(|place| f64::from(place) / f64::from(POINTS));
        let (curve, label_at): (Vec<_>, _) = if from == to {
            let away = self.away_from_neighbours(from, action);
            let centre = start + Offset::heading(away) * (1.55 * radius);
            let ring = shares.map(|share| centre + Offset::heading(away + TAU * (share + 0.5)) * (0.85 * radius));
            (ring.collect(), start + Offset::heading(away) * (2.4 * radius + size))
        } else {
            let along = end - start;
            let left = Offset::heading(along.angle() - TAU / 4.0);
            let bend = radius * (0.5 + 2.2 * action.number() / self.plane.world.space().actions() as f64);
            let arc = shares.map(|share| start + along * share + left * (4.0 * bend * share * (1.0 - share)));
            (arc.collect(), start + along * 0.5 + left * (bend + size))
        };
        let is_outside = |point: &Point| point.distance(start).min(point.distance(end)) > radius;
        (curve.into_iter().filter(is_outside).collect(), label_at)
    }

    /// The direction of a loop: across the line through the states before and after, and turned for each action.
    fn away_from_neighbours(&self, state: State, action: Move) -> f64 {
        let space = self.plane.world.space();
        let number = state.0[0];
        let [before, after] = [number - 1.0, number + 1.0].map(|number| self.plane.place(State::of(&[number])));
        let along = if before.distance(after) < 1e-9 {
            (after - self.plane.place(state)).angle() + TAU / 4.0
        } else {
            (after - before).angle()
        };
        let turn = action.number() / (space.actions() - 1) as f64 - 1.0;
        along - TAU / 4.0 + turn * TAU / 4.5
    }

    /// Rings each state in green by its best reward, and lists the rewards if they are few.
    fn rewards<B: DrawingBackend>(&self, pen: &mut Pen<B>, states: &[State], size: f64) -> Drawn<B> {
        const MAX_LISTED: usize = 6;
        let world = &self.plane.world;
        let green = self.palette.ink(Ink::Reward);
        let mut lines = Vec::new();
        for &state in states {
            let paid = world
                .space()
                .moves(0)
                .into_iter()
                .map(|action| (action, world.mean_reward(state, action).unwrap_or(0.0)));
            let paid: Vec<_> = paid.filter(|entry| entry.1 != 0.0).collect();
            let best =
                paid.iter().map(|entry| entry.1).fold(0.0, f64::max) / world.reward_range()[1].max(f64::MIN_POSITIVE);
            let at = self.place(self.plane.place(state));
            pen.line(circle(at, 1.12 * self.node_radius(), 32), 0.25 * self.node_radius(), green.mix(best))?;
            let line = |(action, reward)| {
                format!("{} at {} pays {}", world.name(action), self.plane.describe_state(state), short(reward))
            };
            lines.extend(paid.into_iter().map(line));
        }
        if lines.len() > MAX_LISTED {
            lines = vec!["greener rings pay more".into()];
        }
        lines.iter().rev().zip(1..).try_for_each(|(line, place)| {
            let at = Point::new(pen.width - 0.6 * size, pen.height - 1.3 * size * f64::from(place));
            pen.label(line, at, size, HPos::Right, self.palette.label)
        })
    }

    fn key_to_actions<B: DrawingBackend>(&self, pen: &mut Pen<B>, size: f64, is_thinned: bool) -> Drawn<B> {
        let world = &self.plane.world;
        let row = |place: usize| Point::new(0.6 * size, 1.3 * size * (place as f64 + 1.0));

        for action in world.space().moves(0).into_iter().take(MAX_IN_KEY) {
            let at = row(action.index());
            pen.line([at, at + Offset::new(1.4 * size, 0.0)], 2.5, self.colour_of(action))?;
            pen.label(
                &format!("action {}", world.name(action)),
                at + Offset::new(1.9 * size, 0.0),
                size,
                HPos::Left,
                self.palette.label,
            )?;
        }
        let note = if is_thinned { "likeliest moves only" } else { "" };
        pen.label(note, Point::new(pen.width - 0.6 * size, row(0).y), size, HPos::Right, self.palette.label)
    }
}
