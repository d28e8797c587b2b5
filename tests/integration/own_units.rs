//! Worlds that pay in units of their own, through the public `World` trait.

use std::sync::{Arc, Once};

use serde_json::{Value, json};
use sightline::param::Param;
use sightline::world::{
    Actions, Axis, Enclosure, Interval, Outcome, Picture, Projection, Solution, Space, StateGeometry, WorldKind,
};
use sightline::{Env, Experiment, Move, Random, Report, Run, State, World, plot, registry};

const IS_BOUNDED: Param = Param::switch("bounded", "Bounded", true);

/// Six cells by three. Each step costs 1, and the cells between the start and the goal cost 100 and lead back to the start.
struct Ledge {
    space: Space,
    is_bounded: bool,
}

impl Ledge {
    fn states(&self) -> Vec<State> {
        (0..18).map(|cell| self.space.state(&[f64::from(cell % 6), f64::from(cell / 6)])).collect()
    }
}

impl World for Ledge {
    fn space(&self) -> &Space {
        &self.space
    }

    fn start(&self) -> State {
        self.space.state(&[0.0, 2.0])
    }

    fn step(&self, state: State, action: Move, _noise: &mut Random) -> Outcome {
        assert!(!self.is_terminal(state));
        let [dx, dy] = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]][action.number() as usize];
        let at = self.space.coordinates(state);
        let [x, y]: [f64; 2] = [(at[0] + dx).clamp(0.0, 5.0), (at[1] + dy).clamp(0.0, 2.0)];
        match y == 2.0 && (1.0..5.0).contains(&x) {
            true => Outcome { reward: -100.0, next: self.start() },
            false => Outcome { reward: -1.0, next: self.space.state(&[x, y]) },
        }
    }

    fn reward_range(&self) -> [f64; 2] {
        [if self.is_bounded { -100.0 } else { f64::NEG_INFINITY }, 0.0]
    }

    fn is_terminal(&self, state: State) -> bool {
        self.space.coordinates(state) == [5.0, 2.0]
    }

    fn geometry(&self) -> StateGeometry {
        StateGeometry::Listed(self.states().into())
    }

    fn solution(self: Arc<Self>) -> Option<Solution> {
        Some(Solution::Closed(self.states()))
    }

    fn picture(&self) -> Option<Picture> {
        Some(Picture::new(Projection::States([Axis::new("x", 0.0, 5.0), Axis::new("y", 0.0, 2.0)]), Vec::new()))
    }
}

/// A step to the right is a tenth of the square, and each step costs 50 times the way that is left.
struct Slope(Space);

impl World for Slope {
    fn space(&self) -> &Space {
        &self.0
    }

    fn start(&self) -> State {
        self.0.state(&[0.0, 0.0])
    }

    fn step(&self, state: State, action: Move, _noise: &mut Random) -> Outcome {
        let x = self.0.coordinates(state)[0];
        Outcome { reward: 50.0 * (x - 1.0), next: self.0.state(&[x + 0.1 * action.number(), 0.0]) }
    }

    fn reward_range(&self) -> [f64; 2] {
        [-50.0, 0.0]
    }

    fn solution(self: Arc<Self>) -> Option<Solution> {
        Some(Solution::Enclosed(self))
    }
}

impl Enclosure for Slope {
    fn ticks(&self) -> usize {
        1
    }

    fn enclose(&self, [x, y]: [Interval; 2], _settings: Interval) -> (f64, [Interval; 2]) {
        (50.0 * (x.1 - 1.0), [Interval(x.0, x.1 + 0.1), y])
    }
}

const LEDGE: WorldKind = WorldKind::new("ledge", "Ledge", "", |settings, _| {
    Ok(Arc::new(Ledge { space: Space::listed(&[5.0, 2.0], 4), is_bounded: settings.is_on(&IS_BOUNDED) }))
})
.params(&[IS_BOUNDED]);
const SLOPE: WorldKind = WorldKind::new("slope", "Slope", "", |_, _| {
    Ok(Arc::new(Slope(Space::new(&[Axis::new("x", 0.0, 1.0); 2], Actions::Count(2))?)))
});

