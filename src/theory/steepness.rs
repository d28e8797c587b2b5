//! L₁ and L₂ as measured: the largest ratios that a random search finds. The true ones are no smaller.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use crate::metric::PairMetric;
use crate::optimum::Values;
use crate::space::{Move, Pair, State};
use crate::support::random::{Random, Stream};
use crate::support::work::{Anytime, Meter};
use crate::world::{StateGeometry, World};

const TRIALS: usize = 6000;
/// Where Q* has only bounds, they are taken for at most this many steps to go.
const MAX_STEPS: usize = 40;

#[derive(Clone, Debug)]
pub struct Steepest {
    pub ratio: f64,
    /// The ratio times the distance between the pairs.
    pub change: f64,
    pub pairs: [Pair; 2],
    /// For L₁, the steps to go at which Q* was compared.
    pub steps: usize,
}

/// Each is `None` if no two pairs were found at a finite distance, or if noise leaves it undefined.
#[derive(Clone, Default)]
pub struct Steepness {
    pub l1: Option<Steepest>,
    pub l2: Option<Steepest>,
}

impl Steepness {
    /// `metric` makes the metric, given the meter that it is to charge.
    pub fn start_measuring(
        world: Arc<dyn World>,
        horizon: usize,
        metric: impl FnOnce(Meter) -> PairMetric,
    ) -> Anytime<Self> {
        Anytime::new(Self::default(), |found: Rc<RefCell<Self>>, meter| {
            let metric = metric(meter.clone());
            async move {
                let values = Values::new(world.clone(), horizon, &meter).await;
                let longest = if values.is_exact() { horizon } else { horizon.min(MAX_STEPS) };
                let geometry = world.geometry();
                let mut random = Random::new(0, Stream::Measurement);
                let mut steepness = Self::default();
                for state in geometry.draw(world.space(), TRIALS, &mut random) {
                    let pairs = near_each_other(&*world, &geometry, &metric, state, &mut random);
                    let apart = metric.between(pairs[0], pairs[1]);
                    let steps = [1, longest][random.below(2)];
                    meter.spend(100 + if values.is_exact() { 0 } else { 2 * steps * values.cost() }).await;
                    if apart.is_infinite() || pairs[0] == pairs[1] {
                        continue;
                    }
                    if values.is_exact() || !world.is_noisy() {
                        let lead = |ahead: usize| {
                            values.least_q_value(pairs[ahead], steps) - values.q_value(pairs[1 - ahead], steps)
                        };
                        keep_steeper(&mut steepness.l1, lead(0).max(lead(1)), apart, pairs, steps);
                    }
                    if !world.moves_by_chance() {
                        let [a, b] = pairs.map(|pair| world.transition(pair.state, pair.action, &mut random).next);
                        keep_steeper(&mut steepness.l2, metric.between_states(a, b, f64::MAX), apart, pairs, steps);
                    }
                }
                found.replace(steepness);
            }
        })
    }
}

fn keep_steeper(kept: &mut Option<Steepest>, change: f64, apart: f64, pairs: [Pair; 2], steps: usize) {
    let ratio = if change > 1e-12 { change / apart } else { 0.0 };
    // Of equally steep pairs the first stays, whatever the rounding.
    if kept.as_ref().is_none_or(|kept| ratio > kept.ratio * (1.0 + 1e-9)) {
        *kept = Some(Steepest { ratio, change, pairs, steps });
    }
}

/// Two pairs that differ in their state or else in their action, by anything from a hundredth of a move to two.
fn near_each_other(
    world: &dyn World,
    geometry: &StateGeometry,
    metric: &PairMetric,
    state: State,
    random: &mut Random,
) -> [Pair; 2] {
    let space = world.space();
    let reach = 2.0 * libm::exp10(-2.3 * random.uniform());
    let any_action = |random: &mut Random| match space.continuum() {
        Some(action_range) => Move::Real(action_range.at(random.uniform())),
        None => random.below(space.actions()).into(),
    };
    let first = Pair::new(state, any_action(random));
    let mut second = first;
    if (metric.links_actions() || metric.max_distance().is_finite()) && random.happens(0.5) {
        let from = first.action.number();
        let to = any_action(random);
        second.action =
            if space.continuum().is_some() { Move::Real(from + (to.number() - from) * reach / 2.0) } else { to };
    } else if let StateGeometry::Listed(states) = geometry {
        second.state = states[random.below(states.len())];
    } else {
        let offset = State::of(&(0..space.dimension).map(|_| random.normal_pair()[0]).collect::<Vec<_>>());
        let scale = reach * space.stride / offset.gap(State::default());
        let moved = space.moved_like(state, State::default(), State(offset.0.map(|along| along * scale)));
        second.state = if geometry.holds(moved) { moved } else { state };
    }
    [first, second]
}
