//! Cassandra's `.mdp` format, which is his POMDP format without the observations.

use std::collections::BTreeMap;
use std::ops::Range;

use super::super::lines::{Line, quoted};
use super::listing::{Listing, Transition, check_count};
use super::names::Names;
use super::numbers::{Notation, is_number};
use crate::support::error::{Result, refuse};
use crate::support::text::{counted, whole};
use crate::world::mdp::{MAX_ACTIONS, MAX_STATES};

/// The most entries that a file may set, since one short line with wildcards sets many.
const MAX_ENTRIES_SET: usize = 10_000_000;
const MAX_WORDS: usize = 1_000_000;

fn has_keyword(lines: &[Line], keyword: &str) -> bool {
    lines.iter().filter_map(|line| line.text.split_once(':')).any(|(word, _)| word.trim().eq_ignore_ascii_case(keyword))
}

pub fn is_in(lines: &[Line]) -> bool {
    ["states", "actions", "T"].iter().all(|keyword| has_keyword(lines, keyword))
}

pub fn refuse_pomdp(lines: &[Line]) -> Result<()> {
    let is_pomdpx = lines.iter().take(20).any(|line| line.text.contains("<pomdpx"));
    if is_pomdpx || (has_keyword(lines, "observations") && is_in(lines)) {
        refuse!(
            "This is a POMDP: it has observations, which hide the state. Sightline's agents see the state, so it reads only MDPs. \
             To run the MDP underneath, save it in Cassandra's format without \"observations:\" and the \"O:\" entries."
        );
    }
    Ok(())
}

/// The file's words and colons, each with its line. Line ends mean nothing in this format.
struct Words<'a> {
    rest: &'a [(&'a str, usize)],
    /// That of the last word taken.
    line: usize,
}

impl<'a> Words<'a> {
    fn peek(&self, ahead: usize) -> &'a str {
        self.rest.get(ahead).map_or("", |word| word.0)
    }

    fn take(&mut self) -> &'a str {
        let Some((&(word, line), rest)) = self.rest.split_first() else { return "" };
        *self = Self { rest, line };
        word
    }

    fn takes(&mut self, word: &str) -> bool {
        self.peek(0).eq_ignore_ascii_case(word) && !self.take().is_empty()
    }

    /// The words up to the next keyword.
    fn list(&mut self) -> Vec<&'a str> {
        let mut list = Vec::new();
        let is_start_of_set =
            |words: &Self| words.peek(0) == "start" && ["include", "exclude"].contains(&words.peek(1));
        while !self.rest.is_empty() && self.peek(1) != ":" && !is_start_of_set(self) {
            list.push(self.take());
        }
        list
    }

    fn number(&mut self, what: &str) -> Result<f64> {
        let word = self.take();
        Notation::POINTS.read(word, self.line, what)
    }

    fn numbers(&mut self, count: usize, what: &str) -> Result<Vec<f64>> {
        let found = self.rest.iter().take_while(|word| is_number(word.0)).count();
        if found != count {
            let (line, after) = (self.line, quoted(self.peek(found)));
            let end = if after.is_empty() { "the end".into() } else { format!("\"{after}\"") };
            refuse!("The entry on line {line} needs {}, and has {} before {end}.", counted(count, what), whole(found));
        }
        (0..count).map(|_| self.number(what)).collect()
    }

    fn names(&mut self, noun: &'static str, most: usize) -> Result<Names> {
        let list = self.list();
        if let [only] = list[..]
            && let Ok(count) = only.parse::<u32>()
        {
            return Names::counted(noun, count as usize, most);
        }
        let names = Names::listed(noun, list.iter().copied(), most)?;
        if names.len() < list.len() {
            refuse!("Line {} gives two {noun}s the same name.", self.line);
        }
        Ok(names)
    }

    /// A name, a number from 0, or `*` for all.
    fn some_of(&mut self, names: &Names) -> Result<Range<usize>> {
        match self.take() {
            "*" => Ok(0..names.len()),
            word => number_of(word, names, self.line).map(|number| number..number + 1),
        }
    }
}

fn number_of(word: &str, names: &Names, line: usize) -> Result<usize> {
    let by_place = word.parse().ok().filter(|&place| place < names.len() && names.number_of(word).is_none());
    by_place.map_or_else(|| names.find(word, format_args!("Line {line}")), Ok)
}

