//! The files that people brought, in `../shared/reports`, which is not part of the project.

use std::path::{Path, PathBuf};

use serde_json::Value;
use sightline::Experiment;

fn report(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/reports").join(name)
}

/// Its rows, and what was printed on standard error.
fn imported(name: &str) -> (Vec<String>, String) {
    let output = crate::common::sightline(&["import", report(name).to_str().unwrap()], b"");
    let notes = String::from_utf8(output.stderr).unwrap();
    let mut experiment: Value = serde_json::from_slice(&output.stdout).expect(&notes);
    (serde_json::from_value(experiment["world"]["rows"].take()).unwrap(), notes)
}

/// `?` is any cell, and `*` any open one.
fn fits(found: &str, wanted: &str) -> bool {
    let is_match = |(found, wanted)| found == wanted || wanted == '?' || (wanted == '*' && ".SG".contains(found));
    found.len() == wanted.len() && found.chars().zip(wanted.chars()).all(is_match)
}

#[test]
#[ignore = "needs ../shared"]
fn every_reported_maze_gives_its_expected_rows() {
    let expected: serde_json::Map<String, Value> =
        serde_json::from_slice(&std::fs::read(report("EXPECTED.json")).unwrap()).unwrap();
    assert!(expected.len() >= 9);
    for (name, entry) in expected {
        let (rows, notes) = imported(&name);
        let wanted: Vec<String> = serde_json::from_value(entry["rows"].clone()).unwrap();
        assert!(fits(&rows.join("/"), &wanted.join("/")), "{name}: {rows:#?}");
        if let Some(symbol) = entry["unknown"].as_str() {
            assert!(notes.contains(&format!("\"{symbol}\" as ")), "{name}: {notes}");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn a_picture_whose_bytes_look_like_a_link_is_a_picture() {
    let (rows, notes) = imported("limits/png-mistaken-for-link.png");
    assert!(rows.len() == 21 && rows[0].len() == 21 && !notes.contains("No way"), "{rows:#?}{notes}");
}

#[test]
#[ignore = "needs ../shared"]
fn every_mdp_and_bandit_of_a_course_has_its_expected_optimum() {
    let read = |name: &str| std::fs::read(report("course").join(name)).unwrap();
    let expected: serde_json::Map<String, Value> = serde_json::from_slice(&read("EXPECTED.json")).unwrap();
    let solved: Vec<_> = expected.iter().filter(|(_, entry)| entry["optimum"].is_number()).collect();
    assert!(solved.len() >= 12);
    for (name, entry) in solved {
        let mut file = read(name);
        if name.contains("action_first") {
            let mut document: Value = serde_json::from_slice(&file).unwrap();
            document["world"]["order"] = "action-first".into();
            file = document.to_string().into();
        }
        let printed = crate::common::printed(&["import", "-"], &file);
        let world = serde_json::from_str::<Value>(&printed).unwrap()["world"].take();
        assert_eq!(world["kind"], entry["kind"], "{name}");
        assert!(
            ["start", "means"].iter().all(|&field| entry[field].is_null() || entry[field] == world[field]),
            "{name}"
        );
        let experiment =
            Experiment::from_json(&printed).unwrap().with("horizon", &entry["horizon"].to_string()).unwrap();
        let optimum = experiment.optimum().lower;
        assert!((optimum - entry["optimum"].as_f64().unwrap()).abs() < 1e-8, "{name}: {optimum}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn no_file_of_a_course_is_taken_for_another_maze() {
    for (name, cause) in [
        ("mdp_action_first.json", "swap the first two axes"),
        ("mdp_matrices.txt", "An MDP can be read as an edge list"),
        ("mdp_no_rewards.json", "rewards is missing"),
        ("maze_bitmask.txt", "bit mask"),
        ("maze_letter_floor.txt", "hole C"),
        ("maze_racetrack.csv", "wall 1"),
    ] {
        let output = crate::common::sightline(&["import", report("course").join(name).to_str().unwrap()], b"");
        let messages = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && messages.contains(cause), "{name}: {messages}");
    }
}
