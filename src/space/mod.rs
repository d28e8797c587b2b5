//! States, actions and experiences: all that an agent and a world have in common.

mod actions;
mod axis;
mod experience;
mod shape;
mod state;
mod wide;

pub use actions::{Action, ActionRange, Actions, Move};
pub use axis::Axis;
pub use experience::{Experience, Outcome, Pair};
pub use shape::Space;
pub use state::{AXES, Bin, State};
