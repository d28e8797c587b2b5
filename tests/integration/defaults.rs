//! At their defaults, agents learn the worlds that they are made for. Elsewhere, the advice offers something that does.

use rayon::prelude::*;
use serde_json::{Value, json};
use sightline::{Advice, Experiment, Run};

const ROOMS: [&str; 4] = ["S..#..G", "...#...", ".......", "...#..."];

fn experiment(document: &Value) -> Experiment {
    Experiment::from_json(&document.to_string()).unwrap()
}

/// The share of the optimum that the last fifth of the episodes earned, and the advice.
fn ending(experiment: &Experiment) -> (f64, Option<Advice>) {
    let mut run = Run::new(experiment);
    while run.step().unwrap().is_some() {}
    let (report, advice) = run.report_with_advice();
    let late = &report.returns[report.returns.len() * 4 / 5..];
    (late.iter().sum::<f64>() / late.len() as f64 / report.optimum.lower, advice)
}

fn mean_share(world: &Value, agent: &Value, seeds: u32) -> f64 {
    let share = |seed| ending(&experiment(&json!({"world": world, "agent": agent, "seed": seed}))).0;
    (1..=seeds).into_par_iter().map(share).sum::<f64>() / f64::from(seeds)
}

#[test]
fn agents_learn_the_worlds_that_they_are_made_for() {
    let kind = |name: &str| json!({"kind": name});
    let learned = json!({"kind": "metric-e3", "model": "learned"});
    let counting = vec![kind("r-max"), kind("e3"), kind("q-learning"), kind("metric-e3"), learned.clone()];
    let cases = [
        (kind("river-swim"), counting.clone()),
        (kind("mdp"), counting.clone()),
        (kind("bandit"), counting),
        (kind("linear"), vec![kind("q-learning")]),
        (kind("smooth"), ["r-max", "q-learning", "kernel-ucbvi", "metric-e3"].map(kind).into()),
        (kind("smooth"), vec![learned.clone()]),
        (json!({"rows": ROOMS, "moves": 4}), vec![kind("kernel-ucbvi")]),
        (json!({"rows": ROOMS, "moves": 4, "slip": 0.2}), vec![learned, kind("kernel-ucbvi")]),
    ];
    for (world, agents) in cases {
        for agent in agents {
            let share = mean_share(&world, &agent, 4);
            assert!(share > 0.7, "{agent} earns {share} in {world}");
        }
    }
    // No net does better there: a finer one is too slow, and a coarser one lumps together what differs.
    assert!(mean_share(&kind("smooth"), &kind("net-q"), 8) > 0.5);
}

#[test]
fn an_experiment_that_names_no_agent_gets_one_that_suits() {
    let kinds = sightline::registry::world_names().into_iter().filter(|&name| name != "maze");
    let mazes = [json!({"rows": ROOMS, "slip": 0.2, "moves": 4}), json!({"rows": ROOMS, "reward_noise": 0.5})];
    for world in kinds.map(|kind| json!({"kind": kind})).chain(mazes) {
        let (share, advice) = ending(&experiment(&json!({"world": world})));
        assert!(share > 0.8 && advice.is_none(), "{world}: {share}, {advice:?}");
    }
}

#[test]
fn settings_without_a_kind_are_still_those_of_ucrl_fa() {
    let title = |agent: Value| experiment(&json!({"world": {"kind": "ambulance"}, "agent": agent})).title();
    assert!(title(json!({"lipschitz": 3})).starts_with("UCRL-FA") && title(json!({})).starts_with("Kernel-UCBVI"));
}

#[test]
fn an_agent_that_assumes_no_chance_says_so_and_its_offer_learns() {
    let slippery = json!({"rows": ROOMS, "moves": 4, "slip": 0.2});
    let river = json!({"kind": "river-swim"});
    let cases = [
        (&slippery, json!({"kind": "ucrl-fa"})),
        (&slippery, json!({"kind": "ucrl-tabular"})),
        (&slippery, json!({"planner": "search"})),
        (&river, json!({"kind": "ucrl-fa"})),
        (&river, json!({"kind": "r-max", "m": 1})),
        (&river, json!({"kind": "q-learning", "rate": 1})),
    ];
    for (world, agent) in cases {
        let unsuited = experiment(&json!({"world": world, "agent": agent}));
        let Advice { text, offer, .. } = ending(&unsuited).1.unwrap();
        let caution = Run::new(&unsuited).report().caution.unwrap();
        assert!(caution.contains("depend on chance") && text.ends_with(&caution), "{text}");
        let offer = offer.unwrap();
        let (share, advice) = ending(&unsuited.with(&offer.path, &offer.value.to_string()).unwrap());
        assert!(share > 0.7 && advice.is_none(), "{agent} with {offer:?}: {share}, {advice:?}");
    }
}

#[test]
fn forgetting_is_blamed_and_not_the_number_of_episodes() {
    let rows = ["S....#....", ".....#....", "..........", ".....#...G"];
    for kind in ["q-learning", "r-max", "e3", "kernel-ucbvi"] {
        let forgetful = experiment(&json!({"world": {"rows": rows}, "agent": {"kind": kind, "forget": 2}}));
        let offer = ending(&forgetful).1.unwrap().offer.unwrap();
        assert_eq!(offer.path, "agent.forget", "{kind}");
        assert!(ending(&forgetful.with(&offer.path, &offer.value.to_string()).unwrap()).0 > 0.3, "{kind}");
    }
}

#[test]
fn in_a_bandit_random_pulls_beat_pure_greed() {
    let regret = |dither: f64| {
        let agent = json!({"kind": "q-learning", "plain": true, "epsilon": dither, "discount": 0.9});
        let of_seed = |seed: u32| {
            let document = json!({"world": {"kind": "bandit"}, "agent": agent, "episodes": 2000, "seed": seed});
            Run::new(&experiment(&document)).finish().unwrap().expected_regret.unwrap()
        };
        (1..=40).map(of_seed).sum::<f64>() / 40.0
    };
    let (greedy, exploring) = (regret(0.0), regret(0.1));
    assert!(exploring < 0.6 * greedy, "{exploring} and {greedy}");
}
