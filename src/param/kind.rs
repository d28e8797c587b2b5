//! What kinds of world, metric and agent have in common.

use super::declaration::{Choice, Param, Preset};
use super::facts::Facts;

/// One kind of world, metric or agent: its name, its parameters and how to make it.
#[derive(Clone, Copy)]
pub struct Kind<Builder> {
    pub(crate) about: Choice,
    pub(crate) params: &'static [Param],
    /// Why it does not suit a world, if it does not.
    pub(crate) objection: fn(&Facts<'_>) -> Option<&'static str>,
    /// The same, for the range of the world's rewards.
    pub(crate) against_rewards: fn(&Facts<'_>) -> Option<&'static str>,
    pub(crate) builder: Builder,
}

impl<Builder: Copy> Kind<Builder> {
    pub(crate) const fn of(about: Choice, builder: Builder) -> Self {
        Self { about, params: &[], objection: |_| None, against_rewards: |_| None, builder }
    }

    /// Its parameters, in the order of the form. A derived default may read those before it.
    pub const fn params(self, params: &'static [Param]) -> Self {
        Self { params, ..self }
    }

    /// Refuses the worlds that it does not suit, with a sentence that says why.
    pub const fn objection(self, objection: fn(&Facts<'_>) -> Option<&'static str>) -> Self {
        Self { objection, ..self }
    }
}

impl<Builder> Kind<Builder> {
    /// Why it cannot be used in this world, if it cannot.
    pub(crate) fn unsuited_because(&self, facts: &Facts<'_>) -> Option<&'static str> {
        (self.objection)(facts).or_else(|| (self.against_rewards)(facts))
    }

    /// Whether a menu can offer it: every parameter has a default.
    pub(crate) fn has_defaults(&self) -> bool {
        self.params.iter().all(|param| !matches!(param.preset, Preset::Required))
    }
}

/// Declares one module for each name, and lists the modules' `KIND`s as `BUILT_IN`. So a new kind takes one line.
macro_rules! kinds {
    ($kind:ty: $($module:ident,)*) => {
        $(pub(crate) mod $module;)*

        pub(crate) const BUILT_IN: &[$kind] = &[$($module::KIND),*];
    };
}
pub(crate) use kinds;
