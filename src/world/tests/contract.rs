//! What every world promises, and the rest of the core relies on.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::json;

use crate::space::Pair;
use crate::support::random::Stream;
use crate::support::work::Meter;
use crate::testing::{self, any_norm, any_smooth_world};
use crate::theory::Constants;
use crate::world::*;

const CASES: u32 = 150;

/// The testbed too, whose rewards most agents refuse.
fn any_world() -> impl Strategy<Value = serde_json::Value> {
    prop_oneof![12 => testing::any_world(), 1 => Just(json!({"kind": "testbed", "arms": 3}))]
}

#[test]
fn the_contract_is_tried_on_every_kind_of_world() {
    let mut runner = TestRunner::new(testing::cases(CASES));
    let drawn: BTreeSet<_> =
        (0..CASES).map(|_| any_world().new_tree(&mut runner).unwrap().current()["kind"].to_string()).collect();
    assert_eq!(drawn, BUILT_IN.iter().map(|kind| json!(kind.about.name).to_string()).collect());
}

/// Reward plus the onward value. Under noise it is a mean, and comes with five standard errors.
fn backed_up(world: &dyn World, pair: Pair, next_value: impl Fn(State) -> f64, noise: &mut Random) -> (f64, f64) {
    let count = if world.is_noisy() { 2000 } else { 1 };
    let outcomes = (0..count).map(|_| world.transition(pair.state, pair.action, noise));
    let totals: Vec<_> = outcomes.map(|outcome| outcome.reward + next_value(outcome.next)).collect();
    let mean = totals.iter().sum::<f64>() / f64::from(count);
    (mean, 5.0 * totals.iter().map(|total| (total - mean).powi(2)).sum::<f64>().sqrt() / f64::from(count) + 1e-9)
}