fn checked(document: Value) -> sightline::Result<Experiment> {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| [LEDGE, SLOPE].into_iter().for_each(|kind| registry::add_world(kind).unwrap()));
    Experiment::from_json(&document.to_string())
}

fn on_ledge(agent: Value, episodes: usize) -> Experiment {
    let metric = json!({"kind": "discrete"});
    checked(json!({"world": {"kind": "ledge"}, "metric": metric, "agent": agent, "horizon": 20, "episodes": episodes}))
        .unwrap()
}

fn report(experiment: &Experiment) -> Report {
    Run::new(experiment).finish().unwrap()
}

#[test]
fn returns_and_regret_are_in_the_worlds_units_and_no_agent_avoids_the_goal() {
    let agents = [
        json!({"kind": "ucrl-tabular"}),
        json!({"kind": "ucrl-fa"}),
        json!({"kind": "r-max"}),
        json!({"kind": "metric-e3", "alpha": 0.1}),
        json!({"kind": "q-learning", "epsilon": 0, "discount": 1}),
        json!({"kind": "ucrl-tabular", "forget": 150}),
    ];
    for agent in agents {
        let report = report(&on_ledge(agent.clone(), 120));
        assert_eq!((report.optimum.lower, report.regret_is, report.returns[119]), (-7.0, "exact", -7.0), "{agent}");
        assert_eq!(report.regret, Some(report.returns.iter().map(|earned| -7.0 - earned).sum()));
    }
}

#[test]
fn an_episode_that_has_ended_is_not_counted_on() {
    let experiment = on_ledge(json!({"kind": "r-max"}), 60);
    let mut run = Run::new(&experiment);
    let steps: Vec<_> = std::iter::from_fn(|| run.step().unwrap()).collect();
    assert!(steps.len() < 60 * 20 / 2 && run.report().steps == steps.len());
    let tried: std::collections::BTreeSet<_> =
        steps.iter().map(|step| format!("{:?}", (&step.state, step.action))).collect();
    assert_eq!(run.report().exploration.unwrap().unknown_visits, tried.len());

    let plots = plot::of_run(&experiment, usize::MAX, &plot::layer_names()).unwrap().plots;
    let by_step = &plots.iter().find(|plot| plot.name == "unknown.svg").unwrap().svg;
    let ticks = by_step.lines().filter_map(|line| line.trim().replace(',', "").parse::<usize>().ok());
    assert!((steps.len() / 2..=steps.len()).contains(&ticks.max().unwrap()));

    let mut env = Env::new(&experiment);
    env.reset();
    let paid = [3, 0, 0, 0, 0, 0, 1].map(|action| env.step(action.into()).unwrap().reward);
    assert!(paid == [-1.0; 7] && env.is_terminated() && !env.is_truncated() && env.step(0.into()).is_err());
    assert_eq!(report(&run.recording("Again").unwrap()).digest, run.digest());
}

#[test]
fn optimism_is_judged_in_the_agents_own_units() {
    let plots = plot::of_run(&on_ledge(json!({"kind": "ucrl-tabular"}), 80), usize::MAX, &["optimism"]).unwrap().plots;
    assert!(plots[0].svg.contains("optimism holds"));
}

#[test]
fn only_an_agent_that_needs_bounds_is_refused_where_there_are_none() {
    let with = |kind| checked(json!({"world": {"kind": "ledge", "bounded": false}, "agent": {"kind": kind}}));
    assert!(with("ucrl-fa").err().unwrap().to_string().contains("this world's have no bounds"));
    assert_eq!(report(&with("q-learning").unwrap()).optimum.lower, -7.0);
}

#[test]
fn a_search_with_bounds_finds_a_negative_optimum() {
    for horizon in [4, 20] {
        let optimum = checked(json!({"world": {"kind": "slope"}, "horizon": horizon})).unwrap().optimum();
        let best: f64 = (0..horizon.min(10)).map(|step| 5.0 * f64::from(step) - 50.0).sum();
        assert!((optimum.lower - best).abs() < 1e-9 && optimum.is_exact(), "{optimum}, {best}");
    }
}
