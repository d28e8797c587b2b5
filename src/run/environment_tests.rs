//! A world that is stepped from outside goes as it does in a run.

use proptest::prelude::*;
use serde_json::json;

use super::{Environment, Observation};
use crate::testing;
use crate::world::spaces::Observations;

proptest! {
    #![proptest_config(testing::cases(60))]

    #[test]
    fn the_same_actions_give_a_runs_digest_within_the_declared_spaces(world in testing::any_world(), seed: u32) {
        let experiment = testing::experiment(json!({"world": world, "agent": {"kind": "random"}, "horizon": 12, "episodes": 8, "seed": seed}));
        let run = testing::finished(&experiment);
        let mut environment = Environment::new(&experiment).unwrap();
        environment.start_recording().unwrap();
        for episode in run.actions().chunks(12) {
            environment.reset(None);
            for &action in episode {
                environment.step(action).unwrap();
                match (environment.observation(), environment.spaces().observations) {
                    (Observation::Number(number), Observations::Discrete { count }) => prop_assert!(number < count),
                    (Observation::Point(point), Observations::Box { low, high }) => {
                        prop_assert!(point.len() == low.len() && (0..low.len()).all(|axis| (low[axis]..=high[axis]).contains(&point[axis])));
                    }
                    _ => prop_assert!(false, "an observation of another kind than its space"),
                }
            }
            prop_assert!(environment.is_truncated() && environment.step(episode[0]).is_err());
        }
        let recording = environment.recording().unwrap();
        prop_assert_eq!((recording.digest, &recording.returns), (run.digest(), &run.history().returns));
    }
}
