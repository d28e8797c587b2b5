use std::cell::Cell;
use std::rc::Rc;

use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;
use crate::metric::Distance;
use crate::testing::{self, any_rows, any_world, cases};

fn manhattan(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).sum()
}

fn supplying(distance: impl Fn(&[f64], &[f64]) -> f64 + 'static) -> Option<Distance> {
    Some(Box::new(move |a, b| Ok(distance(a, b))))
}

fn under(experiment: &Experiment, distance: Option<Distance>) -> Result<Run> {
    Run::with_plugins(experiment, Plugins::default().checked_metric(experiment, distance))
}

fn with_external_agent(experiment: &Experiment) -> (Run, ExternalAgent) {
    ExternalAgent::with_run(experiment, Plugins::default()).unwrap()
}

/// Every kind that a maze can take, and the settings that use the metric in other ways.
fn agents() -> Vec<Value> {
    let others = [
        json!({"kind": "metric-e3", "model": "learned"}),
        json!({"kind": "ucrl-fa", "interpolate": false, "cap": "horizon"}),
    ];
    testing::agents_in(&json!({"rows": ["S.G"]})).into_iter().chain(others).collect()
}

fn in_maze(rows: &[impl AsRef<str>], metric: &str, agent: &Value) -> Experiment {
    let rows: Vec<_> = rows.iter().map(AsRef::as_ref).collect();
    let metric = json!({"kind": metric, "scale": 1.5});
    testing::experiment(json!({"world": {"rows": rows}, "metric": metric, "agent": agent, "horizon": 6, "episodes": 4}))
}

fn error_of(distance: Option<Distance>) -> String {
    let experiment = in_maze(&["S..", "..G"], "euclid", &json!({"kind": "metric-e3"}));
    under(&experiment, distance).unwrap().run_to(usize::MAX).unwrap_err().to_string()
}

proptest! {
    #![proptest_config(cases(6))]

    #[test]
    fn a_supplied_metric_gives_the_run_of_the_same_built_in_one(rows in any_rows()) {
        for agent in agents() {
            let built_in = testing::finished(&in_maze(&rows, "manhattan", &agent));
            let mut supplied = under(&in_maze(&rows, "geodesic", &agent), supplying(manhattan)).unwrap();
            supplied.run_to(usize::MAX).unwrap();
            let outcome = |run: &Run| (run.digest(), run.history.centres(0).len());
            prop_assert_eq!(outcome(&supplied), outcome(&built_in), "{}", agent);
        }
    }

    #[test]
    fn a_metric_that_fails_at_any_call_stops_the_run_after_steps_that_stand(rows in any_rows(), share in 0.0..1.0f64) {
        for agent in agents() {
            let experiment = in_maze(&rows, "manhattan", &agent);
            let calls = Rc::new(Cell::new(0.0));
            let failing_after = |allowed: f64| {
                let calls = calls.clone();
                let distance: Distance = Box::new(move |a, b| {
                    if calls.replace(calls.get() + 1.0) < allowed { Ok(manhattan(a, b)) } else { Err("broken".into()) }
                });
                under(&experiment, Some(distance)).unwrap()
            };
            failing_after(f64::INFINITY).run_to(usize::MAX).unwrap();
            let mut broken = failing_after((share * calls.take()).floor());
            let error = broken.run_to(usize::MAX).unwrap_err();
            prop_assert!(error.to_string().ends_with(": broken"), "{}", error);
            prop_assert_eq!(broken.check_metric(), Err(error));
            let mut sound = under(&experiment, None).unwrap();
            sound.run_to(broken.now().time).unwrap();
            prop_assert_eq!(broken.digest(), sound.digest(), "{}", agent);
        }
    }
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn random_actions_from_an_external_agent_give_the_random_agents_run(world in any_world(), seed in 0..100u32) {
        let document = json!({"world": world, "agent": {"kind": "random"}, "episodes": 2, "seed": seed});
        let experiment = testing::experiment(document);
        let (mut run, mut agent) = with_external_agent(&experiment);
        while !run.is_finished() {
            let state = agent.state_in(&run);
            let action = agent.random_action();
            agent.choose(action).unwrap();
            let step = run.step().unwrap().unwrap();
            prop_assert_eq!([step.state, step.next], [state, agent.arrival_in(&run)].map(|at| agent.metric_and_features().coordinates(at)));
        }
        prop_assert_eq!(run.digest(), testing::finished(&experiment).digest());
    }
}

#[test]
fn a_metric_that_breaks_a_rule_is_told_which() {
    assert!(error_of(supplying(|a, b| manhattan(a, b) + 1.0)).contains("0 from a state to itself, and gave 1"));
    assert!(error_of(supplying(|a, b| (a[0] - b[0]).max(0.0))).contains("must be symmetric"));
    assert!(error_of(supplying(|a, b| if a[0] < b[0] { f64::INFINITY } else { 0.0 })).contains("must be symmetric"));
    assert!(error_of(supplying(|a, b| -manhattan(a, b))).contains("0 or more, and gave -"));
    assert!(error_of(supplying(|_, _| f64::NAN)).contains("0 or more, and gave NaN"));
}

#[test]
fn the_regression_oracle_refuses_a_supplied_metric() {
    let experiment = testing::experiment(json!({"world": {"kind": "oil"}, "agent": {"oracle": "regression"}}));
    let error = under(&experiment, supplying(manhattan)).err().unwrap();
    assert!(error.to_string().contains("\"regression\""));
}

#[test]
fn an_external_agent_takes_only_the_worlds_actions() {
    let agent = |world| with_external_agent(&testing::experiment(json!({"world": world}))).1;
    let takes = |agent: &ExternalAgent, actions: [f64; 5]| actions.map(|action| agent.choose(action).is_ok());
    let eight = agent(json!({"rows": ["SG"]}));
    let oil = agent(json!({"kind": "oil"}));
    assert_eq!(takes(&eight, [7.0, 8.0, -1.0, 0.5, f64::NAN]), [true, false, false, false, false]);
    assert_eq!(takes(&oil, [0.0, 1.0, 1.01, -0.01, f64::NAN]), [true, true, false, false, false]);
    let compass = agent(json!({"rows": ["SG"], "moves": "any"}));
    assert_eq!(takes(&compass, [0.0, -1.0, 9.0, f64::INFINITY, f64::NAN]), [true, true, true, false, false]);
}

#[test]
fn an_external_agents_episodes_begin_at_the_start_whatever_agent_the_document_names() {
    let agent = json!({"kind": "metric-e3", "reset": false, "alpha": 0.5});
    let experiment = in_maze(&["S.......G"], "euclid", &agent);
    let (mut run, _agent) = with_external_agent(&experiment);
    run.run_to(usize::MAX).unwrap();
    let report = run.report();
    // Six places, a step apart, are visited again in each episode.
    assert_eq!((report.returns.len(), report.cover_size), (4, 6));
    assert!(report.regret.is_some() && report.exploration.is_none());
}
