//! Telling by its contents that a file began as Sightline's, where no manifest lists it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

/// Each mark is near the beginning, and a table can be larger than memory.
const HEAD_BYTES: u64 = 1 << 16;
/// In the description of every drawing that has a link.
const CREDIT: &str = "Sightline. This link reproduces it: #";

fn head_of(path: &Path) -> String {
    let mut bytes = Vec::new();
    // What cannot be read has no mark.
    let _ = File::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into()
}

/// Whether it is a drawing, a table or a link as `plot` and `study` write them.
pub fn bears_our_mark(path: &Path) -> bool {
    let head = head_of(path);
    let heading = head.lines().next().unwrap_or_default();
    let is_table = heading.starts_with("entry,")
        && ["seed", "link"].iter().all(|&name| heading.split(',').any(|cell| cell == name));
    is_table || head.starts_with("#s1.") || head.contains(CREDIT)
}

/// Whether a file has the name of a study's chart, and says that it is one.
pub fn is_study_chart(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let number = ["regret", "sweep"].iter().find_map(|kind| name.strip_prefix(kind)?.strip_suffix(".svg"));
    let is_numbered = |rest: &str| rest.strip_prefix('-').is_some_and(|number| number.parse::<usize>().is_ok());
    number.is_some_and(|rest| rest.is_empty() || is_numbered(rest)) && head_of(path).contains(&format!("{CREDIT}s1."))
}
