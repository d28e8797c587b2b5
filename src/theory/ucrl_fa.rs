//! Theorems 1 and 3 of the UCRL-FA paper, in a maze.

use super::{Card, Check, Claim, Status};
use crate::text::{rounded, whole};

pub fn card(has_triangle_inequality: bool, interpolates: bool) -> Card {
    Card {
        promise: "Regret that grows ever more slowly, in a smooth world. In a maze that is a guide, not a guarantee."
            .into(),
        checks: vec![
            Check::new(Status::NotMet, "A blocked move is a jump, so a maze is not smooth (Assumption 1)."),
            Check::either(
                has_triangle_inequality,
                "The metric has the triangle inequality.",
                "Line of sight lacks the triangle inequality.",
            ),
            Check::either(
                !interpolates,
                "The oracle is the paper's own.",
                "“Trust tried moves” is our addition, which the proof does not cover.",
            ),
        ],
        ..Card::default()
    }
}

/// `states` is how many can be acted in within one episode, if they have been counted. `regret` is the run's so far.
pub fn table_card(states: Option<usize>, actions: usize, horizon: usize, is_noisy: bool, regret: String) -> Card {
    let bound = states.map(|states| rounded(states as f64 * actions as f64 * horizon as f64));
    let claim = Claim {
        name: "Regret, however long it runs",
        formula: "S A H",
        numbers: format!("{} × {actions} × {}", states.map_or("S".into(), whole), whole(horizon)),
        bound: bound.map_or("no figure".into(), |bound| format!("at most {bound}")),
        outcome: regret,
    };
    let finite = match states {
        Some(states) => {
            Check::new(Status::Met, format!("Exactly S = {} states can be acted in within one episode.", whole(states)))
        }
        None => {
            Check::new(Status::Open, "The states are not counted: that needs exact moves, and stops at 1.5 million.")
        }
    };
    Card {
        promise: if is_noisy {
            "**Nothing, for this run.**"
        } else {
            "Each pair costs at most one episode, once. Then regret stops."
        }
        .into(),
        claims: vec![claim],
        checks: vec![
            Check::either(!is_noisy, "The world is deterministic.", "The world is not deterministic."),
            finite,
        ],
        work: None,
    }
}
