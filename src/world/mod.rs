//! What an agent acts in: the [`World`] trait, and one file or folder for each built-in world.
//!
//! `examples/own_world.rs` adds a world from outside the crate.

pub(crate) mod difference;
mod embedding;
mod finite;
mod floorplan;
mod interval;
mod picture;
mod rescaled;
mod smoothness;
mod solution;
mod spaces;
mod state_geometry;
#[cfg(test)]
mod tests;

// The first is the default.
kinds! { WorldKind:
    maze,
    gridworld,
    bandit,
    testbed,
    river_swim,
    mdp,
    oil,
    ambulance,
    smooth,
    tree,
    deep_sea,
    linear,
    mountain_car,
    pendulum,
}

use std::sync::Arc;

use crate::param::{Choice, Kind, Param, Settings, kinds};
use crate::support::error::Result;
use crate::support::random::Random;
use crate::support::text;

use crate::geometry::Grid;
pub use crate::space::{Actions, Axis, Outcome, Space};
use crate::space::{Experience, Move, State};
pub(crate) use embedding::Embedding;
pub(crate) use finite::{Finite, MAX_REWARD};
pub(crate) use floorplan::{CellRule, Floorplan};
pub use interval::Interval;
pub(crate) use maze::Maze;
pub(crate) use mountain_car::{GOAL_SHARE, hill_height};
pub(crate) use picture::Animation;
pub(crate) use picture::Profile;
pub use picture::{Mark, Picture, Projection};
pub(crate) use rescaled::Rescaling;
pub use smoothness::{Slopes, Smoothness};
pub use solution::{Enclosure, Formula, Solution};
pub use spaces::{Observations, Spaces};
pub use state_geometry::StateGeometry;

/// An environment. The first three methods are needed. Each of the others is a capability that a world may have.
///
/// A world holds no state of its own, so that a run is a function of its experiment.
pub trait World: Send + Sync {
    /// The shape of its states and actions.
    fn space(&self) -> &Space;

    /// Where episodes begin. With [`Self::random_start`], a typical beginning.
    fn start(&self) -> State;

    /// The reward, within [`Self::reward_range`], and the next state. All chance must come from `noise`. It is never
    /// called in a terminal state.
    fn step(&self, state: State, action: Move, noise: &mut Random) -> Outcome;

    /// Adds what [`Self::step`] gives for each of these numbered actions in turn. Planners call this, and a world may do it
    /// faster, if every bit of the outcomes and of `noise` stays the same.
    fn step_each(&self, state: State, actions: &[usize], noise: &mut Random, outcomes: &mut Vec<Outcome>) {
        outcomes.extend(actions.iter().map(|&action| self.step(state, action.into(), noise)));
    }

    /// Draws where an episode begins, in a world that leaves that to chance. Such a world has no one optimum.
    fn random_start(&self, _random: &mut Random) -> Option<State> {
        None
    }

    /// Whether reaching this state ends the episode early.
    fn is_terminal(&self, _state: State) -> bool {
        false
    }

    /// The place that a state stands for, as coverage counts it. A listed state that only marks the end of an episode is
    /// no place of its own: it stands for another state, or for none.
    fn place_of(&self, state: State) -> Option<State> {
        Some(state)
    }

    /// The least and the most that a step can pay. Either may be infinite, but agents that need rewards from 0 to 1 are
    /// then refused.
    fn reward_range(&self) -> [f64; 2] {
        [0.0, 1.0]
    }

    /// The default number of steps in an episode.
    fn horizon(&self) -> usize {
        100
    }

    /// Whether the next state depends on `noise`.
    fn moves_by_chance(&self) -> bool {
        false
    }

    /// Whether the seed lays the world out. If it does not, a study works out one optimum for all its seeds.
    fn depends_on_seed(&self) -> bool {
        true
    }

    /// Whether the reward depends on `noise`.
    fn pays_by_chance(&self) -> bool {
        false
    }

    /// Each outcome of [`Self::step`] with its chance, if there are finitely many. Each reward is a mean. With these, a
    /// world that depends on chance can have an exact optimum and an expected regret.
    fn chances(&self, _state: State, _action: Move) -> Option<Vec<(f64, Outcome)>> {
        None
    }

    /// The set of its states. A world made with [`Space::listed`] must list them here.
    fn geometry(&self) -> StateGeometry {
        StateGeometry::of_box(self.space())
    }

    /// How its optimum can be had. Without one, runs report their returns and no regret.
    fn solution(self: Arc<Self>) -> Option<Solution> {
        None
    }

    /// How it is drawn. Without a picture, a run has charts and no map.
    fn picture(&self) -> Option<Picture> {
        None
    }

    /// Whether it meets Assumption 1 of the UCRL-FA paper, and the default L₁ if that is not proved.
    fn smoothness(&self) -> Smoothness {
        Smoothness::Unproved { usual: 5.0 }
    }

    /// φ, in a world whose Q-functions are linear in it. Otherwise empty.
    fn features(&self, _state: State, _action: Move) -> Vec<f64> {
        Vec::new()
    }

    /// A state as traces and agents see it: in the world's own units, or through its embedding.
    fn show(&self, state: State) -> Vec<f64> {
        self.space().coordinates(state)
    }

    /// An action in a word or a number.
    fn name(&self, action: Move) -> String {
        text::short(self.space().setting(action))
    }

