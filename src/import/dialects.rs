//! Rarer ways to write a maze, each turned into one that a format reads.

use super::lines::{Line, is_prose};

/// Drops a terminal's colour codes, and remarks in brackets beside a row, as in Gym's documentation.
pub fn without_asides(mut lines: Vec<Line>) -> Vec<Line> {
    for Line { text, .. } in &mut lines {
        let mut stretches = text.split("\u{1b}[");
        let first = stretches.next().unwrap_or_default();
        *text = [first]
            .into_iter()
            .chain(stretches.map(|rest| rest.split_once('m').map_or(rest, |parts| parts.1)))
            .collect();
        if let Some((row, aside)) = text.split_once("  (")
            && aside.trim_end().ends_with(')')
            && is_prose(aside)
        {
            text.truncate(row.trim_end().len());
        }
    }
    lines.retain(|line| !line.text.is_empty());
    lines
}

pub fn translated(lines: Vec<Line>, notes: &mut Vec<String>) -> Vec<Line> {
    let has = |is_wanted: fn(&str) -> bool| lines.iter().any(|line| is_wanted(line.text.trim()));
    let each =
        |change: fn(&str) -> String| lines.iter().map(|line| Line { text: change(&line.text), ..*line }).collect();
    if has(|text| text.starts_with(".--") && text.ends_with("-.")) && has(|text| text.contains('|')) {
        each(|text| if text.contains('|') { text.into() } else { text.replace('.', "+") })
    } else if has(|text| text.len() >= 6 && text.as_bytes().chunks(2).all(|pair| pair == b"WG")) {
        notes.push(
            "This is MiniGrid's printout, with two letters to a cell. Lava became holes, and keys and doors floor."
                .into(),
        );
        each(from_minigrid)
    } else if has(|text| text.starts_with('|') && text.contains('_'))
        && !has(|text| text.contains(['+', '#', '-', ',']))
    {
        notes.push("Each _ was read as the wall below its square.".into());
        from_underscores(lines)
    } else {
        lines
    }
}

fn from_minigrid(text: &str) -> String {
    let letter = |pair: &[u8]| match pair {
        [b'W', _] => '#',
        [b'G', _] => 'G',
        b"VV" | [b'<' | b'>' | b'^', _] => 'S',
        [b'V', _] => 'H',
        _ => '.',
    };
    if is_prose(text) && !text.contains("WG") {
        text.into()
    } else {
        text.trim().as_bytes().chunks(2).map(letter).collect()
    }
}

/// A line such as `|_|_ _|` is a row of squares, and the row of posts below it.
fn from_underscores(mut lines: Vec<Line>) -> Vec<Line> {
    let is_row = |line: &Line| !is_prose(&line.text);
    let indent = lines.iter().filter_map(|line| line.text.find('|')).min().unwrap_or(0);
    lines.iter_mut().filter(|line| is_row(line)).for_each(|line| line.text = line.text.chars().skip(indent).collect());
    let width = lines.iter().filter(|line| is_row(line)).map(|line| line.text.trim_end().len()).max().unwrap_or(0) | 1;
    let translate = |line: Line| {
        let below = |at: usize| {
            if at.is_multiple_of(2) {
                '+'
            } else if line.text.as_bytes().get(at) == Some(&b'_') {
                '-'
            } else {
                ' '
            }
        };
        let squares = line.text.contains('|').then(|| Line { text: line.text.replace('_', " "), ..line });
        let posts = Line {
            text: if is_row(&line) { (0..width.min(4096)).map(below).collect() } else { line.text.clone() },
            ..line
        };
        squares.into_iter().chain([posts])
    };
    lines.into_iter().take(2048).flat_map(translate).collect()
}
