//! A small neural network, which DQN and UCRL-FA's network oracle share.
//!
//! It is written here because a run must give the same bits everywhere. Libraries pick the order of their sums, and
//! fuse products into them, to suit the processor. Here every sum has one order.

mod adam;
mod matrix;
mod perceptron;
#[cfg(test)]
mod tests;

pub use adam::Adam;
pub use matrix::Matrix;
pub use perceptron::Perceptron;
