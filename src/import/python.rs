//! Mazes pasted from a program: a list of strings, a list of lists, or one long string. Nothing is evaluated.

use std::iter::Peekable;

use super::lines::{self, Line, is_prose};
use super::symbol::Symbol;
use super::table::LISTED;
use crate::support::error::{Result, refuse};
use crate::support::text;

/// Enough for several of the largest mazes.
const MAX_ITEMS: usize = 1_000_000;
const MAX_DEPTH: usize = 32;

/// What one pair of brackets holds, or the text outside all of them.
#[derive(Default)]
struct Group {
    /// The bracket that opened it.
    bracket: Option<char>,
    /// Numbers, names and strings. The flag is whether it was in quotes.
    items: Vec<(Line, bool)>,
    /// The groups inside it that hold only cells, with [`LISTED`] between those.
    rows: Vec<Line>,
    /// How many items came before each semicolon, with which MATLAB ends a row.
    breaks: Vec<usize>,
}

/// The rows of the largest maze in the code, or `None` if this is not code.
pub fn unwrap(lines: &[Line], notes: &mut Vec<String>) -> Result<Option<Vec<Line>>> {
    let has = |marks: &[char]| lines.iter().filter(|line| line.text.contains(marks)).count();
    let marks = ['[', ']', '{', '}', '(', ')', '"', '\''];
    let is_bare_row = |line: &&Line| {
        let is_one_item = line.text.trim().trim_end_matches(',').chars().count() <= 1;
        !line.text.contains(marks) && !is_prose(&line.text) && !is_one_item
    };
    let bare = lines.iter().filter(is_bare_row).count();
    let has_long_string = lines.iter().any(|line| line.text.contains("\"\"\"") || line.text.contains("'''"));
    let has_long_list = lines.iter().any(|line| line.text.contains('[') && !line.text.contains(']')) && has(&[']']) > 0;
    if has(&marks) == 0 || (has(&marks) < bare && !has_long_string && !has_long_list) {
        return Ok(None);
    }
    let mut mazes = Vec::new();
    for Group { bracket, items, rows, .. } in parse(lines)? {
        let unquoted = items.iter().filter(|item| !item.1).count();
        let strings: Vec<_> = items.into_iter().filter(|item| item.1).map(|item| item.0).collect();
        // A spreadsheet may put quotes round every cell.
        let cells = strings.iter().filter(|string| is_cell(&string.text, true)).count();
        let by_line: Vec<_> = strings.chunk_by(|a, b| a.number == b.number).collect();
        let are_names = by_line.first().is_some_and(|header| header.len() > 1) && unquoted >= strings.len();
        let is_each_line_split = by_line.len() > 1 && by_line.iter().all(|line| line.len() > 1);
        let has_columns = bracket.is_none() && (are_names || is_each_line_split);
        let is_text = strings.iter().all(|string| is_prose(&string.text))
            && strings.iter().any(|string| string.text.len() != strings[0].text.len() || strings.len() == 1);
        let is_spreadsheet = 2 * cells > strings.len() || has_columns || is_text;
        mazes.extend([rows, if is_spreadsheet { Vec::new() } else { strings }]);
    }
    mazes.retain(|rows| rows.len() > usize::from(bare > 0));
    let size = |rows: &Vec<Line>| rows.iter().map(|row| row.text.len()).sum::<usize>();
    let most = mazes.iter().map(size).max().unwrap_or(0);
    let others =
        mazes.iter().filter(|rows| rows.len() > 1 && size(rows) > most.min(60) / 4 + 6).count().saturating_sub(1);
    let largest = mazes.into_iter().find(|rows| size(rows) == most);
    let sets = |line: &&Line| {
        ["start", "goal", "end"].iter().any(|name| line.text.trim_start().to_lowercase().starts_with(name))
            && line.text.contains('=')
    };
    if let Some(line) = lines.iter().find(sets).filter(|_| largest.is_some()) {
        notes.push(format!(
            "Line {} was not read, since it may give the row or the column first. Set the start and goal here.",
            line.number
        ));
    }
    if let Some(rows) = largest.as_ref().filter(|_| others > 0) {
        notes.push(format!(
            "The code holds {} lists. The largest, from line {}, was read.",
            others + 1,
            rows[0].number
        ));
    }
    // Rows of a literal are next to each other, wherever they were written.
    let renumbered =
        |rows: Vec<Line>| (rows[0].number..).zip(rows).map(|(number, row)| Line { number, ..row }).collect();
    Ok(largest.map(renumbered))
}

