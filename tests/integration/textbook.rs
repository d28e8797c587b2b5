//! The textbooks' problems, against their printed figures and independent prototypes.

use serde_json::{Value, json};
use sightline::study::{Mean, Study};
use sightline::{Experiment, Precision, Run};

fn experiment(document: &Value) -> Experiment {
    Experiment::from_json(&document.to_string()).unwrap()
}

fn refusal(world: Value) -> String {
    Experiment::from_json(&json!({"world": world}).to_string()).err().expect("it is refused").to_string()
}

fn report(document: &Value) -> Value {
    json!(Run::new(&experiment(document)).finish().unwrap())
}

fn optimum(world: Value, horizon: usize) -> f64 {
    let optimum = experiment(&json!({"world": world, "horizon": horizon})).optimum();
    assert!(optimum.is_exact());
    optimum.lower
}

/// For each entry, the mean of each of these measures.
fn means<const N: usize>(study: Value, measures: [&str; N]) -> Vec<[Mean; N]> {
    let rows = Study::from_json(&study.to_string()).unwrap().perform_all().rows();
    rows.iter().map(|row| measures.map(|name| row.measures[name])).collect()
}

fn four_by_three(step_reward: f64, discount: f64) -> Value {
    json!({
        "kind": "gridworld", "rows": ["...G", ".#.H", "S..."], "slip": 0.2, "step_reward": step_reward, "discount": discount,
        "cells": {"G": {"reward": 1, "ends": true}, "H": {"reward": -1, "ends": true}},
    })
}

#[test]
fn the_optima_are_the_books() {
    assert_eq!(optimum(json!({"kind": "gridworld"}), 200), -13.0);
    assert!((optimum(four_by_three(-0.04, 1.0), 100) - 0.7453082).abs() < 1e-7);
    assert!((optimum(four_by_three(0.0, 0.9), 100) - 0.5452044).abs() < 1e-7);
}

/// The references are over 2,000 bandits, and so are ours.
#[test]
fn the_testbed_gives_its_five_rows() {
    let greedy = |epsilon: f64| json!({"kind": "epsilon-greedy", "epsilon": epsilon});
    let optimistic = json!({"kind": "epsilon-greedy", "epsilon": 0, "initial_value": 5, "rate": 0.1});
    let rows = [
        (greedy(0.0), [0.37, 1.04, 504.0]),
        (greedy(0.01), [0.59, 1.32, 350.0]),
        (greedy(0.1), [0.80, 1.38, 234.0]),
        (optimistic, [0.85, 1.49, 242.0]),
        (json!({"kind": "ucb"}), [0.86, 1.49, 148.0]),
    ];
    let entries: Vec<_> = rows.iter().map(|row| json!({"agent": row.0})).collect();
    let study = json!({"world": {"kind": "testbed"}, "episodes": 1000, "seeds": 2000, "entries": entries});
    for (found, (agent, references)) in
        means(study, ["best_action", "final_return", "expected_regret"]).into_iter().zip(rows)
    {
        for ((mean, reference), rounding) in found.into_iter().zip(references).zip([0.005, 0.005, 0.5]) {
            // Three standard errors of the difference between two such means.
            let allowed = 3.0 * 2_f64.sqrt() * mean.interval.error.unwrap() / 1.96 + rounding;
            assert!((mean.interval.mean - reference).abs() < allowed, "{agent}: {} against {reference}", mean.interval);
        }
    }
}

#[test]
fn on_the_cliff_q_learning_earns_minus_50_and_sarsa_minus_26() {
    for (kind, reference, deviation) in [("q-learning", -50.0, 7.0), ("sarsa", -26.0, 5.0)] {
        let agent = json!({"kind": kind, "epsilon": 0.1, "rate": 0.5, "discount": 1, "initial_value": 0});
        let late_mean = |seed: u32| {
            let document =
                json!({"world": {"kind": "gridworld"}, "agent": agent, "horizon": 200, "episodes": 500, "seed": seed});
            Run::new(&experiment(&document)).finish().unwrap().returns[400..].iter().sum::<f64>() / 100.0
        };
        let mean = (1..=60).map(late_mean).sum::<f64>() / 60.0;
        assert!((mean - reference).abs() < 3.0 * deviation * (2.0_f64 / 60.0).sqrt() + 0.5, "{kind}: {mean}");
    }
}

