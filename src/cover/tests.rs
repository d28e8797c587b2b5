use proptest::prelude::*;
use serde_json::json;

use crate::Run;
use crate::space::State;
use crate::support::work::Meter;
use crate::testing::{self, any_metric, any_rows};

fn bracket(rows: &[&str], metric: &str, alpha: f64) -> (usize, Option<u64>) {
    let found =
        testing::experiment(json!({"world": {"rows": rows}, "metric": {"kind": metric}})).packing(alpha).unwrap();
    (found.packing.len(), found.upper)
}

#[test]
fn packings_that_can_be_counted_by_eye() {
    assert_eq!(bracket(&["#####", "#S..#", "#..G#", "#####"], "sight", 2.0), (1, Some(1)));
    assert_eq!(bracket(&["S#", ".G"], "sight", 0.0), (2, Some(2)));
    assert_eq!(bracket(&[".#.#.", "S...G"], "sight", 2.0), (4, Some(4)));
    assert_eq!(bracket(&["S....", ".....", "....G"], "chebyshev", 2.0), (6, Some(6)));
    assert_eq!(bracket(&["S.G"], "discrete", 2.0), (3, None));
}

proptest! {
    #![proptest_config(testing::cases(30))]
    #[test]
    fn the_packing_is_one_and_neither_it_nor_a_run_beats_the_upper_figure(
        rows in any_rows(),
        metric in any_metric(),
        alpha in 0.6..5.0,
    ) {
        let experiment = testing::experiment(json!({
            "world": {"rows": rows, "step": 0.5}, "metric": {"kind": metric}, "agent": {"kind": "random"},
            "cover_radius": alpha, "horizon": 3000, "episodes": 1,
        }));
        let found = experiment.packing(alpha).unwrap();
        let distance = experiment.build_metric(Meter::default());
        for (index, point) in found.packing.iter().enumerate() {
            prop_assert!(experiment.maze().unwrap().grid.is_free(State::of(point).into()));
            let apart = |other: &Vec<f64>| distance.between_states(State::of(point), State::of(other), f64::MAX) > alpha + 1e-9;
            prop_assert!(found.packing[..index].iter().all(apart));
        }
        let mut run = Run::new(&experiment);
        while run.step().unwrap().is_some() {}
        prop_assert_eq!(found.upper.is_none(), ["discrete", "camera", "embedding"].contains(&metric));
        prop_assert!(found.packing.len().max(run.history().centres(0).len()) as u64 <= found.upper.unwrap_or(u64::MAX));
    }
}
