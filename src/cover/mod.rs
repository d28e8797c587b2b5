//! Covers: the one that a run builds, the bracket on the largest there can be, and nets.

mod dimension;
mod net;
mod packing;
mod pieces;
mod run_cover;
#[cfg(test)]
mod tests;

pub use dimension::Growth;
pub use net::Net;
pub use packing::Packing;
pub use run_cover::{Centre, RunCover};
