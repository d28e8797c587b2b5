//! Small tools that know nothing of reinforcement learning.

pub mod bits;
pub mod branchless;
pub mod cores;
pub mod error;
pub mod fit;
pub mod memory;

pub mod queue;
pub mod random;
pub mod simd;

pub mod text;
pub mod vector;
pub mod work;
