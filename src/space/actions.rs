//! Actions: one of a list, or any setting of an action range.

use std::f64::consts::TAU;

use serde::Serialize;

use super::state::State;

/// An index into a finite list of actions.
pub type Action = usize;

/// An action of any world. In JSON it is a plain number.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Move {
    /// One of finitely many, counted from 0.
    Index(usize),
    /// A continuous action, in the world's own unit: a place, a torque, or a heading in radians.
    Real(f64),
}

impl Move {
    /// Its index or its setting.
    pub fn number(self) -> f64 {
        match self {
            Self::Index(index) => index as f64,
            Self::Real(setting) => setting,
        }
    }

    /// For code that runs only where actions are finite.
    pub(crate) fn index(self) -> Action {
        match self {
            Self::Index(index) => index,
            Self::Real(_) => unreachable!("an experiment refuses agents that do not suit its actions"),
        }
    }
}

impl From<usize> for Move {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

/// The actions that a world offers.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Actions {
    /// This many, numbered from 0.
    Count(usize),
    /// Any number from the first to the second.
    Between(f64, f64),
}

/// The range of an action that is one number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ActionRange {
    pub low: f64,
    pub high: f64,
    /// Whether it is a heading, so that its two ends are one action.
    pub is_round: bool,
}

impl ActionRange {
    pub const UNIT: Self = Self { low: 0.0, high: 1.0, is_round: false };
    pub const COMPASS: Self = Self { low: 0.0, high: TAU, is_round: true };

    /// Whether a world can take this setting as it stands.
    pub fn admits(self, setting: f64) -> bool {
        const ROUNDING: f64 = 1e-9;
        if self.is_round {
            setting.is_finite()
        } else {
            (self.low - ROUNDING..=self.high + ROUNDING).contains(&setting)
        }
    }

    /// The setting that lies this share of the way along.
    pub fn at(self, share: f64) -> f64 {
        self.low + (self.high - self.low) * share
    }

    pub fn share(self, setting: f64) -> f64 {
        (setting - self.low) / (self.high - self.low)
    }

    /// One of `count` evenly spaced settings.
    pub fn level(self, level: usize, count: usize) -> f64 {
        self.low + (self.high - self.low) * level as f64 / (count - usize::from(!self.is_round)) as f64
    }

    pub fn settings(self, count: usize) -> impl Iterator<Item = f64> {
        (0..count).map(move |level| self.level(level, count))
    }

    /// A heading's unit vector, or a setting's share of its range.
    pub fn position(self, setting: f64) -> State {
        if self.is_round {
            State::of(&[libm::cos(setting), libm::sin(setting)])
        } else {
            State::of(&[self.share(setting)])
        }
    }

    /// The distance between two settings' positions.
    pub fn distance(self, a: f64, b: f64) -> f64 {
        if self.is_round { 2.0 * libm::sin((a - b) / 2.0).abs() } else { (a - b).abs() / (self.high - self.low) }
    }
}
