//! An episode's first explore plan resumes the search of the episode before.

use proptest::prelude::*;
use serde_json::{Value, json};

use super::agent;
use crate::agent::Moment;
use crate::agent::Trajectory;
use crate::agents::metric_e3::explorer::Explorer;
use crate::agents::metric_e3::known_model::Aim;
use crate::space::State;
use crate::support::work::Meter;
use crate::testing::{self, any_metric, any_rows, finished};

/// An explore plan's value and route, and the questions that it took.
fn explore_plan(agent: &Explorer, meter: &Meter, state: State, step: usize) -> ((f64, Vec<State>), u64) {
    let before = agent.knowledge.calls().planner_questions;
    let plan = meter.finish(agent.plan(Aim::Explore, Moment { state, step, time: step, is_terminal: false })).unwrap();
    ((plan.value, plan.route), agent.knowledge.calls().planner_questions - before)
}

fn any_agent() -> impl Strategy<Value = Value> {
    (0.5..2.5).prop_flat_map(|alpha: f64| {
        prop_oneof![
            3 => Just(json!({"planner": "search", "alpha": alpha})),
            1 => Just(json!({"planner": "search", "alpha": alpha, "sensor_error": 0.2})),
            1 => Just(json!({"planner": "search", "alpha": alpha, "model": "learned", "m": 1})),
        ]
    })
}

proptest! {
    #![proptest_config(testing::cases(60))]

    #[test]
    fn every_plan_is_that_of_an_agent_which_has_not_planned_before(
        rows in any_rows(),
        metric in any_metric(),
        settings in any_agent(),
        move_noise in prop_oneof![3 => Just(0.0), 1 => Just(0.2)],
    ) {
        let world = json!({"rows": rows, "move_noise": move_noise});
        let experiment = testing::experiment(json!({
            "world": world, "metric": {"kind": metric}, "agent": settings, "horizon": 5, "episodes": 6,
        }));
        let meter = Meter::default();
        let practised = agent(&experiment, &meter);
        let run = finished(&experiment);
        let experiences: Vec<_> = (0..30).map(|time| run.history().experience(time)).collect();
        for (time, experience) in experiences.iter().enumerate() {
            let fresh = agent(&experiment, &meter);
            experiences[..=time].iter().for_each(|experience| fresh.knowledge.record(experience));
            practised.knowledge.record(experience);
            let plan_of = |agent| explore_plan(agent, &meter, experience.state, time % 5).0;
            prop_assert_eq!(plan_of(&practised), plan_of(&fresh));
        }
    }
}

#[test]
fn a_second_plan_from_the_start_asks_only_about_new_ground() {
    let corridor = json!({"rows": ["S..................G"], "moves": 4});
    let experiment = testing::experiment(json!({"world": corridor, "agent": {"alpha": 1}, "horizon": 30}));
    let meter = Meter::default();
    let agent = agent(&experiment, &meter);
    let cell = |column: u8| State::of(&[f64::from(column) + 0.5, 0.5]);
    (0..10).for_each(|column| agent.knowledge.look(cell(column)));
    // Four questions at each of the eleven known cells, and at the first unknown one. One more checks where the path ends.
    assert_eq!(explore_plan(&agent, &meter, cell(0), 0).1, 4 * 12 + 1);
    agent.knowledge.look(cell(10));
    explore_plan(&agent, &meter, cell(10), 10);
    let ((_, route), questions) = explore_plan(&agent, &meter, cell(0), 0);
    assert_eq!((route.len(), questions), (13, 4 * 2 + 1));
}