/// What a `T:` or an `R:` gives to the transitions that it names.
enum Values {
    Same(f64),
    /// By next state.
    Row(Vec<f64>),
    /// By state, and then by next state.
    Matrix(Vec<f64>),
    Identity,
}

/// A `T:` or an `R:`. A later one overrules an earlier.
struct Entry {
    line: usize,
    actions: Range<usize>,
    states: Range<usize>,
    nexts: Range<usize>,
    values: Values,
}

impl Entry {
    fn read(words: &mut Words<'_>, listing: &Listing, what: &str) -> Result<Self> {
        let (line, count) = (words.line, listing.states.len());
        let actions = words.some_of(&listing.actions)?;
        let states = words.takes(":").then(|| words.some_of(&listing.states)).transpose()?;
        let nexts = words.takes(":").then(|| words.some_of(&listing.states)).transpose()?;
        // Rewards often keep the place of a POMDP's observation.
        if what == "reward" && words.takes(":") && !words.takes("*") {
            refuse!("Line {line} gives a reward for an observation, as a POMDP does. In an MDP, write * there.");
        }
        let values = match (&states, &nexts) {
            (_, Some(_)) => Values::Same(words.number(what)?),
            _ if what == "chance" && words.takes("uniform") => Values::Same(1.0 / count as f64),
            _ if what == "chance" && words.takes("identity") => Values::Identity,
            _ if what == "chance" && words.takes("reset") => {
                let Some(start) = listing.start else {
                    refuse!("Line {line} has \"reset\", and no start comes before it.")
                };
                Values::Row((0..count).map(|next| f64::from(next == start)).collect())
            }
            (Some(_), _) => Values::Row(words.numbers(count, what)?),
            (None, _) => Values::Matrix(words.numbers(count * count, what)?),
        };
        Ok(Self { line, actions, states: states.unwrap_or(0..count), nexts: nexts.unwrap_or(0..count), values })
    }

    fn value(&self, state: usize, next: usize) -> f64 {
        match &self.values {
            Values::Same(value) => *value,
            Values::Row(row) => row[next],
            Values::Matrix(matrix) => matrix[state * self.nexts.len() + next],
            Values::Identity => f64::from(state == next),
        }
    }

    /// The next states whose value may be other than 0.
    fn reach(&self, state: usize) -> Range<usize> {
        match self.values {
            Values::Same(0.0) => 0..0,
            Values::Identity => state..state + 1,
            _ => self.nexts.clone(),
        }
    }

    fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        self.states.clone().flat_map(|state| self.actions.clone().map(move |action| (state, action)))
    }
}

pub fn read(lines: &[Line], notes: &mut Vec<String>) -> Result<Listing> {
    let all = split(lines)?;
    let mut words = Words { rest: &all, line: 1 };
    let (mut states, mut actions, mut listing) = (None, None, None::<Listing>);
    let (mut chances, mut rewards) = (Vec::new(), Vec::new());
    let (mut discount, mut are_costs) = (None, false);
    while !words.rest.is_empty() {
        let (keyword, line) = (words.take(), words.line);
        let set = ["include", "exclude"].into_iter().find(|set| keyword == "start" && words.takes(set));
        let known = if words.takes(":") { keyword.to_ascii_lowercase() } else { String::new() };
        match (known.as_str(), &mut listing) {
            ("discount", _) => discount = Some(words.number("discount")?),
            ("values", _) => match words.take().to_ascii_lowercase().trim_end_matches('s') {
                kind @ ("reward" | "cost") => are_costs = kind == "cost",
                _ => refuse!("Line {line} must be \"values: reward\" or \"values: cost\"."),
            },
            ("states", None) => states = Some(words.names("state", MAX_STATES)?),
            ("actions", None) => actions = Some(words.names("action", MAX_ACTIONS)?),
            ("states" | "actions", Some(_)) => refuse!("Line {line} gives the {known} a second time."),
            ("start", Some(listing)) if listing.start.is_none() => {
                listing.start = Some(start(&words.list(), set, &listing.states, line, notes)?);
            }
            ("start", Some(_)) => refuse!("Line {line} gives the start a second time."),
            ("t", Some(listing)) => chances.push(Entry::read(&mut words, listing, "chance")?),
            ("r", Some(listing)) => rewards.push(Entry::read(&mut words, listing, "reward")?),
            ("start" | "t" | "r", None) => refuse!("Line {line} must come after \"states:\" and \"actions:\"."),
            _ => refuse!(
                "Line {line} has \"{}\" where an entry should begin. In Cassandra's format, one begins with discount:, values:, \
                 states:, actions:, start:, T: or R:, and a comment with #.",
                quoted(keyword)
            ),
        }
        if states.is_some() && actions.is_some() {
            listing = states.take().zip(actions.take()).map(|(states, actions)| Listing::new(states, actions));
        }
    }
    let Some(listing) = listing else { refuse!("Cassandra's format needs \"states:\" and \"actions:\".") };
    let mut transitions = transitions(&chances, &rewards)?;
    if are_costs {
        transitions.iter_mut().for_each(|one| one.reward = 0.0 - one.reward);
        notes.push("The values are costs, so each reward is the cost with its sign changed.".into());
    }
    Ok(Listing { transitions, discount, ..listing })
}