proptest! {
    #![proptest_config(testing::cases(CASES))]
    #[test]
    fn every_world_keeps_the_contract(world in any_world(), horizon in 1_usize..6, seed: u32) {
        let experiment = testing::experiment(json!({"world": world, "agent": {"kind": "random"}, "horizon": horizon, "episodes": 30, "seed": seed}));
        let world = &**experiment.world();
        let values = testing::values(&experiment);
        let mut random = Random::new(seed, Stream::Measurement);
        let geometry = world.geometry();
        let space = world.space();
        prop_assert!(geometry.holds(world.start()) && world.picture().is_some() != experiment.grid().is_some());

        for pair in testing::pairs(world, 12, &mut random) {
            // A step stays in the world, pays within its range, and depends on chance only if the world says so.
            let [outcome, again, other] = [1, 1, 2].map(|seed| world.transition(pair.state, pair.action, &mut Random::new(seed, Stream::Noise)));
            let [low, high] = world.reward_range();
            prop_assert!(geometry.holds(outcome.next) && (low..=high).contains(&outcome.reward), "{outcome:?}");
            prop_assert_eq!(outcome, again);
            match world.chances(pair.state, pair.action).filter(|_| !world.is_terminal(pair.state)) {
                Some(chances) => {
                    prop_assert!((chances.iter().map(|entry| entry.0).sum::<f64>() - 1.0).abs() < 1e-12);
                    prop_assert!([outcome, other].iter().all(|drawn| chances.iter().any(|entry| entry.1.next == drawn.next)));
                    prop_assert!(chances.iter().all(|entry| entry.1.next == chances[0].1.next) || world.moves_by_chance());
                }
                None => prop_assert_eq!(outcome.next != other.next, world.moves_by_chance() && !world.is_terminal(pair.state)),
            }
            prop_assert!(world.pays_by_chance() || outcome.reward == other.reward);
            prop_assert!(!world.name(pair.action).is_empty() && world.show(pair.state).iter().all(|number| number.is_finite()));

            // Bellman's equation where the values are exact, and otherwise a bracket in the right order.
            let best = values.at_most(pair.state, horizon);
            prop_assert!(values.least_q_value(pair, horizon) <= best + 1e-9 && values.at_least(pair.state, horizon)[horizon - 1] <= best + 1e-9);
            if values.is_exact() {
                let (q_value, slack) = backed_up(world, pair, |next| values.at_most(next, horizon - 1), &mut random);
                prop_assert!((values.q_value(pair, horizon) - q_value).abs() <= slack);
                // No slope over an action is above 25, and a continuum is tried 1/4000 apart.
                let greedy = values.q_value(Pair::new(pair.state, values.greedy(pair.state, horizon, 4001)), horizon);
                prop_assert!(greedy <= best + 1e-9 && best <= greedy + space.continuum().map_or(1e-9, |_| 25.0 / 8000.0), "{greedy} against {best}");
            }
        }

        let optimum = experiment.optimum();
        let run = testing::finished(&experiment);
        prop_assert!(optimum.lower <= optimum.upper && (optimum.is_exact() || !values.is_exact()));
        prop_assert!(world.is_noisy() || run.history().returns().iter().all(|&earned| earned <= optimum.upper + 1e-9));
        let replayed = crate::Experiment::from_link(&experiment.to_link()).unwrap();
        prop_assert_eq!(testing::finished(&replayed).digest(), run.digest());
    }

    #[test]
    fn no_two_pairs_are_steeper_than_the_proved_constants(world in any_smooth_world(), metric in any_norm(), horizon in 1_usize..9, seed: u32) {
        let experiment = testing::under_norm(&world, metric, json!({"horizon": horizon}));
        let world = &**experiment.world();
        let values = testing::values(&experiment);
        let metric = experiment.build_metric(Meter::default());
        let Constants { l1, l2 } = Constants::proved(world, &metric, horizon).unwrap();
        let pairs = testing::pairs(world, 60, &mut Random::new(seed, Stream::Measurement));
        let facts = |pair: &Pair| (*pair, values.q_value(*pair, horizon), world.step(pair.state, pair.action, &mut Random::unused()).next);
        let facts: Vec<_> = pairs.iter().map(facts).collect();
        for (a, b) in facts.iter().flat_map(|a| facts.iter().map(move |b| (a, b))) {
            let apart = metric.between(a.0, b.0);
            prop_assert!((a.1 - b.1).abs() <= l1 * apart + 1e-9 && metric.between_states(a.2, b.2, f64::MAX) <= l2 * apart + 1e-9);
        }
    }

    #[test]
    fn an_enclosure_holds_every_step_from_its_box(is_car: bool, ticks in 1..20, corner in [0.0..0.9, 0.0..0.9], side in 0.0..0.1, seed: u32) {
        let experiment = testing::experiment(json!({"world": {"kind": if is_car { "mountain-car" } else { "pendulum" }, "ticks": ticks}}));
        let Some(Solution::Enclosed(world)) = experiment.world().clone().solution() else { panic!("not enclosed") };
        let states = corner.map(|low| Interval(low, low + side));
        let mut random = Random::new(seed, Stream::Measurement);
        for action in world.space().moves(0) {
            let setting = world.space().setting(action);
            let (most, [across, up]) = world.enclose(states, Interval(setting, setting));
            for _ in 0..50 {
                let state = State::of(&corner.map(|low| low + side * random.uniform()));
                let Outcome { reward, next } = world.step(state, action, &mut Random::unused());
                let holds = |range: Interval, value: f64| range.0 - 1e-9 <= value && value <= range.1 + 1e-9;
                let is_inside = (-3..=3).any(|turns| (turns == 0 || !is_car) && holds(across, next.0[0] + f64::from(turns))) && holds(up, next.0[1]);
                // A car at the goal is better than any other.
                prop_assert!(reward <= most + 1e-9 && (is_inside || (is_car && across.0 >= GOAL_SHARE)));
            }
        }
    }

    #[test]
    fn an_embedding_stretches_distances_by_no_more_than_it_says(
        (dimension, extra, distortion) in (1_usize..=4, 1_usize..96, 1.0..4.0),
        from in prop::array::uniform4(0.0..1.0),
        offset in prop::array::uniform4(-1.0..1.0),
        size in prop::sample::select(vec![0.001, 0.1, 1.0]),
    ) {
        let embedding = Embedding::new(dimension, dimension + extra, distortion);
        let to: [f64; 4] = std::array::from_fn(|axis| from[axis] + size * offset[axis]);
        let [a, b] = [from, to].map(|point| State::of(&point[..dimension]));
        let shown = embedding.of(a);
        let other = embedding.of(b);
        let stretch = shown.iter().zip(other).map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt() / a.gap(b);
        prop_assert!(shown.len() == dimension + extra && (1.0 - 1e-9..=distortion + 1e-9).contains(&stretch), "{stretch}");
    }
}
