use serde_json::{Value, json};

use crate::support::random::Stream;
use crate::testing;
use crate::world::*;

/// Many draws of action 0, which heads right, from the middle of the second row's third cell.
fn outcomes(geometry: char, mut world: Value) -> Vec<Outcome> {
    world["rows"] = json!(["S......", format!("..{geometry}G..."), "......."]);
    let experiment = testing::experiment(json!({"world": world}));
    let mut noise = Random::new(1, Stream::Noise);
    (0..20_000).map(|_| experiment.maze().unwrap().step(State::of(&[2.5, 1.5]), 0.into(), &mut noise)).collect()
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}

#[test]
fn each_terrain_does_what_its_brush_says() {
    for (geometry, next, reward) in [
        ('.', [3.5, 1.5], 0.5),
        ('I', [4.5, 1.5], 0.5),
        ('M', [3.0, 1.5], 0.5),
        ('<', [3.0, 1.5], 0.5),
        ('>', [4.0, 1.5], 0.5),
        ('^', [3.5, 1.0], 0.5),
        ('v', [3.5, 2.0], 0.5),
        ('H', [2.5, 1.5], 0.0),
    ] {
        assert_eq!(outcomes(geometry, json!({}))[0], Outcome { reward, next: State::of(&next) }, "{geometry}");
    }
    let in_a_hole = outcomes('H', json!({"move_noise": 1, "reward_noise": 1}));
    assert!(in_a_hole.iter().all(|outcome| outcome.reward == 0.0 && outcome.next == State::of(&[2.5, 1.5])));
}

#[test]
fn noise_has_the_stated_size_and_leaves_the_means_alone() {
    let noisy = outcomes('.', json!({"step": 0.5, "move_noise": 0.4, "reward_noise": 0.25}));
    for (axis, aim) in [3.0, 1.5].into_iter().enumerate() {
        let misses = || noisy.iter().map(|outcome| outcome.next.0[axis] - aim);
        assert!(mean(misses()).abs() < 0.005 && (mean(misses().map(|miss| miss * miss)).sqrt() - 0.2).abs() < 0.005);
    }
    assert!((mean(noisy.iter().map(|outcome| outcome.reward)) - 0.5).abs() < 0.01);
    assert!((mean(noisy.iter().map(|outcome| f64::from(outcome.reward != 0.5))) - 0.25).abs() < 0.01);
    let lottery = outcomes('?', json!({"lottery": 0.4}));
    assert!((mean(lottery.iter().map(|outcome| outcome.reward)) - 0.7).abs() < 0.01);
}

#[test]
fn steps_taken_together_are_those_taken_in_turn() {
    let actions: Vec<_> = (0..21).map(|turn| turn * 3 % 8).collect();
    let chances = [
        json!({}),
        json!({"move_noise": 0.4}),
        json!({"move_noise": 0.4, "slip": 0.3}),
        json!({"move_noise": 0.4, "reward_noise": 0.5}),
    ];
    for (mut world, letter) in chances.iter().flat_map(|world| ".I<H?".chars().map(|letter| (world.clone(), letter))) {
        world["rows"] = json!(["S..#", format!("..{letter}G"), "...."]);
        let maze = testing::experiment(json!({"world": world})).maze().unwrap();
        let from = State::of(&[2.7, 1.2]);
        let [mut noise, mut same_noise] = [1, 1].map(|seed| Random::new(seed, Stream::Noise));
        let in_turn: Vec<_> = actions.iter().map(|&action| maze.step(from, action.into(), &mut noise)).collect();
        let mut together = Vec::new();
        maze.step_each(from, &actions, &mut same_noise, &mut together);
        assert_eq!((together, same_noise.uniform()), (in_turn, noise.uniform()), "{world}");
    }
}
