//! Declaring a parameter once. Validation, the page's form and the reference page all read the declaration.

mod declaration;
mod facts;
mod kind;
mod resolve;
mod values;

#[cfg(test)]
pub(crate) use declaration::ANY;
pub use declaration::{Choice, Param, Settings};
pub(crate) use declaration::{Domain, Preset, Role};
pub use facts::{Facts, States};
pub use kind::Kind;
pub(crate) use kind::kinds;
pub(crate) use resolve::{exactly, excerpt, unknown_name, with_exact_numbers};
