//! Kinds of file that hold mazes but cannot be read, and what to save in their place.

/// What to tell the user if the file is of such a kind. It looks at the decoded text, since the page has only that.
pub fn advice(text: &str) -> Option<&'static str> {
    let start: String = text.trim_start_matches(['\u{feff}', ' ', '\r', '\n']).chars().take(2000).collect();
    let is_markup = start.starts_with('<');
    let is_netpbm = match start.as_bytes() {
        [b'P', b'1'..=b'6', b'\n' | b'\r' | b' ', ..] => {
            let values = start[2..].lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace);
            values.take(2).filter(|value| value.parse::<u32>().is_ok_and(|side| side > 1)).count() == 2
        }
        _ => false,
    };
    // Each byte holds the four walls of one square.
    let is_maz = [256, 1024].contains(&text.len()) && text.bytes().all(|byte| byte < 32) && !text.trim().is_empty();
    let has_signature = |signatures: &[&str]| {
        let head: String = start.chars().take(16).collect();
        text.contains('\0') && signatures.iter().any(|signature| head.contains(signature))
    };
    Some(if is_markup && start.contains("<svg") {
        "This is an SVG drawing, which cannot be read. Export it as a PNG."
    } else if (is_markup && start.contains("<map")) || (start.starts_with('{') && text.contains("\"tilewidth\"")) {
        "This is a Tiled map (TMX), which cannot be read. In Tiled, export the layer with the walls as CSV."
    } else if is_netpbm {
        "This is a PGM, PBM or PPM picture, which cannot be read. Save it as a PNG."
    } else if is_maz {
        "This is a binary micromouse .maz file, which cannot be read. Save the maze as text, drawn with posts and bars."
    } else if has_signature(&["NUMPY"]) {
        "This is a NumPy .npy file, which cannot be read. Save the array with numpy.savetxt."
    } else if has_signature(&["JFIF", "Exif", "GIF8", "WEBP"]) {
        "This picture is a JPEG, GIF or WebP, which cannot be read. Save it as a PNG."
    } else if text.contains('\0') {
        "The file is neither text nor a PNG. Save a picture as PNG, and a spreadsheet as CSV."
    } else {
        return None;
    })
}
