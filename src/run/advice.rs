//! What to tell someone whose run earns nothing, or whose agent does not suit its world: why, and the setting that would help.

use serde::Serialize;

use super::history::History;
use crate::agent::Trajectory;
use crate::agent::diagnosis::{Diagnosis, Ending, Offer};
use crate::agents::usual;
use crate::display::Ink;
use crate::experiment::Experiment;
use crate::optimum::{Obstacle, Optimum};
use crate::score::EXPECTED_REGRET;
use crate::support::text::{counted, figure};

/// A return up to this share of the optimum is next to nothing, as DeepSea's crumbs are.
const NOTHING: f64 = 0.1;
/// One bad episode is only bad luck if this many before it earned half the optimum on average, luck aside.
const RECENT_EPISODES: usize = 10;

/// Why a run earns nothing, and what to change.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Advice {
    /// The reason, in whole sentences.
    pub text: String,
    /// The change that is likeliest to help, if one is allowed.
    pub offer: Option<Offer>,
}

impl Advice {
    /// For a world in which no agent can earn anything.
    pub(crate) fn about_world(obstacle: Obstacle, experiment: &Experiment, optimum: Optimum) -> Self {
        let steps = counted(experiment.horizon(), "step");
        let too_far = if optimum.is_exact() {
            format!("No goal can be reached within {steps}.")
        } else {
            format!("No way to a goal within {steps} was found.")
        };
        match obstacle {
            Obstacle::WalledOff => {
                Self { text: "No goal can be reached: walls cut off the start. Erase a gap.".into(), offer: None }
            }
            Obstacle::TooFar { horizon } => {
                Self { text: too_far, offer: Some(Offer::new("horizon", horizon, &format!("Use {horizon} steps"))) }
            }
            Obstacle::NoRoute => Self {
                text: format!("{too_far} Look for holes in the way, or try a shorter step or more directions."),
                offer: None,
            },
        }
    }

    /// `None` unless the run is over, and ended with next to nothing, or its agent assumes that there is no chance.
    pub(crate) fn about_agent(experiment: &Experiment, history: &History, optimum: Optimum) -> Option<Self> {
        let returns = history.returns();
        let last = *returns.get(experiment.episodes() - 1)?;
        let expected = history.scores.readings.of(EXPECTED_REGRET.name).filter(|all| !all.iter().any(|it| it.is_nan()));
        let recent = &expected.unwrap_or(returns)[returns.len().saturating_sub(RECENT_EPISODES)..];
        let is_bad_luck = recent.iter().sum::<f64>() > 0.5 * optimum.lower * recent.len() as f64;
        let has_failed = match optimum.lower > 0.0 {
            true => last <= NOTHING * optimum.lower && !is_bad_luck,
            false => has_lost_the_goal(experiment, history, optimum),
        };
        let Diagnosis { cause, offer } =
            meeting_chance(experiment).or_else(|| has_failed.then(|| diagnose(experiment, history)))?;
        let earned = if last == 0.0 { "nothing".into() } else { format!("only {}", figure(last)) };
        let text = match has_failed {
            true => format!("The last episode earned {earned}, and the best possible is {optimum}. {cause}"),
            false => cause,
        };
        let offer = offer.unwrap_or_else(|| experiment.with_facts(usual::offer));
        Some(Self { text, offer: within_limits(offer, experiment) })
    }
}

/// Where steps cost, a return is not small or large in itself. An agent has failed if its recent episodes all ran to the
/// horizon, and earned far less than the optimum.
fn has_lost_the_goal(experiment: &Experiment, history: &History, optimum: Optimum) -> bool {
    let (horizon, returns) = (experiment.horizon(), history.returns());
    let is_lost = |episode: usize| {
        !history.experience((episode + 1) * horizon - 1).is_terminal && returns[episode] < 1.5 * optimum.lower
    };
    let can_end = || experiment.with_facts(|facts| facts.terminal_states > 0);
    experiment.has_regret()
        && optimum.lower < 0.0
        && (0..returns.len()).rev().take(RECENT_EPISODES).all(is_lost)
        && can_end()
}

/// Present if the world has chance, and the agent assumes that there is none.
pub(super) fn meeting_chance(experiment: &Experiment) -> Option<Diagnosis> {
    let assumed = experiment.world().is_noisy().then(|| experiment.assumption_of_no_chance())??;
    Some(Diagnosis { cause: format!("In this world, outcomes depend on chance. {}", assumed.cause), ..assumed })
}

/// More episodes cannot help an agent that keeps only the last few. Nor can another setting, if they are very few.
fn diagnose(experiment: &Experiment, history: &History) -> Diagnosis {
    let own = diagnose_by_kind(experiment, history);
    let asks_for_episodes = own.offer.as_ref().is_some_and(|offer| offer.path == "episodes");
    let is_very_few = |kept: usize| 10 * kept < experiment.with_facts(|facts| facts.episodes);
    match experiment.forget().filter(|&kept| kept < experiment.episodes() && (asks_for_episodes || is_very_few(kept))) {
        None => own,
        Some(kept) => Diagnosis::new(
            &format!(
                "The agent remembers only its last {}, and that is too little to learn from.",
                counted(kept, "episode")
            ),
            Offer::new("agent.forget", 0, "Remember every episode"),
        ),
    }
}

fn diagnose_by_kind(experiment: &Experiment, history: &History) -> Diagnosis {
    let mut last_episode = history.len() - experiment.horizon()..history.len();
    let is_still_exploring = last_episode.any(|step| history.algorithm_step(step).ink == Ink::Explore);
    let metric = experiment.build_metric(Default::default());
    experiment.with_facts(|facts| {
        let ending = Ending {
            facts,
            metric: &metric,
            episodes: experiment.episodes(),
            log: history.log_at(history.len() - 1),
            is_still_exploring,
        };
        (experiment.agent_description().diagnose)(experiment.agent_settings(), &ending)
    })
}

/// An offer that the experiment would refuse, or that changes nothing, is not made.
pub(super) fn within_limits(offer: Offer, experiment: &Experiment) -> Option<Offer> {
    let offer = match offer.value.as_u64().filter(|_| offer.path == "episodes") {
        Some(episodes) => Offer::episodes(experiment.most_episodes().min(episodes as usize)),
        None => offer,
    };
    let changed = experiment.edited(&offer.path, &offer.value.to_string()).ok()?;
    (!changed.has_same_run(experiment)).then_some(offer)
}
