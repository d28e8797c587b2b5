use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;
use crate::param::{Domain, Kind};
use crate::theory::Status;
use crate::{Example, Run, testing};

fn settle(view: &mut RunView, steps: usize) -> Snapshot {
    view.seek(steps);
    while view.work() {}
    view.snapshot()
}

/// What a snapshot shows of its moment, as against what it says is new.
fn moment(snapshot: &Snapshot) -> Value {
    let scene = &snapshot.scene;
    let routes = json!([scene.path, scene.marks]);
    let counts = [scene.viewpoints.shown, scene.centres.shown];
    json!([snapshot.sentence, snapshot.figures, snapshot.card, routes, counts, scene.heat, scene.fog])
}

#[test]
fn an_edit_keeps_the_optimum_unless_it_could_change_it() {
    let gallery = Example::named("gallery").unwrap().experiment();
    for (key, value, is_kept) in
        [("agent.alpha", "1.5", true), ("seed", "7", true), ("horizon", "20", false), ("world.step", "0.5", false)]
    {
        let optima = crate::score::Optima::default();
        let [before, view] =
            [gallery.clone(), gallery.with(key, value).unwrap()].map(|it| RunView::after(None, it, &optima));
        assert_eq!(view.shares_optimum_with(&before), is_kept, "{key}");
    }
}

#[test]
fn scrubbing_back_shows_what_was_shown_then_and_looking_changes_nothing() {
    for (name, episodes) in [
        ("policy-iteration", "4"),
        ("figure-1-euclid", "4"),
        ("optimism", "30"),
        ("learned", "5"),
        ("noisy-ground", "4"),
        ("grid-coarse", "20"),
    ] {
        let experiment = Example::named(name).unwrap().experiment().with("episodes", episodes).unwrap();
        let mut view = RunView::new(experiment.clone());
        view.show(ViewOptions::of(&["value", "exploit", "known"]), true);
        let first_time = [0, 1, 64, 100].map(|steps| (steps, moment(&settle(&mut view, steps))));
        let end = settle(&mut view, usize::MAX);
        let report = Run::new(&experiment).finish().unwrap();
        assert_eq!(end.digest, Some(report.digest));
        assert_eq!(end.charts[0].series.first().map(|series| series.points.last().unwrap().y), report.regret);
        for (steps, shown) in first_time.into_iter().rev() {
            assert!(moment(&settle(&mut view, steps)) == shown, "{name} differs at step {steps}");
        }
    }
}

#[test]
fn a_large_maze_runs_while_its_bracket_is_still_open() {
    let mut rows = vec![".".repeat(300); 300];
    rows[0].replace_range(..1, "S");
    rows[299].replace_range(299.., "G");
    let mut view = RunView::new(testing::experiment(json!({"world": {"rows": rows}})));
    view.seek(10);
    (0..10).for_each(|_| assert!(view.work()));
    let snapshot = view.snapshot();
    assert_eq!((snapshot.cursor, snapshot.charts[0].status.as_str()), (10, "lower bound, tightening"));
}

#[test]
fn a_run_that_follows_a_slider_ends_first_and_then_shows_what_any_other_would() {
    let experiment = Example::named("optimism").unwrap().experiment().with("episodes", "100").unwrap();
    let [mut following, mut usual] = [true, false].map(|is_following| {
        let mut view = RunView::new(experiment.clone());
        view.show(ViewOptions::of(&["value"]), true);
        view.follow(is_following);
        view.seek(usize::MAX);
        view
    });
    while !following.is_at_end() {
        following.work();
    }
    let first = following.snapshot();
    assert!(first.digest.is_some() && first.charts[0].spans_run && first.scene.heat.is_none());
    assert!(moment(&settle(&mut following, usize::MAX)) == moment(&settle(&mut usual, usize::MAX)));
}

#[test]
fn the_sentence_gives_the_live_numbers() {
    let document = json!({"world": {"rows": ["S.......G"], "moves": 2}, "horizon": 20});
    let mut view = RunView::new(testing::experiment(document));
    assert!(settle(&mut view, 0).sentence.text.starts_with("**Ready.**"));
    let text = settle(&mut view, 1).sentence.text;
    assert_eq!(
        text,
        "**Exploring.** Unknown ground is 3 steps away. Exploring is worth 0.84 a step, more than ε = 0.1."
    );
    assert!(
        settle(&mut view, 45)
            .sentence
            .text
            .starts_with("**Halted.** Exploring is worth 0.00 a step, no more than ε = 0.1")
    );
}

