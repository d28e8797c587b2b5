//! Runs that change, and agents that forget.

use proptest::prelude::*;
use serde_json::{Value, json};

use super::{ExternalAgent, Plugins, Run};
use crate::agent::Trajectory;
use crate::experiment::{Experiment, Rebuild};
use crate::testing;

/// The short way to the goal is by the top door, and the long way by the bottom one.
const BOTH_DOORS: [&str; 7] = [
    "S........G", //
    "....#.....",
    "....#.....",
    "....#.....",
    "....#.....",
    "....#.....",
    "..........",
];

fn with_cell(rows: &[impl AsRef<str>], [column, row]: [usize; 2], letter: &str) -> Vec<String> {
    let mut rows: Vec<String> = rows.iter().map(|row| row.as_ref().into()).collect();
    rows[row].replace_range(column..=column, letter);
    rows
}

fn top_closed() -> Vec<String> {
    with_cell(&BOTH_DOORS, [4, 0], "#")
}

fn document(rows: impl serde::Serialize, agent: &Value, episodes: usize, changes: Value) -> Value {
    json!({"world": {"rows": rows, "moves": 4}, "agent": agent, "horizon": 30, "episodes": episodes, "changes": changes})
}

fn report(document: Value) -> super::Report {
    Run::new(&testing::experiment(document)).finish().unwrap()
}

fn every_agent() -> Vec<Value> {
    let kinds = testing::agents_in(&json!({"rows": BOTH_DOORS, "moves": 4})).into_iter();
    kinds.chain([json!({"model": "learned"}), json!({"planner": "value-iteration"})]).collect()
}

fn moves(document: Value) -> Vec<String> {
    testing::steps(&testing::experiment(document))
        .iter()
        .map(|step| format!("{:?}", (&step.state, step.action, &step.next)))
        .collect()
}

#[test]
fn the_steps_before_a_change_never_depend_on_it() {
    for agent in every_agent() {
        let plain = moves(document(BOTH_DOORS, &agent, 8, json!([])));
        let change = json!([{"episode": 6, "world": {"rows": top_closed(), "move_noise": 0.2}, "agent": {"kind": "q-learning"}}]);
        let changed = moves(document(BOTH_DOORS, &agent, 8, change));
        assert_eq!(plain[..150], changed[..150], "{agent}");
        assert_ne!(plain[150..], changed[150..], "{agent}");
    }
}

#[test]
fn an_agent_that_learns_only_by_observing_cannot_tell_that_it_was_built_again() {
    for kind in
        ["random", "ucrl-fa", "ucrl-realtime", "ucrl-tabular", "q-learning", "net-q", "adaptive-q", "kernel-ucbvi"]
    {
        let mut noisy = document(BOTH_DOORS, &json!({"kind": kind}), 12, json!([]));
        noisy["world"]["move_noise"] = 0.1.into();
        let plain = report(noisy.clone());
        noisy["changes"] = json!([{"episode": 1}, {"episode": 4}, {"episode": 9, "world": {"moves": 4}}]);
        assert_eq!(report(noisy).digest, plain.digest, "{kind}");
    }
}

#[test]
fn the_sensor_does_not_see_a_door_close_from_afar() {
    for metric in ["sight-euclid", "euclid", "geodesic"] {
        for planner in ["search", "value-iteration"] {
            let run = |rows: Vec<String>| {
                let mut document = document(
                    BOTH_DOORS,
                    &json!({"planner": planner}),
                    9,
                    json!([{"episode": 9, "world": {"rows": rows}}]),
                );
                document["metric"] = json!({"kind": metric});
                testing::steps(&testing::experiment(document))[240..]
                    .iter()
                    .map(|step| step.state.clone())
                    .collect::<Vec<_>>()
            };
            let [unchanged, closed] = [with_cell(&BOTH_DOORS, [4, 0], "."), top_closed()].map(run);
            let parting = unchanged.iter().zip(&closed).position(|(a, b)| a != b).unwrap();
            assert_eq!(closed[parting - 1], [3.5, 0.5], "{metric}, {planner}: it must walk up to the door");
        }
    }
}

