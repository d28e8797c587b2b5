//! Maps and charts, drawn through any plotters backend. Nothing here knows of a browser.

mod agent;
mod arms;
mod axis;
mod badge;
mod board;
mod cells;
mod chart;
mod chart_frame;
mod curve_names;
pub mod export;
mod figure;
mod gridworld;
mod heat_table;
mod likeness;
mod map;
mod marks;
mod maze;
mod overlay;
mod packing_and_cells;
mod palette;
mod panorama;
mod pen;
mod play;
mod race_chart;
mod raster;
mod reasons;
mod region;
mod tables;
mod terrain;
#[cfg(test)]
mod tests;

pub use cells::draw_maze_grid;
#[cfg(test)]
pub use chart::Reading;
pub use chart::{draw_chart, places_of_first_series};
pub use heat_table::draw_heat_table;
pub use map::Map;
pub use overlay::Overlay;
pub use palette::Palette;
pub use pen::{Drawn, Pen, Stencil};
pub use raster::Raster;
pub use terrain::draw_terrain;
