//! UCRL-FA's parameters.

use super::UcrlFa;
use super::nearest::NearestOracle;
use super::table::TableOracle;
use crate::agent::{AgentBuilder, AgentKind, Habits};
use crate::param::{Choice, Kind, Param};

const ORACLE: Param = Param::choice(
    "oracle",
    "Oracle",
    &[Choice {
        name: "nearest",
        label: "Nearest neighbour",
        help: "The highest Q that the samples and the slope allow.",
    }],
)
.help("How Q is extended from the samples to everywhere else.");

pub const LIPSCHITZ: Param = Param::number("lipschitz", "Optimism", 0.001, 1000.0, 1.5)
    .symbol("L₁")
    .slider(0.1, 5.0, 0.1)
    .prominent()
    .help("How fast Q may rise with distance from a sample. Higher explores more.");

pub const CAP: Param = Param::choice(
    "cap",
    "Cap on Q",
    &[
        Choice { name: "remaining", label: "Steps remaining", help: "Q is at most the number of steps left." },
        Choice { name: "horizon", label: "Horizon", help: "Q is at most H, and at most 1 at the last step." },
    ],
)
.help("The value of a pair that is far from every sample.");

pub const INTERPOLATE: Param = Param::switch("interpolate", "Trust tried moves", true)
    .prominent()
    .help("Q at a tried pair is its own target. Our addition: switch it off for the paper's form.");

pub const TIES: Param = Param::choice(
    "ties",
    "Ties",
    &[
        Choice { name: "random", label: "At random", help: "Any of the equally good actions." },
        Choice { name: "first", label: "First action", help: "The lowest-numbered of the equally good actions." },
    ],
)
.help("Which action to take among those within 0.00001 of the best.");

pub const KIND: AgentKind = Kind {
    about: Choice {
        name: "ucrl-fa",
        label: "UCRL-FA",
        help: "Assumes the best about whatever is far from its samples, and acts greedily.",
    },
    params: &[ORACLE, LIPSCHITZ, CAP, INTERPOLATE, TIES],
    builder: AgentBuilder {
        build: |settings, given| {
            Box::new(UcrlFa::new(Box::new(NearestOracle::new(settings, &given)), settings, &given))
        },
        // With noise no state comes twice, and memory grows with the square of their number.
        episodes: |_, facts| if facts.noisy { 150 } else { 1000 },
        check: |_, _| Ok(()),
        habits: |_| Habits { is_optimistic: true, ..Habits::default() },
    },
};

pub const TABULAR: AgentKind = Kind {
    about: Choice {
        name: "ucrl-tabular",
        label: "UCRL with a table",
        help: "Assumes the best about every pair that it has not tried. It uses no metric.",
    },
    params: &[TIES],
    builder: AgentBuilder {
        build: |settings, given| Box::new(UcrlFa::new(Box::new(TableOracle::new(&given)), settings, &given)),
        episodes: |_, _| 1000,
        ..KIND.builder
    },
};
