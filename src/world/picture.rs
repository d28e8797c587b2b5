//! How a world other than a maze is pictured, as plain data.

use crate::space::{Axis, State};

/// How a world's states are laid out in a square, and what is marked there.
pub struct Picture {
    pub(crate) projection: Projection,
    pub(crate) marks: Vec<Mark>,
    /// What is drawn beside the picture.
    pub(crate) animation: Option<Animation>,
    pub(crate) profile: Option<Profile>,
}

/// A curve above a picture of pairs, which shows what lies along the state's axis.
pub(crate) struct Profile {
    pub name: &'static str,
    /// At even steps from one end of the axis to the other. Only their ratios matter.
    pub heights: Vec<f64>,
}

impl Profile {
    /// `height` is given a share of the axis.
    pub fn of(name: &'static str, height: impl Fn(f64) -> f64) -> Self {
        const STEPS: u32 = 200;
        Self { name, heights: (0..=STEPS).map(|step| height(f64::from(step) / f64::from(STEPS))).collect() }
    }
}

impl Picture {
    /// A picture with these lettered states.
    pub fn new(projection: Projection, marks: Vec<Mark>) -> Self {
        Self { projection, marks, animation: None, profile: None }
    }
}

/// Where in the picture a state lies.
#[non_exhaustive]
pub enum Projection {
    /// The state across, and the action up.
    Pairs([Axis; 2]),
    /// The first two coordinates, across and up.
    States([Axis; 2]),
    /// Each state as a node in the unit square, y growing downward, with its moves as edges.
    Graph(Box<dyn Fn(State) -> [f64; 2]>),
    /// For a world of one state: each action as a bar, as high as its mean reward.
    Arms,
}

/// A lettered state.
pub struct Mark {
    pub(crate) state: State,
    pub(crate) letter: String,
    pub(crate) pays: bool,
}

impl Mark {
    /// A green G.
    pub fn goal(state: State) -> Self {
        Self { state, letter: "G".into(), pays: true }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Animation {
    Car,
    Pendulum,
    /// The numbers that the agent is shown, as bars.
    Readings,
}
