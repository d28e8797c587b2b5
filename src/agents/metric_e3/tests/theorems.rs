//! The paper's lemmas and theorem, over random mazes.

use super::*;
use crate::Precision;
use crate::agent::Trajectory;
use crate::agents::metric_e3::analysis::MetricE3Analysis;
use crate::agents::metric_e3::guarantee::Guarantee;
use crate::optimum;
use crate::plan::{Policy, exact_optimum, roll_out};
use crate::space::Action;

const HORIZON: usize = 9;

fn with_terrain() -> impl Strategy<Value = Vec<String>> {
    testing::rows_of(
        prop_oneof![9 => Just('.'), 3 => Just('#'), 2 => prop::sample::select(vec!['I', 'M', '>', '^', 'H'])],
    )
}

fn any_planner() -> impl Strategy<Value = &'static str> {
    prop::sample::select(vec!["search", "value-iteration", "sparse-sampling", "cpi"])
}

fn with_finite_cover() -> impl Strategy<Value = &'static str> {
    testing::any_metric_with_balls().prop_filter("needs a finite cover", |&metric| metric != "discrete")
}

/// The best total from a state in the true maze.
fn true_optimum(experiment: &Experiment, from: State) -> f64 {
    let found = optimum::start_measuring(experiment.world().clone(), from, experiment.horizon()).finish().optimum;
    assert!(found.is_exact());
    found.lower
}

/// A fixed list of actions, by steps left.
struct Script(Vec<Action>);

impl Policy for Script {
    fn act(&mut self, _state: State, steps_left: usize) -> Job<'_, Result<Action>> {
        Box::pin(async move { Ok(self.0[steps_left - 1]) })
    }
}

