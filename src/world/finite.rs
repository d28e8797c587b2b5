//! A world that is given as tables. The bandit, RiverSwim and a user's own MDP are each one of these.

use std::sync::Arc;

use super::{Picture, Projection, Smoothness, Solution, StateGeometry, World};
use crate::space::{Move, Outcome, Space, State};
use crate::support::random::Random;

/// States and actions are numbered from 0.
pub struct Tables {
    /// By state, action and next state. Each row sums to 1.
    pub transitions: Vec<Vec<Vec<f64>>>,
    /// By state and action.
    pub rewards: Vec<Vec<f64>>,
    /// Whether a step pays 1 or 0, with its reward as the chance of 1.
    pub has_coins: bool,
    pub start: usize,
    pub horizon: usize,
    pub name_of_action: fn(usize) -> String,
    /// Where in the unit square a state is drawn, given its number and how many there are.
    pub place: fn(usize, usize) -> [f64; 2],
}

impl Tables {
    pub fn into_world(self) -> Arc<dyn World> {
        let space = Space::listed(&[self.rewards.len() as f64 - 1.0], self.rewards[0].len());
        let is_random = |row: &Vec<f64>| row.iter().filter(|&&chance| chance > 0.0).count() > 1;
        let moves_by_chance = self.transitions.iter().flatten().any(is_random);
        Arc::new(Finite { tables: self, space, moves_by_chance })
    }
}

struct Finite {
    tables: Tables,
    space: Space,
    moves_by_chance: bool,
}

fn numbered(number: usize) -> State {
    State::of(&[number as f64])
}

fn number_of(state: State) -> usize {
    state.0[0] as usize
}

impl Finite {
    fn states(&self) -> Vec<State> {
        (0..self.tables.rewards.len()).map(numbered).collect()
    }

    /// The states that a move can lead to, each with its chance.
    fn successors(&self, state: State, action: Move) -> impl Iterator<Item = (usize, f64)> {
        let row = &self.tables.transitions[number_of(state)][action.index()];
        row.iter().copied().enumerate().filter(|successor| successor.1 > 0.0)
    }
}

impl World for Finite {
    fn depends_on_seed(&self) -> bool {
        false
    }

    fn space(&self) -> &Space {
        &self.space
    }

    fn geometry(&self) -> StateGeometry {
        StateGeometry::Listed(self.states().into())
    }

    fn start(&self) -> State {
        numbered(self.tables.start)
    }

    fn step(&self, state: State, action: Move, noise: &mut Random) -> Outcome {
        let mean = self.tables.rewards[number_of(state)][action.index()];
        // One draw whatever the mean, so that agents with the same seed have the same luck.
        let reward = if self.tables.has_coins { f64::from(noise.uniform() < mean) } else { mean };
        let mut luck = if self.moves_by_chance { noise.uniform() } else { 0.0 };
        let mut next = 0;
        for (successor, chance) in self.successors(state, action) {
            next = successor;
            luck -= chance;
            if luck < 0.0 {
                break;
            }
        }
        Outcome { reward, next: numbered(next) }
    }

    fn chances(&self, state: State, action: Move) -> Option<Vec<(f64, Outcome)>> {
        let reward = self.tables.rewards[number_of(state)][action.index()];
        Some(
            self.successors(state, action)
                .map(|(next, chance)| (chance, Outcome { reward, next: numbered(next) }))
                .collect(),
        )
    }

    fn moves_by_chance(&self) -> bool {
        self.moves_by_chance
    }

    fn pays_by_chance(&self) -> bool {
        self.tables.has_coins
    }

    fn solution(self: Arc<Self>) -> Option<Solution> {
        Some(Solution::Closed(self.states()))
    }

    fn smoothness(&self) -> Smoothness {
        Smoothness::LISTED
    }

    fn horizon(&self) -> usize {
        self.tables.horizon
    }

    fn name(&self, action: Move) -> String {
        (self.tables.name_of_action)(action.index())
    }

    fn picture(&self) -> Option<Picture> {
        let place = self.tables.place;
        let projection = match self.tables.rewards.len() {
            1 => Projection::Arms,
            states => Projection::Graph(Box::new(move |state| place(number_of(state), states))),
        };
        Some(Picture::new(projection, Vec::new()))
    }
}
