//! The agent that learns nothing.

use crate::agent::diagnosis::Diagnosis;
use crate::agent::{Agent, AgentKind, AlgorithmStep, Moment};
use crate::display::Ink;
use crate::space::{Experience, Move, Space};
use crate::support::random::Random;

pub const KIND: AgentKind =
    AgentKind::new("random", "Random", "Picks every move by chance, and learns nothing.", |_, context| {
        Box::new(RandomWalk { random: context.random(), space: context.space })
    })
    .episodes(|_, _| 100)
    .diagnose(|_, _| Diagnosis::by_nature("This agent moves at random and learns nothing."))
    .uses_metric(|_| false)
    .steps(&[AlgorithmStep::new(
        "Moving at random",
        Ink::Ghost,
        "The agent picks any action, and remembers nothing.",
    )
    .in_brief("Stumbling about at random")]);

struct RandomWalk {
    space: Space,
    random: Random,
}

impl Agent for RandomWalk {
    fn act(&mut self, _now: Moment) -> Move {
        self.space.random_move(&mut self.random)
    }

    fn observe(&mut self, _experience: &Experience) {}
}
