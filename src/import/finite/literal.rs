//! Lists and dictionaries, as JSON has them or as Python and NumPy print them. Nothing is run.

use super::super::lines::{Line, quoted};
use crate::support::error::{Result, refuse};
use crate::support::text::whole;

const MAX_DEPTH: usize = 12;
const MAX_VALUES: usize = 1_000_000;
/// Calls that only wrap a value, such as `np.int64(3)`. Their digits are left out here.
const WRAPPERS: [&str; 11] =
    ["array", "asarray", "tensor", "list", "tuple", "c", "int", "uint", "float", "bool", "str"];

pub struct Literal {
    pub line: usize,
    pub shape: Shape,
}

pub enum Shape {
    /// A number, a name or a string, without its quotes.
    Word(String),
    List(Vec<Literal>),
    /// By key. Several assignments, such as `gamma = 0.9`, make one too.
    Dictionary(Vec<(String, Literal)>),
}

impl Literal {
    pub fn parse(lines: &[Line]) -> Result<Self> {
        let is_import = |line: &&Line| ["import ", "from "].iter().any(|word| line.text.starts_with(word));
        let mut parser = Parser { lines: lines.iter().filter(|line| !is_import(line)), rest: "", line: 1, values: 0 };
        let mut assigned = Vec::new();
        loop {
            let value = parser.value(0)?;
            match value.word() {
                Some(name) if parser.takes("=") || parser.takes("<-") => assigned.push((name.into(), parser.value(0)?)),
                None if assigned.is_empty() && parser.is_at_end() => return Ok(value),
                _ => return parser.complain(),
            }
            parser.takes(";");
            if parser.is_at_end() {
                return Ok(Self { line: 1, shape: Shape::Dictionary(assigned) });
            }
        }
    }

    pub fn word(&self) -> Option<&str> {
        if let Shape::Word(word) = &self.shape { Some(word) } else { None }
    }

    pub fn list(&self) -> Option<&[Self]> {
        if let Shape::List(list) = &self.shape { Some(list) } else { None }
    }

    pub fn fields(&self) -> &[(String, Self)] {
        if let Shape::Dictionary(fields) = &self.shape { fields } else { &[] }
    }

    /// A dictionary's values with their keys, or a list's with their places.
    pub fn entries(&self) -> Vec<(String, &Self)> {
        let listed =
            self.list().unwrap_or_default().iter().enumerate().map(|(place, value)| (place.to_string(), value));
        listed.chain(self.fields().iter().map(|(key, value)| (key.clone(), value))).collect()
    }

    /// A word, or a tuple of words such as a cell's `(0, 1)`.
    pub fn name(&self) -> Option<String> {
        let parts = || self.list()?.iter().map(Self::word).collect::<Option<Vec<_>>>();
        self.word().map(Into::into).or_else(|| Some(format!("({})", parts()?.join(", "))))
    }
}

struct Parser<'a, L> {
    lines: L,
    /// Of the present line.
    rest: &'a str,
    line: usize,
    values: usize,
}

impl<'a, L: Iterator<Item = &'a Line>> Parser<'a, L> {
    /// Also moves past blanks and comments.
    fn is_at_end(&mut self) -> bool {
        loop {
            self.rest = self.rest.trim_start();
            if !self.rest.is_empty() && !self.rest.starts_with('#') {
                return false;
            }
            self.rest = "";
            let Some(next) = self.lines.next() else { return true };
            (self.rest, self.line) = (&next.text, next.number);
        }
    }

    fn takes(&mut self, mark: &str) -> bool {
        !self.is_at_end() && self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn complain<T>(&mut self) -> Result<T> {
        if self.is_at_end() {
            refuse!("The text ends before its brackets are closed. Part of it may be missing.");
        }
        refuse!(
            "Line {} cannot be read from \"{}\" on. Only values can be read, and no code.",
            self.line,
            quoted(self.rest)
        )
    }

    fn value(&mut self, depth: usize) -> Result<Literal> {
        self.values += 1;
        if self.values > MAX_VALUES {
            refuse!("The file lists more values than the limit of {}.", whole(MAX_VALUES));
        }
        if depth > MAX_DEPTH || self.is_at_end() {
            return self.complain();
        }
        let line = self.line;
        let shape = if self.takes("[") {
            Shape::List(self.list("]", depth)?)
        } else if self.takes("(") {
            Shape::List(self.list(")", depth)?)
        } else if self.takes("{") {
            Shape::Dictionary(self.dictionary(depth)?)
        } else if self.rest.starts_with(['"', '\'']) {
            let (quote, inside) = self.rest.split_at(1);
            let Some((word, rest)) = inside.split_once(quote) else { return self.complain() };
            self.rest = rest;
            Shape::Word(word.into())
        } else {
            self.word_or_call(depth)?
        };
        Ok(Literal { line, shape })
    }

    fn word_or_call(&mut self, depth: usize) -> Result<Shape> {
        let length = self.rest.find(|mark: char| !mark.is_alphanumeric() && !"._+-−/%".contains(mark));
        let (word, rest) = self.rest.split_at(length.unwrap_or(self.rest.len()));
        let function = word.rsplit('.').next().unwrap_or(word).trim_end_matches(|mark: char| !mark.is_alphabetic());
        if word.is_empty() || (rest.starts_with('(') && !WRAPPERS.contains(&function)) {
            return self.complain();
        }
        self.rest = rest;
        let Some(arguments) = rest.strip_prefix('(') else { return Ok(Shape::Word(word.into())) };
        self.rest = arguments;
        let mut arguments = self.list(")", depth)?;
        Ok(if arguments.len() == 1 { arguments.remove(0).shape } else { Shape::List(arguments) })
    }

    /// NumPy prints no commas, so they are optional.
    fn list(&mut self, closer: &str, depth: usize) -> Result<Vec<Literal>> {
        let mut list = Vec::new();
        while !self.takes(closer) {
            let value = self.value(depth + 1)?;
            if value.word() == Some("dtype") && self.takes("=") {
                self.value(depth + 1)?;
            } else {
                list.push(value);
            }
            self.takes(",");
        }
        Ok(list)
    }

    fn dictionary(&mut self, depth: usize) -> Result<Vec<(String, Literal)>> {
        let mut fields = Vec::new();
        while !self.takes("}") {
            let Some(key) = self.value(depth + 1)?.name().filter(|_| self.takes(":")) else { return self.complain() };
            fields.push((key, self.value(depth + 1)?));
            self.takes(",");
        }
        Ok(fields)
    }
}
