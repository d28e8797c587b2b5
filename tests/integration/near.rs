//! Cameras, embeddings, the metric's report, and networks.

use std::cell::Cell;
use std::rc::Rc;

use rayon::prelude::*;
use serde_json::{Value, json};
use sightline::{Example, Experiment, Judged, MetricReport, Plugins, Precision, Report, Run, plot};

use crate::common::{json_of, printed, sightline};

const ROOMS: [&str; 4] = ["S..#..G", "...#...", ".......", "...#..."];

fn experiment(document: Value) -> Experiment {
    Experiment::from_json(&document.to_string()).unwrap()
}

fn run(experiment: &Experiment) -> Report {
    Run::new(experiment).finish().unwrap()
}

fn example(name: &str) -> Experiment {
    Example::named(name).unwrap().experiment()
}

fn last_share(report: &Report) -> f64 {
    report.returns.last().unwrap() / report.optimum.lower
}

fn judged(experiment: &Experiment, metric: &str) -> MetricReport {
    experiment.metric_report(Judged::Other(metric), || true).unwrap()
}

fn vectors_of(experiment: &Experiment) -> Value {
    serde_json::from_str::<Value>(&experiment.to_json()).unwrap()["metric"]["vectors"].take()
}

#[test]
fn an_embedding_of_the_cells_own_coordinates_gives_the_digest_of_euclid() {
    let kinds = ["metric-e3", "ucrl-fa", "ucrl-realtime", "r-max", "net-q", "adaptive-q", "kernel-ucbvi"];
    let mut agents = kinds.map(|kind| json!({"kind": kind})).to_vec();
    // This α is a maze's default. From 1 on the model predicts moves into walls, where an embedding has no vectors.
    agents.push(json!({"kind": "metric-e3", "model": "learned", "alpha": 0.7}));
    for world in [json!({"rows": ROOMS, "moves": 4}), json!({"kind": "gridworld", "rows": ROOMS})] {
        let vectors = experiment(json!({"world": world})).sites();
        // Adaptive Q-learning has no tolerance at a ball's edge, so in a maze it notices the last bit of a coordinate.
        for agent in agents.iter().filter(|agent| agent["kind"] != "adaptive-q" || world["kind"] == "gridworld") {
            let digest = |metric: Value| {
                run(&experiment(json!({"world": world, "metric": metric, "agent": agent, "episodes": 40}))).digest
            };
            let euclid = digest(json!({"kind": "euclid"}));
            assert_eq!(digest(json!({"kind": "embedding", "vectors": vectors})), euclid, "{agent} in {world}");
        }
    }
}

#[test]
fn a_graph_shows_the_cover_of_an_embedding() {
    let has_cover = |metric: Value| {
        let river = experiment(json!({"world": {"kind": "river-swim"}, "metric": metric, "episodes": 30}));
        let [with, without] = [&["cover"][..], &[]].map(|layers| plot::of_run(&river, usize::MAX, layers).unwrap());
        with.plots[0].svg != without.plots[0].svg
    };
    assert!(has_cover(json!({"kind": "embedding", "vectors": [[0], [0], [0], [9], [9], [9]]})));
    assert!(!has_cover(json!({"kind": "discrete"})));
}

