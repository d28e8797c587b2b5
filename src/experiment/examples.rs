//! The examples. Each makes one point, and `tests/integration/examples.rs` checks that it does.

use serde::Serialize;

use super::Experiment;
use crate::param::unknown_name;
use crate::support::error::Result;

/// A prepared experiment, with one point to make.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Example {
    /// Its name on the command line and in embeds.
    pub name: &'static str,
    group: &'static str,
    /// Its name on the page.
    pub title: &'static str,
    /// What to watch for.
    pub point: &'static str,
    /// The page's layers that show it best. Empty for the usual ones.
    layers: &'static [&'static str],
    /// Steps per second at which it plays well, or 0 if it is to be looked at and not run.
    speed: u32,
    #[serde(skip)]
    pub(crate) json: &'static str,
}

impl Example {
    /// The example of this name. An unknown name is an error that suggests the nearest.
    pub fn named(name: &str) -> Result<&'static Self> {
        EXAMPLES.iter().find(|example| example.name == name).ok_or_else(|| {
            let names: Vec<_> = EXAMPLES.iter().map(|example| example.name).collect();
            unknown_name(&format!("There is no example \"{name:.40}\"."), name, &names)
        })
    }

    /// The document of the study that makes its point, if one run cannot. The gallery opens that.
    pub fn study(&self) -> Option<&'static str> {
        STUDIES.iter().find(|study| study.0 == self.name).map(|study| study.1)
    }

    /// Its run, with no `view`.
    pub(crate) fn run(&self) -> Experiment {
        Experiment::parse(self.json)
            .and_then(|document| Experiment::resolve(&document))
            .expect("examples are tested to be valid")
    }
}

/// By the name of their examples.
const STUDIES: &[(&str, &str)] = &[("testbed", include_str!("examples/testbed.study.json"))];

macro_rules! examples {
    ($($group:literal: [$(($name:literal, $title:literal, $point:literal, $layers:expr, $speed:literal),)*],)*) => {
        &[$($(Example {
            group: $group,
            name: $name,
            title: $title,
            point: $point,
            layers: $layers,
            speed: $speed,
            json: include_str!(concat!("examples/", $name, ".json")),
        },)*)*]
    };
}

