//! The tree of Theorem 8 in the UCRL-FA paper, on which an agent with no sensor must try the leaves' actions in turn.
//!
//! A state is (level, place). Action 0 goes to the left child and the others to the right one. One action at
//! one leaf pays 1 and leads to a state that pays 1 for ever. The rest lead to one that pays nothing.

use std::sync::Arc;

use super::{Formula, Mark, Picture, Projection, Smoothness, Solution, StateGeometry, World, WorldKind};
use crate::param::Param;
use crate::space::{Move, Outcome, Space, State};
use crate::support::random::Random;

pub const DEPTH: Param = Param::whole("depth", "Depth", 1, 12, 4)
    .slider(1.0, 8.0, 1.0)
    .prominent()
    .help("Each level doubles the number of leaves.");
const ACTIONS: Param =
    Param::whole("actions", "Actions", 2, 16, 2).slider(2.0, 8.0, 1.0).help("How many there are to try at each leaf.");

pub const KIND: WorldKind = WorldKind::new(
    "tree",
    "Lower-bound tree",
    "One action at one leaf pays, and nothing hints at which.",
    |settings, seed| {
        let depth = settings.whole(&DEPTH);
        let actions = settings.whole(&ACTIONS);
        let mut random = Random::for_layout(seed);
        let space = Space::listed(&[depth as f64 + 1.0, f64::from(1 << depth)], actions);
        Ok(Arc::new(Tree { space, depth, leaf: random.below(1 << depth), action: random.below(actions) }))
    },
)
.params(&[DEPTH, ACTIONS]);

/// The places of the two absorbing states, on the level below the leaves.
const NOTHING: usize = 0;
const PRIZE: usize = 1;

struct Tree {
    space: Space,
    depth: usize,
    /// The pair that pays.
    leaf: usize,
    action: usize,
}

fn node(level: usize, place: usize) -> State {
    State::of(&[level as f64, place as f64])
}

fn level_and_place(state: State) -> (usize, usize) {
    (state.0[0] as usize, state.0[1] as usize)
}

impl World for Tree {
    fn space(&self) -> &Space {
        &self.space
    }

    fn geometry(&self) -> StateGeometry {
        let nodes = (0..=self.depth).flat_map(|level| (0..1 << level).map(move |place| node(level, place)));
        StateGeometry::Listed(nodes.chain([NOTHING, PRIZE].map(|place| node(self.depth + 1, place))).collect())
    }

    fn start(&self) -> State {
        node(0, 0)
    }

    fn step(&self, state: State, action: Move, _noise: &mut Random) -> Outcome {
        let (level, place) = level_and_place(state);
        let action = action.index();
        if level < self.depth {
            return Outcome { reward: 0.0, next: node(level + 1, 2 * place + usize::from(action > 0)) };
        }
        let pays = if level == self.depth { (place, action) == (self.leaf, self.action) } else { place == PRIZE };
        Outcome { reward: pays.into(), next: node(self.depth + 1, if pays { PRIZE } else { NOTHING }) }
    }

    fn solution(self: Arc<Self>) -> Option<Solution> {
        Some(Solution::Formula(self))
    }

    fn smoothness(&self) -> Smoothness {
        Smoothness::LISTED
    }

    fn horizon(&self) -> usize {
        self.depth + 4
    }

    fn picture(&self) -> Option<Picture> {
        let depth = self.depth;
        let place = move |state| match level_and_place(state) {
            (level, place) if level > depth => [0.25 + 0.5 * place as f64, 0.98],
            (level, place) => [(place as f64 + 0.5) / f64::from(1 << level), 0.02 + 0.7 * level as f64 / depth as f64],
        };
        let nothing = Mark { state: node(depth + 1, NOTHING), letter: "0".into(), pays: false };
        Some(Picture {
            projection: Projection::Graph(Box::new(place)),
            marks: vec![nothing, Mark::goal(node(depth + 1, PRIZE))],
            animation: None,
            profile: None,
        })
    }
}

impl Formula for Tree {
    fn best(&self, state: State, steps: usize) -> f64 {
        let (level, place) = level_and_place(state);
        match self.depth.checked_sub(level) {
            Some(to_go) if self.leaf >> to_go == place => steps.saturating_sub(to_go) as f64,
            None if place == PRIZE => steps as f64,
            _ => 0.0,
        }
    }
}
