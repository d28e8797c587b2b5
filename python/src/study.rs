//! Studies, some of whose entries may be played by Python.

use pyo3::prelude::*;
use serde_json::json;
use sightline::{plot, study};

use crate::error::refused;
use crate::experiment::{Experiment, report_of};

#[pyclass(frozen, module = "sightline._core")]
pub struct Study(study::Study);

#[pymethods]
impl Study {
    /// `external_entries` are the places of the entries that have an agent or a metric from Python.
    #[new]
    fn new(py: Python<'_>, text: &str, external_entries: Vec<usize>) -> PyResult<Self> {
        py.detach(|| study::Study::from_text(text))
            .map(|study| Self(study.with_external_entries(external_entries)))
            .map_err(refused)
    }

    fn runs(&self) -> Vec<usize> {
        self.0.runs()
    }

    #[getter]
    fn entries(&self) -> usize {
        self.0.shape()[0]
    }

    /// The entries times the points of the sweeps. The runs with a lower number are those of the first seed.
    #[getter]
    fn rows(&self) -> usize {
        self.0.shape()[0] * self.0.shape()[1]
    }

    fn link(&self) -> String {
        self.0.to_link()
    }

    fn experiment(&self, run: usize) -> PyResult<Experiment> {
        self.0.experiment(run).map(Experiment).ok_or_else(|| refused(format!("The study has no run {run}.")))
    }

    /// As JSON.
    fn outcome(
        &self,
        py: Python<'_>,
        run: usize,
        tally: &str,
        stopped: Option<String>,
        listener: Option<Py<PyAny>>,
    ) -> PyResult<String> {
        let Experiment(experiment) = self.experiment(run)?;
        let report = py.detach(|| report_of(&experiment, tally, listener))?;
        Ok(json!(study::Outcome::new(run, report, stopped)).to_string())
    }
}

#[pyclass(frozen, module = "sightline._core")]
pub struct Results(study::Results);

#[pymethods]
impl Results {
    #[new]
    fn new(study: &Study, outcomes: Vec<String>, measure: Option<&str>) -> PyResult<Self> {
        let mut results = study::Results::new(study.0.clone());
        measure.into_iter().try_for_each(|measure| results.rank_by(measure)).map_err(refused)?;
        for outcome in outcomes {
            results.add(serde_json::from_str(&outcome).map_err(refused)?).map_err(refused)?;
        }
        Ok(Self(results))
    }

    fn missing(&self) -> Vec<usize> {
        self.0.missing()
    }

    fn rows(&self) -> String {
        json!(self.0.rows()).to_string()
    }

    fn standings(&self, py: Python<'_>, point: usize) -> String {
        py.detach(|| json!(self.0.standings(point)).to_string())
    }

    /// Each point is an episode, counted from 0, the mean, and half of its interval.
    fn mean_curve(&self, py: Python<'_>, row: usize, name: &str) -> PyResult<Vec<(usize, f64, f64)>> {
        let points = py.detach(|| self.0.mean_curve(row, name)).map_err(refused)?;
        Ok(points.into_iter().map(|(done, point)| (done - 1, point.mean, point.error.unwrap_or(f64::NAN))).collect())
    }

    fn markdown(&self) -> String {
        self.0.markdown()
    }

    fn runs_csv(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.runs_csv())
    }

    fn episodes_csv(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.episodes_csv())
    }

    fn plots(&self, py: Python<'_>, log_log: bool) -> Vec<(String, String)> {
        py.detach(|| plot::of_study(&self.0, log_log).map(|plot| (plot.name, plot.svg)).collect())
    }
}
