//! Checking one section of a document against its declared parameters.

use serde_json::{Map, Value};

use super::declaration::{ANY, Domain, MAX_LIST_BYTES, MAX_POINTS, Param, Preset, Settings};
use super::facts::Facts;
use super::values::as_points;
use crate::support::error::{Error, Result, refuse};

impl Settings {
    /// `prefix` is the section's place in the document, such as `agent.`, and `others` are the fields
    /// there that the caller reads itself. A field that does not apply is checked, then left out.
    pub(crate) fn resolve(
        prefix: &str,
        given: &Map<String, Value>,
        params: &[Param],
        others: &[&str],
        facts: &Facts<'_>,
    ) -> Result<Self> {
        Self::check_names(prefix, given, params, others)?;
        let mut settings = Self::default();
        for param in params {
            let path = format!("{prefix}{}", param.name);
            let checked = given.get(param.name).map(|value| check(&path, param, value)).transpose()?;
            let chosen = |choice: &str| match settings.fields().get(choice)? {
                Value::Bool(on) => Some(if *on { "true" } else { "false" }),
                value => value.as_str(),
            };
            let is_met =
                |(choice, values): (&str, &[&str])| chosen(choice).is_some_and(|value| values.contains(&value));
            if !(param.applies)(&settings, facts)
                || !param.condition.is_none_or(is_met)
                || param.exception.is_some_and(|(choice, value)| is_met((choice, &[value])))
            {
                continue;
            }
            let value = match (checked, param.preset) {
                (Some(value), _) => value,
                (None, Preset::Required) => refuse!("{path} is missing. It must be {}.", param.domain.describe()),
                (None, Preset::Off) => Value::Null,
                (None, Preset::Empty) => Value::Array(Vec::new()),
                (None, Preset::Number(number)) => canonical(number),
                (None, Preset::Switch(on)) => on.into(),
                (None, Preset::Choice(name)) => name.into(),
                (None, Preset::Json(json)) => check(&path, param, &serde_json::from_str(json).unwrap_or_default())?,
                (None, Preset::Derived { compute, .. }) => check(&path, param, &compute(&settings, facts))?,
            };
            if let Some(why) = value.as_str().and_then(|option| (param.objection)(option, facts)) {
                return Err(Error::mismatch(format!("{path} cannot be {value} here. {why}")));
            }
            settings.insert(param, value);
        }
        for param in params.iter().filter(|param| given.contains_key(param.name)) {
            let is_missing = |partner: &&str| settings.fields().contains_key(*partner) && !given.contains_key(*partner);
            if let Some(partner) = param.partner.filter(is_missing) {
                let name = param.name;
                refuse!(
                    "{prefix}{partner} is missing. Give it together with {prefix}{name}, or leave out both for the example."
                );
            }
        }
        Ok(settings)
    }

    pub(crate) fn check_names(
        prefix: &str,
        given: &Map<String, Value>,
        params: &[Param],
        others: &[&str],
    ) -> Result<()> {
        let names: Vec<_> = others.iter().copied().chain(params.iter().map(|param| param.name)).collect();
        match given.keys().find(|name| !names.contains(&name.as_str())) {
            Some(name) => Err(unknown_name(&format!("Unknown field \"{prefix}{}\".", excerpt(name)), name, &names)),
            None => Ok(()),
        }
    }

