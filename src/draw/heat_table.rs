//! A sweep as a table of colours, with each figure written in its cell where it fits.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::{Drawn, Palette, Pen};
use crate::geometry::Point;
use crate::support::text::fixed;
use crate::view::HeatTable;

const FONT_SIZE: f64 = 11.0;
/// About one letter's width.
pub const LETTER: f64 = 6.3;

impl HeatTable {
    pub fn range(&self) -> [f64; 2] {
        [f64::min, f64::max].map(|pick| self.means.iter().flatten().copied().reduce(pick).unwrap_or(0.0))
    }
}

pub fn draw_heat_table<B: DrawingBackend>(pen: &mut Pen<B>, table: &HeatTable, palette: &Palette) -> Drawn<B> {
    let [(across, columns), (down, rows)] = &table.axes;
    let [lowest, highest] = table.range();
    let longest = rows.iter().map(|label| label.chars().count()).max().unwrap_or(0) as f64;
    let left = (24.0 + LETTER * longest).min(0.4 * pen.width);
    let width = (pen.width - left - 8.0) / columns.len() as f64;
    let height = (pen.height - 40.0) / rows.len() as f64;
    let at = |column: f64, row: f64| Point::new(left + width * column, 4.0 + height * row);
    let cut = |label: &str, room: f64| {
        let letters = (room / LETTER).max(2.0) as usize;
        if label.chars().count() <= letters { label.into() } else { format!("{label:.0$}…", letters - 1) }
    };
    for (place, mean) in table.means.iter().enumerate() {
        let x = (place % columns.len()) as f64;
        let y = (place / columns.len()) as f64;
        let share = mean.map(|mean| (mean - lowest) / (highest - lowest).max(1e-9));
        pen.rectangle(at(x + 0.01, y + 0.02), at(x + 0.99, y + 0.98), share.map_or(palette.rule, Palette::heat))?;
        if let Some(mean) = mean.filter(|_| width > 36.0 && height > 13.0) {
            let figure = fixed(mean, usize::from(mean.abs() < 100.0));
            pen.label(
                &figure,
                at(x + 0.5, y + 0.5),
                FONT_SIZE,
                HPos::Center,
                if share > Some(0.6) { BLACK } else { WHITE },
            )?;
        }
    }
    for (column, label) in columns.iter().enumerate().step_by((24.0 / width).ceil() as usize) {
        let below = Point::new(at(column as f64 + 0.5, 0.0).x, pen.height - 26.0);
        pen.label(&cut(label, width.max(24.0)), below, FONT_SIZE, HPos::Center, palette.label)?;
    }
    for (row, label) in rows.iter().enumerate().step_by((12.0 / height).ceil() as usize) {
        pen.label(
            &cut(label, left - 23.0),
            Point::new(left - 5.0, at(0.0, row as f64 + 0.5).y),
            FONT_SIZE,
            HPos::Right,
            palette.label,
        )?;
    }
    pen.label(across, Point::new((left + pen.width) / 2.0, pen.height - 9.0), FONT_SIZE, HPos::Center, palette.label)?;
    pen.upright_label(down, Point::new(8.0, pen.height / 2.0 - 18.0), FONT_SIZE, palette.label)
}
