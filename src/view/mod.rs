//! A run as the page shows it: a cursor in its history, and snapshots of plain data for drawing. It knows no agent by name.

mod arrivals;
mod backup;
mod beliefs;
mod challenge;
mod charts;
mod heat;
mod inspector;
mod lapsed;
mod layers;
mod listing;
mod marks;
pub mod metric_card;
mod milestones;
mod narration;
mod options;
mod pace;
mod pair_cells;
mod plane;
mod play;
mod playback;
#[cfg(test)]
mod playback_tests;
mod pointed;
mod pulls;
mod race;
mod regret;
mod run_so_far;
mod run_view;
mod scene;
mod slice;
mod split;
mod stale;
#[cfg(test)]
mod story_tests;
mod study;
mod summary;
mod surprise;
#[cfg(test)]
mod tests;
pub mod theory;
mod truth;
mod unwatched;
mod visits;
mod wanted;

pub use challenge::Challenge;
pub use heat::Heat;

pub use layers::all_layers;
pub use marks::{Glyph, Marks};
pub use metric_card::MetricCard;
pub use options::ViewOptions;
pub(crate) use plane::Plane;
pub use play::Play;
pub use playback::Playback;
pub use pointed::Explanation;
pub use race::Race;
pub use run_view::{RunView, Snapshot};
pub use scene::{Growing, Scene};
pub use split::Split;
pub use study::HeatTable;
#[cfg(test)]
pub use {layers::LayerSwitch, play::PlayStatus, playback::Command};
