//! The worlds against their sources. Gymnasium's traces are in `../shared`, which is not part of the project.

use std::f64::consts::{PI, TAU};
use std::path::Path;

use serde_json::{Value, json};

use crate::testing;
use crate::world::*;

/// Each row is a trajectory, a step, a state, an action, the next state and a reward.
fn trace(name: &str) -> Vec<[f64; 8]> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../shared/peers/{name}.csv"));
    let rows: Vec<_> = csv::Reader::from_path(path).unwrap().deserialize().map(|row| row.unwrap()).collect();
    assert_eq!(rows.len(), 600);
    rows
}

fn assert_close(found: &[f64], wanted: &[f64]) {
    assert!(found.iter().zip(wanted).all(|(a, b)| (a - b).abs() < 1e-9), "{found:?} against {wanted:?}");
}

/// The state is carried from each step to the next, so errors would add up.
#[test]
#[ignore = "needs ../shared"]
fn the_car_follows_gymnasium() {
    let world = testing::experiment(json!({"world": {"kind": "mountain-car", "ticks": 1}})).world().clone();
    let mut car = Default::default();
    let mut state = Default::default();
    for [_, step, position, velocity, action, next_position, next_velocity, reward] in trace("mountain_car") {
        if step == 0.0 {
            state = mountain_car::state_of([position, velocity]);
            car = [position, velocity];
        }
        let outcome = world.step(state, (action as usize).into(), &mut Random::unused());
        car = mountain_car::tick(car, action - 1.0);
        state = outcome.next;
        assert_close(&car, &[next_position, next_velocity]);
        // At the goal Gymnasium's episode is over, and ours holds the car.
        if outcome.reward == 0.0 {
            assert_close(
                &[world.show(state), vec![outcome.reward - 1.0]].concat(),
                &[next_position, next_velocity, reward],
            );
        } else {
            assert!(world.show(state)[0] >= 0.5);
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_pendulum_follows_gymnasium() {
    let world =
        testing::experiment(json!({"world": {"kind": "pendulum", "ticks": 1, "actions": "any"}})).world().clone();
    let mut state = State::default();
    for [_, step, angle, speed, torque, next_angle, next_speed, reward] in trace("pendulum") {
        if step == 0.0 {
            state = world.space().wrapped(State::of(&[(angle + PI) / TAU, (speed + 8.0) / 16.0]));
        }
        let outcome = world.step(state, Move::Real(torque), &mut Random::unused());
        state = outcome.next;
        let shown = world.show(state);
        let turned = (shown[0] - next_angle + PI).rem_euclid(TAU) - PI;
        assert_close(&[turned, shown[1], (outcome.reward - 1.0) * pendulum::LARGEST_COST], &[0.0, next_speed, reward]);
    }
}

fn optimum(world: Value) -> f64 {
    let found = testing::experiment(json!({"world": world})).optimum();
    assert!(found.is_exact());
    found.lower
}

#[test]
fn optima_that_can_be_worked_out_by_hand() {
    let found = [
        json!({"kind": "oil"}),
        json!({"kind": "oil", "lambda": 50}),
        json!({"kind": "ambulance", "calls": "uniform", "moving_cost": 0}),
        json!({"kind": "ambulance", "moving_cost": 1}),
        json!({"kind": "tree", "depth": 6}),
    ];
    // Go to the peak at once; wait in the middle, a quarter from the mean call; never move.
    assert_close(&found.map(optimum), &[libm::exp(-0.25) - 0.25 + 4.0, 4.0, 5.0 * 0.75, 5.0, 4.0]);
    // bsuite's 0.99, and the 0.01 that we add over an episode.
    assert_close(&[optimum(json!({"kind": "deep-sea", "size": 17})) - 0.01], &[0.99]);
    assert!((pendulum::LARGEST_COST - 16.2736).abs() < 1e-4);
}
