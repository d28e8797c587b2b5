//! Errors on their way to Python.

use std::fmt::Display;
use std::sync::{Arc, Mutex};

use pyo3::PyErr;
use pyo3::exceptions::PyValueError;

pub fn refused(why: impl Display) -> PyErr {
    PyValueError::new_err(why.to_string())
}

/// The first exception of code that the core calls. The core itself keeps only a message. Clones share it.
#[derive(Clone, Default)]
pub struct Raised(Arc<Mutex<Option<PyErr>>>);

impl Raised {
    /// Returns the exception's message.
    pub fn keep(&self, error: PyErr) -> String {
        let message = error.to_string();
        self.0.lock().expect("no thread panics with the lock").get_or_insert(error);
        message
    }

    pub fn has_happened(&self) -> bool {
        self.0.lock().expect("no thread panics with the lock").is_some()
    }

    pub fn take(&self) -> Option<PyErr> {
        self.0.lock().expect("no thread panics with the lock").take()
    }
}
