use proptest::prelude::*;
use serde_json::json;

use super::algorithm::TIE;
use super::*;
use crate::agent::Trajectory;
use crate::bench::plain_ucrl_fa::{PlainOracle, experience};
use crate::space::State;
use crate::support::random::Stream;
use crate::support::work::Meter;
use crate::testing::{self, any_metric, any_rows};

proptest! {
    #![proptest_config(testing::cases(120))]
    #[test]
    fn the_incremental_oracle_is_equation_4(
        rows in any_rows(),
        kind in any_metric(),
        weight in prop::option::weighted(0.3, 0.0..2.0),
        distance in prop::option::weighted(0.7, 0.2..5.0),
        lipschitz in 0.2..3.0,
        (interpolate, remaining, first, seed) in any::<(bool, bool, bool, u32)>(),
    ) {
        const HORIZON: usize = 8;
        let mut metric = json!({"kind": kind, "scale": 0.8, "action_weight": weight});
        if kind == "discrete" {
            metric["distance"] = json!(distance);
        }
        let agent = json!({
            "kind": "ucrl-fa", "lipschitz": lipschitz, "interpolate": interpolate,
            "cap": if remaining { "remaining" } else { "horizon" }, "ties": if first { "first" } else { "random" },
        });
        let experiment = testing::experiment(json!({
            "world": {"rows": rows, "goal_radius": 4}, "metric": metric, "agent": agent,
            "horizon": HORIZON, "episodes": 25, "seed": seed,
        }));
        let steps = testing::steps(&experiment);
        let meter = Meter::default();
        let mut replay = testing::fresh_agent(&experiment, &meter);
        let probes: std::rc::Rc<[State]> = experiment.maze().unwrap().grid.free_cells().map(|(x, y)| State::of(&[x as f64 + 0.5, y as f64 + 0.3])).collect();
        let mut told = 0;
        for done in [0, 1, 7, 24].map(|episodes| episodes * HORIZON) {
            let plain = PlainOracle::fit(&experiment, &steps[..done]);
            for (h, step) in steps[done..][..HORIZON].iter().enumerate() {
                let q = plain.q(h, experience(step).state);
                prop_assert!(q.iter().zip(&step.q).all(|(a, b)| (a - b).abs() < 1e-9), "{q:?} against {step:?}");
                let tied = |action: usize| q.iter().all(|other| q[action] >= other - TIE);
                prop_assert!(tied(step.action.index()) && !(first && (0..step.action.index()).any(tied)));
            }
            // The value map comes from an agent that was told the steps in a few large batches.
            steps[told..done + 3].iter().for_each(|step| replay.observe(&experience(step), &TRYING));
            told = done + 3;
            let map = meter.finish(testing::values_shown(replay.as_mut(), 3, probes.clone(), None));
            let actions = experiment.world().space().moves(3);
            let explained = meter.finish(replay.explain(3, experience(&steps[done]).next, &actions)).unwrap().each;
            let q = plain.q(3, experience(&steps[done]).next);
            prop_assert!(explained.len() == 8 && explained.iter().zip(q).all(|(reason, q)| (reason.q - q).abs() < 1e-9));
            prop_assert!(explained.iter().filter_map(|reason| reason.source).all(|(at, _)| plain.buffer.iter().any(|sample| sample.pair().key() == at.key())));
            prop_assert!(probes.iter().zip(map).all(|(&probe, value)| (plain.best(3, probe) - value).abs() < 1e-9));
        }
    }
}

