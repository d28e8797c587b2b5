//! DeepSea (Osband and others, 2020): a diver sinks a row at each step, and only a dive that keeps to the
//! right all the way finds the treasure. A state is (row, column).
//!
//! In the original a move to the right costs 0.01/N. We add that to every reward, to keep them in [0, 1].

use std::sync::Arc;

use super::{Formula, Mark, Picture, Projection, Smoothness, Solution, StateGeometry, World, WorldKind};
use crate::param::Param;
use crate::space::{Move, Outcome, Space, State};
use crate::support::random::Random;

const SIZE: Param = Param::whole("size", "Size", 2, 100, 10)
    .symbol("N")
    .slider(4.0, 40.0, 1.0)
    .prominent()
    .help("The number of rows. Chance alone finds the treasure once in 2ᴺ dives.");

pub const KIND: WorldKind = WorldKind::new(
    "deep-sea",
    "DeepSea",
    "Going left pays a crumb. Only going right every time finds the treasure.",
    |settings, seed| {
        let size = settings.whole(&SIZE);
        let mut random = Random::for_layout(seed);
        let rightward = (0..size * size).map(|_| random.below(2)).collect();
        Ok(Arc::new(DeepSea { space: Space::listed(&[size as f64; 2], 2), size, rightward }))
    },
)
.params(&[SIZE]);

struct DeepSea {
    space: Space,
    size: usize,
    /// The action that goes right, for each cell.
    rightward: Vec<usize>,
}

fn cell(row: usize, column: usize) -> State {
    State::of(&[row as f64, column as f64])
}

impl DeepSea {
    fn crumb(&self) -> f64 {
        0.01 / self.size as f64
    }
}

impl World for DeepSea {
    fn space(&self) -> &Space {
        &self.space
    }

    /// Row N is the sea bed, which holds the diver and pays nothing.
    fn geometry(&self) -> StateGeometry {
        let row = |row: usize| (0..=row.min(self.size - 1)).map(move |column| cell(row, column));
        StateGeometry::Listed((0..=self.size).flat_map(row).collect())
    }

    fn start(&self) -> State {
        cell(0, 0)
    }

    fn step(&self, state: State, action: Move, _noise: &mut Random) -> Outcome {
        let row = state.0[0] as usize;
        let column = state.0[1] as usize;
        let last = self.size - 1;
        if row > last {
            Outcome { reward: 0.0, next: state }
        } else if action.index() == self.rightward[row * self.size + column] {
            Outcome { reward: (column == last).into(), next: cell(row + 1, last.min(column + 1)) }
        } else {
            Outcome { reward: self.crumb(), next: cell(row + 1, column.saturating_sub(1)) }
        }
    }

    fn solution(self: Arc<Self>) -> Option<Solution> {
        Some(Solution::Formula(self))
    }

    fn smoothness(&self) -> Smoothness {
        Smoothness::LISTED
    }

    fn horizon(&self) -> usize {
        self.size
    }

    fn picture(&self) -> Option<Picture> {
        let size = self.size as f64;
        let place = move |state: State| [0.02 + 0.96 * state.0[1] / (size - 1.0), 0.02 + 0.96 * state.0[0] / size];
        let marks = vec![Mark::goal(cell(self.size, self.size - 1))];
        Some(Picture { projection: Projection::Graph(Box::new(place)), marks, animation: None, profile: None })
    }
}

impl Formula for DeepSea {
    fn best(&self, state: State, steps: usize) -> f64 {
        let rows_left = self.size - state.0[0] as usize;
        let finds_treasure = state.0[0] == state.0[1] && steps >= rows_left;
        if finds_treasure { 1.0 } else { self.crumb() * steps.min(rows_left) as f64 }
    }
}
