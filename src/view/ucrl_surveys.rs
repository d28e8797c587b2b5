//! The measurements behind the theorems of the UCRL-FA paper.

use crate::cover::{Growth, Net};
use crate::edition::{COMPLETE, Complete};
use crate::experiment::Experiment;
use crate::optimum::reachable;
use crate::run::{History, Novelty};
use crate::theory::ucrl_fa::{Guarantee, Method, Steepness};
use crate::work::Anytime;

pub struct UcrlSurveys {
    _not_in_lean: Complete,
    pub guarantee: Guarantee,
    /// For Algorithm 1, the S of its theorem.
    count: Option<Anytime<Option<usize>>>,
    /// These are for the oracles that Theorem 3 is about.
    steepness: Option<Anytime<Steepness>>,
    pub growth: Option<Anytime<Growth>>,
    pub novelty: Option<Novelty>,
}

impl UcrlSurveys {
    /// `None` for other agents.
    pub fn new(experiment: &Experiment) -> Option<Self> {
        let _not_in_lean = COMPLETE?;
        let guarantee = experiment.guarantee()?;
        let world = experiment.world();
        let horizon = experiment.horizon();
        let has_cones = guarantee.cones().is_some();
        let metric = |meter| experiment.build_metric(meter);
        Some(Self {
            _not_in_lean,
            count: (guarantee.method == Method::Table).then(|| reachable::count(world.clone(), horizon)),
            steepness: has_cones.then(|| Steepness::survey(world.clone(), horizon, metric)),
            growth: has_cones.then(|| Growth::survey(world.ground(), metric)),
            novelty: (has_cones && !guarantee.is_noisy && !guarantee.nets.is_empty()).then(|| Novelty::new(experiment)),
            guarantee,
        })
    }

    /// Takes over what was measured of the same world, metric and horizon.
    pub fn inherit(&mut self, earlier: Self) {
        self.steepness = self.steepness.take().map(|fresh| earlier.steepness.unwrap_or(fresh));
        self.growth = self.growth.take().map(|fresh| earlier.growth.unwrap_or(fresh));
    }

    /// Does one slice of work. Returns false if none was due.
    pub fn advance(&mut self, history: &History) -> bool {
        self.novelty.as_mut().is_some_and(|novelty| novelty.advance(history))
            || self.count.as_mut().is_some_and(Anytime::advance)
            || self.growth.as_mut().is_some_and(Anytime::advance)
            || self.steepness.as_mut().is_some_and(Anytime::advance)
    }

    pub fn states(&self) -> Option<usize> {
        *self.count.as_ref()?.latest()
    }

    pub fn has_measured_steepness(&self) -> bool {
        self.steepness.as_ref().is_some_and(Anytime::is_done)
    }

    pub fn steepness(&self) -> Steepness {
        self.steepness.as_ref().map(|survey| survey.latest().clone()).unwrap_or_default()
    }

    pub fn dimension(&self) -> Option<f64> {
        self.growth.as_ref()?.latest().dimension
    }

    /// The net that gives Theorem 3 its best figure after this many episodes.
    pub fn best_net(&self, episodes: usize) -> Option<Net> {
        Some(self.guarantee.theorem_3(self.guarantee.slope(&self.steepness())?, episodes.max(1))?.1)
    }
}
