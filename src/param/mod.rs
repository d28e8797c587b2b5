//! Declaring a parameter once. Validation, the page's form and the reference page all read this.

mod settings;

use serde::Serialize;
use serde_json::Value;

pub use settings::{Settings, unknown_name};

const MAX_POINTS: usize = 500;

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
    #[serde(skip)]
    pub preset: Preset,
    /// It applies only while the named, earlier choice has one of these values.
    #[serde(skip)]
    pub condition: Option<(&'static str, &'static [&'static str])>,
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

/// What a derived default may depend on besides its own section.
pub struct Facts<'a> {
    /// The open ground, in squares one move wide.
    pub area: f64,
    pub stride: f64,
    pub actions: usize,
    pub noisy: bool,
    /// Lazy, since it searches the world.
    pub horizon: &'a dyn Fn() -> usize,
    pub episodes: usize,
}

impl Facts<'_> {
    /// For the world's own section, which is read before any fact is known.
    pub const NONE: Facts<'static> =
        Facts { area: 0.0, stride: 1.0, actions: 1, noisy: false, horizon: &|| 1, episodes: 1 };
}

/// One kind of world, metric or agent: its description, its parameters and how to make it.
pub struct Kind<Builder> {
    pub about: Choice,
    pub params: &'static [Param],
    pub builder: Builder,
}

impl Param {
    const fn new(name: &'static str, label: &'static str, domain: Domain, preset: Preset) -> Self {
        Self { name, label, symbol: "", help: "", domain, prominent: false, preset, condition: None }
    }

    pub const fn number(name: &'static str, label: &'static str, min: f64, max: f64, preset: f64) -> Self {
        let range = Range { min, max, whole: false, optional: false, slider: None };
        Self::new(name, label, Domain::Number(range), Preset::Number(preset))
    }

    pub const fn whole(name: &'static str, label: &'static str, min: u32, max: u32, preset: u32) -> Self {
        let range = Range { min: min as f64, max: max as f64, whole: true, optional: false, slider: None };
        Self::new(name, label, Domain::Number(range), Preset::Number(preset as f64))
    }

    pub const fn optional(name: &'static str, label: &'static str, min: f64, max: f64) -> Self {
        let range = Range { min, max, whole: false, optional: true, slider: None };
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

    pub const fn symbol(self, symbol: &'static str) -> Self {
        Self { symbol, ..self }
    }

    pub const fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    pub const fn prominent(self) -> Self {
        Self { prominent: true, ..self }
    }

    pub const fn slider(mut self, lowest: f64, highest: f64, increment: f64) -> Self {
        if let Domain::Number(range) = &mut self.domain {
            range.slider = Some([lowest, highest, increment]);
        }
        self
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
                if range.optional { ", or null" } else { "" }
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
