//! The learning half of DQN: a replay buffer, a target network, and a gradient step on a random batch.

use super::distillation::{Distillation, OUTPUTS};
use super::features::{FEATURES, Features};
use super::params::{BATCH, BONUS_WEIGHT, DISCOUNT, HIDDEN, RATE, REPLAY, TARGET_EVERY, WIDTH};
use crate::agent::{AgentContext, Meter};
use crate::agents::network::{Adam, Matrix, Perceptron};
use crate::param::Settings;
use crate::space::{Action, Experience, State};
use crate::support::error::Result;
use crate::support::memory::{self, Account, Purpose};
use crate::support::random::Random;

const STEPS_PER_UPDATE: usize = 2;
const BUFFER: Purpose = Purpose { name: "the replay buffer", remedy: "a smaller replay buffer" };

struct Transition {
    features: [f32; FEATURES],
    action: Action,
    reward: f32,
    next: [f32; FEATURES],
    /// The weight of what comes after it, which is 0 at an episode's true end.
    discount: f32,
    /// The random network's outputs at the next state, if there is a bonus.
    answer: [f32; OUTPUTS],
}

pub struct Learner {
    features: Features,
    network: Perceptron,
    /// An older copy, which holds the targets still.
    target: Perceptron,
    adam: Adam,
    distillation: Option<Distillation>,
    buffer: Vec<Transition>,
    steps: usize,
    capacity: usize,
    batch: usize,
    target_every: usize,
    discount: f32,
    /// Not the stream that acts, so a second agent that only observes learns the same.
    random: Random,
    meter: Meter,
    memory: Account,
}

impl Learner {
    pub fn new(settings: &Settings, context: &AgentContext, actions: usize) -> Self {
        let mut random = context.random_at(0);
        let features = Features::new(context.metric_and_features.clone(), settings.number(&WIDTH), &mut random);
        let network = Perceptron::new(&[FEATURES, settings.whole(&HIDDEN), actions], &mut random);
        let rate = settings.number(&RATE);
        Self {
            features,
            target: network.clone(),
            adam: Adam::new(&network, rate),
            network,
            distillation: settings.optional(&BONUS_WEIGHT).map(|weight| Distillation::new(weight, rate, &mut random)),
            buffer: Vec::new(),
            steps: 0,
            capacity: settings.whole(&REPLAY),
            batch: settings.whole(&BATCH),
            target_every: settings.whole(&TARGET_EVERY),
            // Q looks past a horizon that only cuts an episode short. One step is a whole episode.
            discount: if context.horizon > 1 { settings.number(&DISCOUNT) as f32 } else { 0.0 },
            random,
            meter: context.meter.clone(),
            memory: context.meter.memory.account(BUFFER),
        }
    }

    pub fn q(&self, state: State) -> Vec<f64> {
        self.meter.charge(100 + self.network.parameters() / 40);
        self.network.predict(self.features.of(state).into()).into_iter().map(f64::from).collect()
    }

    pub fn bonus(&self, state: State) -> f64 {
        self.meter.charge(200);
        self.distillation.as_ref().map_or(0.0, |distillation| distillation.bonus_at(&self.features.of(state)).into())
    }

    pub async fn learn(&mut self, experience: &Experience, action: Action) -> Result<()> {
        let next = self.features.of(experience.next);
        let transition = Transition {
            features: self.features.of(experience.state),
            action,
            reward: experience.reward as f32,
            next,
            discount: if experience.is_terminal { 0.0 } else { self.discount },
            answer: self.distillation.as_ref().map_or([0.0; OUTPUTS], |distillation| distillation.answer(&next)),
        };
        if self.buffer.len() < self.capacity {
            // The network, its copy, its gradient and Adam's two means.
            let networks = 5 * 4 * self.network.parameters() as u64;
            self.memory
                .reserve(networks + memory::list(self.buffer.len(), 16 + 4 * (2 * FEATURES + OUTPUTS) as u64))?;
            self.buffer.push(transition);
        } else {
            self.buffer[self.steps % self.capacity] = transition;
        }
        self.steps += 1;
        if self.steps.is_multiple_of(STEPS_PER_UPDATE) {
            self.update();
            let parameters = self.network.parameters() + self.distillation.as_ref().map_or(0, Distillation::parameters);
            self.meter.spend(self.batch * (parameters / 12)).await;
        }
        if self.steps.is_multiple_of(STEPS_PER_UPDATE * self.target_every) {
            self.target = self.network.clone();
        }
        Ok(())
    }

    /// Moves Q(s, a) toward r + bonus + γ max Q'(s', ·), where Q' is the target network.
    fn update(&mut self) {
        let batch: Vec<_> = (0..self.batch).map(|_| &self.buffer[self.random.below(self.buffer.len())]).collect();
        let next = Matrix::of_rows(FEATURES, batch.iter().map(|each| &each.next));
        let bonuses = match &mut self.distillation {
            Some(distillation) => {
                distillation.train(next.clone(), &Matrix::of_rows(OUTPUTS, batch.iter().map(|each| &each.answer)))
            }
            None => vec![0.0; batch.len()],
        };
        let later = self.target.forward(next).outputs;
        let targets = batch.iter().zip(bonuses).zip(later.rows()).map(|((each, bonus), later)| {
            each.reward + bonus + each.discount * later.iter().copied().fold(f32::MIN, f32::max)
        });
        let pass = self.network.forward(Matrix::of_rows(FEATURES, batch.iter().map(|each| &each.features)));
        let mut slopes = Matrix::zeros(batch.len(), later.columns);
        for (((slopes, q), each), target) in slopes.rows_mut().zip(pass.outputs.rows()).zip(&batch).zip(targets) {
            // The paper clips the error, which makes the loss Huber's.
            slopes[each.action] = (q[each.action] - target).clamp(-1.0, 1.0) / batch.len() as f32;
        }
        let gradient = self.network.gradient(&pass, slopes);
        self.adam.step(&mut self.network, &gradient);
    }
}
