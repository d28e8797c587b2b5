//! A step in Python's terms.

use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;

/// An action is a number, or an array of one number.
pub fn action_in(chosen: &Bound<'_, PyAny>) -> PyResult<f64> {
    let number = chosen.extract().or_else(|_| chosen.call_method0(intern!(chosen.py(), "item"))?.extract());
    number.map_err(|_: PyErr| PyTypeError::new_err(format!("An action must be a number, and not {chosen:?}.")))
}

/// Gymnasium's `terminated` and `truncated`, after so many steps of an episode.
pub fn ends(is_terminal: bool, steps: usize, horizon: usize) -> (bool, bool) {
    // Gymnasium's checker refuses an episode that is cut short after one step. A pull of an arm ends by itself.
    let is_single_step = horizon == 1;
    (is_terminal || is_single_step, steps == horizon && !is_single_step)
}
