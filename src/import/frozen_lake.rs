//! Gymnasium's FrozenLake. F is frozen ground, and not a finish.

use super::legend::Legend;
use crate::sheet::{FLOOR, GOAL, HOLE, START};

pub fn legend() -> Legend {
    Legend::default().with(['F'], FLOOR).with(['H'], HOLE).with(['S'], START).with(['G'], GOAL)
}
