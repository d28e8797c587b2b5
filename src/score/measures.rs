//! Every measure. To add one, declare it here and put it in [`MEASURES`].

use std::borrow::Cow;

use super::keeper::Episode;
use super::measure::{Measure, Score, Scores, Summary};
use crate::display::Precision;
use crate::param::unknown_name;
use crate::support::error::Result;

pub const MEASURES: &[&Measure] = &[&REGRET, &EXPECTED_REGRET, &LAST_RETURN, &FINAL_RETURN];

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
    gauge: |experiment| (experiment.has_luck() && experiment.has_regret()).then(|| Box::new(expected_return) as _),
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

fn has_no_luck(score: Score<'_>) -> bool {
    score.yardstick.is_some_and(|yardstick| yardstick.precision == Precision::Exact)
}

/// An episode's return with the luck taken out: the sum of Q*(s, a) − V*(s′) over its steps. V* less this is the sum of
/// V*(s) − Q*(s, a), which is the episode's expected regret.
fn expected_return(episode: &Episode<'_>) -> f64 {
    let Episode { steps, world, horizon, .. } = *episode;
    if !world.is_noisy() {
        return episode.earned();
    }
    // Where moves are certain, each term is the mean reward, and needs no values.
    if let Some(maze) = world.clone().maze().filter(|_| !world.moves_by_chance()) {
        return steps.iter().map(|step| maze.reward(step.state.into())).sum();
    }
    let Some(values) = episode.exact_values() else { return f64::NAN };
    let terms = steps.iter().map(|step| {
        let steps_left = horizon - step.step;
        values.q_value(step.pair(), steps_left) - values.at_most(step.next, steps_left - 1)
    });
    terms.sum()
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

impl Score<'_> {
    pub fn measurements(self) -> Scores {
        MEASURES.iter().filter_map(|measure| Some((measure.name.into(), measure.of(self)?))).collect()
    }

    /// The regret that says most about the agent: the expected regret, where there is luck that can be taken out.
    pub fn clearest_regret(self) -> &'static Measure {
        if has_no_luck(self) || (EXPECTED_REGRET.by_episode)(self).is_none() { &REGRET } else { &EXPECTED_REGRET }
    }
}