#[test]
fn metric_e3_goes_round_a_closed_door_and_regret_follows_the_optimum() {
    for model in ["sensor", "learned"] {
        let changes = json!([{"episode": 81, "world": {"rows": top_closed()}}]);
        let found = report(document(BOTH_DOORS, &json!({"model": model}), 90, changes));
        let optima = found.optima.unwrap();
        let closed = testing::experiment(document(top_closed(), &json!({}), 1, json!([]))).optimum().lower;
        assert_eq!((optima.len(), optima[79], optima[80]), (90, found.optimum.lower, closed));
        assert!(closed < optima[79] && found.returns[80] < closed, "{model}");
        assert_eq!([found.returns[79], found.returns[89]], [optima[79], closed], "{model}");
        let missed: f64 = optima.iter().zip(&found.returns).map(|(best, earned)| best - earned).sum();
        assert!((found.regret.unwrap() - missed).abs() < 1e-9);
    }
}

#[test]
fn the_later_experience_counts_also_when_the_world_changes_back() {
    let corridor = |letter| json!({"rows": with_cell(&["S...G", ".###.", "....."], [2, 0], letter)});
    let changes = json!([{"episode": 41, "world": corridor("#")}, {"episode": 61, "world": corridor(".")}, {"episode": 62, "world": corridor("#")}]);
    for agent in [
        json!({"model": "learned"}),
        json!({"kind": "e3"}),
        json!({"kind": "r-max"}),
        json!({"kind": "ucrl-fa"}),
        json!({"kind": "ucrl-tabular"}),
    ] {
        let found = report(document(&corridor(".")["rows"], &agent, 80, changes.clone()));
        let optima = found.optima.unwrap();
        assert_eq!(
            [found.returns[39], found.returns[59], found.returns[79]],
            [optima[39], optima[59], optima[79]],
            "{agent}"
        );
    }
}

#[test]
fn a_shortcut_out_of_sight_is_found_only_by_forgetting() {
    // The way round keeps well clear of where the wall opens.
    let closed =
        [".....#.....", ".....#.....", "S....#....G", ".####.####.", ".#########.", ".#########.", "..........."];
    let changes = json!([{"episode": 11, "world": {"rows": with_cell(&closed, [5, 2], ".")}}]);
    let best_after = |agent: Value| {
        let found = report(document(closed, &agent, 40, changes.clone()));
        found.returns[10..].iter().copied().fold(0.0, f64::max) / found.optima.unwrap()[39]
    };
    assert!(best_after(json!({})) < 0.7);
    assert_eq!(best_after(json!({"forget": 8})), 1.0);
}

#[test]
fn an_agent_that_forgets_acts_as_one_told_only_the_latest_episodes() {
    let experiment = testing::experiment(document(BOTH_DOORS, &json!({"kind": "ucrl-fa", "forget": 3}), 8, json!([])));
    let run = testing::finished(&experiment);
    let meter = crate::support::work::Meter::default();
    let mut agent = testing::fresh_agent(&experiment, &meter);
    let history = run.history();
    (4 * 30..7 * 30).for_each(|time| agent.observe(&history.experience(time), history.algorithm_step(time)));
    for step in &testing::steps(&experiment)[7 * 30..] {
        let now = history.moment(7 * 30 + step.step - 1);
        assert_eq!(meter.finish(agent.decide(now)).unwrap().action_values, step.q);
    }
}

#[test]
fn what_was_forgotten_stays_forgotten() {
    let changes = json!([{"episode": 11, "agent": {"forget": 2}}, {"episode": 15, "agent": {"forget": 0}}]);
    let experiment = testing::experiment(document(BOTH_DOORS, &json!({}), 30, changes));
    let rebuilds = [9, 10, 13, 14, 29].map(|episode| experiment.rebuild(episode));
    assert_eq!(
        rebuilds,
        [(0, 0), (10, 8), (13, 11), (14, 11), (14, 11)].map(|(episode, oldest_kept)| Rebuild { episode, oldest_kept })
    );
}

