//! Covers: the one that a run builds, and the bracket on the largest there can be.

mod packing;
mod pieces;
mod run_cover;
#[cfg(test)]
mod tests;

pub use packing::Packing;
pub use run_cover::{Centre, RunCover};
