//! The true values that an agent's Q is compared with, worked out once something needs them.

use std::rc::Rc;

use crate::experiment::Experiment;
use crate::optimum::Values;
use crate::space::State;
use crate::support::work::{Anytime, Meter};

/// Only for a world that has an optimum.
pub struct Truth {
    search: Anytime<Option<Rc<Values>>>,
    horizon: usize,
    probes: Rc<[State]>,
    /// Where V* is not known exactly: for each probe so far, lower bounds on it by steps to go.
    lower_bounds: Vec<Vec<f64>>,
}

impl Truth {
    /// They are in the units of that phase's agent.
    pub fn new(experiment: &Experiment, phase: usize, probes: Rc<[State]>) -> Self {
        let horizon = experiment.horizon();
        Self {
            search: Values::start_measuring(
                experiment.rescaling(phase).world(experiment.phase(phase).world()),
                horizon,
            ),
            horizon,
            probes,
            lower_bounds: Vec::new(),
        }
    }

    /// `None` until they are worked out.
    pub fn values(&self) -> Option<Rc<Values>> {
        self.search.latest().clone()
    }

    /// Does one slice of work. Returns false once everything is ready.
    pub fn advance(&mut self) -> bool {
        if self.search.advance() {
            return true;
        }
        let Some(values) = self.values().filter(|values| !values.is_exact()) else { return false };
        let done = self.lower_bounds.len();
        let meter = Meter::default();
        meter.refill();
        for &probe in self.probes[done..].iter().take_while(|_| !meter.is_empty()) {
            let totals = values.at_least(probe, self.horizon);
            meter.charge(totals.len() * values.cost());
            self.lower_bounds.push(totals);
        }
        self.lower_bounds.len() > done
    }

    /// V* at each probe with this many steps to go, or a lower bound on it.
    pub fn at_probes(&self, steps: usize) -> Vec<f64> {
        match self.values().filter(|values| values.is_exact()) {
            Some(values) => self.probes.iter().map(|&probe| values.at_most(probe, steps)).collect(),
            None => self.lower_bounds.iter().map(|totals| totals[steps.min(totals.len()) - 1]).collect(),
        }
    }
}
