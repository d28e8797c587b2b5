//! Agents to compare the two papers with.

pub mod grid_e3;
mod partition;
pub mod r_max;
pub mod random;
mod table;
#[cfg(test)]
mod tests;

pub use partition::Partition;
