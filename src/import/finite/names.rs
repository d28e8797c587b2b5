//! Numbering a file's states or actions from 0, whatever it calls them.

use std::collections::BTreeMap;

use super::super::lines::quoted;
use super::numbers::whole_number;
use crate::support::error::{Result, refuse};
use crate::support::text::whole;

/// The most names that a note spells out.
const MAX_NOTED: usize = 12;

pub struct Names {
    /// "state", "action" or "arm".
    noun: &'static str,
    in_order: Vec<String>,
    numbers: BTreeMap<String, usize>,
}

impl Names {
    /// The numbers from 0.
    pub fn counted(noun: &'static str, count: usize, most: usize) -> Result<Self> {
        check_count(noun, count, most)?;
        Ok(Self::new(noun, (0..count).map(|number| number.to_string()).collect()))
    }

    /// In the order of their first use.
    pub fn listed<'a>(noun: &'static str, used: impl Iterator<Item = &'a str>, most: usize) -> Result<Self> {
        let mut names = Self::new(noun, Vec::new());
        for name in used.map(spelled) {
            if !names.numbers.contains_key(&name) {
                names.numbers.insert(name.clone(), names.len());
                names.in_order.push(name);
            }
        }
        check_count(noun, names.len(), most)?;
        Ok(names)
    }

    /// The same, but numbers are sorted, and so are names such as `s1` and `s2`.
    pub fn found<'a>(noun: &'static str, used: impl Iterator<Item = &'a str>, most: usize) -> Result<Self> {
        let mut names = Self::listed(noun, used, most)?.in_order;
        let parts = |name: &str| {
            let stem = name.trim_end_matches(|mark: char| mark.is_ascii_digit());
            let stem = if stem == "-" { "" } else { stem };
            Some((stem.to_owned(), whole_number(&name[stem.len()..])?))
        };
        // A name such as "end" may stand among them, and comes last.
        let numbered: Vec<_> = names.iter().filter_map(|name| parts(name)).collect();
        if numbered.len() > 1 && numbered.iter().all(|(stem, _)| *stem == numbered[0].0) {
            names.sort_by_cached_key(|name| parts(name).map_or(i64::MAX, |(_, number)| number));
        }
        Ok(Self::new(noun, names))
    }

    fn new(noun: &'static str, in_order: Vec<String>) -> Self {
        Self { noun, numbers: in_order.iter().cloned().zip(0..).collect(), in_order }
    }

    pub fn len(&self) -> usize {
        self.in_order.len()
    }

    pub fn number_of(&self, name: &str) -> Option<usize> {
        self.numbers.get(&spelled(name)).copied()
    }

    /// `place` says where the name was met, such as "Line 3".
    pub fn find(&self, name: &str, place: std::fmt::Arguments<'_>) -> Result<usize> {
        let Some(number) = self.number_of(name) else {
            let (noun, known) = (self.noun, self.some_of(0..self.len()));
            refuse!("{place} names the {noun} \"{}\", and the {noun}s are {known}.", quoted(name))
        };
        Ok(number)
    }

    /// As the file has it, and safe to print.
    pub fn name(&self, number: usize) -> String {
        quoted(&self.in_order[number])
    }

    pub fn some_of(&self, numbers: impl ExactSizeIterator<Item = usize>) -> String {
        shortened(numbers.map(|number| self.name(number)))
    }

    /// Two names that differ only in capitals, blanks or a full stop are more likely a slip than two states.
    pub fn refuse_twins(&self) -> Result<()> {
        let mut seen = BTreeMap::new();
        for (number, name) in self.in_order.iter().enumerate().filter(|(_, name)| name.chars().count() > 1) {
            if let Some(twin) = seen.insert(name.trim_end_matches('.').to_lowercase().replace(' ', ""), number) {
                let (noun, first, second) = (self.noun, self.name(twin), self.name(number));
                refuse!(
                    "The {noun}s \"{first}\" and \"{second}\" are nearly the same. Spell them alike, or rename one."
                );
            }
        }
        Ok(())
    }

    /// How they were numbered, unless the file numbers them from 0 already.
    pub fn note(&self) -> Option<String> {
        let counts_from = |first: usize| self.in_order.iter().zip(first..).all(|(name, at)| *name == at.to_string());
        let noun = self.noun;
        if counts_from(0) {
            None
        } else if counts_from(1) {
            Some(format!("The file counts {noun}s from 1. Sightline counts from 0, so each number is 1 lower."))
        } else {
            let pairs = (0..self.len()).map(|number| format!("{number} is \"{}\"", self.name(number)));
            Some(format!("The {noun}s were numbered from 0: {}.", shortened(pairs)))
        }
    }
}

/// `3`, `03` and `3.0` are one name.
fn spelled(name: &str) -> String {
    whole_number(name).map_or_else(|| name.into(), |number| number.to_string())
}

pub fn shortened(parts: impl ExactSizeIterator<Item = String>) -> String {
    let more = parts.len().saturating_sub(MAX_NOTED);
    let rest = (more > 0).then(|| format!("and {} more", whole(more)));
    parts.take(MAX_NOTED).chain(rest).collect::<Vec<_>>().join(", ")
}

fn check_count(noun: &str, count: usize, most: usize) -> Result<()> {
    if !(1..=most).contains(&count) {
        refuse!("The file has {} {noun}s, and there must be from 1 to {}.", whole(count), whole(most));
    }
    Ok(())
}
