//! A world that is stepped from outside goes as it does in a run.

use proptest::prelude::*;
use serde_json::json;

use super::{Env, Observation, Recorder};
use crate::testing;
use crate::world::Observations;

proptest! {
    #![proptest_config(testing::cases(60))]

    #[test]
    fn the_same_actions_give_a_runs_digest_within_the_declared_spaces(world in testing::any_world(), seed: u32) {
        let experiment = testing::experiment(json!({"world": world, "agent": {"kind": "random"}, "horizon": 12, "episodes": 8, "seed": seed}));
        let run = testing::finished(&experiment);
        let mut environment = Env::new(&experiment);
        let mut recorder = Recorder::begin(&mut environment).unwrap();
        for episode in run.actions().chunks(12) {
            environment.reset();
            for &action in episode {
                if environment.is_terminated() {
                    break;
                }
                environment.step(environment.action(action).unwrap()).unwrap();
                recorder.follow(&environment);
                match (environment.observation(), environment.spaces().observations) {
                    (Observation::Number(number), Observations::Discrete { count }) => prop_assert!(number < count),
                    (Observation::Point(point), Observations::Box { low, high }) => {
                        prop_assert!(point.len() == low.len() && (0..low.len()).all(|axis| (low[axis]..=high[axis]).contains(&point[axis])));
                    }
                    _ => prop_assert!(false, "an observation of another kind than its space"),
                }
            }
            prop_assert!(environment.is_over() && environment.step(environment.action(episode[0]).unwrap()).is_err());
        }
        let [recorded, of_run] = [recorder.recording(&environment).unwrap().tally, run.tally()].map(|tally| json!(tally));
        for field in ["digest", "returns", "readings", "steps"] {
            prop_assert_eq!(&recorded[field], &of_run[field], "{}", field);
        }
    }
}