proptest! {
    #![proptest_config(testing::cases(8))]
    #[test]
    fn with_many_groups_of_blocks_and_with_noise_every_vector_width_gives_equation_4(
        kind in prop::sample::select(vec!["sight-euclid", "sight", "geodesic", "manhattan"]),
        (reward_noise, move_noise) in (prop::sample::select(vec![0.0, 0.5]), prop::sample::select(vec![0.0, 0.0, 0.2])),
        (lipschitz, interpolate, seed) in (1.0..4.0, any::<bool>(), any::<u32>()),
    ) {
        const HORIZON: usize = 16;
        let rows = ["..#.....", "..#.S...", "..#...G.", ".....##.", "........", "...#...."];
        let experiment = testing::experiment(json!({
            "world": {"rows": rows, "step": 0.5, "goal_radius": 4, "reward_noise": reward_noise, "move_noise": move_noise},
            "metric": {"kind": kind}, "agent": {"kind": "ucrl-fa", "lipschitz": lipschitz, "interpolate": interpolate},
            "horizon": HORIZON, "episodes": 50, "seed": seed,
        }));
        let [steps, narrow] = [testing::steps(&experiment), crate::support::simd::narrowly(|| testing::steps(&experiment))];
        prop_assert!(steps.iter().zip(&narrow).all(|(a, b)| a.q == b.q && a.action == b.action));
        let bins: std::collections::BTreeSet<_> = steps.iter().map(|step| experience(step).state.bin(0.5)).collect();
        prop_assume!(bins.len() > 64);
        let (before, last) = steps.split_at(steps.len() - HORIZON);
        let plain = PlainOracle::fit(&experiment, before);
        for (h, step) in last.iter().enumerate() {
            let q = plain.q(h, experience(step).state);
            prop_assert!(q.iter().zip(&step.q).all(|(a, b)| (a - b).abs() < 1e-9), "{q:?} against {step:?}");
        }
    }
}

#[test]
fn tables_past_the_memory_budget_stop_the_run_with_a_message() {
    let world = json!({"rows": ["S.G"], "moves": 64});
    let experiment = testing::experiment(json!({"world": world, "agent": {"kind": "ucrl-fa"}, "horizon": 100_000}));
    assert!(
        crate::Run::new(&experiment)
            .with_memory_budget(10_000_000)
            .finish()
            .unwrap_err()
            .to_string()
            .contains("memory budget")
    );
}

proptest! {
    #![proptest_config(testing::cases(60))]
    #[test]
    fn algorithm_1_is_ucrl_fa_under_the_discrete_metric_and_keeps_theorem_1(
        rows in any_rows(),
        moves in prop::sample::select(vec![4, 8]),
        ties in prop::sample::select(vec!["first", "random"]),
        horizon in 1_usize..9,
        seed: u32,
    ) {
        let with = |agent| testing::experiment(json!({
            "world": {"rows": rows, "moves": moves, "goal_radius": 4}, "metric": {"kind": "discrete"}, "agent": agent,
            "horizon": horizon, "episodes": 500, "seed": seed,
        }));
        let table = with(json!({"kind": "ucrl-tabular", "ties": ties}));
        let general = with(json!({"kind": "ucrl-fa", "ties": ties, "cap": "horizon", "interpolate": false}));
        let actions = |experiment| testing::steps(experiment).iter().map(|step| step.action).collect::<Vec<_>>();
        prop_assert_eq!(actions(&table), actions(&general));

        let report = crate::Run::new(&table).finish().unwrap();
        let steps = testing::steps(&table);
        let states = crate::optimum::reachable::count(table.world().clone(), horizon).finish().unwrap();
        let pairs: std::collections::BTreeSet<_> = steps.iter().map(|step| experience(step).pair().key()).collect();
        // The proof: only an episode that tries a new pair can lose anything.
        prop_assert!(pairs.len() <= states * moves && report.regret.unwrap() <= pairs.len() as f64 * report.optimum.upper + 1e-6);
        prop_assert!(steps.iter().filter(|step| step.step == 1).all(|first| first.q[first.action.index()] >= report.optimum.upper - 2.0 * TIE));
    }
}

