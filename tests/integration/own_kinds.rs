//! Agents, worlds and metrics from outside the crate, through the public API alone.

use std::sync::{Arc, Once};

use serde_json::{Value, json};
use sightline::agent::{AgentKind, Experience, Layer, Moment, Question, Shape, Style};
use sightline::display::{Chart, Figure, Ink, Series};
use sightline::metric::MetricKind;
use sightline::param::Param;
use sightline::study::Study;
use sightline::world::{Actions, Axis, Outcome, Picture, Projection, Space, WorldKind};
use sightline::{Agent, Experiment, Metric, Move, Pair, Plugins, Random, Run, State, Step, World, plot, registry};

const AXES: Param = Param::whole("axes", "Axes", 1, 30, 2);
const ACTIONS: Param = Param::whole("actions", "Actions", 1, 100_000, 2).or_any(false);
const PAY: Param = Param::number("pay", "Pay", 0.0, 10.0, 1.0);
const HAS_PICTURE: Param = Param::switch("picture", "Picture", false);
const AXIS: Axis = Axis::new("x", 0.0, 7.0);

/// The last coordinate starts at 0, 1 or 2, and rises by 1 with any action but 0. The episode ends when it is 5.
struct Ladder {
    space: Space,
    axes: usize,
    pay: f64,
    has_picture: bool,
}

impl Ladder {
    fn on_rung(&self, rung: f64) -> State {
        self.space.state(&[vec![3.0; self.axes - 1], vec![rung]].concat())
    }

    fn rung(&self, state: State) -> f64 {
        self.space.coordinates(state)[self.axes - 1]
    }
}

impl World for Ladder {
    fn space(&self) -> &Space {
        &self.space
    }

    fn start(&self) -> State {
        self.on_rung(1.0)
    }

    fn random_start(&self, random: &mut Random) -> Option<State> {
        Some(self.on_rung(random.below(3) as f64))
    }

    fn step(&self, state: State, action: Move, _noise: &mut Random) -> Outcome {
        assert!(!self.is_terminal(state));
        let rung = self.rung(state) + f64::from(action.number() > 0.0);
        Outcome { reward: if rung == 5.0 { self.pay } else { 0.0 }, next: self.on_rung(rung) }
    }

    fn is_terminal(&self, state: State) -> bool {
        self.rung(state) == 5.0
    }

    fn picture(&self) -> Option<Picture> {
        self.has_picture.then(|| Picture::new(Projection::States([AXIS; 2]), Vec::new()))
    }
}

const LADDER: WorldKind = WorldKind::new("ladder", "Ladder", "", |settings, _| {
    let axes = settings.whole(&AXES);
    let actions = settings.count(&ACTIONS).map_or(Actions::Between(-1.0, 1.0), Actions::Count);
    let space = Space::new(&vec![AXIS; axes], actions)?;
    Ok(Arc::new(Ladder { space, axes, pay: settings.number(&PAY), has_picture: settings.is_on(&HAS_PICTURE) }))
})
.params(&[AXES, ACTIONS, PAY, HAS_PICTURE]);

/// Always takes one action, and draws what it has observed in every kind of mark.
struct Stubborn {
    action: usize,
    seen: Vec<Experience>,
}

impl Agent for Stubborn {
    fn act(&mut self, now: Moment) -> Move {
        assert!(!now.is_terminal);
        self.action.into()
    }

    fn observe(&mut self, experience: &Experience) {
        assert!(self.seen.last().is_none_or(|last| !last.is_terminal || experience.step == 0));
        self.seen.push(*experience);
    }

    fn show(&self, question: &Question) -> Shape {
        let seen = self.seen.iter();
        match LAYERS.iter().position(|layer| question.is_for(layer)) {
            Some(0..=2) => Shape::States(seen.map(|step| step.state).collect()),
            Some(3) => Shape::Arrows(seen.map(|step| [step.state, step.next]).collect()),
            Some(4) => Shape::Intervals(seen.map(|step| (Pair::new(step.state, step.action), [0.0, 1.0])).collect()),
            Some(5) => Shape::Field { meaning: "Too short".into(), values: vec![1.0] },
            _ => Shape::Nothing,
        }
    }
}

