//! Each example makes the point that it claims, and its link still gives the run that it always did.

use sightline::{EXAMPLES, Example, Experiment, Report, Run};

fn run(experiment: &Experiment) -> Report {
    Run::new(experiment).finish().unwrap()
}

fn example(name: &str) -> Report {
    run(&Example::named(name).unwrap().experiment())
}

fn last_share(report: &Report) -> f64 {
    report.returns.last().unwrap() / report.optimum.upper
}

fn escapes(report: &Report) -> usize {
    report.exploration.as_ref().unwrap().escapes
}

#[test]
fn metric_e3_halts_at_the_optimum_where_chance_earns_nothing() {
    let gallery = example("gallery");
    let chance = example("random-walk");
    assert!(gallery.exploration.as_ref().unwrap().halted_after.is_some() && last_share(&gallery) > 0.999);
    assert!(chance.regret.unwrap() > 0.99 * 100.0 * chance.optimum.lower && chance.cover_size < gallery.cover_size / 2);
}

#[test]
fn cost_follows_the_cover_and_not_the_states() {
    let usual = escapes(&example("gallery"));
    assert!(escapes(&example("line-of-sight")) < usual / 2);
    assert!(escapes(&example("small-steps")) < usual * 3 / 2);
}

#[test]
fn one_life_halts_and_has_no_regret() {
    let report = example("one-life");
    assert!(report.regret.is_none() && report.exploration.unwrap().halted_after.is_some());
}

#[test]
fn ucrl_fa_is_as_good_as_its_metric() {
    assert!(last_share(&example("optimism")) > 0.99);
    assert!(last_share(&example("table")) > 0.999);
    assert_eq!(last_share(&example("nothing-near")), 0.0);
    let leaky = Example::named("leaky-metric").unwrap().experiment();
    assert!(last_share(&run(&leaky)) + 0.1 < last_share(&run(&leaky.with("metric.kind", "\"sight-euclid\"").unwrap())));
}

#[test]
fn learning_at_once_costs_less_than_waiting_for_the_episodes_end() {
    let at_once = Example::named("real-time").unwrap().experiment();
    let [at_once, waiting] = [&at_once, &at_once.with("agent.kind", "\"ucrl-fa\"").unwrap()].map(run);
    assert!(last_share(&at_once) > 0.99 && at_once.regret.unwrap() < 0.6 * waiting.regret.unwrap());
}

#[test]
fn every_model_and_planner_solves_its_example() {
    for name in ["skier", "learned", "noisy-ground", "fading-sight", "sparse-sampling", "policy-iteration"] {
        let report = example(name);
        let horizon = report.steps / report.returns.len();
        let later = &report.returns[report.exploration.unwrap().halted_after.expect("a halt") / horizon..];
        let mean = later.iter().sum::<f64>() / later.len() as f64;
        assert!(mean > 0.9 * report.optimum.lower, "{name}: {mean}");
    }
    assert_eq!(last_share(&example("wrong-model")), 0.0);
}

/// The paper's headline, with steps and squares a quarter as long and a horizon four times as long.
#[test]
fn a_finer_world_costs_classic_e3_its_squares_and_metric_e3_next_to_nothing() {
    let unknown_visits = |name| {
        let exploration = example(name).exploration.unwrap();
        assert!(exploration.halted_after.is_some(), "{name}");
        exploration.unknown_visits
    };
    assert!(unknown_visits("grid-fine") > 10 * unknown_visits("grid-coarse"));
    assert!(unknown_visits("cover-fine") < 2 * unknown_visits("cover-coarse"));
}

#[test]
fn each_oracle_does_on_oil_what_its_caption_says() {
    assert!(last_share(&example("oil")) > 0.99 && last_share(&example("oil-penalised")) > 0.99);
    assert!(last_share(&example("oil-overconfident")) < 0.7);
    let spline = example("oil-spline");
    assert!(spline.returns.iter().rev().take(20).all(|earned| (0.8..0.99).contains(&(earned / spline.optimum.upper))));
}

#[test]
fn regret_follows_the_intrinsic_dimension_and_not_the_ambient_one() {
    let [one, two, three, four, bent] =
        ["smooth-1", "smooth-2", "smooth-3", "smooth-4", "smooth-2-in-100"].map(|name| example(name).regret.unwrap());
    assert!(two > 1.5 * one && three > 1.5 * two && four > 1.5 * three && four > 10.0 * one);
    assert!((bent / two - 1.0).abs() < 0.25, "{bent} against {two}");
}

#[test]
fn optimism_is_quick_in_the_listed_worlds() {
    let episodes_that_lose = |name| {
        let report = example(name);
        assert!(last_share(&report) > 1.0 - 1e-6, "{name}");
        report.returns.iter().rposition(|earned| report.optimum.upper - earned > 1e-4).unwrap() + 1
    };
    assert!(episodes_that_lose("deep-sea") < 100 && episodes_that_lose("linear") <= 8);
}

