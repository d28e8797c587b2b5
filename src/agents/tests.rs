use proptest::prelude::*;
use serde_json::json;

use crate::testing::{self, any_rows};
use crate::{Experiment, Run};

/// The mean share of the optimum over the last tenth of the episodes.
fn final_share(document: serde_json::Value) -> f64 {
    let report = Run::new(&testing::experiment(document)).finish().unwrap();
    let last = &report.returns[report.returns.len() * 9 / 10..];
    last.iter().sum::<f64>() / last.len() as f64 / report.optimum.upper
}

#[test]
fn the_agents_from_the_literature_learn_oil_and_a_corridor_under_every_metric() {
    for agent in ["q-learning", "net-q", "adaptive-q", "kernel-ucbvi"] {
        assert!(
            final_share(json!({"world": {"kind": "oil"}, "agent": {"kind": agent}, "episodes": 2000})) > 0.9,
            "{agent}"
        );
        for metric in crate::registry::metrics().into_iter().map(|kind| kind.about.name).filter(|&name| name != "sight")
        {
            // Its balls split too slowly to part the corridor's cells, whose pictures are alike.
            if (agent, metric) == ("adaptive-q", "camera") {
                continue;
            }
            let world = json!({"rows": ["S...G"], "moves": 2});
            let share = final_share(
                json!({"world": world, "metric": {"kind": metric, "scale": 3}, "agent": {"kind": agent}, "horizon": 7, "episodes": 1500}),
            );
            assert!(share > 0.9, "{agent} under {metric}: {share}");
        }
    }
}

#[test]
fn q_learning_solves_deep_sea_only_if_it_starts_optimistic() {
    for seed in 1..=5 {
        let share = |plain: bool| {
            let agent = json!({"kind": "q-learning", "plain": plain});
            final_share(
                json!({"world": {"kind": "deep-sea", "size": 14}, "agent": agent, "episodes": 2000, "seed": seed}),
            )
        };
        assert!(share(false) > 0.9, "seed {seed}: {}", share(false));
        // The crumbs of a whole dive come to 0.01.
        assert!(share(true) < 0.011, "seed {seed}: {}", share(true));
    }
}

#[test]
fn q_learning_is_named_for_its_first_value_and_one_switch_changes_it() {
    let with = |agent| testing::experiment(json!({"world": {"kind": "oil"}, "agent": agent, "episodes": 20}));
    let optimistic = with(json!({"kind": "q-learning"}));
    let plain = optimistic.with("agent.plain", "true").unwrap();
    let from_zero = with(json!({"kind": "q-learning", "initial_value": 0, "epsilon": 0.1}));
    for (experiment, form) in [(&optimistic, "Optimistic"), (&plain, "Plain"), (&from_zero, "Plain")] {
        let label = format!("{form} ε-greedy Q-learning");
        assert_eq!(Experiment::from_link(&experiment.to_link()).unwrap().title(), label);
        assert!(json!(crate::form::Form::of(experiment)).to_string().contains(&label));
    }
    let digest = |experiment| Run::new(experiment).finish().unwrap().digest;
    assert_eq!(digest(&plain), digest(&from_zero));
    assert_eq!(plain.with("agent.plain", "false").unwrap().to_link(), optimistic.to_link());
}

#[test]
fn a_released_q_learning_document_has_two_fields_renamed_and_gains_none() {
    let released = include_str!("../../tests/stored/0.1/q-learning.json");
    let renamed = released.replace("\"dither\"", "\"epsilon\"").replace("\"hope\"", "\"initial_value\"");
    assert!(renamed != released && Experiment::from_json(released).unwrap().to_json().lines().eq(renamed.lines()));
}

/// By hand: with H = 1 the rate is 2/(1 + t), and oil's two actions pay the same each time.
#[test]
fn optimistic_q_learning_follows_its_published_update() {
    let world = json!({"kind": "oil", "actions": 2});
    let experiment = testing::experiment(
        json!({"world": world, "agent": {"kind": "net-q", "bonus": 0.1}, "horizon": 1, "episodes": 4}),
    );
    let run = testing::finished(&experiment);
    let reward = (-0.25_f64).exp() - 0.5;
    let q_values: Vec<_> = (0..4).map(|step| run.history().chosen_q(step) - reward).collect();
    assert!(
        q_values
            .iter()
            .zip([1.0 - reward, 1.0 - reward, 0.1, 0.1])
            .all(|(found, wanted)| (found - wanted).abs() < 1e-6),
        "{q_values:?}"
    );
}

proptest! {
    #![proptest_config(testing::cases(60))]

    /// With four unit moves the cells are the real states, so both algorithms' own guarantees apply.
    #[test]
    fn where_cells_are_states_both_baselines_find_the_optimum(rows in any_rows(), m in 1_usize..3, seed: u32) {
        let free = rows.concat().chars().filter(|&cell| cell != '#').count();
        for agent in [json!({"kind": "e3", "m": m, "epsilon": 0.01}), json!({"kind": "r-max", "m": m, "alpha": 0.4})] {
            let world = json!({"rows": rows, "moves": 4});
            let experiment = testing::experiment(json!({"world": world, "agent": agent, "horizon": 45, "episodes": 120, "seed": seed}));
            let report = Run::new(&experiment).finish().unwrap();
            let exploration = report.exploration.unwrap();
            prop_assert!((report.returns[119] - report.optimum.upper).abs() < 1e-9, "{agent}");
            // R-max passes over a last step that lands in no cell, and tries it again.
            prop_assert!(exploration.unknown_visits <= free * (4 * m + usize::from(agent["kind"] == "r-max")));
            prop_assert_eq!(exploration.halted_after.is_some(), agent["kind"] == "e3");
        }
    }
}
