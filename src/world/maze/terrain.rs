//! Terrain changes what a move does, as for the skier in the Metric-E³ paper.

use serde::Serialize;

use crate::geometry::Offset;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Terrain {
    Floor,
    Ice,
    Mud,
    /// Adds half a step in this direction.
    Slope(Offset),
    Hole,
    Lottery,
}

/// A terrain as users meet it: a letter in `rows`, and a brush.
#[derive(Serialize)]
pub struct Brush {
    pub letter: char,
    pub label: &'static str,
    pub help: &'static str,
    #[serde(skip)]
    pub terrain: Terrain,
}

const fn slope(letter: char, label: &'static str, x: f64, y: f64) -> Brush {
    Brush { letter, label, help: "Pushes each move half a step this way.", terrain: Terrain::Slope(Offset::new(x, y)) }
}

pub const BRUSHES: &[Brush] = &[
    Brush { letter: 'I', label: "Ice", help: "A move from here goes twice as far.", terrain: Terrain::Ice },
    Brush { letter: 'M', label: "Mud", help: "A move from here goes half as far.", terrain: Terrain::Mud },
    slope('<', "Slope left", -1.0, 0.0),
    slope('>', "Slope right", 1.0, 0.0),
    slope('^', "Slope up", 0.0, -1.0),
    slope('v', "Slope down", 0.0, 1.0),
    Brush {
        letter: 'H',
        label: "Hole",
        help: "Whatever lands here stays, and earns nothing more.",
        terrain: Terrain::Hole,
    },
    Brush { letter: '?', label: "Lottery", help: "A step from here pays 1 by chance.", terrain: Terrain::Lottery },
];

impl Terrain {
    pub fn from_letter(letter: char) -> Option<Self> {
        BRUSHES.iter().find(|brush| brush.letter == letter).map(|brush| brush.terrain)
    }

    /// The displacement, in steps, of a move from this terrain in a unit direction.
    pub fn alter(&self, heading: Offset) -> Offset {
        match self {
            Self::Floor | Self::Lottery => heading,
            Self::Ice => heading * 2.0,
            Self::Mud => heading * 0.5,
            Self::Slope(push) => Offset::new(heading.x + push.x / 2.0, heading.y + push.y / 2.0),
            Self::Hole => heading * 0.0,
        }
    }
}
