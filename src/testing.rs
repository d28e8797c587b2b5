//! What the unit tests share: random worlds, and quick ways to an experiment.

use std::rc::Rc;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::agent::{AgentContext, AlgorithmStep, Layer, Moment, Problem, Question, ResumableAgent, Shape};
use crate::geometry::Point;
use crate::optimum::{self, Findings, Values};
use crate::space::{Move, Pair, State};
use crate::support::random::Random;
use crate::support::work::{Anytime, Meter};
use crate::view::theory;
use crate::world::{Maze, World};
use crate::{Experiment, Run, Step};

const WIDTH: usize = 7;
const HEIGHT: usize = 6;

/// Seeded, so that a failure repeats.
pub fn cases(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 50,
        ..ProptestConfig::default()
    }
}

pub fn experiment(document: Value) -> Experiment {
    Experiment::from_json(&document.to_string()).unwrap()
}

pub fn maze(rows: &[impl AsRef<str>]) -> Arc<Maze> {
    experiment(json!({"world": {"rows": rows.iter().map(AsRef::as_ref).collect::<Vec<_>>()}})).maze().unwrap()
}

pub fn steps(experiment: &Experiment) -> Vec<Step> {
    let mut run = Run::new(experiment);
    std::iter::from_fn(|| run.step().unwrap()).collect()
}

/// Scattered walls, with the start and goal anywhere. They need not be connected.
pub fn any_rows() -> impl Strategy<Value = Vec<String>> {
    rows_of(prop_oneof![3 => Just('.'), 1 => Just('#')])
}

pub fn rows_of(letter: impl Strategy<Value = char>) -> impl Strategy<Value = Vec<String>> {
    const CELLS: usize = WIDTH * HEIGHT;
    (prop::collection::vec(letter, CELLS), 0..CELLS, 1..CELLS).prop_map(|(mut cells, start, offset)| {
        cells[start] = 'S';
        cells[(start + offset) % CELLS] = 'G';
        cells.chunks(WIDTH).map(String::from_iter).collect()
    })
}

/// Half of its coordinates are multiples of a half, where segments graze corners and run along walls.
pub fn lattice_point() -> impl Strategy<Value = Point> {
    let along = |cells: usize| prop_oneof![(0..=2 * cells).prop_map(|halves| halves as f64 / 2.0), 0.0..cells as f64];
    (along(WIDTH), along(HEIGHT)).prop_map(|(x, y)| Point::new(x, y))
}

pub fn any_metric() -> impl Strategy<Value = &'static str> {
    prop::sample::select(crate::registry::metrics().into_iter().map(|kind| kind.about.name).collect::<Vec<_>>())
}

/// One whose balls have a formula, which also bounds its packing number.
pub fn any_metric_with_balls() -> impl Strategy<Value = &'static str> {
    let has_balls = |kind: &&str| {
        experiment(json!({"world": {"rows": ["SG"]}, "metric": {"kind": kind}}))
            .build_metric(Meter::default())
            .has_known_balls()
    };
    prop::sample::select(
        crate::registry::metrics().into_iter().map(|kind| kind.about.name).filter(has_balls).collect::<Vec<_>>(),
    )
}

/// A number of settings of an action range, or all of them.
fn any_levels() -> impl Strategy<Value = Value> {
    prop_oneof![Just(json!("any")), (2..12).prop_map(Value::from)]
}

/// A deterministic world whose L₁ and L₂ are proved.
pub fn any_smooth_world() -> impl Strategy<Value = Value> {
    let oil = (prop::sample::select(vec!["laplace", "quadratic"]), 0.3..15.0, any_levels()).prop_map(
        |(deposit, lambda, actions)| json!({"kind": "oil", "deposit": deposit, "lambda": lambda, "actions": actions}),
    );
    let cube = (1..=4, prop::sample::select(vec![0, 0, 1, 20]), 1.0..2.0, 0.2..1.0).prop_map(|(dimension, extra, distortion, reach)| {
        json!({"kind": "smooth", "dimension": dimension, "ambient": dimension + extra, "distortion": distortion, "reach": reach})
    });
    prop_oneof![oil, cube]
}

/// Random tables with this many states, and rewards up to `most`.
pub fn any_mdp(states: std::ops::Range<usize>, most: f64) -> impl Strategy<Value = Value> {
    (states, 2_usize..4).prop_flat_map(move |(states, actions)| {
        let row = prop::collection::vec(prop_oneof![Just(0.0), 0.1..1.0_f64], states).prop_map(|mut weights| {
            weights[0] += 0.01;
            let sum: f64 = weights.iter().sum();
            weights.into_iter().map(|weight| weight / sum).collect::<Vec<_>>()
        });
        let transitions = prop::collection::vec(prop::collection::vec(row, actions), states);
        let rewards = prop::collection::vec(prop::collection::vec(0.0..most, actions), states);
        (transitions, rewards, 0..states).prop_map(|(transitions, rewards, start)| json!({"kind": "mdp", "transitions": transitions, "rewards": rewards, "start": start}))
    })
}