#[test]
fn any_agent_can_inherit_from_any_other() {
    let agents = every_agent();
    for (first, heir) in agents.iter().zip(agents.iter().cycle().skip(3)) {
        let mut heir = heir.clone();
        heir["kind"] = heir.get("kind").cloned().unwrap_or("metric-e3".into());
        assert_eq!(report(document(BOTH_DOORS, first, 6, json!([{"episode": 4, "agent": heir}]))).returns.len(), 6);
    }
    let handed = json!([{"episode": 301, "agent": {"kind": "ucrl-fa"}}]);
    let found = report(document(["S...", "....", "...G"], &json!({"kind": "random"}), 301, handed));
    assert_eq!(found.returns[300], found.optimum.lower);
}

#[test]
fn one_long_life_goes_on_from_where_it_is_unless_that_is_now_wall() {
    for (rows, position) in [(["S.G#"], 2.5), (["SG##"], 0.5)] {
        let agent = json!({"kind": "replay", "reset": false, "actions": [0, 0, 1, 1]});
        let changes = json!([{"episode": 2, "world": {"rows": rows}}]);
        let document =
            json!({"world": {"rows": ["S..G"], "moves": 4}, "agent": agent, "horizon": 2, "changes": changes});
        assert_eq!(testing::steps(&testing::experiment(document))[2].state, [position, 0.5]);
    }
}

#[test]
fn a_guest_agent_meets_the_changes_and_its_recording_does_too() {
    let changes = json!([{"episode": 2, "world": {"rows": top_closed()}, "agent": {"alpha": 3}}]);
    let experiment = testing::experiment(document(BOTH_DOORS, &json!({}), 2, changes));
    let (mut run, mut agent) = ExternalAgent::with_run(&experiment, Plugins::default()).unwrap();
    let start = agent.state_in(&run);
    run.run_to(29).unwrap();
    let end = agent.state_in(&run);
    assert_eq!(agent.distance(start, end), 9.0);
    run.step().unwrap();
    assert_eq!(agent.distance(start, end), 9.0);
    let state = agent.state_in(&run);
    assert_eq!(agent.distance(state, end), f64::INFINITY);
    run.run_to(60).unwrap();
    assert_eq!(agent.arrival_in(&run).0[0], 3.5);
    assert_eq!(testing::finished(&run.recording("Mine").unwrap()).digest(), run.digest());
}

fn any_edit() -> impl Strategy<Value = (&'static str, Value)> {
    prop_oneof![
        (1_usize..9, 0_usize..7)
            .prop_map(|(column, row)| ("world.rows", json!(with_cell(&BOTH_DOORS, [column, row], "#")))),
        Just(("world.move_noise", json!(0.1))),
        Just(("metric.kind", json!("euclid"))),
        (0..4).prop_map(|episodes| ("agent.forget", json!(episodes))),
        prop::sample::select(vec!["metric-e3", "ucrl-fa", "q-learning", "e3"])
            .prop_map(|kind| ("agent.kind", json!(kind))),
    ]
}

proptest! {
    #![proptest_config(testing::cases(40))]

    #[test]
    fn a_branched_run_is_the_run_of_its_link(edits in prop::collection::vec((any_edit(), 1_usize..6, 0_usize..130), 1..4), seed: u32) {
        let world = json!({"rows": BOTH_DOORS, "moves": 4, "reward_noise": f64::from(seed % 2) / 2.0});
        let mut experiment = testing::experiment(json!({"world": world, "agent": {"kind": "ucrl-fa"}, "horizon": 14, "episodes": 8, "seed": seed}));
        let mut run = Run::new(&experiment);
        for ((path, value), after, steps) in edits {
            while run.history().len() < steps && !run.is_finished() {
                run.advance(steps).unwrap();
            }
            let edited = experiment.with_after(after, path, &value.to_string()).unwrap().unwrap();
            experiment = edited.with("episodes", "8").unwrap();
            run = run.branched(&experiment);
        }
        while !run.is_finished() {
            run.advance(usize::MAX).unwrap();
        }
        let afresh = testing::finished(&Experiment::from_link(&experiment.to_link()).unwrap());
        prop_assert_eq!((run.digest(), run.history().cover_size()), (afresh.digest(), afresh.history().cover_size()));
    }
}

