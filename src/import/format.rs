//! The formats, and telling one from another by its symbols.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::param::unknown_name;
use crate::support::error::Error;

/// A way of writing a maze down. `docs/import.md` describes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// One character for each cell.
    Plain,
    /// Numbers that stand for wall and floor.
    Matrix,
    /// A map of the Moving AI benchmarks.
    MovingAi,
    /// Walls drawn between the cells, as in Micromouse contests.
    Micromouse,
    /// A layout of Berkeley's Pac-Man.
    Pacman,
    /// Gymnasium's FrozenLake.
    FrozenLake,
    /// Gymnasium-Robotics' PointMaze.
    PointMaze,
    /// A picture.
    Png,
    /// Gymnasium's printout of CliffWalking.
    CliffWalking,
    /// A layout for rlberry's `GridWorld`.
    Rlberry,
    /// MiniGrid's printout, with two characters to a cell.
    MiniGrid,
    /// A gridworld whose numbers are rewards, as in Berkeley's course.
    Rewards,
}

impl Format {
    /// Each with its name, as in `--format`, and its label.
    pub const ALL: &[(Self, &str, &str)] = &[
        (Self::Plain, "plain", "plain text"),
        (Self::Matrix, "matrix", "a matrix"),
        (Self::MovingAi, "movingai", "a MovingAI map"),
        (Self::Micromouse, "micromouse", "a micromouse maze"),
        (Self::Pacman, "pacman", "a Pacman layout"),
        (Self::FrozenLake, "frozenlake", "a FrozenLake map"),
        (Self::PointMaze, "pointmaze", "a PointMaze map"),
        (Self::Png, "png", "a picture"),
        (Self::CliffWalking, "cliffwalking", "a CliffWalking grid"),
        (Self::Rlberry, "rlberry", "an rlberry layout"),
        (Self::MiniGrid, "minigrid", "a MiniGrid printout"),
        (Self::Rewards, "rewards", "a grid of rewards"),
    ];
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
