//! One of our worlds, stepped from Python.

use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use resvg::{tiny_skia, usvg};
use serde_json::json;
use sightline::{Env, Observation, Recorder, TableEntry};

use crate::error::refused;
use crate::experiment::Experiment;
use crate::step::{action_in, ends};

/// The longer side of a picture, in pixels.
const SIDE: f64 = 480.0;

#[pyclass(module = "sightline._core")]
#[derive(Clone)]
pub struct Environment {
    env: Env,
    horizon: usize,
    recorder: Option<Recorder>,
    /// Whether an observation is the camera's picture.
    shows_pictures: bool,
}

type Stepped<'py> = (Py<PyAny>, f64, bool, bool, Bound<'py, PyDict>);

#[pymethods]
impl Environment {
    #[new]
    fn new(experiment: &Experiment) -> PyResult<Self> {
        let env = Env::new(&experiment.0.without_agent().map_err(refused)?);
        Ok(Self { env, horizon: experiment.0.horizon(), recorder: None, shows_pictures: false })
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone()
    }

    fn is_noisy(&self) -> bool {
        self.env.is_noisy()
    }

    fn reward_range(&self) -> (f64, f64) {
        self.env.reward_range().into()
    }

    /// From now on, observations are pictures. Gives the least and the most of each number, or `None` without a camera.
    fn show_pictures(&mut self) -> Option<Vec<[f64; 2]>> {
        let ranges = self.env.picture_range()?.repeat(self.env.picture()?.len());
        self.shows_pictures = true;
        Some(ranges)
    }

    fn spaces(&self) -> String {
        json!(self.env.spaces()).to_string()
    }

    /// By state and action, as in Gymnasium's `env.P`. `None` unless the states are listed.
    fn table(&self) -> Option<Vec<Vec<Vec<TableEntry>>>> {
        let mut table = self.env.table()?;
        table.iter_mut().flatten().flatten().for_each(|entry| entry.3 = ends(entry.3, 1, self.horizon).0);
        Some(table)
    }

    fn reset(&mut self, py: Python<'_>, seed: Option<u32>) -> PyResult<Py<PyAny>> {
        if let Some(seed) = seed {
            self.env.reseed(seed);
        }
        self.env.reset();
        self.observation(py)
    }

    fn step<'py>(&mut self, py: Python<'py>, action: &Bound<'py, PyAny>) -> PyResult<Stepped<'py>> {
        let action = self.env.action(action_in(action)?).map_err(refused)?;
        let taken = self.env.step(action).map_err(refused)?;
        if let Some(recorder) = &mut self.recorder {
            recorder.follow(&self.env);
        }
        let (terminated, truncated) = ends(taken.is_terminal, taken.step + 1, self.horizon);
        Ok((self.observation(py)?, taken.reward, terminated, truncated, PyDict::new(py)))
    }

    fn render<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let picture = usvg::Tree::from_str(&self.env.svg(SIDE), &usvg::Options::default(), &usvg::Resolvers::default())
            .map_err(refused)?;
        let (width, height) = picture.size().to_int_size().dimensions();
        let mut pixels = tiny_skia::Pixmap::new(width, height).expect("a picture is not empty");
        pixels.fill(tiny_skia::Color::WHITE);
        resvg::render(&picture, tiny_skia::Transform::identity(), &mut pixels.as_mut());
        let colours = pixels.pixels().iter().flat_map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]);
        PyArray1::from_iter(py, colours).reshape([height as usize, width as usize, 3])
    }

    fn start_recording(&mut self) -> PyResult<()> {
        self.recorder = Some(Recorder::begin(&mut self.env).map_err(refused)?);
        Ok(())
    }

    /// The experiment that the finished episodes are measured in, their tally, their actions, and the seed of their noise.
    fn recording<'py>(&self, py: Python<'py>) -> PyResult<(Experiment, String, Bound<'py, PyArray1<f64>>, u32)> {
        let recorder = self.recorder.as_ref().ok_or_else(|| refused("Nothing is being recorded."))?;
        let recording = recorder.recording(&self.env).map_err(refused)?;
        Ok((
            Experiment(recording.experiment),
            json!(recording.tally).to_string(),
            PyArray1::from_vec(py, recording.actions),
            recording.seed,
        ))
    }
}

impl Environment {
    fn observation(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        if let Some(picture) = self.shows_pictures.then(|| self.env.picture()).flatten() {
            return Ok(PyArray1::from_vec(py, picture.concat()).into_any().unbind());
        }
        match self.env.observation() {
            Observation::Number(number) => number.into_py_any(py),
            Observation::Point(coordinates) => Ok(PyArray1::from_slice(py, &coordinates).into_any().unbind()),
        }
    }
}
