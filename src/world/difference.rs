//! Where two worlds differ, such as a maze before a change and after it.

use super::World;
use crate::space::{Outcome, Pair};
use crate::support::random::{Random, Stream};

/// What a pair leads to under one fixed draw of chance, so that two worlds' outcomes differ only where the worlds do.
pub fn typical_outcome(world: &dyn World, pair: Pair) -> Outcome {
    world.transition(pair.state, pair.action, &mut fixed_draw())
}

pub fn fixed_draw() -> Random {
    Random::new(0, Stream::Measurement)
}