#[test]
fn vectors_that_do_not_suit_the_world_are_refused() {
    let corridor = json!({"rows": ["S#G"]});
    for (world, vectors, words) in [
        (&corridor, json!([[1], [2], [3]]), "has 3 vectors, and the world has 2 open cells"),
        (&json!({"kind": "river-swim"}), json!([[1]]), "has 1 vector, and the world has 6 states"),
        (&corridor, json!([[1], [2, 3]]), "vector 2 has 2 numbers"),
        (&corridor, json!([[], []]), "from 1 to 256 numbers"),
        (&corridor, json!([[1], [1e300]]), "The limit is ±1,000,000"),
        (&corridor, json!([1, 2]), "a list of lists of numbers"),
        (&json!({"kind": "oil"}), json!([[1]]), "this world has neither"),
    ] {
        let document = json!({"world": world, "metric": {"kind": "embedding", "vectors": vectors}});
        let error = Experiment::from_json(&document.to_string()).err().unwrap().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn each_cell_keeps_its_vector_when_walls_are_redrawn() {
    let metric = json!({"kind": "embedding", "vectors": [[1], [2], [3], [4]]});
    let before = experiment(json!({"world": {"rows": ["S..##G"]}, "metric": metric}));
    assert_eq!(vectors_of(&before.with("world.rows", r#"["S#.#.G"]"#).unwrap()), json!([[1], [3], [4], [4]]));
    assert_eq!(vectors_of(&before.with("world.moves", "4").unwrap()), metric["vectors"]);
}

#[test]
fn a_users_metric_is_never_asked_about_a_point_inside_a_wall() {
    let agent = json!({"kind": "metric-e3", "model": "learned"});
    let experiment = experiment(json!({"world": {"rows": ROOMS}, "agent": agent, "episodes": 4}));
    let asked = Rc::new(Cell::new(0));
    let count = asked.clone();
    let ruler = move |a: &[f64], b: &[f64]| {
        let is_open = |at: &[f64]| {
            let letter = ROOMS.get(at[1] as usize).and_then(|row| row.as_bytes().get(at[0] as usize));
            at[0] > 0.0 && at[1] > 0.0 && letter.is_some_and(|&letter| letter != b'#')
        };
        count.set(count.get() + 1);
        if is_open(a) && is_open(b) { Ok((a[0] - b[0]).hypot(a[1] - b[1])) } else { Err("a wall".into()) }
    };
    let plugins = Plugins::default().checked_metric(&experiment, Some(Box::new(ruler)));
    Run::with_plugins(&experiment, plugins).unwrap().finish().unwrap();
    assert!(asked.get() > 100);
}

/// Three steps to go pay 0, 1 and 1 from the middle, and 0, 0 and 1 from the start.
#[test]
fn the_report_has_the_figures_worked_out_by_hand() {
    let world = json!({"rows": ["S.G"], "moves": 4, "goal_radius": 1});
    let agent = json!({"kind": "ucrl-fa", "lipschitz": 1.5});
    let corridor = experiment(json!({"world": world, "agent": agent, "horizon": 3}));
    // A step that stays put is worth 0 at the start, 1 in the middle and 3 at the goal.
    let report = judged(&corridor, "euclid");
    assert_eq!((report.lipschitz, report.lipschitz_is), (Some(2.0), Some(Precision::Exact)));
    assert_eq!((report.wrong_guesses, report.states), (Some(1.0 / 3.0), 3));
    assert_eq!(report.dots[0].states, [[1.5, 0.5], [2.5, 0.5]]);
    assert_eq!(judged(&corridor, r#"{"kind": "euclid", "scale": 2}"#).wrong_guesses, Some(0.0));

    // Of the three states round a corner, the two ends do not see each other.
    let corner = experiment(json!({"world": {"kind": "gridworld", "rows": ["S#", ".G"]}}));
    let broken = ["sight-euclid", "geodesic", "camera"].map(|metric| judged(&corner, metric).triangle_violations);
    assert_eq!(broken, [1.0, 0.0, 0.0]);
}

#[test]
fn a_coarse_metric_has_a_small_cover_and_wrong_guesses_and_pictures_have_two_dimensions() {
    let maze = example("camera");
    let [painted, bare] = ["camera", r#"{"kind": "camera", "walls": "bare"}"#].map(|metric| judged(&maze, metric));
    assert!(2 * bare.packing < painted.packing && bare.wrong_guesses.unwrap() > 1.2 * painted.wrong_guesses.unwrap());
    assert!((1.6..2.4).contains(&painted.dimension.unwrap()), "{:?}", painted.dimension);
}

#[test]
fn every_kind_of_world_has_a_report_and_none_measures_more_than_a_proved_slope() {
    sightline::registry::world_names().into_par_iter().filter(|&kind| kind != "maze").for_each(|kind| {
        let report = experiment(json!({"world": {"kind": kind}})).metric_report(Judged::Own, || true).unwrap();
        assert!(report.packing > 0 && report.triangle_violations == 0.0, "{kind}");
        if ["oil", "smooth"].contains(&kind) {
            assert!(report.lipschitz.unwrap() <= report.assumed_lipschitz + 1e-6 && report.wrong_guesses == Some(0.0));
        }
    });
}

#[test]
fn the_command_prints_a_table_json_or_a_plot() {
    let document = json!({"world": {"kind": "gridworld", "rows": ROOMS}, "metric": {"kind": "euclid"}});
    let report = json_of(&["metric", "-", "--json", "--beside", "sight"], &document);
    assert!(report["packing"].is_u64() && report["lipschitz"].is_f64() && report["triangle_violations"] == 0.0);
    assert!(report["beside"][0]["lipschitz"].is_null());
    let input = document.to_string().into_bytes();
    assert!(printed(&["metric", "-", "--beside", "sight"], &input).contains("∞ (exact)"));
    roxmltree::Document::parse(&printed(&["metric", "-", "--svg"], &input)).unwrap();
    let refused = sightline(&["metric", "-", "--beside", "camara"], &input);
    assert!(refused.status.code() == Some(2) && String::from_utf8_lossy(&refused.stderr).contains("mean \"camera\""));
}

#[test]
fn painted_walls_teach_the_family_and_bare_walls_defeat_the_agent() {
    let share = |number: u32| {
        let path = format!("{}/tests/reference/family/{number:02}.json", env!("CARGO_MANIFEST_DIR"));
        let mut maze: Value = serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
        (maze["metric"], maze["agent"]) = (json!({"kind": "camera"}), json!({"kind": "ucrl-realtime"}));
        maze["episodes"] = 1000.into();
        last_share(&run(&experiment(maze)))
    };
    assert!((1..=16).into_par_iter().map(share).sum::<f64>() / 16.0 > 0.95);
    assert!(last_share(&run(&example("camera"))) > 0.95);
    assert_eq!(last_share(&run(&example("bare-walls"))), 0.0);
}

#[test]
fn the_network_oracle_learns_oil() {
    assert!(last_share(&run(&example("oil-network"))) > 0.95);
}

#[test]
fn a_bonus_finds_the_reward_sooner_than_chance_and_a_cover_loses_less() {
    let curious = example("curiosity");
    let plain = curious.with("agent.bonus", "\"none\"").unwrap();
    let wait = |report: &Report| report.returns.iter().position(|&earned| earned > 0.0).unwrap();
    let [curious, plain] = [&curious, &plain].map(run);
    assert!(wait(&curious) < wait(&plain) && curious.regret < plain.regret);
    let cover = example("cover-or-curiosity");
    assert_eq!(run(&cover.with("agent", r#"{"kind": "dqn", "bonus": "rnd"}"#).unwrap()).digest, curious.digest);
    assert!(run(&cover).regret < curious.regret);
}
