//! The learned model, with its defaults, in mazes whose corridors are one cell wide.

use rayon::prelude::*;
use serde_json::json;
use sightline::Recipe;
use sightline::{Experiment, Run};

/// The episodes before the halt, and the last episode's share of the optimum.
fn halt_and_share(experiment: &Experiment) -> (usize, f64) {
    let report = Run::new(experiment).finish().unwrap();
    let halted_after = report.exploration.unwrap().halted_after.unwrap_or_else(|| panic!("{}", experiment.to_json()));
    (halted_after / experiment.horizon(), report.returns.last().unwrap() / report.optimum.upper)
}

#[test]
fn it_finds_the_way_round_a_hairpin_at_any_step() {
    for world in [json!({}), json!({"moves": 4}), json!({"moves": 4, "step": 0.5}), json!({"moves": 4, "step": 0.25})] {
        let mut document = json!({"world": world, "agent": {"model": "learned"}});
        document["world"]["rows"] = json!(["S..", "##.", "G.."]);
        let (_, share) = halt_and_share(&Experiment::from_json(&document.to_string()).unwrap());
        assert!(share > 0.85, "{document}: {share}");
    }
}

/// Prints the figures of docs/results.md.
#[test]
fn it_ends_near_the_optimum_of_twenty_generated_mazes() {
    let patterns = ["perfect", "braided", "rooms", "spiral", "scattered"];
    let cases: Vec<_> = patterns.into_iter().flat_map(|pattern| (1..=4).map(move |seed| (pattern, seed))).collect();
    let results: Vec<_> = cases
        .into_par_iter()
        .map(|(pattern, seed)| {
            let recipe = Recipe { pattern: pattern.into(), width: 21, height: 15, corridor: 1, seed };
            let experiment = recipe.experiment().unwrap();
            let learned = experiment.with("agent.model", "\"learned\"").unwrap();
            let (halt, share) = halt_and_share(&learned.with("seed", &seed.to_string()).unwrap());
            assert!(share > 0.85, "{pattern}, seed {seed}: {share}");
            (halt, share)
        })
        .collect();
    let latest = results.iter().map(|result| result.0).max().unwrap();
    let shares = || results.iter().map(|result| result.1);
    let mean = shares().sum::<f64>() / results.len() as f64;
    println!("generated: latest halt {latest}, mean share {mean:.4}, lowest {:.4}", shares().fold(1.0, f64::min));
}
