//! Worlds whose chances are known: their optima, their refusals, and expected regret in them.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{Experiment, Run, testing};

#[test]
fn river_swim_has_its_published_optimum() {
    let river = testing::experiment(json!({"world": {"kind": "river-swim"}}));
    assert!(river.horizon() == 20 && river.optimum().is_exact());
    assert!((river.optimum().lower - 3.39726395915).abs() < 1e-11);
}

#[test]
fn bad_tables_are_refused_by_name() {
    let mdp =
        |transitions: Value, rewards: Value| json!({"kind": "mdp", "transitions": transitions, "rewards": rewards});
    let stay = json!([[1, 0], [1, 0]]);
    let rewards = || json!([[0, 0], [0, 1]]);
    for (world, cause) in [
        (mdp(json!([stay, [[1, 0], [0.5, 0.4]]]), rewards()), "world.transitions[1][1] sums to 0.9,"),
        (mdp(json!([stay, [[1, 0], [1]]]), rewards()), "world.transitions[1][1] has a length of 1"),
        (mdp(json!([stay, [[1, 0]]]), rewards()), "world.transitions[1] has a length of 1"),
        (mdp(json!([stay, [[1, 0], [-0.5, 1.5]]]), rewards()), "world.transitions[1][1][0] is -0.5"),
        (mdp(json!([stay, stay]), json!([[0, 0], [0]])), "world.rewards[1] has a length of 1"),
        (mdp(json!([stay, stay]), json!([[0, 0], [0, 2e9]])), "world.rewards[1][1] is 2000000000"),
        (mdp(json!([stay, stay]), json!([[0, 1], 1])), "world.rewards[1] must be a list"),
        (mdp(json!(vec![stay.clone(); 2001]), rewards()), "its first axis seems to be the action"),
        (json!({"kind": "mdp", "transitions": {}}), "0 states"),
        (
            json!({"kind": "mdp", "transitions": vec![[[[1, 0, 0]]; 2]; 2001]}),
            "2,001 states, and an MDP has from 1 to 2,000",
        ),
        (mdp(json!([[[1]]]), json!([[0]])), "1 action, and an MDP has from 2 to 10"),
        (json!({"kind": "mdp", "transitions": vec![[[1, 0, 0]; 2]; 3]}), "world.rewards is missing"),
        (json!({"kind": "mdp", "rewards": vec![[0, 1]; 3]}), "world.transitions is missing"),
        (json!({"kind": "mdp", "start": 3}), "world.start is 3"),
        (json!({"kind": "bandit", "means": [0.5]}), "world.means has 1 arm, and a bandit has from 2 to 1,000"),
        (json!({"kind": "bandit", "means": [0.5, 1.1]}), "must be from 0 to 1"),
    ] {
        let error = Experiment::from_json(&json!({"world": world}).to_string()).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_largest_mdp_can_be_saved_and_opened() {
    let world = json!({"kind": "mdp", "transitions": vec![vec![vec![0.01; 100]; 10]; 100], "rewards": vec![vec![0.5; 10]; 100]});
    let experiment = testing::experiment(json!({"world": world}));
    assert_eq!(Experiment::from_json(&experiment.to_json()).unwrap().to_link(), experiment.to_link());
}

#[test]
fn a_bandits_expected_regret_is_the_sum_of_its_gaps_also_across_a_change() {
    let means = [[0.9, 0.2, 0.5], [0.1, 0.6, 0.5]];
    let changes = json!([{"episode": 51, "world": {"means": means[1]}}]);
    let experiment = testing::experiment(
        json!({"world": {"kind": "bandit", "means": means[0]}, "changes": changes, "episodes": 100}),
    );
    let gap = |(time, step): (usize, &crate::Step)| [0.9, 0.6][time / 50] - means[time / 50][step.action.index()];
    let gaps: f64 = testing::steps(&experiment).iter().enumerate().map(gap).sum();
    assert!((Run::new(&experiment).finish().unwrap().expected_regret.unwrap() - gaps).abs() < 1e-9);
}

#[test]
fn expected_regret_is_reported_only_where_q_is_exact() {
    let report = |mut world: Value| {
        world["rows"] = json!(["S..", ".?G"]);
        Run::new(&testing::experiment(json!({"world": world, "agent": {"kind": "random"}, "horizon": 8})))
            .finish()
            .unwrap()
    };
    let certain = report(json!({"lottery": 0}));
    assert_eq!(certain.expected_regret, certain.regret);
    assert!(report(json!({"reward_noise": 1})).expected_regret.is_some());
    assert!(report(json!({"slip": 0.2, "moves": 4})).expected_regret.is_some());
    for inexact in [json!({"slip": 0.2, "moves": 8}), json!({"move_noise": 0.1, "moves": 4})] {
        let report = report(inexact);
        assert!(report.expected_regret.is_none() && report.optimum.error.is_some());
    }
}

fn any_world_with_luck() -> impl Strategy<Value = Value> {
    let rows = testing::rows_of(prop::sample::select(vec!['.', '.', '.', '#', 'H', '?']));
    let maze = (rows, prop_oneof![Just(0.0), 0.1..1.0])
        .prop_map(|(rows, slip)| json!({"rows": rows, "moves": 4, "slip": slip, "reward_noise": 0.5}));
    prop_oneof![2 => maze, 2 => testing::any_mdp(1..6, 1.0), 1 => Just(json!({"kind": "ambulance"}))]
}

proptest! {
    #![proptest_config(testing::cases(40))]

    #[test]
    fn expected_regret_is_never_negative_and_has_the_regrets_mean(world in any_world_with_luck(), seed: u32) {
        let experiment = testing::experiment(json!({"world": world, "agent": {"kind": "random"}, "horizon": 6, "episodes": 2000, "seed": seed}));
        let run = testing::finished(&experiment);
        // Where a drawn world happens to have no luck, the returns are what is expected.
        let expected = run.history().scores.readings.of("expected_regret").unwrap_or(run.history().returns());
        let optimum = experiment.optimum();
        prop_assert!(optimum.is_exact() && expected.iter().all(|&earned| earned <= optimum.lower + 1e-9));
        // An episode's luck is within the horizon, and the second term allows for luck that is too rare to be seen.
        let luck: Vec<_> = run.history().returns().iter().zip(expected).map(|(earned, expected)| earned - expected).collect();
        let error = luck.iter().map(|each| each * each).sum::<f64>().sqrt();
        prop_assert!(luck.iter().sum::<f64>().abs() <= 4.0 * error + 6.0);
    }
}
