//! The paper's lemmas and theorems, over random worlds and seeds.

use std::rc::Rc;

use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;
use crate::agent::Trajectory;
use crate::agents::ucrl_fa::analysis;
use crate::agents::ucrl_fa::novelty::Novelty;
use crate::space::Pair;
use crate::support::random::{Random, Stream};
use crate::support::work::Meter;
use crate::testing::{self, any_norm, any_smooth_world};
use crate::{Experiment, Run};

fn guarantee_of(experiment: &Experiment) -> Guarantee {
    testing::with_problem(experiment, |problem| {
        let has_table = experiment.agent_name() == "ucrl-tabular";
        analysis::guarantee(problem, if has_table { Method::Table } else { analysis::oracles_method(problem) })
    })
}

/// Actions within 1e-5 of the best count as tied, so each step may lose that.
const TIE: f64 = 1e-5;

fn losses(experiment: &Experiment, run: &Run) -> Vec<f64> {
    let optimum = experiment.optimum();
    assert!(optimum.is_exact());
    run.history().returns().iter().map(|earned| optimum.lower - earned).collect()
}

/// The most by which Q is below Q*, over every episode and step, at random states and along the run.
fn deepest_dip(experiment: &Experiment, run: &Run) -> f64 {
    let world = experiment.world();
    let horizon = experiment.horizon();
    let values = testing::values(experiment);
    let meter = Meter::default();
    let probes: Rc<[_]> =
        world.geometry().draw(world.space(), 8, &mut Random::new(experiment.seed(), Stream::Measurement)).into();
    let mut agent = testing::fresh_agent(experiment, &meter);
    let actions = world.space().moves(7);
    let mut deepest = f64::MIN;
    for time in 0..run.history().len() {
        let taken = run.history().experience(time);
        let step = time % horizon;
        let table = meter.finish(testing::values_shown(agent.as_mut(), step, probes.clone(), Some(&actions)));
        let pairs = probes.iter().flat_map(|&state| actions.iter().map(move |&action| Pair::new(state, action)));
        assert_eq!(table.len(), probes.len() * actions.len());
        for (pair, q) in pairs.zip(table).chain([(taken.pair(), run.history().chosen_q(time))]) {
            deepest = deepest.max(values.q_value(pair, horizon - step) - q);
        }
        agent.observe(&taken, run.history().algorithm_step(time));
    }
    deepest
}

/// Worlds of few states, in which the discrete metric meets Assumption 1.
fn any_listed_world() -> impl Strategy<Value = Value> {
    prop_oneof![
        (1..6, 2..4).prop_map(|(depth, actions)| json!({"kind": "tree", "depth": depth, "actions": actions})),
        (2..10).prop_map(|size| json!({"kind": "deep-sea", "size": size})),
        (2..8, 2..8)
            .prop_map(|(features, actions)| json!({"kind": "linear", "features": features, "actions": actions})),
    ]
}

proptest! {
    #![proptest_config(testing::cases(80))]
    #[test]
    fn under_assumption_1_q_is_optimistic_and_regret_keeps_theorem_3_and_its_sharp_step(
        world in any_smooth_world(),
        metric in any_norm(),
        (horizon, knots) in (1_usize..7, prop::option::weighted(0.3, 3..8)),
        (remaining, first, seed) in any::<(bool, bool, u32)>(),
    ) {
        let mut agent = json!({"kind": "ucrl-fa", "cap": if remaining { "remaining" } else { "horizon" }, "ties": if first { "first" } else { "random" }});
        if let Some(knots) = knots.filter(|_| world["ambient"] == world["dimension"]) {
            agent["oracle"] = json!("regression");
            agent["knots"] = json!(knots);
        }
        let experiment = testing::under_norm(&world, metric, json!({"agent": agent, "horizon": horizon, "episodes": 50, "seed": seed}));
        let guarantee = guarantee_of(&experiment);
        let run = testing::finished(&experiment);
        prop_assert!(guarantee.applies() && deepest_dip(&experiment, &run) < 1e-6);

        let slope = guarantee.slope(&Steepness::default()).unwrap();
        let mut novelty = testing::with_problem(&experiment, Novelty::new);
        let mut regret = 0.0;
        while novelty.advance(run.history()) {}
        prop_assert_eq!(novelty.sums.len(), 50);
        for (episode, (loss, &sum)) in losses(&experiment, &run).iter().zip(&novelty.sums).enumerate() {
            regret += loss;
            prop_assert!(*loss <= guarantee.sharp_step(slope, sum) + TIE * horizon as f64, "{loss} at {sum}");
            prop_assert!(regret <= guarantee.theorem_3(slope, episode + 1).unwrap().0);
        }
    }

    #[test]
    fn a_table_and_the_discrete_metric_are_optimistic_and_regret_stays_within_s_a_h(world in any_listed_world(), is_table: bool, seed: u32) {
        let agent = if is_table { json!({"kind": "ucrl-tabular"}) } else { json!({"kind": "ucrl-fa", "oracle": "nearest"}) };
        let experiment = testing::experiment(json!({"world": world, "agent": agent, "episodes": 150, "seed": seed}));
        let guarantee = guarantee_of(&experiment);
        let run = testing::finished(&experiment);
        let states = crate::optimum::reachable::count(experiment.world().clone(), experiment.horizon()).finish();
        let bound = guarantee.for_ever(states).unwrap_or_else(|| guarantee.theorem_3(guarantee.slope(&Steepness::default()).unwrap(), 150).unwrap().0);
        let losses = losses(&experiment, &run);
        prop_assert!(guarantee.applies() && deepest_dip(&experiment, &run) < 1e-6);
        prop_assert!(losses.iter().sum::<f64>() <= bound && losses[149] < 1e-4);
        // The proof: no more episodes lose anything than there are pairs.
        prop_assert!(losses.iter().filter(|&&loss| loss > 1e-4).count() <= states.unwrap() * guarantee.actions);
    }

    #[test]
    fn the_linear_oracle_is_optimistic_and_loses_at_most_d_episodes((features, actions, horizon, seed) in (2_usize..20, 2..60, 1_usize..7, any::<u32>())) {
        let world = json!({"kind": "linear", "features": features, "actions": actions});
        let experiment = testing::experiment(json!({"world": world, "horizon": horizon, "episodes": 40, "seed": seed}));
        let guarantee = guarantee_of(&experiment);
        let run = testing::finished(&experiment);
        let losses = losses(&experiment, &run);
        prop_assert!(guarantee.applies() && guarantee.for_ever(None) == Some((horizon * features) as f64));
        prop_assert!(deepest_dip(&experiment, &run) < 1e-6 && losses.iter().sum::<f64>() <= (horizon * features) as f64);
        prop_assert!(losses.iter().filter(|&&loss| loss > TIE * horizon as f64).count() <= features);
    }

    #[test]
    fn a_net_has_its_stated_size_and_radius(world in any_smooth_world(), metric in any_norm(), fineness in 0_usize..5, seed: u32) {
        let experiment = testing::under_norm(&world, metric, json!({}));
        let world = experiment.world();
        let metric = experiment.build_metric(Meter::default());
        let net = guarantee_of(&experiment).nets[fineness];
        let centres = net.pairs(&world.geometry(), world.space());
        prop_assert_eq!(centres.len() as f64, net.size);
        for pair in testing::pairs(&**world, 40, &mut Random::new(seed, Stream::Measurement)) {
            prop_assert!(centres.iter().any(|&centre| metric.between(pair, centre) <= net.radius + 1e-9));
        }
    }
}