    /// Its walls and goals, if it is a maze. A maze is its own picture, and a search gives its optimum and horizon.
    #[doc(hidden)]
    fn maze(self: Arc<Self>) -> Option<Arc<Maze>> {
        None
    }

    /// Its tables, if it is one of the built-in worlds that are given so.
    #[doc(hidden)]
    fn finite(&self) -> Option<&Finite> {
        None
    }
}

impl dyn World + '_ {
    /// [`World::step`], where a terminal state pays 0 and leads to itself.
    pub(crate) fn transition(&self, state: State, action: Move, noise: &mut Random) -> Outcome {
        if self.is_terminal(state) { Outcome { reward: 0.0, next: state } } else { self.step(state, action, noise) }
    }

    /// The same for [`World::step_each`].
    pub(crate) fn transitions(&self, state: State, actions: &[usize], noise: &mut Random, outcomes: &mut Vec<Outcome>) {
        if self.is_terminal(state) {
            outcomes.extend(actions.iter().map(|_| Outcome { reward: 0.0, next: state }));
        } else {
            self.step_each(state, actions, noise, outcomes);
        }
    }

    /// [`World::chances`], where whatever is certain has one outcome.
    pub(crate) fn outcomes(&self, state: State, action: Move) -> Option<Vec<(f64, Outcome)>> {
        if self.is_noisy() && !self.is_terminal(state) {
            return self.chances(state, action);
        }
        Some(vec![(1.0, self.transition(state, action, &mut Random::unused()))])
    }

    /// `None` if it depends on chances that the world does not give.
    pub(crate) fn mean_reward(&self, state: State, action: Move) -> Option<f64> {
        Some(self.outcomes(state, action)?.iter().map(|(chance, outcome)| chance * outcome.reward).sum())
    }

    /// Whether it lists its states, and the chances of what each action does.
    pub(crate) fn is_tabular(&self) -> bool {
        self.space().is_listed && self.chances(self.start(), 0.into()).is_some()
    }

    /// Whether chance decides among a few outcomes, so that a move has the same one again and again.
    pub(crate) fn has_few_outcomes(&self) -> bool {
        self.is_noisy() && (self.space().is_listed || self.chances(self.start(), self.space().moves(2)[0]).is_some())
    }

    /// The opposite of [`World::show`], where each coordinate is shown on a scale of its own.
    pub(crate) fn state_shown_as(&self, shown: &[f64]) -> Option<State> {
        let space = self.space();
        if space.wide.is_some() {
            return None;
        }
        let [low, high] = [State::default(), space.extent].map(|corner| self.show(corner));
        let is_plain = low.len() == space.dimension && shown.len() == space.dimension;
        let along = |axis: usize| (shown[axis] - low[axis]) * (space.extent.0[axis] / (high[axis] - low[axis]));
        is_plain.then(|| State::of(&(0..shown.len()).map(along).collect::<Vec<_>>()))
    }

    /// Present in a gridworld.
    pub(crate) fn floorplan(&self) -> Option<&Floorplan> {
        self.finite()?.floorplan()
    }

    /// The walls of a maze or a gridworld.
    pub(crate) fn grid(&self) -> Option<Arc<Grid>> {
        match (self.finite(), self.space().is_listed) {
            (Some(finite), _) => finite.floorplan().map(|plan| plan.grid.clone()),
            (None, true) => None,
            (None, false) => {
                if let StateGeometry::Floor(grid) = self.geometry() {
                    Some(grid)
                } else {
                    None
                }
            }
        }
    }

    /// [`World::geometry`] without a gridworld's walls, and without the states that only mark the end of an episode.
    pub(crate) fn places(&self) -> StateGeometry {
        let is_place = |&state: &State| self.place_of(state) == Some(state);
        match (self.finite(), self.geometry()) {
            (Some(finite), _) => StateGeometry::Listed(finite.places.clone()),
            (None, StateGeometry::Listed(states)) => {
                StateGeometry::Listed(states.iter().copied().filter(is_place).collect())
            }
            (None, other) => other,
        }
    }

    /// Whether this is the state in which a discount ends an episode. No picture has it.
    pub(crate) fn is_nowhere(&self, state: State) -> bool {
        self.place_of(state).is_none()
    }

    /// Whether this step found what the agent is looking for: a gridworld's goal, or else a reward above 0.
    pub(crate) fn is_find(&self, step: &Experience) -> bool {
        self.finite().and_then(|finite| finite.enters_goal(step)).unwrap_or(step.reward > 0.0)
    }

    pub(crate) fn is_noisy(&self) -> bool {
        self.moves_by_chance() || self.pays_by_chance()
    }
}

/// For a world whose action is one number.
const LEVELS: Param = Param::whole("actions", "Actions", 2, 64, 11)
    .slider(2.0, 32.0, 1.0)
    .or_any(true)
    .help("Any setting, or this many evenly spaced ones. Most agents need a number.");

/// Makes a world from its settings and the seed, which may decide what the world hides.
pub type WorldBuilder = fn(&Settings, u32) -> Result<Arc<dyn World>>;

/// A kind of world, for [`registry::add_world`](crate::registry::add_world).
pub type WorldKind = Kind<WorldBuilder>;

impl WorldKind {
    /// `name` is its `kind` in a document. `label` and `help` describe it to people.
    pub const fn new(name: &'static str, label: &'static str, help: &'static str, build: WorldBuilder) -> Self {
        Self::of(Choice { name, label, help }, build)
    }
}
