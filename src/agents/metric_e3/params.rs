//! Metric-E³'s parameters.

use crate::agent::{FORGET, MetricAndFeatures};
use crate::agents::tabular::table::tries_needed;
use crate::param::{Choice, Facts, Param, Role, Settings, States};
use crate::plan::{ConservativeIteration, Planner, Search, SparseSampling, ValueIteration, calls_per_move};
use crate::support::error::{Result, refuse};
use crate::support::text;

/// Sparse sampling is refused past this many calls to the model for one move.
const MAX_CALLS_PER_MOVE: f64 = 2e6;

pub const MODEL: Param = Param::choice(
    "model",
    "Local model",
    &[
        Choice {
            name: "sensor",
            label: "Vision sensor",
            help: "Sees how the ground works within α of anywhere it has been.",
        },
        Choice { name: "learned", label: "Learned from experience", help: "Expects a move to go as it went nearby." },
    ],
)
.prominent()
.role(Role::Variant)
.help("How the agent predicts what happens at known pairs.");

pub fn is_learned(settings: &Settings) -> bool {
    settings.choice(&MODEL) == "learned"
}

fn forgets(settings: &Settings) -> bool {
    settings.whole(&FORGET) > 0
}

pub fn has_random_model(settings: &Settings, world_is_noisy: bool) -> bool {
    settings.optional(&SENSOR_ERROR).map_or(settings.whole(&M) > 1, |error| error > 0.0 || world_is_noisy)
}

/// The learned model's α in a maze, in cells, with the usual step and goal radius.
const USUAL_ALPHA: f64 = 0.7;

/// The default α of the learned model.
pub fn learned_alpha(facts: &Facts<'_>) -> f64 {
    let Some(goal_radius) = facts.goal_radius else { return facts.patch() };
    // Hitting a wall must not mark the same move as known in a one-cell gap beside it. So α is less than a step, or
    // less than half a cell.
    let for_gaps = (USUAL_ALPHA * facts.stride).clamp(0.45, USUAL_ALPHA);
    // A reward predicted from a neighbour is wrong by up to α divided by the goal's radius.
    let for_rewards = USUAL_ALPHA / 2.0 * goal_radius.max(1.0);
    (1000.0 * for_gaps.min(for_rewards)).round() / 1000.0
}

pub const ALPHA: Param = Param::number("alpha", "Radius", 0.0, 1000.0, 2.0)
    .symbol("α")
    .slider(0.5, 6.0, 0.1)
    .prominent()
    .stretched(|facts| facts.unit())
    .derived(
        "2 units, and at least a patch. For the learned model 1 patch, and in a maze 0.7, or down to 0.35 if the step is under 1 or the goal radius under 2",
        |settings, facts| if is_learned(settings) { learned_alpha(facts) } else { facts.patch().max(2.0 * facts.unit()) }.into(),
    )
    .role(Role::CarriedRadius)
    .help("How far one experience carries. Anything within this of it counts as near.");

pub const M: Param = Param::whole("m", "Experiences needed", 1, 100, 1)
    .symbol("m")
    .slider(1.0, 12.0, 1.0)
    .stretched(|facts| if facts.has_much_chance() { 4.0 } else { 1.0 })
    .derived(
        "1, or 5 for the learned model in a noisy world: 20 if it lists its states, and 10 with a slip above 0.3. In a Gymnasium environment of more than 300 pairs, it falls from 20 to 3",
        |settings, facts| if is_learned(settings) { tries_needed(facts, 5) } else { 1 }.into(),
    )
    .offered_if(is_learned)
    .help("How many near experiences make a pair known. The sensor needs exactly one.");

pub const SENSOR_ERROR: Param = Param::number("sensor_error", "Sensor error", 0.0, 1.0, 0.0)
    .slider(0.0, 0.05, 0.0005)
    .when("model", &["sensor"])
    .help("The chance of predicting the wrong move, for each unit of distance from the nearest viewpoint.");

