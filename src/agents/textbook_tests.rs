//! The agents for bandits, tables and features, against their theorems and against figures from other code.

use std::f64::consts::PI;

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::agent::Trajectory;
use crate::agent::{Belief, Spread};
use crate::space::Pair;
use crate::support::random::{Random, Stream};
use crate::support::work::Meter;
use crate::{Experiment, Run, testing};

/// The mean, and its standard error.
fn mean_expected_regret(world: &Value, agent: &str, episodes: usize, seeds: u32) -> [f64; 2] {
    let regret = |seed| {
        let document = json!({"world": world, "agent": {"kind": agent}, "episodes": episodes, "seed": seed});
        Run::new(&testing::experiment(document)).finish().unwrap().expected_regret.unwrap()
    };
    mean_and_error(&(1..=seeds).map(regret).collect::<Vec<_>>())
}

fn mean_and_error(values: &[f64]) -> [f64; 2] {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    [mean, (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0) / count).sqrt()]
}

/// The references are from independent prototypes: a mean, the standard deviation of one run, and the number of runs.
/// `SEEDS=200` gives the figures of docs/results.md.
#[test]
fn the_defaults_give_the_reference_regrets() {
    let seeds = std::env::var("SEEDS").map_or(60, |seeds| seeds.parse().unwrap());
    let bandit = json!({"kind": "bandit", "means": [0.9, 0.8, 0.7, 0.5, 0.3]});
    let river = json!({"kind": "river-swim"});
    let cases = [
        (&bandit, "ucb", 10_000, [212.0, 22.0, 200.0]),
        (&bandit, "thompson", 10_000, [25.0, 9.0, 200.0]),
        (&river, "psrl", 1000, [50.0, 5.0, 8.0]),
        (&river, "ucbvi", 1000, [83.0, 6.0, 8.0]),
    ];
    let agrees = |(world, agent, episodes, [reference, deviation, runs]): (&Value, &str, usize, [f64; 3])| {
        let [mean, error] = mean_expected_regret(world, agent, episodes, seeds);
        println!("{agent}: {mean:.1} ± {:.1}, against {reference}", error * f64::from(seeds).sqrt());
        // Three standard errors of the difference, and the reference's rounding.
        (mean - reference).abs() < 3.0 * error.hypot(deviation / runs.sqrt()) + 0.5
    };
    assert_eq!(cases.map(agrees), [true; 4]);
}

/// Before each episode: what a second agent believes of these pairs.
fn beliefs_over_time(experiment: &Experiment, pairs: &[Pair]) -> Vec<Vec<Belief>> {
    let run = testing::finished(experiment);
    let history = run.history();
    let meter = Meter::default();
    let mut agent = testing::fresh_agent(experiment, &meter);
    let mut beliefs = Vec::new();
    for time in 0..history.len() {
        if time % experiment.horizon() == 0 {
            beliefs.push(meter.finish(agent.beliefs(history.moment(time), pairs)).unwrap().each);
        }
        agent.observe(&history.experience(time), history.algorithm_step(time));
    }
    beliefs
}

fn pairs_at_start(experiment: &Experiment) -> Vec<Pair> {
    let world = experiment.world();
    world.space().moves(0).into_iter().map(|action| Pair::new(world.start(), action)).collect()
}

/// Whether some Q at the start is ever below Q*.
fn loses_optimism(experiment: &Experiment) -> bool {
    let pairs = pairs_at_start(experiment);
    let truth = testing::values(experiment);
    let is_below = |(&pair, belief): (&Pair, &Belief)| belief.value < truth.q_value(pair, experiment.horizon()) - 1e-9;
    beliefs_over_time(experiment, &pairs).iter().any(|beliefs| pairs.iter().zip(beliefs).any(is_below))
}

#[test]
fn the_checks_of_optimism_fail_without_a_bonus() {
    for (world, agent) in [
        ("bandit", json!({"kind": "ucb", "bonus": 0})),
        ("bandit", json!({"kind": "ucbvi", "bonus": 0})),
        ("linear", json!({"kind": "lsvi-ucb", "beta": 0})),
    ] {
        let run = |seed| {
            testing::experiment(json!({"world": {"kind": world}, "agent": agent, "episodes": 200, "seed": seed}))
        };
        assert!((1..=5).any(|seed| loses_optimism(&run(seed))), "{agent}");
    }
}

#[test]
fn the_chart_shows_the_very_values_that_the_agent_acted_on() {
    for (world, agent) in
        [("bandit", "ucb"), ("bandit", "thompson"), ("mdp", "ucbvi"), ("mdp", "psrl"), ("linear", "lsvi-ucb")]
    {
        let experiment =
            testing::experiment(json!({"world": {"kind": world}, "agent": {"kind": agent}, "episodes": 20}));
        let first_steps = testing::steps(&experiment).into_iter().step_by(experiment.horizon());
        let believed = beliefs_over_time(&experiment, &pairs_at_start(&experiment));
        // UCB1 pulls each arm once before it has any bounds.
        for (step, beliefs) in first_steps.zip(believed).skip(5) {
            assert_eq!(step.q, beliefs.iter().map(|belief| belief.value).collect::<Vec<_>>(), "{agent}");
        }
    }
}