#[test]
fn only_dyna_q_plus_takes_the_shortcut() {
    let rows = |wall: &str| json!(["........G", ".........", ".........", wall, ".........", "...S....."]);
    let goals = |kappa: f64| {
        let of_seed = |seed: u32| {
            let document = json!({
                "world": {"kind": "gridworld", "rows": rows(".########"), "step_reward": 0, "cells": {"G": {"reward": 1, "restarts": true}}},
                "agent": {"kind": "dyna-q", "planning": 50, "rate": 1, "discount": 0.95, "epsilon": 0.1, "initial_value": 0, "kappa": kappa},
                "changes": [{"episode": 4, "world": {"rows": rows(".#######.")}}], "horizon": 1000, "episodes": 6, "seed": seed,
            });
            Run::new(&experiment(&document)).finish().unwrap().returns
        };
        let runs: Vec<_> = (1..=8).map(of_seed).collect();
        [2, 5].map(|episode| runs.iter().map(|returns| returns[episode]).sum::<f64>() / 8.0)
    };
    let ([plain_before, plain_after], [plus_before, plus_after]) = (goals(0.0), goals(0.001));
    assert!(
        [plain_before, plus_before].iter().all(|goals| (48.0..57.0).contains(goals)),
        "{plain_before}, {plus_before}"
    );
    assert!((plain_after - 55.0).abs() < 3.0 && (plus_after - 81.0).abs() < 4.0, "{plain_after}, {plus_after}");
}

#[test]
fn default_agents_learn_each_problem() {
    let lake = json!({
        "kind": "gridworld", "rows": ["S...", ".H.H", "...H", "H..G"], "slip": 2.0 / 3.0, "step_reward": 0,
        "cells": {"G": {"reward": 1, "ends": true}, "H": {"ends": true}},
    });
    let arms = json!({"kind": "bandit", "means": [-300, 250, 100], "deviation": 200});
    let worlds = [
        json!({"kind": "gridworld"}),
        four_by_three(-0.04, 1.0),
        four_by_three(0.0, 0.9),
        lake,
        arms,
        json!({"kind": "testbed"}),
    ];
    for world in worlds {
        let report = Run::new(&experiment(&json!({"world": world}))).finish().unwrap();
        let (curve, episodes) = (&report.curves()["expected_regret"], report.returns.len());
        let lost = (curve[episodes - 1] - curve[episodes * 9 / 10 - 1]) / (episodes / 10) as f64;
        // On the cliff, one random move in 200 costs about a tenth of the optimum.
        assert!(lost < 0.2 * report.optimum.lower.abs(), "{world}: {lost} of {}", report.optimum.lower);
    }
}

#[test]
fn normal_arms_are_refused_by_agents_that_need_bounds_and_learned_by_the_others() {
    let world = json!({"kind": "bandit", "means": [-3, 12, 10.5], "deviation": 2});
    let error = Experiment::from_json(&json!({"world": world, "agent": {"kind": "ucbvi"}}).to_string()).err().unwrap();
    assert!(error.to_string().contains("no bounds"), "{error}");
    for kind in ["ucb", "thompson"] {
        let share = report(&json!({"world": world, "agent": {"kind": kind}}))["measures"]["best_action"]["value"]
            .as_f64()
            .unwrap();
        assert!(share > 0.9, "{kind}: {share}");
    }
    assert!(refusal(json!({"kind": "bandit", "means": [0.5, 3]})).contains("give world.deviation"));
    assert!(refusal(json!({"kind": "bandit", "means": vec![0.5; 1001]})).contains("from 2 to 1,000"));
    assert_eq!(optimum(json!({"kind": "bandit", "means": (0..1000).collect::<Vec<_>>(), "deviation": 1}), 1), 999.0);
}

#[test]
fn a_decaying_epsilon_ends_with_fewer_random_pulls() {
    let entries = [0.0, 0.05].map(|decay| json!({"agent": {"kind": "epsilon-greedy", "epsilon": 1, "decay": decay}}));
    let study =
        json!({"world": {"kind": "bandit", "means": [0, 1]}, "episodes": 1000, "seeds": 200, "entries": entries});
    let shares = means(study, ["best_action"]);
    // Half of the random pulls are right, and ε is about 1/48.5 in the last tenth.
    assert!(
        (shares[0][0].interval.mean - 0.5).abs() < 0.02
            && (shares[1][0].interval.mean - (1.0 - 0.5 / 48.5)).abs() < 0.003
    );
}

