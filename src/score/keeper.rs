//! What is kept of each finished episode: its return, its part in the digest, and what each measure's gauge reads.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use dyn_clone::DynClone;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use xxhash_rust::xxh64::Xxh64;

use super::optima::Optima;
use crate::experiment::Experiment;
use crate::optimum::Values;
use crate::space::{AXES, Experience};
use crate::support::memory;
use crate::world::World;

/// An episode that has just ended.
#[derive(Clone, Copy)]
pub struct Episode<'a> {
    pub steps: &'a [Experience],
    pub world: &'a Arc<dyn World>,
    pub horizon: usize,
    phase: &'a Experiment,
    optima: &'a Optima,
    values: &'a OnceLock<Option<Arc<Values>>>,
}

impl Episode<'_> {
    pub fn earned(&self) -> f64 {
        self.steps.iter().fold(0.0, |earned, step| earned + step.reward)
    }

    /// V* and Q* of its world, if they can be had exactly. The first call works them out.
    pub fn exact_values(&self) -> Option<&Values> {
        self.values.get_or_init(|| self.optima.exact_values(self.phase)).as_deref()
    }
}

/// Reads a number from each episode in turn, or NaN from one that has none. It may remember earlier episodes.
pub trait Gauge: FnMut(&Episode<'_>) -> f64 + DynClone + Send + Sync {}

impl<F: FnMut(&Episode<'_>) -> f64 + Clone + Send + Sync> Gauge for F {}

dyn_clone::clone_trait_object!(Gauge);

/// By the name of its measure, each gauge's reading of each episode. JSON has null for NaN.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "BTreeMap<String, Vec<Option<f64>>>")]
pub struct Readings(pub(super) BTreeMap<String, Vec<f64>>);

impl From<BTreeMap<String, Vec<Option<f64>>>> for Readings {
    fn from(read: BTreeMap<String, Vec<Option<f64>>>) -> Self {
        let numbers = |list: Vec<Option<f64>>| list.into_iter().map(|number| number.unwrap_or(f64::NAN)).collect();
        Self(read.into_iter().map(|(name, list)| (name, numbers(list))).collect())
    }
}

impl Readings {
    pub fn of(&self, name: &str) -> Option<&[f64]> {
        self.0.get(name).map(Vec::as_slice)
    }

    /// Without the gauges that never had a number.
    pub fn pruned(mut self) -> Self {
        self.0.retain(|_, list| list.is_empty() || list.iter().any(|number| !number.is_nan()));
        self
    }
}

#[derive(Clone)]
pub struct Scorekeeper {
    pub returns: Vec<f64>,
    pub readings: Readings,
    pub steps: usize,
    pub optima: Optima,
    hash: Xxh64,
    horizon: usize,
    /// In the order of `readings`.
    gauges: Vec<Box<dyn Gauge>>,
    /// The latest episode's phase, and its exact values.
    phase: usize,
    values: OnceLock<Option<Arc<Values>>>,
}

impl Scorekeeper {
    pub(super) fn with_gauges(horizon: usize, gauges: BTreeMap<&str, Box<dyn Gauge>>, optima: Optima) -> Self {
        Self {
            returns: Vec::new(),
            readings: Readings(gauges.keys().map(|&name| (name.into(), Vec::new())).collect()),
            steps: 0,
            optima,
            hash: Xxh64::new(0),
            horizon,
            gauges: gauges.into_values().collect(),
            phase: 0,
            values: OnceLock::new(),
        }
    }

    /// Takes the experiment's next episode.
    pub fn record(&mut self, experiment: &Experiment, steps: &[Experience]) {
        let number = experiment.phase_of(self.returns.len());
        if std::mem::replace(&mut self.phase, number) != number {
            self.values = OnceLock::new();
        }
        let phase = experiment.phase(number);
        let Self { horizon, ref optima, ref values, .. } = *self;
        let episode = Episode { steps, world: phase.world(), horizon, phase, optima, values };
        for (gauge, list) in self.gauges.iter_mut().zip(self.readings.0.values_mut()) {
            list.push(gauge(&episode));
        }
        self.returns.push(episode.earned());
        self.steps += steps.len();
        add_to_digest(&mut self.hash, &**phase.world(), steps);
    }

    /// A hash of every state, action and reward: those of the finished episodes, and then these.
    pub fn digest_with(&self, world: &dyn World, unfinished: &[Experience]) -> String {
        let mut hash = self.hash.clone();
        add_to_digest(&mut hash, world, unfinished);
        format!("{:016x}", hash.digest())
    }

    pub fn bytes(&self) -> u64 {
        (1 + self.gauges.len() as u64) * memory::list(self.returns.len(), 8)
    }
}

fn add_to_digest(hash: &mut Xxh64, world: &dyn World, steps: &[Experience]) {
    for &Experience { state, action, reward, next, .. } in steps {
        let mut numbers = SmallVec::<[[u8; 8]; 2 * AXES + 2]>::new();
        for part in [&world.show(state)[..], &[action.number(), reward], &world.show(next)] {
            part.iter().for_each(|number| numbers.push(number.to_le_bytes()));
        }
        hash.update(numbers.as_flattened());
    }
}
