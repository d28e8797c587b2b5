//! The `view` and the `replay` agent, as a link carries them.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::screens::{front_door, link_view};
use crate::{Example, Experiment, Run, testing};

fn with(field: &str, value: &Value) -> crate::Result<Experiment> {
    let mut document = json!({"world": {"rows": ["S.G"], "moves": 4}, "horizon": 3, "episodes": 2});
    document[field] = value.clone();
    Experiment::from_json(&document.to_string())
}

fn refusal(field: &str, value: &Value) -> String {
    with(field, value).err().expect("it is refused").to_string()
}

#[test]
fn a_view_comes_back_from_its_link_and_never_changes_the_run() {
    let view = json!({"screen": "side-by-side", "title": "<b>**T**</b> \"actions\": []", "note": "Ünï\ncode", "at": 6, "layers": ["net", "path"], "speed": "auto", "beside": {"agent": {"kind": "random"}}});
    let viewed = with("view", &view).unwrap();
    let plain = with("seed", &json!(1)).unwrap();
    let reopened = Experiment::from_link(&viewed.to_link()).unwrap();
    let shown: Value = serde_json::from_str(&reopened.to_json()).unwrap();
    for field in ["screen", "title", "note", "at", "layers", "speed"] {
        assert_eq!(shown["view"][field], view[field]);
    }
    assert_eq!(link_view::beside(&reopened).unwrap().agent_name(), "random");
    assert!(reopened.has_same_run(&plain) && !plain.to_json().contains("view"));
    assert_eq!(testing::finished(&reopened).digest(), testing::finished(&plain).digest());
    assert_eq!(reopened.with("view", "{}").unwrap().to_link(), plain.to_link());
}

#[test]
fn an_edit_keeps_the_title_and_drops_the_moment() {
    let viewed = with("view", &json!({"title": "T", "at": 6})).unwrap();
    assert_eq!(viewed.with("episodes", "1").unwrap().document()["view"], json!({"title": "T"}));
    assert_eq!(viewed.with("view.title", "null").unwrap().document()["view"], json!({"at": 6}));
}

#[test]
fn a_bad_view_is_refused_by_name() {
    for (view, words) in [
        (json!([]), "view must be an object"),
        (json!({"titel": "T"}), "Did you mean \"title\""),
        (json!({"title": "x".repeat(121)}), "view.title must be text of at most 120 characters"),
        (json!({"note": 3}), "view.note must be text"),
        (json!({"at": 7}), "view.at is step 7, and the run has only 6"),
        (json!({"layers": ["pth"]}), "Did you mean \"path\""),
        (json!({"speed": 0}), "view.speed must be"),
        (json!({"moves": "up"}), "view.moves must be a list"),
        (json!({"moves": [0, 4]}), "In view.moves: An action must be a whole number from 0 to 3"),
        (json!({"moves": [0, 0, 0, 0, 0, 0, 0]}), "view.moves has 7 actions, and the run has only 6 steps"),
        (json!({"screen": "side-by-side"}), "view.beside must give"),
        (json!({"beside": {"world": {}}}), "Unknown field \"view.beside.world\""),
        (json!({"beside": {"agent": {"alpha": -1}}}), "In view.beside: agent.alpha must be"),
    ] {
        assert!(refusal("view", &view).contains(words), "{}", refusal("view", &view));
    }
    let oil = Example::named("oil").unwrap().experiment();
    assert!(oil.with("view.screen", "\"trap\"").err().unwrap().to_string().contains("needs a maze"));
}

#[test]
fn a_bad_recording_is_refused_with_its_cause() {
    let replay = |actions: Value| refusal("agent", &json!({"kind": "replay", "actions": actions}));
    assert_eq!(
        replay(json!([0, 0, 0, 0, 0])),
        "agent.actions has 5 actions, and it needs 6: one for each step of 2 episodes of 3 steps."
    );
    assert!(
        replay(json!([0, 0, 4, 0, 0, 0]))
            .ends_with("lacks, at step 3. An action must be a whole number from 0 to 3, not 4.")
    );
    assert!(replay(json!([0, 0.5, 0, 0, 0, 0])).contains("at step 2"));
    assert!(replay(json!(["alert(1)"])).starts_with("agent.actions must be a list of numbers"));
    assert!(replay(json!(vec![0; 500_001])).contains("at most 1,000,000 characters"));
    assert!(refusal("agent", &json!({"kind": "replay"})).starts_with("agent.actions is missing"));
}

