use std::collections::BTreeMap;

use proptest::prelude::*;
use serde_json::json;

use super::maze_bound::RewardBound;
use super::*;
use crate::testing::{self, any_rows};
use crate::world::Maze;

/// Every reachable state at every step, with no pruning.
fn plain_optimum(maze: &Maze, horizon: usize) -> f64 {
    let mut layer = vec![(maze.start, 0.0)];
    for _ in 0..horizon {
        let mut next = BTreeMap::new();
        for (point, total) in layer {
            for to in (0..maze.space.actions()).map(|action| maze.moved(point, action)) {
                let best = next.entry(State::from(to).key()).or_insert((to, 0.0_f64));
                best.1 = best.1.max(total + maze.reward(point));
            }
        }
        layer = next.into_values().collect();
    }
    layer.into_iter().map(|(_, total)| total).fold(0.0, f64::max)
}

proptest! {
    #![proptest_config(testing::cases(150))]
    #[test]
    fn the_optimum_is_that_of_plain_dynamic_programming(
        mut rows in prop_oneof![any_rows(), testing::rows_of(prop::sample::select("......##IM<vH?".chars().collect::<Vec<_>>()))],
        second_goal: bool,
        moves in 2..9,
        step in prop::sample::select(vec![0.5, 1.0, 1.3, 2.5]),
        goal_radius in 0.4..4.0,
        horizon in 1_usize..11,
    ) {
        if second_goal {
            rows[3] = rows[3].replacen('.', "G", 1);
        }
        let world = json!({"rows": rows, "moves": moves, "step": step, "goal_radius": goal_radius});
        let maze = testing::experiment(json!({"world": world})).maze().unwrap();
        let found = start_measuring(maze.clone(), maze.start.into(), horizon).finish();
        let plain = plain_optimum(&maze, horizon);
        prop_assert!(found.optimum.is_exact() && (found.optimum.lower - plain).abs() < 1e-9, "{:?} against {plain}", found.optimum);
        prop_assert!((found.path.iter().map(|&state| maze.reward(state.into())).sum::<f64>() - plain).abs() < 1e-9);

        let meter = Meter::default();
        let bound = meter.finish(RewardBound::new(&maze, &meter));
        prop_assert!(maze.reward(maze.start) + bound.after(maze.start, horizon - 1) >= plain - 1e-9);
    }
}

/// Checks each bracket that a search shows on its way to `best`, and counts them.
fn brackets_on_the_way(experiment: &crate::Experiment, best: f64) -> usize {
    let mut search = testing::search_optimum(experiment);
    let mut brackets = vec![search.latest().optimum];
    while search.advance() {
        brackets.push(search.latest().optimum);
    }
    brackets.dedup();
    assert!(brackets.last().unwrap().is_exact());
    assert!(brackets.iter().all(|bracket| bracket.lower <= best + 1e-9 && best <= bracket.upper + 1e-9));
    assert!(brackets.windows(2).all(|pair| pair[0].lower <= pair[1].lower && pair[1].upper <= pair[0].upper));
    brackets.len()
}

#[test]
fn the_bracket_only_tightens_and_always_holds_the_optimum() {
    // From the referee.
    const BEST: f64 = 28.744797987450163;
    let example = |name| crate::Example::named(name).unwrap().experiment();
    brackets_on_the_way(&example("gallery"), BEST);
    // The gallery is solved at one go. Terrain makes the bound loose, and so there are brackets in between.
    let skier = example("skier").with("horizon", "22").unwrap();
    assert!(brackets_on_the_way(&skier, plain_optimum(&skier.maze().unwrap(), 22)) > 2);
}

