//! Mazes in PNG pictures: walls are told from floor by brightness, and green and red mark the start and goals.
//!
//! Dark is wall, unless only the light parts enclose one floor. Cells are found by the first of these that fits: a
//! small picture that was enlarged smoothly, equal square blocks of pixels, lines along a lattice, or any drawing.

mod blurred;
mod grid;
mod mask;

use std::io::Cursor;

use super::{Format, Imported, Options, choose_wall};
use crate::support::error::{Error, Result, refuse};
use crate::support::text;
use crate::world::maze::{FLOOR, GOAL, MazeGrid, START, is_passable};
use blurred::Tones;
use grid::Grid;
use mask::Mask;

/// An A4 page scanned at 300 dots an inch has 8.7 million.
pub const MAX_PIXELS: usize = 25_000_000;
const MAX_SIDE: usize = 20_000;

/// A pixel is stored as one byte: a brightness below 254, or one of these two colours.
const GREEN: u8 = 254;
const RED: u8 = 255;

/// The tone below which a pixel is wall. It is above a half, so that a thin line that is smoothed to grey stays a wall.
const THIN_LINES: f64 = 0.62;

/// Whether the bytes begin with PNG's signature.
pub fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG")
}

pub struct Picture {
    width: usize,
    pixels: Vec<u8>,
}

impl Picture {
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let damaged = |error: png::DecodingError| {
            Error::new(format!("The PNG is damaged or cut short: {}.", error.to_string().trim_end_matches('.')))
        };
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
        if u64::from(width) * u64::from(height) > MAX_PIXELS as u64 || width.max(height) as usize > MAX_SIDE {
            let pixels = text::whole(MAX_PIXELS);
            let side = text::whole(MAX_SIDE);
            refuse!("The picture is {width} × {height} pixels. The limit is {pixels} in all, and {side} along a side.");
        }
        let mut reader = decoder.read_info().map_err(damaged)?;
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let frame = reader.next_frame(&mut samples).map_err(damaged)?;
        let pixels = samples[..frame.buffer_size()].chunks_exact(frame.color_type.samples()).map(classify).collect();
        Ok(Self { width: frame.width as usize, pixels })
    }

    pub fn read(&self, options: &Options) -> Result<Imported> {
        let choices = choose_wall(vec!["dark".into(), "light".into()], options)?;
        let mut first = self.read_with(choices, options);
        let is_sure = |imported: &Imported| is_enclosed(&imported.maze_grid);
        if options.wall.is_some() || (first.as_ref().is_ok_and(is_sure) && !self.is_drawn_in_light()?) {
            return first;
        }
        if let Some(mut light) = self.read_with(vec!["light".into(), "dark".into()], options).ok().filter(is_sure) {
            light
                .notes
                .insert(0, "Light was read as wall, since only so is there one floor with a wall all round.".into());
            return Ok(light);
        }
        first.iter_mut().for_each(|dark| {
            dark.notes.push("Dark was read as wall. If the walls are the light parts, change that.".into())
        });
        first
    }

    fn read_with(&self, wall_choices: Vec<String>, options: &Options) -> Result<Imported> {
        let mut notes = Vec::new();
        let (tones, marks) = self.tones(wall_choices[0] == "dark")?;
        let whole = self.mask(&tones, THIN_LINES);
        let halfway = self.mask(&tones, 0.5);
        let of_blurred = |mask| Some((mask, blurred::grid(&mask, &tones)?));
        let blurred =
            options.cell.is_none().then(|| of_blurred(halfway.without_margin()).or_else(|| of_blurred(halfway)));
        let (mask, grid) = match blurred.flatten() {
            Some(found) => found,
            None => {
                let mask = whole.without_margin();
                (mask, options.cell.map_or_else(|| Grid::find(&mask), |side| Grid::of_side(&mask, side))?)
            }
        };
        if (mask.width, mask.height) != (whole.width, whole.height) {
            notes.push(format!("The margin was cut off, leaving {} × {} pixels.", mask.width, mask.height));
        }
        let mut maze_grid = grid.maze_grid.clone();
        notes.extend(grid.note.clone());
        let mut legend = format!("wall {}, {}", wall_choices[0], grid.scale);
        for (colour, name, letter) in
            [(GREEN, "green", START), (RED, "red", GOAL)].into_iter().filter(|mark| marks.contains(&mark.0))
        {
            let places = self.pixels.iter().enumerate().filter(|(_, pixel)| **pixel == colour).map(|(place, _)| place);
            let cells = places.map(|place| grid.place_of(mask.nearest(place % self.width, place / self.width)));
            match mark(&mut maze_grid, cells, letter) {
                true => legend += &format!(", {} {name}", if letter == START { "start" } else { "goal" }),
                false => notes.push(format!("The {name} is not a small mark on the floor, so it was ignored.")),
            }
        }
        Ok(Imported::new(Format::Png, maze_grid, legend, wall_choices, notes))
    }

    fn is_drawn_in_light(&self) -> Result<bool> {
        let light = self.mask(&self.tones(false)?.0, THIN_LINES);
        let is_sparse = 4 * light.walls_in(0..light.width, 0..light.height) < self.pixels.len();
        Ok(is_sparse && light.without_margin().size() != light.size())
    }

    fn mask(&self, tones: &Tones, threshold: f64) -> Mask<'_> {
        Mask::new(self.width, &self.pixels, tones.map(|tone| tone < threshold))
    }

    /// The tone of each value of a pixel, and the colours that are marks. Marks count as floor.
    fn tones(&self, is_wall_dark: bool) -> Result<(Tones, Vec<u8>)> {
        let mut counts = [0_usize; 256];
        self.pixels.iter().for_each(|&pixel| counts[usize::from(pixel)] += 1);
        let count = |range: std::ops::Range<usize>| counts[range].iter().sum::<usize>();
        // Walls may be green too. A colour is a mark only if it covers less than the walls or the floor do.
        let most = count(0..128).min(count(128..254)).max(self.pixels.len() / 50).max(1);
        let marks: Vec<_> =
            [GREEN, RED].into_iter().filter(|&colour| (1..=most).contains(&counts[usize::from(colour)])).collect();
        let brightness = |pixel| match pixel {
            _ if marks.contains(&pixel) => None,
            GREEN => Some(130.0),
            RED => Some(80.0),
            _ => Some(f64::from(pixel)),
        };
        let present = (0..=255).filter(|&pixel| counts[usize::from(pixel)] > 0).filter_map(brightness);
        let (darkest, lightest) =
            present.fold((255.0_f64, 0.0_f64), |(low, high), value| (low.min(value), high.max(value)));
        let is_two_tone = counts.iter().filter(|&&count| count > 0).count() == 2 && lightest > darkest;
        if lightest - darkest < 24.0 && !is_two_tone {
            refuse!("The picture is all one shade, so it shows no walls.");
        }
        let tone = |value: f64| (if is_wall_dark { value - darkest } else { lightest - value }) / (lightest - darkest);
        Ok((std::array::from_fn(|pixel| brightness(pixel as u8).map_or(1.0, tone)), marks))
    }
}

