use std::rc::Rc;

use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;
use crate::support::work::Meter;
use crate::testing::{self, any_metric, any_rows, lattice_point};

fn build(rows: &[impl AsRef<str>], metric: Value) -> PairMetric {
    let rows: Vec<_> = rows.iter().map(AsRef::as_ref).collect();
    testing::experiment(json!({"world": {"rows": rows}, "metric": metric})).build_metric(Meter::default())
}

#[test]
fn each_metric_gives_its_textbook_distance() {
    let rows = ["S.#..", "..#..", "....G"];
    let start = State::of(&[0.5, 0.5]);
    let beside = State::of(&[1.5, 2.5]);
    let behind = State::of(&[4.5, 1.5]);
    let round_the_wall = 1.5 * 2_f64.sqrt() + 1.0 + 2.5_f64.sqrt();
    for (kind, in_sight, hidden) in [
        ("euclid", 5_f64.sqrt(), 17_f64.sqrt()),
        ("manhattan", 3.0, 5.0),
        ("chebyshev", 2.0, 4.0),
        ("sight", 0.0, f64::INFINITY),
        ("sight-euclid", 5_f64.sqrt(), f64::INFINITY),
        ("geodesic", 5_f64.sqrt(), round_the_wall),
        ("discrete", f64::INFINITY, f64::INFINITY),
    ] {
        let found = build(&rows, json!({"kind": kind, "scale": 3})).row(start, &[start, beside, behind], f64::MAX);
        for (found, wanted) in found.into_iter().zip([0.0, 3.0 * in_sight, 3.0 * hidden]) {
            assert!(found == wanted || (found - wanted).abs() < 1e-12, "{kind}: {found} is not {wanted}");
        }
    }
}

#[test]
fn actions_are_infinitely_far_apart_unless_weighted() {
    assert_eq!(build(&["SG"], json!({})).between_actions(0, 1), f64::INFINITY);
    let weighted = build(&["SG"], json!({"action_weight": 1.5, "scale": 7}));
    assert_eq!([weighted.between_actions(3, 3), weighted.between_actions(0, 4)], [0.0, 3.0]);
}

#[test]
fn sight_breaks_the_triangle_inequality_and_says_so() {
    for kind in ["sight", "sight-euclid"] {
        let metric = build(&["S#", "..", ".G"], json!({"kind": kind}));
        let [a, b, c] = [State::of(&[0.9, 0.1]), State::of(&[0.5, 1.5]), State::of(&[1.9, 1.1])];
        let d = |from, to| metric.between_states(from, to, f64::MAX);
        assert!(d(a, c) > d(a, b) + d(b, c) && !metric.has_triangle_inequality());
    }
}

proptest! {
    #![proptest_config(testing::cases(400))]
    #[test]
    fn metrics_keep_their_promises_and_the_index_misses_nothing(
        rows in any_rows(),
        kind in any_metric(),
        points in prop::collection::vec(lattice_point(), 12),
        radius in 0.0..5.0,
    ) {
        let metric = Rc::new(build(&rows, json!({"kind": kind, "scale": 0.7})));
        let maze = testing::maze(&rows);
        let states: Vec<State> = points.into_iter().filter(|&point| maze.grid.is_free(point)).map(Into::into).collect();
        let table: Vec<_> = states.iter().map(|&from| metric.row(from, &states, f64::MAX)).collect();
        let mut index = NearIndex::new(metric.clone(), radius);
        states.iter().enumerate().for_each(|(id, &state)| index.insert(id, state));
        for (a, row) in table.iter().enumerate() {
            prop_assert_eq!(row[a], 0.0);
            for b in 0..row.len() {
                prop_assert!(row[b] == table[b][a] || (row[b] - table[b][a]).abs() < 1e-12);
                prop_assert!(!metric.has_triangle_inequality() || (0..row.len()).all(|via| row[b] <= row[via] + table[via][b] + 1e-9));
            }
            let mut found: Vec<_> = index.within(states[a]).map(|(id, _)| id).collect();
            found.sort_unstable();
            prop_assert!(found.iter().all(|&id| index.within_reach(states[a]).any(|near| near.0 == id)));
            prop_assert_eq!(found, (0..row.len()).filter(|&b| row[b] <= radius + TOLERANCE).collect::<Vec<_>>());
        }
    }
}

#[test]
fn an_embedding_is_interpolated_between_centres_and_never_across_a_wall() {
    // The goal touches the first two cells' room only at a corner.
    let metric = build(&["S.#", "##G"], json!({"kind": "embedding", "vectors": [[0], [8], [100]]}));
    let at = |x, y| metric.between_states(State::of(&[0.5, 0.5]), State::of(&[x, y]), f64::MAX);
    assert_eq!([at(0.75, 0.5), at(1.25, 0.75), at(1.875, 0.875), at(2.125, 1.125)], [2.0, 6.0, 8.0, 100.0]);
    assert_eq!(at(2.5, 0.5), f64::INFINITY);
    assert!(metric.is_walled_in(State::of(&[2.5, 0.5])));
}

#[test]
fn bare_corridors_look_alike_and_painted_ones_do_not() {
    let apart = |walls| {
        let metric = build(&["S..", "###", "..G"], json!({"kind": "camera", "walls": walls, "rays": 4}));
        metric.between_states(State::of(&[1.5, 0.5]), State::of(&[1.5, 2.5]), f64::MAX)
    };
    // Two rays hit the wall above, and two the wall below. Only the colour that follows y differs.
    let colour = |y: f64| 3.0 * (0.45 * y + 1.0).sin();
    let by_hand = ((colour(0.0) - colour(2.0)).abs() + (colour(1.0) - colour(3.0)).abs()) / 2.0;
    assert!(apart("bare") < 1e-12 && (apart("painted") - by_hand).abs() < 1e-12);
}

#[test]
fn a_tree_over_vectors_finds_what_a_scan_does() {
    let rows = ["S....#...", ".##..#.#.", ".##......", "....#...G"];
    let geometry = crate::world::StateGeometry::Floor(testing::maze(&rows).grid.clone());
    for kind in ["camera", "embedding"] {
        let metric = build(&rows, json!({"kind": kind, "scale": 0.7}));
        let mut states = geometry.draw(metric.space(), 400, &mut crate::Random::for_layout(1));
        states[7] = State::of(&[1.5, 1.5]);
        let (mut tree, span) = (KdTree::new(&metric, 1), KdTree::span(&metric, 1.0));
        (0..).zip(&states).for_each(|(id, &state)| tree.insert(id, &KdTree::point(&metric, state), &[span]));
        for &centre in &states[..30] {
            let is_near = |id: &u32| metric.between_states(centre, states[*id as usize], f64::MAX) < 1.0;
            let (point, mut narrowed, mut reached) = (KdTree::point(&metric, centre), Vec::new(), Vec::new());
            let note = |found: &mut Vec<u32>, id| {
                found.push(id);
                span
            };
            tree.narrowing(&point, span, &mut |id| note(&mut narrowed, id));
            tree.reaching(&point, 0, &mut |id, _| note(&mut reached, id));
            assert!(narrowed.len() < states.len() / 2);
            for mut found in [narrowed, reached] {
                found.retain(is_near);
                found.sort_unstable();
                assert_eq!(found, (0..400).filter(is_near).collect::<Vec<_>>());
            }
        }
    }
}
