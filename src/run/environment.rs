//! An experiment's world with no agent and no log, for a program that steps it in its own loop, as Gymnasium does.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh64::Xxh64;

use super::history::add_to_digest;
use crate::experiment::Experiment;
use crate::space::{Bin, Experience, Outcome, State};
use crate::support::error::{Result, refuse};
use crate::support::random::{Random, Stream};
use crate::support::text::whole;
use crate::world::spaces::Spaces;
use crate::world::{StateGeometry, World};

#[derive(Clone)]
pub struct Environment {
    experiment: Experiment,
    horizon: usize,
    /// That of the present episode. Only an episode that reaches its end brings a change nearer.
    world: Arc<dyn World>,
    phase: usize,
    episodes_done: usize,
    /// Of each state, if the world lists them.
    numbers: Option<FxHashMap<Bin, usize>>,
    seed: u32,
    noise: Random,
    starts: Random,
    /// `None` before the first reset.
    state: Option<State>,
    episode: Vec<Experience>,
    recorder: Option<Recorder>,
}

pub enum Observation {
    Number(usize),
    Point(Vec<f64>),
}

#[derive(Clone)]
struct Recorder {
    returns: Vec<f64>,
    actions: Vec<f64>,
    hash: Xxh64,
    steps: usize,
    /// That of the noise, when the first episode ended.
    seed: u32,
    /// Whether there have been more episodes than a run can have.
    is_full: bool,
}

/// The episodes that reached their end. The figures are as in a report.
pub struct Recording {
    /// With that many episodes.
    pub experiment: Experiment,
    pub returns: Vec<f64>,
    pub actions: Vec<f64>,
    pub digest: String,
    pub steps: usize,
    pub seed: u32,
}

impl Environment {
    pub fn new(experiment: &Experiment) -> Result<Self> {
        let experiment = experiment.without_agent()?;
        let world = experiment.world().clone();
        let numbers = match world.geometry() {
            StateGeometry::Listed(states) => Some(states.iter().map(|state| state.key()).zip(0..).collect()),
            _ => None,
        };
        let seed = experiment.seed();
        Ok(Self {
            horizon: experiment.horizon(),
            experiment,
            world,
            phase: 0,
            episodes_done: 0,
            numbers,
            seed,
            noise: Random::new(seed, Stream::Noise),
            starts: Random::new(seed, Stream::Start),
            state: None,
            episode: Vec::new(),
            recorder: None,
        })
    }

    /// Whether its moves or rewards depend on chance, now or after a change.
    pub fn is_noisy(&self) -> bool {
        self.experiment.has_luck()
    }

    pub fn spaces(&self) -> Spaces {
        Spaces::of(&*self.world)
    }

    /// A seed gives the noise that a run with that seed would have. The world stays as the experiment's seed laid it out.
    pub fn reset(&mut self, seed: Option<u32>) {
        if let Some(seed) = seed {
            self.seed = seed;
            self.noise = Random::new(seed, Stream::Noise);
            self.starts = Random::new(seed, Stream::Start);
        }
        self.phase = self.experiment.phase_of(self.episodes_done);
        self.world = self.experiment.phase(self.phase).world().clone();
        self.state = Some(self.world.random_start(&mut self.starts).unwrap_or_else(|| self.world.start()));
        self.episode.clear();
    }

    /// Returns the reward.
    pub fn step(&mut self, action: f64) -> Result<f64> {
        let Some(state) = self.state.filter(|_| !self.is_over()) else {
            refuse!("No episode is under way. Call reset first.");
        };
        let action = self.world.space().checked_move(action)?;
        let Outcome { reward, next } = self.world.transition(state, action, &mut self.noise);
        let is_terminal = self.world.is_terminal(next);
        self.episode.push(Experience { state, action, reward, next, step: self.episode.len(), is_terminal });
        self.state = Some(next);
        if self.is_over() {
            self.episodes_done += 1;
            self.record();
        }
        Ok(reward)
    }

    pub fn observation(&self) -> Observation {
        match &self.numbers {
            Some(numbers) => Observation::Number(numbers[&self.state().key()]),
            None => Observation::Point(self.world.show(self.state())),
        }
    }

    pub fn is_terminated(&self) -> bool {
        self.episode.last().is_some_and(|latest| latest.is_terminal)
    }

    pub fn horizon(&self) -> usize {
        self.horizon
    }

    pub fn is_truncated(&self) -> bool {
        self.episode.len() == self.horizon
    }

    fn is_over(&self) -> bool {
        self.is_terminated() || self.is_truncated()
    }

    pub(crate) fn state(&self) -> State {
        self.state.unwrap_or_else(|| self.world.start())
    }

    /// What holds in the present episode, and its steps so far.
    pub(crate) fn episode(&self) -> (&Experiment, &[Experience]) {
        (self.experiment.phase(self.phase), &self.episode)
    }

    /// Begins the run afresh, in place of any earlier recording. A reset is due next.
    pub fn start_recording(&mut self) -> Result<()> {
        if self.experiment.has_changes() && self.episodes_done > 0 {
            refuse!(
                "This world changes as its episodes end, so it can be recorded only from its first. Make a new one."
            );
        }
        self.reset(Some(self.experiment.seed()));
        self.episodes_done = 0;
        self.state = None;
        self.recorder = Some(Recorder {
            returns: Vec::new(),
            actions: Vec::new(),
            hash: Xxh64::new(0),
            steps: 0,
            seed: self.seed,
            is_full: false,
        });
        Ok(())
    }

    fn record(&mut self) {
        let Some(recorder) = &mut self.recorder else { return };
        recorder.is_full |= recorder.returns.len() == self.experiment.most_episodes();
        if recorder.is_full {
            return;
        }
        if recorder.returns.is_empty() {
            recorder.seed = self.seed;
        }
        self.episode.iter().for_each(|experience| add_to_digest(&mut recorder.hash, &*self.world, experience));
        recorder.steps += self.episode.len();
        recorder.returns.push(self.episode.iter().fold(0.0, |earned, experience| earned + experience.reward));
        // After an early end, a run's steps are spent resting.
        let resting = std::iter::repeat(self.world.space().moves(2)[0]);
        let actions = self.episode.iter().map(|experience| experience.action).chain(resting);
        recorder.actions.extend(actions.take(self.horizon).map(|action| action.number()));
    }

    pub fn recording(&self) -> Result<Recording> {
        let Some(recorder) = &self.recorder else { refuse!("Nothing is being recorded.") };
        if recorder.is_full {
            refuse!(
                "The recording has passed the limit of {} episodes of this horizon.",
                whole(recorder.returns.len())
            );
        }
        Ok(Recording {
            experiment: self.experiment.without_agent_for(recorder.returns.len().max(1))?,
            returns: recorder.returns.clone(),
            actions: recorder.actions.clone(),
            digest: format!("{:016x}", recorder.hash.digest()),
            steps: recorder.steps,
            seed: recorder.seed,
        })
    }
}