fn shown(name: &str, edits: &[(&str, &str)], layers: ViewOptions, steps: usize) -> Snapshot {
    let edited = edits.iter().fold(Example::named(name).unwrap().experiment(), |experiment, (path, json)| {
        experiment.with(path, json).unwrap()
    });
    let mut view = RunView::new(edited);
    view.show(layers, true);
    settle(&mut view, steps)
}

#[test]
fn fog_thins_by_the_share_of_m_for_one_action_or_all() {
    let first_action = testing::steps(&Example::named("learned").unwrap().experiment().with("episodes", "1").unwrap())
        [0]
    .action
    .index();
    let clearest = |action| {
        shown("learned", &[("agent.m", "2")], ViewOptions { action, ..ViewOptions::of(&["known"]) }, 1)
            .scene
            .fog
            .unwrap()
            .highest
    };
    assert_eq!([Some(first_action), Some((first_action + 1) % 8), None].map(clearest), [0.5, 0.0, 0.5 / 8.0]);
}

#[test]
fn the_error_layer_is_zero_for_a_perfect_sensor_and_largest_at_walls_for_a_blind_model() {
    let errors = |name, steps| shown(name, &[], ViewOptions::of(&["error"]), steps).scene.heat.unwrap();
    assert_eq!(errors("policy-iteration", 10).highest, 0.0);
    assert!((errors("fading-sight", 1).highest - 0.004).abs() < 1e-4);
    let blind = errors("wrong-model", 900);
    let grid = Example::named("wrong-model").unwrap().experiment().maze().unwrap().grid.clone();
    let mean_where = |at_wall: bool| {
        let touches = |square: &&[f64; 3]| {
            [-1, 1].iter().any(|side| grid.is_wall(square[0] as i32 + side, square[1] as i32)) == at_wall
        };
        blind.squares.iter().filter(touches).map(|square| square[2]).sum::<f64>()
            / blind.squares.iter().filter(touches).count() as f64
    };
    assert!(mean_where(true) > mean_where(false));
}

#[test]
fn figure_2_shows_a_real_split_between_cells_that_meet() {
    let split = shown("figure-2", &[], ViewOptions::of(&["split"]), usize::MAX).scene.split.unwrap();
    let whole: usize = split.sources.iter().map(Vec::len).sum();
    assert!(split.sources[..2].iter().all(|part| part.len() > whole / 10), "{}", split.meaning);
    for ([_, to], target) in split.arrows.iter().zip(&split.targets) {
        assert!(target.iter().any(|point| point.distance(*to) < 2.0 * split.side));
    }
}

#[test]
fn a_packing_is_judged_by_the_metric() {
    let verdict = |name, points| {
        shown(name, &[("points", points)], ViewOptions::of(&["packing"]), 0).scene.challenge.unwrap().verdict
    };
    let in_sight_but_far = "[[1.5, 1.5], [1.5, 5.5]]";
    assert!(verdict("figure-1-euclid", in_sight_but_far).ends_with("You have **2 points**."));
    assert!(verdict("figure-1-sight", in_sight_but_far).ends_with("with 1 point too near another."));
    assert!(verdict("figure-1-sight", "[[0.5, 0.5], [-3, 1e8]]").ends_with("with 2 points in a wall."));
}

#[test]
fn the_card_marks_the_hypothesis_that_fails() {
    let failed = |name, edits: &[_]| {
        let checks = shown(name, edits, ViewOptions::default(), 1).card.unwrap().checks;
        checks
            .into_iter()
            .filter(|check| check.status == Status::NotMet)
            .map(|check| check.text)
            .collect::<Vec<_>>()
            .concat()
    };
    assert_eq!(failed("fading-sight", &[]), "");
    assert!(failed("fading-sight", &[("metric.kind", "\"sight\"")]).starts_with("ε is not above"));
    assert_eq!(failed("fading-sight", &[("agent.delta", "0.28")]), "");
    let too_large = [("agent.delta", "0.3")];
    assert_eq!(failed("fading-sight", &too_large), "δ is above 0.28, so the bound on actions does not apply.");
    let card = shown("fading-sight", &too_large, ViewOptions::default(), 1).card.unwrap();
    assert_eq!(card.claims[0].bound, "does not apply");
    assert!(failed("learned", &[]).starts_with("A learned model has no small η"));
}

#[test]
fn the_promise_is_never_rounded_to_certainty_and_admits_when_it_is_empty() {
    let promise = |edit| shown("sparse-sampling", &[edit], ViewOptions::default(), usize::MAX).card.unwrap().promise;
    let usual = promise(("agent.delta", "0.0001"));
    assert!(usual.starts_with("With probability 0.9999,") && usual.ends_with("at most **0.1** a step."), "{usual}");
    assert!(promise(("agent.epsilon", "1")).ends_with("it may earn nothing."));
}

