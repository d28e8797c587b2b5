use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;
use crate::draw::export::{chart_svg, heat_table_svg};
use crate::{Run, testing};

fn study(changes: Value) -> Result<Study> {
    let entries = json!([{"agent": {"kind": "metric-e3"}}, {"label": "=A1<b>, \"hi\"", "agent": {"kind": "ucrl-fa"}}]);
    let mut document =
        json!({"world": {"rows": ["S..#.", ".#..G"]}, "episodes": 12, "seeds": [4, 9, 2], "entries": entries});
    changes.as_object().unwrap().iter().for_each(|(name, value)| document[name] = value.clone());
    Study::from_json(&document.to_string())
}

fn results(study: &Study, order: impl IntoIterator<Item = usize>) -> Results {
    let (mut results, optima) = (Results::new(study.clone()), Optima::default());
    order.into_iter().for_each(|run| results.add(study.perform(run, &optima)).unwrap());
    results
}

fn field(study: &Study, run: usize, pointer: &str) -> Value {
    Value::Object(study.experiment(run).unwrap().document()).pointer(pointer).cloned().unwrap_or_default()
}

proptest! {
    #![proptest_config(testing::cases(12))]
    #[test]
    fn results_are_those_of_single_runs_in_any_order_and_from_a_link(order in Just((0..12).collect::<Vec<usize>>()).prop_shuffle(), world in testing::any_smooth_world()) {
        let entries = json!([{"agent": {"kind": "ucrl-fa"}}, {"agent": {"kind": "adaptive-q"}}]);
        let study = study(json!({"world": world, "entries": entries, "sweeps": [{"path": "horizon", "values": [2, 3]}]})).unwrap();
        let (plain, shuffled) = (results(&study, study.runs()), results(&Study::from_link(&study.to_link()).unwrap(), order));
        prop_assert_eq!((plain.episodes_csv(), plain.markdown()), (shuffled.episodes_csv(), shuffled.markdown()));
        for (run, _, regret) in plain.rows().into_iter().flat_map(|row| row.runs) {
            prop_assert_eq!(Some(regret), Run::new(&study.experiment(run).unwrap()).finish().unwrap().regret);
        }
    }
}

#[test]
fn a_sweep_reaches_the_entries_that_have_its_field_and_defaults_follow_it() {
    let sweeps = json!([{"path": "agent.alpha", "values": [1, 3]}, {"path": "world.move_noise", "values": [0, 0.2]}]);
    let swept = study(json!({"sweeps": sweeps})).unwrap();
    let at = |run| ["/agent/alpha", "/agent/planner", "/seed"].map(|pointer| field(&swept, run, pointer));
    assert_eq!(
        json!([at(0), at(1), at(6), at(8)]),
        json!([[1, "search", 4], [null, null, 4], [3, "value-iteration", 4], [1, "search", 9]])
    );
    let kinds = study(json!({"sweeps": [{"path": "world.kind", "values": ["maze", "oil"]}]})).unwrap();
    assert_eq!(kinds.runs()[..4], [0, 1, 3, 4]);
    assert!(Results::new(kinds).rows()[2].note.as_ref().unwrap().contains("world.actions must be a number"));
}

#[test]
fn a_refusal_names_its_cause() {
    for (changes, cause) in [
        (json!({"entrys": []}), "unknown field `entrys`"),
        (json!({"entries": []}), "from 1 to 16 entries"),
        (json!({"entries": [{}, {"agent": {"alfa": 1}}]}), "Entry 2: Unknown field \"agent.alfa\""),
        (json!({"entries": [{"agent": {"reset": false}}]}), "no regret"),
        (json!({"seeds": [1, 1]}), "listed twice"),
        (json!({"sweeps": [{"path": "agent.alfa", "values": [1]}]}), "No entry has the swept field"),
        (json!({"sweeps": [{"path": "agent.alpha", "values": [-1]}]}), "Entry 1, at agent.alpha = -1"),
        (json!({"episodes": 100_000, "seeds": (0..101).collect::<Vec<_>>()}), "The limits are 20,000 and 20,000,000"),
    ] {
        let fault = study(changes).err().unwrap().to_string();
        assert!(fault.contains(cause), "{fault}");
    }
}

#[test]
fn a_stored_link_opens_whole() {
    let (link, fingerprint) = include_str!("../../tests/study-link.tsv").trim().split_once('\t').unwrap();
    let study = Study::from_link(link).unwrap();
    assert_eq!((study.shape(), &study.fingerprint()[..]), ([2, 2, 1], fingerprint));
}

#[test]
fn intervals_are_students() {
    for (freedom, published) in [(1, 12.706), (4, 2.776), (11, 2.201), (29, 2.045), (120, 1.980)] {
        assert!((statistics::quantile(freedom) - published).abs() < 5e-4);
    }
    // The interval holds the true mean 95% of the time, give or take three standard errors.
    let mut random = crate::random::Random::new(1, crate::random::Stream::Survey);
    let intervals = (0..4000).map(|_| Interval::of(&[random.normal_pair(), random.normal_pair()].concat()).unwrap());
    assert!((3759..3842).contains(&intervals.filter(|interval| interval.mean.abs() < interval.error.unwrap()).count()));
}

#[test]
fn a_label_stays_text_in_every_export() {
    let study = study(json!({"sweeps": [{"path": "metric.kind", "values": ["euclid", "geodesic"]}]})).unwrap();
    let results = results(&study, study.runs());
    let rows: Vec<_> =
        csv::Reader::from_reader(results.runs_csv().as_bytes()).into_records().map(|row| row.unwrap()).collect();
    assert_eq!((rows.len(), &rows[3][0], &rows[3][1], &rows[3][2]), (12, "'=A1<b>, \"hi\"", "euclid", "4"));
    assert_eq!(Run::new(&Experiment::from_link(&rows[3][9]).unwrap()).finish().unwrap().digest, rows[3][7]);
    for svg in [
        chart_svg(&results.regret_chart(0, 99, true), "#s1.x"),
        heat_table_svg(&results.heat_table(0).unwrap(), "#s1.x"),
    ] {
        assert!(svg.contains("=A1&lt;b&gt;") && !svg.contains("<b>") && svg.contains("#s1.x") && !svg.contains("NaN"));
    }
}

/// rlberry 0.6.0 has 7,563 on the five orders of the actions that it was tuned on, and 11,292 ± 1,327 on 30 others.
#[test]
fn kernel_ucbvi_agrees_with_rlberry_and_ucrl_fa_has_under_half_its_best_regret() {
    let mut document: Value = serde_json::from_str(include_str!("../../studies/kernel-as-in-rlberry.json")).unwrap();
    let mean = |document: &Value| {
        let study = Study::from_json(&document.to_string()).unwrap();
        results(&study, study.runs()).rows()[0].regret.unwrap().mean
    };
    assert!((mean(&document) - 11_292.0).abs() < 1327.0);
    (document["entries"], document["seeds"]) = (json!([{"agent": {"kind": "ucrl-fa"}}]), json!([1, 2]));
    assert!(mean(&document) < 7563.0 / 2.0);
}
