//! What the agent is doing and why, in a sentence. In all text for the page, `**` marks bold and
//! `V_word` a subscript.

use serde::Serialize;

use super::Ink;
use super::session::View;
use crate::agent::{Motive, PlanNote, metric_e3};
use crate::run::Advice;
use crate::text::{counted, figure, whole};
use crate::world::terrain::Terrain;

#[derive(Serialize)]
pub struct Sentence {
    pub mood: Ink,
    pub text: String,
}

pub(super) fn mood(motive: Motive) -> Ink {
    match motive {
        Motive::Exploring | Motive::Wandering | Motive::Lost | Motive::Balancing | Motive::Trying => Ink::Explore,
        Motive::Exploiting | Motive::Halted | Motive::Refining | Motive::Repeating | Motive::Greedy => Ink::Reward,
        Motive::Random | Motive::Dithering => Ink::Ghost,
    }
}

pub(super) fn sentence(view: &View<'_>) -> Sentence {
    match view.upcoming() {
        Some(step) => Sentence { mood: mood(view.history.motive(step)), text: about_step(view, step) },
        None if view.is_between_episodes() => Sentence { mood: Ink::Run, text: about_episode(view) },
        None => Sentence { mood: Ink::Ghost, text: "**Thinking** about the next move.".into() },
    }
}

fn about_episode(view: &View<'_>) -> String {
    let done = view.episodes_done();
    let earned = figure(view.history.returns[done - 1]);
    let lead = if done == view.experiment.episodes() {
        "**Finished.** The last episode".into()
    } else {
        format!("**Episode {} is over.** It", whole(done))
    };
    if view.experiment.resets() {
        format!("{lead} earned {earned}, and the best possible is {}.", view.optimum_in_words())
    } else {
        format!("{lead} earned {earned}. In one long life there is no return to the start.")
    }
}

fn about_step(view: &View<'_>, step: usize) -> String {
    if view
        .experiment
        .maze()
        .is_some_and(|maze| maze.terrain_at(view.history.experience(step).state.into()) == Terrain::Hole)
    {
        return "**In a hole.** No move leads out, and nothing is earned here.".into();
    }
    let q = || figure(view.history.chosen_q(step));
    match view.history.motive(step) {
        Motive::Random => "**Moving at random.** It picks any action, and remembers nothing.".into(),
        Motive::Dithering => "**Moving at random,** as it does for a share ε of its steps.".into(),
        Motive::Greedy => format!("**Acting greedily.** No action has a higher estimate than this one's Q = {}.", q()),
        Motive::Lost if step == 0 => "**Ready.** Nothing is known yet, so the first move will be at random.".into(),
        Motive::Lost => "**Moving at random.** No action was known here, so there is nothing to plan with.".into(),
        Motive::Balancing => "**Learning this square.** It takes the action that it has tried least here.".into(),
        Motive::Trying => format!(
            "**Trying a new move.** None promises more than its Q = {}, which no sample has ruled out yet.",
            q()
        ),
        Motive::Repeating => {
            format!("**Repeating a move** that it has made before, since none promises more than its Q = {}.", q())
        }
        motive => view
            .history
            .plan_at(step)
            .map_or_else(String::new, |(made, plan)| about_plan(view, motive, plan, step - made)),
    }
}

fn about_plan(view: &View<'_>, motive: Motive, plan: &PlanNote, followed: usize) -> String {
    let epsilon = view.experiment.agent_settings().number(&metric_e3::EPSILON);
    // Enough decimals to show on which side of ε a value lies.
    let explore =
        plan.explore_value.map(|value| format!("{value:.*}", if (value - epsilon).abs() < 0.01 { 4 } else { 2 }));
    let given_up = explore
        .as_ref()
        .map_or("Exploring is over".into(), |value| format!("V_explore = {value} is not above ε = {epsilon}"));
    let exploit = match plan.exploit_value {
        Some(value) if value > 0.0 => format!("it follows its best plan, worth {} a step in its model", figure(value)),
        _ => "it would exploit, but knows of no reward within reach".into(),
    };
    match motive {
        Motive::Exploring => {
            let unknown = match plan.route.len().saturating_sub(followed + 1) {
                0 => "An unknown move is at hand".into(),
                steps => format!("Unknown ground is {} away", counted(steps, "step")),
            };
            let value = explore.unwrap_or_default();
            let when = if followed == 0 { "the plan has" } else { "when made, the plan had" };
            format!("**Exploring.** {unknown}: {when} V_explore = {value}, above ε = {epsilon}.")
        }
        Motive::Wandering => {
            format!(
                "**Wandering.** It reached the unknown, and moves at random for {}.",
                counted(plan.steps - followed, "more step")
            )
        }
        Motive::Exploiting => {
            format!("**Exploiting for now.** With the steps that are left, {given_up}, so {exploit}.")
        }
        Motive::Refining => {
            format!("**Halted, still learning.** {given_up}, so {exploit}. A surprise means a new plan.")
        }
        _ => format!("**Halted.** {given_up}, so {exploit}."),
    }
}

pub(super) fn advice(view: &View<'_>) -> Option<Advice> {
    if let Some(obstacle) = view.surveys.optimum.latest().obstacle.filter(|_| view.optimum.lower == 0.0) {
        return Some(Advice::about_world(obstacle, view.experiment, view.optimum));
    }
    let is_at_end = view.episodes_done() == view.experiment.episodes();
    is_at_end.then(|| Advice::about_agent(view.experiment, view.history, view.optimum))?
}