#[test]
fn optimism_fails_and_the_theorem_withdraws_when_l1_is_too_small() {
    let experiment = crate::Example::named("oil-overconfident").unwrap().experiment().with("episodes", "30").unwrap();
    assert!(!guarantee_of(&experiment).applies() && deepest_dip(&experiment, &testing::finished(&experiment)) > 0.5);
}

/// A miss loses V* = 4. The table hopes for more than any pair pays, so it tries all n. With the cap at the steps left,
/// the agent must see each leaf, but tries a second action only until it is paid: 3n/4 tries on average.
#[test]
fn on_the_tree_mean_regret_is_in_proportion_to_the_leaf_action_pairs() {
    const SEEDS: u32 = 200;
    for (agent, per_pair) in
        [(json!({"kind": "ucrl-fa", "ties": "first"}), 3.0), (json!({"kind": "ucrl-tabular"}), 4.0)]
    {
        for depth in 2..6 {
            let world = json!({"kind": "tree", "depth": depth});
            let pairs = 2 << depth;
            let with_seed = |seed| {
                testing::experiment(
                    json!({"world": world, "agent": agent, "horizon": depth + 4, "episodes": 2 * pairs, "seed": seed}),
                )
            };
            let regret = |seed| Run::new(&with_seed(seed)).finish().unwrap().regret.unwrap();
            let mean = (0..SEEDS).map(regret).sum::<f64>() / f64::from(SEEDS);
            let misses = (pairs - 1) as f64;
            let three_errors = 3.0 * 4.0 * pairs as f64 / f64::from(12 * SEEDS).sqrt();
            assert!((mean - (per_pair * pairs as f64 - 4.0)).abs() < three_errors, "{agent}: {mean} for {pairs} pairs");
            assert!((guarantee_of(&with_seed(0)).lower_bound(2 * pairs).unwrap() - 2.0 * misses).abs() < 1e-9);
        }
    }
}

#[test]
fn the_measured_constants_come_close_to_the_proved_ones_and_are_attained() {
    for world in [json!({"kind": "oil"}), json!({"kind": "smooth", "dimension": 2})] {
        let experiment = testing::experiment(json!({"world": world}));
        let found = Steepness::start_measuring(experiment.world().clone(), experiment.horizon(), |meter| {
            experiment.build_metric(meter)
        })
        .finish();
        let proved = guarantee_of(&experiment).proved.unwrap();
        let l1 = found.l1.unwrap();
        let l2 = found.l2.unwrap();
        assert!(
            (0.6..=1.0 + 1e-6).contains(&(l1.ratio / proved.l1)) && (l2.ratio / proved.l2 - 1.0).abs() < 1e-6,
            "{l1:?} {l2:?} {proved:?}"
        );
        let [a, b] = l1.pairs.map(|pair| testing::values(&experiment).q_value(pair, l1.steps));
        assert!(
            ((a - b).abs() - l1.ratio * experiment.build_metric(Meter::default()).between(l1.pairs[0], l1.pairs[1]))
                .abs()
                < 1e-9
        );
    }
}