#[test]
fn a_recording_has_its_name_and_gives_way_in_a_world_that_lacks_its_moves() {
    let recorded = testing::experiment(
        json!({"world": {"rows": ["S.G"]}, "agent": {"kind": "replay", "name": "Ada", "actions": [0, 7, 0, 0]}, "horizon": 2}),
    );
    assert_eq!((recorded.episodes(), recorded.title_parts()[0]), (2, "Ada"));
    assert!(recorded.with("agent.name", "\"Bo\"").unwrap().has_same_run(&recorded));
    assert_ne!(recorded.with("world.moves", "4").unwrap().agent_name(), "replay");
    assert_ne!(recorded.with("world.kind", "\"oil\"").unwrap().agent_name(), "replay");
    assert!(!json!(crate::form::Form::of(&front_door::opening_race())).to_string().contains("replay"));
}

#[test]
fn the_longest_recording_survives_a_link_and_a_file() {
    let world = json!({"rows": ["S.G"]});
    let random = |episodes| {
        testing::finished(&testing::experiment(
            json!({"world": world, "agent": {"kind": "random"}, "horizon": 1000, "episodes": episodes}),
        ))
    };
    let recorded = random(499).recording("Long").unwrap();
    assert!(Experiment::from_link(&recorded.to_link()).is_ok() && Experiment::from_json(&recorded.to_json()).is_ok());
    assert!(random(500).recording("Too long").err().unwrap().to_string().starts_with("No link can replay this run."));
}

#[test]
fn a_recording_under_a_plug_ins_metric_has_no_cover_and_others_keep_their_documents() {
    let experiment = testing::experiment(json!({"world": {"rows": ["S..", "..G"]}, "episodes": 3}));
    let replayed = |distance| {
        let mut run =
            Run::with_plugins(&experiment, crate::Plugins::default().checked_metric(&experiment, distance)).unwrap();
        run.run_to(usize::MAX).unwrap();
        let recorded = Experiment::from_link(&run.recording("Mine").unwrap().to_link()).unwrap();
        let report = Run::new(&recorded).finish().unwrap();
        assert_eq!(report.digest, run.digest());
        let plots = crate::plot::of_run(&recorded, usize::MAX, &["known", "cover", "packing", "path"]).unwrap().plots;
        let mentions = ["unknown", "cover", "Cover size", "packing"]
            .map(|word| plots.iter().any(|plot| plot.svg.lines().any(|line| line.trim() == word)));
        (report.cover_size > 0, mentions, recorded.to_json().contains("own_metric"))
    };
    assert_eq!(replayed(None), (true, [true; 4], false));
    assert_eq!(replayed(Some(Box::new(|a, b| Ok((a[0] - b[0]).abs())))), (false, [false; 4], true));
}

#[test]
fn one_long_life_replays_and_an_unfinished_episode_is_left_out() {
    let experiment = Example::named("one-life").unwrap().experiment();
    let mut run = Run::new(&experiment);
    assert!(run.recording("Early").is_err());
    (0..2 * experiment.horizon()).for_each(|_| _ = run.step().unwrap());
    let digest = run.digest();
    run.step().unwrap();
    assert_eq!(testing::finished(&run.recording("Life").unwrap()).digest(), digest);
}

proptest! {
    #![proptest_config(testing::cases(60))]

    #[test]
    fn a_recordings_link_has_the_digest_of_the_run_in_any_world(world in testing::any_world(), seed: u32) {
        let document = json!({"world": world, "agent": {"kind": "random"}, "horizon": 5, "episodes": 6, "seed": seed});
        let run = testing::finished(&testing::experiment(document));
        let replayed = Experiment::from_link(&run.recording("Mine").unwrap().to_link()).unwrap();
        prop_assert_eq!(testing::finished(&replayed).digest(), run.digest());
    }
}

#[test]
fn code_is_carried_as_it_was_typed_and_changes_no_run() {
    let plain = Experiment::from_json(r#"{"world": {"kind": "oil"}}"#).unwrap();
    let code = serde_json::json!({"language": "python", "text": "\tprint(\"</script>\")\r\n\n", "edited": true});
    let shared = Experiment::from_link(&plain.with("view.code", &code.to_string()).unwrap().to_link()).unwrap();
    assert_eq!(shared.view["code"], code);
    assert!(shared.has_same_run(&plain));
    for (wrong, named) in [
        (r#"{"language": "pyton", "text": ""}"#, "python"),
        (r#"{"language": "python"}"#, "view.code.text"),
        (r#"{"text": "", "episodes": 0}"#, "view.code.episodes"),
        (r#"{"text": "", "txet": ""}"#, "txet"),
    ] {
        assert!(plain.with("view.code", wrong).err().unwrap().to_string().contains(named), "{wrong}");
    }
}
