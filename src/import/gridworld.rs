//! A grid that has been read as a maze, as a `gridworld` with the rewards that its format gives.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::rewards::Rewards;
use super::{Format, Imported, Options};
use crate::support::error::{Result, refuse};
use crate::world::CellRule;
use crate::world::gridworld::{KIND, section_of_maze};
use crate::world::maze::{FLOOR, GOAL, HOLE, MazeGrid, START, WALL};

/// For the kinds of cell in a grid of rewards. The best exit has G.
const LETTERS: &str = "ABCDEFHIJKLMNOPQRTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
const GYMNASIUM_SLIP: f64 = 2.0 / 3.0;

pub fn section(imported: &mut Imported, options: &Options) -> Result<Value> {
    let Imported { format, maze_grid, rewards, notes, .. } = imported;
    let mut section = section_of_maze(maze_grid);
    match format {
        Format::FrozenLake => {
            section["step_reward"] = json!(0);
            section["cells"]["G"] = json!({"reward": 1, "ends": true});
            section["cells"]["H"] = json!({"ends": true});
            notes.push(
                "As in FrozenLake, a step pays 0, the goal pays 1, and the goal and the holes end the episode.".into(),
            );
        }
        Format::Rewards => section = of_rewards(maze_grid, rewards, notes)?,
        Format::CliffWalking => {
            notes.push(
                "As in CliffWalking, a step pays −1, and the cliff pays −100 and sends the agent back to the start."
                    .into(),
            );
        }
        _ => notes.push(
            "The file gives no rewards. A step pays −1, a goal ends the episode, and a hole pays −100 and restarts it."
                .into(),
        ),
    }
    if options.gymnasium_moves {
        section["slip"] = GYMNASIUM_SLIP.into();
    }
    Ok(section)
}

/// Goals and holes are exits, as in Berkeley's course. A number that the legend calls floor pays, and the episode goes on.
fn of_rewards(maze_grid: &MazeGrid, rewards: &Rewards, notes: &mut Vec<String>) -> Result<Value> {
    let rule_at = |place: usize| {
        let number = rewards.of_cells[place];
        let exit = |otherwise| Some(CellRule { reward: number.or(Some(otherwise)), ends: true, restarts: false });
        match maze_grid.letters[place] {
            GOAL => exit(1.0),
            HOLE => exit(-1.0),
            WALL | START => None,
            _ => number
                .filter(|&reward| reward != rewards.of_step)
                .map(|_| CellRule { reward: number, ..CellRule::default() }),
        }
    };
    let key = |rule: CellRule| (rule.reward.map(f64::to_bits), rule.ends);
    let goals = maze_grid.places_of(GOAL).into_iter().filter_map(rule_at);
    let best = goals.reduce(|best, rule| if rule.reward > best.reward { rule } else { best });
    let mut letters = BTreeMap::from_iter(best.map(|rule| (key(rule), GOAL)));
    let (mut drawing, mut cells, mut unused) = (maze_grid.clone(), Map::new(), LETTERS.bytes());
    for (place, letter) in drawing.letters.iter_mut().enumerate().filter(|(_, letter)| ![WALL, START].contains(letter))
    {
        *letter = FLOOR;
        let Some(rule) = rule_at(place) else { continue };
        let Some(own) = letters.get(&key(rule)).copied().or_else(|| unused.next()) else {
            refuse!("The grid has more different rewards than a gridworld's limit of {}.", LETTERS.len() + 1)
        };
        letters.insert(key(rule), own);
        cells.insert(char::from(own).into(), json!(rule));
        *letter = own;
    }
    notes.push(format!(
        "Each goal and hole is an exit, which pays its number and ends the episode. Any other step pays {}. \
         The file gives no slip or discount; Berkeley's course uses 0.2 and 0.9.",
        rewards.of_step
    ));
    if [GOAL, HOLE]
        .iter()
        .flat_map(|&letter| maze_grid.places_of(letter))
        .any(|place| rewards.of_cells[place].is_none())
    {
        notes.push("A goal with no number pays 1, and a hole with no number pays −1.".into());
    }
    Ok(json!({"kind": KIND.about.name, "rows": drawing.rows(), "step_reward": rewards.of_step, "cells": cells}))
}
