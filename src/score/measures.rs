//! Every measure. To add one, declare it here and put it in [`MEASURES`]. One that needs the steps also gets a gauge in
//! `gauges.rs`, reads it with `score.readings_of(name)` in `by_episode`, and names its own `curve`.

use std::borrow::Cow;

use super::gauges;
use super::measure::{Measure, Score, Scores, Summary};
use crate::display::Precision;
use crate::param::unknown_name;
use crate::support::error::Result;

pub const MEASURES: &[&Measure] =
    &[&REGRET, &EXPECTED_REGRET, &LAST_RETURN, &FINAL_RETURN, &BEST_ACTION, &COVERAGE, &FIRST_REWARD];

/// What a declaration need not say.
const USUAL: Measure = Measure {
    name: "",
    label: "",
    words: "",
    help: "",
    is_lower_better: false,
    curve: ["return", "Return per episode"],
    gauge: |_| None,
    by_episode: |score| Some(Cow::Borrowed(score.returns)),
    summary: Summary::Last,
    needs_optimum: false,
    precision: |_| Precision::Exact,
    is_redundant: |_| false,
    range: |_| [f64::NEG_INFINITY, f64::INFINITY],
};

pub const REGRET: Measure = Measure {
    name: "regret",
    label: "Regret",
    words: "regret",
    help: "What the finished episodes earned less than the optimum.",
    is_lower_better: true,
    curve: ["regret", "Cumulative regret"],
    by_episode: |score| Some(score.yardstick?.baseline.shortfalls(score.returns).collect()),
    summary: Summary::Sum,
    needs_optimum: true,
    precision: |score| score.yardstick.map_or(Precision::Exact, |yardstick| yardstick.precision),
    range: |limits| {
        let [least, most] = limits.returns;
        let by_luck = if limits.may_have_luck && limits.is_seed_free { (least - most) * limits.episodes } else { 0.0 };
        [by_luck, (limits.optimum - least) * limits.episodes]
    },
    ..USUAL
};

pub const EXPECTED_REGRET: Measure = Measure {
    name: "expected_regret",
    label: "Expected regret",
    words: "expected regret",
    help: "What the agent's choices have cost on average, whatever luck then made of them.",
    is_lower_better: true,
    curve: ["expected_regret", "Expected regret"],
    gauge: |experiment| {
        (experiment.has_luck() && experiment.has_regret()).then(|| Box::new(gauges::expected_return) as _)
    },
    by_episode: |score| {
        let yardstick = score.yardstick.filter(|yardstick| yardstick.has_exact_optimum)?;
        let expected = if has_no_luck(score) { score.returns } else { score.readings_of("expected_regret")? };
        // An expected return cannot beat the optimum, but rounding can make it seem to.
        let shortfalls = yardstick.baseline.shortfalls(expected).map(|lost| lost.max(0.0));
        expected.iter().all(|earned| !earned.is_nan()).then(|| shortfalls.collect())
    },
    summary: Summary::Sum,
    needs_optimum: true,
    is_redundant: has_no_luck,
    range: |limits| [0.0, (limits.optimum - limits.returns[0]) * limits.episodes],
    ..USUAL
};

pub const LAST_RETURN: Measure = Measure {
    name: "last_return",
    label: "Last return",
    words: "the last return",
    help: "What the latest finished episode earned.",
    range: |limits| [limits.returns[0], if limits.may_have_luck { limits.returns[1] } else { limits.optimum }],
    ..USUAL
};

pub const FINAL_RETURN: Measure = Measure {
    name: "final_return",
    label: "Return in the last tenth",
    words: "the return in the last tenth",
    help: "What an episode earned on average, in the last tenth of the finished episodes.",
    summary: Summary::MeanOfLastTenth,
    ..LAST_RETURN
};

