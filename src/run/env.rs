//! An experiment's world, stepped through its episodes. A run, Gymnasium and a person who plays all step this.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use crate::experiment::Experiment;
use crate::metric::Camera;
use crate::space::{Bin, Experience, Move, Outcome, State};
use crate::support::error::{Result, refuse};
use crate::support::random::{Random, Stream};
use crate::support::text::short;
use crate::world::{Spaces, StateGeometry, World};

/// A reward may be out of its range by this share of the range, through rounding.
const ROUNDING: f64 = 1e-9;

/// An experiment's world with no agent, for a program that steps it in its own loop.
///
/// ```
/// use sightline::{Env, Experiment};
///
/// let mut env = Env::new(&Experiment::from_json(r#"{"world": {"rows": ["S.G"], "moves": 4}, "horizon": 3}"#)?);
/// env.reset();
/// let mut earned = 0.0;
/// while !env.is_over() {
///     earned += env.step(0.into())?.reward;
/// }
/// assert_eq!(earned, 1.5);
/// # Ok::<(), sightline::Error>(())
/// ```
#[derive(Clone)]
pub struct Env {
    experiment: Experiment,
    /// The experiment's, which are too slow to look up at every step.
    horizon: usize,
    resets: bool,
    /// The present episode's phase, and its world. Only an episode that reaches its end brings a change nearer.
    phase: usize,
    world: Arc<dyn World>,
    episodes_done: usize,
    seed: u32,
    noise: Random,
    starts: Random,
    /// `None` before the first reset.
    state: Option<State>,
    episode: Vec<Experience>,
    /// Of each state, if the world lists them.
    numbers: OnceLock<Option<FxHashMap<Bin, usize>>>,
}

/// A state as Gymnasium shows it.
pub enum Observation {
    /// Its place in the world's list of states.
    Number(usize),
    /// Its coordinates.
    Point(Vec<f64>),
}

/// One thing that an action may do, as an entry of Gymnasium's `env.P`: its chance, the number of the next state, the mean
/// reward, and whether the next state is terminal.
pub type TableEntry = (f64, usize, f64, bool);

impl Env {
    /// With the noise of the experiment's seed. A reset is due next.
    pub fn new(experiment: &Experiment) -> Self {
        let seed = experiment.seed();
        Self {
            experiment: experiment.clone(),
            horizon: experiment.horizon(),
            resets: experiment.resets(),
            phase: 0,
            world: experiment.world().clone(),
            episodes_done: 0,
            seed,
            noise: Random::new(seed, Stream::Noise),
            starts: Random::new(seed, Stream::Start),
            state: None,
            episode: Vec::new(),
            numbers: OnceLock::new(),
        }
    }

    /// Gives it the noise that a run with this seed would have. The world stays as the experiment's seed laid it out.
    pub fn reseed(&mut self, seed: u32) {
        self.seed = seed;
        self.move_streams_to([0; 2]);
    }

    /// Begins an episode, in the world that the experiment's changes have brought by now.
    pub fn reset(&mut self) -> State {
        let phase = self.experiment.phase_of(self.episodes_done);
        if std::mem::replace(&mut self.phase, phase) != phase {
            self.world = self.experiment.phase(phase).world().clone();
        }
        // One long life goes on where it is, unless it has ended or been walled in.
        let is_free = |state: &State| self.world.grid().is_none_or(|grid| grid.is_free((*state).into()));
        let goes_on = self.state.filter(|state| !self.resets && !self.is_terminated() && is_free(state));
        let state = goes_on.or_else(|| self.world.random_start(&mut self.starts)).unwrap_or_else(|| self.world.start());
        self.episode.clear();
        *self.state.insert(state)
    }

    /// Takes an action. It fails if no episode is under way, if the world lacks the action, or if the world pays
    /// something outside its range.
    pub fn step(&mut self, action: Move) -> Result<Experience> {
        let Some(state) = self.state.filter(|_| !self.is_over()) else {
            refuse!("No episode is under way. Call reset first.");
        };
        let action = self.world.space().admitted(action)?;
        let Outcome { reward, next } = self.world.transition(state, action, &mut self.noise);
        let [low, high] = self.world.reward_range();
        let slack = ROUNDING * (high - low).max(1.0);
        if !(reward.is_finite() && low - slack <= reward && reward <= high + slack) {
            let [low, high] = [low, high].map(short);
            refuse!(
                "A reward must be from {low} to {high}, and the world paid {reward} at {:?}.",
                self.world.show(state)
            );
        }
        let is_terminal = self.world.is_terminal(next);
        let experience = Experience { state, action, reward, next, step: self.episode.len(), is_terminal };
        self.episode.push(experience);
        self.state = Some(next);
        self.episodes_done += usize::from(self.is_over());
        Ok(experience)
    }

    /// The action that has this number or setting. It fails if the world has none.
    pub fn action(&self, number: f64) -> Result<Move> {
        self.world.space().checked_move(number)
    }

