//! An embedding's vectors from a CSV file.

use serde::Serialize;

use super::finite::numbers::{Notation, is_number};
use crate::support::error::{Result, refuse};
use crate::support::text::counted;

/// What a file holds.
#[derive(Debug, Serialize)]
pub struct VectorsRead {
    pub vectors: Vec<Vec<f64>>,
    /// How the file was read, since a line of names or a column of labels may be all numbers.
    pub note: String,
}

/// Reads one vector from each line, for a world that has this many `sites`. Commas, semicolons, tabs or spaces part the
/// numbers. A first line of names is skipped, and so are first columns that label the rows.
pub fn vectors_in(text: &str, sites: usize) -> Result<VectorsRead> {
    super::check_length(text.len())?;
    let lines = text.trim_start_matches('\u{feff}').lines().zip(1..);
    let lines: Vec<_> = lines.filter(|(line, _)| !line.trim().is_empty() && !line.starts_with('#')).collect();
    // Names may have any mark in them, so the last line shows the separator best.
    let last = lines.last().map_or("", |line| line.0);
    let separator = ['\t', ';', ','].into_iter().find(|&separator| last.contains(separator));
    let mut rows: Vec<_> = lines.into_iter().map(|(line, number)| (fields(line, separator), number)).collect();
    rows.retain(|(fields, _)| !fields.is_empty());

    let has_names = begins_with_names(&rows, sites);
    let names = if has_names { rows.remove(0).0 } else { Vec::new() };
    let labels = label_columns(&names, &rows);
    let rows = rows.iter().map(|(fields, line)| (&fields[labels.min(fields.len())..], *line));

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
    let mut note = format!("Read {} of {}.", counted(vectors.len(), "vector"), counted(vectors[0].len(), "number"));
    if has_names {
        let used = &names[labels..];
        let listed = if used.len() <= 4 { used.join(", ") } else { format!("{} to {}", used[0], used[used.len() - 1]) };
        note += &format!(" They are from the columns that the first line names {listed:.80}.");
    }
    if labels > 0 {
        note += &format!(" The rows' labels, in {}, were left out.", counted(labels, "column"));
    }
    Ok(VectorsRead { vectors, note })
}

/// A line's fields, and its number.
type Row<'a> = (Vec<&'a str>, usize);

/// As pandas names an array's columns.
fn counts_from_zero(names: &[&str]) -> bool {
    (0..).zip(names).all(|(place, name)| name.parse() == Ok(place))
}

fn begins_with_names(rows: &[Row<'_>], sites: usize) -> bool {
    let Some(((first, _), rest)) = rows.split_first() else { return false };
    // Numbered names could be a vector, unless that makes one too many, or no other is written in whole numbers.
    let is_whole = |row: &Row<'_>| row.0.iter().all(|field| field.parse::<i64>().is_ok());
    let is_no_vector = rest.len() == sites || (first.len() > 2 && !rest.iter().any(is_whole));
    !is_number(first[0]) || (counts_from_zero(first) && is_no_vector)
}

/// How many of the first columns label the rows: those with no name, those before numbered names, or one that counts.
fn label_columns(names: &[&str], rows: &[Row<'_>]) -> usize {
    let unnamed = names.iter().take_while(|name| name.is_empty()).count();
    let before_numbered = (0..names.len()).find(|&first| counts_from_zero(&names[first..])).unwrap_or(0);
    let counts_from = |first: usize| (first..).zip(rows).all(|(place, row)| row.0[0].parse() == Ok(place));
    let is_called_so = |name: &str| ["cell", "state", "index", "id", "row"].contains(&name.to_lowercase().as_str());
    let is_index = names.len() > 1 && is_called_so(names[0]) && (counts_from(0) || counts_from(1));
    unnamed.max(before_numbered).max(is_index.into())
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
            "cell,0,1\n0,1,2.5\n1,-3,0.4",
            "cell,e0,e1\n0,1,2.5\n1,-3,0.4",
            ",,e0,e1\n4,7,1,2.5\n5,7,-3,0.4",
            "x,y,0,1\n4,7,1,2.5\n5,7,-3,0.4",
            "# a b\n1.000000000000000000e+00 2.5\n\n-3  0.4",
            "\"\",\"V1\",\"V2\"\n\"1\",1,2.5\n\"2\",-3,0.4",
        ] {
            assert_eq!(vectors_in(file, 2).unwrap().vectors, [[1.0, 2.5], [-3.0, 0.4]], "{file}");
        }
    }

    #[test]
    fn a_first_vector_that_looks_like_numbered_names_is_kept_if_the_world_needs_it() {
        assert_eq!(vectors_in("0,1\n2,3", 2).unwrap().vectors, [[0.0, 1.0], [2.0, 3.0]]);
    }

    #[test]
    fn numbered_names_never_stand_in_for_a_missing_vector() {
        assert_eq!(vectors_in("0,1,2\n0.5,0.1,0.2", 2).unwrap().vectors, [[0.5, 0.1, 0.2]]);
    }

    #[test]
    fn the_note_names_the_columns_that_were_read() {
        let note = |file| vectors_in(file, 2).unwrap().note;
        assert_eq!(note("0,5\n1,6"), "Read 2 vectors of 2 numbers.");
        assert!(
            note("x,e0\n0,5\n1,6").ends_with("2 numbers. They are from the columns that the first line names x, e0.")
        );
        assert!(note("id,e0\n1,5\n2,6").ends_with("names e0. The rows' labels, in 1 column, were left out."));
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