/// By hand: right is best at S and in the middle, and nothing reaches G in the last two steps from S.
#[test]
fn the_measures_of_a_short_replay_are_those_counted_by_hand() {
    let (right, left) = (0, 2);
    let actions = [[left, left, left], [right, left, left], [right, right, left]].concat();
    let world = json!({"kind": "gridworld", "rows": ["S.G", "#.#"], "step_reward": 0, "cells": {"G": {"reward": -1, "restarts": true}}});
    let costly =
        report(&json!({"world": world, "agent": {"kind": "replay", "actions": actions}, "horizon": 3, "episodes": 3}));
    assert_eq!((&costly["first_reward"], &costly["coverage"]), (&json!(3), &json!([0.25, 0.5, 0.5])));
    assert_eq!(costly["best_action"], json!([null, 1.0, 0.0]));

    let world = json!({"kind": "gridworld", "rows": ["S.G", "#.#"]});
    let never = report(
        &json!({"world": world, "agent": {"kind": "replay", "actions": actions[..6]}, "horizon": 3, "episodes": 2}),
    );
    assert_eq!((&never["first_reward"], &never["best_action"]), (&Value::Null, &json!([0.0, 0.5])));
}

#[test]
fn a_study_ranks_runs_that_never_find_the_goal_by_a_lower_bound() {
    let entries = ["dyna-q", "random"].map(|kind| json!({"agent": {"kind": kind}}));
    let world = json!({"kind": "gridworld", "rows": ["S...................G"]});
    let study = json!({"world": world, "horizon": 25, "episodes": 200, "entries": entries, "measure": "first_reward"});
    let found = means(study.clone(), ["first_reward", "coverage"]);
    assert_eq!((found[1][0].interval.mean, found[1][0].precision), (201.0, Precision::LowerBound));
    assert_eq!((found[0][1].interval.mean, found[0][0].precision), (1.0, Precision::Exact));
    assert_eq!(Study::from_json(&study.to_string()).unwrap().perform_all().standings(0)[0].beats[1], Some(1.0));
}

#[test]
fn every_form_of_one_mdp_has_its_optimum() {
    let chances = json!([[[0.5, 0.5, 0], [0, 0, 1]], [[1, 0, 0], [0, 0.25, 0.75]], [[0, 0, 0], [0, 0, 0]]]);
    let action_first = json!([[[0.5, 0.5, 0], [1, 0, 0], [0, 0, 0]], [[0, 0, 1], [0, 0.25, 0.75], [0, 0, 0]]]);
    let rewards = json!([[-1, 2], [0, 10], [7, 7]]);
    let by_next = json!([[[-3, 1, 0], [0, 0, 2]], [[0, 0, 0], [0, 40, 0]], [[0, 0, 0], [0, 0, 0]]]);
    let listed = json!({
        "0": {"0": [[0.5, 0, -1, false], [0.5, 1, -1, false]], "1": [[1, 2, 2, true]]},
        "1": {"0": [[1, 0, 0, false]], "1": [[0.25, 1, 10, false], [0.75, 2, 10, true]]},
        "2": {"0": [[1, 2, 7, true]], "1": [[1, 0, 7, false]]},
    });
    // With a discount of ½, V(1) = 10 + V(1)/8, and V(0) = −1 + (V(0) + V(1))/4.
    let wanted = (-1.0 + 80.0 / 7.0 / 4.0) / 0.75;
    for mut world in [
        json!({"transitions": chances, "rewards": rewards}),
        json!({"transitions": chances, "rewards": by_next}),
        json!({"transitions": action_first, "rewards": rewards, "order": "action-first"}),
        json!({"transitions": listed}),
    ] {
        (world["kind"], world["discount"]) = ("mdp".into(), 0.5.into());
        assert!((optimum(world.clone(), 60) - wanted).abs() < 1e-12, "{world}");
    }
    assert!(refusal(json!({"kind": "mdp", "transitions": action_first, "rewards": rewards})).contains("world.order"));
    let ended = json!({"kind": "mdp", "transitions": chances, "rewards": rewards, "terminal": [1]});
    assert_eq!(optimum(ended, 60), 2.0);
    let pulls = json!({"kind": "mdp", "transitions": [[[[1, 0, 3, true]], [[1, 0, 1, false]]]]});
    assert_eq!(optimum(pulls, 5), 7.0);
}

#[test]
fn a_discount_ends_episodes_as_often_as_it_says() {
    let world = json!({"kind": "gridworld", "rows": ["S."], "discount": 0.8});
    let report =
        Run::new(&experiment(&json!({"world": world, "agent": {"kind": "random"}, "horizon": 100, "episodes": 4000})))
            .finish()
            .unwrap();
    assert!((report.optimum.lower + 5.0).abs() < 1e-8 && report.regret_is == "estimate");
    assert!((report.steps as f64 / 4000.0 - 5.0).abs() < 0.25, "{}", report.steps);
    assert_eq!(report.measures["coverage"].value, 1.0);
}