proptest! {
    #![proptest_config(testing::cases(100))]
    #[test]
    fn in_every_world_the_fast_learners_have_the_values_of_the_plain_nearest_oracle(
        world in testing::any_world(),
        (lipschitz, weight, horizon) in (0.3..6.0, 0.2..2.0_f64, 1_usize..6),
        (remaining, seed) in any::<(bool, u32)>(),
    ) {
        let agent = json!({"kind": "ucrl-fa", "oracle": "nearest", "lipschitz": lipschitz, "interpolate": false, "cap": if remaining { "remaining" } else { "horizon" }});
        let document = json!({"world": world, "agent": agent, "horizon": horizon, "episodes": 12, "seed": seed});
        let experiment = testing::experiment(document).with("metric.action_weight", &weight.to_string()).unwrap();
        let run = testing::finished(&experiment);
        let meter = Meter::default();
        let world = experiment.world();
        let context = testing::agent_context(&experiment, &meter);
        let nearest = Box::new(oracle::Nearest::new(context.metric_and_features.clone(), lipschitz));
        let mut agents = [testing::fresh_agent(&experiment, &meter), with_oracle(nearest, experiment.agent_settings(), context)];
        let probes: std::rc::Rc<[State]> = world.geometry().draw(world.space(), 4, &mut Random::new(seed, Stream::Measurement)).into();
        for time in 0..run.history().len() {
            let taken = run.history().experience(time);
            let taken = crate::space::Experience { reward: experiment.rescaling(0).apply(taken.reward, 1), ..taken };
            let now = run.history().moment(time);
            let [fast, plain] = agents.each_mut().map(|agent| {
                let shown = [None, Some(&world.space().moves(5)[..])]
                    .map(|actions| meter.finish(testing::values_shown(agent.as_mut(), now.step, probes.clone(), actions)));
                let chosen = meter.finish(agent.decide(now)).unwrap().q_value;
                agent.observe(&taken, &TRYING);
                (chosen, shown.concat())
            });
            prop_assert!((fast.0 - plain.0).abs() <= 2.0 * TIE && fast.1.len() == plain.1.len());
            prop_assert!(fast.1.iter().zip(&plain.1).all(|(a, b)| (a - b).abs() < 1e-7), "{fast:?} against {plain:?}");
        }
    }
}

proptest! {
    #![proptest_config(testing::cases(12))]
    #[test]
    fn steps_that_repeat_have_the_values_of_equation_4(
        rows in any_rows(),
        (lipschitz, interpolate, remaining, seed) in (0.5..3.0, any::<bool>(), any::<bool>(), any::<u32>()),
    ) {
        const HORIZON: usize = 30;
        let cap = if remaining { "remaining" } else { "horizon" };
        let agent = json!({"kind": "ucrl-fa", "lipschitz": lipschitz, "interpolate": interpolate, "cap": cap});
        let world = json!({"rows": rows, "moves": 4, "step": 0.5});
        let experiment = testing::experiment(json!({"world": world, "agent": agent, "horizon": HORIZON, "episodes": 12, "seed": seed}));
        let steps = testing::steps(&experiment);
        for done in [1, 2, 5, 11].map(|episodes| episodes * HORIZON) {
            let plain = PlainOracle::fit(&experiment, &steps[..done]);
            for (h, step) in steps[done..][..HORIZON].iter().enumerate() {
                let q = plain.q(h, experience(step).state);
                prop_assert!(q.iter().zip(&step.q).all(|(a, b)| (a - b).abs() < 1e-9), "{q:?} against {step:?}");
            }
        }
    }
}

#[test]
fn while_the_unknown_is_near_a_long_horizon_takes_little_memory() {
    let rows = [format!("S{}", ".".repeat(39)), format!("{}G", ".".repeat(39))];
    let document = json!({"world": {"rows": rows}, "agent": {"kind": "ucrl-fa"}, "horizon": 1000, "episodes": 2});
    // A table for each of the thousand steps would take over 100 MB.
    assert!(crate::Run::new(&testing::experiment(document)).with_memory_budget(20_000_000).finish().is_ok());
}