    /// Whether the episode has reached a terminal state.
    pub fn is_terminated(&self) -> bool {
        self.episode.last().is_some_and(|latest| latest.is_terminal)
    }

    /// Whether the episode has reached the horizon.
    pub fn is_truncated(&self) -> bool {
        self.episode.len() == self.horizon
    }

    /// Whether the episode has done either.
    pub fn is_over(&self) -> bool {
        self.is_terminated() || self.is_truncated()
    }

    /// Whether its moves or rewards depend on chance, now or after a change.
    pub fn is_noisy(&self) -> bool {
        self.experiment.has_luck()
    }

    /// The least and the most that a step can pay, now or after a change.
    pub fn reward_range(&self) -> [f64; 2] {
        self.experiment.reward_range(usize::MAX)
    }

    /// What can be observed and done.
    pub fn spaces(&self) -> Spaces {
        Spaces::of(&*self.world)
    }

    /// Where the agent is.
    pub fn observation(&self) -> Observation {
        match self.numbers() {
            Some(numbers) => Observation::Number(numbers[&self.state().key()]),
            None => Observation::Point(self.world.show(self.state())),
        }
    }

    /// By state and action, all that may happen. `None` unless the world lists its states and gives its chances.
    pub fn table(&self) -> Option<Vec<Vec<Vec<TableEntry>>>> {
        let (StateGeometry::Listed(states), Some(numbers)) = (self.world.geometry(), self.numbers()) else {
            return None;
        };
        let entry = |(chance, Outcome { reward, next })| {
            Some((chance, *numbers.get(&next.key())?, reward, self.world.is_terminal(next)))
        };
        let of_action =
            |state, action: usize| self.world.outcomes(state, action.into())?.into_iter().map(entry).collect();
        let of_state = |&state| (0..self.world.space().actions()).map(|action| of_action(state, action)).collect();
        states.iter().map(of_state).collect()
    }

    fn numbers(&self) -> Option<&FxHashMap<Bin, usize>> {
        let number_states = || match self.world.geometry() {
            StateGeometry::Listed(states) => Some(states.iter().map(|state| state.key()).zip(0..).collect()),
            _ => None,
        };
        self.numbers.get_or_init(number_states).as_ref()
    }

    /// What the experiment's camera sees from where the agent is: for each ray, two colours if the walls are painted, and
    /// then its length. Where a discount has ended the episode, all are 0. `None` unless the first metric is a camera.
    pub fn picture(&self) -> Option<Vec<Vec<f64>>> {
        let camera = Camera::of(&self.experiment.metric.settings, &*self.world)?;
        let width = camera.numbers_per_ray();
        let picture = camera.picture(self.state().into()).unwrap_or_else(|| vec![0.0; camera.rays() * width]);
        Some(picture.chunks(width).map(Vec::from).collect())
    }

    /// The least and the most that each number of a ray can be, for [`Self::picture`].
    pub fn picture_range(&self) -> Option<Vec<[f64; 2]>> {
        let camera = Camera::of(&self.experiment.metric.settings, &*self.world)?;
        let colours = vec![[-Camera::BRIGHTEST, Camera::BRIGHTEST]; camera.numbers_per_ray() - 1];
        Some(colours.into_iter().chain([[0.0, Camera::RANGE]]).collect())
    }

    pub(crate) fn state(&self) -> State {
        self.state.unwrap_or_else(|| self.world.start())
    }

    pub(crate) fn experiment(&self) -> &Experiment {
        &self.experiment
    }

    pub(crate) fn phase(&self) -> usize {
        self.phase
    }

    pub(crate) fn world(&self) -> &Arc<dyn World> {
        &self.world
    }

    pub(super) fn seed(&self) -> u32 {
        self.seed
    }

    pub(super) fn episodes_done(&self) -> usize {
        self.episodes_done
    }

    /// The present episode's steps so far.
    pub(crate) fn episode(&self) -> &[Experience] {
        &self.episode
    }

    /// How far the noise and the starts have been read.
    pub(super) fn places_in_streams(&self) -> [u64; 2] {
        [self.noise.place(), self.starts.place()]
    }

    fn move_streams_to(&mut self, [noise, starts]: [u64; 2]) {
        self.noise = Random::at(self.seed, Stream::Noise, noise);
        self.starts = Random::at(self.seed, Stream::Start, starts);
    }

    /// Goes on under another experiment, which must agree with this one so far.
    pub(super) fn continue_as(&mut self, experiment: &Experiment) {
        self.experiment = experiment.clone();
    }

    /// Goes back to the end of an earlier episode, whose last step is given. A reset is due next.
    pub(super) fn rewind(&mut self, episodes: usize, last: Experience, places: [u64; 2]) {
        self.phase = self.experiment.phase_of(episodes);
        self.world = self.experiment.phase(self.phase).world().clone();
        self.episodes_done = episodes;
        self.state = Some(last.next);
        self.episode = vec![last];
        self.move_streams_to(places);
    }
}
