//! Experiments that mix every kind of world, metric and agent with noise and changes. The kinds and their fields come
//! from the registry, so a new kind joins by itself.

mod drawing;
mod plain_optimum;

use std::collections::BTreeSet;
use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::json;

use super::Run;
use crate::experiment::Experiment;
use crate::support::random::Random;
use crate::{registry, testing};

/// `MIXED=5000` tries that many instead.
fn experiments() -> Vec<Experiment> {
    let count = std::env::var("MIXED").map_or(600, |count| count.parse().unwrap());
    (0..count).map(drawing::experiment).collect()
}

/// A run may stop with a message, as PSRL does past its limit on states.
fn digest(experiment: &Experiment) -> String {
    let run = std::panic::AssertUnwindSafe(|| {
        let mut run = Run::new(experiment);
        while matches!(run.step(), Ok(Some(_))) {}
        run.digest()
    });
    std::panic::catch_unwind(run).unwrap_or_else(|_| panic!("the run panicked: {}", experiment.to_json()))
}

#[test]
fn overflow_is_checked() {
    let one = std::hint::black_box(1_usize);
    assert!(std::panic::catch_unwind(|| one - 2 * one).is_err(), "these tests need a build with overflow checks");
}

#[test]
fn every_kind_is_drawn() {
    let mut drawn = BTreeSet::new();
    for experiment in experiments() {
        let document = experiment.document();
        drawn.extend(["world", "metric", "agent"].map(|section| format!("{section} {}", document[section]["kind"])));
    }
    let worlds = registry::worlds().into_iter().map(|kind| ("world", kind.about.name));
    let metrics = registry::metrics().into_iter().map(|kind| ("metric", kind.about.name));
    let agents = registry::agents().into_iter().map(|kind| ("agent", kind.about.name));
    let all: BTreeSet<_> =
        worlds.chain(metrics).chain(agents).map(|(section, name)| format!("{section} {name:?}")).collect();
    assert_eq!(drawn, all);
}

#[test]
fn none_panics_and_each_link_repeats_its_run() {
    for experiment in experiments() {
        let linked = Experiment::from_link(&experiment.to_link()).unwrap();
        assert_eq!(linked.to_json(), experiment.to_json());
        assert_eq!(digest(&linked), digest(&experiment), "{}", experiment.to_json());
    }
}

#[test]
fn optima_are_those_of_trying_every_sequence() {
    let mut checked = 0;
    for experiment in experiments() {
        for phase in experiment.phases().filter(|phase| phase.has_optimum()) {
            let Some(plain) = plain_optimum::of_every_sequence(&**phase.world(), phase.horizon()) else { continue };
            let found = phase.optimum();
            let is_within = found.error.is_some() || (found.lower - 1e-9..=found.upper + 1e-9).contains(&plain);
            assert!(is_within, "{found:?} and not {plain}: {}", phase.to_json());
            checked += usize::from(found.is_exact());
        }
    }
    assert!(checked > 200, "{checked}");
}

#[test]
fn optima_on_terrain_are_those_of_whole_number_arithmetic() {
    for seed in 0..300 {
        let random = &mut Random::for_layout(seed);
        let rows = drawing::rows([2 + random.below(4), 2 + random.below(3)], random);
        let (eighths, slip) = ([8, 8, 4, 12][random.below(4)], [0.0, 0.0, 0.2][random.below(3)]);
        let world = json!({"rows": rows, "moves": 4, "step": eighths as f64 / 8.0, "slip": slip, "lottery": 0});
        let experiment = testing::experiment(json!({"world": world, "agent": {"kind": "random"}}));
        let plain = plain_optimum::of_lattice_maze(&rows, eighths, slip, experiment.horizon());
        let found = experiment.optimum();
        assert!(found.is_exact() && (found.lower - plain).abs() < 1e-9, "{found:?} and not {plain}: {world}");
    }
}

const IN_NODE: &str = r#"
    import { readFileSync } from "node:fs";
    import { Run } from "./dist/api.js";
    for (const link of readFileSync(0, "utf8").split("\n")) {
      const run = new Run(link);
      try {
        while (run.step());
      } catch (error) {
        if (!error.report) throw error;
      }
      console.log(run.report().digest);
      run.free();
    }
"#;

#[test]
#[ignore = "needs the built site, so `cargo xtask test` runs it"]
fn digests_are_the_same_in_node() {
    let experiments = experiments();
    let links: Vec<_> = experiments.iter().map(Experiment::to_link).collect();
    let mut node = Command::new("node");
    node.args(["--input-type=module", "--eval", IN_NODE]).current_dir(env!("CARGO_MANIFEST_DIR"));
    let mut node = node.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    node.stdin.take().unwrap().write_all(links.join("\n").as_bytes()).unwrap();
    let native: Vec<_> = experiments.iter().map(digest).collect();
    let printed = String::from_utf8(node.wait_with_output().unwrap().stdout).unwrap();
    let mut in_node = printed.lines();
    for (experiment, native) in experiments.iter().zip(&native) {
        assert_eq!(in_node.next(), Some(native.as_str()), "{}", experiment.to_json());
    }
}