#[test]
fn gamma_and_beta_draws_have_the_right_means_and_variances() {
    let mut random = Random::new(1, Stream::Measurement);
    let mut check = |mean: f64, variance: f64, draw: &dyn Fn(&mut Random) -> f64| {
        let draws: Vec<_> = (0..40_000).map(|_| draw(&mut random)).collect();
        let squares: Vec<_> = draws.iter().map(|draw| (draw - mean).powi(2)).collect();
        for ([found, error], wanted) in [(mean_and_error(&draws), mean), (mean_and_error(&squares), variance)] {
            assert!((found - wanted).abs() < 4.0 * error, "{found} ± {error} against {wanted}");
        }
    };
    for shape in [0.01, 1.0 / 6.0, 0.9, 1.0, 2.5, 1000.0] {
        check(shape, shape, &|random| random.gamma(shape));
    }
    for [a, b] in [[1.0, 1.0], [9.0, 2.0], [1.5, 400.0]] {
        check(a / (a + b), a * b / ((a + b) * (a + b) * (a + b + 1.0)), &|random| random.beta(a, b));
    }
}

proptest! {
    #![proptest_config(testing::cases(30))]

    /// After t pulls an interval misses to one side with a chance of at most t⁻⁴ for each count of its own pulls, so t⁻³
    /// in all. From t = 20 on, that sums to 0.0013 for each side of each arm. The seeds are fixed, and none should miss.
    #[test]
    fn ucb1s_intervals_hold_the_means_and_its_regret_is_within_the_bound(means in prop::collection::vec(0.0..1.0_f64, 2..6), seed: u32) {
        let experiment = testing::experiment(json!({"world": {"kind": "bandit", "means": means}, "episodes": 2000, "seed": seed}));
        for beliefs in &beliefs_over_time(&experiment, &pairs_at_start(&experiment))[20..] {
            for (belief, mean) in beliefs.iter().zip(&means) {
                let Spread::Interval { lower, .. } = belief.spread else { panic!("not an interval") };
                prop_assert!((lower..=belief.value).contains(mean));
            }
        }
        let best = means.iter().copied().fold(0.0, f64::max);
        let gaps = means.iter().map(|mean| best - mean).filter(|&gap| gap > 0.0);
        let bound: f64 = gaps.map(|gap| 8.0 * 2000_f64.ln() / gap + (1.0 + PI * PI / 3.0) * gap).sum();
        prop_assert!(Run::new(&experiment).finish().unwrap().expected_regret.unwrap() <= bound);
    }

    #[test]
    fn lsvi_ucb_stays_optimistic_and_its_regret_flattens(features in 4..12, actions in 8..48, seed: u32) {
        let world = json!({"kind": "linear", "features": features, "actions": actions});
        let experiment = testing::experiment(json!({"world": world, "agent": {"kind": "lsvi-ucb"}, "episodes": 1000, "seed": seed}));
        let report = Run::new(&experiment).finish().unwrap();
        let lost = |returns: &[f64]| returns.iter().map(|earned| report.optimum.lower - earned).sum::<f64>();
        // Regret that grew like √K would lose a sixth as much in the last hundred episodes as in the first.
        prop_assert!(lost(&report.returns[900..]) < lost(&report.returns[..100]) / 6.0);
        prop_assert!(!loses_optimism(&experiment.with("episodes", "100").unwrap()));
    }
}

proptest! {
    #![proptest_config(testing::cases(6))]

    /// The theorem lets a share δ of runs fail, which here is 0.006 of them. The bonus falls below the cap only after some
    /// 200,000 visits to a pair, so the runs are long, and the test checks that it has.
    #[test]
    fn the_papers_ucbvi_stays_optimistic(world in testing::any_mdp(2..3, 0.2), seed: u32) {
        let agent = json!({"kind": "ucbvi", "form": "paper", "delta": 0.001});
        let experiment = testing::experiment(json!({"world": world, "agent": agent, "horizon": 2, "episodes": 500_000, "seed": seed}));
        let run = testing::finished(&experiment);
        let history = run.history();
        let truth = testing::values(&experiment);
        // Q at the chosen action is the agent's V, and the log keeps it to seven digits.
        let is_optimistic = |time: usize| history.chosen_q(time) >= truth.at_most(history.moment(time).state, 2 - time % 2) - 1e-6;
        prop_assert!((0..history.len()).all(is_optimistic));
        prop_assert!(history.chosen_q(history.len() - 2) < 2.0);
    }
}