pub const BEST_ACTION: Measure = Measure {
    name: "best_action",
    label: "Share of best actions",
    words: "the share of best actions",
    help: "The share of steps that took a best action, in the last tenth of the finished episodes. Steps at which all actions tie do not count.",
    curve: ["best_action", "Share of best actions"],
    gauge: |experiment| {
        let can_tell = experiment.has_regret() && experiment.world().space().actions() > 0;
        can_tell.then(|| Box::new(gauges::share_of_best_actions) as _)
    },
    by_episode: |score| {
        score.readings_of("best_action").filter(|shares| shares.iter().any(|share| !share.is_nan())).map(Cow::Borrowed)
    },
    summary: Summary::MeanOfLastTenth,
    range: |_| [0.0, 1.0],
    ..USUAL
};

pub const COVERAGE: Measure = Measure {
    name: "coverage",
    label: "Coverage",
    words: "coverage",
    help: "The share of the open cells, or of the listed states, that the agent has visited.",
    curve: ["coverage", "Coverage"],
    gauge: gauges::coverage,
    by_episode: |score| score.readings_of("coverage").map(Cow::Borrowed),
    is_redundant: is_covered_at_once,
    range: |_| [0.0, 1.0],
    ..USUAL
};

pub const FIRST_REWARD: Measure = Measure {
    name: "first_reward",
    label: "Episode of first reward",
    words: "the episode of the first reward",
    help: "The first episode with a reward above 0. In a gridworld, it is the first in which the agent entered G.",
    is_lower_better: true,
    curve: ["has_found_reward", "Share of runs that have found a reward"],
    gauge: |_| Some(gauges::has_found_reward()),
    by_episode: |score| {
        // A stored outcome may have no readings. Its rewards were never negative, so its returns tell.
        let by_returns = || {
            score
                .returns
                .iter()
                .scan(0.0, |found, &earned| {
                    *found = f64::max(*found, (earned > 0.0).into());
                    Some(*found)
                })
                .collect()
        };
        Some(score.readings_of("first_reward").map_or_else(by_returns, Cow::Borrowed))
    },
    summary: Summary::First,
    is_redundant: is_covered_at_once,
    range: |limits| [1.0, limits.episodes],
    ..USUAL
};

/// As in a bandit, where there is nowhere to explore.
fn is_covered_at_once(score: Score<'_>) -> bool {
    score.readings.of(COVERAGE.name).is_some_and(|shares| shares.first() == Some(&1.0))
}

fn has_no_luck(score: Score<'_>) -> bool {
    score.yardstick.is_some_and(|yardstick| yardstick.precision == Precision::Exact)
}

/// One measure for each distinct curve.
pub fn curves() -> impl Iterator<Item = &'static Measure> {
    let is_first =
        |&(place, measure): &(usize, &&Measure)| MEASURES[..place].iter().all(|it| it.curve != measure.curve);
    MEASURES.iter().enumerate().filter(is_first).map(|(_, &measure)| measure)
}

pub fn named(name: &str) -> Result<&'static Measure> {
    MEASURES.iter().copied().find(|measure| measure.name == name).ok_or_else(|| {
        let names: Vec<_> = MEASURES.iter().map(|measure| measure.name).collect();
        unknown_name(&format!("There is no measure \"{name:.40}\"."), name, &names)
    })
}

impl Measure {
    /// In [`MEASURES`].
    pub fn place(&self) -> usize {
        MEASURES.iter().position(|listed| listed.name == self.name).expect("every measure is listed")
    }
}

impl Score<'_> {
    pub fn measurements(self) -> Scores {
        MEASURES.iter().filter_map(|measure| Some((measure.name.into(), measure.of(self)?))).collect()
    }

    /// The regret that says most about the agent: the expected regret, where there is luck that can be taken out.
    pub fn clearest_regret(self) -> &'static Measure {
        if has_no_luck(self) || (EXPECTED_REGRET.by_episode)(self).is_none() { &REGRET } else { &EXPECTED_REGRET }
    }
}
