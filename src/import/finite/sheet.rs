//! A spreadsheet saved as text: its rows, its header, and the titles and remarks round them.

use super::super::lines::{Line, quoted};
use super::columns::{Column, Vocabulary};
use super::names::shortened;
use super::numbers::{Notation, is_number};
use crate::support::error::{Result, refuse};
use crate::support::text::{counted, whole};

/// A blank stands for any run of blanks.
pub const SEPARATORS: [u8; 5] = *b"\t;|, ";
/// A header is looked for in this many lines.
const MAX_TITLES: usize = 50;
const MAX_FIELDS: usize = 1_000_000;
/// Longer lines are no header.
const MAX_HEADER_BYTES: usize = 2000;

pub struct Row<'a> {
    pub line: &'a Line,
    /// Trimmed, and with no empty ones at the end.
    pub fields: Vec<String>,
}

impl Row<'_> {
    pub fn field(&self, place: usize) -> &str {
        self.fields.get(place).map_or("", String::as_str)
    }
}

/// Leaves out empty rows, and rules such as Markdown's `|---|---|`.
pub fn rows(lines: &[Line], separator: u8) -> Result<Vec<Row<'_>>> {
    let spaced = |line: &Line| match separator {
        b' ' => line.text.split_whitespace().collect::<Vec<_>>().join(" "),
        // The csv crate takes a quote for one only at the very start of a field.
        _ => line
            .text
            .trim_matches(' ')
            .replace(&format!("{} \"", char::from(separator)), &format!("{}\"", char::from(separator))),
    };
    // A dash alone is a missing value.
    let is_rule = |line: &Line| line.text.chars().all(|mark| "-=+:;,|`\" \t".contains(mark)) && line.text.trim() != "-";
    let lines: Vec<_> = lines.iter().filter(|line| !is_rule(line)).collect();
    let text = lines.iter().map(|line| spaced(line)).collect::<Vec<_>>().join("\n");
    if text.bytes().filter(|&byte| byte == separator).count() > MAX_FIELDS {
        refuse!("The file lists more values than the limit of {}.", whole(MAX_FIELDS));
    }
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
    let row = |record: csv::StringRecord| {
        let line = lines.get(record.position()?.line() as usize - 1)?;
        let mut fields: Vec<_> = record.iter().map(|field| field.trim().to_owned()).collect();
        fields.truncate(fields.iter().rposition(|field| !field.is_empty())? + 1);
        Some(Row { line, fields })
    };
    Ok(reader.records().flatten().filter_map(row).collect())
}

pub struct Header {
    /// Among the lines.
    pub place: usize,
    pub separator: u8,
    pub names: Vec<String>,
    pub columns: Vec<Option<Column>>,
}

impl Header {
    /// Of the first lines that `fits` accepts, the one that names the most columns. Of equals, it is the last.
    pub fn find(lines: &[Line], vocabulary: &Vocabulary, fits: impl Fn(&Self) -> bool) -> Option<Self> {
        // A quick look first, since every maze comes this way too.
        let is_wordy = |line: &Line| {
            let mut words =
                line.text.split(|mark: char| "\t;|, ".contains(mark)).filter(|word| word.contains(char::is_alphabetic));
            line.text.len() <= MAX_HEADER_BYTES && words.any(|word| Column::named(word, vocabulary).is_some())
        };
        let places = (0..lines.len().min(MAX_TITLES)).filter(|&place| is_wordy(&lines[place]));
        let header = |(place, separator): (usize, u8)| {
            let line = &lines[place];
            // NumPy's savetxt writes the header as a comment.
            let text = line.text.strip_prefix("# ").unwrap_or(&line.text).into();
            let names = rows(&[Line { text, ..*line }], separator).ok()?.pop()?.fields;
            let columns = names.iter().map(|name| Column::named(name, vocabulary)).collect();
            (!names.iter().any(|name| is_number(name))).then_some(Self { place, separator, names, columns })
        };
        let ways = |place: usize| {
            let used = SEPARATORS.into_iter().rev().filter(|&mark| lines[place].text.contains(char::from(mark)));
            let alone = (!lines[place].text.contains(['\t', ';', '|', ','])).then_some(b'\t');
            used.chain(alone).map(|separator| (place, separator)).collect::<Vec<_>>()
        };
        places
            .flat_map(ways)
            .filter_map(header)
            .filter(fits)
            .max_by_key(|header| header.columns.iter().flatten().count())
    }

    pub fn place_of(&self, column: Column) -> Option<usize> {
        self.columns.iter().position(|&own| own == Some(column))
    }

    pub fn has(&self, column: Column) -> bool {
        self.place_of(column).is_some()
    }

    /// The names that mean nothing to us. A column with no name, such as pandas' index, is not among them.
    pub fn unknown(&self) -> Vec<&str> {
        let unknown =
            self.names.iter().zip(&self.columns).filter(|(name, column)| column.is_none() && !name.is_empty());
        unknown.map(|(name, _)| name.as_str()).collect()
    }

