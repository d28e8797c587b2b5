//! An embedding's vectors from a CSV file.

use super::finite::numbers::{Notation, is_number};
use crate::support::error::{Result, refuse};
use crate::support::text::counted;

/// Reads one vector from each line, for a world that has this many `sites`. Commas, semicolons, tabs or spaces part the
/// numbers. A first line of names is skipped, and so is a first column whose name is empty, as pandas and R write their
/// rows' labels.
pub fn vectors_in(text: &str, sites: usize) -> Result<Vec<Vec<f64>>> {
    super::check_length(text.len())?;
    let lines = text.trim_start_matches('\u{feff}').lines().zip(1..);
    let lines: Vec<_> = lines.filter(|(line, _)| !line.trim().is_empty() && !line.starts_with('#')).collect();
    // Names may have any mark in them, so the last line shows the separator best.
    let last = lines.last().map_or("", |line| line.0);
    let separator = ['\t', ';', ','].into_iter().find(|&separator| last.contains(separator));
    let mut rows: Vec<_> = lines.into_iter().map(|(line, number)| (fields(line, separator), number)).collect();
    rows.retain(|(fields, _)| !fields.is_empty());

    let names = rows.first().map_or(&[][..], |row| &row.0);
    let has_labels = names.len() > 1 && names[0].is_empty();
    // pandas names an array's columns 0, 1, 2 and so on. Only the count of the lines tells those from a vector.
    let has_numbered_names = rows.len() == sites + 1 && (0..).zip(names).all(|(place, name)| name.parse() == Ok(place));
    let has_names = has_labels || has_numbered_names || !names.iter().any(|name| is_number(name));
    let rows = rows.iter().skip(has_names.into()).map(|(fields, line)| (&fields[has_labels.into()..], *line));

    let notation = Notation::of(rows.clone().flat_map(|row| row.0).copied());
    let mut vectors: Vec<Vec<f64>> = Vec::new();
    for (fields, line) in rows {
        if let Some(first) = vectors.first().filter(|first| first.len() != fields.len()) {
            let has = counted(fields.len(), "number");
            refuse!("Line {line} has {has}, and the lines before it have {}.", first.len());
        }
        vectors.push(fields.iter().map(|field| notation.read(field, line, "value")).collect::<Result<_>>()?);
    }
    if vectors.is_empty() {
        refuse!("The file has no numbers. It needs a line for each open cell or listed state.");
    }
    Ok(vectors)
}

/// With no empty ones at the end, which a spreadsheet adds.
fn fields(line: &str, separator: Option<char>) -> Vec<&str> {
    let mut fields: Vec<_> = match separator {
        Some(separator) => line.split(separator).map(|field| field.trim().trim_matches('"')).collect(),
        None => line.split_whitespace().collect(),
    };
    fields.truncate(fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1));
    fields
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_writers_files_are_read_alike() {
        for file in [
            "1,2.5\n-3,4e-1\n",
            "\u{feff}x;y\r\n1;2.5\r\n-3;0.4",
            "x, in cells;y\r\n1;2,5;;\r\n-3;0,4;;\r\n;;;\r\n",
            ",0,1\n0,1,2.5\n1,-3,0.4",
            "0,1\n1,2.5\n-3,0.4",
            "# a b\n1.000000000000000000e+00 2.5\n\n-3  0.4",
            "\"\",\"V1\",\"V2\"\n\"1\",1,2.5\n\"2\",-3,0.4",
        ] {
            assert_eq!(vectors_in(file, 2).unwrap(), [[1.0, 2.5], [-3.0, 0.4]], "{file}");
        }
    }

    #[test]
    fn a_first_vector_that_looks_like_numbered_names_is_kept_if_the_world_needs_it() {
        assert_eq!(vectors_in("0,1\n2,3", 2).unwrap(), [[0.0, 1.0], [2.0, 3.0]]);
    }

    #[test]
    fn a_fault_is_named_with_its_line() {
        for (file, words) in [
            ("1,2\n3\n4,5", "Line 2 has 1 number"),
            ("1,2\n3,nan", "Line 2: the value \"nan\" is not a number"),
            ("1;2,500\n3;4", "may be 2500 or 2.5"),
            ("x,y", "no numbers"),
        ] {
            assert!(vectors_in(file, 2).unwrap_err().to_string().contains(words), "{file}");
        }
    }
}
