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
    let mut results = Results::new(study.clone());
    let optima = Optima::default();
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
        let plain = results(&study, study.runs());
        let shuffled = results(&Study::from_link(&study.to_link()).unwrap(), order);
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
fn the_optimum_is_searched_for_once_for_all_agents_and_seeds() {
    let study = study(json!({})).unwrap();
    let optima = Optima::default();
    // The check is called only in a search, and this one fails.
    let needs_search = |run| optima.find_unless(&study.experiment(run).unwrap(), || Err(())).is_err();
    assert!((0..6).all(needs_search));
    study.perform(0, &optima);
    assert!(!(0..6).any(needs_search));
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
        (json!({"sweeps": [{"values": [{"label": "Lucky", "seed": 7}]}]}), "cannot have a \"seed\""),
        (json!({"episodes": 100_000, "seeds": (0..101).collect::<Vec<_>>()}), "The limits are 20,000 and 20,000,000"),
    ] {
        let error = study(changes).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn too_many_runs_are_refused_before_any_world_is_built() {
    let sweeps = json!([{"path": "horizon", "values": (1..=11).collect::<Vec<_>>()}]);
    let changes = json!({"world": {"rows": ["not a maze"]}, "seeds": (0..1000).collect::<Vec<_>>(), "sweeps": sweeps});
    assert_eq!(study(changes).err().unwrap().to_string(), "The study has 22,000 runs, and the limit is 20,000.");
}

#[test]
fn a_swept_maze_is_refused_for_its_size_before_the_last_cell() {
    let mut rows = vec![".".repeat(300); 300];
    rows[0].replace_range(..2, "SG");
    let cases = json!({"values": [{"label": "Hall", "world": {"rows": rows}}]});
    let horizons = json!({"path": "horizon", "values": (1..50).chain([-1]).collect::<Vec<_>>()});
    let error = study(json!({"sweeps": [cases, horizons]})).err().unwrap().to_string();
    assert!(error.contains("With its settings filled in"), "{error}");
}

#[test]
fn a_sweep_of_a_whole_section_does_not_undo_the_other_sweep() {
    let world = json!({"kind": "oil", "lambda": 2});
    let lambdas = json!({"path": "world.lambda", "values": [7]});
    let kinds = json!({"path": "world.kind", "values": ["ambulance"]});
    for whole in [json!({"path": "world", "values": [world]}), json!({"values": [{"label": "Oil", "world": world}]})] {
        for (part, pointer) in [(&lambdas, "/world/lambda"), (&kinds, "/world/kind")] {
            for sweeps in [[part, &whole], [&whole, part]] {
                let swept = study(json!({"entries": [{}], "sweeps": sweeps})).unwrap();
                assert_eq!(field(&swept, 0, pointer), part["values"][0], "{sweeps:?}");
            }
        }
    }
}

fn labelled(labels: &[impl AsRef<str>]) -> Study {
    let named: Vec<_> = labels.iter().map(|label| json!({"label": label.as_ref()})).collect();
    study(json!({"entries": named, "sweeps": [{"values": named}]})).unwrap()
}

#[test]
fn a_label_that_is_taken_gets_the_next_free_number() {
    let rows = Results::new(labelled(&["a (3)", "a", "a"])).rows();
    let diagonal: Vec<_> = rows.iter().step_by(4).map(|row| [&row.entry[..], &row.at[..]]).collect();
    assert_eq!(diagonal, [["a (3)"; 2], ["a"; 2], ["a (4)"; 2]]);
}

proptest! {
    #![proptest_config(testing::cases(40))]
    #[test]
    fn no_two_rows_have_the_same_name(labels in prop::collection::vec(r"(a|a{75})( \([1-5]\))?", 1..6)) {
        let study = labelled(&labels);
        let rows = Results::new(study.clone()).rows();
        let names: std::collections::HashSet<_> = rows.iter().map(|row| (&row.entry, &row.at)).collect();
        prop_assert_eq!(names.len(), rows.len());
        prop_assert_eq!(Study::from_json(&study.to_json()).unwrap().to_link(), study.to_link());
    }

    #[test]
    fn a_shared_maze_gives_the_experiments_that_separate_ones_do(rows in testing::any_rows(), other in testing::any_rows()) {
        let mazes = Mazes::default();
        for (rows, step, moves) in [(&rows, 1.0, 8), (&other, 0.5, 3), (&rows, 0.3, 4), (&other, 2.0, 8)] {
            let world = json!({"rows": rows, "step": step, "moves": moves, "goal_radius": step, "move_noise": step / 9.0});
            let document = json!({"world": world});
            let shared = Experiment::resolve_among(document.as_object().unwrap(), &mazes).unwrap();
            let separate = testing::experiment(document);
            let [shared, separate] = [shared, separate].map(|made| (made.to_json(), format!("{:?}", made.maze())));
            prop_assert_eq!(shared, separate);
        }
    }
}

#[test]
fn a_revised_study_shares_its_maze_and_keeps_the_runs_that_are_the_same() {
    let first = study(json!({"sweeps": [{"path": "world.step", "values": [1, 0.5]}]})).unwrap();
    let done = results(&first, first.runs());
    let grid = |study: &Study, run| study.experiment(run).unwrap().maze().unwrap().grid.clone();
    for (pointer, value, missing) in [
        ("/entries/0/label", json!("Renamed"), 0),
        ("/entries/1/label", json!(""), 0),
        ("/seeds", json!([7, 2, 4, 9]), 4),
        ("/sweeps/0/values", json!([0.5, 2, 1]), 6),
        ("/entries/0/agent", json!({"kind": "ucrl-fa"}), 0),
        ("/entries/0/metric", json!({"kind": "manhattan"}), 6),
        ("/episodes", json!(11), 12),
    ] {
        let mut document: Value = serde_json::from_str(&first.to_json()).unwrap();
        *document.pointer_mut(pointer).unwrap() = value;
        let revised = first.revised(&document.to_string()).unwrap();
        // The first entry's label was automatic, so it follows the entry.
        if pointer != "/entries/0/label" {
            document["entries"][0]["label"] = json!("");
        }
        assert_eq!(revised.to_link(), Study::from_json(&document.to_string()).unwrap().to_link(), "{pointer}");
        assert!(Arc::ptr_eq(&grid(&first, 0), &grid(&revised, 3)), "{pointer}");
        let mut kept = Results::new(revised.clone());
        kept.adopt(&done);
        assert_eq!(kept.missing().len(), missing, "{pointer}");
        let optima = Optima::default();
        assert!(kept.outcomes().all(|outcome| *outcome == revised.perform(outcome.run, &optima)), "{pointer}");
    }
}

#[test]
fn a_csv_comes_in_small_parts_that_join_into_the_whole_table() {
    let study = study(json!({"episodes": 60})).unwrap();
    let results = results(&study, study.runs());
    let link_of = |run| study.experiment(run).unwrap().to_link();
    let parts: Vec<_> = results.episodes_csv_parts().collect();
    assert!(parts.iter().all(|part| part.len() < 500 + link_of(0).len() && part.ends_with('\n')));
    assert!(results.runs_csv_parts().count() >= study.runs().len());
    let text = parts.concat();
    let mut rows =
        csv::Reader::from_reader(text.as_bytes()).into_deserialize::<(String, u32, usize, f64, f64, String)>();
    for (seed, outcome) in (0..2).flat_map(|cell| results.outcomes_of(cell)) {
        for (place, regret) in outcome.regrets().enumerate() {
            let link = if place == 0 { link_of(outcome.run) } else { String::new() };
            let row = rows.next().unwrap().unwrap();
            assert_eq!((row.1, row.2, row.3, row.4, row.5), (seed, place + 1, outcome.returns[place], regret, link));
        }
    }
    assert!(rows.next().is_none());
}

#[test]
fn runs_at_once_leave_room_for_the_results() {
    let small = study(json!({})).unwrap();
    let large = study(json!({"horizon": 1, "episodes": 1_000_000, "seeds": (0..10).collect::<Vec<_>>()})).unwrap();
    let memories = [0, 2_048_000_000, 2 * RUN_BYTES + 1_000_000];
    assert_eq!(memories.map(|bytes| [&small, &large].map(|study| study.runs_at_once(bytes))), [[1, 1], [1, 1], [2, 1]]);
}

#[test]
fn an_svg_is_well_formed_whatever_its_text() {
    let study = labelled(&["a\u{ffff}b", "\u{fffe}]]>\u{1f600}"]);
    let results = results(&study, study.runs());
    let odd: String = ('\0'..='\u{a0}').chain('\u{fff0}'..='\u{10001}').chain("]]>".chars()).collect();
    let chart =
        crate::display::Chart { title: odd.clone(), ..results.curve_chart(&crate::score::REGRET, 0, 99, false) };
    for svg in
        [chart_svg(&chart, &odd), heat_table_svg(&results.heat_table(0).unwrap(), &results.study.world_at(None), &odd)]
    {
        let parsed = roxmltree::Document::parse(&svg).unwrap();
        let words: String = parsed.descendants().filter_map(|node| node.text()).collect();
        assert!(words.contains("a\u{fffd}b") && words.contains("\u{fffd}]]>\u{1f600}"));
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
    let mut random = crate::support::random::Random::new(1, crate::support::random::Stream::Measurement);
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
        chart_svg(&results.curve_chart(&crate::score::REGRET, 0, 99, true), "#s1.x"),
        heat_table_svg(&results.heat_table(0).unwrap(), &results.study.world_at(None), "#s1.x"),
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
    document["entries"] = json!([{"agent": {"kind": "ucrl-fa"}}]);
    document["seeds"] = json!([1, 2]);
    assert!(mean(&document) < 7563.0 / 2.0);
}

fn labels(study: &Study) -> Vec<&str> {
    study.document.entries.iter().map(|entry| &entry.label[..]).collect()
}

#[test]
fn an_automatic_label_leaves_out_what_is_swept_and_a_given_one_stays() {
    let entries = json!([{"agent": {"kind": "ucrl-fa"}}, {"label": "Mine", "agent": {"kind": "random"}}]);
    let plain = study(json!({"entries": entries})).unwrap();
    let mut document: Value = serde_json::from_str(&plain.to_json()).unwrap();
    document["sweeps"] = json!([{"path": "metric.kind", "values": ["sight-euclid", "manhattan"]}]);
    let swept = plain.revised(&document.to_string()).unwrap();
    assert_eq!(labels(&plain), ["UCRL-FA · Line of sight + Euclidean", "Mine"]);
    assert_eq!(labels(&swept), ["UCRL-FA", "Mine"]);
    assert_eq!(labels(&swept.revised(&plain.to_json()).unwrap()), labels(&plain));
    assert_eq!(swept.point_in_words(1), "Metric = Manhattan");

    // Sightline 0.1 kept the first metric in the label, and so in the name of the journal.
    let former = Study::from_json(&document.to_string()).unwrap();
    assert_eq!(labels(&former), labels(&plain));
    assert!(swept.former_fingerprints().contains(&former.fingerprint()));
}

#[test]
fn charts_name_a_sweep_as_the_form_does_and_say_what_is_missing() {
    let entries = json!([{"agent": {"kind": "ucrl-fa"}}]);
    let swept = study(json!({"entries": entries, "sweeps": [{"path": "agent.lipschitz", "values": [2]}]})).unwrap();
    let [half, whole] = [1, 3].map(|runs| results(&swept, 0..runs).sweep_chart(false).unwrap());
    assert_eq!(half.x_label, "Lipschitz constant L₁");
    assert_eq!(half.status, "unfinished, 1 of 3 runs; estimate: one run each, so no interval");
    assert!(half.series[0].band.is_empty() && half.series[0].label.ends_with("(1 of 3 runs)"));
    assert_eq!(whole.status, "estimate: mean over seeds with 95% t-interval");
    assert_eq!(whole.series[0].band.len(), 1);
    assert_eq!(whole.window.unwrap().map(|corner| corner.x), [1.0, 3.0]);
}

#[test]
fn a_heat_table_rounds_to_the_nearest_and_shows_its_world() {
    let swept = study(json!({"sweeps": [{"path": "metric.kind", "values": ["euclid"]}]})).unwrap();
    let mut table = Results::new(swept.clone()).heat_table(0).unwrap();
    table.means = vec![Some(490.1), Some(120.6)];
    let svg = heat_table_svg(&table, &swept.world_at(None), "");
    for text in ["\n490\n", "\n121\n", "World: Maze of ", "\nG\n"] {
        assert!(svg.contains(text), "{text}");
    }
    let kinds = study(json!({"sweeps": [{"path": "world.kind", "values": ["maze", "oil"]}]})).unwrap();
    assert_eq!(kinds.world_at(None).words, "Several kinds of world");
    assert!(kinds.world_at(Some(1)).words.starts_with("Oil discovery, λ = 1"));
}

#[test]
fn a_study_measures_each_episode_from_its_own_world() {
    let walled = json!({"episode": 4, "world": {"rows": ["S#G", "..."]}});
    let handed = json!([walled, {"episode": 5, "agent": {"kind": "ucrl-fa"}}]);
    let entries = json!([{}, {"agent": {"kind": "random"}, "changes": handed}]);
    let document = json!({"world": {"rows": ["S.G", "..."]}, "episodes": 6, "seeds": [1], "changes": [walled], "entries": entries});
    let study = Study::from_text(&Study::from_text(&document.to_string()).unwrap().to_link()).unwrap();
    let mut results = Results::new(study.clone());
    for run in 0..2 {
        let report = crate::Run::new(&study.experiment(run).unwrap()).finish().unwrap();
        let outcome = study.perform(run, &Optima::default());
        assert_eq!((Some(outcome.regret()), outcome.later_optima.len()), (report.regret, run + 1));
        assert!(outcome.later_optima[0].1 < outcome.optimum);
        results.add(outcome).unwrap();
        let csv: String = results.episodes_csv_parts().collect();
        let records: Vec<std::collections::BTreeMap<String, String>> =
            csv::Reader::from_reader(csv.as_bytes()).deserialize().map(std::result::Result::unwrap).collect();
        let last = records.last().unwrap();
        assert_eq!((&last["regret"], &last["link"][..]), (&report.regret.unwrap().to_string(), ""));
    }
}

#[test]
fn only_a_corrected_run_has_a_new_key() {
    let corrections = |document: Value| super::corrections::count(&crate::testing::experiment(document));
    let slippery = json!({"rows": ["S.H", "I.G"], "moves": 4, "slip": 0.2});
    assert_eq!(corrections(json!({"world": slippery})), 0);
    assert_eq!(corrections(json!({"world": {"kind": "oil"}, "agent": {"kind": "q-learning"}})), 0);
    assert_eq!(corrections(json!({"world": slippery, "agent": {"model": "learned"}})), 1);
    assert_eq!(corrections(json!({"world": {"rows": ["SM", ".G"]}})), 1);
    assert_eq!(corrections(json!({"world": {"kind": "bandit"}, "agent": {"kind": "q-learning"}})), 1);
}

#[test]
fn entries_are_named_by_what_differs_and_by_their_changes() {
    let steeper = json!([{"episode": 3, "agent": {"lipschitz": 4.1}}]);
    let entries = json!([
        {"agent": {"kind": "metric-e3"}},
        {"agent": {"kind": "ucrl-fa"}, "changes": steeper},
        {"agent": {"kind": "ucrl-fa", "lipschitz": 3}},
    ]);
    assert_eq!(
        labels(&study(json!({"entries": entries})).unwrap()),
        ["Metric-E³", "UCRL-FA · L₁ = 1.5 · L₁ 1.5 → 4.1 at episode 3", "UCRL-FA · L₁ = 3"]
    );
    let heir = json!([{"agent": {"kind": "random"}, "changes": [{"episode": 3, "agent": {"kind": "ucrl-fa"}}]}]);
    assert!(labels(&study(json!({"entries": heir})).unwrap())[0].ends_with("Random → UCRL-FA at episode 3"));
}

#[test]
fn a_sweep_that_a_change_would_override_is_refused_unless_it_was_saved_so() {
    let sweeps = json!([{"path": "agent.lipschitz", "values": [1, 2]}]);
    let entries = |kind: &str, change: Value| json!([{"agent": {"kind": kind}, "changes": [{"episode": 3, "agent": change}]}, {"agent": {"kind": "ucrl-fa"}}]);
    let swept = |entries: Value| study(json!({"entries": entries, "sweeps": sweeps}));
    assert!(swept(entries("ucrl-fa", json!({"forget": 2}))).is_ok());
    assert!(swept(entries("metric-e3", json!({"kind": "r-max"}))).is_ok());
    for overriding in [entries("ucrl-fa", json!({"lipschitz": 3})), entries("metric-e3", json!({"kind": "ucrl-fa"}))] {
        assert!(swept(overriding.clone()).err().unwrap().to_string().contains("change at episode 3 replaces"));
        let unswept = study(json!({"entries": overriding})).unwrap();
        let mut saved: Value = serde_json::from_str(&unswept.to_json()).unwrap();
        saved["sweeps"] = sweeps.clone();
        assert!(unswept.revised(&saved.to_string()).is_err());
        let opened = Study::from_json(&saved.to_string()).unwrap();
        assert!(opened.revised(&saved.to_string()).is_ok());
    }
}

#[test]
fn only_the_page_takes_an_entry_that_is_code_and_other_code_is_another_run() {
    let entry = |text: &str| serde_json::json!({"agent": {"kind": "random"}, "code": {"text": text}});
    let entries = [entry("// one"), entry("// two"), serde_json::json!({"agent": {"kind": "random"}})];
    let json = serde_json::json!({"world": {"kind": "oil"}, "seeds": [1], "entries": entries}).to_string();
    let study = Study::from_text_with_code(&json).unwrap();
    let keys = super::RunKeys::of(&study);
    assert!((0..3).all(|run| keys.runs(keys.key(run).unwrap()) == [run]));
    for refused in [Study::from_json(&json), Study::from_link(&study.to_link()), Study::from_text(&json)] {
        assert!(refused.err().unwrap().to_string().starts_with("Entry 1 is code"));
    }
}
