//! A parameter's declaration, and the values that a section holds for its declared parameters.

use std::panic::Location;

use serde::Serialize;
use serde_json::{Map, Value};

use super::facts::Facts;
use crate::support::text::whole;

pub const MAX_POINTS: usize = 500;
/// The most bytes of JSON in a list of numbers. A link can hold that much, however little it packs.
pub const MAX_LIST_BYTES: usize = 1_000_000;

/// In place of a number of actions: all of a continuum.
pub const ANY: &str = "any";

/// One field of a world, a metric or an agent. Declare it as a `const`, list it in a kind, and read its value from
/// [`Settings`] with the same `const`.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Param {
    /// The JSON field.
    pub(crate) name: &'static str,
    pub(crate) label: &'static str,
    pub(crate) symbol: &'static str,
    pub(crate) help: &'static str,
    pub(crate) domain: Domain,
    /// Whether the form shows it without unfolding.
    pub(crate) prominent: bool,
    /// Whether a document leaves this field out while it is at its default.
    #[serde(skip)]
    pub(crate) is_unwritten_while_off: bool,
    #[serde(skip)]
    pub(crate) preset: Preset,
    /// It applies only while the named, earlier choice has one of these values.
    #[serde(skip)]
    pub(crate) condition: Option<(&'static str, &'static [&'static str])>,
    /// It does not apply while the named, earlier choice or switch has this value.
    #[serde(skip)]
    pub(crate) exception: Option<(&'static str, &'static str)>,
    /// It applies only while this holds, given the section's earlier fields and the world.
    #[serde(skip)]
    pub(crate) applies: fn(&Settings, &Facts<'_>) -> bool,
    /// In a world for which this fails, the form folds it away even if it is prominent.
    #[serde(skip)]
    pub(crate) matters: fn(&Facts<'_>) -> bool,
    /// The name that it has in documents which an earlier release stored.
    #[serde(skip)]
    pub(crate) former_name: Option<&'static str>,
    /// The domain that the form shows in place of its own, if a narrower one has better controls.
    #[serde(skip)]
    pub(crate) domain_in_form: fn(&Settings) -> Option<Domain>,
    /// Another field, without which this one may not be given.
    #[serde(skip)]
    pub(crate) partner: Option<&'static str>,
    /// Why one of a choice's options does not suit a world, if it does not.
    #[serde(skip)]
    pub(crate) objection: fn(&str, &Facts<'_>) -> Option<&'static str>,
    /// What the slider's range is multiplied by, in a given world.
    #[serde(skip)]
    pub(crate) stretch: fn(&Facts<'_>) -> f64,
    #[serde(skip)]
    pub(crate) role: Role,
    /// Whether the form shows it, given the rest of its section.
    #[serde(skip)]
    pub(crate) is_offered: fn(&Settings) -> bool,
    /// Where it was declared, which tells it from another parameter of the same name.
    #[serde(skip)]
    pub(crate) origin: &'static Location<'static>,
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Domain {
    Number(Range),
    Switch,
    Choice { options: &'static [Choice] },
    Rows,
    Points,
    Numbers,
    Shares { least: usize, most: usize, item: &'static str },
    Table { depth: usize },
    Data { shape: &'static str },
    Text { longest: usize },
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Range {
    pub min: f64,
    pub max: f64,
    pub whole: bool,
    /// Whether `null` is allowed, and means "off".
    pub optional: bool,
    /// Whether `"any"` is allowed.
    pub any: bool,
    /// The useful part of the range, as lowest, highest and increment.
    pub slider: Option<[f64; 3]>,
}

/// One of several named options.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Choice {
    /// Its name in a document.
    pub name: &'static str,
    /// Its name on the page.
    pub label: &'static str,
    /// A sentence about it.
    pub help: &'static str,
}

/// What a field becomes when it is left out.
#[derive(Clone, Copy)]
pub enum Preset {
    Required,
    Off,
    Empty,
    Number(f64),
    Switch(bool),
    Choice(&'static str),
    Json(&'static str),
    /// Computed from the section's earlier fields and the world; `rule` says how, for the reference page.
    Derived {
        #[cfg_attr(not(test), expect(dead_code, reason = "the reference page is written by a test"))]
        rule: &'static str,
        compute: fn(&Settings, &Facts<'_>) -> Value,
    },
}

/// What a parameter means to the rest of Sightline, which never looks for one by its name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Plain,
    /// The radius of the run's cover.
    Radius,
    /// The same, and it trades its value with `cover_radius` when the agent is changed.
    CarriedRadius,
    /// The L₁ that the agent assumes, against which a metric is judged.
    Slope,
    /// Only a theorem uses it, so changing it keeps the run.
    TheoremOnly,
    /// Changing it counts as choosing another agent, whose derived defaults apply afresh.
    Variant,
    /// Its default follows the world alone, so a value that the user chose outlives a change of agent.
    FollowsWorld,
    /// It names the agent, and changing it keeps the run.
    Name,
    /// A switch that a change, or forgetting, turns on.
    Adapts,
}

impl Param {
    #[track_caller]
    const fn new(name: &'static str, label: &'static str, domain: Domain, preset: Preset) -> Self {
        Self {
            name,
            label,
            symbol: "",
            help: "",
            domain,
            prominent: false,
            is_unwritten_while_off: false,
            preset,
            condition: None,
            exception: None,
            applies: |_, _| true,
            matters: |_| true,
            former_name: None,
            domain_in_form: |_| None,
            objection: |_, _| None,
            stretch: |_| 1.0,
            role: Role::Plain,
            is_offered: |_| true,
            partner: None,
            origin: Location::caller(),
        }
    }

    /// A real number from `min` to `max`, with its default.
    #[track_caller]
    pub const fn number(name: &'static str, label: &'static str, min: f64, max: f64, preset: f64) -> Self {
        let range = Range { min, max, whole: false, optional: false, any: false, slider: None };
        Self::new(name, label, Domain::Number(range), Preset::Number(preset))
    }

    /// A whole number from `min` to `max`, with its default.
    #[track_caller]
    pub const fn whole(name: &'static str, label: &'static str, min: u32, max: u32, preset: u32) -> Self {
        let range = Range { min: min as f64, max: max as f64, whole: true, optional: false, any: false, slider: None };
        Self::new(name, label, Domain::Number(range), Preset::Number(preset as f64))
    }

    /// A real number, or `null` for off, which is the default.
    #[track_caller]
    pub const fn optional(name: &'static str, label: &'static str, min: f64, max: f64) -> Self {
        let range = Range { min, max, whole: false, optional: true, any: false, slider: None };
        Self::new(name, label, Domain::Number(range), Preset::Off)
    }

    /// On or off, with its default.
    #[track_caller]
    pub const fn switch(name: &'static str, label: &'static str, preset: bool) -> Self {
        Self::new(name, label, Domain::Switch, Preset::Switch(preset))
    }

    /// The first option is the default.
    #[track_caller]
    pub const fn choice(name: &'static str, label: &'static str, options: &'static [Choice]) -> Self {
        Self::new(name, label, Domain::Choice { options }, Preset::Choice(options[0].name))
    }

    /// A list of strings, which must be given.
    #[track_caller]
    pub const fn rows(name: &'static str, label: &'static str) -> Self {
        Self::new(name, label, Domain::Rows, Preset::Required)
    }

    /// A list of pairs [x, y], empty by default.
    #[track_caller]
    pub const fn points(name: &'static str, label: &'static str) -> Self {
        Self::new(name, label, Domain::Points, Preset::Empty)
    }

    /// A list of numbers, which must be given.
    #[track_caller]
    pub const fn numbers(name: &'static str, label: &'static str) -> Self {
        Self::new(name, label, Domain::Numbers, Preset::Required)
    }

    /// From `least` to `most` numbers, each from 0 to 1, with the default as JSON. The form has a slider for each `item`.
    #[track_caller]
    pub const fn shares(
        name: &'static str,
        label: &'static str,
        item: &'static str,
        [least, most]: [usize; 2],
        preset: &'static str,
    ) -> Self {
        Self::new(name, label, Domain::Shares { least, most, item }, Preset::Json(preset))
    }

    /// Numbers in lists that are nested `depth` deep, with the default as JSON. The lists may differ in length.
    #[track_caller]
    pub const fn table(name: &'static str, label: &'static str, depth: usize, preset: &'static str) -> Self {
        Self::new(name, label, Domain::Table { depth }, Preset::Json(preset))
    }

    /// A JSON list or object that the kind checks itself, with the default as JSON. `shape` says what it must be.
    #[track_caller]
    pub const fn data(name: &'static str, label: &'static str, shape: &'static str, preset: &'static str) -> Self {
        Self::new(name, label, Domain::Data { shape }, Preset::Json(preset))
    }

    /// Text of at most `longest` characters, with its default.
    #[track_caller]
    pub const fn text(name: &'static str, label: &'static str, longest: usize, preset: &'static str) -> Self {
        Self::new(name, label, Domain::Text { longest }, Preset::Choice(preset))
    }

    /// Whether two kinds' fields of one name also mean the same.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        serde_json::json!(self) == serde_json::json!(other)
    }

    /// The symbol that papers use for it.
    pub const fn symbol(self, symbol: &'static str) -> Self {
        Self { symbol, ..self }
    }

    /// A sentence or two for the form and the reference page.
    pub const fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    /// The form shows it without unfolding.
    pub const fn prominent(self) -> Self {
        Self { prominent: true, ..self }
    }

    /// For a parameter that is added to a released kind, and does nothing at its default. Documents then leave it out,
    /// so links and studies' fingerprints that do not use it stay the same.
    pub const fn unwritten_while_off(self) -> Self {
        Self { is_unwritten_while_off: true, ..self }
    }

    /// The useful part of its range, for a slider.
    pub const fn slider(mut self, lowest: f64, highest: f64, increment: f64) -> Self {
        if let Domain::Number(range) = &mut self.domain {
            range.slider = Some([lowest, highest, increment]);
        }
        self
    }

    /// Allows `"any"` too, perhaps as the default.
    pub const fn or_any(mut self, by_default: bool) -> Self {
        if let Domain::Number(range) = &mut self.domain {
            range.any = true;
        }
        if by_default { Self { preset: Preset::Choice(ANY), ..self } } else { self }
    }

    /// Makes it the radius of the run's cover, which the form shows beside the metric.
    pub const fn cover_radius(self) -> Self {
        self.role(Role::Radius)
    }

    pub(crate) const fn role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    /// A document that gives it must give the named field too, whose default suits only this one's default.
    pub const fn needs(self, partner: &'static str) -> Self {
        Self { partner: Some(partner), ..self }
    }

    /// The form shows it only while this holds.
    pub const fn offered_if(self, is_offered: fn(&Settings) -> bool) -> Self {
        Self { is_offered, ..self }
    }

    /// Another default.
    pub const fn preset(self, number: f64) -> Self {
        Self { preset: Preset::Number(number), ..self }
    }

    /// Another default, as JSON.
    pub(crate) const fn preset_json(self, json: &'static str) -> Self {
        Self { preset: Preset::Json(json), ..self }
    }

    pub(crate) const fn only_if(self, applies: fn(&Settings, &Facts<'_>) -> bool) -> Self {
        Self { applies, ..self }
    }

    pub(crate) const fn prominent_if(self, matters: fn(&Facts<'_>) -> bool) -> Self {
        Self { prominent: true, matters, ..self }
    }

    pub(crate) const fn formerly(self, name: &'static str) -> Self {
        Self { former_name: Some(name), ..self }
    }

    pub(crate) const fn in_form(self, domain_in_form: fn(&Settings) -> Option<Domain>) -> Self {
        Self { domain_in_form, ..self }
    }

    /// Whether a document that has this field means this parameter.
    pub(crate) fn answers_to(&self, name: &str) -> bool {
        self.name == name || self.former_name == Some(name)
    }

    /// Multiplies the slider's range by a factor that depends on the world.
    pub const fn stretched(self, stretch: fn(&Facts<'_>) -> f64) -> Self {
        Self { stretch, ..self }
    }

    /// Refuses those of a choice's options that do not suit the world, with a reason.
    pub const fn objecting(self, objection: fn(&str, &Facts<'_>) -> Option<&'static str>) -> Self {
        Self { objection, ..self }
    }

    /// It does not apply while the named, earlier choice or switch has this value.
    pub const fn unless(self, choice: &'static str, value: &'static str) -> Self {
        Self { exception: Some((choice, value)), ..self }
    }

    /// It applies only while the named, earlier choice has one of these values.
    pub const fn when(self, choice: &'static str, values: &'static [&'static str]) -> Self {
        Self { condition: Some((choice, values)), ..self }
    }

    /// A default that is computed from the section's earlier fields and the world. `rule` says how, in words.
    pub const fn derived(self, rule: &'static str, compute: fn(&Settings, &Facts<'_>) -> Value) -> Self {
        Self { preset: Preset::Derived { rule, compute }, ..self }
    }
}

impl Domain {
    /// The allowed values, as they follow "must be".
    pub fn describe(&self) -> String {
        match self {
            Self::Number(range) => format!(
                "a {}number from {} to {}{}",
                if range.whole { "whole " } else { "" },
                range.min,
                range.max,
                if range.optional {
                    ", or null"
                } else if range.any {
                    ", or \"any\""
                } else {
                    ""
                }
            ),
            Self::Switch => "true or false".into(),
            Self::Choice { options } => {
                let names: Vec<_> = options.iter().map(|option| format!("\"{}\"", option.name)).collect();
                format!("one of {}", names.join(", "))
            }
            Self::Rows => "a list of strings, one for each row".into(),
            Self::Points => format!("a list of at most {MAX_POINTS} pairs [x, y]"),
            Self::Numbers => format!("a list of numbers that takes at most {} characters", whole(MAX_LIST_BYTES)),
            Self::Shares { least, most, .. } => format!("a list of {least} to {most} numbers, each from 0 to 1"),
            Self::Table { depth } => format!(
                "a list of {}numbers that takes at most {} characters",
                "lists of ".repeat(depth - 1),
                whole(MAX_LIST_BYTES)
            ),
            Self::Data { shape } => (*shape).into(),
            Self::Text { longest } => format!("text of at most {} characters", whole(*longest)),
        }
    }
}

/// A section's values, all checked and filled in. A value is found by its declaration, so two kinds that both have an
/// `alpha` cannot read each other's. Reading a number or a choice that the section lacks is a bug, and panics.
#[derive(Clone, Default)]
pub struct Settings {
    fields: Map<String, Value>,
    /// The origin and role of each field, in the same order.
    declarations: Vec<(&'static Location<'static>, Role)>,
}

impl Settings {
    pub(super) fn insert(&mut self, param: &Param, value: Value) {
        self.fields.insert(param.name.into(), value);
        self.declarations.push((param.origin, param.role));
    }

    pub(crate) fn fields(&self) -> &Map<String, Value> {
        &self.fields
    }

    pub(crate) fn value(&self, param: &Param) -> Option<&Value> {
        let mut declared = self.fields.iter().zip(&self.declarations);
        let found = declared.find(|((name, _), (origin, _))| *name == param.name && *origin == param.origin);
        found.map(|((_, value), _)| value)
    }

    /// The name and value of the first field that has this role.
    pub(crate) fn with_role(&self, role: Role) -> Option<(&String, &Value)> {
        self.fields.iter().zip(&self.declarations).find(|(_, declared)| declared.1 == role).map(|(field, _)| field)
    }
}
