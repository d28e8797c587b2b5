//! The one error type: a sentence for the user.

use std::fmt;

/// Why an experiment was refused, or why a run had to stop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    message: String,
    /// Whether each part of the experiment is valid alone, and they only fail to suit each other.
    pub(crate) is_mismatch: bool,
}

/// A result whose error is a sentence for the user.
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// The message should be a whole sentence that names the cause.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), is_mismatch: false }
    }

    pub(crate) fn prefixed(self, words: &str) -> Self {
        Self { message: format!("{words}{}", self.message), ..self }
    }

    pub(crate) fn mismatch(message: String) -> Self {
        Self { message, is_mismatch: true }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Returns early with a formatted [`Error`].
macro_rules! refuse {
    ($($message:tt)*) => { return Err($crate::support::error::Error::new(format!($($message)*))) };
}
pub(crate) use refuse;