const ACTION: Param = Param::whole("action", "Action", 0, 100_000, 1);
/// Its name is also that of Metric-E³'s radius.
const ALPHA: Param = Param::number("alpha", "Learning rate", 0.0, 1.0, 0.125);
const LAYERS: &[Layer] = &[
    Layer::new("own-dots", "Own dots", "", Style::Dots(Ink::Best)),
    Layer::new("own-balls", "Own balls", "", Style::Balls(Ink::Best)),
    Layer::new("own-path", "Own path", "", Style::Path(Ink::Best)),
    Layer::new("own-arrows", "Own arrows", "", Style::Arrows(Ink::Best)),
    Layer::new("own-bars", "Own bars", "", Style::Intervals(Ink::Best)),
    Layer::new("own-field", "Own field", "", Style::Values),
];
const STUBBORN: AgentKind = AgentKind::new("stubborn", "Stubborn", "", |settings, _| {
    Box::new(Stubborn { action: settings.whole(&ACTION), seen: Vec::new() })
})
.params(&[ACTION, ALPHA])
.layers(LAYERS)
.figures(|progress| vec![Figure::new("Steps", progress.timeline.cursor.to_string(), "")])
.charts(|progress| {
    vec![
        Chart::by_step("own", "Own chart", &progress.timeline)
            .showing(vec![Series::level("one", Ink::Run, 1.0)], "exact"),
    ]
});

/// The built-in "euclid", but with no word on its balls.
struct Crow(Space);

impl Metric for Crow {
    fn distance(&self, a: State, b: State, _limit: f64) -> f64 {
        let [a, b] = [a, b].map(|state| self.0.coordinates(state));
        a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f64>().sqrt()
    }
}

const CROW: MetricKind = MetricKind::new("crow", "Crow", "", |_, world| Box::new(Crow(world.space().clone())));

fn register() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        registry::add_world(LADDER).unwrap();
        registry::add_agent(STUBBORN).unwrap();
        registry::add_metric(CROW).unwrap();
    });
}

fn checked(document: &Value) -> sightline::Result<Experiment> {
    register();
    Experiment::from_json(&document.to_string())
}

fn on_ladder(mut world: Value, agent: Value) -> sightline::Result<Experiment> {
    world["kind"] = json!("ladder");
    checked(&json!({"world": world, "agent": agent, "horizon": 8, "episodes": 20, "seed": 2}))
}

fn steps(experiment: &Experiment) -> Vec<Step> {
    let mut run = Run::new(experiment);
    std::iter::from_fn(|| run.step().unwrap()).collect()
}

