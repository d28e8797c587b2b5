//! The examples. Each makes one point, and `tests/examples.rs` checks that it does.

use serde::Serialize;

use super::Experiment;
use crate::error::Result;
use crate::param::unknown_name;

#[derive(Serialize)]
#[non_exhaustive]
pub struct Example {
    pub name: &'static str,
    pub title: &'static str,
    /// What to watch for.
    pub point: &'static str,
    /// The page's layers that show it best, beyond the usual ones.
    layers: &'static [&'static str],
    /// Steps per second at which it plays well.
    speed: u32,
    #[serde(skip)]
    json: &'static str,
}

impl Example {
    pub fn named(name: &str) -> Result<&'static Self> {
        EXAMPLES.iter().find(|example| example.name == name).ok_or_else(|| {
            let names: Vec<_> = EXAMPLES.iter().map(|example| example.name).collect();
            unknown_name(&format!("There is no example \"{name:.40}\"."), name, &names)
        })
    }

    pub fn experiment(&self) -> Experiment {
        Experiment::from_json(self.json).expect("examples are tested to be valid")
    }
}

macro_rules! example {
    ($name:literal, $title:literal, $point:literal, $layers:expr, $speed:literal) => {
        Example {
            name: $name,
            title: $title,
            point: $point,
            layers: $layers,
            speed: $speed,
            json: include_str!(concat!("examples/", $name, ".json")),
        }
    };
}

/// The page opens with the first.
pub const EXAMPLES: &[Example] = &[
    example!(
        "gallery",
        "Explore, then exploit",
        "Metric-E³ walks to the edge of what it knows until no edge is left. Then it halts, and regret stops growing.",
        &[],
        10
    ),
    example!(
        "random-walk",
        "Chance is not enough",
        "A random agent in the same gallery keeps treading the first rooms, so its regret is a straight line.",
        &[],
        300
    ),
    example!(
        "line-of-sight",
        "One look learns a room",
        "When everything in sight counts as near, a handful of viewpoints cover the whole gallery.",
        &[],
        10
    ),
    example!(
        "small-steps",
        "Cost follows the cover",
        "Steps a quarter as long mean many more states, yet it takes about as many escapes to learn the gallery.",
        &[],
        30
    ),
    example!(
        "one-life",
        "One long life",
        "The paper's own form: no returns to the start, and a promise that holds from wherever the agent halts.",
        &[],
        10
    ),
    example!(
        "optimism",
        "Optimism finds the way",
        "UCRL-FA assumes the best of untried ground. Its hopes sink wherever it goes, until only the real goal is left.",
        &["value"],
        1000
    ),
    example!(
        "leaky-metric",
        "When the metric lies",
        "Euclidean distance ignores the wall, so poor samples on one side drag down the other, and the agent settles for less.",
        &["value", "best"],
        1000
    ),
    example!(
        "nothing-near",
        "No metric, no progress",
        "Under the discrete metric no sample says anything about its neighbours, and there are too many states to try.",
        &[],
        1000
    ),
];