#[test]
fn an_unreachable_goal_is_explained() {
    let obstacle = |world, horizon: usize| {
        testing::search_optimum(&testing::experiment(json!({"world": world, "horizon": horizon}))).finish().obstacle
    };
    let corridor = json!({"rows": ["S..........G"]});
    let Some(Obstacle::TooFar { horizon }) = obstacle(corridor.clone(), 5) else { panic!("no horizon was offered") };
    assert!(horizon > 11 && obstacle(corridor, horizon).is_none());
    assert_eq!(obstacle(json!({"rows": ["S#", "#G"]}), 50), Some(Obstacle::WalledOff));
    assert_eq!(obstacle(json!({"rows": ["S...G"], "step": 9}), 50), Some(Obstacle::NoRoute));
}

#[test]
fn the_estimate_under_noise_agrees_with_values_known_otherwise() {
    let estimate = |world| testing::experiment(json!({"world": world, "horizon": 14})).optimum();
    let rows = ["#######", "#S.#..#", "#...G.#", "#.....#", "#######"];
    let calm = estimate(json!({"rows": rows}));
    let barely = estimate(json!({"rows": rows, "move_noise": 0.001}));
    // The noise itself drifts a path by about 0.001·√t, and reward falls by half of that at each step.
    let drift = 14.0 * 0.001 * 14_f64.sqrt() / 2.0;
    assert!(
        (barely.lower - calm.lower).abs() <= drift + barely.error.unwrap() && barely.error.unwrap() < 0.1 * calm.lower,
        "{barely:?} {calm:?}"
    );
    // On lottery ground, far from any goal, every policy earns the odds at each step but the first.
    let lottery = estimate(json!({"rows": ["?????#G", "??S??##", "?????##"], "move_noise": 0.05, "lottery": 0.5}));
    assert!(
        (lottery.lower - 6.5).abs() <= lottery.error.unwrap() + 1e-6 && lottery.error.unwrap() < 0.1,
        "{lottery:?}"
    );
    assert!(estimate(json!({"rows": rows, "reward_noise": 0.5})) == calm);
}

/// The most that any sequence of actions earns.
fn best_of_all_sequences(world: &dyn World, state: State, steps: usize) -> f64 {
    let total = |action| {
        let outcome = world.step(state, action, &mut Random::unused());
        outcome.reward + if steps > 1 { best_of_all_sequences(world, outcome.next, steps - 1) } else { 0.0 }
    };
    world.space().moves(0).into_iter().map(total).fold(0.0, f64::max)
}

#[test]
fn a_pendulum_with_many_actions_has_its_optimum_for_little_work() {
    for (actions, ticks, horizon, most_slices) in [(64, 20, 1, 2), (64, 20, 2, 10), (30, 3, 3, 600)] {
        let world = json!({"kind": "pendulum", "actions": actions, "ticks": ticks});
        let experiment = testing::experiment(json!({"world": world, "agent": {"kind": "random"}, "horizon": horizon}));
        let mut start_measuring = testing::search_optimum(&experiment);
        let slices = std::iter::from_fn(|| start_measuring.advance().then_some(())).count();
        let found = start_measuring.finish().optimum;
        let plain = best_of_all_sequences(&**experiment.world(), experiment.world().start(), horizon);
        assert!(found.is_exact() && (found.lower - plain).abs() < 1e-9, "{found:?} against {plain}");
        assert!(slices <= most_slices, "{slices} slices");
    }
}

#[test]
fn a_search_finds_the_same_on_any_number_of_cores() {
    let experiment = crate::Example::named("skier").unwrap().experiment().with("horizon", "22").unwrap();
    let on = |cores| crate::support::cores::with_cores(cores, || testing::search_optimum(&experiment).finish());
    let [one, three] = [1, 3].map(on);
    assert_eq!((one.optimum, one.path), (three.optimum, three.path));
}

#[test]
fn on_a_cells_border_rounding_does_not_pick_the_terrain() {
    let optimum = testing::experiment(json!({"world": {"rows": ["v<S<", "G.^^"], "moves": 4}})).optimum();
    assert!(optimum.is_exact() && (optimum.lower - 17.48).abs() < 0.005, "{optimum}");
}
