use serde_json::{Value, json};

use crate::agent::Trajectory;
use crate::support::work::Meter;
use crate::testing;

/// The layers come from a second agent, which is told the run's steps all at once.
#[test]
fn an_agent_that_only_observes_learns_the_same_network() {
    for agent in [json!({"kind": "dqn", "bonus": "rnd", "replay": 50}), json!({"kind": "ucrl-fa", "oracle": "network"})]
    {
        let world = json!({"rows": ["S...", "...G"]});
        let experiment = testing::experiment(json!({"world": world, "agent": agent, "horizon": 6, "episodes": 21}));
        let run = testing::finished(&experiment);
        let (history, meter) = (run.history(), Meter::default());
        let mut second = testing::fresh_agent(&experiment, &meter);
        (0..120).for_each(|step| second.observe(&history.experience(step), history.algorithm_step(step)));
        let decision = meter.finish(second.decide(history.moment(120))).unwrap();
        let q = decision.action_values[history.experience(120).action.index()];
        assert_eq!(q as f32, history.chosen_q(120) as f32, "{agent}");
    }
}

#[test]
fn it_learns_a_bandit_a_line_and_a_gridworld_by_default() {
    let late = |world: Value| {
        let document = json!({"world": world, "agent": {"kind": "dqn"}, "episodes": 400});
        let report = crate::Run::new(&testing::experiment(document)).finish().unwrap();
        report.measures["final_return"].value / report.optimum.lower
    };
    assert!(late(json!({"kind": "bandit", "means": [0.1, 0.9]})) > 0.8);
    assert!(late(json!({"kind": "oil"})) > 0.8);
    // Each step costs, so here the share is above 1.
    assert!(late(json!({"kind": "gridworld", "rows": ["S.#.", "...G"]})) < 1.5);
}
