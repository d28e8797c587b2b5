//! What the agents that keep a table share: partitions, counts, updates and the steps of a greedy agent.

pub mod counts;
pub mod discrete_actions;
pub mod estimate;
pub mod induction;
mod partition;
pub mod q_params;
pub mod q_table;
pub mod table;

use serde_json::Value;

use crate::agent::AlgorithmStep;
use crate::agent::listing::{Line, chosen_value};
use crate::agent::shape::{Question, Shape};
use crate::display::Ink;
use crate::param::{Facts, Param, States};
use crate::space::State;
use crate::support::memory;

pub use partition::Partition;

pub const CELL: Param = Param::number("cell", "Size of a square", 0.01, 64.0, 1.0)
    .slider(0.25, 3.0, 0.25)
    .stretched(|facts| facts.unit())
    .prominent_if(|facts| facts.states != States::Listed)
    .derived("1 unit", |_, facts| facts.unit().into())
    .help("The grid's resolution. All points of one square count as the same state.");

pub const TRYING: AlgorithmStep = AlgorithmStep::new(
    "Trying a new move",
    Ink::Explore,
    "No action promises more than this one's Q = {Q}, which no sample has ruled out yet.",
)
.in_brief("Hoping that a new move pays");
pub const REPEATING: AlgorithmStep = AlgorithmStep::new(
    "Repeating a move",
    Ink::Reward,
    "The agent has made this move before, and no action promises more than its Q = {Q}.",
)
.in_brief("Taking its most promising route");
pub const GREEDY: AlgorithmStep =
    AlgorithmStep::new("Acting greedily", Ink::Reward, "No action has a higher estimate than this one's Q = {Q}.");

pub const ACT_GREEDILY: Line =
    Line::new("Take the action with the highest Q.").lit_during(&[GREEDY]).numbers(chosen_value);

pub const VALUES: memory::Purpose =
    memory::Purpose { name: "the agent's values", remedy: "larger cells or a larger radius" };

/// Picks a default. `on_a_line` was tuned in the oil and ambulance worlds, and `usual` in mazes.
pub fn tuned(facts: &Facts<'_>, usual: f64, on_a_line: f64) -> Value {
    let value = if facts.states == States::Cube && facts.dimension == 1 { on_a_line } else { usual };
    ((value * 1e6).round() / 1e6).into()
}

/// The layer of values.
pub fn values_of(question: &Question, best_q: impl Fn(State) -> Option<f64>) -> Shape {
    let meaning =
        format!("Best Q so far for an episode's step {}, exact in the agent's own table", question.now.step + 1);
    question.field(meaning, |probe| best_q(probe).unwrap_or(f64::NAN))
}
