//! Maps and charts, drawn through any plotters backend. Nothing here knows of a browser.

mod axis;
mod chart;
mod figures;
mod map;
mod palette;
mod pen;
mod reasons;
mod region;
mod terrain;
#[cfg(test)]
mod tests;

pub use chart::{Reading, draw_chart};
pub use map::{Map, Overlay};
pub use palette::Palette;
pub use pen::{Drawn, Pen};
pub use terrain::draw_terrain;