#[test]
fn a_branch_keeps_the_episodes_before_it() {
    let experiment = testing::experiment(document(BOTH_DOORS, &json!({}), 8, json!([])));
    for after in [3, 8] {
        let edited = experiment.with_after(after, "world.rows", &json!(top_closed()).to_string()).unwrap().unwrap();
        assert_eq!(testing::finished(&experiment).branched(&edited).history().len(), 30 * after);
    }
}

#[test]
fn an_agent_with_levels_takes_over_continuous_actions() {
    for kind in ["q-learning", "net-q", "kernel-ucbvi"] {
        let changes = json!([{"episode": 200, "agent": {"kind": kind}}, {"episode": 300, "agent": {"levels": 5}}]);
        let returns = report(json!({"world": {"kind": "oil"}, "episodes": 600, "changes": changes})).returns;
        assert!(returns[550..].iter().sum::<f64>() / 50.0 > 4.0, "{kind}");
    }
}

#[test]
fn a_wall_on_visited_ground_takes_work_in_proportion_to_the_run() {
    for agent in testing::agents_in(&json!({"rows": ["S...G", "....."], "moves": 4})) {
        let distances = |episodes: usize| {
            let changes = json!([{"episode": episodes, "world": {"rows": ["S.#.G", "....."]}}]);
            testing::finished(&testing::experiment(document(["S...G", "....."], &agent, episodes, changes)))
                .metric
                .calls()
        };
        let (short, long) = (distances(200), distances(800));
        // The square would be 16 times.
        assert!(long <= 7 * short, "{agent}: {short} and then {long}");
    }
}

#[test]
fn defaults_follow_a_change_and_chosen_settings_do_not() {
    let slip = json!([{"episode": 2, "world": {"slip": 0.2}}, {"episode": 4, "world": {"slip": 0}}]);
    let planners = |experiment: &Experiment| -> Vec<_> {
        experiment.phases().map(|phase| phase.document()["agent"]["planner"].clone()).collect()
    };
    let usual = testing::experiment(document(BOTH_DOORS, &json!({}), 5, slip.clone()));
    let chosen = testing::experiment(document(BOTH_DOORS, &json!({"planner": "search"}), 5, slip.clone()));
    let other = testing::experiment(document(BOTH_DOORS, &json!({"kind": "ucrl-fa"}), 5, slip.clone()));
    let edited = [other.with("agent.kind", "\"metric-e3\""), usual.first_phase().with("changes", &slip.to_string())];
    for following in edited.map(Result::unwrap).iter().chain([&usual]) {
        assert_eq!(planners(following), ["search", "value-iteration", "search"]);
    }
    assert_eq!(planners(&chosen.with("seed", "2").unwrap()), ["search"; 3]);
    for experiment in [usual, chosen] {
        assert_eq!(planners(&Experiment::from_link(&experiment.to_link()).unwrap()), planners(&experiment));
        assert!(crate::study::Study::of(&experiment).unwrap().experiment(0).unwrap().has_same_run(&experiment));
    }
    let narrower = json!([{"episode": 2, "world": {"lambda": 50}}]);
    let oil = testing::experiment(json!({"world": {"kind": "oil"}, "changes": narrower}));
    let alone = testing::experiment(json!({"world": {"kind": "oil", "lambda": 50}}));
    assert_eq!(oil.phase(1).document()["agent"], alone.document()["agent"]);
}

#[test]
fn the_step_before_a_change_is_told_in_its_own_embedding() {
    let changes = json!([{"episode": 2, "world": {"ambient": 5}}]);
    let document = json!({"world": {"kind": "smooth"}, "agent": {"kind": "random"}, "horizon": 2, "episodes": 2, "changes": changes});
    let experiment = testing::experiment(document);
    let expected = [[2, 2], [2, 2], [5, 5], [5, 5]];
    let traced: Vec<_> = testing::steps(&experiment).iter().map(|step| [step.state.len(), step.next.len()]).collect();
    assert_eq!(traced, expected);
    let (mut run, mut agent) = ExternalAgent::with_run(&experiment, Plugins::default()).unwrap();
    let told = expected.map(|_| {
        let state = agent.state_in(&run);
        let width = |state| agent.metric_and_features().coordinates(state).len();
        let before = width(state);
        run.step().unwrap();
        [before, width(agent.arrival_in(&run))]
    });
    assert_eq!(told, expected);
}
