//! The agent's place, taken by another program or by a person. It gets what a built-in agent gets, but for the sensor.

use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;

use serde::Serialize;

use crate::agent::{Agent, AgentContext, MetricAndFeatures, Moment};

use crate::space::{Experience, Move, Pair, Space, State};
use crate::support::error::Result;
use crate::support::random::Random;

#[derive(Clone, Serialize)]
pub struct Rules {
    /// How many there are, or 0 if they are continuous.
    pub actions: usize,
    /// Of continuous actions.
    pub range: Option<[f64; 2]>,
    pub horizon: usize,
    pub episodes: usize,
}

pub(super) type Measures = Rc<RefCell<MetricAndFeatures>>;

pub struct RemoteAgent {
    pub rules: Rules,
    pub(super) measures: Measures,
    space: Space,
    random: Random,
    chosen: Chosen,
}

/// Takes the action that was last put in its cell.
#[derive(Clone)]
pub struct Chosen(Rc<Cell<Move>>);

impl Agent for Chosen {
    fn act(&mut self, _now: Moment) -> Move {
        self.0.get()
    }

    fn observe(&mut self, _experience: &Experience) {}
}

impl RemoteAgent {
    pub(super) fn new(context: AgentContext) -> Self {
        let AgentContext { horizon, episodes, .. } = context;
        Self {
            rules: Rules { actions: context.actions(), range: context.action_range(), horizon, episodes },
            chosen: Chosen(Rc::new(Cell::new(context.moves(2)[0]))),
            random: context.random(),
            measures: Rc::new(RefCell::new(context.metric_and_features)),
            space: context.space,
        }
    }

    pub(super) fn agent(&self) -> Chosen {
        self.chosen.clone()
    }

    pub fn metric_and_features(&self) -> Ref<'_, MetricAndFeatures> {
        self.measures.borrow()
    }

    pub fn choose(&self, action: f64) -> Result<()> {
        self.chosen.0.set(self.space.checked_move(action)?);
        Ok(())
    }

    pub fn pair(&self, state: State, action: f64) -> Result<Pair> {
        Ok(Pair::new(state, self.space.checked_move(action)?))
    }

    pub fn distance(&self, a: State, b: State) -> f64 {
        self.measures.borrow().metric.between_states(a, b, f64::MAX)
    }

    pub fn uniform(&mut self) -> f64 {
        self.random.uniform()
    }

    pub fn random_action(&mut self) -> f64 {
        self.space.random_move(&mut self.random).number()
    }
}
