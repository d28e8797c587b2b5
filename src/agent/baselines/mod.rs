//! Agents to compare the two papers with.

pub mod adaptive_q;
mod estimate;
pub mod grid_e3;
mod induction;
pub mod kernel;
mod menu;
pub mod net_q;
mod partition;
pub mod q_learning;
pub mod r_max;
pub mod random;
mod table;
#[cfg(test)]
mod tests;

use serde_json::Value;

use super::{Beliefs, Question, ValueMap};
use crate::memory;
use crate::param::{Facts, States};
use crate::space::State;

pub use partition::Partition;

const VALUES: memory::Table = memory::Table { name: "the agent's values", remedy: "larger cells or a larger radius" };

/// Defaults were tuned twice: in oil and ambulance for worlds on a line, and in mazes for all the rest.
fn tuned(facts: &Facts<'_>, usual: f64, on_a_line: f64) -> Value {
    let value = if facts.states == States::Cube && facts.dimension == 1 { on_a_line } else { usual };
    ((value * 1e6).round() / 1e6).into()
}

fn values_of(question: &Question, best_q: impl Fn(State) -> Option<f64>) -> Beliefs {
    let values = || question.probes.iter().map(|&probe| best_q(probe).unwrap_or(f64::NAN)).collect();
    let meaning = format!("Best Q at step {}, exact in the agent's own table", question.now.step + 1);
    Beliefs { values: question.wanted.values.then(|| ValueMap { meaning, values: values() }), ..Beliefs::default() }
}
