//! Maps and charts, drawn through any plotters backend. Nothing here knows of a browser.

mod axis;
mod board;
mod cells;
mod chart;
mod figure;
mod map;
mod maze;
mod overlay;
mod palette;
mod paper_figures;
mod pen;
mod reasons;
mod region;
mod terrain;
#[cfg(test)]
mod tests;

pub use cells::draw_sheet;
pub use chart::{Reading, draw_chart};
pub use map::Map;
pub use overlay::Overlay;
pub use palette::Palette;
pub use pen::{Drawn, Pen, Stencil};
pub use terrain::draw_terrain;
