//! The document's changes: what is refused, what a link holds, and editing them.

use serde_json::{Value, json};

use super::{Experiment, MAX_CHANGES};
use crate::testing;

fn document(changes: Value) -> Value {
    json!({"world": {"rows": ["S....G", "......"]}, "horizon": 9, "episodes": 200, "changes": changes})
}

fn changes_of(experiment: &Experiment) -> Value {
    experiment.document().get("changes").cloned().unwrap_or_default()
}

fn rows(first: &str) -> Value {
    json!({"rows": [first, "......"]})
}

#[test]
fn a_change_that_cannot_be_made_is_refused_by_name() {
    let too_many: Vec<_> = (1..=MAX_CHANGES + 1).map(|episode| json!({"episode": episode})).collect();
    for (changes, message) in [
        (json!([{"episode": 9}, {"episode": 5}]), "the change at episode 5 is out of order"),
        (json!([{"episode": 5}, {"episode": 5}]), "the change at episode 5 is out of order"),
        (json!([{"episode": 201}]), "the change at episode 201 is past the end. The run has 200 episodes"),
        (
            json!([{"episode": 3, "world": {"rows": ["SG"]}}]),
            "episode 3 is refused. A maze must keep its size, which is 6 × 2 cells, and not 2 × 1",
        ),
        (
            json!([{"episode": 3, "world": {"moves": 4}}]),
            "episode 3 is refused. The world must keep its states and its actions",
        ),
        (
            json!([{"episode": 3, "world": {"kind": "tree"}, "metric": {"kind": "discrete"}}]),
            "The world must keep its kind",
        ),
        (
            json!([{"episode": 3, "agent": {"kind": "ucrl-fa", "oracle": "linear"}}]),
            "episode 3 is refused. agent.oracle cannot be",
        ),
        (json!([{"episode": 3, "agent": {"reset": false}}]), "one long life"),
        (json!([{"episode": 3, "agent": {"alpa": 1}}]), "Did you mean \"alpha\"?"),
        (json!([{"episode": 3, "horizon": 5}]), "Unknown field \"changes.horizon\""),
        (json!([{"episode": 3, "agent": "ucrl-fa"}]), "Its agent must be an object"),
        (json!([{"episode": 0}]), "a whole number from 1"),
        (json!({"episode": 3}), "changes must be a list"),
        (json!(too_many), "There are 101 changes, and the limit is 100"),
    ] {
        let error = Experiment::from_json(&document(changes).to_string()).err().unwrap().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn changes_accumulate_and_a_link_holds_what_came_with_each() {
    let changes = json!([
        {"episode": 2, "agent": {"alpha": 3.0, "forget": 4}},
        {"episode": 3, "agent": {"planner": "cpi", "forget": 0, "keep_learning": false}},
        {"episode": 4, "metric": {"scale": 2}},
        {"episode": 5, "agent": {"kind": "ucrl-fa"}},
    ]);
    let experiment = testing::experiment(document(changes));
    let agents: Vec<_> = experiment.phases().map(|phase| phase.section("agent")).collect();
    let each = |name| agents.iter().map(|agent| agent.get(name).cloned().unwrap_or_default()).collect::<Value>();
    assert_eq!(each("alpha"), json!([2, 3, 3, 3, null]));
    assert_eq!(each("forget"), json!([0, 4, 0, 0, 0]));
    assert_eq!(each("keep_learning"), json!([false, true, false, true, null]));
    let written = changes_of(&experiment);
    assert_eq!((&written[1]["agent"]["iterations"], &written[3]["agent"]["lipschitz"]), (&json!(60), &json!(1.5)));
    assert_eq!(written[2], json!({"episode": 4, "metric": {"scale": 2}}));
    assert_eq!(Experiment::from_link(&experiment.to_link()).unwrap().to_link(), experiment.to_link());
}

#[test]
fn forgetting_turns_learning_on_and_no_changes_leave_the_link_as_it_was() {
    let mut plain = document(json!([]));
    let link = testing::experiment(plain.clone()).to_link();
    assert!(!testing::experiment(plain.clone()).to_json().contains("forget"));
    plain.as_object_mut().unwrap().remove("changes");
    assert_eq!(testing::experiment(plain.clone()).to_link(), link);
    plain["agent"] = json!({"forget": 5, "keep_learning": false});
    assert_eq!(testing::experiment(plain).section("agent")["keep_learning"], true);
}

#[test]
fn an_edit_at_a_moment_branches_there_and_adds_episodes_if_few_are_left() {
    let edit = |experiment: &Experiment, after, path, value: Value| {
        experiment.with_after(after, path, &value.to_string()).unwrap()
    };
    let first = testing::experiment(document(json!([{"episode": 50, "agent": {"alpha": 1}}])));
    let walled = edit(&first, 20, "world.rows", rows("S.#..G")["rows"].clone()).unwrap();
    let both = edit(&walled, 20, "agent.epsilon", json!(0.2)).unwrap();
    assert_eq!(changes_of(&both), json!([{"episode": 21, "world": rows("S.#..G"), "agent": {"epsilon": 0.2}}]));
    assert_eq!(crate::form::names::each_change_in_words(&both), ["new maze, ε 0.1 → 0.2"]);
    assert_eq!(changes_of(&edit(&walled, 20, "world.rows", rows("S....G")["rows"].clone()).unwrap()), Value::Null);
    assert_eq!(edit(&first, 20, "agent.alpha", json!(2)).unwrap().to_link(), first.to_link());
    assert_eq!([walled.episodes(), edit(&first, 200, "agent.alpha", json!(4)).unwrap().episodes()], [200, 220]);
    for (path, value) in
        [("seed", json!(3)), ("world.moves", json!(4)), ("agent.delta", json!(0.1)), ("world.rows", json!(["SG"]))]
    {
        assert!(edit(&first, 20, path, value).is_none(), "{path}");
    }
}

#[test]
fn each_change_keeps_its_own_strokes_when_another_goes_or_the_beginning_is_edited() {
    let changes = json!([{"episode": 5, "world": rows("S#...G")}, {"episode": 9, "world": rows("S#.#.G"), "agent": {"alpha": 1}}]);
    let experiment = testing::experiment(document(changes));
    let second_alone = json!([{"episode": 9, "world": rows("S..#.G"), "agent": {"alpha": 1}}]);
    assert_eq!(changes_of(&experiment.with_change_moved(0, None).unwrap()), second_alone);
    assert_eq!(changes_of(&experiment.with_change_moved(0, Some(6)).unwrap())[0]["episode"], 7);
    assert!(experiment.with_change_moved(0, Some(30)).is_err());

    let redrawn = experiment.with("world.rows", &rows("S...#G")["rows"].to_string()).unwrap();
    assert_eq!(changes_of(&redrawn)[1]["world"], rows("S#.##G"));
    let other_agent = experiment.with("agent.kind", "\"ucrl-fa\"").unwrap();
    assert_eq!(
        (other_agent.episodes(), &changes_of(&other_agent)[1]),
        (200, &json!({"episode": 9, "world": rows("S#.#.G")}))
    );
    assert_eq!(changes_of(&experiment.with("world.kind", "\"oil\"").unwrap()), Value::Null);

    let afresh = crate::screens::with_as_shown(&experiment, 1, "world.goal_radius", "3").unwrap();
    assert_eq!((changes_of(&afresh), &afresh.section("world")["rows"]), (Value::Null, &rows("S#...G")["rows"]));
    assert!(crate::screens::with_as_shown(&experiment, 1, "agent.forget", "3").unwrap().has_changes());
}
