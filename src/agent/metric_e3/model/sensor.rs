//! The vision sensor: it shows the true outcome of any action within α of somewhere the agent has been.

use std::rc::Rc;

use super::LocalModel;
use crate::agent::Forecast;
use crate::agent::sensor_access::{SensorAccess, Viewpoints};
use crate::metric::PairMetric;
use crate::space::{Action, Experience, Outcome, State};
use crate::support::random::Random;

pub struct Sensor {
    world: SensorAccess,
    actions: usize,
    /// The chance of a wrong move, for each cell of distance.
    error: f64,
    viewpoints: Viewpoints,
}

impl Sensor {
    pub fn new(world: SensorAccess, metric: Rc<PairMetric>, alpha: f64, actions: usize, error: f64) -> Self {
        Self { world, actions, error, viewpoints: Viewpoints::new(metric, alpha) }
    }

    /// The chance of showing another action's move. Eyes fail with real distance, whatever the metric says.
    fn slip(&self, state: State, epoch: usize) -> f64 {
        if self.error == 0.0 {
            return 0.0;
        }
        let near = self.viewpoints.near(state, epoch);
        near.map(|(_, viewpoint)| self.error * state.gap(viewpoint)).fold(1.0, f64::min)
    }
}

impl LocalModel for Sensor {
    fn epoch(&self) -> usize {
        self.viewpoints.count()
    }

    fn learns_by_looking(&self) -> bool {
        true
    }

    fn look(&mut self, state: State) {
        self.viewpoints.add(state);
    }

    fn record(&mut self, experience: &Experience) {
        self.look(experience.state);
    }

    fn bytes(&self) -> u64 {
        self.viewpoints.bytes()
    }

    fn familiarity(&mut self, state: State, _action: Action, epoch: usize) -> f64 {
        f64::from(self.viewpoints.recognise(state, epoch).is_some())
    }

    fn predict(&mut self, state: State, action: Action, epoch: usize, random: &mut Random) -> Option<Outcome> {
        let known = self.viewpoints.recognise(state, epoch)?;
        let slips = random.happens(self.slip(state, epoch));
        let shown = if slips { (action + 1 + random.below(self.actions - 1)) % self.actions } else { action };
        Some(self.world.show(known, shown, random))
    }

    fn is_deterministic(&self) -> bool {
        self.error == 0.0 && !self.world.is_noisy()
    }

    fn is_surprised(&mut self, experience: &Experience, epoch: usize) -> bool {
        self.viewpoints.recognise(experience.state, epoch).is_none()
    }

    fn forecast(&mut self, state: State, _action: Action) -> Option<Forecast> {
        let epoch = self.epoch();
        self.viewpoints.recognise(state, epoch).map(|_| Forecast::Truth { slip: self.slip(state, epoch) })
    }
}
