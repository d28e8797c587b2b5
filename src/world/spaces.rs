//! A world's states and actions in Gymnasium's terms.

use serde::{Deserialize, Serialize};

use super::{StateGeometry, World};
use crate::space::State;

/// What can be observed in a world, and done there.
#[derive(Serialize, Deserialize)]
#[non_exhaustive]
pub struct Spaces {
    /// What can be observed.
    pub observations: Observations,
    /// How many actions there are, or 0 if they are continuous.
    pub actions: usize,
    /// The least and the greatest action, if they are continuous.
    pub action_range: Option<[f64; 2]>,
}

/// The set of a world's observations.
#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Observations {
    /// A state is seen as its coordinates.
    Box {
        /// The least of each coordinate.
        low: Vec<f64>,
        /// The greatest of each coordinate.
        high: Vec<f64>,
    },
    /// A state is seen as its number.
    Discrete {
        /// How many states there are.
        count: usize,
    },
}

impl Spaces {
    pub(crate) fn of(world: &dyn World) -> Self {
        let space = world.space();
        let observations = match world.geometry() {
            StateGeometry::Listed(states) => Observations::Discrete { count: states.len() },
            StateGeometry::Cube(Some(embedding)) => {
                let [low, high] =
                    [-1.0, 1.0].map(|side| vec![side * embedding.reach(); world.show(world.start()).len()]);
                Observations::Box { low, high }
            }
            StateGeometry::Wide => {
                let (low, high) = space.axes.iter().map(|axis| (axis.low, axis.high)).unzip();
                Observations::Box { low, high }
            }
            StateGeometry::Cube(None) | StateGeometry::Floor(_) => {
                Observations::Box { low: world.show(State::default()), high: world.show(space.extent) }
            }
        };
        Self {
            observations,
            actions: space.actions(),
            action_range: space.continuum().map(|range| [range.low, range.high]),
        }
    }
}
