//! The search for a run's optimum, on other cores while the run goes on.

use std::thread::{self, JoinHandle};

use super::{Advice, Report, Run};
use crate::experiment::Experiment;
use crate::optimum::Findings;
use crate::support::cores::with_cores;

/// It gives the same figures as [`Run::report_with_advice`], sooner.
pub struct EarlySearch(JoinHandle<Vec<Findings>>);

impl EarlySearch {
    /// Uses up to this many cores.
    pub fn begin(experiment: &Experiment, cores: usize) -> Self {
        let experiment = experiment.clone();
        Self(thread::spawn(move || with_cores(cores, || experiment.optima_by(|phase| phase.search_optimum().finish()))))
    }

    /// Waits for the search. The run must be of the same experiment.
    pub fn report_with_advice(self, run: &Run) -> (Report, Option<Advice>) {
        run.report_and_advice_given(&self.0.join().expect("the search does not panic"))
    }
}