#[test]
fn the_car_and_the_pendulum_reach_the_top_and_stay() {
    for name in ["mountain-car", "pendulum", "pendulum-e3"] {
        let experiment = Example::named(name).unwrap().experiment();
        let mut run = Run::new(&experiment);
        let rewards: Vec<_> = std::iter::from_fn(|| run.step().unwrap()).map(|step| step.reward).collect();
        // Only the flag pays the car, and 0.99 needs the pendulum within 23° of upright.
        assert!(rewards.iter().rev().take(3).all(|&reward| reward > 0.99), "{name}");
        assert!(rewards[experiment.horizon() - 1] < 0.99, "{name} has nothing to learn");
    }
}

#[test]
fn a_free_heading_comes_near_the_optimum() {
    let report = example("any-heading");
    assert!(*report.returns.last().unwrap() > 0.95 * report.optimum.lower);
}

#[test]
fn every_agent_that_explores_solves_the_listed_worlds_by_default() {
    for world in ["tree", "deep-sea", "linear"] {
        for agent in ["metric-e3", "e3", "r-max", "ucrl-fa", "ucrl-tabular"] {
            let document = format!(r#"{{"world": {{"kind": "{world}"}}, "agent": {{"kind": "{agent}"}}}}"#);
            assert!(last_share(&run(&Experiment::from_json(&document).unwrap())) > 0.999, "{agent} in {world}");
        }
    }
}

#[test]
fn sampling_beats_optimism_among_arms_and_in_the_river() {
    let regret = |name| example(name).expected_regret.unwrap();
    assert!(regret("thompson") < regret("ucb") / 2.0 && regret("river-psrl") < regret("river-ucbvi"));
    for name in ["river-ucbvi", "frozen-lake", "lsvi-ucb"] {
        let report = example(name);
        let of_earning_nothing = report.optimum.lower * report.returns.len() as f64;
        assert!(report.expected_regret.unwrap() < of_earning_nothing / 3.0, "{name}");
    }
}

#[test]
fn counting_works_only_where_states_come_again() {
    let scattered = Example::named("counting-fails").unwrap().experiment();
    assert!(last_share(&run(&scattered)) < 0.1 && last_share(&run(&scattered.with("world.moves", "4").unwrap())) > 0.9);
}

/// The returns from the first change on, as shares of the optimum.
fn shares_after_change(name: &str) -> Vec<f64> {
    let experiment = Example::named(name).unwrap().experiment();
    let document: serde_json::Value = serde_json::from_str(&experiment.to_json()).unwrap();
    let before = document["changes"][0]["episode"].as_u64().unwrap() as usize - 1;
    let Report { returns, optima, .. } = run(&experiment);
    returns.iter().zip(optima.unwrap()).skip(before).map(|(earned, best)| earned / best).collect()
}

#[test]
fn bad_news_is_found_and_good_news_only_by_forgetting() {
    let closed = shares_after_change("door-closes");
    assert!(closed[0] < 0.9 && closed[1..].iter().all(|&share| share > 0.999));
    assert!(shares_after_change("shortcut").iter().all(|&share| share < 0.7));
    assert!(shares_after_change("goal-moves").iter().all(|&share| share == 0.0));
    let forgetful = shares_after_change("forgetting");
    let found = forgetful.iter().position(|&share| share > 0.999).unwrap();
    assert!(forgetful[found..].contains(&0.0));
}

#[test]
fn a_walkers_experience_brings_the_first_reward_sooner() {
    let wait = |returns: &[f64]| returns.iter().position(|&earned| earned > 0.0).unwrap();
    assert!(2 * wait(&shares_after_change("hand-over")) < wait(&example("optimism").returns));
}

/// `links.tsv` only grows: a line in it stands for links that people have stored.
#[test]
fn stored_links_replay_bit_for_bit() {
    let stored: Vec<Vec<_>> = include_str!("../links.tsv").lines().map(|line| line.split('\t').collect()).collect();
    for line in &stored {
        let mut run = Run::new(&Experiment::from_link(line[2]).unwrap());
        while run.step().unwrap().is_some() {}
        assert_eq!(run.digest(), line[1], "{}", line[0]);
    }
    assert!(EXAMPLES.iter().all(|example| stored.iter().any(|line| line[0] == example.name)));
}

#[test]
fn the_textbooks_examples_show_what_they_say() {
    let late = |report: &Report| report.measures["final_return"].value;
    let beside = |name: &str| {
        let experiment = Example::named(name).unwrap().experiment();
        let document: serde_json::Value = serde_json::from_str(&experiment.to_json()).unwrap();
        run(&experiment.with("agent", &document["view"]["beside"]["agent"].to_string()).unwrap())
    };
    assert!(late(&beside("cliff")) > late(&example("cliff")) + 10.0);
    assert!(late(&example("dyna-shortcut")) > 1.3 * late(&beside("dyna-shortcut")));
    assert!(example("four-by-three").measures["best_action"].value > 0.9);
    let lost = &example("epsilon-greedy").curves()["expected_regret"];
    // A tenth of the pulls are at random, and such a pull loses about 1.3 in this bandit.
    assert!(lost[999] - lost[799] > 0.5 * 0.1 * 1.3 * 200.0);
    assert!(
        sightline::study::Study::from_json(Example::named("testbed").unwrap().study().unwrap()).unwrap().runs().len()
            == 6000
    );
}
