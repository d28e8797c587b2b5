use proptest::prelude::*;
use serde_json::json;

use crate::Run;
use crate::testing::{self, any_rows};

proptest! {
    #![proptest_config(testing::cases(60))]

    /// With four unit moves the cells are the real states, so both algorithms' own guarantees apply.
    #[test]
    fn where_cells_are_states_both_baselines_find_the_optimum(rows in any_rows(), m in 1_usize..3, seed: u32) {
        let free = rows.concat().chars().filter(|&cell| cell != '#').count();
        for agent in [json!({"kind": "e3", "m": m, "epsilon": 0.01}), json!({"kind": "r-max", "m": m, "alpha": 0.4})] {
            let world = json!({"rows": rows, "moves": 4});
            let experiment = testing::experiment(json!({"world": world, "agent": agent, "horizon": 45, "episodes": 120, "seed": seed}));
            let report = Run::new(&experiment).finish().unwrap();
            let exploration = report.exploration.unwrap();
            prop_assert!((report.returns[119] - report.optimum.upper).abs() < 1e-9, "{agent}");
            // R-max passes over a last step that lands in no cell, and tries it again.
            prop_assert!(exploration.unknown_visits <= free * (4 * m + usize::from(agent["kind"] == "r-max")));
            prop_assert_eq!(exploration.halted_after.is_some(), agent["kind"] == "e3");
        }
    }
}