pub const KEEP_LEARNING: Param = Param::switch("keep_learning", "Keep learning after the halt", false)
    .derived("on for the learned model, with `forget`, and after a change", |settings, _| {
        (is_learned(settings) || forgets(settings)).into()
    })
    .role(Role::Adapts)
    .offered_if(|settings| !forgets(settings))
    .help("Goes on recording, and plans again when surprised. Our addition: off is the paper's frozen policy.");

pub const DELTA: Param = Param::number("delta", "Chance of failure", 1e-9, 0.99, 0.05)
    .symbol("δ")
    .slider(0.005, 0.28, 0.005)
    .prominent()
    .role(Role::TheoremOnly)
    .help(
        "How often the theorem's promise may fail. Its bound on actions needs 0.28 or less. The agent never sees it.",
    );

pub const PLANNER: Param = Param::choice(
    "planner",
    "Planner",
    &[
        Choice {
            name: "search",
            label: "Search",
            help: "Best-first search over real states. For models without chance.",
        },
        Choice {
            name: "value-iteration",
            label: "Value iteration",
            help: "Solves the model on sampled points. Copes with chance.",
        },
        Choice {
            name: "sparse-sampling",
            label: "Sparse sampling",
            help: "Grows a tree of sampled futures for every move, and sees no farther.",
        },
        Choice {
            name: "cpi",
            label: "Conservative policy iteration",
            help: "Improves a policy by small steps, from a regression of its values.",
        },
    ],
)
.derived("`search`, or `value-iteration` where there is noise or m > 1", |settings, facts| {
    if facts.noisy || has_random_model(settings, false) { "value-iteration" } else { "search" }.into()
})
.prominent()
.help("How plans are made in the known model.");

pub const BINS: Param = Param::number("bins", "Bins per move", 1.0, 100.0, 10.0)
    .slider(2.0, 20.0, 1.0)
    .when("planner", &["search"])
    .derived("10, or 5 for the learned model, and down to 2 in large worlds", |settings, facts| {
        libm::pow(200_000.0 / facts.area, 1.0 / facts.dimension as f64)
            .floor()
            .clamp(2.0, if is_learned(settings) { 5.0 } else { 10.0 })
            .into()
    })
    .help("The search tells states apart down to a move's length divided by this.");

pub const POINTS: Param = Param::number("points", "Points per move", 1.0, 20.0, 3.0)
    .slider(1.0, 8.0, 1.0)
    .when("planner", &["value-iteration", "cpi"])
    .help("How many sampled points lie along one move's length.");

pub const DRAWS: Param = Param::whole("draws", "Draws per move", 1, 200, 8)
    .slider(1.0, 32.0, 1.0)
    .when("planner", &["value-iteration", "cpi"])
    .stretched(|facts| if facts.has_much_chance() { 3.0 } else { 1.0 })
    .derived("8, or 48 in a noisy world that lists its states or has a slip above 0.3", |_, facts| {
        if facts.has_much_chance() { 48 } else { 8 }.into()
    })
    .help("How many outcomes of each move are averaged, if the model is random.");

pub const WIDTH: Param = Param::whole("width", "Tree width", 1, 100, 1)
    .slider(1.0, 6.0, 1.0)
    .when("planner", &["sparse-sampling"])
    .help("Samples of each action at each node, if the model is random.");

pub const DEPTH: Param = Param::whole("depth", "Tree depth", 1, 20, 4)
    .slider(1.0, 10.0, 1.0)
    .when("planner", &["sparse-sampling"])
    .derived("the most that costs 10,000 calls a move", |settings, facts| {
        (2..=20)
            .take_while(|&depth| calls_per_move(facts.actions, settings.whole(&WIDTH), depth) <= 1e4)
            .last()
            .unwrap_or(1)
            .into()
    })
    .help("How many moves ahead it sees. Each one more multiplies the cost by actions × width.");