#[test]
fn optimism_fails_under_a_metric_that_ignores_the_wall_and_never_with_a_table() {
    let failures = |name, steps| shown(name, &[], ViewOptions::of(&["optimism"]), steps).scene.heat.unwrap();
    assert!(failures("leaky-metric", 0).squares.is_empty() && failures("table", usize::MAX).squares.is_empty());
    let stuck = failures("leaky-metric", usize::MAX);
    assert!(stuck.squares.len() > 4000 && stuck.highest > 2.0);
}

/// Values for a kind's parameters, half of them at an end of their range.
fn any_section<Builder>(kinds: Vec<&'static Kind<Builder>>) -> impl Strategy<Value = Value> {
    (0..kinds.len(), prop::collection::vec(-0.5..1.5_f64, 32)).prop_map(move |(kind, shares)| {
        let mut section = json!({"kind": kinds[kind].about.name});
        for (param, share) in kinds[kind].params.iter().zip(shares) {
            section[param.name] = match param.domain {
                Domain::Number(range) if share <= 0.0 || share >= 1.0 => {
                    json!(if share <= 0.0 { range.min } else { range.max })
                }
                Domain::Switch => json!(share > 0.5),
                Domain::Choice { options } => {
                    json!(options[((share + 0.5) / 2.0 * options.len() as f64) as usize].name)
                }
                _ => continue,
            };
        }
        section
    })
}

proptest! {
    #![proptest_config(ProptestConfig { max_global_rejects: 10_000, ..testing::cases(200) })]
    #[test]
    fn no_allowed_setting_panics_or_shows_nan(
        rows in testing::rows_of(prop::sample::select("......##IM<H?".chars().collect::<Vec<_>>())),
        mut world in any_section(crate::registry::worlds()),
        metric in any_section(crate::registry::metrics()),
        mut agent in any_section(testing::agents_with_defaults()),
        horizon in 1_usize..8,
        (value, error, action) in any::<(bool, bool, bool)>(),
    ) {
        if world["kind"] == "maze" {
            world["rows"] = json!(rows);
        }
        if agent["model"] == "sensor" {
            agent["m"] = json!(1);
        }
        let document = json!({"world": world, "metric": metric, "agent": agent, "horizon": horizon, "episodes": 3});
        let experiment = crate::Experiment::from_json(&document.to_string());
        // Which kinds and settings go together is tested with the experiment. A plain maze takes nearly all of them.
        let needs_few_states = ["epsilon-greedy", "ucb", "thompson", "psrl", "lsvi-ucb"].iter().any(|kind| agent["kind"] == *kind) || agent["form"] == "paper";
        let choosy = needs_few_states || agent["planner"] == "sparse-sampling" || agent["oracle"].as_str().is_some_and(|name| name != "nearest");
        let plain = world["kind"] == "maze" && !choosy;
        prop_assert!(experiment.is_ok() || !plain, "{:?}", experiment.err());
        prop_assume!(experiment.is_ok());
        let experiment = experiment.unwrap();
        let mut view = RunView::new(experiment);
        let mut layers: Vec<_> = all_layers().iter().map(|layer| layer.name.to_owned()).collect();
        let off = [if value { "optimism" } else { "value" }, if error { "" } else { "error" }, if error { "" } else { "logLog" }];
        layers.retain(|name| !off.contains(&name.as_str()));
        view.show(ViewOptions { layers, pointer: Some([1.5, 1.5].into()), action: action.then_some(1), shows_algorithm: true, ..ViewOptions::default() }, true);
        for steps in [1, usize::MAX, 2] {
            view.seek(steps);
            (0..12).for_each(|_| _ = view.work());
            let snapshot = view.snapshot();
            let numbers = snapshot.charts.iter().flat_map(|chart| &chart.series).flat_map(|series| &series.points);
            prop_assert!(numbers.into_iter().all(|point| point.y.is_finite()) && !json!(snapshot).to_string().contains("NaN"));
        }
    }
}

#[test]
fn the_layers_of_every_run_are_those_that_the_registry_keeps_for_it() {
    let declared = crate::registry::agents()
        .into_iter()
        .flat_map(|kind| kind.builder.layers.iter().chain(kind.builder.analysis_layers));
    let declared: Vec<_> = declared
        .map(|layer| layer.name)
        .chain([crate::registry::STALE_LAYER, crate::agent::Layer::VISITS.name])
        .collect();
    let common: Vec<_> = all_layers().iter().map(|layer| layer.name).filter(|name| !declared.contains(name)).collect();
    assert_eq!(common, crate::registry::COMMON_LAYERS);
    let mut offered: Vec<_> = all_layers().iter().map(|layer| layer.name).collect();
    offered.sort_unstable();
    assert_eq!(offered, crate::registry::layer_names());
}

