//! Matrices of 0 and 1, which do not say which is the wall.

use super::legend::Legend;
use super::plain::with_markers;
use super::table::{EMPTY, MINUS_ONE, Table};
use crate::sheet::{FLOOR, GOAL, START, WALL};

/// `notes` is `None` if the user has chosen the wall.
pub fn legend(table: &Table, notes: Option<&mut Vec<String>>) -> Legend {
    if table.census.contains_key(&MINUS_ONE) {
        let goal = (table.count("1") == 1).then_some('1');
        return with_wall(MINUS_ONE, '0', table).with(goal, GOAL);
    }
    if table.count("0") == 0 {
        return with_wall('1', EMPTY, table);
    }
    let (usual, inverted) = (with_wall('1', '0', table), with_wall('0', '1', table));
    let is_inverted = is_walled_by_zeros(&inverted, table);
    if let Some(notes) = notes {
        let has_way = |legend: &Legend| legend.sheet(table).is_ok_and(|sheet| sheet.steps_to_goal().is_some());
        notes.push(match is_inverted {
            true => "The border is all 0 and the 1s form one path, so 0 was read as wall. It may be the other way round.",
            false if has_way(&inverted) && !has_way(&usual) => "1 was read as wall, as is usual, but only with 0 as wall is there a way to the goal.",
            false => "1 was read as wall, as is usual. Some files mean the opposite.",
        }.into());
    }
    if is_inverted { inverted } else { usual }
}

/// Without letters, two further digits are the start and the goal, and one alone is the goal.
fn with_wall(wall: char, floor: char, table: &Table) -> Legend {
    let legend = with_markers(Legend::default().with([wall], WALL).with([floor], FLOOR), table);
    let digits: Vec<_> = table.census.iter().filter(|(symbol, _)| ('2'..='9').contains(symbol)).collect();
    match digits[..] {
        _ if table.count("SGEFAB") > 0 => legend,
        [(&start, 1), (&goal, _)] => legend.with([start], START).with([goal], GOAL),
        [(&goal, 1)] => legend.with([goal], GOAL),
        _ => legend,
    }
}

/// Open ground with obstacles has a border of zeros too, but there the 1s are few or in pieces.
fn is_walled_by_zeros(inverted: &Legend, table: &Table) -> bool {
    let Ok(sheet) = inverted.sheet(table) else { return false };
    let (border, pieces) = (sheet.border(), sheet.pieces(|letter| letter != WALL));
    let gaps = border.iter().filter(|&&place| sheet.letters[place] != WALL).count();
    gaps <= 2 && border.len() >= 12 && pieces.len() == 1 && 4 * pieces[0].len() > sheet.letters.len()
}
