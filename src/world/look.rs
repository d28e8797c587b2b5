//! How a world other than a maze is pictured, as plain data.

use crate::geometry::Point;
use crate::space::State;

pub struct Look {
    pub layout: Layout,
    pub marks: Vec<Mark>,
    /// What is drawn beside the picture.
    pub figure: Option<Figure>,
}

pub enum Layout {
    /// The state across, and the action up.
    Pairs([Ruler; 2]),
    /// The first two coordinates, across and up.
    States([Ruler; 2]),
    /// Each state as a node in the unit square, y growing downward, with its moves as edges.
    Graph(Box<dyn Fn(State) -> Point>),
}

/// What an axis measures, and its values at the two ends.
#[derive(Clone, Copy)]
pub struct Ruler(pub &'static str, pub f64, pub f64);

impl Ruler {
    pub fn at(self, share: f64) -> f64 {
        self.1 + (self.2 - self.1) * share
    }

    pub fn share(self, value: f64) -> f64 {
        (value - self.1) / (self.2 - self.1)
    }

    pub fn clamp(self, value: f64) -> f64 {
        value.clamp(self.1, self.2)
    }
}

/// A lettered state.
pub struct Mark {
    pub state: State,
    pub letter: String,
    pub pays: bool,
}

impl Mark {
    pub(super) fn goal(state: State) -> Self {
        Self { state, letter: "G".into(), pays: true }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Figure {
    Car,
    Pendulum,
    /// The numbers that the agent is shown, as bars.
    Readings,
}
