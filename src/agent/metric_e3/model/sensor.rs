//! The vision sensor: the one door from an agent to the true world. It opens on known states only.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::LocalModel;
use crate::agent::Forecast;
use crate::memory;
use crate::metric::{NearIndex, PairMetric};
use crate::random::Random;
use crate::space::{Action, Bin, Experience, Outcome, State};
use crate::world::World;

/// The true world, sealed: no code outside this file can look through it.
pub struct Lens(Arc<dyn World>);

impl Lens {
    pub fn new(world: Arc<dyn World>) -> Self {
        Self(world)
    }

    fn show(&self, state: Known, action: Action, random: &mut Random) -> Outcome {
        self.0.step(state.0, action.into(), random)
    }
}

/// A state within α of somewhere the agent has been. Only [`Sensor::recognise`] makes one.
struct Known(State);

pub struct Sensor {
    lens: Lens,
    actions: usize,
    /// The chance of a wrong move, for each cell of distance.
    error: f64,
    viewpoints: NearIndex,
    visited: FxHashSet<Bin>,
    /// The last state found known, and the viewpoint that showed it, with its number. A planner asks
    /// about every action at one state, and then about a state close by.
    witness: Option<(State, usize, State)>,
}

impl Sensor {
    pub fn new(lens: Lens, metric: Rc<PairMetric>, alpha: f64, actions: usize, error: f64) -> Self {
        Self {
            lens,
            actions,
            error,
            viewpoints: NearIndex::new(metric, alpha),
            visited: FxHashSet::default(),
            witness: None,
        }
    }

    fn recognise(&mut self, state: State, epoch: usize) -> Option<Known> {
        let recent = self.witness.filter(|&(asked, number, viewpoint)| {
            number < epoch && (asked == state || self.viewpoints.is_within(state, viewpoint))
        });
        let (number, viewpoint) = match recent {
            Some((_, number, viewpoint)) => (number, viewpoint),
            None => self.viewpoints.within(state).find(|&(number, _)| number < epoch)?,
        };
        self.witness = Some((state, number, viewpoint));
        Some(Known(state))
    }

    /// The chance of showing another action's move. Eyes fail with real distance, whatever the metric says.
    fn slip(&self, state: State, epoch: usize) -> f64 {
        if self.error == 0.0 {
            return 0.0;
        }
        let near = self.viewpoints.within(state).filter(|&(number, _)| number < epoch);
        near.map(|(_, viewpoint)| self.error * state.gap(viewpoint)).fold(1.0, f64::min)
    }
}

impl LocalModel for Sensor {
    fn epoch(&self) -> usize {
        self.visited.len()
    }

    fn learns_by_looking(&self) -> bool {
        true
    }

    fn look(&mut self, state: State) {
        if self.visited.insert(state.key()) {
            self.viewpoints.insert(self.visited.len() - 1, state);
        }
    }

    fn record(&mut self, experience: &Experience) {
        self.look(experience.state);
    }

    fn bytes(&self) -> u64 {
        self.viewpoints.bytes() + memory::map(self.visited.len(), 32)
    }

    fn familiarity(&mut self, state: State, _action: Action, epoch: usize) -> f64 {
        f64::from(self.recognise(state, epoch).is_some())
    }

    fn predict(&mut self, state: State, action: Action, epoch: usize, random: &mut Random) -> Option<Outcome> {
        let known = self.recognise(state, epoch)?;
        let slips = random.happens(self.slip(state, epoch));
        let shown = if slips { (action + 1 + random.below(self.actions - 1)) % self.actions } else { action };
        Some(self.lens.show(known, shown, random))
    }

    fn is_deterministic(&self) -> bool {
        self.error == 0.0 && !self.lens.0.is_noisy()
    }

    fn is_surprised(&mut self, experience: &Experience, epoch: usize) -> bool {
        self.recognise(experience.state, epoch).is_none()
    }

    fn forecast(&mut self, state: State, _action: Action) -> Option<Forecast> {
        self.recognise(state, self.epoch()).map(|_| Forecast::Truth { slip: self.slip(state, self.epoch()) })
    }
}
