//! The formats, and telling one from another by its symbols.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::param::unknown_name;
use crate::support::error::Error;

/// A way of writing a world down. `docs/import.md` describes each.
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
    /// The means of a bandit's arms.
    Means,
    /// An MDP as a table with a row for each transition.
    Edges,
    /// An MDP as lines that begin with `numStates`, `transition` and the like.
    NumStates,
    /// An MDP in Cassandra's `.mdp` format.
    Cassandra,
    /// An MDP as Gymnasium's `env.P`, in JSON or as Python prints it.
    EnvP,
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
        (Self::Means, "means", "a list of arms' means"),
        (Self::Edges, "edges", "an edge list"),
        (Self::NumStates, "numstates", "a numStates file"),
        (Self::Cassandra, "cassandra", "Cassandra's MDP format"),
        (Self::EnvP, "envp", "Gymnasium's env.P"),
    ];

    /// Whether it draws cells, as against listing a bandit or an MDP.
    pub fn is_grid(self) -> bool {
        !matches!(self, Self::Means | Self::Edges | Self::NumStates | Self::Cassandra | Self::EnvP)
    }

    /// Whether it is a grid with rewards of its own, which a maze loses and a gridworld keeps.
    pub fn has_rewards(self) -> bool {
        matches!(self, Self::FrozenLake | Self::CliffWalking | Self::Rewards)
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
