//! Theorem 3 of the UCRL-FA paper, in a maze.

use super::{Card, Check, Status};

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
