//! The settings that Q-learning, SARSA and Dyna-Q share, and their advice.

use serde_json::Value;

use super::tuned;
use crate::agent::Capabilities;
use crate::agent::diagnosis::{Diagnosis, Ending, Offer, of_slow_learner};

use crate::param::{Facts, Param, Role, Settings, States};

const LARGEST_VALUE: f64 = 1e12;

pub const CELL: Param = super::CELL.derived("1 patch, or 0.1 on a line", |_, facts| tuned(facts, facts.patch(), 0.1));
pub const PLAIN: Param = Param::switch("plain", "Plain form: Q starts at 0", false)
    .unwritten_while_off()
    .prominent()
    .help("With no optimism to draw it to untried actions, it explores only by chance.");
pub const EPSILON: Param = Param::number("epsilon", "Chance of a random move", 0.0, 1.0, 0.005)
    .formerly("dither")
    .role(Role::FollowsWorld)
    .symbol("ε")
    .slider(0.0, 0.3, 0.005)
    .prominent()
    .derived("0.005, or 0.1 in the plain form", |settings, _| if settings.is_on(&PLAIN) { 0.1 } else { 0.005 }.into())
    .help("How often it ignores its values.");
pub const RATE: Param = Param::number("rate", "Learning rate", 0.001, 1.0, 0.5)
    .role(Role::FollowsWorld)
    .slider(0.05, 1.0, 0.05)
    .prominent()
    .derived(
        "1, or 0.7 with noise or on a line. With noise, 0.2 where the states are listed, and 0.1 in a bandit. In a gridworld, or an MDP with terminal states, 0.5 without noise",
        |_, facts| usual_rate(facts),
    )
    .help("How far a value moves toward each new target.");
pub const DISCOUNT: Param = Param::number("discount", "Discount", 0.0, 1.0, 0.9)
    .role(Role::FollowsWorld)
    .symbol("γ")
    .slider(0.5, 1.0, 0.01)
    .derived(
        "0.9, or 0.8 on a line, 0.95 in a gridworld or an MDP with terminal states, and 0 in a bandit. It is 1 if the world has a discount, or if every step costs until the end",
        |_, facts| usual_discount(facts),
    )
    .help("The weight of later rewards in its own values. Regret does not use it.");
pub const INITIAL_VALUE: Param = Param::number("initial_value", "First value", -LARGEST_VALUE, LARGEST_VALUE, 1.0)
    .formerly("hope")
    .role(Role::FollowsWorld)
    .slider(0.0, 10.0, 0.5)
    .unless("plain", "true")
    .derived("1 in a maze, and elsewhere the most that a value can be", usual_initial_value)
    .help("What an untried action is worth. Above the true values, it explores even without random moves.");

fn usual_rate(facts: &Facts<'_>) -> Value {
    let rate = match facts.states {
        _ if !facts.noisy && facts.is_episodic_table() => 0.5,
        _ if !facts.noisy => 1.0,
        States::Listed if facts.has_one_state() => 0.1,
        States::Listed => 0.2,
        _ => 0.7,
    };
    tuned(facts, rate, 0.7)
}

fn usual_discount(facts: &Facts<'_>) -> Value {
    let discount = match facts.most_on_the_way {
        _ if facts.discount < 1.0 => 1.0,
        // The costs themselves make a shorter way the better one.
        Some(most) if most < 0.0 => 1.0,
        // With one state, what comes later is the same whatever the agent does.
        None if facts.has_one_state() => 0.0,
        _ if facts.is_episodic_table() => 0.95,
        _ => 0.9,
    };
    tuned(facts, discount, 0.8)
}

/// Most of a maze pays nothing, so there a little optimism draws the agent on. Where every step may pay, it would be none.
fn usual_initial_value(settings: &Settings, facts: &Facts<'_>) -> Value {
    // Nothing tells how much a step may pay. A high guess would keep the agent from its goal, where the hope ends.
    if !facts.has_bounded_rewards() && facts.deviation.is_none() && !facts.has_one_state() {
        return 1.0.into();
    }
    let discount = settings.number(&DISCOUNT) * facts.discount;
    let steps = match (facts.horizon)() {
        // Hoping for pay at every step would keep the agent from a goal that ends the episode. So where an episode can
        // end, that hope needs a table that shows such pay.
        _ if facts.terminal_states > 0 && facts.most_on_the_way.is_none_or(|most| most <= 0.0) => 1.0,
        horizon if horizon == 1 || discount == 1.0 => horizon as f64,
        _ => 1.0 / (1.0 - discount),
    };
    let most_per_step = match facts.reward_range[1] {
        most if most.is_finite() => most,
        _ => 5.0 * facts.deviation.unwrap_or(1.0),
    };
    let most = (most_per_step * steps).clamp(0.0, LARGEST_VALUE);
    tuned(facts, if facts.states == States::Maze { 1.0 } else { most }, most)
}

pub fn usual_episodes(_settings: &Settings, facts: &Facts<'_>) -> usize {
    match facts.states {
        States::Maze => 1000,
        _ if facts.is_episodic_table() => {
            (10 * facts.area as usize).next_multiple_of(500) * if facts.noisy { 4 } else { 1 }
        }
        _ => 500,
    }
}

pub fn initial_value(settings: &Settings) -> f64 {
    settings.optional(&INITIAL_VALUE).unwrap_or(0.0)
}

pub fn capabilities(settings: &Settings) -> Capabilities {
    Capabilities { grid: Some(settings.number(&CELL)), has_beliefs: true, ..Capabilities::default() }
}

pub fn under_chance(settings: &Settings, facts: &Facts<'_>) -> Option<Diagnosis> {
    let cause = "At a learning rate of 1, the agent keeps only the latest outcome of each move.";
    let offer = Offer::number(&RATE, usual_rate(facts).as_f64()?);
    (settings.number(&RATE) == 1.0).then(|| Diagnosis::new(cause, offer))
}

pub fn diagnose(settings: &Settings, ending: &Ending<'_>) -> Diagnosis {
    // Where nothing pays, 0 is optimistic.
    if initial_value(settings) > 0.0 || ending.facts.reward_range[1] <= 0.0 {
        return of_slow_learner(settings, ending);
    }
    let cause = "With Q starting at 0, only random moves explore, and they seldom go far.";
    if settings.is_on(&PLAIN) {
        return Diagnosis::new(cause, Offer::new("agent.plain", false, "Use the optimistic form"));
    }
    Diagnosis::new(cause, Offer::number(&INITIAL_VALUE, ending.facts.reward_range[1]))
}