#[test]
fn episodes_start_anywhere_and_end_early_with_any_number_of_axes_and_actions() {
    for (axes, actions) in [(1, 2), (4, 2), (5, 1000), (30, 2)] {
        let experiment =
            on_ladder(json!({"axes": axes, "actions": actions}), json!({"kind": "stubborn", "action": actions - 1}))
                .unwrap();
        let steps = steps(&experiment);
        let episodes: Vec<_> = steps.chunk_by(|a, b| a.episode == b.episode).collect();
        for episode in &episodes {
            let (last, earlier) = episode.split_last().unwrap();
            assert_eq!(episode[0].state[axes - 1] + episode.len() as f64, 5.0);
            assert!(last.terminated && last.next.len() == axes && earlier.iter().all(|step| !step.terminated));
            assert!(
                last.to_line(&experiment).contains(r#""terminated":true"#) && last.action == Move::Index(actions - 1)
            );
        }
        assert!([3, 4, 5].iter().all(|length| episodes.iter().any(|episode| episode.len() == *length)));

        let report = Run::new(&Experiment::from_link(&experiment.to_link()).unwrap()).finish().unwrap();
        assert_eq!((report.steps, &report.returns[..], report.regret), (steps.len(), &[1.0; 20][..], None));
        assert_eq!(json!(report.optimum), json!({"lower": 0.0, "upper": 8.0}));
        assert_eq!(Run::new(&experiment).finish().unwrap().digest, report.digest);
    }
}

#[test]
fn every_built_in_agent_runs_and_is_drawn_in_such_a_world_or_says_why_not() {
    let kinds = [
        "metric-e3",
        "ucrl-fa",
        "ucrl-realtime",
        "ucrl-tabular",
        "e3",
        "r-max",
        "q-learning",
        "net-q",
        "adaptive-q",
        "kernel-ucbvi",
        "random",
    ];
    for (axes, actions) in [(2, json!(2)), (4, json!("any")), (6, json!(2)), (2, json!(300))] {
        for kind in kinds {
            let world = json!({"axes": axes, "actions": actions, "picture": actions == 2});
            let experiment = match on_ladder(world, json!({"kind": kind})) {
                Ok(experiment) => experiment.with("episodes", if actions == 300 { "2" } else { "20" }).unwrap(),
                Err(error) if axes == 6 => {
                    assert!(error.to_string().contains("more than four axes"), "{error}");
                    continue;
                }
                Err(error) => {
                    assert!(actions == "any" && error.to_string().contains("each action in turn"), "{error}");
                    continue;
                }
            };
            let report = Run::new(&experiment).finish().unwrap();
            assert!(
                report.returns.contains(&1.0) && report.returns.iter().all(|&earned| earned <= 1.0),
                "{kind}, {axes}, {actions}: {:?}",
                report.returns
            );
            let drawn = plot::of_run(&experiment, usize::MAX, &plot::layer_names()).unwrap();
            assert_eq!((drawn.stopped, drawn.plots[0].name == "map.svg"), (None, actions == 2), "{kind}, {axes}");
            assert!(drawn.plots.iter().all(|plot| !plot.svg.contains("NaN")));
        }
    }
}

#[test]
fn an_agents_layers_and_charts_are_drawn() {
    let document = json!({"world": {"rows": ["S....G"]}, "agent": {"kind": "stubborn", "action": 0}});
    let experiment = checked(&document).unwrap();
    let drawn = |layers: &[&str]| plot::of_run(&experiment, 3, layers).unwrap().plots;
    let marks = |layers: &[&str]| drawn(layers)[0].svg.to_lowercase().matches("#cc79a7").count();
    assert_eq!(marks(&[]), 0);
    for layer in ["own-dots", "own-balls", "own-path", "own-arrows", "own-bars"] {
        assert!(marks(&[layer]) > 3 && drawn(&[layer])[0].svg.contains(&layer.replace('-', " ")), "{layer}");
    }
    assert!(drawn(&["own-field"])[0].svg.contains("and the agent gave 1."));
    assert!(drawn(&[]).iter().any(|plot| plot.name == "own.svg" && plot.svg.contains("Own chart")));
    assert!(
        plot::of_run(&experiment, 3, &["own-dot"]).err().unwrap().to_string().contains("Did you mean \"own-dots\"?")
    );
    assert_eq!(experiment.cover_radius(), 2.0, "its alpha is not the cover's radius");
}

#[test]
fn a_metric_of_ones_own_gives_the_run_of_its_built_in_twin_and_claims_no_bound() {
    for agent in [json!({"kind": "metric-e3"}), json!({"kind": "ucrl-fa"}), json!({"kind": "r-max"})] {
        let under = |kind| {
            let metric = json!({"kind": kind, "scale": 1.5});
            checked(&json!({"world": {"rows": ["S.#.", "...G"]}, "metric": metric, "agent": agent, "episodes": 15}))
                .unwrap()
        };
        let digest = |run: Run| run.finish().unwrap().digest;
        assert_eq!(digest(Run::new(&under("crow"))), digest(Run::new(&under("euclid"))), "{agent}");
        assert_eq!(under("crow").packing(1.0).unwrap().upper, None);
        assert!(plot::of_run(&under("crow"), usize::MAX, &plot::layer_names()).is_ok());
    }
}

#[test]
fn an_external_agent_takes_the_same_steps_as_its_kind() {
    let experiment = on_ladder(json!({}), json!({"kind": "stubborn"})).unwrap();
    let plugins = Plugins::default().agent(|_| Stubborn { action: 1, seen: Vec::new() });
    let plugged = Run::with_plugins(
        &experiment.with("agent.kind", "\"r-max\"").unwrap().with("episodes", "20").unwrap(),
        plugins,
    );
    assert_eq!(plugged.unwrap().finish().unwrap().digest, Run::new(&experiment).finish().unwrap().digest);
}

#[test]
fn a_study_with_no_optimum_reports_returns() {
    register();
    let entries = json!([{"agent": {"kind": "stubborn"}}, {"agent": {"kind": "stubborn", "action": 0}}]);
    let document =
        json!({"world": {"kind": "ladder"}, "horizon": 8, "episodes": 5, "seeds": [1, 2], "entries": entries});
    let results = Study::from_link(&Study::from_json(&document.to_string()).unwrap().to_link()).unwrap().perform_all();
    let rows = results.rows();
    assert_eq!(
        (rows[0].regret.is_none(), rows[0].final_return.unwrap().mean, &rows[0].regret_is[..]),
        (true, 1.0, "none")
    );
    let table = results.markdown();
    assert!(table.contains("Mean return in the last tenth") && table.contains("**1.00"), "{table}");
    assert!(results.runs_csv().contains(",5,,none,,") && results.episodes_csv().contains(",5,1,,"));
    assert!(plot::of_study(&results, false).next().unwrap().svg.contains("Return per episode"));
}

#[test]
fn mistakes_are_named() {
    let stopped = |world, agent| Run::new(&on_ladder(world, agent).unwrap()).finish().unwrap_err().to_string();
    assert!(stopped(json!({}), json!({"kind": "stubborn", "action": 2})).ends_with("from 0 to 1, not 2."));
    assert!(
        stopped(json!({"pay": 3}), json!({"kind": "stubborn"}))
            .starts_with("A reward must be from 0 to 1, and the world paid 3")
    );
    let refused = |world| on_ladder(world, json!({"kind": "random"})).err().unwrap().to_string();
    assert!(refused(json!({"actions": 70_000})).contains("from 2 to 65535 actions"));
    assert!(refused(json!({"axis": 2})).contains("Did you mean \"axes\"?"));

    let why = |added: sightline::Result<()>| added.unwrap_err().to_string();
    assert_eq!(why(registry::add_world(LADDER)), "There is already a kind of world named \"ladder\".");
    assert!(why(registry::add_agent(STUBBORN.params(&[ALPHA, ALPHA]))).contains("two fields named \"alpha\""));
    const CLASHING: &[Layer] = &[Layer::new("value", "Mine", "", Style::Values)];
    assert!(why(registry::add_agent(STUBBORN.layers(CLASHING))).contains("a different layer named \"value\""));
}

#[test]
fn a_built_in_kind_or_layer_cannot_be_replaced() {
    const OWN_BONUS: &[Layer] = &[Layer::new("bonus", "My bonus", "", Style::Values)];
    let named = |name| AgentKind::new(name, "Mine", "", |_, _| Box::new(Stubborn { action: 1, seen: Vec::new() }));
    let why = |kind| registry::add_agent(kind).unwrap_err().to_string();
    assert!(why(named("ucb")).contains("already a kind of agent named \"ucb\""));
    assert!(why(named("generous").layers(OWN_BONUS)).contains("a different layer named \"bonus\""));
}
