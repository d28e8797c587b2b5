use serde_json::{Value, json};

use super::{Task, Verdict};
use crate::{Experiment, testing};

fn start() -> Experiment {
    testing::experiment(json!({"world": {"rows": ["S...", "...G"]}, "agent": {"kind": "ucrl-fa"}, "episodes": 30}))
}

fn judged(may_change: Value, attempt: &Experiment, regret: f64) -> Verdict {
    let task = Task::resolve(&json!({"may_change": may_change, "goal": {"under": 10}}), &start()).unwrap();
    let measured = crate::Measurement { value: regret, precision: crate::Precision::Exact };
    task.judge(attempt, Some(&[("regret".into(), measured)].into()))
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

fn allowing(may_change: Value) -> Task {
    Task::resolve(&json!({"may_change": may_change, "goal": {"under": 10}}), &start()).unwrap()
}

fn edit_under(task: &Task, before: &Experiment, path: &str, value: Value) -> Experiment {
    task.without_side_effects(before, path, &before.with(path, &value.to_string()).unwrap()).unwrap()
}

#[test]
fn under_a_task_an_edit_moves_nothing_else_that_is_forbidden() {
    let task = allowing(json!(["agent.kind"]));
    let mut attempt = start().with("cover_radius", "3.5").unwrap();
    for kind in ["metric-e3", "r-max", "q-learning", "kernel-ucbvi", "random", "ucrl-fa"] {
        attempt = edit_under(&task, &attempt, "agent.kind", json!(kind));
        assert_eq!((attempt.agent_name(), attempt.episodes()), (kind, 30));
        assert!(task.judge(&attempt, None).edits.iter().all(|edit| edit.is_allowed), "{kind}");
    }
    let shorter = edit_under(&task, &start(), "episodes", json!(2));
    assert_eq!(edits(&task.judge(&shorter, None)), [("episodes: 30 → 2", false)]);
    let free = edit_under(&allowing(json!(["agent.kind", "episodes"])), &start(), "agent.kind", json!("r-max"));
    assert_eq!(free.episodes(), 500);
}

#[test]
fn under_a_task_a_change_adds_no_episodes_and_is_refused_where_none_are_left() {
    let task = allowing(json!(["changes"]));
    let changed = |after| {
        let edited = start().with_after(after, "agent.lipschitz", "3").unwrap().unwrap();
        assert!(edited.episodes() > 30);
        task.without_side_effects(&start(), "agent.lipschitz", &edited)
    };
    assert_eq!(changed(28).map(|run| (run.episodes(), run.changes.len())).unwrap(), (30, 1));
    assert!(changed(30).err().unwrap().to_string().contains("would also change “Episodes K”"));
}

#[test]
fn a_verdict_names_controls_as_the_page_does() {
    let task = allowing(json!(["agent.lipschitz", "agent.alpha", "world.rows", "metric"]));
    let verdict = task.judge(&start().with("seed", "2").unwrap(), None);
    assert_eq!(
        verdict.task,
        "Get regret under 10. You may change “Lipschitz constant L₁”, “Radius α”, the maze and the metric and its settings."
    );
    assert_eq!(verdict.words, "The task does not allow this change to “Seed”.");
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

#[test]
fn a_task_that_asks_for_an_agent_is_met_only_by_a_whole_recording() {
    let code = json!({"language": "python", "text": "class Agent:\n\tpass\n"});
    let task = Task::resolve(&json!({"code": code, "goal": {"under": 10}}), &start()).unwrap();
    assert_eq!(Task::resolve(&task.to_value(), &start()).unwrap().to_value()["code"], code);
    let scores = [("regret".into(), crate::Measurement { value: 9.0, precision: crate::Precision::Exact })].into();
    let recording =
        |episodes: usize| start().replaying("Mine", &vec![0.0; episodes * start().horizon()], false).unwrap();

    let verdict = task.judge(&recording(30), Some(&scores));
    assert_eq!((&verdict.task[..], verdict.is_met), ("Write an agent that gets regret under 10.", Some(true)));
    let verdict = task.judge(&recording(2), Some(&scores));
    assert_eq!((edits(&verdict), verdict.is_met), (vec![], Some(false)));
    let verdict = task.judge(&start(), Some(&scores));
    assert_eq!((verdict.figure, verdict.is_met), (None, None));
    let verdict = task.judge(&recording(30).with("seed", "2").unwrap(), Some(&scores));
    assert_eq!((edits(&verdict), verdict.is_met), (vec![("seed: 1 → 2", false)], Some(false)));
}
