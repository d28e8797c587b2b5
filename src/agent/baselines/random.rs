//! The agent that learns nothing.

use crate::agent::diagnosis::{Diagnosis, Offer};
use crate::agent::{Agent, AgentBuilder, AgentKind, Decision, Habits, Moment, Motive};
use crate::error::Result;
use crate::param::{Choice, Kind, States};
use crate::random::{Random, Stream};
use crate::space::{Experience, Space};
use crate::work::Job;

pub const KIND: AgentKind = Kind {
    about: Choice { name: "random", label: "Random", help: "Picks every move by chance, and learns nothing." },
    params: &[],
    objection: |_| None,
    builder: AgentBuilder {
        build: |_, given| Box::new(RandomWalk { space: given.space, random: Random::new(given.seed, Stream::Agent) }),
        episodes: |_, _| 100,
        check: |_, _, _| Ok(()),
        diagnose: |_, ending| {
            let (kind, label) = if ending.facts.is_continuous() || ending.facts.states == States::Embedded {
                ("ucrl-fa", "Use UCRL-FA")
            } else {
                ("metric-e3", "Use Metric-E³")
            };
            Diagnosis::new("This agent moves at random and learns nothing.", Offer::new("agent.kind", kind, label))
        },
        habits: |_| Habits::default(),
    },
};

struct RandomWalk {
    space: Space,
    random: Random,
}

impl Agent for RandomWalk {
    fn decide(&mut self, _now: Moment) -> Job<'_, Result<Decision>> {
        let action = self.space.random_move(&mut self.random);
        Box::pin(async move { Ok(Decision::new(action, Motive::Random)) })
    }

    fn observe(&mut self, _experience: &Experience, _motive: Motive) {}
}
