//! The formats, and telling one from another by its symbols.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::table::Table;
use crate::error::Error;
use crate::param::unknown_name;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    Plain,
    Matrix,
    MovingAi,
    Micromouse,
    Pacman,
    FrozenLake,
    PointMaze,
    Png,
}

impl Format {
    /// Each with its name, as in `--format`, and its label.
    pub const ALL: &[(Self, &str, &str)] = &[
        (Self::Plain, "plain", "plain text"),
        (Self::Matrix, "matrix", "a 0/1 matrix"),
        (Self::MovingAi, "movingai", "a MovingAI map"),
        (Self::Micromouse, "micromouse", "a micromouse maze"),
        (Self::Pacman, "pacman", "a Pacman layout"),
        (Self::FrozenLake, "frozenlake", "a FrozenLake map"),
        (Self::PointMaze, "pointmaze", "a PointMaze map"),
        (Self::Png, "png", "a picture"),
    ];

    /// Of a table with no header. `is_code` is whether it was written as a literal in a program.
    pub(super) fn of(table: &Table, is_code: bool) -> Self {
        let is_mostly = |symbols| 2 * table.count(symbols) > table.count_filled();
        let is_only = |symbols| table.count(symbols) == table.count_filled();
        let has = |symbols| table.count(symbols) > 0;
        if has("%") && table.count("%") >= table.count("#") && (has("P") || !has("SA")) {
            Self::Pacman
        } else if is_mostly("SFHG") && table.count("FH") > table.count("01#.O ∅") {
            Self::FrozenLake
        } else if has("01")
            && is_only("01RGC")
            && (has("RC") || (is_code && table.border().all(|symbol| symbol == '1')))
            || has("O") && is_only("#OG") && has("#")
        {
            Self::PointMaze
        } else if has("01") && is_mostly("0123456789−∅SGEFAB") {
            Self::Matrix
        } else {
            Self::Plain
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(Self::ALL.iter().find(|entry| entry.0 == *self).map_or("", |entry| entry.2))
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL.iter().find(|entry| entry.1.eq_ignore_ascii_case(name)).map(|entry| entry.0).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|entry| entry.1).collect();
            unknown_name(&format!("There is no format \"{name:.40}\"."), name, &names)
        })
    }
}
