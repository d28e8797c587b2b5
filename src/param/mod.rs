//! Declaring a parameter once. Validation, the page's form and the reference page all read this.

mod facts;
mod settings;

use serde::Serialize;
use serde_json::Value;

pub use facts::{Facts, States};
pub use settings::{Settings, unknown_name};

const MAX_POINTS: usize = 500;

/// In place of a number of actions: all of a continuum.
pub const ANY: &str = "any";

#[derive(Clone, Copy, Serialize)]
pub struct Param {
    /// The JSON field.
    pub name: &'static str,
    pub label: &'static str,
    pub symbol: &'static str,
    pub help: &'static str,
    pub domain: Domain,
    /// Whether the form shows it without unfolding.
    pub prominent: bool,
    /// Whether a document leaves this switch out while it is off.
    #[serde(skip)]
    pub is_unwritten_while_off: bool,
    #[serde(skip)]
    pub preset: Preset,
    /// It applies only while the named, earlier choice has one of these values.
    #[serde(skip)]
    pub condition: Option<(&'static str, &'static [&'static str])>,
    /// It does not apply while the named, earlier choice or switch has this value.
    #[serde(skip)]
    pub exception: Option<(&'static str, &'static str)>,
    /// Why one of a choice's options does not suit a world, if it does not.
    #[serde(skip)]
    pub objection: fn(&str, &Facts<'_>) -> Option<&'static str>,
    /// What the slider's range is multiplied by, in a given world.
    #[serde(skip)]
    pub stretch: fn(&Facts<'_>) -> f64,
}

#[derive(Clone, Copy, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Domain {
    Number(Range),
    Switch,
    Choice { options: &'static [Choice] },
    Rows,
    Points,
}

#[derive(Clone, Copy, Serialize)]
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

#[derive(Clone, Copy, Serialize)]
pub struct Choice {
    pub name: &'static str,
    pub label: &'static str,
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
    /// Computed from the section's earlier fields and the world; `rule` says how, for the reference page.
    Derived {
        #[cfg_attr(not(test), expect(dead_code, reason = "the reference page is written by a test"))]
        rule: &'static str,
        compute: fn(&Settings, &Facts<'_>) -> Value,
    },
}

/// One kind of world, metric or agent: its description, its parameters and how to make it.
pub struct Kind<Builder> {
    pub about: Choice,
    pub params: &'static [Param],
    /// Why it does not suit a world, if it does not.
    pub objection: fn(&Facts<'_>) -> Option<&'static str>,
    pub builder: Builder,
}

impl Param {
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
            objection: |_, _| None,
            stretch: |_| 1.0,
        }
    }

    pub const fn number(name: &'static str, label: &'static str, min: f64, max: f64, preset: f64) -> Self {
        let range = Range { min, max, whole: false, optional: false, any: false, slider: None };
        Self::new(name, label, Domain::Number(range), Preset::Number(preset))
    }

    pub const fn whole(name: &'static str, label: &'static str, min: u32, max: u32, preset: u32) -> Self {
        let range = Range { min: min as f64, max: max as f64, whole: true, optional: false, any: false, slider: None };
        Self::new(name, label, Domain::Number(range), Preset::Number(preset as f64))
    }

    pub const fn optional(name: &'static str, label: &'static str, min: f64, max: f64) -> Self {
        let range = Range { min, max, whole: false, optional: true, any: false, slider: None };
        Self::new(name, label, Domain::Number(range), Preset::Off)
    }

    pub const fn switch(name: &'static str, label: &'static str, preset: bool) -> Self {
        Self::new(name, label, Domain::Switch, Preset::Switch(preset))
    }

    /// The first option is the default.
    pub const fn choice(name: &'static str, label: &'static str, options: &'static [Choice]) -> Self {
        Self::new(name, label, Domain::Choice { options }, Preset::Choice(options[0].name))
    }

    pub const fn rows(name: &'static str, label: &'static str) -> Self {
        Self::new(name, label, Domain::Rows, Preset::Required)
    }

    pub const fn points(name: &'static str, label: &'static str) -> Self {
        Self::new(name, label, Domain::Points, Preset::Empty)
    }

    /// Whether two kinds' fields of one name also mean the same.
    pub fn is_same_as(&self, other: &Self) -> bool {
        serde_json::json!(self) == serde_json::json!(other)
    }

    pub const fn symbol(self, symbol: &'static str) -> Self {
        Self { symbol, ..self }
    }

    pub const fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    pub const fn prominent(self) -> Self {
        Self { prominent: true, ..self }
    }

    /// For a switch that is added to a released kind. Links and studies' fingerprints that do not use it stay the same.
    pub const fn unwritten_while_off(self) -> Self {
        Self { is_unwritten_while_off: true, ..self }
    }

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

    pub const fn preset(self, number: f64) -> Self {
        Self { preset: Preset::Number(number), ..self }
    }

    pub const fn stretched(self, stretch: fn(&Facts<'_>) -> f64) -> Self {
        Self { stretch, ..self }
    }

    pub const fn objecting(self, objection: fn(&str, &Facts<'_>) -> Option<&'static str>) -> Self {
        Self { objection, ..self }
    }

    pub const fn unless(self, choice: &'static str, value: &'static str) -> Self {
        Self { exception: Some((choice, value)), ..self }
    }

    pub const fn when(self, choice: &'static str, values: &'static [&'static str]) -> Self {
        Self { condition: Some((choice, values)), ..self }
    }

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
        }
    }
}
