mod learned;
mod reuse;
mod theorems;

use proptest::prelude::*;
use serde_json::json;

use super::known_model::{Aim, Knowledge};
use super::*;
use crate::Experiment;
use crate::agent::Trajectory;
use crate::agent::exploration::{ESCAPE, UNKNOWN_VISIT, halted_after};
use crate::space::State;
use crate::support::work::Meter;
use crate::testing::{self, any_metric, any_rows, finished, lattice_point};

fn agent(experiment: &Experiment, meter: &Meter) -> Explorer {
    Explorer::new(experiment.agent_settings(), testing::agent_context(experiment, meter))
}

proptest! {
    #![proptest_config(testing::cases(60))]

    #[test]
    fn the_sensor_shows_the_truth_within_alpha_and_nothing_beyond(
        rows in any_rows(),
        metric in any_metric(),
        alpha in 0.3..3.0,
        points in prop::collection::vec(lattice_point(), 30),
    ) {
        let experiment = testing::experiment(json!({"world": {"rows": rows}, "metric": {"kind": metric}, "agent": {"alpha": alpha}}));
        let maze = experiment.maze().unwrap();
        let distance = experiment.build_metric(Meter::default());
        let agent = agent(&experiment, &Meter::default());
        agent.knowledge.look(maze.start.into());
        let mut exploit = agent.knowledge.model(Aim::Exploit, 0);
        let mut explore = agent.knowledge.model(Aim::Explore, 0);
        // A model does not see what is learned after it was made.
        agent.knowledge.look(maze.goals[0].into());
        for point in points.into_iter().filter(|&point| maze.grid.is_free(point)) {
            let known = distance.between_states(maze.start.into(), point.into(), f64::MAX) <= alpha + 1e-9;
            let truth = |reward| known.then(|| crate::space::Outcome { reward, next: maze.moved(point, 1).into() });
            prop_assert_eq!(exploit.sample(point.into(), 1), truth(maze.reward(point)));
            prop_assert_eq!(explore.sample(point.into(), 1), truth(0.0));
        }
    }

    #[test]
    fn every_form_halts_within_the_exploration_bound(
        rows in any_rows(),
        metric in testing::any_metric_with_balls().prop_filter("needs a finite cover", |&metric| metric != "discrete"),
        alpha in 1.0..3.0,
        (reset, wander, seed) in any::<(bool, bool, u32)>(),
    ) {
        let agent = json!({"alpha": alpha, "reset": reset, "on_escape": if wander { "wander" } else { "replan" }});
        let experiment = testing::experiment(json!({
            "world": {"rows": rows}, "metric": {"kind": metric}, "agent": agent, "horizon": 14, "episodes": 70, "seed": seed,
        }));
        let run = finished(&experiment);
        let upper = experiment.packing(alpha).unwrap().upper.unwrap() as usize;
        let history = run.history();
        prop_assert!(history.log().times(ESCAPE).len() <= upper);
        prop_assert_eq!(history.log().times(UNKNOWN_VISIT), &[0]);
        let halted_after = halted_after(history.log()).expect("a halt");
        prop_assert!(halted_after <= 14 * (upper + 1));
        if reset {
            prop_assert_eq!(halted_after % 14, 0);
            prop_assert!(history.returns()[69] >= experiment.optimum().lower - 0.1 * 14.0);
        }
    }
}

#[test]
fn actions_sampled_together_are_answered_and_counted_as_in_turn() {
    let experiment =
        testing::experiment(json!({"world": {"rows": ["S....G"], "move_noise": 0.2}, "agent": {"alpha": 2}}));
    let [together, in_turn] = [(); 2].map(|()| agent(&experiment, &Meter::default()).knowledge);
    let [known, unknown] = [0.5, 4.5].map(|x| State::of(&[x, 0.5]));
    together.look(known);
    in_turn.look(known);
    for (state, aim) in [(known, Aim::Explore), (known, Aim::Exploit), (unknown, Aim::Explore)] {
        let mut outcomes = Vec::new();
        together.model(aim, 0).sample_each(state, &[2, 0, 1], &mut outcomes);
        let mut model = in_turn.model(aim, 0);
        assert_eq!(outcomes, [2, 0, 1].map(|action| model.sample(state, action)));
    }
    for calls in [together.calls(), in_turn.calls()] {
        assert_eq!((calls.planner_questions, calls.model), (9, 6));
    }
}

#[test]
fn a_wanderer_plans_once_an_episode_and_a_replanner_at_each_escape() {
    let gallery = crate::Example::named("gallery").unwrap().experiment().with("episodes", "2").unwrap();
    let wanderer = finished(&gallery.with("agent.on_escape", "\"wander\"").unwrap());
    assert_eq!(wanderer.history().log().plans().iter().map(|plan| plan.0).collect::<Vec<_>>(), [1, 60]);
    assert_eq!(wanderer.history().algorithm_step(59), &steps::WANDERING);
    let replanner = finished(&gallery);
    let history = replanner.history();
    assert!(
        history.log().times(ESCAPE).len() > 20
            && history.log().times(ESCAPE).iter().all(|&step| history.log().plan_at(step).unwrap().0 == step)
    );
}

#[test]
fn the_explore_value_is_the_share_of_steps_spent_in_z() {
    let experiment = testing::experiment(
        json!({"world": {"rows": ["S.......G"], "moves": 4}, "agent": {"alpha": 2}, "horizon": 10}),
    );
    let meter = Meter::default();
    let agent = agent(&experiment, &meter);
    let start = State::of(&[0.5, 0.5]);
    agent.knowledge.look(start);
    let plan =
        meter.finish(agent.plan(Aim::Explore, Moment { state: start, step: 0, time: 0, is_terminal: false })).unwrap();
    assert_eq!((plan.value, plan.route.len()), (0.7, 4));
    assert_eq!(
        meter
            .finish(agent.plan(Aim::Explore, Moment { state: start, step: 7, time: 7, is_terminal: false }))
            .unwrap()
            .value,
        0.0
    );
}