/// A world of any kind, at a size that is quick to run.
pub fn any_world() -> impl Strategy<Value = Value> {
    let calls = prop::sample::select(vec!["beta", "uniform"]);
    prop_oneof![
        2 => any_smooth_world(),
        1 => (any_rows(), any_levels()).prop_map(|(rows, moves)| json!({"kind": "maze", "rows": rows, "moves": moves, "goal_radius": 4})),
        1 => (calls, prop_oneof![Just(0.0), Just(1.0), 0.0..1.0], any_levels())
            .prop_map(|(calls, cost, actions)| json!({"kind": "ambulance", "calls": calls, "moving_cost": cost, "actions": actions})),
        1 => (1..5, 2..5).prop_map(|(depth, actions)| json!({"kind": "tree", "depth": depth, "actions": actions})),
        1 => prop::collection::vec(0.0..1.0, 2..8).prop_map(|means| json!({"kind": "bandit", "means": means})),
        1 => (2..8).prop_map(|states| json!({"kind": "river-swim", "states": states})),
        1 => any_mdp(1..6, 1.0),

        1 => (any_rows(), prop_oneof![Just(0.0), Just(0.3)], prop_oneof![Just(1.0), Just(0.9)])
            .prop_map(|(rows, slip, discount)| json!({"kind": "gridworld", "rows": rows, "slip": slip, "discount": discount})),
        1 => (2..7).prop_map(|size| json!({"kind": "deep-sea", "size": size})),
        1 => (2..12, 2..20).prop_map(|(features, actions)| json!({"kind": "linear", "features": features, "actions": actions})),
        1 => (1..30).prop_map(|ticks| json!({"kind": "mountain-car", "ticks": ticks})),
        1 => (1..8, any_levels()).prop_map(|(ticks, actions)| json!({"kind": "pendulum", "ticks": ticks, "actions": actions})),
    ]
}

pub fn any_norm() -> impl Strategy<Value = Value> {
    (prop::sample::select(vec!["euclid", "manhattan", "chebyshev"]), 0.5..2.0, 0.3..2.0)
        .prop_map(|(kind, scale, weight)| json!({"kind": kind, "scale": scale, "action_weight": weight}))
}

/// An embedded world takes only `euclid`, so there the metric's kind gives way.
pub fn under_norm(world: &Value, mut metric: Value, mut rest: Value) -> Experiment {
    if world["ambient"] != world["dimension"] {
        metric["kind"] = json!("euclid");
    }
    rest["world"] = world.clone();
    rest["metric"] = metric;
    experiment(rest)
}

/// Pairs drawn uniformly. Some may be the same.
pub fn pairs(world: &dyn World, count: usize, random: &mut Random) -> Vec<Pair> {
    let space = world.space();
    let states = world.geometry().draw(world.space(), count, random);
    let mut action = || match space.continuum() {
        Some(action_range) => Move::Real(action_range.at(random.uniform())),
        None => random.below(space.actions()).into(),
    };
    states.into_iter().map(|state| Pair::new(state, action())).collect()
}

pub fn values(experiment: &Experiment) -> Values {
    let meter = Meter::default();
    meter.finish(Values::new(experiment.world().clone(), experiment.horizon(), &meter))
}

pub fn search_optimum(experiment: &Experiment) -> Anytime<Findings> {
    optimum::start_measuring(experiment.world().clone(), experiment.world().start(), experiment.horizon())
}

pub fn finished(experiment: &Experiment) -> Run {
    let mut run = Run::new(experiment);
    while run.step().unwrap().is_some() {}
    run
}

/// What an agent shows in the layer of values: at the probes, or at each probe and each of `actions`.
pub async fn values_shown(
    agent: &mut dyn ResumableAgent,
    step: usize,
    probes: Rc<[State]>,
    actions: Option<&[Move]>,
) -> Vec<f64> {
    let question = Question {
        layer: Layer::VALUE.name,
        now: Moment { state: probes[0], step, time: step, is_terminal: false },
        step: &AlgorithmStep::ACTING,
        probes,
        sites: [].into(),
        actions: actions.unwrap_or_default().into(),
        shows_pairs: actions.is_some(),
        chosen_action: None,
    };
    match agent.show(&question).await.unwrap() {
        Shape::Field { values, .. } | Shape::PairField { values, .. } => values,
        _ => panic!("the agent shows no values"),
    }
}

pub fn with_problem<T>(experiment: &Experiment, read: impl FnOnce(&Problem<'_>) -> T) -> T {
    read(&theory::problem(experiment, &theory::measurements(experiment)))
}

pub fn fresh_agent(experiment: &Experiment, meter: &Meter) -> Box<dyn ResumableAgent> {
    experiment.build_agent(agent_context(experiment, meter))
}

pub fn agent_context(experiment: &Experiment, meter: &Meter) -> AgentContext {
    crate::run::context_at(experiment, Default::default(), None, meter)
}

/// Checks that a file which is written from the source is current. With `UPDATE` set, it writes the file first.
pub fn assert_current(file: &str, contents: &str) {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(&path, contents).unwrap();
    }
    let is_current = std::fs::read_to_string(path).unwrap().lines().eq(contents.lines());
    assert!(is_current, "{file} is out of date: run `UPDATE=1 cargo test --lib reference`");
}

/// Every kind of agent that a document can ask for by its name alone.
pub fn agents_with_defaults() -> Vec<&'static crate::agent::AgentKind> {
    crate::registry::agents().into_iter().filter(|kind| kind.has_defaults()).collect()
}

/// The section of each such agent that this world can take.
pub fn agents_in(world: &Value) -> Vec<Value> {
    let sections = agents_with_defaults().into_iter().map(|kind| json!({"kind": kind.about.name}));
    let fits = |agent: &Value| Experiment::from_json(&json!({"world": world, "agent": agent}).to_string()).is_ok();
    sections.filter(fits).collect()
}
