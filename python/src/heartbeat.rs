//! How long work, which runs without the GIL, shows its progress and hears of Ctrl+C.

use std::time::{Duration, Instant};

use pyo3::prelude::*;

const INTERVAL: Duration = Duration::from_millis(50);

pub struct Heartbeat {
    /// Is given the number of finished episodes. It stops the work by raising.
    listener: Option<Py<PyAny>>,
    latest: Instant,
}

impl Heartbeat {
    pub fn new(listener: Option<Py<PyAny>>) -> Self {
        Self { listener, latest: Instant::now() }
    }

    /// Due between slices of work. It takes the GIL only now and then.
    pub fn beat(&mut self, episodes: usize) -> PyResult<()> {
        if self.latest.elapsed() < INTERVAL {
            return Ok(());
        }
        let heard = Python::attach(|py| {
            py.check_signals()?;
            self.listener.as_ref().map_or(Ok(()), |listener| listener.call1(py, (episodes,)).map(drop))
        });
        self.latest = Instant::now();
        heard
    }
}
