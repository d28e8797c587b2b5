//! Mazes drawn as posts and bars, as micromouse contests do. n × n squares become (2n + 1) × (2n + 1) cells.

use super::lines::{Line, commonest, is_prose, keep_rows, quoted, unindent};
use super::{Format, Imported, Options, choose_wall, markers};
use crate::support::error::{Result, refuse};
use crate::support::text::counted;
use crate::world::maze::{FLOOR, GOAL, MazeGrid, START, WALL, check_size};

const POSTS: [char; 3] = ['+', 'o', 'O'];
const BARS: [char; 3] = ['-', '=', '_'];

fn is_posts(line: &Line) -> bool {
    let text = line.text.trim();
    let fits = |symbol| POSTS.contains(&symbol) || BARS.contains(&symbol) || " .".contains(symbol);
    text.starts_with(POSTS) && text.matches(POSTS).count() >= 2 && text.chars().all(fits)
}

pub fn is_drawn(lines: &[Line]) -> bool {
    let (Some(first), Some(last)) = (lines.iter().position(is_posts), lines.iter().rposition(is_posts)) else {
        return false;
    };
    let posts = lines.iter().filter(|line| is_posts(line)).count();
    // A wide box with a post only at each corner is a frame, as round Gymnasium's Taxi.
    let is_frame = lines[first].text.matches(POSTS).count() == 2 && lines[first].text.trim().len() > 5;
    posts >= 2
        && !is_frame
        && 3 * posts > last - first
        && lines[first].text.contains(BARS)
        && lines.iter().any(|line| line.text.contains('|'))
        && !is_ruled_table(&lines[first..=last])
}

/// Whether every possible wall is drawn. That is a table with a box round each cell, and no maze.
fn is_ruled_table(lines: &[Line]) -> bool {
    let columns = lines[0].text.matches(POSTS).count();
    let is_whole = |line: &Line| match is_posts(line) {
        true => !line.text.trim().contains([' ', '.']),
        false => line.text.matches('|').count() == columns,
    };
    columns > 2 && lines.iter().all(is_whole)
}

pub fn read(mut lines: Vec<Line>, options: &Options, mut notes: Vec<String>) -> Result<Imported> {
    keep_rows(&mut lines, |line| is_posts(line) || (line.text.contains('|') && !is_prose(&line.text)), &mut notes)?;
    unindent(&mut lines);
    let gaps = |line: &Line| line.text.trim_end().split(POSTS).map(|between| between.len() + 1).collect::<Vec<_>>();
    let Some(pitch) = commonest(lines.iter().filter(|line| is_posts(line)).flat_map(gaps).filter(|&gap| gap > 1))
    else {
        refuse!("Line {} is not a row of posts, such as +---+---+.", lines[0].number);
    };
    let longest = lines.iter().map(|line| line.text.trim_end().chars().count()).max().unwrap_or(1);
    let width = (longest - 1).div_ceil(pitch) * 2 + 1;
    check_size(width, lines.len())?;
    let rows = between_posts(&lines, pitch)?;

    let unknown = rows.iter().flatten().flat_map(|line| line.text.matches('.')).count();
    let wall_choices = choose_wall(
        ["drawn", "unknown"][..=usize::from(unknown > 0)].iter().map(|&name| name.into()).collect(),
        options,
    )?;
    let mut letters = Vec::new();
    let mut unknown_walls = 0;
    let mut strays = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        let symbols: Vec<_> =
            row.iter().flat_map(|line| line.text.chars()).map(|symbol| symbol.to_ascii_uppercase()).collect();
        for x in 0..width {
            let first = x / 2 * pitch + x % 2;
            let length = if x % 2 == 0 { 1 } else { pitch - 1 };
            let mut written = symbols.iter().skip(first).take(length);
            letters.push(match (x % 2 + y % 2, written.find(|symbol| !symbol.is_whitespace())) {
                (0, _) | (1, Some('|' | '-' | '=' | '_')) => WALL,
                (1, Some('.')) => {
                    unknown_walls += 1;
                    if wall_choices[0] == "unknown" { WALL } else { FLOOR }
                }
                (_, None) => FLOOR,
                (_, Some('S' | 'A')) => START,
                (_, Some('G' | 'E' | 'F' | 'B')) => GOAL,
                (2, Some(&symbol)) => {
                    strays.push(symbol);
                    FLOOR
                }
                (_, Some(symbol)) => refuse!(
                    "Line {} has {symbol:?} where a wall or a blank belongs.",
                    row.map_or(0, |line| line.number)
                ),
            });
        }
    }
    let mut maze_grid = MazeGrid::from_fn(width, rows.len(), |x, y| letters[y * width + x])?;
    if unknown_walls > 0 {
        let verdict = if wall_choices[0] == "unknown" { "wall" } else { "floor" };
        notes.push(format!("{}, drawn as \".\", read as {verdict}.", counted(unknown_walls, "unknown wall")));
    }
    if let Some(first) = strays.first() {
        notes.push(format!(
            "Other marks, such as {first:?}, were read as floor in {}.",
            counted(strays.len(), "square")
        ));
    }
    if let Some(short) = lines.iter().find(|line| line.text.chars().count() < (width - 1) / 2 * pitch + 1) {
        notes.push(format!("Short rows, from line {}, were filled out with floor.", short.number));
    }
    if markers::gaps(&maze_grid).is_empty() {
        follow_contest_rules(&mut maze_grid, options, &mut notes);
    }
    let legend = format!("{} × {} squares, with a cell for each post, wall and square", width / 2, rows.len() / 2);
    Ok(Imported::new(Format::Micromouse, maze_grid, legend, wall_choices, notes))
}

