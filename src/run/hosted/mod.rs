//! A run inside another program, which may supply the metric, or act as the agent. The JavaScript API wraps it.

mod seat;
#[cfg(test)]
mod tests;

use std::cell::OnceCell;
use std::rc::Rc;

use super::{Report, Run, Step};
use crate::agent::ucrl_fa::params::ORACLE;
use crate::error::{Result, refuse};
use crate::experiment::Experiment;
use crate::metric::{Distance, Plugged};
use crate::optimum::Optimum;
use crate::space::State;

pub use seat::Seat;

pub struct Hosted {
    run: Run,
    /// Kept, since a program may ask for a report after every episode.
    optimum: OnceCell<Optimum>,
}

impl Hosted {
    /// The experiment's agent, under `distance` if that is given.
    pub fn new(experiment: &Experiment, distance: Option<Distance>) -> Result<Self> {
        if distance.is_some() && experiment.agent_settings().is(&ORACLE, "regression") {
            refuse!("The oracle \"regression\" lays its grid by a known norm, so it cannot take a metric of your own.");
        }
        let run = Run::assemble(experiment, plug(experiment, distance), |given| experiment.agent_with(given));
        Ok(Self { run, optimum: OnceCell::new() })
    }

    /// A run that takes whichever action was last chosen from the seat.
    pub fn steered(experiment: &Experiment, distance: Option<Distance>) -> Result<(Self, Seat)> {
        let experiment = experiment.without_agent()?;
        let mut seat = None;
        let run = Run::assemble(&experiment, plug(&experiment, distance), |given| {
            seat.insert(Seat::new(given, experiment.episodes())).agent()
        });
        Ok((Self { run, optimum: OnceCell::new() }, seat.expect("assembling builds the agent")))
    }

    pub fn step(&mut self) -> Result<Option<Step>> {
        self.run.step()
    }

    /// Takes steps until there have been this many, or the run has ended.
    pub fn run_to(&mut self, steps: usize) -> Result<()> {
        while self.steps() < steps && !self.run.is_finished() {
            self.run.advance(steps)?;
        }
        Ok(())
    }

    pub fn steps(&self) -> usize {
        self.run.history.len()
    }

    /// Where the next step begins.
    pub fn state(&self) -> State {
        self.run.now.state
    }

    /// Where the latest step led, which differs from [`Self::state`] at an episode's end.
    pub fn arrival(&self) -> State {
        self.steps().checked_sub(1).map_or(self.state(), |latest| self.run.history.experience(latest).next)
    }

    /// Fails once the metric has, which may be in a question from the seat.
    pub fn check(&self) -> Result<()> {
        self.run.check_metric()
    }

    pub fn report(&self) -> Report {
        let Run { experiment, history, .. } = &self.run;
        Report::new(experiment, history, *self.optimum.get_or_init(|| experiment.optimum()))
    }

    pub fn run(&self) -> &Run {
        &self.run
    }
}

fn plug(experiment: &Experiment, distance: Option<Distance>) -> Option<Rc<Plugged>> {
    distance.map(|distance| Plugged::new(distance, experiment.world().clone()))
}
