//! The text format of many courses: `numStates`, `numActions`, and a `transition` line for each outcome.

use super::super::lines::{Line, quoted};
use super::listing::{Listing, Transition};
use super::names::Names;
use super::numbers::{Notation, whole_number};
use super::sheet::note_skipped;
use crate::support::error::{Result, refuse};
use crate::world::mdp::{MAX_ACTIONS, MAX_STATES};

/// A line's first word in small letters, and the words after it.
fn words(line: &Line) -> (String, Vec<&str>) {
    let text = line.text.split('#').next().unwrap_or_default();
    let mut words =
        text.split(|mark: char| mark.is_whitespace() || ":=".contains(mark)).filter(|word| !word.is_empty());
    (words.next().unwrap_or_default().to_ascii_lowercase().replace('_', ""), words.collect())
}

pub fn is_in(lines: &[Line]) -> bool {
    let has = |keyword: &str| lines.iter().take(100).any(|line| words(line).0 == keyword);
    has("numstates") && has("transition")
}

pub fn read(lines: &[Line], notes: &mut Vec<String>) -> Result<Listing> {
    let names = |keyword: &str, noun, most| {
        let line = lines.iter().map(words).find(|(first, _)| first.eq_ignore_ascii_case(keyword));
        match line.and_then(|(_, rest)| usize::try_from(whole_number(rest.first()?)?).ok()) {
            Some(count) => Names::counted(noun, count, most),
            None => refuse!("The file needs a line such as \"{keyword} 4\", with the number of {noun}s."),
        }
    };
    let mut listing =
        Listing::new(names("numStates", "state", MAX_STATES)?, names("numActions", "action", MAX_ACTIONS)?);
    let mut seen = Vec::new();
    let mut titles = Vec::new();
    for whole_line in lines {
        let (line, (keyword, rest)) = (whole_line.number, words(whole_line));
        let state = |name: &str| listing.states.find(name, format_args!("Line {line}"));
        let number = |field: &str, what: &str| Notation::POINTS.read(field, line, what);
        if seen.contains(&keyword) && keyword != "end" {
            refuse!("Line {line} gives \"{keyword}\" a second time.");
        }
        match (keyword.as_str(), &rest[..]) {
            ("transition", &[from, action, next, reward, chance]) => {
                let transition = Transition {
                    line,
                    state: state(from)?,
                    action: listing.actions.find(action, format_args!("Line {line}"))?,
                    next: state(next)?,
                    chance: number(chance, "chance")?,
                    reward: number(reward, "reward")?,
                    ends: false,
                };
                listing.transitions.push(transition);
                continue;
            }
            ("transition", _) => refuse!(
                "Line {line} must have five numbers after \"transition\": the state, the action, the next state, the reward and the chance."
            ),
            ("", _) => continue,
            ("start", &[name]) => listing.start = Some(state(name)?),
            ("end", ["-1"]) | ("numstates" | "numactions" | "mdptype", [_]) | ("episodic" | "continuing", []) => {}
            ("end", names) => {
                let ends = names.iter().map(|name| state(name)).collect::<Result<Vec<_>>>()?;
                listing.terminal.extend(ends);
            }
            ("discount" | "gamma", &[field]) => listing.discount = Some(number(field, "discount")?),
            _ if seen.is_empty() => {
                titles.push(whole_line);
                continue;
            }
            _ => refuse!(
                "Line {line} (\"{}\") cannot be read. A line begins with numStates, numActions, start, end, transition, mdptype or discount.",
                quoted(&whole_line.text)
            ),
        }
        if !seen.contains(&keyword) {
            seen.push(keyword);
        }
    }
    note_skipped(&titles, notes);
    listing.terminal.sort_unstable();
    listing.terminal.dedup();
    Ok(listing)
}