/// The rows of posts and of squares, by turns. A row of squares with no walls was a blank line, so it is `None`. If
/// squares are drawn several lines tall, the line with the most characters is kept.
fn between_posts(lines: &[Line], pitch: usize) -> Result<Vec<Option<&Line>>> {
    let mut rows: Vec<Option<&Line>> = Vec::new();
    let ink = |line: &Line| line.text.chars().filter(|symbol| !symbol.is_whitespace()).count();
    for line in lines {
        let is_off_grid = line.text.chars().enumerate().any(|(at, symbol)| "|+".contains(symbol) && at % pitch != 0);
        if is_off_grid || is_prose(&line.text) {
            refuse!(
                "Line {} (\"{}\") does not line up with posts {pitch} characters apart.",
                line.number,
                quoted(&line.text)
            );
        }
        let wants_posts = rows.len().is_multiple_of(2);
        let last = rows.len().saturating_sub(1);
        match (is_posts(line), wants_posts) {
            (true, false) => rows.extend([None, Some(line)]),
            (false, true) if !rows.is_empty() => {
                rows[last] = rows[last].filter(|kept| ink(kept) >= ink(line)).or(Some(line))
            }
            _ => rows.push(Some(line)),
        }
    }
    Ok(rows)
}

/// A mouse starts in the bottom left square, and makes for the middle.
fn follow_contest_rules(maze_grid: &mut MazeGrid, options: &Options, notes: &mut Vec<String>) {
    let middle =
        |side: usize| if (side / 2).is_multiple_of(2) { vec![side / 2 - 1, side / 2 + 1] } else { vec![side / 2] };
    let width = maze_grid.width;
    let height = maze_grid.height;
    if width < 5 || height < 5 {
        return;
    }
    let goals =
        middle(height).into_iter().flat_map(|y| middle(width).into_iter().map(move |x| y * width + x)).collect();
    for (letter, places, is_chosen, note) in [
        (
            START,
            vec![(height - 2) * width + 1],
            options.start.is_some(),
            "No start is marked, so it is the bottom left square, as in contests.",
        ),
        (GOAL, goals, !options.goals.is_empty(), "No goal is marked, so it is the middle, as in contests."),
    ] {
        let places: Vec<_> = places.into_iter().filter(|&place| maze_grid.letters[place] == FLOOR).collect();
        if !is_chosen && !places.is_empty() && !maze_grid.letters.contains(&letter) {
            places.into_iter().for_each(|place| maze_grid.letters[place] = letter);
            notes.push(note.into());
        }
    }
}