/// Whether it has an outer wall with few gaps, round floor that is nearly all joined and fills a good part of it.
fn is_enclosed(maze_grid: &MazeGrid) -> bool {
    let openings = maze_grid.openings();
    let pieces = maze_grid.pieces(is_passable);
    let largest = pieces.first().map_or(0, Vec::len);
    let floor = pieces.iter().map(Vec::len).sum::<usize>();
    openings.len() <= 3
        && 5 * openings.concat().len() <= maze_grid.border().len()
        && 10 * largest >= 9 * floor
        && 4 * largest >= maze_grid.letters.len()
}

/// A pixel's byte. Transparent pixels lie on white, and are a shade lighter than opaque white so that the two differ.
fn classify(samples: &[u8]) -> u8 {
    let (colour, alpha) = match *samples {
        [grey] => ([grey; 3], 255),
        [grey, alpha] => ([grey; 3], alpha),
        [red, green, blue] => ([red, green, blue], 255),
        _ => ([samples[0], samples[1], samples[2]], samples[3]),
    };
    let [red, green, blue] = colour.map(|value| 255 - (255 - u32::from(value)) * u32::from(alpha) / 255);
    match () {
        () if green > red.max(blue) + 60 => GREEN,
        () if red > green.max(blue) + 90 => RED,
        () => ((77 * red + 150 * green + 29 * blue) >> 8).min(if alpha == 0 { 253 } else { 252 }) as u8,
    }
}

/// Puts the letter in the middle of each patch of marked cells. A long patch is a drawn solution, and no mark.
/// `places` has the cell of each marked pixel.
fn mark(maze_grid: &mut MazeGrid, places: impl Iterator<Item = usize>, letter: u8) -> bool {
    let mut pixels = vec![0_i64; maze_grid.letters.len()];
    places.for_each(|place| pixels[place] += 1);
    let patches = MazeGrid { letters: pixels.iter().map(|&count| u8::from(count > 0)).collect(), ..*maze_grid };
    let mut is_marked = false;
    for patch in patches.pieces(|is_coloured| is_coloured == 1) {
        let at = |place: usize, axis: usize| i64::from(patches.cell(place)[axis]);
        let along = |axis: usize| patch.iter().map(move |&place| at(place, axis));
        let [across, down] = [0, 1].map(|axis| along(axis).max().unwrap_or(0) - along(axis).min().unwrap_or(0) + 1);
        let is_round = across.max(down) <= 2 * across.min(down) && 3 * patch.len() as i64 >= 2 * across * down;
        if across.max(down) > 5 && !is_round {
            continue;
        }
        let weight: i64 = patch.iter().map(|&place| pixels[place]).sum();
        let middle = [0, 1].map(|axis| patch.iter().map(|&place| pixels[place] * at(place, axis)).sum::<i64>());
        let off = |&&place: &&usize| (0..2).map(|axis| (at(place, axis) * weight - middle[axis]).abs()).sum::<i64>();
        if let Some(&place) = patch.iter().filter(|&&place| maze_grid.letters[place] == FLOOR).min_by_key(off) {
            maze_grid.letters[place] = letter;
            is_marked = true;
        }
    }
    is_marked
}
