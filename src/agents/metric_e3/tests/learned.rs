//! The learned model, on experiences made up for it.

use serde_json::Value;

use super::*;
use crate::space::Outcome;

/// What is known after moves by action 0 from these places, each with its displacement and reward.
fn taught(metric: &str, m: usize, moves: &[([f64; 2], f64, f64)]) -> Rc<Knowledge> {
    let document = json!({"world": {"rows": ["S..#.", "....G"]}, "metric": {"kind": metric}, "agent": {"model": "learned", "alpha": 1, "m": m}});
    let knowledge = agent(&testing::experiment(document), &Meter::default()).knowledge;
    for &([x, y], shift, reward) in moves {
        knowledge.record(&Experience {
            state: State::of(&[x, y]),
            action: 0.into(),
            reward,
            next: State::of(&[x + shift, y]),
            step: 0,
            is_terminal: false,
        });
    }
    knowledge
}

#[test]
fn it_draws_one_of_the_m_nearest_displacements_and_averages_their_rewards() {
    let knowledge =
        taught("sight-euclid", 2, &[([1.0, 1.5], 1.0, 0.25), ([1.25, 1.5], 0.5, 0.75), ([0.25, 1.5], 0.0, 0.0)]);
    let mut model = knowledge.model(Aim::Exploit, 0);
    let here = State::of(&[1.0, 1.25]);
    let outcomes: Vec<_> = (0..400).map(|_| model.sample(here, 0).unwrap()).collect();
    let count =
        |x| outcomes.iter().filter(|&&outcome| outcome == Outcome { reward: 0.5, next: State::of(&[x, 1.25]) }).count();
    assert!(count(2.0) + count(1.5) == 400 && count(2.0).abs_diff(200) < 40);
    assert_eq!((model.sample(here, 1), model.sample(State::of(&[2.1, 1.5]), 0)), (None, None));
    assert_eq!(knowledge.familiarity(State::of(&[2.1, 1.5]), 0, knowledge.epoch()), 0.5);
}

#[test]
fn a_borrowed_move_stops_at_a_wall_only_if_the_metric_sees_it() {
    let landing = |metric| {
        taught(metric, 1, &[([1.75, 0.5], 1.0, 0.0)])
            .model(Aim::Exploit, 0)
            .sample(State::of(&[2.5, 0.5]), 0)
            .unwrap()
            .next
    };
    assert_eq!(["sight-euclid", "geodesic", "euclid"].map(landing), [2.5, 2.5, 3.5].map(|x| State::of(&[x, 0.5])));
}

#[test]
fn learning_on_after_the_halt_mends_a_frozen_policy() {
    let last_returns = |keep_learning: Value| {
        let learned = crate::Example::named("cover-coarse")
            .unwrap()
            .experiment()
            .with("agent.keep_learning", &keep_learning.to_string())
            .unwrap();
        let runs = (1..=3).map(|seed| finished(&learned.with("seed", &seed.to_string()).unwrap()));
        runs.map(|run| run.history().returns()[run.history().returns().len() - 2..].to_vec()).collect::<Vec<_>>()
    };
    let frozen = last_returns(json!(false));
    let learning = last_returns(json!(true));
    assert!(frozen.iter().all(|last| last[0] == last[1]));
    assert!(learning.concat().iter().sum::<f64>() > 1.1 * frozen.concat().iter().sum::<f64>());
}
