//! Metric-E³'s parameters.

use super::MetricE3;
use crate::agent::{AgentBuilder, AgentKind};
use crate::param::{Choice, Kind, Param};

const MODEL: Param = Param::choice(
    "model",
    "Local model",
    &[Choice {
        name: "sensor",
        label: "Vision sensor",
        help: "Sees exactly how the ground works within α of anywhere it has been.",
    }],
)
.help("How the agent predicts what happens at known places.");

pub const ALPHA: Param = Param::number("alpha", "Radius", 0.0, 1000.0, 2.0)
    .symbol("α")
    .slider(0.5, 6.0, 0.1)
    .prominent()
    .help("How far one experience carries. Anything within this of it counts as near.");

const M: Param = Param::whole("m", "Experiences needed", 1, 1, 1)
    .symbol("m")
    .help("How many near experiences make a pair known. The sensor needs one.");

pub const EPSILON: Param = Param::number("epsilon", "Accuracy", 0.0001, 1.0, 0.1)
    .symbol("ε")
    .slider(0.01, 0.99, 0.01)
    .prominent()
    .help("It halts once exploring is worth no more than this. Higher gives up sooner.");

const PLANNER: Param = Param::choice(
    "planner",
    "Planner",
    &[Choice { name: "search", label: "Search", help: "Best-first search over real states, keeping one per bin." }],
)
.help("How plans are made in the known model.");

pub const BINS: Param = Param::number("bins", "Bins per move", 1.0, 100.0, 10.0)
    .slider(2.0, 20.0, 1.0)
    .when("planner", &["search"])
    .derived("10, and down to 2 in large mazes", |_, facts| {
        (200_000.0 / facts.area).sqrt().floor().clamp(2.0, 10.0).into()
    })
    .help("The search tells states apart down to a move's length divided by this.");

pub const ON_ESCAPE: Param = Param::choice(
    "on_escape",
    "On reaching the unknown",
    &[
        Choice { name: "replan", label: "Plan again", help: "Makes a new plan at once." },
        Choice { name: "wander", label: "Wander", help: "Moves at random for the rest of the plan's steps." },
    ],
)
.help("What to do once the explore plan has got there.");

pub const RESET: Param = Param::switch("reset", "Back to the start each episode", true)
    .help("Off is the paper's form: one long life, so there is no regret curve.");

pub const KIND: AgentKind = Kind {
    about: Choice {
        name: "metric-e3",
        label: "Metric-E³",
        help: "Walks to the edge of what it knows until nothing is left, then exploits.",
    },
    params: &[MODEL, ALPHA, M, EPSILON, PLANNER, BINS, ON_ESCAPE, RESET],
    builder: AgentBuilder {
        build: |settings, given| Box::new(MetricE3::new(settings, given)),
        episodes: |_, facts| (facts.area / 10.0).clamp(20.0, 1000.0) as usize / 10 * 10,
        check: |_| Ok(()),
    },
};
