use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;
use crate::agent::Trajectory;
use crate::support::random::Stream;
use crate::support::simd::narrowly;
use crate::{Experiment, Run, testing};

/// An agent that has learned from a whole run, and the run's experiences.
fn trained(experiment: &Experiment) -> (Learner, Vec<Experience>) {
    let run = testing::finished(experiment);
    let history = run.history();
    let times = (0..history.len()).filter(|&time| !history.moment(time).is_terminal);
    let experiences: Vec<_> = times.map(|time| history.experience(time)).collect();
    let meter = Meter::default();
    let mut agent = UcrlRealtime::new(experiment.agent_settings(), &testing::agent_context(experiment, &meter));
    agent.unlearned.clone_from(&experiences);
    meter.finish(agent.learn()).unwrap();
    (agent.learner, experiences)
}

fn any_case() -> impl Strategy<Value = Value> {
    let maze = (testing::any_rows(), testing::any_metric(), prop::sample::select(vec![0.0, 0.2]))
        .prop_map(|(rows, kind, noise)| (json!({"rows": rows, "move_noise": noise}), json!({"kind": kind})));
    let elsewhere = testing::any_world().prop_map(|world| (world, json!({"action_weight": 0.5})));
    (prop_oneof![maze, elsewhere], 1..7, 1..20, any::<u32>()).prop_map(
        |((world, metric), neighbours, horizon, seed)| {
            let agent = json!({"kind": "ucrl-realtime", "neighbours": neighbours});
            json!({"world": world, "metric": metric, "agent": agent, "horizon": horizon, "episodes": 15, "seed": seed})
        },
    )
}

proptest! {
    #![proptest_config(testing::cases(60))]

    #[test]
    fn an_untried_pair_has_the_nearest_samples_that_a_full_search_finds(document in any_case()) {
        let experiment = testing::experiment(document);
        let (learner, experiences) = trained(&experiment);
        let metric = experiment.build_metric(Meter::default());
        let settings = experiment.agent_settings();
        let mut tried: Vec<_> = experiences.iter().map(Experience::pair).collect();
        tried.sort_by_key(|pair| pair.key());
        tried.dedup_by_key(|pair| pair.key());
        for experience in experiences.iter().step_by(7) {
            let id = learner.graph.find(experience.state, false).unwrap();
            for (place, &action) in learner.actions.moves.iter().enumerate().take(12) {
                let pair = Pair::new(experience.state, action);
                let mut nearest: Vec<_> = tried.iter().map(|&sample| metric.between(pair, sample)).collect();
                nearest.retain(|&distance| f64::from(distance as f32) < settings.number(&REACH));
                nearest.sort_by(f64::total_cmp);
                nearest.truncate(if tried.iter().any(|sample| sample.key() == pair.key()) { 1 } else { settings.whole(&NEIGHBOURS) });
                let found: Vec<_> = learner.graph.edges(id, place).iter().map(|edge| f64::from(edge.distance)).collect();
                let are_equal = found.len() == nearest.len() && found.iter().zip(&nearest).all(|(a, b)| (a - b).abs() < 1e-5);
                prop_assert!(are_equal, "{found:?} against {nearest:?}");
            }
        }
    }

    #[test]
    fn a_backup_has_the_bits_of_the_plain_formula_at_every_vector_width(document in any_case()) {
        let experiment = testing::experiment(document);
        let digest = || testing::finished(&experiment).digest();
        prop_assert_eq!(digest(), narrowly(digest));
        let (mut learner, experiences) = trained(&experiment);
        for experience in &experiences {
            let Learner { graph, losses, actions, horizon, .. } = &mut learner;
            let id = graph.find(experience.state, false).unwrap();
            let plain = |left: usize| {
                let loss = |action| graph.edges(id, action).iter().map(|edge| edge.weight + losses.at(edge.next, left - 1)).fold(0.0, f32::max);
                (0..actions.moves.len()).map(loss).fold(left as f32, f32::min)
            };
            let expected: Vec<_> = (1..=*horizon).map(plain).collect();
            losses.back_up(id, graph.edges_by_action(id));
            prop_assert_eq!((1..=*horizon).map(|left| losses.at(id, left)).collect::<Vec<_>>(), expected);
        }
    }

    #[test]
    fn under_assumption_1_q_stays_above_the_q_star_of_its_own_actions(
        mut world in testing::any_smooth_world(),
        metric in testing::any_norm(),
        (horizon, episodes, seed) in (1_usize..5, 1..40, any::<u32>()),
    ) {
        if world["actions"] == "any" {
            world["actions"] = json!(9);
        }
        let rest = json!({"agent": {"kind": "ucrl-realtime"}, "horizon": horizon, "episodes": episodes, "seed": seed});
        let experiment = testing::under_norm(&world, metric, rest);
        let (learner, experiences) = trained(&experiment);
        let truth = testing::values(&experiment);
        let drawn = testing::pairs(&**experiment.world(), 20, &mut Random::new(seed, Stream::Measurement));
        for pair in experiences.iter().map(Experience::pair).take(40).chain(drawn) {
            for step in 0..horizon {
                let q = learner.action_value(step, pair.state, pair.action).q;
                prop_assert!(q + values::rounding(horizon - step) >= truth.least_q_value(pair, horizon - step) - 1e-9);
            }
        }
    }
}

fn last_share(document: Value) -> f64 {
    let report = Run::new(&testing::experiment(document)).finish().unwrap();
    report.returns.last().unwrap() / report.optimum.upper
}

#[test]
fn it_learns_a_maze_under_every_metric_and_the_worlds_that_need_exploring() {
    let agent = json!({"kind": "ucrl-realtime"});
    for kind in crate::registry::metrics().into_iter().map(|kind| kind.about.name).filter(|&name| name != "sight") {
        let world = json!({"rows": ["S....", ".....", "....G"], "moves": 4});
        let share = last_share(json!({"world": world, "metric": {"kind": kind}, "agent": agent, "episodes": 100}));
        assert!(share > 0.99, "{kind}: {share}");
    }
    for world in ["deep-sea", "tree", "oil"] {
        let share = last_share(json!({"world": {"kind": world}, "agent": agent}));
        assert!(share > 0.95, "{world}: {share}");
    }
}

#[test]
fn an_end_is_worth_the_rescaled_zero_for_each_step_left() {
    let experiment =
        testing::experiment(json!({"world": {"rows": ["S.G"]}, "agent": {"kind": "ucrl-realtime"}, "horizon": 10}));
    let meter = Meter::default();
    let start = experiment.world().start();
    for (low, worth) in [(0.0, 0.0), (-1.0, 9.0), (-0.25, 2.25)] {
        let mut context = testing::agent_context(&experiment, &meter);
        context.rescaling = crate::world::Rescaling { low, width: 1.0 };
        let mut agent = UcrlRealtime::new(experiment.agent_settings(), &context);
        let ending =
            Experience { state: start, action: 0.into(), reward: 0.5, next: start, step: 0, is_terminal: true };
        meter.finish(agent.learner.learn(&ending)).unwrap();
        assert_eq!(agent.learner.action_value(0, start, 0.into()).q, 0.5 + worth);
    }
}
