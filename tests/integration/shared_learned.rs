//! The learned model, with its defaults, in the public mazes of `../shared`. Prints the figures of docs/results.md.
//! `SEEDS=3` repeats each maze on three seeds.

use std::path::Path;

use rayon::prelude::*;
use serde_json::Value;
use sightline::{Experiment, Run};

const MAX_SIDE: usize = 41;

fn real_mazes() -> Vec<(String, Experiment)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/mazes");
    let listed = std::fs::read_to_string(folder.join("EXPECTED.tsv")).unwrap();
    let lines = listed.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>());
    let small = lines.filter(|fields| fields[1..3].iter().all(|side| side.parse::<usize>().unwrap() <= MAX_SIDE));
    let import = |file: &str| crate::common::json_of(&["import", folder.join(file).to_str().unwrap()], &Value::Null);
    small.map(|fields| (fields[0].into(), Experiment::from_json(&import(fields[0]).to_string()).unwrap())).collect()
}

#[test]
#[ignore = "needs ../shared"]
fn it_ends_near_the_optimum_of_every_solvable_real_maze() {
    let seeds: u32 = std::env::var("SEEDS").map_or(1, |seeds| seeds.parse().unwrap());
    let mazes: Vec<_> = real_mazes().into_iter().filter(|(_, maze)| maze.optimum().upper > 0.0).collect();
    assert!(mazes.len() > 20);
    let cases: Vec<_> = mazes.iter().flat_map(|maze| (1..=seeds).map(move |seed| (maze, seed))).collect();
    let outcome = |((file, maze), seed): (&(String, Experiment), u32)| {
        let learned = maze.with("agent.model", "\"learned\"").unwrap().with("seed", &seed.to_string()).unwrap();
        let report = Run::new(&learned).finish().unwrap();
        let share = report.returns.last().unwrap() / report.optimum.upper;
        let halt = report.exploration.unwrap().halted_after.map(|steps| steps / learned.horizon());
        println!("{file}, seed {seed}: halt {halt:?} of {} episodes, share {share:.3}", learned.episodes());
        (halt, share)
    };
    let results: Vec<_> = cases.into_par_iter().with_max_len(1).map(outcome).collect();
    let shares = || results.iter().map(|result| result.1);
    let mean = shares().sum::<f64>() / results.len() as f64;
    let lowest = shares().fold(1.0, f64::min);
    let latest = results.iter().map(|result| result.0.expect("a halt")).max().unwrap();
    println!("{} real mazes: latest halt {latest}, mean share {mean:.4}, lowest {lowest:.4}", mazes.len());
    assert!(lowest > 0.85);
}
