//! A world that is given as tables. Bandits, RiverSwim, gridworlds and a user's own MDP are each one of these.

use std::sync::Arc;

use super::floorplan::Floorplan;
use super::{Picture, Projection, Smoothness, Solution, StateGeometry, World};
use crate::param::Param;
use crate::space::{Experience, Move, Outcome, Space, State};
use crate::support::random::Random;

/// The largest reward, to either side of 0.
pub const MAX_REWARD: f64 = 1e9;
/// A default horizon is long enough that a discount leaves about this share of a value out, unless that is too long.
const LEFT_OUT: f64 = 1e-4;
pub const LONGEST_USUAL_HORIZON: usize = 1000;

pub const DISCOUNT: Param = Param::number("discount", "Discount", 0.0, 1.0, 1.0)
    .symbol("γ")
    .slider(0.5, 1.0, 0.01)
    .unwritten_while_off()
    .help("After each step, the episode goes on with this chance. The optimum is then the discounted value.");

/// One thing that an action may do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transition {
    pub chance: f64,
    pub next: usize,
    /// The mean.
    pub reward: f64,
    /// Whether it enters a gridworld's G, which may send the agent on to somewhere else.
    pub enters_goal: bool,
}

impl Transition {
    pub fn new(chance: f64, next: usize, reward: f64) -> Self {
        Self { chance, next, reward, enters_goal: false }
    }
}

/// By state and action. The chances of each action are above 0 and sum to 1. A terminal state has no actions.
pub type Transitions = Vec<Vec<Vec<Transition>>>;

/// How a reward is drawn from its mean.
#[derive(Clone, Copy, PartialEq)]
pub enum Payout {
    Exact,
    /// 1 or 0.
    Coin,
    /// With this standard deviation.
    Normal(f64),
}

pub enum Layout {
    /// Where in the unit square a state is drawn, given its number and how many there are.
    Graph(fn(usize, usize) -> [f64; 2]),
    Arms,
    /// Each cell is a state, in reading order.
    Cells(Floorplan),
}

/// States and actions are numbered from 0.
pub struct Tables {
    pub transitions: Transitions,
    pub payout: Payout,
    /// It is not terminal.
    pub start: usize,
    pub horizon: usize,
    pub discount: f64,
    pub depends_on_seed: bool,
    /// From an action's number and how many there are.
    pub name_of_action: fn(usize, usize) -> String,
    pub layout: Layout,
}

/// With a discount it has one state more than its tables, where an episode is when chance has ended it.
pub struct Finite {
    tables: Tables,
    space: Space,
    states: Arc<[State]>,
    /// The states of the tables, but for a gridworld's walls.
    pub(crate) places: Arc<[State]>,
    /// The most that a step pays if it does not lead to a terminal state.
    pub(crate) most_on_the_way: f64,
    reward_range: [f64; 2],
    /// Whether any action has two transitions, any has two next states, and any has two mean rewards.
    has_branches: bool,
    has_two_nexts: bool,
    has_two_rewards: bool,
    has_goal: bool,
}

impl Tables {
    pub fn into_world(self) -> Arc<dyn World> {
        let listed = self.transitions.len();
        let count = listed + usize::from(self.discount < 1.0);
        let (space, states): (_, Arc<[State]>) = match &self.layout {
            Layout::Cells(plan) => (plan.space(), (0..count).map(|number| plan.state(number)).collect()),
            _ => (
                Space::listed(&[count as f64 - 1.0], self.transitions[self.start].len()),
                (0..count).map(|number| State::of(&[number as f64])).collect(),
            ),
        };
        let is_open = |state: &State| match &self.layout {
            Layout::Cells(plan) => plan.grid.is_free((*state).into()),
            _ => true,
        };
        let actions = || self.transitions.iter().flatten();
        let differ_in =
            |part: fn(&Transition) -> f64| actions().any(|all| all.iter().any(|one| part(one) != part(&all[0])));
        let on_the_way = actions().flatten().filter(|one| !self.transitions[one.next].is_empty());
        Arc::new(Finite {
            space,
            places: states[..listed].iter().copied().filter(is_open).collect(),
            states,
            most_on_the_way: on_the_way.map(|one| one.reward).fold(f64::NEG_INFINITY, f64::max),
            reward_range: self.reward_range(),
            has_branches: actions().any(|all| all.len() > 1),
            has_two_nexts: differ_in(|one| one.next as f64),
            has_two_rewards: differ_in(|one| one.reward),
            has_goal: actions().flatten().any(|one| one.enters_goal),
            tables: self,
        })
    }

    /// Rewards that fit from 0 to 1 declare all of that, and so tell an agent nothing of the best of them.
    fn reward_range(&self) -> [f64; 2] {
        let rewards = self.transitions.iter().flatten().flatten().map(|one| one.reward);
        let [low, high] = rewards.fold([f64::MAX, f64::MIN], |[low, high], reward| [low.min(reward), high.max(reward)]);
        match self.payout {
            Payout::Normal(_) => [f64::NEG_INFINITY, f64::INFINITY],
            _ if 0.0 <= low && high <= 1.0 => [0.0, 1.0],
            _ => [low.min(0.0), high.max(0.0)],
        }
    }
}

impl Finite {
    pub(crate) fn states(&self) -> &[State] {
        &self.states
    }

    pub(crate) fn discount(&self) -> f64 {
        self.tables.discount
    }

    pub(crate) fn deviation(&self) -> Option<f64> {
        if let Payout::Normal(deviation) = self.tables.payout { Some(deviation) } else { None }
    }

