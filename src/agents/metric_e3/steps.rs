//! The steps of Metric-E³ that classic E³ does not have, and their sentences.

use crate::agent::{AlgorithmStep, Line, Progress};
use crate::agents::explore_or_exploit::{
    self, EXPLOIT_LINE, EXPLOIT_PLAN, EXPLOITING, EXPLORE_LINE, EXPLORING, HALTED, PLAN_LINE, PlanValues,
};
use crate::display::Ink;
use crate::support::text::counted;

pub const MOVING_AT_RANDOM: AlgorithmStep =
    AlgorithmStep::new("Moving at random", Ink::Explore, "No action is known here, so the agent cannot plan.")
        .in_brief("Knows nothing here yet");
pub const WANDERING: AlgorithmStep = AlgorithmStep::new(
    "Wandering",
    Ink::Explore,
    "The agent has reached the unknown, and moves at random for the rest of its plan's steps.",
);
pub const STILL_LEARNING: AlgorithmStep = AlgorithmStep::new(
    "Halted, still learning",
    Ink::Reward,
    "The agent follows its best plan, and plans again when an outcome surprises it.",
)
.in_brief("Taking the best route it knows")
.milestone("Stopped exploring")
.following_plan(EXPLOIT_PLAN.name);

/// The paper's four steps, in our own words.
pub const LISTING: &[Line] = &[
    Line::new("Move at random until some action here is known.").lit_during(&[MOVING_AT_RANDOM]),
    PLAN_LINE,
    EXPLORE_LINE.lit_during(&[EXPLORING, WANDERING]),
    EXPLOIT_LINE.lit_during(&[EXPLOITING, HALTED, STILL_LEARNING]),
];

pub fn narrate(progress: &Progress<'_>, step: &AlgorithmStep) -> Option<String> {
    let time = progress.timeline.cursor;
    if *step == MOVING_AT_RANDOM && time == 0 {
        return Some("**Ready.** Nothing is known yet, so the first move will be at random.".into());
    }
    if *step == WANDERING {
        let (began, note) = progress.log.plan_at(time)?;
        let steps = counted(PlanValues::of(note).steps - (time - began), "more step");
        return Some(format!("**Wandering.** The agent has reached the unknown, and moves at random for {steps}."));
    }
    let sentence = explore_or_exploit::narrate(progress, step)?;
    Some(if *step == STILL_LEARNING { sentence + " A surprise means a new plan." } else { sentence })
}
