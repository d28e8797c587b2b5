//! Rarer ways to write a maze, each turned into one that a format reads.

use super::lines::{Line, is_prose};

/// Drops a terminal's colour codes, and remarks in brackets beside a row, as in Gym's documentation.
pub fn without_asides(mut lines: Vec<Line>) -> Vec<Line> {
    for Line { text, .. } in &mut lines {
        let mut pieces = text.split("\u{1b}[");
        let first = pieces.next().unwrap_or_default();
        *text =
            [first].into_iter().chain(pieces.map(|rest| rest.split_once('m').map_or(rest, |parts| parts.1))).collect();
        if let Some((row, aside)) = text.split_once("  (")
            && aside.trim_end().ends_with(')')
            && is_prose(aside)
        {
            text.truncate(row.trim_end().len());
        }
    }
    lines.retain(|line| !line.text.is_empty() && !is_last_action(&line.text));
    lines
}

/// Whether a line is the last action, such as "  (Down)", which Gymnasium prints above or below the grid.
fn is_last_action(text: &str) -> bool {
    let inside = text.strip_prefix("  (").and_then(|rest| rest.trim_end().strip_suffix(')'));
    inside.is_some_and(|word| word.len() > 1 && word.chars().all(char::is_alphabetic))
}

/// Rewrites R's labels, such as `[,1]` and `[1,]`, so that they do not look like code. Also drops the backslash with
/// which pandas ends a wrapped header.
pub fn without_indices(mut lines: Vec<Line>) -> Vec<Line> {
    let is_from_r = lines.iter().any(|line| line.text.trim_start().starts_with("[1,]") || line.text.contains(" [,1]"));
    let is_from_pandas = lines.iter().any(|line| line.text.starts_with("  ") && line.text.ends_with("  \\"));
    for Line { text, .. } in &mut lines {
        if is_from_r {
            // Each name keeps its width, so that the columns still line up.
            *text = text.replace("[,", "  V").replace(",]", "  ").replace(']', "").replace('[', "r");
        } else if is_from_pandas && !text.contains(['"', '\'', '=']) {
            text.truncate(text.trim_end_matches('\\').len());
        }
    }
    lines.retain(|line| !is_from_r || !line.text.starts_with("> "));
    lines
}

pub fn translated(lines: Vec<Line>, notes: &mut Vec<String>) -> Vec<Line> {
    let has = |is_wanted: fn(&str) -> bool| lines.iter().any(|line| is_wanted(line.text.trim()));
    let each =
        |change: fn(&str) -> String| lines.iter().map(|line| Line { text: change(&line.text), ..*line }).collect();
    if has(|text| text.starts_with(".--") && text.ends_with("-.")) && has(|text| text.contains('|')) {
        each(|text| if text.contains('|') { text.into() } else { text.replace('.', "+") })
    } else if has(|text| text.starts_with('|') && text.contains('_'))
        && !has(|text| text.contains("| _ |") && !text.contains("|_"))
        && !has(|text| text.contains(['+', '#', '-', ',']))
    {
        notes.push("Each _ was read as the wall below its square.".into());
        from_underscores(lines)
    } else {
        lines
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
