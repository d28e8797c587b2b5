//! A run inside another program, which may supply the metric, or act as the agent. The JavaScript and Python APIs wrap it.

mod remote_agent;
#[cfg(test)]
mod tests;

use std::cell::OnceCell;

use super::Run;
use super::plugins::Plugins;
use super::report::{Report, Tally};
use super::trace::Step;
use crate::agent::MetricAndFeatures;
use crate::experiment::Experiment;
use crate::metric::{CheckedMetric, Distance};
use crate::optimum::Optimum;
use crate::space::State;
use crate::support::error::Result;

use remote_agent::Measures;
pub use remote_agent::RemoteAgent;

pub struct HostedRun {
    run: Run,
    /// Kept, since a program may ask for a report after every episode.
    optima: OnceCell<Vec<Optimum>>,
    /// What a remote agent measures with, which follows the changes.
    measures: Option<Measures>,
}

impl HostedRun {
    /// The experiment's agent, under `distance` if that is given.
    pub fn new(experiment: &Experiment, distance: Option<Distance>) -> Result<Self> {
        Ok(Self {
            run: Run::with_plugins(experiment, plugins(experiment, distance))?,
            optima: OnceCell::new(),
            measures: None,
        })
    }

    /// A run that takes whichever action was last chosen through the remote agent.
    pub fn steered(experiment: &Experiment, distance: Option<Distance>) -> Result<(Self, RemoteAgent)> {
        let mut remote = None;
        let plugins = plugins(experiment, distance).agent(|context| remote.insert(RemoteAgent::new(context)).agent());
        let run = Run::with_plugins(experiment, plugins)?;
        let remote = remote.expect("a new run has made its agent");
        Ok((Self { run, optima: OnceCell::new(), measures: Some(remote.measures.clone()) }, remote))
    }

    pub fn step(&mut self) -> Result<Option<Step>> {
        self.run.step()
    }

    fn update_measures(&self) {
        if let Some(measures) = self.measures.as_ref().filter(|_| self.run.phase > 0) {
            measures.replace(MetricAndFeatures::new(self.run.metric.clone(), self.run.world.clone()));
        }
    }

    /// Takes steps until there have been this many, or the run has ended.
    pub fn run_to(&mut self, steps: usize) -> Result<()> {
        while self.steps() < steps && !self.run.is_finished() {
            self.run.advance(steps)?;
        }
        Ok(())
    }

    /// Does one short slice of work toward the end.
    pub fn advance(&mut self) -> Result<()> {
        self.run.advance(usize::MAX)
    }

    pub fn episodes_done(&self) -> usize {
        self.run.history.returns.len()
    }

    pub fn tally(&self) -> Tally {
        Tally::new(&self.run.experiment, &self.run.history)
    }

    /// What the agent assumes that chance would break, for a host whose world may have chance that it has not declared.
    pub fn assumption_of_no_chance(&self) -> Option<String> {
        self.run.experiment.assumption_of_no_chance().map(|diagnosis| diagnosis.cause)
    }

    pub fn steps(&self) -> usize {
        self.run.history.len()
    }

    /// Where the next step begins. Only now does a remote agent meet a change, so that it is told of the step before
    /// in that step's own terms.
    pub fn state(&self) -> State {
        self.update_measures();
        self.run.now.state
    }

    /// Where the latest step led, which differs from [`Self::state`] at an episode's end.
    pub fn arrival(&self) -> State {
        self.steps().checked_sub(1).map_or(self.run.now.state, |latest| self.run.history.experience(latest).next)
    }

    /// Fails once the metric has, which may be in a question from the remote agent.
    pub fn check(&self) -> Result<()> {
        self.run.metric.check()
    }

    pub fn report(&self) -> Report {
        let Run { experiment, history, .. } = &self.run;
        Report::new(experiment, history, self.optima.get_or_init(|| experiment.optima_by(Experiment::optimum)))
    }

    pub fn run(&self) -> &Run {
        &self.run
    }
}

fn plugins<'a>(experiment: &Experiment, distance: Option<Distance>) -> Plugins<'a> {
    match distance {
        Some(distance) => Plugins::default().metric(CheckedMetric::new(distance, experiment.world().clone())),
        None => Plugins::default(),
    }
}
