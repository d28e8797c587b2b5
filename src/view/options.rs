//! What the user has chosen to see.

use serde::Deserialize;

use crate::geometry::Point;
use crate::space::Action;

#[derive(Clone, Default, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default, rename_all = "camelCase")]
pub struct ViewOptions {
    /// The names of the layers that are on.
    pub layers: Vec<String>,
    /// Where the pointer is: in cells over a maze, and otherwise as shares of the picture.
    pub pointer: Option<Point>,
    /// The one action that the layers are about, or else all.
    pub action: Option<Action>,
    /// Whether the algorithm's panel is on screen, which also shows a backup.
    pub shows_algorithm: bool,
    /// Whether only the map, the words and the regret are wanted.
    pub is_brief: bool,
    /// Whether the whole run is worked out at once, and charted ahead of the moment shown.
    pub is_overview: bool,
    /// In a race, the one lane that is being watched, or else all.
    pub followed: Option<usize>,
    /// Whether the run is playing.
    #[serde(skip)]
    pub is_moving: bool,
}

impl ViewOptions {
    pub fn of(layers: &[impl AsRef<str>]) -> Self {
        Self { layers: layers.iter().map(|name| name.as_ref().into()).collect(), ..Self::default() }
    }

    pub fn shows(&self, layer: &str) -> bool {
        self.layers.iter().any(|name| name == layer)
    }
}
