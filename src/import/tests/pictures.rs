use proptest::prelude::*;

use super::any_maze;
use crate::import::{Imported, Options, Source};
use crate::testing;
use crate::world::maze::{GOAL, MazeGrid, START, WALL};

const WHITE: [u8; 3] = [255; 3];

fn encoded(width: usize, height: usize, pixel: impl Fn(usize, usize) -> [u8; 3]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fastest);
    let samples: Vec<_> = (0..width * height).flat_map(|place| pixel(place % width, place / width)).collect();
    encoder.write_header().unwrap().write_image_data(&samples).unwrap();
    bytes
}

fn read(bytes: &[u8]) -> Imported {
    Source::png(bytes).unwrap().read(&Options::default()).unwrap()
}

/// Even cells are `wall` pixels across and odd ones `passage`. Edges that fall within a pixel are smoothed.
fn drawn(maze_grid: &MazeGrid, wall: f64, passage: f64, margin: usize) -> Vec<u8> {
    let cell = |at: f64| {
        let whole = (at / (wall + passage)).floor();
        let part = at.rem_euclid(wall + passage);
        2 * whole as i32 + i32::from(part >= wall)
    };
    let colour = |x: f64, y: f64| match maze_grid.at([x, y].map(|at| cell(at - margin as f64))) {
        Some(WALL) => [20, 20, 60],
        Some(START) => [0, 200, 0],
        Some(GOAL) => [230, 30, 30],
        _ => WHITE,
    };
    let side = |cells: usize| ((cells / 2) as f64 * (wall + passage) + wall).round() as usize + 2 * margin;
    encoded(side(maze_grid.width), side(maze_grid.height), |x, y| {
        let corners = [(0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75)]
            .map(|(across, down)| colour(x as f64 + across, y as f64 + down));
        [0, 1, 2].map(|channel| (corners.iter().map(|corner| u32::from(corner[channel])).sum::<u32>() / 4) as u8)
    })
}

fn walls(rows: Vec<String>) -> Vec<String> {
    rows.into_iter().map(|row| row.replace(['S', 'G'], ".")).collect()
}

/// Enlarged as a viewer does it, by blending the four nearest cells.
fn blurred(maze_grid: &MazeGrid, side: f64) -> Vec<u8> {
    let [width, height] = [maze_grid.width, maze_grid.height].map(|cells| (cells as f64 * side).round() as usize);
    let between = |pixel: usize, pixels: usize, cells: usize| {
        let at = ((pixel as f64 + 0.5) * cells as f64 / pixels as f64 - 0.5).clamp(0.0, cells as f64 - 1.0);
        [(at.floor() as i32, 1.0 - at.fract()), (at.ceil() as i32, at.fract())]
    };
    encoded(width, height, |x, y| {
        let mut light = 0.0;
        for (column, across) in between(x, width, maze_grid.width) {
            for (row, down) in between(y, height, maze_grid.height) {
                light += across * down * f64::from(maze_grid.at([column, row]) != Some(WALL));
            }
        }
        [(255.0 * light) as u8; 3]
    })
}

proptest! {
    #![proptest_config(testing::cases(60))]
    #[test]
    fn blocks_of_any_size_and_margin_give_back_the_maze(maze_grid in any_maze(), side in prop_oneof![(1..9).prop_map(f64::from), 14.0..20.0], margin in 0_usize..9) {
        prop_assert_eq!(read(&drawn(&maze_grid, side, side, margin)).rows(), maze_grid.rows());
    }

    #[test]
    fn a_smoothly_enlarged_picture_gives_back_the_maze(maze_grid in any_maze(), side in 4.0..20.0) {
        prop_assert_eq!(walls(read(&blurred(&maze_grid, side)).rows()), walls(maze_grid.rows()));
    }

    #[test]
    fn a_line_drawing_becomes_one_cell_for_each_wall_and_passage(
        maze_grid in any_maze().prop_filter("with corridors", |maze_grid| maze_grid.width > 9 && maze_grid.height > 9 && 5 * maze_grid.places_of(WALL).len() > 2 * maze_grid.letters.len()),
        (wall, passage) in prop_oneof![(Just(1.0), Just(15.0)), (Just(2.0), Just(14.0)), (1.5..3.5, 14.0..30.0)],
        margin in 0_usize..9,
    ) {
        let imported = read(&drawn(&maze_grid, wall, passage, margin));
        prop_assert_eq!(walls(imported.rows()), walls(maze_grid.rows()));
        prop_assert_eq!(imported.maze_grid.places_of(START), maze_grid.places_of(START));
    }
}

/// Four rings, whose gaps are on the left and the right by turns.
#[test]
fn a_round_maze_keeps_its_passages_open_and_its_walls_closed() {
    let rings = |has_gaps: bool| {
        encoded(700, 700, move |x, y| {
            let across = x as f64 - 350.0;
            let down = y as f64 - 350.0;
            let radius = across.hypot(down);
            let ring = (across.hypot(down) / 80.0).round();
            let is_gap = has_gaps && down.abs() < 14.0 && (across > 0.0) == (ring % 2.0 == 0.0);
            match () {
                () if radius < 10.0 => [255, 0, 0],
                () if x < 12 && y < 12 => [0, 255, 0],
                () if (1.0..=4.0).contains(&ring) && (radius - 80.0 * ring).abs() < 1.2 && !is_gap => [0; 3],
                () => WHITE,
            }
        })
    };
    let open = read(&rings(true)).maze_grid;
    let closed = read(&rings(false)).maze_grid;
    let half_turns = std::f64::consts::PI * (80.0 + 160.0 + 240.0) / 700.0 * open.width as f64;
    assert!(
        open.width < 150 && f64::from(open.steps_to_goal().unwrap()) > half_turns && closed.steps_to_goal().is_none()
    );
}

#[test]
fn light_walls_are_known_by_the_wall_all_round() {
    let maze_grid =
        crate::world::maze::generate::Recipe { pattern: "perfect".into(), width: 15, height: 15, corridor: 1, seed: 1 }
            .maze_grid()
            .unwrap();
    let imported =
        read(&encoded(
            60,
            60,
            |x, y| if maze_grid.letters[y / 4 * 15 + x / 4] == WALL { [40, 40, 255] } else { [0; 3] },
        ));
    assert!(walls(imported.rows()) == walls(maze_grid.rows()) && imported.notes[0].starts_with("Light"));
}

#[test]
fn light_walls_and_a_given_cell_are_options() {
    let picture = encoded(12, 6, |x, y| if x / 3 == 1 && y < 3 { WHITE } else { [0; 3] });
    let options = Options { wall: Some("light".into()), cell: Some(1.5), ..Options::default() };
    assert_eq!(
        Source::png(&picture).unwrap().read(&options).unwrap().rows(),
        ["S.##...G", "..##....", "........", "........"]
    );
}

#[test]
fn a_bad_picture_is_refused_by_name() {
    let error =
        |bytes: &[u8]| Source::png(bytes).and_then(|source| source.read(&Options::default())).unwrap_err().to_string();
    let blank = encoded(9, 9, |_, _| WHITE);
    assert!(error(&blank).contains("one shade") && error(&blank[..50]).contains("damaged"));
    assert!(error(&encoded(600, 9, |x, y| [255 * ((x + y) % 2) as u8; 3])).contains("512 × 512"));
    let mut huge = Vec::new();
    drop(png::Encoder::new(&mut huge, 9000, 9000).write_header().unwrap());
    assert!(error(&huge).contains("9000 × 9000 pixels. The limit is 25,000,000"));
}
