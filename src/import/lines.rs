//! The lines of a text, and which of them are only words about the maze.

use crate::support::error::{Result, refuse};
use crate::support::text;

/// Far more than the tallest maze has, even with one cell to a line, as JSON is often printed.
const MAX_LINES: usize = 300_000;

/// The letters of some formats. A word made only of one format's letters is part of a row, and not prose.
const ALPHABETS: [&str; 5] = ["SFHG", "XOSGEFAB", "IMHVSG", "TOWGS", "POG"];

#[derive(Clone, Debug)]
pub struct Line {
    /// In the file, from 1.
    pub number: usize,
    pub text: String,
}

/// Splits a text into lines. A blank line is dropped, unless it is as wide as a neighbouring row that has blanks: then
/// it is a row of floor.
pub fn split(text: &str) -> Result<Vec<Line>> {
    let text: String = text.replace("\r\n", "\n").chars().filter_map(plain).collect();
    let all = || text.split(['\n', '\r']);
    let following = all().skip(1).chain([""]);
    let mut last_row = "";
    let lines = all().zip(1..).zip(following).filter_map(|((line, number), next)| {
        let is_like = |row: &str| {
            row.len() <= 4 * line.len()
                && row.chars().count() == line.len()
                && row.contains(' ')
                && !row.trim().is_empty()
        };
        if !line.trim().is_empty() {
            last_row = line;
        } else if line.is_empty() || !(is_like(last_row) || is_like(next)) {
            return None;
        }
        Some((line, number))
    });
    let lines: Vec<_> = lines.take(MAX_LINES + 1).map(|(text, number)| Line { number, text: text.into() }).collect();
    if lines.len() > MAX_LINES {
        refuse!("The file has more lines than the limit of {}.", text::whole(MAX_LINES));
    }
    Ok(lines)
}

/// Drops what is invisible, and undoes what web pages and East Asian keyboards do to ASCII.
fn plain(symbol: char) -> Option<char> {
    match symbol {
        '\u{feff}' | '\u{200b}' | '\u{fe0f}' | '\u{1a}' => None,
        '\u{a0}' | '\u{3000}' => Some(' '),
        '！'..='～' => char::from_u32(u32::from(symbol) - 0xfee0),
        _ => Some(symbol),
    }
}

pub fn is_prose(text: &str) -> bool {
    text.split(|symbol: char| !symbol.is_alphabetic()).any(|word| {
        let mut letters = Vec::new();
        for letter in word.chars().map(|letter| letter.to_ascii_uppercase()) {
            if letters.len() < 9 && !letters.contains(&letter) {
                letters.push(letter);
            }
        }
        let is_row = ALPHABETS.iter().any(|alphabet| letters.iter().all(|&letter| alphabet.contains(letter)));
        letters.len() >= 3 && !is_row && !["true", "false"].iter().any(|value| word.eq_ignore_ascii_case(value))
    })
}

/// Keeps the lines from the first row to the last, and notes the others.
pub fn keep_rows(lines: &mut Vec<Line>, is_row: impl Fn(&Line) -> bool, notes: &mut Vec<String>) -> Result<()> {
    let (Some(first), Some(last)) = (lines.iter().position(&is_row), lines.iter().rposition(&is_row)) else {
        refuse!(
            "No maze was found: {}.",
            if lines.is_empty() { "the text is empty" } else { "no line looks like a row of one" }
        );
    };
    let after: Vec<_> = lines.drain(last + 1..).collect();
    note_skipped(&lines.drain(..first).collect::<Vec<_>>(), notes);
    note_skipped(&after, notes);
    Ok(())
}

pub fn note_skipped(lines: &[Line], notes: &mut Vec<String>) {
    if let [first, rest @ ..] = lines {
        let others =
            rest.last().map_or(String::new(), |last| format!(", and so was the text up to line {}", last.number));
        notes.push(format!(
            "Line {} (\"{}\") was skipped as not part of the maze{others}.",
            first.number,
            quoted(&first.text)
        ));
    }
}

/// The beginning of a user's text, safe to print on a terminal.
pub fn quoted(text: &str) -> String {
    text.trim().chars().take(30).map(|symbol| if symbol.is_control() { ' ' } else { symbol }).collect()
}

/// Removes the blanks that every line begins with, and returns how many those were.
pub fn unindent(lines: &mut [Line]) -> usize {
    let indent = |line: &Line| line.text.bytes().take_while(|&byte| byte == b' ' || byte == b'\t').count();
    let shared = lines.iter().map(indent).min().unwrap_or(0);
    lines.iter_mut().for_each(|line| line.text.replace_range(..shared, ""));
    shared
}

/// The most common value, and of equals the first.
pub fn commonest<T: Ord + Copy>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut tally = std::collections::BTreeMap::new();
    for (place, value) in values.enumerate() {
        tally.entry(value).or_insert((0_usize, std::cmp::Reverse(place))).0 += 1;
    }
    tally.into_iter().max_by_key(|entry| entry.1).map(|entry| entry.0)
}