proptest! {
    #![proptest_config(testing::cases(60))]

    #[test]
    fn exploration_bound(
        rows in with_terrain(),
        metric in with_finite_cover(),
        weight in prop::option::weighted(0.3, 0.5..3.0),
        (alpha, m, noise) in (1.0..3.0, 1_usize..4, prop::sample::select(vec![0.0, 0.3])),
        (reset, wander, seed) in any::<(bool, bool, u32)>(),
    ) {
        let agent = json!({"model": "learned", "alpha": alpha, "m": m, "reset": reset, "on_escape": if wander { "wander" } else { "replan" }});
        let experiment = testing::experiment(json!({
            "world": {"rows": rows, "moves": 4, "move_noise": noise}, "metric": {"kind": metric, "action_weight": weight},
            "agent": agent, "horizon": HORIZON, "episodes": 60, "seed": seed,
        }));
        let run = finished(&experiment);
        let metric = experiment.build_metric(Meter::default());
        let history = run.history();
        let bound = guarantee_of(&experiment, experiment.packing(alpha).unwrap().upper).unknown_pairs();
        // The proof: each unknown pair joins a set, and each set is a packing.
        let centres = &history.centres(0);
        prop_assert!(history.log().times(UNKNOWN_VISIT).iter().all(|&step| centres.iter().any(|centre| centre.step == step)));
        for (index, a) in centres.iter().enumerate() {
            let apart = |b: &crate::cover::Centre| a.set != b.set || metric.between_pairs((a.state, a.action), (b.state, b.action), f64::MAX) > alpha;
            prop_assert!(a.set < m && centres[..index].iter().all(apart));
        }
        prop_assert!(history.log().times(UNKNOWN_VISIT).len() >= m && centres.len().max(history.log().times(ESCAPE).len()) as f64 <= bound);
    }

    #[test]
    fn local_modeling_assumption_and_simulation_lemma(
        rows in any_rows(),
        error in 0.001..0.03,
        script in prop::collection::vec(0_usize..8, 4),
        aim in prop::sample::select(vec![0, 1]),
    ) {
        const RUNS: usize = 4000;
        let meter = Meter::default();
        let [(_, mut exact), (theorem, mut noisy)] = [0.0, error].map(|error| {
            let document = json!({"world": {"rows": rows, "goal_radius": 8}, "agent": {"sensor_error": error}, "horizon": script.len()});
            let experiment = testing::experiment(document);
            let knowledge = agent(&experiment, &meter).knowledge;
            knowledge.look(experiment.maze().unwrap().start.into());
            (guarantee_of(&experiment, None), knowledge.model([Aim::Explore, Aim::Exploit][aim], 0))
        });
        let maze = testing::maze(&rows);
        for point in maze.grid.free_cells().map(|(column, row)| State::of(&[column as f64 + 0.5, row as f64 + 0.5])) {
            let truth = exact.sample(point, 0);
            let wrong = (0..RUNS).filter(|_| noisy.sample(point, 0) != truth).count() as f64 / RUNS as f64;
            let chance = error * point.gap(maze.start.into());
            // Five standard errors.
            let slack = 5.0 * (chance / RUNS as f64).sqrt();
            prop_assert!(wrong <= chance + slack && 2.0 * wrong <= theorem.eta.unwrap() + 2.0 * slack);
        }
        let [truly, believed] = [&mut exact, &mut noisy].map(|model| {
            meter.finish(roll_out(&mut Script(script.clone()), model, maze.start.into(), script.len(), RUNS)).unwrap().mean
        });
        prop_assert!((truly - believed).abs() / script.len() as f64 <= theorem.misjudgement());
    }

    #[test]
    fn explore_or_exploit(rows in with_terrain(), metric in any_metric(), alpha in 0.5..3.0, walked in 1_usize..40, seed: u32) {
        let document = json!({"world": {"rows": rows, "goal_radius": 3}, "metric": {"kind": metric}, "agent": {"alpha": alpha}, "horizon": HORIZON, "seed": seed});
        let experiment = testing::experiment(document);
        let meter = Meter::default();
        let knowledge = agent(&experiment, &meter).knowledge;
        let walk = testing::steps(&experiment.with("agent.kind", "\"random\"").unwrap());
        let states: Vec<_> = walk[..walked].iter().map(|step| State::of(&[step.state[0], step.state[1]])).collect();
        states.iter().for_each(|&state| knowledge.look(state));
        let here = states[walked - 1];
        let [(explore, exact), (exploit, also_exact)] =
            [Aim::Explore, Aim::Exploit].map(|aim| meter.finish(exact_optimum(&mut knowledge.model(aim, 0), here, HORIZON)).unwrap());
        let best = true_optimum(&experiment, here);
        prop_assert!(exact && also_exact && exploit <= best + 1e-9 && best <= exploit + explore + 1e-9, "{exploit} + {explore} against {best}");
    }

    #[test]
    fn theorem_1(
        rows in with_terrain(),
        metric in with_finite_cover(),
        planner in any_planner(),
        (alpha, epsilon) in (1.0..3.0, 0.01..0.5),
        (reset, seed) in any::<(bool, u32)>(),
    ) {
        let agent = json!({"alpha": alpha, "epsilon": epsilon, "planner": planner, "depth": 3, "reset": reset});
        let experiment = testing::experiment(json!({
            "world": {"rows": rows, "goal_radius": 3}, "metric": {"kind": metric}, "agent": agent,
            "horizon": HORIZON, "episodes": 50, "seed": seed,
        }));
        let run = finished(&experiment);
        let theorem = guarantee_of(&experiment, experiment.packing(alpha).unwrap().upper);
        let history = run.history();
        let exploration = run.report().exploration.unwrap();
        let halt = halted_after(history.log()).expect("a halt");
        let beta = run.planner_error().unwrap();
        let calls = exploration.calls.unwrap();
        prop_assert!(halt as f64 <= theorem.actions() && beta.precision == Precision::Exact);
        let earned: f64 = (halt..halt + HORIZON).map(|step| history.experience(step).reward).sum();
        let lost = (true_optimum(&experiment, history.experience(halt).state) - earned) / HORIZON as f64;
        prop_assert!(lost <= theorem.accuracy(beta.value) + 1e-9, "lost {lost} with β = {}", beta.value);
        // Theorem 2.
        prop_assert!(calls.planner <= 2 * (halt as u64 + 1) && calls.model <= calls.planner_questions);
    }
}

#[test]
fn the_formulas_come_out_as_by_hand() {
    let agent = json!({"alpha": 2, "sensor_error": 0.001, "epsilon": 0.14, "delta": 0.01});
    let theorem = guarantee_of(
        &testing::experiment(json!({"world": {"rows": ["S...G"]}, "agent": agent, "horizon": 9})),
        Some(7),
    );
    assert!((theorem.eta.unwrap() - 0.004).abs() < 1e-9);
    assert!((theorem.actions() - (9.0 * 7.0 * 100_f64.ln() / 0.1 + 7.0)).abs() < 1e-4);
    assert!((theorem.accuracy(0.01) - 0.24).abs() < 1e-9);
}

#[test]
fn beta_exposes_a_planner_that_sees_too_little() {
    let beta = |depth| {
        let agent = json!({"planner": "sparse-sampling", "depth": depth, "alpha": 20});
        let document =
            json!({"world": {"rows": ["S........G"], "moves": 2, "goal_radius": 1}, "agent": agent, "horizon": 10});
        finished(&testing::experiment(document)).planner_error().unwrap().value
    };
    assert_eq!([beta(1), beta(10)], [0.1, 0.0]);
}

fn guarantee_of(experiment: &crate::Experiment, packing: Option<u64>) -> Guarantee {
    testing::with_problem(experiment, |problem| MetricE3Analysis::new(problem).guarantee(packing))
}