    /// The rows of data, and the other lines but the header. `is_data` tells a row from a remark under the table.
    pub fn body<'a>(
        &self,
        lines: &'a [Line],
        is_data: impl Fn(&Row<'_>) -> bool,
        notes: &mut Vec<String>,
    ) -> Result<(Vec<Row<'a>>, Vec<&'a Line>)> {
        for (place, &column) in self.columns.iter().enumerate() {
            if let Some(first) = column.and_then(|column| self.place_of(column)).filter(|&first| first < place) {
                let [first, second] = [first, place].map(|place| quoted(&self.names[place]));
                refuse!("The columns \"{first}\" and \"{second}\" seem to hold the same thing. Remove or rename one.");
            }
        }
        let (mut rows, mut others) = (Vec::new(), Vec::from_iter(&lines[..self.place]));
        for row in self::rows(&lines[self.place + 1..], self.separator)? {
            if is_comment(row.line) || row.fields == self.names {
                others.push(row.line);
            } else {
                rows.push(row);
            }
        }
        // pandas and R print an index that the header leaves out.
        let is_indexed = |(row, number): (&Row<'_>, usize)| {
            row.fields.len() == self.names.len() + 1
                && [number, number + 1].iter().any(|at| row.fields[0] == at.to_string())
        };
        if b" \t".contains(&self.separator) && rows.iter().zip(0..).all(is_indexed) {
            rows.iter_mut().for_each(|row| _ = row.fields.remove(0));
        }
        let remarks = rows.split_off(rows.iter().rposition(is_data).map_or(0, |last| last + 1));
        others.extend(remarks.iter().map(|row| row.line));
        if let Some(row) = rows.iter().find(|row| row.fields.len() > self.names.len()) {
            let advice =
                if self.separator == b',' { " With decimal commas, put semicolons between the columns." } else { "" };
            let (line, found) = (row.line.number, counted(row.fields.len(), "value"));
            refuse!("Line {line} has {found}, and the header has {}.{advice}", counted(self.names.len(), "column"));
        }
        let unknown = self.unknown();
        if !unknown.is_empty() {
            let names = shortened(unknown.iter().map(|name| format!("\"{}\"", quoted(name))));
            notes.push(format!("Columns that were not used: {names}."));
        }
        Ok((rows, others))
    }

    /// A row's number in this column, if the table has the column.
    pub fn number(&self, row: &Row<'_>, column: Column, notation: Notation, what: &str) -> Result<Option<f64>> {
        let Some(place) = self.place_of(column) else { return Ok(None) };
        let is_percent = self.names[place].contains('%') && !row.field(place).contains('%');
        Ok(Some(notation.read(row.field(place), row.line.number, what)? / if is_percent { 100.0 } else { 1.0 }))
    }

    /// As these columns show it.
    pub fn notation(&self, rows: &[Row<'_>], columns: &[Column]) -> Notation {
        let places: Vec<_> = columns.iter().filter_map(|&column| self.place_of(column)).collect();
        Notation::of(rows.iter().flat_map(|row| places.iter().map(|&place| row.field(place))))
    }
}

pub fn is_comment(line: &Line) -> bool {
    let text = line.text.trim_start();
    ["# ", "##", "//"].iter().any(|mark| text.starts_with(mark))
}

/// Whether a cell says that its value is missing, also by an error such as `#DIV/0!`.
pub fn is_missing(field: &str) -> bool {
    let is_error = field.starts_with('#') && field.ends_with(['!', '?']) && !field.contains(' ');
    is_error || ["", "-", "?", "na", "n/a", "#n/a", "nan", "null"].iter().any(|mark| field.eq_ignore_ascii_case(mark))
}

/// Takes a line such as `# discount: 0.9` out of the titles and remarks. Gives its value and its line.
pub fn take_setting<'a>(others: &mut Vec<&'a Line>, wanted: Column) -> Option<(&'a str, usize)> {
    let value_in = |line: &'a Line| {
        let (name, value) = line.text.split_once([':', '=', ',', ';', '\t']).or(line.text.trim().rsplit_once(' '))?;
        let value = value.trim_matches([' ', '\t', ',', ';', '"']);
        (Column::of_setting(name) == Some(wanted) && !value.is_empty()).then_some((value, line.number))
    };
    let place = others.iter().position(|line| value_in(line).is_some())?;
    value_in(others.remove(place))
}

pub fn note_skipped(lines: &[&Line], notes: &mut Vec<String>) {
    if !lines.is_empty() {
        let each = lines.iter().map(|line| format!("line {} (\"{}\")", line.number, quoted(&line.text)));
        notes.push(format!("Skipped as a title or a remark: {}.", shortened(each)));
    }
}