/// The page opens with the first.
pub const EXAMPLES: &[Example] = examples! {
    "How can one look teach so much?": [
        (
            "gallery", "Explore, then exploit",
            "Metric-E³ walks to the edge of what it knows until no edge is left. Then it halts, and regret \
             stops growing.",
            &[], 10
        ),
        (
            "random-walk", "Chance is not enough",
            "A random agent in the same gallery keeps treading the first rooms, so its regret is a straight line.",
            &[], 100
        ),
        (
            "line-of-sight", "One look learns a room",
            "When everything in sight counts as near, a handful of viewpoints cover the whole gallery.",
            &[], 10
        ),
        (
            "small-steps", "Smaller steps, same cost",
            "Steps a quarter as long mean many more states, yet about as many escapes.",
            &[], 30
        ),
        (
            "one-life", "One long life",
            "The paper's own form: no returns to the start, and a promise that holds from wherever it halts.",
            &[], 10
        ),
        (
            "figure-1-sight", "Figure 1: line of sight",
            "How many points can hide from each other? That number, not the area, sets the cost of exploring.",
            &["packing"], 0
        ),
        (
            "figure-1-euclid", "Figure 1: sight and distance",
            "The same maze when near also means close. Can you place more points than we did?",
            &["packing"], 0
        ),
    ],
    "What does the textbook show?": [
        (
            "epsilon-greedy", "ε-greedy among ten arms",
            "One pull in ten is at random, so every estimate nears its true mean, and regret never stops growing.",
            &[], 30
        ),
        (
            "testbed", "The 10-armed testbed",
            "Greedy and ε-greedy agents in 2,000 bandits, as in Sutton and Barto's Figure 2.2. The greedy one \
             finds the best arm in about a third of them.",
            &[], 30
        ),
        (
            "cliff", "Cliff walking",
            "Q-learning learns the shortest way, and its random moves take it over the edge. SARSA allows for \
             them, and keeps its distance.",
            &["path", "value", "policy"], 300
        ),
        (
            "four-by-three", "The 4 × 3 world",
            "Russell and Norvig's slippery grid. Dyna-Q learns to go the long way round, away from the pit.",
            &["path", "value", "policy"], 100
        ),
        (
            "dyna-shortcut", "Dyna-Q+ finds a shortcut",
            "A gap opens after 3,000 steps. Only the agent with a bonus for long-untried moves makes use of it.",
            &["path", "visits"], 300
        ),
    ],
    "Where does optimism begin?": [
        (
            "ucb",
            "Optimism among arms",
            "UCB1 pulls the arm whose interval reaches highest. The tops sink until they are level, and the \
             best arm has the narrowest.",
            &[],
            30
        ),
        (
            "thompson",
            "Sampling among arms",
            "Thompson sampling draws a mean for each arm, and pulls the highest. Poor arms are soon left alone.",
            &[],
            30
        ),
        (
            "river-ucbvi",
            "Optimism in a river",
            "UCBVI's bonus is passed back from state to state, so it swims upstream for a prize that it has not seen.",
            &["path", "value"],
            100
        ),
        (
            "river-psrl",
            "Sampling in a river",
            "PSRL draws one world for each episode, and keeps to it. Some of those worlds have a prize upstream.",
            &["path", "value"],
            100
        ),
        (
            "frozen-lake",
            "FrozenLake",
            "Two moves in three slip sideways. The optimum is exact, so the luck can be taken out of the regret.",
            &["value", "policy"],
            1000
        ),
        (
            "counting-fails",
            "Few states come twice",
            "With eight directions UCBVI keeps meeting new states, so its counts stay small. Try four.",
            &["states"],
            1000
        ),
        (
            "lsvi-ucb",
            "Counting directions",
            "LSVI-UCB counts directions among the features, so a door's interval shrinks before it is opened.",
            &["bonus", "samples", "path"],
            10
        ),
    ],
    "What if the model or the plan is rough?": [
        (
            "skier", "The skier",
            "Ice, mud, slopes and holes change what a move does. The sensor sees it, and the plan uses it.",
            &["known", "path", "explore", "exploit"], 10
        ),
        (
            "learned", "Learning without a sensor",
            "With only its own experiences, the agent must try each action near each place. The fog thins as it does.",
            &["known", "path", "explore"], 100
        ),
        (
            "wrong-model", "A model that ignores walls",
            "Under Euclidean distance the model carries moves through walls, so its plans walk into them.",
            &["path", "error"], 300
        ),
        (
            "noisy-ground", "Noisy ground",
            "Moves slip and some ground pays by chance, so value iteration does the planning.",
            &["known", "path", "explore", "exploit"], 10
        ),
        (
            "fading-sight", "Sight that fades",
            "The sensor errs more with distance, but within a small α so rarely that the theorem still applies.",
            &["path", "explore", "error"], 10
        ),
        (
            "sparse-sampling", "Sparse sampling",
            "A tree of futures for every move. It solves this tiny maze, and each extra level would cost \
             four times as much.",
            &[], 3
        ),
        (
            "policy-iteration", "Conservative policy iteration",
            "A planner that never searches: it runs a policy, regresses its values, and improves it a little.",
            &[], 10
        ),
    ],
    "Why not a grid?": [
        (
            "grid-coarse", "Classic E³",
            "Each square is a state, and every action is tried in every one. Note the unknown visits.",
            &["known", "path", "explore"], 30
        ),
        (
            "grid-fine", "Classic E³, four times finer",
            "With steps and squares a quarter as long, it needs over ten times the unknown visits.",
            &["known", "path"], 1000
        ),
        (
            "cover-coarse", "Metric-E³, same room",
            "A learned model with a fixed α, and no grid. Note the unknown visits.",
            &["known", "path", "explore"], 30
        ),
        (
            "cover-fine", "Metric-E³, four times finer",
            "The same small steps cost it less than twice the unknown visits: cost follows the cover.",
            &["known", "path", "explore"], 100
        ),
        (
            "figure-2", "Figure 2: cells are not states",
            "R-max lumps near points into cells. Where three meet, one move from one cell ends in either \
             of the others.",
            &["split"], 100
        ),
    ],
    "Does hoping for the best work?": [
        (
            "optimism", "Optimism finds the way",
            "UCRL-FA assumes the best of untried ground. Its hopes sink wherever it goes, until only the \
             real goal is left.",
            &["path", "value"], 1000
        ),
        (
            "real-time", "Learning at once",
            "Real-time UCRL learns after every step, so it wastes fewer steps than UCRL-FA does.",
            &["path", "backups"], 300
        ),
        (
            "leaky-metric", "When the metric lies",
            "Euclidean distance ignores the wall, so poor samples behind it drag Q below the truth, and the \
             agent settles for less.",
            &["path", "optimism", "best"], 1000
        ),
        (
            "table", "A table, for few states",
            "With four moves the states can be counted, and a table tries each pair once. Then regret stops.",
            &["path"], 100
        ),
        (
            "nothing-near", "No metric, no progress",
            "Under the discrete metric no sample says anything about its neighbours, and there are too \
many states to try.",
            &[], 1000
        ),
        (
            "any-heading", "Any heading",
            "With a continuum of moves, the agent finds the highest point of Q round the whole compass.",
            &["path", "value"], 100
        ),
    ],
    "How does one sample bound the rest?": [
        (
            "oil", "Cones above the truth",
            "Each sample holds Q down with a cone. Their envelope sinks toward the true Q*, and never through it.",
            &[], 10
        ),
        (
            "oil-bounds", "A loose bound and a sharp one",
            "Here Theorem 3 allows more regret than earning nothing would. One step of its proof is far tighter.",
            &["value", "samples", "net", "bounds", "logLog"], 100
        ),
        (
            "oil-overconfident", "Cones too flat",
            "With L₁ below the true slope, the cones cut through Q*, and the agent settles for less than the best.",
            &["optimism", "samples", "path", "steepest"], 30
        ),
        (
            "oil-spline", "A spline from above",
            "A spline that is sure to be optimistic keeps some slack for ever, so regret never stops growing.",
            &[], 30
        ),
        (
            "oil-penalised", "Penalised least squares",
            "A closer fit, with no promise of optimism. Switch on the Optimism layer to see it fail.",
            &[], 30
        ),
        (
            "ambulance", "The ambulance",
            "Calls come by chance, which the theorems do not allow. One unlucky call digs a hole in Q.",
            &[], 10
        ),
    ],
    "Where does near come from?": [
        (
            "camera", "Near means looking alike",
            "The agent's metric compares pictures of painted walls, and knows no map. Point at a place to see \
             its picture, and every place that looks like it.",
            &["known", "path"], 100
        ),
        (
            "bare-walls", "Seeing is not knowing",
            "With bare walls the three corridors look alike. The agent takes new ground for known, and never \
             earns anything.",
            &["known", "path"], 100
        ),
        (
            "oil-network", "A network as the oracle",
            "UCRL-FA with a small neural network for each step. It finds the oil, though Q dips below Q*.",
            &["optimism", "samples", "path"], 30
        ),
        (
            "curiosity", "Curiosity",
            "DQN is paid a bonus wherever one network fails to predict another. The bonus fades where the agent \
             has been, and near there too.",
            &["bonus", "path"], 300
        ),
        (
            "cover-or-curiosity", "A cover against curiosity",
            "R-max counts its tries in the balls of a cover, and loses less than DQN does with its bonus.",
            &["path", "visits"], 300
        ),
    ],
    "How fast can anyone learn?": [
        (
            "under-the-bound", "Under a real bound",
            "A world that meets every hypothesis. In time, Theorem 3 falls below the regret of earning nothing.",
            &["value", "samples", "path", "bounds", "logLog"], 1000
        ),
        ("smooth-1", "One dimension", "The same eight actions in one, two, three and four dimensions. Note the regret.", &[], 30),
        ("smooth-2", "Two dimensions", "There is more to rule out than on a line, and it costs more.", &[], 100),
        ("smooth-3", "Three dimensions", "Each further dimension multiplies the regret.", &[], 300),
        ("smooth-4", "Four dimensions", "Over ten times the regret of one dimension, for the same optimum.", &[], 300),
        (
            "smooth-2-in-100", "Two dimensions in a hundred",
            "The square, bent into 100 dimensions. Regret follows the two that are real.",
            &[], 100
        ),
        (
            "tree", "The lower bound",
            "No leaf hints at any other, so an agent with no sensor has to try them one by one.",
            &["value", "samples", "path", "bounds"], 10
        ),
        (
            "deep-sea", "DeepSea",
            "Chance would need 16,384 dives to find the treasure. Optimism needs fewer than a hundred.",
            &[], 30
        ),
        (
            "linear", "Eight features, 192 doors",
            "Once the samples span the features, Q is exact for doors that were never opened.",
            &["value", "samples", "path", "bounds"], 3
        ),
    ],
        "What if the world changes?": [
        (
            "door-closes", "A door closes",
            "After eight episodes a wall blocks the best route. The agent finds out when it gets there, and \
             goes round.",
            &[], 30
        ),
        (
            "shortcut", "A shortcut opens",
            "A door opens out of sight of the agent's route. Nothing tells it to look, so regret grows for ever.",
            &[], 100
        ),
        (
            "forgetting", "Forgetting finds it",
            "This agent keeps only its last twelve episodes. It finds the shortcut, and pays by exploring \
             again and again.",
            &[], 100
        ),
        (
            "goal-moves", "The goal moves",
            "The agent finds the old goal empty. It remembers all other ground as empty too, so it never looks.",
            &[], 30
        ),
        (
            "hand-over", "A walker hands over",
            "UCRL-FA inherits a hundred episodes of a random walk. They rule out the ground near the start, \
             so its first reward comes sooner.",
            &["path", "value"], 1000
        ),
    ],
"Does it work beyond mazes?": [
        (
            "mountain-car", "Mountain car",
            "Nothing pays until the top. Optimism spirals outward through the phase plane until it gets there.",
            &[], 30
        ),
        (
            "pendulum", "Pendulum",
            "UCRL-FA learns to swing up. The metric wraps, so the left and right edges are one place.",
            &[], 30
        ),
        (
            "pendulum-e3", "Metric-E³ on the pendulum",
            "The same agent that maps a maze lifts the fog from a phase plane.",
            &["known", "path", "explore", "exploit"], 10
        ),
    ],
};
