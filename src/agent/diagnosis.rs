//! Why an agent ended a run with nothing, and the setting that would help.

use serde::Serialize;
use serde_json::Value;

use super::log::Log;
use crate::metric::{PairMetric, Walls};
use crate::param::{Domain, Facts, Param, Settings, States};
use crate::support::text;

/// How a run ended, for an agent's kind to diagnose.
#[non_exhaustive]
pub struct Ending<'a> {
    /// What is known of the experiment.
    pub facts: &'a Facts<'a>,
    /// The experiment's metric.
    pub metric: &'a PairMetric,
    /// The episodes that the run had.
    pub episodes: usize,
    /// What the agent noted.
    pub log: &'a Log,
    /// Whether the last episode still tried something for the first time.
    pub is_still_exploring: bool,
}

/// A cause, as a sentence, and the change that removes it.
pub struct Diagnosis {
    pub(crate) cause: String,
    /// `None` if no setting of this agent would help, and another agent must take its place.
    pub(crate) offer: Option<Offer>,
}

/// One change to an experiment, as [`Experiment::with`](crate::Experiment::with) takes it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Offer {
    /// The field, such as `agent.alpha`.
    pub path: String,
    /// Its new value.
    #[cfg_attr(test, ts(type = "unknown"))]
    pub value: Value,
    /// The change in words, for a button.
    pub label: String,
}

impl Offer {
    /// An offer to set the field at `path`. `label` is the text of its button.
    pub fn new(path: &str, value: impl Into<Value>, label: &str) -> Self {
        Self { path: path.into(), value: value.into(), label: label.into() }
    }

    /// Sets one of the agent's numbers, to three digits and within its range.
    pub fn number(param: &Param, value: f64) -> Self {
        let Domain::Number(range) = param.domain else { unreachable!("{} is declared as a number", param.name) };
        let value: f64 = format!("{value:.2e}").parse().expect("a number that was just printed");
        let value = value.clamp(range.min, range.max);
        let name = if param.symbol.is_empty() { param.label.to_lowercase() } else { param.symbol.into() };
        Self::new(&format!("agent.{}", param.name), value, &format!("Set {name} to {}", text::short(value)))
    }

    pub(crate) fn episodes(episodes: usize) -> Self {
        Self::new("episodes", episodes, &format!("Run {}", text::counted(episodes, "episode")))
    }
}

impl Diagnosis {
    /// `cause` is one or two whole sentences.
    pub fn new(cause: &str, offer: Offer) -> Self {
        Self { cause: cause.into(), offer: Some(offer) }
    }

    /// For an agent that cannot learn this world by its nature. One that can is offered.
    pub fn by_nature(cause: &str) -> Self {
        Self { cause: cause.into(), offer: None }
    }
}

impl Ending<'_> {
    /// For an agent that needs only time: `times` as many episodes, and no fewer than its default.
    pub fn too_few_episodes(&self, cause: &str, times: usize) -> Diagnosis {
        Diagnosis::new(cause, Offer::episodes((times * self.episodes).max(self.facts.episodes)))
    }

    /// For an agent that takes no state to be like another, in a world that has too many.
    pub(crate) fn needs_generalising(&self, cause: &str) -> Diagnosis {
        if self.facts.noisy {
            return Diagnosis::by_nature(cause);
        }
        Diagnosis::new(cause, Offer::new("agent.kind", "ucrl-fa", "Use UCRL-FA"))
    }

    /// For an agent that had not finished exploring.
    pub fn still_exploring(&self) -> Diagnosis {
        self.too_few_episodes("The agent was still exploring when the episodes ran out.", 4)
    }

    /// For an agent that takes what it saw in one place to hold in the places near it.
    pub fn misleading_metric(&self) -> Option<Diagnosis> {
        let ball = self.metric.ball(1.0);
        let cause = match ball.walls {
            _ if self.facts.states == States::Maze && self.metric.vectors().is_some() && !self.is_still_exploring => {
                "Under this metric distant places can look alike, so the agent may have taken new ground for known."
            }
            _ if self.facts.states != States::Maze || !self.metric.has_known_balls() => return None,
            _ if self.metric.is_discrete() => {
                "Under this metric no place is near another, so each must be learned alone."
            }
            Walls::Ignored => "This metric ignores walls, so the agent mistakes one side of a wall for the other.",
            _ if ball.radius.is_infinite() => "Under this metric all places in sight count as one, however far apart.",
            _ => return None,
        };
        Some(Diagnosis::new(cause, Offer::new("metric.kind", "sight-euclid", "Use line of sight + Euclidean")))
    }
}

/// For an agent that lumps states into cells, whose size is the parameter `size`.
pub fn of_cells(size: &Param, settings: &Settings, ending: &Ending<'_>) -> Diagnosis {
    if ending.is_still_exploring {
        return ending.still_exploring();
    }
    let cause =
        "The agent treats each cell as one state, and its cells lump together places that need different moves.";
    Diagnosis::new(cause, Offer::number(size, settings.number(size) / 2.0))
}

/// For an agent whose values take many visits to settle.
pub fn of_slow_learner(_settings: &Settings, ending: &Ending<'_>) -> Diagnosis {
    let cause = "This agent needs many visits to each place before its values settle, and the episodes ran out first.";
    ending.too_few_episodes(cause, 20)
}
