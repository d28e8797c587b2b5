//! What an agent is asked for a layer, and the shapes in which it answers.

use std::ops::Range;
use std::rc::Rc;

use super::decision::{AlgorithmStep, Moment};
use super::layer::Layer;
use crate::space::{Action, Move, Pair, State};

/// Asks an agent what one of its layers shows at one moment.
#[non_exhaustive]
pub struct Question {
    pub(crate) layer: &'static str,
    /// The moment shown.
    pub now: Moment,
    /// The step of its algorithm that the run's agent was at.
    pub step: &'static AlgorithmStep,
    /// The states at which fields are evaluated. They are the same in every question to one agent.
    pub probes: Rc<[State]>,
    /// The states at which a policy is drawn. They are fewer than the probes.
    pub sites: Rc<[State]>,
    /// The actions at which fields over pairs are evaluated: all of them, or some from a continuum.
    pub actions: Rc<[Move]>,
    /// Whether the action is one of the picture's axes. Only then can a field over pairs be drawn.
    pub shows_pairs: bool,
    /// The one action that the user has chosen to see, if any.
    pub chosen_action: Option<usize>,
}

impl Question {
    /// Whether it asks for this layer.
    pub fn is_for(&self, layer: &Layer) -> bool {
        self.layer == layer.name
    }

    /// A field with this value at each probe. `meaning` is its key, and says whether the values are exact.
    pub fn field(&self, meaning: impl Into<String>, value_at: impl FnMut(State) -> f64) -> Shape {
        Shape::Field { meaning: meaning.into(), values: self.probes.iter().copied().map(value_at).collect() }
    }

    /// The pairs of a greedy policy, from each action's value at each site. A site where all are tied has none.
    pub fn greedy(&self, mut values_at: impl FnMut(State) -> Vec<(Move, f64)>) -> Shape {
        Shape::Pairs(self.sites.iter().flat_map(|&site| best_pairs(site, &values_at(site))).collect())
    }

    /// The chosen action, or else all `count` of them.
    pub fn chosen_actions(&self, count: usize) -> Range<Action> {
        self.chosen_action.filter(|&action| action < count).map_or(0..count, |action| action..action + 1)
    }
}

/// The pairs whose values are tied for the best, unless all are.
pub fn best_pairs(state: State, values: &[(Move, f64)]) -> Vec<Pair> {
    let best = values.iter().map(|entry| entry.1).fold(f64::MIN, f64::max);
    let tied: Vec<_> =
        values.iter().filter(|entry| entry.1 >= best - 1e-5).map(|entry| Pair::new(state, entry.0)).collect();
    if tied.len() < values.len() { tied } else { Vec::new() }
}

/// An agent's answer for a layer. The view and the exports draw these, and know no agent.
#[non_exhaustive]
pub enum Shape {
    /// There is nothing to draw.
    Nothing,
    /// A field over states.
    Field {
        /// Its key.
        meaning: String,
        /// One for each probe. NaN leaves a probe out.
        values: Vec<f64>,
    },
    /// A field over pairs.
    PairField {
        /// Its key.
        meaning: String,
        /// By probe, and then by each of the question's actions.
        values: Vec<f64>,
    },
    /// For each probe, what the agent expects of the actions that it knows there.
    Forecasts(Vec<Vec<(usize, Forecast)>>),
    /// A partition of the states.
    Cells {
        /// How many cells there are. The picture is measured again when this changes.
        count: usize,
        /// The number of a state's cell, if it has one.
        cell_of: Rc<dyn Fn(State) -> Option<usize>>,
    },
    /// A partition of the pairs. By probe and then action: two numbers that name the pair's cell, and the cell's Q.
    PairCells(Vec<([u64; 2], f64)>),
    /// States that are joined in order, or marked one by one.
    States(Vec<State>),
    /// Pairs that are marked one by one.
    Pairs(Vec<Pair>),
    /// Each from one state to another.
    Arrows(Vec<[State; 2]>),
    /// The lower and upper ends of an interval at each of some pairs.
    Intervals(Vec<(Pair, [f64; 2])>),
    /// Groups of two pairs, each with a short name.
    NamedPairs(Vec<(String, [Pair; 2])>),
}

/// What an agent's model expects of one action.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Forecast {
    /// The mean of the predicted next states.
    Landing(State),
    /// The true outcome, or by chance that of another action.
    Truth {
        /// The chance of another action's outcome.
        slip: f64,
    },
}

/// Q for several actions at one state.
#[derive(Default)]
pub struct ActionValues {
    /// One for each action that was asked about.
    pub each: Vec<ActionValue>,
    /// How fast Q rises with the distance from a sample, if it is the lowest of cones.
    pub lipschitz: Option<f64>,
}

/// One action's Q, and where it comes from.
#[derive(Clone, Copy)]
pub struct ActionValue {
    /// Its value.
    pub q: f64,
    /// The one sample that sets it, if there is one, and the height of its cone's tip at this state.
    pub source: Option<(Pair, f64)>,
}

impl ActionValue {
    /// For a value that no one sample sets.
    pub fn unexplained(q: f64) -> Self {
        Self { q, source: None }
    }

    /// For a pair that is its own sample.
    pub fn exact(q: f64, pair: Pair) -> Self {
        Self { q, source: Some((pair, q)) }
    }
}

/// How one pair's Q follows from a sample: Q = reward + next value + slope × distance, unless a cap is lower.
#[derive(Clone, Copy)]
pub struct Backup {
    /// The sample whose cone is lowest at the pair.
    pub sample: Pair,
    /// What the sample paid.
    pub reward: f64,
    /// Where it led.
    pub next: State,
    /// The best Q there, one step later.
    pub next_value: f64,
    /// From the pair to the sample.
    pub distance: f64,
}
