//! A few hundred states of a world with their Q*, between which a metric is judged. Every metric gets the same ones.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::optimum::{MAX_PATH, QStar};
use crate::space::{Move, Pair, State};
use crate::support::random::{Random, Stream};
use crate::support::work::Meter;
use crate::world::{Rescaling, StateGeometry, World};

const MAX_STATES: usize = 400;
const MAX_ACTIONS: usize = 16;
/// Of a continuum of actions.
const SETTINGS: usize = 8;
/// With more values than this at each state, only the first and the last step are compared.
const MAX_VALUES: usize = 2000;

pub struct Survey {
    pub states: Vec<State>,
    /// Whether those are all the states that a run can meet.
    pub has_every_state: bool,
    /// Whether Q* is exact, and is there for every action and step.
    pub has_every_value: bool,
    pub has_exact_values: bool,
    /// Each action with each number of steps to go. Empty if Q* is not known.
    cases: Vec<(Move, usize)>,
    /// By state and case: the least and the most that Q* can be, for rewards from 0 to 1.
    values: Vec<Vec<[f64; 2]>>,
}

/// Where two states' Q* differ most.
pub struct Difference {
    /// They differ by this much at least.
    pub size: f64,
    pub action: Move,
    pub steps: usize,
}

impl Survey {
    pub async fn of(world: &Arc<dyn World>, horizon: usize, meter: &Meter) -> Self {
        let q_star = QStar::new(world, horizon, meter).await;
        let geometry = match q_star.as_ref().and_then(QStar::lattice) {
            Some(lattice) => StateGeometry::Listed(lattice.into()),
            None => world.places(),
        };
        let (states, has_every_state) = match &geometry {
            StateGeometry::Listed(states) if states.len() <= MAX_STATES => (states.to_vec(), true),
            _ => (draw(&**world, &geometry, q_star.is_some()), false),
        };
        let has_exact_values = q_star.as_ref().is_some_and(QStar::is_exact);
        let all_actions = world.space().moves(SETTINGS);
        let actions: Vec<_> = all_actions.iter().copied().step_by(all_actions.len().div_ceil(MAX_ACTIONS)).collect();
        let has_every_step = has_exact_values && actions.len() * horizon <= MAX_VALUES;
        let longest = if has_exact_values { horizon } else { horizon.min(MAX_PATH) };
        let steps = (1..=longest).rev().filter(|&steps| has_every_step || steps == 1 || steps == longest);
        let cases = steps.flat_map(|steps| actions.iter().map(move |&action| (action, steps)));
        let cases: Vec<_> = cases.filter(|_| q_star.is_some()).collect();
        let rescaling = Rescaling::of(world.reward_range());
        let mut values = vec![Vec::new(); states.len()];
        if let Some(q_star) = &q_star {
            for (values, &state) in values.iter_mut().zip(&states) {
                for &(action, steps) in &cases {
                    let q = q_star.at(Pair::new(state, action), steps, meter).await;
                    values.push(q.map(|total| rescaling.apply(total, steps)));
                }
            }
        }
        let has_every_value = has_every_step && actions.len() == world.space().actions();
        Self { states, has_every_state, has_every_value, has_exact_values, cases, values }
    }

    /// The values at each state. It is 0 if Q* is not known.
    pub fn cases(&self) -> usize {
        self.cases.len()
    }

    /// Between two of the states, by their numbers. `None` if Q* is not known.
    pub fn difference(&self, a: usize, b: usize) -> Option<Difference> {
        let sizes = self.values[a].iter().zip(&self.values[b]).map(|(a, b)| (a[0] - b[1]).max(b[0] - a[1]).max(0.0));
        let (size, &(action, steps)) =
            sizes.zip(&self.cases).reduce(|most, next| if next.0 > most.0 + 1e-12 { next } else { most })?;
        Some(Difference { size, action, steps })
    }
}

/// Random states. If the world may be stepped, half are one move from another, so that a large world has near pairs too.
fn draw(world: &dyn World, geometry: &StateGeometry, may_step: bool) -> Vec<State> {
    let mut random = Random::new(0, Stream::Measurement);
    let mut states = geometry.draw(world.space(), if may_step { MAX_STATES / 2 } else { MAX_STATES }, &mut random);
    for drawn in 0..MAX_STATES - states.len() {
        let action = world.space().random_move(&mut random);
        states.push(world.transition(states[drawn], action, &mut random).next);
    }
    let mut seen = FxHashSet::default();
    states.retain(|&state| !world.is_nowhere(state) && seen.insert(state.key()));
    states
}
