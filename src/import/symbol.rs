//! What one cell of a file holds: a character, a number or a short word.

use std::fmt;

const MAX_BYTES: usize = 16;

/// Held as its text. A number has one spelling, so `1`, `+1` and `1.0e+00` are the same symbol.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Symbol([u8; MAX_BYTES]);

impl Symbol {
    pub const BLANK: Self = {
        let mut bytes = [0; MAX_BYTES];
        bytes[0] = b' ';
        Self(bytes)
    };

    pub fn new(text: &str) -> Option<Self> {
        let mut bytes = [0; MAX_BYTES];
        bytes.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
        Some(Self(bytes))
    }

    /// A field of a spreadsheet or list, if it is blank, one character or a number.
    pub fn of_value(field: &str) -> Option<Self> {
        let field = unquoted(field);
        let mut characters = field.chars();
        match (characters.next(), characters.next()) {
            (None, _) => Some(Self::BLANK),
            (Some(character), None) => Some(character.into()),
            // "01" is two cells, and no number.
            (Some('0'), Some('0'..='9')) => None,
            _ if field.eq_ignore_ascii_case("true") => Some('1'.into()),
            _ if field.eq_ignore_ascii_case("false") => Some('0'.into()),
            _ => {
                // Adding zero turns −0 into 0.
                let number = field.replace(',', ".").replace('−', "-").parse::<f32>().ok()? + 0.0;
                Self::new(&number.to_string()).or_else(|| Self::new(&format!("{number:e}")))
            }
        }
    }

    /// As [`Self::of_value`], but one short word is a symbol too.
    pub fn of_field(field: &str) -> Option<Self> {
        let word = Some(unquoted(field)).filter(|word| !word.contains(char::is_whitespace));
        Self::of_value(field).or_else(|| Self::new(word?))
    }

    pub fn text(&self) -> &str {
        let length = self.0.iter().position(|&byte| byte == 0).unwrap_or(MAX_BYTES);
        std::str::from_utf8(&self.0[..length]).unwrap_or_default()
    }

    pub fn upper(mut self) -> Self {
        self.0.make_ascii_uppercase();
        self
    }

    pub fn number(self) -> Option<f32> {
        self.text().parse().ok().filter(|number: &f32| number.is_finite())
    }

    /// Whether it is one of these characters, which are in upper case.
    pub fn is_in(self, characters: &str) -> bool {
        let upper = self.upper();
        characters.chars().any(|character| upper == character.into())
    }
}

pub fn unquoted(field: &str) -> &str {
    field.trim().trim_matches(['"', '\'']).trim()
}

impl From<char> for Symbol {
    fn from(character: char) -> Self {
        let mut bytes = [0; MAX_BYTES];
        character.encode_utf8(&mut bytes);
        Self(bytes)
    }
}

/// Its name in a legend, which is safe to print on a terminal.
impl fmt::Display for Symbol {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.text() {
            " " => formatter.write_str("blank"),
            text if text.contains(char::is_control) => write!(formatter, "{}", text.escape_default()),
            text => formatter.write_str(text),
        }
    }
}
