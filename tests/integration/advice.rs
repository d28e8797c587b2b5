//! A run that ends with nothing says why, and the setting that it offers helps.

use serde_json::{Value, json};
use sightline::{Advice, Example, Experiment, Run};

const HAIRPIN: [&str; 3] = ["S..", "##.", "G.."];
const LONG_HAIRPIN: [&str; 3] = ["S.......", "#######.", "G......."];

fn experiment(document: &Value) -> Experiment {
    Experiment::from_json(&document.to_string()).unwrap()
}

/// The last episode's share of the optimum, and the advice.
fn ending(experiment: &Experiment) -> (f64, Option<Advice>) {
    let mut run = Run::new(experiment);
    while run.step().unwrap().is_some() {}
    let (report, advice) = run.report_with_advice();
    (report.returns.last().unwrap() / report.optimum.upper, advice)
}

#[test]
fn one_offer_mends_each_kind_of_failure() {
    let hairpin = json!({"rows": HAIRPIN});
    let long = json!({"rows": LONG_HAIRPIN});
    let long_grid = json!({"rows": LONG_HAIRPIN, "moves": 4});
    let learned = json!({"model": "learned"});
    let cases = [
        ("agent.alpha", json!({"world": hairpin, "agent": {"model": "learned", "alpha": 1}})),
        ("agent.alpha", json!({"world": hairpin, "agent": learned, "metric": {"scale": 0.5}})),
        ("metric.kind", json!({"world": hairpin, "agent": learned, "metric": {"kind": "sight"}})),
        ("episodes", json!({"world": long, "agent": learned, "episodes": 2})),
        ("agent.epsilon", json!({"world": long, "agent": {"epsilon": 0.9}})),
        ("agent.planner", json!({"world": long, "agent": {"planner": "sparse-sampling", "depth": 1}})),
        (
            "agent.lipschitz",
            json!({"world": {"kind": "deep-sea"}, "metric": {"distance": 1}, "agent": {"kind": "ucrl-fa", "lipschitz": 0.001}}),
        ),
        ("episodes", json!({"world": long_grid, "agent": {"kind": "ucrl-fa"}, "episodes": 2})),
        ("agent.kind", json!({"world": long, "agent": {"kind": "ucrl-tabular"}, "episodes": 20})),
        ("agent.kind", json!({"world": long, "agent": {"kind": "random"}})),
        ("episodes", json!({"world": long_grid, "agent": {"kind": "e3"}, "episodes": 1})),
        ("agent.cell", json!({"world": long_grid, "agent": {"kind": "e3", "cell": 2}})),
        ("episodes", json!({"world": long_grid, "agent": {"kind": "r-max"}, "episodes": 1})),
        (
            "agent.initial_value",
            json!({"world": {"kind": "deep-sea", "size": 12}, "agent": {"kind": "q-learning", "initial_value": 0}}),
        ),
        ("agent.plain", json!({"world": {"kind": "deep-sea"}, "agent": {"kind": "q-learning", "plain": true}})),
        ("episodes", json!({"world": long_grid, "agent": {"kind": "net-q", "alpha": 0.5}, "episodes": 200})),
        ("episodes", json!({"world": long_grid, "agent": {"kind": "kernel-ucbvi", "alpha": 0.5}, "episodes": 2})),
        ("agent.alpha", json!({"world": long_grid, "agent": {"kind": "kernel-ucbvi", "alpha": 1.5, "bandwidth": 0.8}})),
        ("horizon", json!({"world": long, "horizon": 5})),
    ];
    for (path, document) in cases {
        let failing = experiment(&document);
        let offer = ending(&failing).1.and_then(|advice| advice.offer).unwrap_or_else(|| panic!("{document}"));
        assert_eq!(offer.path, path, "{document}");
        let (share, advice) = ending(&failing.with(&offer.path, &offer.value.to_string()).unwrap());
        assert!(share > 0.3 && advice.is_none(), "{document} with {offer:?}: {share}, {advice:?}");
    }
}

#[test]
fn no_offer_goes_past_a_limit() {
    let rows = [format!("S{}G", ".".repeat(400))];
    let agent = json!({"kind": "q-learning", "initial_value": 0.001, "discount": 1, "epsilon": 1});
    let document = json!({"world": {"rows": rows}, "agent": agent, "horizon": 1000, "episodes": 600});
    assert_eq!(ending(&experiment(&document)).1.unwrap().offer.unwrap().value, 10_000);
}

#[test]
fn the_command_line_gives_the_advice_on_standard_error() {
    let note = |arguments: &[&str], agent: Value| {
        let document = json!({"world": {"rows": HAIRPIN}, "agent": agent});
        String::from_utf8(crate::common::sightline(arguments, document.to_string().as_bytes()).stderr).unwrap()
    };
    for arguments in [&["run", "-"][..], &["run", "-", "--json"]] {
        let failing = note(arguments, json!({"model": "learned", "alpha": 1}));
        assert!(failing.contains("earned nothing") && failing.contains("Try agent.alpha = 0.7."), "{failing}");
        assert_eq!(note(arguments, json!({"model": "learned"})), "");
    }
}

#[test]
fn a_swimmer_who_has_learned_the_river_gets_no_advice_for_bad_luck() {
    for name in ["river-ucbvi", "river-psrl"] {
        let (last, advice) = ending(&Example::named(name).unwrap().experiment());
        assert!(last < 0.02 && advice.is_none(), "{name}: {last}, {advice:?}");
    }
}