#[test]
fn playing_by_hand_earns_what_the_same_moves_earn_in_a_run() {
    let world = json!({"rows": ["S..G"], "moves": 4, "move_noise": 0.2});
    let experiment =
        testing::experiment(json!({"world": world, "agent": {"kind": "random"}, "horizon": 6, "episodes": 30}));
    let mut play = Play::endless(&experiment).unwrap();
    for step in testing::steps(&experiment) {
        let toward = crate::geometry::Offset::heading(experiment.world().space().setting(step.action));
        play.step(toward).unwrap();
    }
    let returns = Run::new(&experiment).finish().unwrap().returns;
    assert!(returns.iter().any(|&earned| earned > 0.0));
    assert_eq!(play.returns(), returns);
}

fn value_of(snapshot: &Snapshot, label: &str) -> String {
    let mut figures = snapshot.figures.iter().map(|figure| json!(figure));
    figures.find(|figure| figure["label"] == label).expect(label)["value"].as_str().unwrap().into()
}

#[test]
fn under_noise_there_is_no_regret_until_the_optimum_is_known() {
    let rows = ["S....", ".....", "....G"];
    let mut view =
        RunView::new(testing::experiment(json!({"world": {"rows": rows, "move_noise": 0.2}, "episodes": 8})));
    view.seek(usize::MAX);
    let mut baselines = vec![view.snapshot().baseline];
    while view.work() {
        let snapshot = view.snapshot();
        assert_eq!(snapshot.baseline.is_none(), value_of(&snapshot, "Regret") == "measuring…");
        assert_eq!(snapshot.baseline.is_none(), snapshot.charts[0].series.is_empty());
        baselines.push(snapshot.baseline);
    }
    baselines.dedup();
    assert!(matches!(baselines[..], [None, Some(optimum)] if optimum > 0.0), "{baselines:?}");
    assert!(view.snapshot().sentence.text.contains("the best average is"));
}

#[test]
fn the_packing_number_changes_only_while_it_says_so() {
    let mut view = RunView::new(Example::named("gallery").unwrap().experiment().with("agent.alpha", "0.7").unwrap());
    let mut shown = Vec::new();
    while view.work() {
        shown.push(value_of(&view.snapshot(), "Packing number"));
    }
    shown.push(value_of(&view.snapshot(), "Packing number"));
    shown.dedup();
    let (last, earlier) = shown.split_last().unwrap();
    assert!(earlier.len() > 1 && !last.contains("tightening"));
    assert!(earlier.iter().all(|words| words.contains("tightening") || words == "measuring…"), "{shown:?}");
}

#[test]
fn the_slice_holds_still_while_the_run_plays() {
    let mut view = RunView::new(Example::named("oil").unwrap().experiment());
    let mut titles = |is_moving| {
        view.show(ViewOptions { is_moving, ..ViewOptions::default() }, !is_moving);
        [11, 12, 13].map(|steps| settle(&mut view, steps).charts.pop().unwrap().title)
    };
    assert_eq!(titles(true), ["Q at state 0.500, step 1"; 3]);
    assert!(titles(false)[2].ends_with("step 4"));
}

#[test]
fn maps_of_faults_have_one_scale_under_any_metric() {
    let leaky = Example::named("leaky-metric").unwrap().experiment().with("episodes", "40").unwrap();
    let [ruler, sight] = ["\"euclid\"", "\"sight-euclid\""].map(|metric| {
        let mut view = RunView::new(leaky.with("metric.kind", metric).unwrap());
        view.show(ViewOptions::of(&["optimism"]), true);
        settle(&mut view, usize::MAX).scene.heat.unwrap().highest
    });
    assert!(ruler > 0.0 && ruler == sight);
}

#[test]
fn deep_seas_colours_lead_to_the_treasure() {
    let experiment = Example::named("deep-sea").unwrap().experiment();
    let mut view = RunView::new(experiment.clone());
    view.show(ViewOptions::of(&["value"]), true);
    let heat = settle(&mut view, usize::MAX).scene.heat.unwrap();
    let rows = experiment.horizon();
    assert_eq!(heat.squares.len(), rows * (rows + 1) / 2, "the sea bed has no colour");
    assert_eq!(heat.squares.iter().filter(|square| square[2] > 0.5).count(), rows, "only the diagonal is bright");
}
