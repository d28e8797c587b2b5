//! What the agent is doing and why, in a sentence. In all text for the page, `**` marks bold and
//! `V_word` a subscript.

use serde::Serialize;

use super::run_so_far::RunSoFar;
use crate::agent::Trajectory;
use crate::display::Ink;
use crate::optimum::Obstacle;
use crate::run::Advice;
use crate::support::text::{figure, whole};
use crate::world::maze::terrain::Terrain;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Sentence {
    pub mood: Ink,
    pub text: String,
}

/// `news` takes the place of the usual words, until the episode ends.
pub(super) fn sentence(run: &RunSoFar<'_>, news: Option<&str>) -> Sentence {
    match run.timeline.upcoming() {
        Some(time) => Sentence {
            mood: run.history.algorithm_step(time).ink,
            text: news.map_or_else(|| about_step(run, time), Into::into),
        },
        None if run.timeline.is_between_episodes() => Sentence { mood: Ink::Run, text: about_episode(run) },
        None => Sentence { mood: Ink::Ghost, text: "**Thinking** about the next move.".into() },
    }
}

/// A few words to stand beside the agent. Between episodes they tell how it spent most of the last one.
pub(super) fn brief(run: &RunSoFar<'_>) -> &'static str {
    let RunSoFar { history, timeline, .. } = run;
    let at = |time: usize| {
        let step = history.algorithm_step(time);
        let is_collecting =
            step.ink == Ink::Reward && run.experiment.maze().is_some() && history.experience(time).reward > 0.0;
        if is_collecting { "Collecting reward" } else { step.brief }
    };
    match timeline.upcoming() {
        Some(time) => at(time),
        None if timeline.is_between_episodes() => {
            let times = (timeline.cursor - timeline.horizon..timeline.cursor).step_by(timeline.horizon.div_ceil(40));
            let briefs: Vec<_> = times.map(|time| history.algorithm_step(time).brief).collect();
            briefs.iter().max_by_key(|&brief| briefs.iter().filter(|&other| other == brief).count()).unwrap_or(&"")
        }
        None => "Thinking",
    }
}

fn about_episode(run: &RunSoFar<'_>) -> String {
    let done = run.timeline.episodes_done();
    let earned = figure(run.history.returns()[done - 1]);
    let lead = if run.timeline.is_at_end() {
        "**Finished.** The last episode".into()
    } else {
        format!("**Episode {} is over.** It", whole(done))
    };
    let has_optimum = run.experiment.has_regret() && !run.is_optimum_unknown();
    if has_optimum && run.experiment.world().is_noisy() {
        format!("{lead} earned {earned}. Luck aside, the best average is {}.", run.optimum_in_words())
    } else if has_optimum {
        format!("{lead} earned {earned}, and the best possible is {}.", run.optimum_in_words())
    } else if run.experiment.resets() {
        format!("{lead} earned {earned}.")
    } else {
        format!("{lead} earned {earned}. In one long life there is no return to the start.")
    }
}

fn about_step(run: &RunSoFar<'_>, time: usize) -> String {
    let state = run.history.moment(time).state;
    if run.experiment.maze().is_some_and(|maze| *maze.terrain_at(state.into()) == Terrain::Hole) {
        return "**In a hole.** No move leads out, and nothing is earned here.".into();
    }
    let step = run.history.algorithm_step(time);
    let usual = || format!("**{}.** {}", step.name, step.text.replace("{Q}", &figure(run.history.chosen_q(time))));
    (run.experiment.agent_description().narrate)(&run.progress(), step).unwrap_or_else(usual)
}

/// `obstacle` is why the search for the optimum has found no reward, if it has not.
pub(super) fn advice(run: &RunSoFar<'_>, obstacle: Option<Obstacle>) -> Option<Advice> {
    if let Some(obstacle) = obstacle.filter(|_| run.optimum.lower == 0.0) {
        return Some(Advice::about_world(obstacle, run.experiment, run.optimum));
    }
    run.timeline.is_at_end().then(|| Advice::about_agent(run.experiment, run.history, run.optimum))?
}
