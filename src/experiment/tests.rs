use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;
use crate::agent::Trajectory;
use crate::testing;

#[test]
fn errors_name_the_field_and_the_way_out() {
    let wide = json!({"world": {"rows": [format!("SG{}", ".".repeat(511))]}}).to_string();
    let with = |rest: &str| format!(r#"{{"world": {{"rows": ["S.G"]}}, {rest}}}"#);
    for (document, expected) in [
        (with(r#""horizn": 3"#), r#"Unknown field "horizn". Did you mean "horizon"?"#),
        (with(r#""agent": {"alhpa": 3}"#), r#"Unknown field "agent.alhpa". Did you mean "alpha"?"#),
        (with(r#""agent": {"kind": "UCRL"}"#), r#"agent.kind cannot be "UCRL". Did you mean "ucrl-fa"?"#),
        (with(r#""metric": {"kind": "euclidean"}"#), r#"Did you mean "euclid"?"#),
        (with(r#""metric": "euclid""#), "metric must be an object"),
        (with(r#""agent": {"on_escape": "wonder"}"#), r#"Did you mean "wander"?"#),
        (with(r#""agent": {"alpha": -1}"#), "agent.alpha must be a number from 0 to 1000, not -1."),
        (with(r#""agent": {"reset": "yes"}"#), "agent.reset must be true or false"),
        (with(r#""horizon": 2.5"#), "horizon must be a whole number from 1 to 100000, not 2.5."),
        (with(r#""seed": 4294967296"#), "seed must be a whole number from 0 to 4294967295"),
        (with(r#""horizon": 100000, "episodes": 101"#), "the limit is 10,000,000"),
        (with(r#""agent": {"m": 3}"#), "agent.m must be 1 with the sensor"),
        (
            with(r#""agent": {"planner": "sparse-sampling", "depth": 12}"#),
            "call the model 7.9 × 10¹⁰ times for every move",
        ),
        (with(r#""points": [[1, 2, 3]]"#), "points must be a list of at most 500 pairs"),
        (with(r#""version": 2"#), "version must be 1, not 2"),
        (with(r#""seed": 1,"#), "line 1 column"),
        ("{}".into(), "world is missing"),
        (r#"{"world": {}}"#.into(), "world.rows is missing"),
        (r#"{"world": {"rows": []}}"#.into(), "world.rows is empty"),
        (r#"{"world": {"rows": ["S.G", ".."]}}"#.into(), "row 2 has 2 cells, but row 1 has 3"),
        (r#"{"world": {"rows": ["SéG"]}}"#.into(), "row 1, column 2 has 'é'"),
        (r#"{"world": {"rows": ["SSG"]}}"#.into(), "exactly one start S, and has 2"),
        (r#"{"world": {"rows": ["S.."]}}"#.into(), "at least one goal"),
        (wide, "513 × 1 cells, and the limit is 512 × 512"),
    ] {
        let message = Experiment::from_json(&document).err().expect(&document).to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_link_holds_every_field_and_stays_short() {
    for example in EXAMPLES {
        let experiment = example.experiment();
        let link = example.experiment().to_link();
        let held: Value = serde_json::from_str(&link::decode('v', &link).unwrap()).unwrap();
        assert_eq!(held, serde_json::from_str::<Value>(&experiment.to_json()).unwrap());
        assert_eq!(Experiment::from_link(&format!("<https://example.org/a/{link}>\n")).unwrap().to_link(), link);
        assert!(link.len() < 600, "{}: {}", example.name, link.len());
    }
}

#[test]
fn links_meet_the_same_limits_as_files() {
    let refusal = |link: &str| Experiment::from_link(link).err().unwrap().to_string();
    assert!(refusal(&link::encode('v', r#"{"world": {"rows": ["SG"]}, "horizon": 1e9}"#)).contains("horizon must be"));
    assert!(
        refusal(&link::encode('v', &" ".repeat(crate::MAX_DOCUMENT_BYTES + 1)))
            .contains("unpacks to more than the limit")
    );
    assert!(refusal("#v2.abc").contains("newer Sightline"));
}

#[test]
fn changing_a_kind_keeps_shared_fields_and_takes_the_new_defaults() {
    let before = testing::experiment(
        json!({"world": {"rows": ["S.G"]}, "metric": {"kind": "discrete", "scale": 2, "distance": 5}}),
    );
    let after = before.with("metric.kind", "\"euclid\"").unwrap().with("agent.kind", "\"ucrl-fa\"").unwrap();
    assert_eq!(after.document()["metric"], json!({"kind": "euclid", "scale": 2, "action_weight": null}));
    assert_eq!((before.episodes(), after.episodes()), (20, 1000));
}

#[test]
fn derived_defaults_follow_an_edit_unless_the_user_has_set_them() {
    let agent_after = |edits: &[(&str, &str)]| {
        let start = testing::experiment(json!({"world": {"rows": ["S.G"]}, "agent": {"epsilon": 0.2}}));
        let agent = edits
            .iter()
            .fold(start, |experiment, (path, json)| experiment.with(path, json).unwrap())
            .document()["agent"]
            .take();
        json!([agent["alpha"], agent["m"], agent["planner"], agent["epsilon"]])
    };
    let learned = ("agent.model", "\"learned\"");
    let noise = ("world.move_noise", "0.2");
    assert_eq!(agent_after(&[learned, noise]), json!([0.7, 5, "value-iteration", 0.2]));
    assert_eq!(
        agent_after(&[learned, ("agent.planner", "\"cpi\""), ("agent.m", "2"), noise]),
        json!([0.7, 2, "cpi", 0.2])
    );
    assert_eq!(agent_after(&[learned, noise, ("agent.model", "\"sensor\"")]), json!([2, 1, "value-iteration", 0.2]));
    let there_and_back = [("agent.alpha", "3"), ("agent.kind", "\"random\""), ("agent.kind", "\"metric-e3\"")];
    assert_eq!(agent_after(&there_and_back)[0], 3);
    assert_eq!(agent_after(&[("agent.kind", "\"e3\"")]), json!([null, 1, null, 0.2]));
}

proptest! {
    #![proptest_config(testing::cases(500))]

    #[test]
    fn a_cut_or_altered_link_never_opens_as_another_experiment(place: prop::sample::Index, letter in "[A-Za-z0-9_%é#.-]", cut: bool) {
        let link = EXAMPLES[0].experiment().to_link();
        let place = place.index(link.len());
        let damaged = format!("{}{letter}{}", &link[..place], if cut { "" } else { &link[place + 1..] });
        prop_assert!(Experiment::from_link(&damaged).map_or(true, |opened| opened.to_link() == link));
    }

    #[test]
    fn any_number_survives_a_link_bit_for_bit(alpha in 0.0..1000.0_f64) {
        let link = testing::experiment(json!({"world": {"rows": ["SG"]}, "agent": {"alpha": alpha}})).to_link();
        prop_assert_eq!(Experiment::from_link(&link).unwrap().cover_radius(), alpha);
    }

    #[test]
    fn the_default_horizon_reaches_any_goal_that_is_not_walled_off(rows in testing::any_rows(), moves in prop::sample::select(vec![4, 8])) {
        let experiment = testing::experiment(json!({"world": {"rows": rows, "moves": moves}}));
        let mut start_measuring = testing::search_optimum(&experiment);
        while !start_measuring.is_done() && start_measuring.latest().optimum.lower < 3.0 {
            start_measuring.advance();
        }
        prop_assert!(start_measuring.latest().optimum.lower >= 3.0 || start_measuring.latest().obstacle == Some(optimum::Obstacle::WalledOff));
    }
}

proptest! {
    #![proptest_config(testing::cases(40))]
    #[test]
    fn the_form_offers_just_the_kinds_that_a_file_may_ask_for_and_each_of_them_runs(world in testing::any_world()) {
        let document = json!({"world": world, "horizon": 3, "episodes": 3});
        let usual = testing::experiment(document.clone());
        let metrics = crate::registry::metrics().into_iter().map(|kind| (1, "metric", kind.about.name));
        for (panel, section, name) in metrics.chain(testing::agents_with_defaults().into_iter().map(|kind| (2, "agent", kind.about.name))) {
            let is_offered = json!(crate::form::Form::of(&usual))[panel]["kinds"].as_array().unwrap().iter().any(|kind| kind["name"] == name);
            let mut asked = document.clone();
            asked[section] = json!({"kind": name});
            match Experiment::from_json(&asked.to_string()) {
                Ok(_) => {
                    let chosen = usual.with(&format!("{section}.kind"), &json!(name).to_string()).unwrap().with("episodes", "3").unwrap();
                    prop_assert!(is_offered && testing::finished(&chosen).history().len() == 9, "{name}");
                }
                Err(error) => {
                    let why = error.to_string().strip_prefix(&format!("{section}.kind cannot be \"{name}\" in this world. ")).map(str::len);
                    prop_assert!(!is_offered && why > Some(20), "{error}");
                }
            }
        }
    }
}

#[test]
fn a_pairing_that_makes_no_sense_is_told_why() {
    for (document, why) in [
        (json!({"world": {"kind": "oil"}, "agent": {"kind": "metric-e3"}}), "world.actions must be a number"),
        (
            json!({"world": {"kind": "oil"}, "agent": {"kind": "ucrl-fa", "oracle": "linear"}}),
            "only the world \"linear\"",
        ),
        (
            json!({"world": {"kind": "oil"}, "metric": {"action_weight": null}}),
            "need a number for metric.action_weight",
        ),
        (json!({"world": {"kind": "pendulum"}, "metric": {"kind": "geodesic"}}), "about walls"),
        (json!({"world": {"kind": "smooth", "ambient": 9}, "agent": {"oracle": "regression"}}), "embedding"),
        (
            json!({"world": {"kind": "smooth", "dimension": 4}, "agent": {"oracle": "regression", "knots": 99}}),
            "at most 200,000",
        ),
        (json!({"world": {"kind": "smooth", "dimension": 3, "ambient": 2}}), "at least the dimension"),
    ] {
        let error = Experiment::from_json(&document.to_string()).err().unwrap().to_string();
        assert!(error.contains(why), "{error}");
    }
}

#[test]
fn what_does_not_suit_an_edited_world_gives_way_and_defaults_follow_it() {
    let field = |experiment: &Experiment, pointer| {
        serde_json::from_str::<Value>(&experiment.to_json()).unwrap().pointer(pointer).cloned().unwrap()
    };
    let gallery = Example::named("gallery").unwrap().experiment();
    let free = gallery.with("world.moves", "\"any\"").unwrap();
    let oil = gallery.with("world.kind", "\"oil\"").unwrap();
    assert!(field(&free, "/agent/kind") == "ucrl-fa" && field(&free, "/world/rows") == field(&gallery, "/world/rows"));
    assert_eq!(field(&gallery.with("world.kind", "\"pendulum\"").unwrap(), "/agent/kind"), "metric-e3");
    let lipschitz = |lambda| field(&oil.with("world.lambda", lambda).unwrap(), "/agent/lipschitz").as_f64().unwrap();
    assert_eq!(["1", "10", "50"].map(lipschitz), [3.0, 12.0, 52.0]);
}

#[test]
fn a_parameter_is_found_by_its_declaration_and_not_by_its_name() {
    use crate::agents::{metric_e3, r_max};
    let experiment = testing::experiment(json!({"world": {"rows": ["S.G"]}, "agent": {"kind": "r-max", "alpha": 0.3}}));
    let settings = experiment.agent_settings();
    assert_eq!(r_max::RADIUS.name, metric_e3::params::ALPHA.name);
    assert_eq!([settings.optional(&r_max::RADIUS), settings.optional(&metric_e3::params::ALPHA)], [Some(0.3), None]);
    assert_eq!(experiment.cover_radius(), 0.3);
}
