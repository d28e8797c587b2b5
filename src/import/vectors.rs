//! An embedding's vectors from a CSV file.

use crate::support::error::{Result, refuse};
use crate::support::text::counted;

/// Reads one vector from each line. Commas, semicolons, tabs or spaces part the numbers. A first line of names is skipped,
/// and so is a first column whose name is empty, as pandas and R write their rows' labels.
pub fn vectors_in(text: &str) -> Result<Vec<Vec<f64>>> {
    super::check_length(text.len())?;
    let lines = text.trim_start_matches('\u{feff}').lines().zip(1..);
    let mut lines = lines.filter(|(line, _)| !line.trim().is_empty() && !line.starts_with('#')).peekable();
    let first = lines.peek().map_or("", |line| line.0);
    let separator = ['\t', ';', ','].into_iter().find(|&separator| first.contains(separator));
    let fields = |line| -> Vec<&str> {
        match separator {
            Some(separator) => str::split(line, separator).map(|field| field.trim().trim_matches('"')).collect(),
            None => line.split_whitespace().collect(),
        }
    };
    let names = fields(first);
    let has_labels = names.len() > 1 && names[0].is_empty();
    if has_labels || names.iter().all(|name| name.parse::<f64>().is_err()) {
        lines.next();
    }
    let mut vectors: Vec<Vec<f64>> = Vec::new();
    for (line, number) in lines {
        let mut vector = Vec::new();
        for field in fields(line).into_iter().skip(has_labels.into()) {
            match field.parse::<f64>() {
                Ok(value) if value.is_finite() => vector.push(value),
                _ => refuse!("Line {number} has \"{field:.20}\", which is not a number. Decimals need a point."),
            }
        }
        if let Some(first) = vectors.first().filter(|first| first.len() != vector.len()) {
            refuse!(
                "Line {number} has {}, and the lines before it have {}.",
                counted(vector.len(), "number"),
                first.len()
            );
        }
        vectors.push(vector);
    }
    if vectors.is_empty() {
        refuse!("The file has no numbers. It needs a line for each open cell or listed state.");
    }
    Ok(vectors)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_writers_files_are_read_alike() {
        let files = [
            "1,2.5\n-3,4e-1\n",
            "\u{feff}x;y\r\n1;2.5\r\n-3;0.4",
            ",0,1\n0,1,2.5\n1,-3,0.4",
            "# a b\n1 2.5\n\n-3  0.4",
        ];
        for file in files.into_iter().chain(["\"\",\"V1\",\"V2\"\n\"1\",1,2.5\n\"2\",-3,0.4"]) {
            assert_eq!(vectors_in(file).unwrap(), [[1.0, 2.5], [-3.0, 0.4]], "{file}");
        }
    }

    #[test]
    fn a_fault_is_named_with_its_line() {
        for (file, words) in
            [("1,2\n3", "Line 2 has 1 number"), ("1,2\n3,nan", "\"nan\""), ("1;2,5", "a point"), ("x,y", "no numbers")]
        {
            assert!(vectors_in(file).unwrap_err().to_string().contains(words), "{file}");
        }
    }
}
