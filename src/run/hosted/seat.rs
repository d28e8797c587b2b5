//! The agent's place, taken by another program. It gets what a built-in agent gets, but for the sensor.

use std::cell::Cell;
use std::rc::Rc;

use serde::Serialize;

use crate::agent::{Agent, Decision, Equipment, Moment, Motive, Senses};
use crate::error::{Result, refuse};
use crate::metric::PairMetric;
use crate::random::{Random, Stream};
use crate::space::{Experience, Move, Pair, Space, State};
use crate::work::Job;

#[derive(Clone, Serialize)]
pub struct Rules {
    /// How many there are, or 0 if they are continuous.
    pub actions: usize,
    /// Of continuous actions.
    pub range: Option<[f64; 2]>,
    pub horizon: usize,
    pub episodes: usize,
}

pub struct Seat {
    pub rules: Rules,
    pub senses: Senses,
    space: Space,
    metric: Rc<PairMetric>,
    random: Random,
    chosen: Chosen,
}

#[derive(Clone)]
struct Chosen(Rc<Cell<Move>>);

impl Agent for Chosen {
    fn decide(&mut self, _now: Moment) -> Job<'_, Result<Decision>> {
        Box::pin(async { Ok(Decision::new(self.0.get(), Motive::Greedy)) })
    }

    fn observe(&mut self, _experience: &Experience, _motive: Motive) {}
}

impl Seat {
    pub(super) fn new(Equipment { space, metric, horizon, seed, senses, .. }: Equipment, episodes: usize) -> Self {
        let range = space.continuum().map(|dial| [dial.low, dial.high]);
        Self {
            rules: Rules { actions: space.actions(), range, horizon, episodes },
            chosen: Chosen(Rc::new(Cell::new(space.moves(2)[0]))),
            random: Random::new(seed, Stream::Agent),
            senses,
            space,
            metric,
        }
    }

    pub(super) fn agent(&self) -> Box<dyn Agent> {
        Box::new(self.chosen.clone())
    }

    pub fn choose(&self, action: f64) -> Result<()> {
        self.chosen.0.set(self.action(action)?);
        Ok(())
    }

    pub fn pair(&self, state: State, action: f64) -> Result<Pair> {
        Ok(Pair::new(state, self.action(action)?))
    }

    /// A heading may be any angle.
    fn action(&self, number: f64) -> Result<Move> {
        let last = self.rules.actions as f64 - 1.0;
        match self.space.continuum() {
            None if (0.0..=last).contains(&number) && number.fract() == 0.0 => Ok(Move::Index(number as usize)),
            None => refuse!("An action must be a whole number from 0 to {last}, not {number}."),
            Some(dial) if (dial.low..=dial.high).contains(&number) => Ok(Move::Real(number)),
            Some(dial) if dial.is_round && number.is_finite() => Ok(Move::Real(number.rem_euclid(dial.high))),
            Some(dial) => refuse!("An action must be a number from {} to {}, not {number}.", dial.low, dial.high),
        }
    }

    pub fn distance(&self, a: State, b: State) -> f64 {
        self.metric.between_states(a, b, f64::MAX)
    }

    pub fn uniform(&mut self) -> f64 {
        self.random.uniform()
    }

    pub fn random_action(&mut self) -> f64 {
        self.space.random_move(&mut self.random).number()
    }
}
