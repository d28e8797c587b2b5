//! A gridworld's cells: a tint and a number for what entering each pays, and a sign if it ends or restarts the episode.

use plotters::prelude::*;

use super::cells::Cells;
use super::{Drawn, Map, Pen};
use crate::display::Ink;
use crate::geometry::{Offset, Point};
use crate::support::text::short;
use crate::world::maze::{FLOOR, GOAL, MazeGrid, START, WALL};
use crate::world::{CellRule, Floorplan};

/// In CSS pixels. A smaller cell has no lines round it, and one under the second has no number.
const SMALLEST_RULED: f64 = 7.0;
const SMALLEST_NUMBERED: f64 = 18.0;

impl Map {
    pub(super) fn gridworld<B: DrawingBackend>(&self, pen: &mut Pen<B>, plan: &Floorplan) -> Drawn<B> {
        let cells = self.cells(plan.grid.width, plan.grid.height);
        cells.lines(pen)?;
        cells.rules(pen, &plan.drawing, plan, |_| true)?;
        cells.fill(pen, self.palette.wall, |place| plan.drawing.letters[place] == WALL)?;
        cells.surround(pen)
    }
}

impl Cells {
    /// The chosen places of a drawing that may differ from the plan's, hiding whatever is below them.
    pub(super) fn gridworld_sketch<B: DrawingBackend>(
        &self,
        pen: &mut Pen<B>,
        drawing: &MazeGrid,
        plan: &Floorplan,
        is_chosen: impl Fn(usize) -> bool,
    ) -> Drawn<B> {
        self.fill(pen, self.palette.floor, &is_chosen)?;
        self.fill(pen, self.palette.wall, |place| is_chosen(place) && drawing.letters[place] == WALL)?;
        self.rules(pen, drawing, plan, &is_chosen)?;
        self.markers(pen, drawing, is_chosen)
    }

    fn lines<B: DrawingBackend>(&self, pen: &mut Pen<B>) -> Drawn<B> {
        if self.side < SMALLEST_RULED {
            return Ok(());
        }
        let (colour, half) = (self.palette.ink(Ink::Ghost).mix(0.4), Offset::new(0.5, 0.5));
        let upright = (1..self.width).map(|column| [self.at(column, 0), self.at(column, self.height)]);
        let level = (1..self.height).map(|row| [self.at(0, row), self.at(self.width, row)]);
        upright.chain(level).try_for_each(|[from, to]| pen.rectangle(from + half * -1.0, to + half, colour))
    }

    fn rules<B: DrawingBackend>(
        &self,
        pen: &mut Pen<B>,
        drawing: &MazeGrid,
        plan: &Floorplan,
        is_chosen: impl Fn(usize) -> bool,
    ) -> Drawn<B> {
        let [columns, rows] = self.in_view(pen);
        for (column, row) in rows.flat_map(|row| columns.clone().map(move |column| (column, row))) {
            let place = row * self.width + column;
            let letter = drawing.letters[place];
            match plan.rule(letter) {
                _ if !is_chosen(place) => {}
                Some(rule) => self.rule(pen, self.at(column, row), rule, letter, plan.step_reward)?,
                None if [WALL, FLOOR, START].contains(&letter) => {}
                // The brush's letter gets its rule when the stroke ends.
                None => pen.rectangle(
                    self.at(column, row),
                    self.at(column + 1, row + 1),
                    self.palette.ink(Ink::Run).mix(0.4),
                )?,
            }
        }
        Ok(())
    }

    fn rule<B: DrawingBackend>(
        &self,
        pen: &mut Pen<B>,
        corner: Point,
        rule: CellRule,
        letter: u8,
        usual: f64,
    ) -> Drawn<B> {
        let at = |across: f64, down: f64| corner + Offset::new(across, down) * self.side;
        let colour = self.palette.ink(match rule.reward {
            Some(reward) if reward > usual => Ink::Reward,
            Some(reward) if reward < usual => Ink::Explore,
            _ if letter == GOAL => Ink::Reward,
            _ => Ink::Ghost,
        });
        pen.rectangle(at(0.0, 0.0), at(1.0, 1.0), colour.mix(0.3))?;
        if self.side < SMALLEST_RULED {
            return Ok(());
        }
        let frame = [at(0.08, 0.08), at(0.92, 0.08), at(0.92, 0.92), at(0.08, 0.92), at(0.08, 0.08)];
        let width = (self.side / 24.0).clamp(1.0, 3.0);
        if rule.ends {
            pen.line(frame, width, colour)?;
        } else if rule.restarts {
            pen.dashed(&frame, width, self.side * 0.21, colour)?;
        }
        let Some(reward) = rule.reward.filter(|_| self.side >= SMALLEST_NUMBERED) else { return Ok(()) };
        let text = format!("{}{}", if reward > 0.0 { "+" } else { "" }, short(reward));
        let is_marked = [START, GOAL].contains(&letter);
        let size = (self.side * if is_marked { 0.9 } else { 1.1 } / text.chars().count().max(4) as f64).min(20.0);
        // The start and a goal have their letters in the middle.
        let centre = if is_marked { at(0.5, 1.0) + Offset::new(0.0, -0.6 * size) } else { at(0.5, 0.5) };
        // The plate keeps it legible over a map of values.
        let half = Offset::new(0.3 * size * text.chars().count() as f64 + 1.0, 0.58 * size);
        pen.rectangle(centre + half * -1.0, centre + half, self.palette.paper.mix(0.8))?;
        pen.letter(&text, centre, size, self.palette.ink(Ink::Plain))
    }
}
