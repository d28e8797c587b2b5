//! DQN's parameters. `docs/agents.md` says how the defaults were tuned.

use crate::param::{Choice, Facts, Param, Role, Settings, States};

pub const BONUS: Param = Param::choice(
    "bonus",
    "Bonus",
    &[
        Choice { name: "none", label: "None", help: "Only its random moves explore." },
        Choice {
            name: "rnd",
            label: "Random network distillation",
            help: "A state pays extra while a second network fails to predict a random one there.",
        },
    ],
)
.role(Role::Variant)
.prominent()
.help("What is added to the reward, to draw the agent to new states.");
pub const BONUS_WEIGHT: Param = Param::number("bonus_weight", "Weight of the bonus", 0.0, 1.0, 0.02)
    .symbol("β")
    .slider(0.0, 0.1, 0.005)
    .prominent()
    .when("bonus", &["rnd"])
    .help("The bonus of a state whose error is the mean. It grows with the square of the error, up to 1.");
pub const EPSILON: Param = Param::number("epsilon", "Chance of a random move", 0.0, 1.0, 0.1)
    .symbol("ε")
    .slider(0.0, 1.0, 0.01)
    .prominent()
    .derived("0.2, or 0.1 with a bonus", |settings, _| if has_bonus(settings) { 0.1 } else { 0.2 }.into())
    .help("How often it ignores its network.");
pub const RATE: Param = Param::number("rate", "Learning rate", 0.00001, 0.1, 0.003)
    .slider(0.0005, 0.01, 0.0005)
    .derived("0.002, or 0.003 with a bonus", |settings, _| if has_bonus(settings) { 0.003 } else { 0.002 }.into())
    .help("The size of Adam's steps.");
pub const DISCOUNT: Param = Param::number("discount", "Discount", 0.0, 1.0, 0.9)
    .symbol("γ")
    .slider(0.5, 0.99, 0.01)
    .help("The weight of later rewards in its own values. Regret does not use it.");
pub const WIDTH: Param = Param::number("width", "Width of a feature", 0.001, 1000.0, 2.0)
    .slider(0.5, 6.0, 0.25)
    .stretched(|facts| facts.unit())
    .derived(
        "in a maze 3, or 2 with a bonus. It is 1 where the states are listed, and otherwise 4 units",
        |settings, facts| usual_width(settings, facts).into(),
    )
    .help(
        "The network is shown 32 random waves across the states. States that are nearer than this look alike in them.",
    );
pub const HIDDEN: Param = Param::whole("hidden", "Hidden units", 1, 512, 64)
    .slider(8.0, 128.0, 8.0)
    .help("The size of its one hidden layer.");
pub const BATCH: Param = Param::whole("batch", "Batch", 1, 256, 32)
    .slider(8.0, 128.0, 8.0)
    .help("How many stored steps it learns from, after every second step.");
pub const REPLAY: Param =
    Param::whole("replay", "Replay buffer", 1, 1_000_000, 20_000).help("How many of the latest steps it stores.");
pub const TARGET_EVERY: Param = Param::whole("target_every", "Updates between copies", 1, 100_000, 15)
    .slider(5.0, 200.0, 5.0)
    .help("How often the target network is made a copy of the network.");

pub fn has_bonus(settings: &Settings) -> bool {
    settings.is(&BONUS, "rnd")
}

fn usual_width(settings: &Settings, facts: &Facts<'_>) -> f64 {
    match facts.states {
        States::Maze if has_bonus(settings) => 2.0,
        States::Maze => 3.0,
        States::Listed => 1.0,
        _ => (4e6 * facts.unit()).round() / 1e6,
    }
}
