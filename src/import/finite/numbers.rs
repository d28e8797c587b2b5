//! Numbers as people write them: `0.25`, `0,25`, `1/4`, `25%` and `1,250.5`.

use super::super::lines::quoted;
use crate::support::error::{Result, refuse};

/// Which marks a file's numbers show to be decimal. That settles whether `1,250` is above a thousand.
#[derive(Clone, Copy)]
pub struct Notation {
    has_points: bool,
    has_commas: bool,
}

impl Notation {
    /// As in programs.
    pub const POINTS: Self = Self { has_points: true, has_commas: false };

    pub fn of<'a>(fields: impl Iterator<Item = &'a str> + Clone) -> Self {
        let shows = |decimal, grouping| {
            let fits = |field: &str| parsed(field, decimal, grouping).is_some();
            fields.clone().any(|field| fits(field) && parsed(field, grouping, decimal).is_none())
        };
        Self { has_points: shows('.', ','), has_commas: shows(',', '.') }
    }

    /// `what` names the number in a refusal.
    pub fn read(self, field: &str, line: usize, what: &str) -> Result<f64> {
        match (parsed(field, '.', ','), parsed(field, ',', '.')) {
            (None, None) if field.is_empty() => refuse!("Line {line} has no {what}."),
            (None, None) => refuse!("Line {line}: the {what} \"{}\" is not a number.", quoted(field)),
            (Some(number), None) | (None, Some(number)) => Ok(number),
            (Some(by_point), Some(by_comma)) => match (field.contains(','), self.has_points, self.has_commas) {
                _ if by_point == by_comma => Ok(by_point),
                (_, true, false) | (false, _, false) | (false, true, true) => Ok(by_point),
                (true, false, true) => Ok(by_comma),
                _ => refuse!(
                    "Line {line}: the {what} \"{}\" may be {by_point} or {by_comma}. Write it with no mark between thousands, \
                     and with the same decimal mark as the other numbers.",
                    quoted(field)
                ),
            },
        }
    }
}

pub fn is_number(field: &str) -> bool {
    parsed(field, '.', ',').or_else(|| parsed(field, ',', '.')).is_some()
}

/// A count, or the number of a state or an action. pandas writes these as `3.0` beside fractions.
pub fn whole_number(field: &str) -> Option<i64> {
    let (digits, decimals) = field.split_once(['.', ',']).unwrap_or((field, ""));
    digits.parse().ok().filter(|_| decimals.bytes().all(|digit| digit == b'0'))
}

fn parsed(field: &str, decimal: char, grouping: char) -> Option<f64> {
    let (above, below) =
        field.strip_suffix('%').map(|share| (share, "100")).or(field.split_once('/')).unwrap_or((field, "1"));
    let part = |text: &str| {
        let text = text.trim().replace(['−', '–'], "-");
        let (whole, decimals) = text.split_once(decimal).unwrap_or((&text, ""));
        let groups: Vec<_> = whole.split([grouping, ' ', '\u{202f}', '\'', '’']).collect();
        let first = groups[0].trim_start_matches(['-', '+']);
        let is_grouped = (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && groups[1..].iter().all(|group| group.len() == 3 && group.bytes().all(|digit| digit.is_ascii_digit()));
        let point = if text.contains(decimal) { "." } else { "" };
        format!("{}{point}{decimals}", groups.concat()).parse::<f64>().ok().filter(|_| groups.len() == 1 || is_grouped)
    };
    // Adding zero turns −0 into 0.
    Some(part(above)? / part(below).filter(|below| below.is_finite())? + 0.0).filter(|number| number.is_finite())
}
