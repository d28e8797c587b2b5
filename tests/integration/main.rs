//! The tests that use the public API and the command line. They are one program, so they are linked once.

mod advice;
mod cli;
mod common;
mod defaults;
mod examples;
mod folders;
mod layering;
mod narrow_mazes;
mod near;
mod own_kinds;
mod own_units;
mod reference;
mod reference_changes;
mod shared_import;
mod shared_learned;
mod shared_mazes;
mod stored;
mod textbook;
mod version;
