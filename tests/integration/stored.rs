//! Files and links as each release wrote them. Every later version must open them whole and replay them.
//!
//! `tests/stored` has a folder for each release. Add a folder, and never change one. A line of its lists has a
//! file's name, the digests of its runs, and its link, which is also what browser storage holds.

use std::fs;

use serde_json::Value;
use sightline::study::{Optima, Study};
use sightline::{Experiment, Run};

struct Stored {
    name: String,
    file: String,
    digests: String,
    link: String,
}

fn listed_in(list: &str) -> Vec<Stored> {
    let mut all = Vec::new();
    for release in fs::read_dir("tests/stored").unwrap().map(|entry| entry.unwrap().path()) {
        for line in fs::read_to_string(release.join(list)).unwrap().lines() {
            let [name, digests, link] = line.split('\t').map(String::from).collect::<Vec<_>>().try_into().unwrap();
            all.push(Stored { file: fs::read_to_string(release.join(&name)).unwrap(), name, digests, link });
        }
    }
    assert!(!all.is_empty());
    all
}

/// Later versions may add fields, but must keep each that was stored, under its present name.
fn keeps(opened: &Value, stored: &Value) -> bool {
    match stored {
        Value::Object(fields) => fields.iter().all(|(name, value)| keeps(&opened[present(name)], value)),
        Value::Array(parts) => opened
            .as_array()
            .is_some_and(|all| all.len() == parts.len() && all.iter().zip(parts).all(|(a, b)| keeps(a, b))),
        Value::String(path) if path.starts_with("agent.") => {
            *opened == format!("agent.{}", present(&path["agent.".len()..]))
        }
        _ => opened == stored,
    }
}

fn present(name: &str) -> &str {
    match name {
        "dither" => "epsilon",
        "hope" => "initial_value",
        _ => name,
    }
}

#[test]
fn stored_experiments_open_whole_and_replay() {
    for Stored { name, file, digests, link } in listed_in("experiments.tsv") {
        for experiment in [&file, &link].map(|text| Experiment::from_text(text).unwrap()) {
            let [opened, stored] = [&experiment.to_json(), &file].map(|json| serde_json::from_str(json).unwrap());
            assert!(keeps(&opened, &stored), "{name}");
            assert_eq!(Run::new(&experiment).finish().unwrap().digest, digests, "{name}");
        }
    }
}

#[test]
fn stored_studies_replay() {
    for Stored { name, file, digests, link } in listed_in("studies.tsv") {
        for study in [&file, &link].map(|text| Study::from_text(text).unwrap()) {
            let optima = Optima::default();
            let replayed: Vec<_> = study.runs().into_iter().map(|run| study.perform(run, &optima).digest).collect();
            assert_eq!(replayed.join(","), digests, "{name}");
        }
    }
}

#[test]
fn a_stored_sweep_takes_the_present_name_unless_that_would_reach_another_agent() {
    let swept = |name: &str| {
        let study =
            Study::from_json(&fs::read_to_string(format!("tests/stored/0.1-second/{name}.json")).unwrap()).unwrap();
        let agent =
            |run| serde_json::from_str::<Value>(&study.experiment(run).unwrap().to_json()).unwrap()["agent"].take();
        (serde_json::from_str::<Value>(&study.to_json()).unwrap()["sweeps"][0]["path"].take(), agent(1) == agent(3))
    };
    assert_eq!(swept("alone").0, "agent.epsilon");
    assert_eq!(swept("beside-metric-e3"), ("agent.dither".into(), true));
}