    pub(crate) fn floorplan(&self) -> Option<&Floorplan> {
        if let Layout::Cells(plan) = &self.tables.layout { Some(plan) } else { None }
    }

    fn is_nowhere(&self, state: State) -> bool {
        self.number_of(state) == self.tables.transitions.len()
    }

    /// `None` in a world that has no G to enter.
    pub(super) fn enters_goal(&self, step: &Experience) -> Option<bool> {
        let fits = |one: &Transition| {
            one.enters_goal
                && one.reward == step.reward
                && (self.states[one.next] == step.next || self.is_nowhere(step.next))
        };
        self.has_goal.then(|| self.transitions(step.state, step.action).iter().any(fits))
    }

    /// What an action may do if the discount does not end the episode. In a terminal state there is nothing.
    pub(crate) fn undiscounted(&self, state: State, action: Move) -> impl Iterator<Item = (f64, Outcome)> {
        self.transitions(state, action)
            .iter()
            .map(|one| (one.chance, Outcome { reward: one.reward, next: self.states[one.next] }))
    }

    fn transitions(&self, state: State, action: Move) -> &[Transition] {
        let of_state = self.tables.transitions.get(self.number_of(state));
        of_state.and_then(|actions| actions.get(action.index())).map_or(&[], Vec::as_slice)
    }

    fn number_of(&self, state: State) -> usize {
        self.floorplan().map_or(state.0[0] as usize, |plan| plan.number_of(state))
    }

    fn nowhere(&self) -> State {
        self.states[self.tables.transitions.len()]
    }
}

impl World for Finite {
    fn finite(&self) -> Option<&Finite> {
        Some(self)
    }

    fn depends_on_seed(&self) -> bool {
        self.tables.depends_on_seed
    }

    fn space(&self) -> &Space {
        &self.space
    }

    fn geometry(&self) -> StateGeometry {
        StateGeometry::Listed(self.states.clone())
    }

    fn start(&self) -> State {
        self.states[self.tables.start]
    }

    /// It draws as many numbers whatever the action, so that agents with the same seed have the same luck.
    fn step(&self, state: State, action: Move, noise: &mut Random) -> Outcome {
        let luck_in_reward = match self.tables.payout {
            Payout::Exact => 0.0,
            Payout::Coin => noise.uniform(),
            Payout::Normal(deviation) => deviation * noise.normal_pair()[0],
        };
        let mut luck = if self.has_branches { noise.uniform() } else { 0.0 };
        let all = self.transitions(state, action);
        let drawn = all.iter().find(|one| {
            luck -= one.chance;
            luck < 0.0
        });
        let &Transition { next, reward: mean, .. } = drawn.or(all.last()).expect("the state is not terminal");
        let reward = match self.tables.payout {
            Payout::Exact => mean,
            Payout::Coin => f64::from(luck_in_reward < mean),
            Payout::Normal(_) => mean + luck_in_reward,
        };
        let is_cut_off = noise.happens(1.0 - self.discount()) && !self.is_terminal(self.states[next]);
        Outcome { reward, next: if is_cut_off { self.nowhere() } else { self.states[next] } }
    }

    fn chances(&self, state: State, action: Move) -> Option<Vec<(f64, Outcome)>> {
        let mut chances = Vec::new();
        for (chance, outcome) in self.undiscounted(state, action) {
            let goes_on = if self.is_terminal(outcome.next) { 1.0 } else { self.discount() };
            chances.extend((goes_on > 0.0).then_some((chance * goes_on, outcome)));
            chances.extend(
                (goes_on < 1.0).then(|| (chance * (1.0 - goes_on), Outcome { next: self.nowhere(), ..outcome })),
            );
        }
        Some(chances)
    }

    fn is_terminal(&self, state: State) -> bool {
        self.tables.transitions.get(self.number_of(state)).is_none_or(Vec::is_empty)
    }

    fn place_of(&self, state: State) -> Option<State> {
        (!self.is_nowhere(state)).then_some(state)
    }

    fn reward_range(&self) -> [f64; 2] {
        self.reward_range
    }

    fn moves_by_chance(&self) -> bool {
        self.has_two_nexts || self.discount() < 1.0
    }

    fn pays_by_chance(&self) -> bool {
        self.has_two_rewards || ![Payout::Exact, Payout::Normal(0.0)].contains(&self.tables.payout)
    }

    fn solution(self: Arc<Self>) -> Option<Solution> {
        Some(Solution::Closed(self.states.to_vec()))
    }

    fn smoothness(&self) -> Smoothness {
        Smoothness::LISTED
    }

    fn horizon(&self) -> usize {
        let to_fade = if self.discount() < 1.0 { libm::log(LEFT_OUT) / libm::log(self.discount()) } else { 0.0 };
        self.tables.horizon.max((to_fade.ceil() as usize).min(LONGEST_USUAL_HORIZON).next_multiple_of(10))
    }

    fn show(&self, state: State) -> Vec<f64> {
        self.floorplan().map_or_else(|| vec![state.0[0]], |plan| plan.column_and_row(state).into())
    }

    fn name(&self, action: Move) -> String {
        (self.tables.name_of_action)(action.index(), self.space.actions())
    }

    fn picture(&self) -> Option<Picture> {
        let states = self.tables.transitions.len();
        let projection = match self.tables.layout {
            Layout::Cells(_) => return None,
            Layout::Graph(place) if states > 1 => {
                Projection::Graph(Box::new(move |state| place(state.0[0] as usize, states)))
            }
            Layout::Graph(_) | Layout::Arms => Projection::Arms,
        };
        Some(Picture::new(projection, Vec::new()))
    }
}
