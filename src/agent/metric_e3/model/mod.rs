//! The paper's *Model*: a prediction for each known pair, and none for the others.

mod sensor;

use super::params::ALPHA;
use crate::agent::Equipment;
use crate::param::Settings;
use crate::random::Random;
use crate::space::{Action, Experience, Outcome, State};

pub use sensor::Lens;

/// Knowledge only grows, so an `epoch` names what was known at some earlier time.
pub trait LocalModel {
    fn epoch(&self) -> usize;

    /// Takes in what can be learned by standing in a state.
    fn look(&mut self, state: State);

    fn record(&mut self, experience: &Experience);

    fn knows(&mut self, state: State, action: Action, epoch: usize) -> bool;

    /// `None` exactly if the pair was unknown at `epoch`.
    fn predict(&mut self, state: State, action: Action, epoch: usize, random: &mut Random) -> Option<Outcome>;
}

pub fn build(settings: &Settings, given: Equipment) -> Box<dyn LocalModel> {
    Box::new(sensor::Sensor::new(given.lens, given.metric, settings.number(&ALPHA)))
}
