//! The set of a world's states, for metrics, covers and maps.

use std::sync::Arc;

use super::embedding::Embedding;
use crate::geometry::{Grid, Point};
use crate::space::{Space, State};
use crate::support::random::Random;

/// The set of a world's states.
#[derive(Clone)]
#[non_exhaustive]
pub enum StateGeometry {
    /// The free part of a maze.
    #[doc(hidden)]
    Floor(Arc<Grid>),
    /// The unit cube, which an agent may see only through an embedding.
    Cube(Option<Arc<Embedding>>),
    /// A box with more than four axes.
    Wide,
    /// Finitely many states.
    Listed(Arc<[State]>),
}

impl StateGeometry {
    /// That of a space made with [`Space::new`].
    pub fn of_box(space: &Space) -> Self {
        if space.wide.is_some() { Self::Wide } else { Self::Cube(None) }
    }

    pub(crate) fn holds(&self, state: State) -> bool {
        match self {
            Self::Floor(grid) => grid.is_free(state.into()),
            Self::Cube(_) => state.0.iter().all(|coordinate| (0.0..=1.0).contains(coordinate)),
            Self::Wide => true,
            Self::Listed(states) => states.contains(&state),
        }
    }

    /// States drawn uniformly.
    pub(crate) fn draw(&self, space: &Space, count: usize, random: &mut Random) -> Vec<State> {
        match self {
            Self::Floor(grid) => {
                let cells: Vec<_> = grid.free_cells().collect();
                let in_a_cell = |_| {
                    let (column, row) = cells[random.below(cells.len())];
                    let [x, y] = [column, row].map(|edge| edge as f64 + 0.001 + 0.998 * random.uniform());
                    Point::new(x, y).into()
                };
                (0..count).map(in_a_cell).collect()
            }
            Self::Cube(_) => (0..count).map(|_| State(space.extent.0.map(|side| side * random.uniform()))).collect(),
            Self::Wide => {
                let mut coordinates = || space.axes.iter().map(|axis| axis.at(random.uniform())).collect::<Vec<_>>();
                (0..count).map(|_| space.state(&coordinates())).collect()
            }
            Self::Listed(states) => (0..count).map(|_| states[random.below(states.len())]).collect(),
        }
    }
}