fn parse(lines: &[Line]) -> Result<Vec<Group>> {
    let mut symbols = lines
        .iter()
        .flat_map(|line| line.text.chars().chain(['\n']).map(|symbol| (line.number, straight(symbol))))
        .peekable();
    let mut open = vec![Group::default()];
    let mut closed = Vec::new();
    let mut items = 0;
    while let Some((number, symbol)) = symbols.next() {
        let depth = open.len();
        let group = open.last_mut().expect("the outermost group stays open");
        let before = group.items.len();
        match symbol {
            '[' | '{' | '(' if depth > MAX_DEPTH => refuse!("Line {number} has brackets more than {MAX_DEPTH} deep."),
            '[' | '{' | '(' => open.push(Group { bracket: Some(symbol), ..Group::default() }),
            ']' | '}' | ')' if depth > 1 => close(&mut open, &mut closed),
            '#' | '/' => while symbols.next_if(|next| next.1 != '\n').is_some() {},
            '"' | '\'' => {
                let text = string(symbol, &mut symbols);
                let rows = lines::split(&text)?;
                let blanks = " ".repeat(text.len().max(1));
                group.items.extend(rows.iter().map(|row| (Line { number, text: row.text.clone() }, true)));
                group.items.extend(rows.is_empty().then_some((Line { number, text: blanks }, true)));
            }
            ';' => group.breaks.push(group.items.len()),
            // What came before was a key or a name.
            ':' | '=' => drop(group.items.pop()),
            _ if is_in_word(symbol) => {
                let rest = std::iter::from_fn(|| symbols.next_if(|next| is_in_word(next.1) || next.1 == '+'));
                let text = [symbol].into_iter().chain(rest.map(|next| next.1)).collect();
                // Not a string's prefix, as in b'S'.
                if symbols.peek().is_none_or(|next| !['"', '\''].contains(&next.1)) {
                    group.items.push((Line { number, text }, false));
                }
            }
            _ => {}
        }
        items += open.get(depth - 1).map_or(0, |group| group.items.len().saturating_sub(before));
        if items > MAX_ITEMS {
            refuse!("The code has more values than the limit of {}.", text::whole(MAX_ITEMS));
        }
    }
    while open.len() > 1 {
        close(&mut open, &mut closed);
    }
    closed.extend(open);
    Ok(closed)
}

/// A group that is mostly cells is a row of the one round it. Any other item in it is refused later, by name.
fn close(open: &mut Vec<Group>, closed: &mut Vec<Group>) {
    let (Some(group), Some(outer)) = (open.pop(), open.last_mut()) else { return };
    // NumPy prints a scalar as np.int64(1).
    if let ([value], Some(name)) = (&group.items[..], outer.items.last_mut())
        && ["np.int", "np.uint", "np.float", "np.str_"].iter().any(|kind| name.0.text.starts_with(kind))
    {
        *name = value.clone();
        return;
    }
    let is_word = |text: &str| {
        outer.bracket == Some('[') && group.items.len() > 1 && (is_prose(text) || Symbol::of_value(text).is_some())
    };
    let fits = |(item, is_quoted): &&(Line, bool)| is_cell(&item.text, *is_quoted) || is_word(&item.text);
    let is_outermost = outer.bracket.is_none_or(|bracket| bracket == '(');
    if 2 * group.items.iter().filter(fits).count() > group.items.len() && group.rows.is_empty() {
        // NumPy wraps a long row inside its own brackets, so only in the outermost list does a line end a row.
        let ends_row = |item: usize| {
            let is_new_line =
                is_outermost && group.breaks.is_empty() && group.items[item].0.number != group.items[item - 1].0.number;
            is_new_line || group.breaks.binary_search(&item).is_ok()
        };
        let places: Vec<_> = (0..group.items.len()).collect();
        for row in places.chunk_by(|_, &next| !ends_row(next)) {
            let texts: Vec<_> = row.iter().map(|&item| &group.items[item].0.text[..]).collect();
            outer.rows.push(Line { number: group.items[row[0]].0.number, text: texts.join(&LISTED.to_string()) });
        }
    } else if !group.items.is_empty() || !group.rows.is_empty() {
        closed.push(group);
    }
}

/// In quotes, "1001" and "  S " are rows of four cells.
fn is_cell(text: &str, is_quoted: bool) -> bool {
    let is_row = is_quoted && text.len() > 1 && text.chars().all(|mark| mark.is_ascii_digit());
    let is_padded = is_quoted && text.len() > 1 && text.contains([' ', '.']);
    let is_elision = !is_quoted && text == "...";
    is_elision || (Symbol::of_value(text).is_some() && !is_row && !is_padded)
}

/// Reads a string literal after its opening quote. A row ends with `\n`, or in D4RL with an escaped backslash.
fn string(quote: char, symbols: &mut Peekable<impl Iterator<Item = (usize, char)>>) -> String {
    let mut takes = |wanted: char| symbols.next_if(|next| next.1 == wanted).is_some();
    let is_long = takes(quote);
    let mut text = String::new();
    if is_long && !takes(quote) {
        return text;
    }
    while let Some((_, symbol)) = symbols.next() {
        match symbol {
            // An apostrophe in a title opens no string.
            '\n' if !is_long => return String::new(),
            '\\' => text.extend(symbols.next().map(|next| if "\\nr\n".contains(next.1) { '\n' } else { next.1 })),
            _ if symbol != quote => text.push(symbol),
            _ if !is_long || (0..2).all(|_| symbols.next_if(|next| next.1 == quote).is_some()) => break,
            _ => {}
        }
    }
    text
}

fn is_in_word(symbol: char) -> bool {
    symbol.is_alphanumeric() || "._-".contains(symbol)
}

/// Word processors curl quotes.
fn straight(symbol: char) -> char {
    match symbol {
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        _ => symbol,
    }
}