pub const ITERATIONS: Param = Param::whole("iterations", "Policy updates", 1, 2000, 60)
    .slider(5.0, 200.0, 5.0)
    .when("planner", &["cpi"])
    .help("Rounds of regression and improvement in each plan.");

pub const MIXING: Param = Param::number("mixing", "Size of an update", 0.001, 1.0, 0.3)
    .slider(0.05, 1.0, 0.05)
    .when("planner", &["cpi"])
    .help("How far each round moves the policy toward the greedy one.");

pub const ON_ESCAPE: Param = Param::choice(
    "on_escape",
    "On reaching the unknown",
    &[
        Choice { name: "replan", label: "Plan again", help: "Makes a new plan at once." },
        Choice { name: "wander", label: "Wander", help: "Moves at random for the rest of the plan's steps." },
    ],
)
.help("What to do once the explore plan has got there.");

pub const RESET: Param = Param::switch("reset", "Back to the start each episode", true)
    .help("Off is the paper's form: one long life, so there is no regret curve.");

pub fn episodes(settings: &Settings, facts: &Facts<'_>) -> usize {
    // In a maze one episode passes many places. Elsewhere it may reach only one new one.
    let to_explore =
        (facts.area / if facts.states == States::Maze { 10.0 } else { 1.0 }).clamp(20.0, 1000.0) as usize / 10 * 10;
    match (is_learned(settings), facts.states) {
        (false, _) => to_explore,
        (true, States::Maze) => episodes_to_learn_a_maze(settings, facts),
        (true, _) => to_explore * (2 + 3 * settings.whole(&M)),
    }
}

/// Every action must be tried m times in every ball of radius α, and most steps are spent on the way to the next.
fn episodes_to_learn_a_maze(settings: &Settings, facts: &Facts<'_>) -> usize {
    const TO_EXPLOIT: f64 = 50.0;
    let cells = facts.area * facts.stride * facts.stride;
    let balls_across_a_cell = USUAL_ALPHA / settings.number(&ALPHA).clamp(0.1, 1.0);
    let pairs = cells * balls_across_a_cell * balls_across_a_cell * facts.actions as f64;
    let steps = pairs * (4.0 + 3.0 * settings.number(&M));
    let episodes = steps / (facts.horizon)() as f64 + TO_EXPLOIT;
    (episodes / 50.0).ceil().min(400.0) as usize * 50
}

pub fn check(settings: &Settings, facts: &Facts<'_>, _metric_and_features: &MetricAndFeatures) -> Result<()> {
    if !is_learned(settings) && settings.whole(&M) > 1 {
        refuse!("agent.m must be 1 with the sensor, which needs only one look. The learned model takes any m.");
    }
    if settings.choice(&PLANNER) == "sparse-sampling" {
        let calls = calls_per_move(facts.actions, settings.whole(&WIDTH), settings.whole(&DEPTH));
        if calls > MAX_CALLS_PER_MOVE {
            let calls = text::rounded(calls);
            let limit = text::rounded(MAX_CALLS_PER_MOVE);
            refuse!(
                "Sparse sampling would call the model {calls} times for every move, and the limit is {limit}. Lower agent.depth or agent.width."
            );
        }
    }
    Ok(())
}

pub fn planner(settings: &Settings) -> Box<dyn Planner> {
    let number = |param| settings.number(param);
    let whole = |param| settings.whole(param);
    match settings.choice(&PLANNER) {
        "search" => Box::new(Search::new(number(&BINS))),
        "value-iteration" => Box::new(ValueIteration { points: number(&POINTS), draws: whole(&DRAWS) }),
        "sparse-sampling" => Box::new(SparseSampling { width: whole(&WIDTH), depth: whole(&DEPTH) }),
        _ => Box::new(ConservativeIteration {
            points: number(&POINTS),
            draws: whole(&DRAWS),
            iterations: whole(&ITERATIONS),
            mixing: number(&MIXING) as f32,
        }),
    }
}
