//! A world whose Q-functions are exactly linear, for §7.2 of the UCRL-FA paper: a few rooms with many doors.
//!
//! A door's features are a one-hot of the room that it leads to, and then dense ones in which its reward is
//! linear. So reward plus any function of the next room is linear too.

use std::sync::Arc;

use super::{Axis, Picture, Projection, Smoothness, Solution, StateGeometry, World, WorldKind};
use crate::param::{Param, Settings};
use crate::space::{Move, Outcome, Space, State};
use crate::support::random::Random;

const FEATURES: Param = Param::whole("features", "Features", 2, 64, 8)
    .symbol("d")
    .slider(2.0, 24.0, 1.0)
    .prominent()
    .help("Half of them name the next room, and the rest decide the reward.");
const DOORS: Param = Param::whole("actions", "Doors in each room", 2, 256, 48)
    .slider(4.0, 128.0, 4.0)
    .help("More doors mean more pairs, but no more to learn.");

pub const KIND: WorldKind = WorldKind::new(
    "linear",
    "Linear rooms",
    "Hundreds of doors, whose values all follow from a few features.",
    |settings, seed| Ok(Arc::new(Rooms::new(settings, seed))),
)
.params(&[FEATURES, DOORS]);

struct Door {
    leads_to: usize,
    features: Vec<f64>,
    reward: f64,
}

struct Rooms {
    space: Space,
    /// By room.
    doors: Vec<Vec<Door>>,
}

impl Rooms {
    fn new(settings: &Settings, seed: u32) -> Self {
        let features = settings.whole(&FEATURES);
        let actions = settings.whole(&DOORS);
        let rooms = features / 2;
        let mut random = Random::for_layout(seed);
        let weights: Vec<_> = (rooms..features).map(|_| 0.1 + random.uniform()).collect();
        let mut door = |room: usize| {
            // Later rooms are richer, so a poor door can be worth taking for where it leads.
            let leads_to = random.below(rooms);
            let richness = (room + 2) as f64 / (rooms + 1) as f64;
            let dense: Vec<_> = weights.iter().map(|_| richness * random.uniform()).collect();
            let reward = dense.iter().zip(&weights).map(|(feature, weight)| feature * weight).sum::<f64>();
            let features = (0..rooms).map(|room| f64::from(room == leads_to)).chain(dense).collect();
            Door { leads_to, features, reward: reward / weights.iter().sum::<f64>() }
        };
        let doors = (0..rooms).map(|room| (0..actions).map(|_| door(room)).collect()).collect();
        Self { space: Space::listed(&[rooms as f64 - 1.0], actions), doors }
    }

    fn door(&self, state: State, action: Move) -> &Door {
        &self.doors[state.0[0] as usize][action.index()]
    }

    fn rooms(&self) -> Vec<State> {
        (0..self.doors.len()).map(|room| State::of(&[room as f64])).collect()
    }
}

impl World for Rooms {
    fn space(&self) -> &Space {
        &self.space
    }

    fn geometry(&self) -> StateGeometry {
        StateGeometry::Listed(self.rooms().into())
    }

    fn start(&self) -> State {
        State::default()
    }

    fn step(&self, state: State, action: Move, _noise: &mut Random) -> Outcome {
        let door = self.door(state, action);
        Outcome { reward: door.reward, next: State::of(&[door.leads_to as f64]) }
    }

    fn features(&self, state: State, action: Move) -> Vec<f64> {
        self.door(state, action).features.clone()
    }

    fn solution(self: Arc<Self>) -> Option<Solution> {
        Some(Solution::Closed(self.rooms()))
    }

    fn smoothness(&self) -> Smoothness {
        Smoothness::LISTED
    }

    fn horizon(&self) -> usize {
        5
    }

    fn picture(&self) -> Option<Picture> {
        let axes = [
            Axis::new("state: the room", 0.0, self.space.extent.0[0]),
            Axis::new("action: the door", 0.0, self.space.actions() as f64 - 1.0),
        ];
        Some(Picture { projection: Projection::Pairs(axes), marks: Vec::new(), animation: None, profile: None })
    }
}
