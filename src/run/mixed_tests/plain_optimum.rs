//! Two obvious ways to V*, which share nothing with the tuned search.

use std::collections::HashMap;

use crate::space::State;
use crate::world::World;

/// No two states are merged, so no rounding can matter. `None` if there are too many sequences, or endless outcomes.
pub fn of_every_sequence(world: &dyn World, horizon: usize) -> Option<f64> {
    fn best(world: &dyn World, state: State, steps: usize, budget: &mut usize) -> Option<f64> {
        let mut highest = if steps > 0 { f64::NEG_INFINITY } else { 0.0 };
        for action in if steps > 0 { world.space().moves(0) } else { Vec::new() } {
            let mut mean = 0.0;
            for (chance, outcome) in world.outcomes(state, action)? {
                *budget = budget.checked_sub(1)?;
                mean += chance * (outcome.reward + best(world, outcome.next, steps - 1, budget)?);
            }
            highest = highest.max(mean);
        }
        Some(highest)
    }
    (world.space().actions() > 0).then(|| best(world, world.start(), horizon, &mut 50_000))?
}

/// In eighths of a cell.
type Place = [i64; 2];

/// A maze with four moves and a goal radius of 2, in which every position is a whole number.
struct Lattice<'a> {
    rows: &'a [String],
    step: i64,
    slip: f64,
    values: HashMap<(Place, usize), f64>,
}

/// `step` is an even number of eighths of a cell. Lottery ground pays nothing.
pub fn of_lattice_maze(rows: &[String], step: i64, slip: f64, horizon: usize) -> f64 {
    let mut maze = Lattice { rows, step, slip, values: HashMap::new() };
    let start = maze.centres(b'S').next().unwrap();
    maze.best(start, horizon)
}

impl Lattice<'_> {
    fn centres(&self, letter: u8) -> impl Iterator<Item = Place> {
        let cells = (0..).zip(self.rows).flat_map(|(y, row)| (0..).zip(row.bytes()).map(move |(x, cell)| (x, y, cell)));
        cells.filter(move |cell| cell.2 == letter).map(|(x, y, _)| [8 * x + 4, 8 * y + 4])
    }

    fn letter(&self, [x, y]: Place) -> u8 {
        self.rows[y as usize / 8].as_bytes()[x as usize / 8]
    }

    /// Touching a wall blocks.
    fn sees(&self, a: Place, b: Place) -> bool {
        let size = [self.rows[0].len(), self.rows.len()].map(|cells| 8 * cells as i64);
        let touches = |centre: Place| {
            let overlaps =
                |axis: usize| a[axis].min(b[axis]) <= centre[axis] + 4 && a[axis].max(b[axis]) >= centre[axis] - 4;
            let (dx, dy) = (b[0] - a[0], b[1] - a[1]);
            let aside = dx * (centre[1] - a[1]) - dy * (centre[0] - a[0]);
            overlaps(0) && overlaps(1) && aside.abs() <= 4 * (dx.abs() + dy.abs())
        };
        (0..2).all(|axis| 0 < b[axis] && b[axis] < size[axis]) && !self.centres(b'#').any(touches)
    }

    fn moved(&self, from: Place, heading: usize) -> Place {
        let [x, y] = [[1, 0], [0, 1], [-1, 0], [0, -1]][heading % 4];
        let halves = match self.letter(from) {
            b'I' => [4 * x, 4 * y],
            b'M' => [x, y],
            b'H' => [0, 0],
            b'<' => [2 * x - 1, 2 * y],
            b'>' => [2 * x + 1, 2 * y],
            b'^' => [2 * x, 2 * y - 1],
            b'v' => [2 * x, 2 * y + 1],
            _ => [2 * x, 2 * y],
        };
        let to = [0, 1].map(|axis| from[axis] + halves[axis] * self.step / 2);
        if self.sees(from, to) { to } else { from }
    }

    fn reward(&self, at: Place) -> f64 {
        let distance = |goal: Place| (((goal[0] - at[0]).pow(2) + (goal[1] - at[1]).pow(2)) as f64).sqrt() / 8.0;
        let paying = self.centres(b'G').filter(|&goal| self.letter(at) != b'H' && self.sees(at, goal));
        paying.map(|goal| 1.0 - distance(goal) / 2.0).fold(0.0, f64::max)
    }

    fn best(&mut self, at: Place, steps: usize) -> f64 {
        if let Some(&known) = self.values.get(&(at, steps)).or((steps == 0).then_some(&0.0)) {
            return known;
        }
        let later = [0, 1, 2, 3].map(|heading| self.best(self.moved(at, heading), steps - 1));
        let q = |heading: usize| {
            (1.0 - self.slip) * later[heading] + self.slip / 2.0 * (later[(heading + 1) % 4] + later[(heading + 3) % 4])
        };
        let value = self.reward(at) + (0..4).map(q).fold(0.0, f64::max);
        self.values.insert((at, steps), value);
        value
    }
}
