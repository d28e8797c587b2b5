//! A run as the page shows it: a cursor in its history, and snapshots of plain data for drawing. It knows no agent by name.

mod arrivals;
mod backup;
mod beliefs;
mod challenge;
mod charts;
mod heat;
mod hosted;
mod inspector;
mod layers;
mod listing;
mod marks;
mod milestones;
mod narration;
mod options;
mod pace;
mod pair_cells;
mod plane;
mod play;
mod pointed;
mod pulls;
mod race;
mod regret;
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
mod truth;
mod wanted;

pub use challenge::Challenge;
pub use heat::Heat;
pub use hosted::Curve;
pub use layers::{LayerSwitch, all_layers};
pub use marks::{Glyph, Marks};
pub use options::ViewOptions;
pub(crate) use plane::Plane;
pub use play::{Play, PlayStatus};
pub use pointed::{Explanation, Spoke};
pub use race::Race;
pub use run_view::{RunView, Snapshot};
pub use scene::{Growing, Scene};
pub use split::Split;
pub use study::HeatTable;