fn split(lines: &[Line]) -> Result<Vec<(&str, usize)>> {
    let words = lines.iter().flat_map(|line| {
        let pieces = line.text.split('#').next().unwrap_or_default().split(':').enumerate();
        let words =
            pieces.flat_map(|(place, piece)| (place > 0).then_some(":").into_iter().chain(piece.split_whitespace()));
        words.map(|word| (word, line.number))
    });
    let words: Vec<_> = words.take(MAX_WORDS + 1).collect();
    if words.len() > MAX_WORDS {
        refuse!("The file has more words and numbers than the limit of {}.", whole(MAX_WORDS));
    }
    Ok(words)
}

/// The format lets chance pick the start, and our worlds have one.
fn start(list: &[&str], set: Option<&str>, states: &Names, line: usize, notes: &mut Vec<String>) -> Result<usize> {
    let count = states.len();
    let weights = if list == ["uniform"] {
        vec![1.0; count]
    } else if set.is_none() && list.len() == count && count > 1 && list.iter().all(|word| is_number(word)) {
        list.iter().map(|word| Notation::POINTS.read(word, line, "chance")).collect::<Result<_>>()?
    } else {
        let is_excluding = set == Some("exclude");
        let mut weights = vec![f64::from(is_excluding); count];
        for word in list {
            weights[number_of(word, states, line)?] = f64::from(!is_excluding);
        }
        weights
    };
    let likeliest = (0..count).fold(0, |best, state| if weights[state] > weights[best] { state } else { best });
    match weights.iter().filter(|&&weight| weight > 0.0).count() {
        0 => refuse!("Line {line} leaves no state to start in."),
        1 => {}
        several => notes.push(format!(
            "The file starts in any of {} states, and Sightline has one start. It is \"{}\", the first of the likeliest.",
            whole(several),
            states.name(likeliest)
        )),
    }
    Ok(likeliest)
}

/// Keeps only the transitions that can happen, since a large MDP's full table would not fit.
fn transitions(chances: &[Entry], rewards: &[Entry]) -> Result<Vec<Transition>> {
    let mut table = BTreeMap::new();
    let mut entries_set = 0;
    let mut spend = |entries: usize| {
        entries_set += entries + 1;
        if entries_set > MAX_ENTRIES_SET {
            refuse!("The file's wildcards set more entries than the limit of {}.", whole(MAX_ENTRIES_SET));
        }
        Ok(())
    };
    let keys = |entry: &Entry, state, action| (state, action, entry.nexts.start)..(state, action, entry.nexts.end);
    for entry in chances {
        for (state, action) in entry.pairs() {
            spend(entry.reach(state).len())?;
            let overruled: Vec<_> = table.range(keys(entry, state, action)).map(|(&key, _)| key).collect();
            overruled.iter().for_each(|key| _ = table.remove(key));
            for next in entry.reach(state).filter(|&next| entry.value(state, next) != 0.0) {
                let (line, chance) = (entry.line, entry.value(state, next));
                table.insert(
                    (state, action, next),
                    Transition { line, state, action, next, chance, reward: 0.0, ends: false },
                );
            }
            check_count(table.len())?;
        }
    }
    for entry in rewards {
        for (state, action) in entry.pairs() {
            spend(table.range(keys(entry, state, action)).count())?;
            table.range_mut(keys(entry, state, action)).for_each(|(_, one)| one.reward = entry.value(state, one.next));
        }
    }
    Ok(table.into_values().collect())
}