#[test]
fn a_dense_table_at_the_limit_fits_in_a_link_and_a_study() {
    let mut random = sightline::Random::for_layout(1);
    let mut table = |states: usize, is_of_chances: bool| {
        let mut row = || {
            let row: Vec<_> = (0..states).map(|_| random.uniform()).collect();
            let sum = if is_of_chances { row.iter().sum() } else { -0.001 };
            row.iter().map(|number| number / sum).collect::<Vec<_>>()
        };
        json!((0..states).map(|_| (0..10).map(|_| row()).collect::<Vec<_>>()).collect::<Vec<_>>())
    };
    let world = json!({"kind": "mdp", "transitions": table(100, true), "rewards": table(100, false)});
    let large = experiment(&json!({"world": world}));
    assert!(Experiment::from_link(&large.to_link()).unwrap().has_same_run(&large));
    let study =
        Study::from_json(&json!({"world": world, "entries": [{}, {"agent": {"kind": "sarsa"}}]}).to_string()).unwrap();
    assert!(study.experiment(0).unwrap().has_same_world(&large));
    let too_large = refusal(json!({"kind": "mdp", "transitions": table(101, true), "rewards": vec![0; 101]}));
    assert!(too_large.contains("101 states and 10 actions") && too_large.contains("100,000"), "{too_large}");
}

#[test]
fn a_maze_keeps_its_drawing_as_a_gridworld_and_back() {
    let rows = json!(["S.#M", ".H.G"]);
    let rows_of =
        |experiment: &Experiment| serde_json::from_str::<Value>(&experiment.to_json()).unwrap()["world"]["rows"].take();
    let gridworld = experiment(&json!({"world": {"rows": rows}})).with("world.kind", r#""gridworld""#).unwrap();
    assert_eq!((rows_of(&gridworld), gridworld.optimum().lower), (rows.clone(), -(gridworld.horizon() as f64)));
    assert_eq!(rows_of(&gridworld.with("world.kind", r#""maze""#).unwrap()), rows);
}

#[test]
fn a_bad_gridworld_is_refused_with_its_cause() {
    for (fields, cause) in [
        (json!({"rows": ["S.X"]}), "column 3 has 'X', and world.cells does not say"),
        (json!({"rows": ["..G"]}), "exactly one start"),
        (json!({"rows": vec![".".repeat(101); 100]}), "the limit is 10,000"),
        (json!({"cells": {"C": {"end": true}}}), "Did you mean \"ends\""),
        (json!({"cells": {"C": {"ends": true, "restarts": true}}}), "cannot both"),
        (json!({"cells": {"C": -100}}), "must be an object"),
        (json!({"cells": {"cliff": {}}}), "one letter"),
    ] {
        let mut world = fields;
        world["kind"] = "gridworld".into();
        assert!(refusal(world.clone()).contains(cause), "{}", refusal(world));
    }
}

#[test]
fn only_a_near_name_is_offered() {
    let offered = |kind: &str| {
        let document = json!({"world": {"kind": "bandit"}, "agent": {"kind": kind}});
        let error = Experiment::from_json(&document.to_string()).err().unwrap().to_string();
        error.split_once("Did you mean \"").and_then(|(_, rest)| rest.split_once('"')).map(|(name, _)| name.to_owned())
    };
    assert_eq!(
        ["sarsah", "Q_learning", "dyna", "ucb1"].map(offered),
        ["sarsa", "q-learning", "dyna-q", "ucb"].map(|name| Some(name.into()))
    );
    assert_eq!(["ppo", "reinforce", "a2c", "mcts"].map(offered), [None, None, None, None]);
}

#[test]
fn the_default_agent_finds_the_end_of_a_long_costly_chain() {
    let actions = |state: usize| json!([[[1, state.saturating_sub(1), -100]], [[1, state + 1, -1, state == 29]]]);
    let transitions: Vec<_> = (0..30).map(actions).chain([json!([])]).collect();
    let report =
        Run::new(&experiment(&json!({"world": {"kind": "mdp", "transitions": transitions}}))).finish().unwrap();
    assert_eq!(report.optimum.lower, -30.0);
    assert!(report.measures["best_action"].value > 0.99);
}
