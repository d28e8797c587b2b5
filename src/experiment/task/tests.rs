use serde_json::{Value, json};

use super::{Scores, Task, Verdict};
use crate::{Experiment, testing};

fn start() -> Experiment {
    testing::experiment(json!({"world": {"rows": ["S...", "...G"]}, "agent": {"kind": "ucrl-fa"}, "episodes": 30}))
}

fn judged(may_change: Value, attempt: &Experiment, regret: f64) -> Verdict {
    let task = Task::resolve(&json!({"may_change": may_change, "goal": {"under": 10}}), &start()).unwrap();
    task.judge(attempt, Some(&Scores { regret: Some(regret), expected_regret: None, last_return: None }))
}

fn edits(verdict: &Verdict) -> Vec<(&str, bool)> {
    verdict.edits.iter().map(|edit| (&edit.words[..], edit.is_allowed)).collect()
}

#[test]
fn the_goal_is_met_only_by_allowed_edits_and_a_figure_within_it() {
    let steeper = start().with("agent.lipschitz", "3").unwrap().with("cover_radius", "5").unwrap();
    let verdict = judged(json!(["agent.lipschitz"]), &steeper, 9.0);
    assert_eq!((edits(&verdict), verdict.is_met), (vec![("agent.lipschitz: 1.5 → 3", true)], Some(true)));
    assert_eq!(judged(json!(["agent.lipschitz"]), &steeper, 10.0).is_met, Some(false));

    for (path, value, words) in [
        ("episodes", "2", "episodes: 30 → 2"),
        ("seed", "2", "seed: 1 → 2"),
        ("world.slip", "0.5", "world.slip: 0 → 0.5"),
        ("world.rows", r#"["SG..", "...."]"#, "world.rows: 2 cells redrawn"),
        ("changes", r#"[{"episode": 2, "agent": {"lipschitz": 2, "cap": "horizon"}}]"#, "changes: edited"),
    ] {
        let verdict = judged(json!(["agent"]), &start().with(path, value).unwrap(), 0.0);
        assert_eq!((edits(&verdict), verdict.is_met), (vec![(words, false)], Some(false)));
    }
}

#[test]
fn another_agent_brings_its_defaults_but_not_its_episodes_and_cannot_be_a_recording() {
    let other = start().with("agent.kind", "\"r-max\"").unwrap();
    let verdict = judged(json!(["agent.kind"]), &other, 0.0);
    assert_eq!(edits(&verdict), [("agent.kind: ucrl-fa → r-max", true), ("episodes: 30 → 500", false)]);

    let restored = other.with("episodes", &verdict.edits[1].original).unwrap();
    assert_eq!(judged(json!(["agent.kind"]), &restored, 0.0).is_met, Some(true));
    assert_eq!(judged(json!(["agent.kind"]), &restored.with("agent.m", "4").unwrap(), 0.0).is_met, Some(false));

    let recording = testing::finished(&start()).recording("Mine").unwrap();
    assert_eq!(judged(json!(["agent"]), &recording, 0.0).is_met, Some(false));
}

#[test]
fn a_task_keeps_its_start_through_edits_and_links_and_a_bad_one_is_refused_by_name() {
    let set = |task: Value| start().with("view.task", &task.to_string());
    let edited = set(json!({"may_change": ["seed"], "goal": {"under": 1}})).unwrap().with("seed", "7").unwrap();
    let document: Value = serde_json::from_str(&Experiment::from_link(&edited.to_link()).unwrap().to_json()).unwrap();
    assert_eq!([&document["seed"], &document["view"]["task"]["start"]["seed"]], [7, 1]);

    for (task, cause) in [
        (json!({"may_change": ["agent.lipshitz"], "goal": {"under": 1}}), "Did you mean \"agent.lipschitz\""),
        (json!({"may_change": [], "goal": {"under": 1}}), "at least one field"),
        (json!({"may_change": ["seed"], "goal": {}}), "under or over"),
        (json!({"may_change": ["seed"], "goal": {"figure": "luck", "under": 1}}), "view.task.goal.figure"),
        (json!({"may_change": ["seed"], "goal": {"under": 1}, "start": document}), "no view of its own"),
    ] {
        let error = set(task).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
