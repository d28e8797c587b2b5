//! The input as a PNG, or else as rectangles to paint into one, which reaches the search for a grid.
#![no_main]

use sightline::import::{Options, Source, is_png};

const COLOURS: [[u8; 3]; 5] = [[0; 3], [255; 3], [140; 3], [0, 255, 0], [255, 0, 0]];

/// Each rectangle is repeated across and down, so that a few bytes can make a lattice.
fn painted(bytes: &[u8]) -> Option<Vec<u8>> {
    let (&[width, height], rest) = bytes.split_first_chunk()?;
    let width = 3 * usize::from(width) + 1;
    let height = usize::from(height) / 2 + 1;
    let mut pixels = vec![[255; 3]; width * height];
    for rectangle in rest.chunks_exact(6).take(12) {
        let [left, top, across, down, period, colour] = std::array::from_fn(|at| usize::from(rectangle[at]));
        let covered = |side, first, length| (first..side).filter(move |at| (at - first) % (4 * period + 1) < length);
        for y in covered(height, top, down) {
            covered(width, left, across).for_each(|x| pixels[y * width + x] = COLOURS[colour % COLOURS.len()]);
        }
    }
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::NoCompression);
    encoder.write_header().unwrap().write_image_data(pixels.as_flattened()).unwrap();
    Some(file)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = if is_png(bytes) { Some(bytes.to_vec()) } else { painted(bytes) };
    let Some(source) = file.and_then(|file| Source::png(&file).ok()) else { return };
    let mut options = Options::default();
    let last = bytes[bytes.len() - 1];
    options.wall = (last % 4 == 1).then(|| "light".into());
    options.cell = (last % 8 == 2).then(|| f64::from(last) / 10.0);
    if let Ok(imported) = source.read(&options) {
        let cells = imported.rows().concat();
        assert!(cells.matches('S').count() == 1 && cells.contains('G'));
    }
});
