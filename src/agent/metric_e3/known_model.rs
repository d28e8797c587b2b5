//! The two generative models that are patched together from what is known.
//!
//! |         | known pair                  | unknown pair      | z               |
//! |---------|-----------------------------|-------------------|-----------------|
//! | exploit | the model's move and reward | pays 0, goes to z | pays 0 for ever |
//! | explore | the model's move, reward 0  | pays 1, goes to z | pays 1 for ever |

use std::cell::RefCell;
use std::rc::Rc;

use super::model::{self, LocalModel};
use crate::agent::Equipment;
use crate::metric::PairMetric;
use crate::param::Settings;
use crate::random::{Random, Stream};
use crate::space::{Action, Experience, Outcome, State};
use crate::work::Meter;

/// Work units for one prediction, apart from its distances.
const COST: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    Explore,
    Exploit,
}

struct Shared {
    local: RefCell<Box<dyn LocalModel>>,
    metric: Rc<PairMetric>,
    actions: usize,
    stride: f64,
    meter: Meter,
}

/// The agent's side of its local model: it can add to it, and hand out models frozen in time.
pub struct Knowledge {
    shared: Rc<Shared>,
    planner_stream: Random,
}

impl Knowledge {
    pub fn new(settings: &Settings, given: Equipment) -> Self {
        let planner_stream = Random::new(given.seed, Stream::Planner);
        let shared = Shared {
            metric: given.metric.clone(),
            actions: given.space.actions(),
            stride: given.space.stride,
            meter: given.meter.clone(),
            local: RefCell::new(model::build(settings, given)),
        };
        Self { shared: Rc::new(shared), planner_stream }
    }

    pub fn actions(&self) -> usize {
        self.shared.actions
    }

    pub fn epoch(&self) -> usize {
        self.shared.local.borrow().epoch()
    }

    pub fn look(&mut self, state: State) {
        self.shared.local.borrow_mut().look(state);
    }

    pub fn record(&mut self, experience: &Experience) {
        self.shared.local.borrow_mut().record(experience);
    }

    pub fn knows(&self, state: State, action: Action, epoch: usize) -> bool {
        self.shared.local.borrow_mut().knows(state, action, epoch)
    }

    pub fn knows_any(&self, state: State, epoch: usize) -> bool {
        (0..self.actions()).any(|action| self.knows(state, action, epoch))
    }

    pub fn model(&mut self, aim: Aim) -> KnownModel {
        KnownModel { shared: self.shared.clone(), epoch: self.epoch(), aim, random: self.planner_stream.fork() }
    }
}

/// All that a planner is given: a generative model, and the metric.
pub struct KnownModel {
    shared: Rc<Shared>,
    epoch: usize,
    aim: Aim,
    random: Random,
}

impl KnownModel {
    /// Draws an outcome. `None` is the move to z, which pays [`Self::absorbing_reward`] from this step on.
    pub fn sample(&mut self, state: State, action: Action) -> Option<Outcome> {
        self.shared.meter.charge(COST);
        let outcome = self.shared.local.borrow_mut().predict(state, action, self.epoch, &mut self.random)?;
        Some(if self.aim == Aim::Explore { Outcome { reward: 0.0, ..outcome } } else { outcome })
    }

    pub fn absorbing_reward(&self) -> f64 {
        if self.aim == Aim::Explore { 1.0 } else { 0.0 }
    }

    pub fn actions(&self) -> usize {
        self.shared.actions
    }

    pub fn stride(&self) -> f64 {
        self.shared.stride
    }

    pub fn metric(&self) -> &PairMetric {
        &self.shared.metric
    }

    pub fn meter(&self) -> &Meter {
        &self.shared.meter
    }
}