    /// The fields with a derived default whose value is that default.
    pub(crate) fn following_defaults(&self, params: &[Param], facts: &Facts<'_>) -> Vec<&'static str> {
        let follows = |param: &&Param| match (param.preset, self.fields().get(param.name)) {
            (Preset::Derived { compute, .. }, Some(value)) => {
                check("", param, &compute(self, facts)).as_ref() == Ok(value)
            }
            _ => false,
        };
        params.iter().filter(follows).map(|param| param.name).collect()
    }
}

fn check(path: &str, param: &Param, value: &Value) -> Result<Value> {
    let accepted = match (param.domain, value) {
        (Domain::Number(range), Value::Null) => range.optional.then_some(Value::Null),
        (Domain::Number(range), Value::String(word)) => (range.any && word == ANY).then(|| value.clone()),
        (Domain::Number(range), _) => value
            .as_f64()
            .filter(|number| (range.min..=range.max).contains(number) && !(range.whole && number.fract() != 0.0))
            .map(canonical),
        (Domain::Switch, Value::Bool(_)) => Some(value.clone()),
        (Domain::Choice { options }, Value::String(name)) => {
            let names: Vec<_> = options.iter().map(|option| option.name).collect();
            if !names.contains(&name.as_str()) {
                return Err(unknown_name(&format!("{path} cannot be \"{}\".", excerpt(name)), name, &names));
            }
            Some(value.clone())
        }
        (Domain::Rows, Value::Array(rows)) => rows.iter().all(Value::is_string).then(|| value.clone()),
        (Domain::Text { longest }, Value::String(text)) => (text.chars().count() <= longest).then(|| value.clone()),
        (Domain::Numbers, Value::Array(numbers)) => numbers
            .iter()
            .map(|number| number.as_f64().map(exactly))
            .collect::<Option<Value>>()
            .filter(|list| list.to_string().len() <= MAX_LIST_BYTES),
        (Domain::Shares { least, most, .. }, Value::Array(shares)) => {
            let is_share = |share: &Value| share.as_f64().is_some_and(|share| (0.0..=1.0).contains(&share));
            nested(value, 1).filter(|_| (least..=most).contains(&shares.len()) && shares.iter().all(is_share))
        }
        (Domain::Table { depth }, _) => nested(value, depth).filter(|table| table.to_string().len() <= MAX_LIST_BYTES),
        (Domain::Data { .. }, Value::Array(_) | Value::Object(_)) => Some(with_exact_numbers(value)),
        (Domain::Points, _) => as_points(value)
            .filter(|points| {
                points.len() <= MAX_POINTS && points.as_flattened().iter().all(|number| number.abs() < 1e9)
            })
            .map(|points| {
                points.into_iter().map(|point| point.map(canonical).into_iter().collect::<Value>()).collect()
            }),
        _ => None,
    };
    let complaint = || format!("{path} must be {}, not {}.", param.domain.describe(), excerpt(&value.to_string()));
    accepted.ok_or_else(|| Error::new(complaint()))
}

/// Numbers in lists that are nested this deep.
fn nested(value: &Value, depth: usize) -> Option<Value> {
    match depth {
        0 => value.as_f64().map(exactly),
        _ => value.as_array()?.iter().map(|part| nested(part, depth - 1)).collect(),
    }
}

pub fn with_exact_numbers(value: &Value) -> Value {
    match value {
        Value::Array(parts) => parts.iter().map(with_exact_numbers).collect(),
        Value::Object(parts) => parts.iter().map(|(name, part)| (name.clone(), with_exact_numbers(part))).collect(),
        _ => value.as_f64().map_or_else(|| value.clone(), exactly),
    }
}

impl Param {
    /// Whether this value is its default. A default that is derived does not count.
    pub(crate) fn is_preset(&self, value: &Value) -> bool {
        match self.preset {
            Preset::Off => value.is_null(),
            Preset::Empty => value.as_array().is_some_and(Vec::is_empty),
            Preset::Number(number) => value.as_f64() == Some(number),
            Preset::Switch(on) => *value == on,
            Preset::Choice(name) => value == name,
            Preset::Json(json) => serde_json::from_str::<Value>(json).is_ok_and(|preset| preset == *value),
            Preset::Required | Preset::Derived { .. } => false,
        }
    }
}

/// `2` and `2.0` must give the same link.
fn canonical(number: f64) -> Value {
    if number.fract() == 0.0 { (number as i64).into() } else { number.into() }
}

/// As [`canonical`], but it keeps every bit, also of −0 and of huge numbers.
pub fn exactly(number: f64) -> Value {
    if (number as i64 as f64).to_bits() == number.to_bits() { (number as i64).into() } else { number.into() }
}

pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// Adds the valid names to a complaint about `name`, and the nearest of them if one is near.
pub fn unknown_name(complaint: &str, name: &str, valid: &[&str]) -> Error {
    let typed = excerpt(name).to_ascii_lowercase();
    let likeness = |candidate: &str| strsim::jaro_winkler(&typed, candidate);
    let near = valid.iter().filter(|candidate| is_near(&typed, &candidate.to_ascii_lowercase()));
    let nearest = near.max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let suggestion = nearest.map_or(String::new(), |nearest| format!(" Did you mean \"{nearest}\"?"));
    Error::new(if valid.is_empty() {
        complaint.into()
    } else {
        format!("{complaint}{suggestion} Valid: {}.", valid.join(", "))
    })
}

/// Whether at most one letter in three is wrong, or the one name is a good part of the other.
fn is_near(typed: &str, candidate: &str) -> bool {
    // Paths in one section all begin alike, which says nothing.
    let [typed, candidate] = match (typed.split_once('.'), candidate.split_once('.')) {
        (Some((section, typed)), Some((same, candidate))) if section == same => [typed, candidate],
        _ => [typed, candidate],
    };
    let [shorter, longer] = if typed.len() < candidate.len() { [typed, candidate] } else { [candidate, typed] };
    3 * strsim::damerau_levenshtein(typed, candidate) <= longer.len()
        || (shorter.len() >= 3 && longer.contains(shorter))
}
