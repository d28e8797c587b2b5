//! The vision sensor: it shows the true outcome of any action within α of somewhere the agent has been.

use super::LocalModel;
use crate::agent::Forecast;
use crate::agent::sensor_access::{Known, SeenRegion, SensorAccess};
use crate::metric::PairMetric;
use crate::space::{Action, Experience, Outcome, State};
use crate::support::random::Random;

pub struct Sensor {
    seen: SeenRegion,
    actions: usize,
    /// The chance of a wrong move, for each cell of distance.
    error: f64,
    is_noisy: bool,
    /// Scratch space, kept to reuse its memory.
    shown: Vec<Outcome>,
}

impl Sensor {
    pub fn new(world: SensorAccess, alpha: f64, actions: usize, error: f64) -> Self {
        Self { is_noisy: world.is_noisy(), seen: SeenRegion::new(world, alpha), actions, error, shown: Vec::new() }
    }

    /// The chance of showing another action's move. It grows with Euclidean distance, whatever the agent's metric is.
    fn slip(&self, state: State, known: Known, epoch: usize) -> f64 {
        if self.error == 0.0 {
            return 0.0;
        }
        self.seen.viewpoints(known, epoch).map(|viewpoint| self.error * state.gap(viewpoint)).fold(1.0, f64::min)
    }
}

impl LocalModel for Sensor {
    fn epoch(&self) -> usize {
        self.seen.epoch()
    }

    fn learns_by_looking(&self) -> bool {
        true
    }

    fn look(&mut self, state: State) {
        self.seen.look(state);
    }

    fn record(&mut self, experience: &Experience) {
        self.look(experience.state);
    }

    fn pass_step(&mut self) {
        self.seen.pass_step();
    }

    fn bytes(&self) -> u64 {
        self.seen.bytes()
    }

    fn familiarity(&mut self, state: State, _action: Action, epoch: usize) -> f64 {
        f64::from(self.seen.recognise(state, epoch).is_some())
    }

    fn predict(&mut self, state: State, action: Action, epoch: usize, random: &mut Random) -> Option<Outcome> {
        let known = self.seen.recognise(state, epoch)?;
        let slips = random.happens(self.slip(state, known, epoch));
        let shown = if slips { (action + 1 + random.below(self.actions - 1)) % self.actions } else { action };
        Some(self.seen.show(known, shown, random))
    }

    fn predict_each(
        &mut self,
        state: State,
        actions: &[Action],
        epoch: usize,
        random: &mut Random,
        outcomes: &mut Vec<Option<Outcome>>,
    ) {
        match self.seen.recognise(state, epoch) {
            None => outcomes.extend(actions.iter().map(|_| None)),
            Some(known) if self.error == 0.0 => {
                self.seen.show_each(known, actions, random, &mut self.shown);
                outcomes.extend(self.shown.drain(..).map(Some));
            }
            Some(_) => outcomes.extend(actions.iter().map(|&action| self.predict(state, action, epoch, random))),
        }
    }

    fn remembered_metric(&mut self, near: [State; 2], epoch: usize) -> Option<&PairMetric> {
        self.seen.metric_near(near, epoch)
    }

    fn is_deterministic(&self) -> bool {
        self.error == 0.0 && !self.is_noisy
    }

    fn keeps_its_predictions(&self) -> bool {
        self.is_deterministic() && self.seen.is_of_one_world()
    }

    fn is_surprised(&mut self, experience: &Experience, epoch: usize) -> bool {
        let Some(known) = self.seen.recognise(experience.state, epoch) else { return true };
        let remembered = || self.seen.show(known, experience.action.index(), &mut Random::unused());
        !self.is_noisy && remembered().key() != experience.outcome().key()
    }

    fn forecast(&mut self, state: State, _action: Action) -> Option<Forecast> {
        let epoch = self.epoch();
        self.seen.recognise(state, epoch).map(|known| Forecast::Truth { slip: self.slip(state, known, epoch) })
    }
}
