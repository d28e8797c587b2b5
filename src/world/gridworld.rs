//! The textbooks' gridworld: four moves between cells, which may pay, end the episode or send the agent back.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::WorldKind;
use super::finite::{DISCOUNT, LONGEST_USUAL_HORIZON, Layout, MAX_REWARD, Payout, Tables, Transition};
use super::floorplan::{CellRule, Floorplan};
use super::maze::{FLOOR, GOAL, HOLE, MazeGrid, START, WALL};
use crate::param::{Param, Settings, excerpt, unknown_name};
use crate::support::error::{Result, refuse};
use crate::support::text::whole;

pub const MAX_CELLS: usize = 10_000;
/// Right, down, left and up, as in a maze.
const MOVES: [[i32; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];

const ROWS: Param = Param::rows("rows", "Rows")
    .preset_json(r#"["............", "............", "............", "SCCCCCCCCCCG"]"#)
    .help("Strings of equal length: # wall, . floor, one S, and letters that `cells` explains. At most 10,000 cells.");
const SLIP: Param = Param::number("slip", "Slip", 0.0, 1.0, 0.0)
    .slider(0.0, 1.0, 0.05)
    .help("The chance that a move turns by a right angle, to either side alike.");
const STEP_REWARD: Param = Param::number("step_reward", "Reward for a step", -MAX_REWARD, MAX_REWARD, -1.0)
    .slider(-2.0, 0.0, 0.01)
    .prominent()
    .help("What a step pays, unless it enters a cell that has a reward of its own.");
const CELLS: Param = Param::data(
    "cells",
    "Cells",
    "an object that gives letters a reward, ends or restarts",
    r#"{"G": {"ends": true}, "C": {"reward": -100, "restarts": true}}"#,
)
.help("What entering a cell with each letter does. It may pay a reward, end the episode, or restart from S. A G that is not listed ends the episode.");

pub const KIND: WorldKind = WorldKind::new(
    "gridworld",
    "Gridworld",
    "Four moves between cells, which may pay any reward, end the episode or restart it.",
    |settings, _| Ok(tables(settings)?.into_world()),
)
.params(&[ROWS, SLIP, STEP_REWARD, CELLS, DISCOUNT]);

/// A gridworld's section of a document, with a maze's drawing. Holes become cliffs, and mud costs double.
pub fn section_of_maze(drawing: &MazeGrid) -> Value {
    let mut cells = Map::from_iter([("G".to_owned(), json!({"ends": true}))]);
    for &letter in drawing.letters.iter().filter(|letter| ![WALL, FLOOR, START, GOAL].contains(letter)) {
        cells.entry(char::from(letter)).or_insert_with(|| match letter {
            HOLE => json!({"reward": -100, "restarts": true}),
            b'M' => json!({"reward": -2}),
            _ => json!({}),
        });
    }
    json!({"kind": KIND.about.name, "rows": drawing.rows(), "cells": cells})
}

fn tables(settings: &Settings) -> Result<Tables> {
    let rules = rules(settings.data(&CELLS))?;
    let drawing = drawing(&settings.rows(&ROWS), &rules)?;
    let starts = drawing.places_of(START);
    let [start] = starts[..] else { refuse!("The gridworld needs exactly one start S, and has {}.", starts.len()) };
    let plan = Floorplan::new(drawing, rules, settings.number(&STEP_REWARD));
    let slip = settings.number(&SLIP);
    let action = |place: usize, heading: usize| {
        let headings = [(1.0 - slip, heading), (slip / 2.0, heading + 3), (slip / 2.0, heading + 1)];
        let possible = headings.into_iter().filter(|&(chance, _)| chance > 0.0);
        possible
            .map(|(chance, heading)| Transition { chance, ..moved(&plan, place, MOVES[heading % 4], start) })
            .collect()
    };
    let actions =
        |place: usize| (0..4).filter(|_| !plan.rule_at(place).ends).map(|heading| action(place, heading)).collect();
    let cells = plan.drawing.letters.len();
    Ok(Tables {
        transitions: (0..cells).map(actions).collect(),
        payout: Payout::Exact,
        start,
        horizon: (4 * cells).next_multiple_of(100).min(LONGEST_USUAL_HORIZON),
        discount: settings.number(&DISCOUNT),
        depends_on_seed: false,
        name_of_action: |action, _| ["→", "↓", "←", "↑"][action].into(),
        layout: Layout::Cells(plan),
    })
}

/// A move into a wall or off the grid stays put, and enters no cell.
fn moved(plan: &Floorplan, from: usize, [across, down]: [i32; 2], start: usize) -> Transition {
    let [column, row] = plan.drawing.cell(from);
    let entered = plan.drawing.place([column + across, row + down]).filter(|&to| plan.drawing.letters[to] != WALL);
    let Some(to) = entered else { return Transition::new(1.0, from, plan.step_reward) };
    let rule = plan.rule_at(to);
    Transition {
        enters_goal: plan.drawing.letters[to] == GOAL,
        ..Transition::new(1.0, if rule.restarts { start } else { to }, rule.reward.unwrap_or(plan.step_reward))
    }
}

fn rules(cells: &Value) -> Result<BTreeMap<u8, CellRule>> {
    let Value::Object(cells) = cells else { refuse!("world.cells must be {}.", CELLS.domain.describe()) };
    let mut rules = BTreeMap::from([(GOAL, CellRule { ends: true, ..CellRule::default() })]);
    for (name, given) in cells {
        let letter = match name.as_bytes() {
            &[letter] if letter.is_ascii_graphic() && letter != WALL => letter,
            _ => refuse!(
                "world.cells has \"{}\". Each name must be one letter, digit or sign of ASCII, other than #.",
                excerpt(name)
            ),
        };
        let rule = rule(&format!("world.cells.{name}"), given)?;
        if letter == START && rule.ends {
            refuse!("world.cells.S cannot end the episode, which begins there.");
        }
        rules.insert(letter, rule);
    }
    Ok(rules)
}

fn rule(path: &str, given: &Value) -> Result<CellRule> {
    const FIELDS: [&str; 3] = ["reward", "ends", "restarts"];
    let mut names = given.as_object().into_iter().flat_map(Map::keys);
    if let Some(name) = names.find(|name| !FIELDS.contains(&name.as_str())) {
        return Err(unknown_name(&format!("Unknown field \"{path}.{}\".", excerpt(name)), name, &FIELDS));
    }
    match serde_json::from_value::<CellRule>(given.clone()).ok().filter(|_| given.is_object()) {
        None => refuse!(
            "{path} must be an object such as {{\"reward\": 10, \"ends\": true}}, not {}.",
            excerpt(&given.to_string())
        ),
        Some(CellRule { ends: true, restarts: true, .. }) => {
            refuse!("{path} cannot both end the episode and restart it.")
        }
        Some(CellRule { reward: Some(reward), .. }) if reward.abs() > MAX_REWARD => {
            refuse!("{path}.reward is {reward:e}, and a reward is at most a billion to either side of 0.")
        }
        Some(rule) => Ok(rule),
    }
}

fn drawing(rows: &[&str], rules: &BTreeMap<u8, CellRule>) -> Result<MazeGrid> {
    let width = rows.first().map_or(0, |row| row.chars().count());
    if width == 0 {
        refuse!("world.rows is empty. A gridworld needs a start S, as in [\"S..G\"].");
    }
    if width * rows.len() > MAX_CELLS {
        refuse!("The gridworld is {width} × {} cells, and the limit is {} in all.", rows.len(), whole(MAX_CELLS));
    }
    super::maze::check_size(width, rows.len())?;
    let is_known = |letter: u8| [WALL, FLOOR, START].contains(&letter) || rules.contains_key(&letter);
    for (row, letters) in (1..).zip(rows) {
        let length = letters.chars().count();
        if length != width {
            refuse!("world.rows: row {row} has {length} cells, but row 1 has {width}.");
        }
        if let Some((column, letter)) =
            (1..).zip(letters.chars()).find(|found| !u8::try_from(found.1).is_ok_and(is_known))
        {
            refuse!(
                "world.rows: row {row}, column {column} has {letter:?}, and world.cells does not say what that is. \
                 Use # for wall and . for floor, or add the letter, as in {{\"H\": {{\"reward\": -1, \"ends\": true}}}}."
            );
        }
    }
    Ok(MazeGrid::from_rows(rows))
}
