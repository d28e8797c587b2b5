//! Agents to compare the two papers with.

pub mod random;
