//! The plane with walls in it. Nothing here knows of rewards or agents.

mod corners;
mod geodesic;
mod grid;
mod octile;
mod point;
mod visibility;

pub use geodesic::Geodesics;
pub use grid::Grid;
pub use octile::{EUCLID_PER_OCTILE, OctileField};
pub use point::{Norm, Offset, Point};
pub use visibility::{ball_outline, polygon_contains};
