//! Grids that keep their rewards.

use serde_json::json;

use super::mdps::world_of;
use super::texts::{read, read_with};
use crate::import::{Imported, Options, parse_legend};

fn as_gridworld(text: &str, options: Options) -> Imported {
    read_with(text, &Options { gridworld: true, ..options }).unwrap()
}

fn optimum(imported: &Imported) -> f64 {
    imported.experiment().unwrap().optimum().lower
}

#[test]
fn the_cliff_and_the_lake_have_gymnasiums_rewards() {
    let floor = "o  o  o  o  o  o  o  o  o  o  o  o\n";
    let cliff = format!("{}x  C  C  C  C  C  C  C  C  C  C  T", floor.repeat(3));
    assert_eq!(read(&cliff).kind, "maze");
    let cliff = as_gridworld(&cliff, Options::default());
    assert_eq!((cliff.kind, optimum(&cliff)), ("gridworld", -13.0));
    assert_eq!(world_of(&cliff)["cells"]["H"], json!({"reward": -100, "restarts": true}));

    let lake = "SFFF\nFHFH\nFFFH\nHFFG";
    assert_eq!(optimum(&as_gridworld(lake, Options::default())), 1.0);
    let slippery = as_gridworld(lake, Options { gymnasium_moves: true, ..Options::default() });
    assert!((optimum(&slippery) - 0.744190).abs() < 1e-6, "{}", optimum(&slippery));
}

#[test]
fn a_grid_of_numbers_has_exits_that_pay_them() {
    let grid = as_gridworld("[[' ', ' ', 2, 10], [' ', '#', ' ', -0.3], ['S', ' ', ' ', -0.3]]", Options::default());
    assert_eq!(grid.rows(), ["..AG", ".#.B", "S..B"]);
    let exit = |reward: serde_json::Value| json!({"reward": reward, "ends": true});
    let world = world_of(&grid);
    assert_eq!(world["cells"]["A"]["reward"], 2.0);
    assert_eq!(world["cells"]["B"], exit(json!(-0.3)));
    assert_eq!((world["cells"]["G"]["reward"].as_f64(), world["step_reward"].as_f64()), (Some(10.0), Some(0.0)));
    // The 10 lies behind other exits.
    assert_eq!(optimum(&grid), 2.0);
    assert!(!grid.notes.concat().contains("lost"));

    let costly = "-0.04 -0.04 1\n-0.04 nan -1\nS -0.04 -0.04";
    assert!((optimum(&as_gridworld(costly, Options::default())) - 0.88).abs() < 1e-12);
    let as_floor = Options { legend: parse_legend("-1=floor").unwrap(), ..Options::default() };
    let world = world_of(&as_gridworld(costly, as_floor));
    assert!(world["cells"]["A"]["reward"] == -1.0 && world["cells"]["A"]["ends"].is_null());
}
