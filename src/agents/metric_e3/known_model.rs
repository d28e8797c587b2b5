//! The two generative models that are patched together from what is known.
//!
//! |         | known pair                  | unknown pair      | z               |
//! |---------|-----------------------------|-------------------|-----------------|
//! | exploit | the model's move and reward | pays 0, goes to z | pays 0 for ever |
//! | explore | the model's move, reward 0  | pays 1, goes to z | pays 1 for ever |
//!
//! The paper fails at an unknown pair, and goes to z when the *next* state has no known action. We go to z at every
//! unknown pair, or else an untried action beside a tried one would never be explored.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::model::{self, LocalModel};
use crate::agent::exploration::Calls;
use crate::agent::{AgentContext, Forecast};
use crate::metric::PairMetric;
use crate::param::Settings;
use crate::plan::{BoxedSimulator, Simulator};
use crate::space::{Action, Experience, Outcome, Space, State};
use crate::support::memory::{Account, Purpose};
use crate::support::random::Random;
use crate::support::work::Meter;

/// Work units for one prediction, apart from its distances.
const COST: usize = 8;

const EXPERIENCES: Purpose =
    Purpose { name: "the agent's experiences", remedy: "fewer episodes, or agent.keep_learning off" };

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    Explore,
    Exploit,
}

/// The local model. The agent adds to it, and each [`KnownModel`] reads it at a fixed epoch.
pub struct Knowledge {
    local: RefCell<Box<dyn LocalModel>>,
    metric: Rc<PairMetric>,
    pub space: Space,
    pub meter: Meter,
    memory: Account,
    seed: u32,
    questions: Cell<u64>,
    predictions: Cell<u64>,
    /// The distances that the agent measured itself, as against its planner.
    own_distances: Cell<u64>,
}

impl Knowledge {
    pub fn new(settings: &Settings, context: AgentContext) -> Rc<Self> {
        Rc::new(Self {
            metric: context.metric.clone(),
            space: context.space.clone(),
            meter: context.meter.clone(),
            memory: context.meter.memory.account(EXPERIENCES),
            seed: context.seed,
            questions: Cell::new(0),
            predictions: Cell::new(0),
            own_distances: Cell::new(0),
            local: RefCell::new(model::build(settings, context)),
        })
    }

    /// Calls the local model, and counts the distances that it measures as the agent's own.
    fn consult<T>(&self, question: impl FnOnce(&mut dyn LocalModel) -> T) -> T {
        let before = self.metric.calls();
        let answer = question(self.local.borrow_mut().as_mut());
        self.own_distances.set(self.own_distances.get() + self.metric.calls() - before);
        answer
    }

    pub fn epoch(&self) -> usize {
        self.local.borrow().epoch()
    }

    pub fn learns_by_looking(&self) -> bool {
        self.local.borrow().learns_by_looking()
    }

    pub fn look(&self, state: State) {
        self.consult(|local| local.look(state));
    }

    pub fn record(&self, experience: &Experience) {
        self.consult(|local| local.record(experience));
        self.memory.set(self.local.borrow().bytes());
    }

    pub fn pass_step(&self) {
        self.local.borrow_mut().pass_step();
    }

    pub fn familiarity(&self, state: State, action: Action, epoch: usize) -> f64 {
        self.consult(|local| local.familiarity(state, action, epoch))
    }

    pub fn knows(&self, state: State, action: Action, epoch: usize) -> bool {
        self.familiarity(state, action, epoch) == 1.0
    }

    pub fn knows_any(&self, state: State, epoch: usize) -> bool {
        let distinct = if self.learns_by_looking() { 1 } else { self.space.actions() };
        (0..distinct).any(|action| self.knows(state, action, epoch))
    }

    pub fn is_surprised(&self, experience: &Experience, epoch: usize) -> bool {
        self.consult(|local| local.is_surprised(experience, epoch))
    }

    pub fn forecast(&self, state: State, action: Action) -> Option<Forecast> {
        self.consult(|local| local.forecast(state, action))
    }

    /// The counts so far. The number of plans and the size of the largest are left for the caller to fill in.
    pub fn calls(&self) -> Calls {
        Calls {
            metric: self.own_distances.get(),
            model: self.predictions.get(),
            planner_questions: self.questions.get(),
            planner_metric: self.metric.calls() - self.own_distances.get(),
            ..Calls::default()
        }
    }

    /// A model frozen at what is known now. Its random stream depends only on the seed, `time` and the aim, so that a
    /// plan can be made again later exactly as it was.
    pub fn model(self: &Rc<Self>, aim: Aim, time: usize) -> BoxedSimulator {
        let random = Random::for_plan(self.seed, 2 * time as u64 + aim as u64);
        Box::new(KnownModel { knowledge: self.clone(), epoch: self.epoch(), aim, random })
    }
}

struct KnownModel {
    knowledge: Rc<Knowledge>,
    epoch: usize,
    aim: Aim,
    random: Random,
}

impl Simulator for KnownModel {
    fn sample(&mut self, state: State, action: Action) -> Option<Outcome> {
        let Knowledge { local, meter, questions, predictions, .. } = &*self.knowledge;
        meter.charge(COST);
        questions.set(questions.get() + 1);
        // The pair is unknown if there is no prediction. Returning `None` is the move to z.
        let outcome = local.borrow_mut().predict(state, action, self.epoch, &mut self.random)?;
        predictions.set(predictions.get() + 1);
        Some(if self.aim == Aim::Explore { Outcome { reward: 0.0, ..outcome } } else { outcome })
    }

    fn sample_each(&mut self, state: State, actions: &[Action], outcomes: &mut Vec<Option<Outcome>>) {
        let Knowledge { local, meter, questions, predictions, .. } = &*self.knowledge;
        meter.charge(COST * actions.len());
        questions.set(questions.get() + actions.len() as u64);
        outcomes.clear();
        local.borrow_mut().predict_each(state, actions, self.epoch, &mut self.random, outcomes);
        predictions.set(predictions.get() + outcomes.iter().flatten().count() as u64);
        if self.aim == Aim::Explore {
            outcomes.iter_mut().flatten().for_each(|outcome| outcome.reward = 0.0);
        }
    }

    fn absorbing_reward(&self) -> f64 {
        if self.aim == Aim::Explore { 1.0 } else { 0.0 }
    }

    fn is_deterministic(&self) -> bool {
        self.knowledge.local.borrow().is_deterministic()
    }

    fn extends_earlier_models(&self) -> bool {
        // A search of the exploit model goes on past unknown pairs, so its tree is of no use once they are known.
        self.aim == Aim::Explore && self.knowledge.local.borrow().keeps_its_predictions()
    }

    fn separates(&self, a: State, b: State) -> bool {
        let mut local = self.knowledge.local.borrow_mut();
        let metric = local.remembered_metric([a, b], self.epoch).unwrap_or(&self.knowledge.metric);
        metric.between_states(a, b, f64::MAX).is_infinite()
    }

    fn space(&self) -> &Space {
        &self.knowledge.space
    }

    fn meter(&self) -> &Meter {
        &self.knowledge.meter
    }

    fn random(&mut self) -> &mut Random {
        &mut self.random
    }

    fn fork(&mut self) -> BoxedSimulator {
        Box::new(Self { knowledge: self.knowledge.clone(), random: self.random.fork(), ..*self })
    }
}
