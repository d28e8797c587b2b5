//! Plain data for people to read: colours, charts, figures, and the moment of a run that they are about.

mod chart;
mod figure;
mod ink;
pub(crate) mod packed;
mod precision;
mod timeline;

pub use chart::{Chart, Series, Stroke};
pub use figure::Figure;
pub use ink::Ink;
pub use precision::Precision;
pub use timeline::Timeline;
