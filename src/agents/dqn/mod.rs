//! A deep Q-network (Mnih et al., 2015), with ε-greedy moves and perhaps a bonus for new states. It uses no metric.
//! `algorithm.rs` has the learning, and `docs/agents.md` describes it.

mod algorithm;
mod distillation;
mod features;
mod params;
#[cfg(test)]
mod tests;

use super::tabular::discrete_actions::{DiscreteActions, LEVELS, greedy, highest};
use super::tabular::q_table::AT_RANDOM;
use super::tabular::{ACT_GREEDILY, GREEDY};
use crate::agent::diagnosis::Offer;
use crate::agent::listing::{Line, last_reward};
use crate::agent::shape::best_pairs;
use crate::agent::{
    AgentContext, AgentKind, AlgorithmStep, Capabilities, Decision, Diagnosis, Ending, FORGET, Layer, Meter, Moment,
    Question, ResumableAgent, Shape,
};
use crate::param::{Choice, Settings};
use crate::space::{Experience, Move};
use crate::support::error::Result;
use crate::support::random::Random;
use crate::support::work::Job;
use algorithm::Learner;
use params::{BATCH, BONUS, BONUS_WEIGHT, DISCOUNT, EPSILON, HIDDEN, RATE, REPLAY, TARGET_EVERY, WIDTH, has_bonus};

const WITH_BONUS: Choice = Choice {
    name: "dqn",
    label: "DQN with a bonus",
    help: "A neural network learns Q from stored steps, with a bonus for states that a second network finds new.",
};

pub const KIND: AgentKind = AgentKind::new(
    "dqn",
    "DQN",
    "A neural network learns Q from stored steps, and the agent now and then moves at random (Mnih et al.).",
    |settings, context| Box::new(Dqn::new(settings, &context)),
)
.params(&[BONUS, BONUS_WEIGHT, EPSILON, RATE, DISCOUNT, WIDTH, HIDDEN, BATCH, REPLAY, TARGET_EVERY, LEVELS, FORGET])
.episodes(|_, facts| (16_000 / (facts.horizon)() / 100 * 100).clamp(400, 1000))
.capabilities(|settings| Capabilities { variant: has_bonus(settings).then_some(WITH_BONUS), ..Capabilities::default() })
.diagnose(diagnose)
.layers(&[Layer::POLICY, Layer::BONUS.offered_if(has_bonus)])
.uses_metric(|_| false)
.steps(&[GREEDY, AT_RANDOM])
.listing(&[
    Line::new("With chance ε, move at random.")
        .lit_during(&[AT_RANDOM])
        .numbers(|progress| Some(format!("ε = {}", progress.settings.number(&EPSILON)))),
    ACT_GREEDILY,
    Line::new("Store the step in the replay buffer.").numbers(last_reward),
    Line::new("For a random batch of stored steps, move Q toward the reward, any bonus, and γ times the target network's best Q."),
    Line::new("Now and then, copy the network to the target network."),
]);

fn diagnose(settings: &Settings, ending: &Ending<'_>) -> Diagnosis {
    if has_bonus(settings) {
        let cause = "The bonus fades as the networks learn, also at places that the agent has not reached yet.";
        return ending.too_few_episodes(cause, 4);
    }
    let cause = "Without a bonus only random moves explore, and they seldom go far.";
    Diagnosis::new(cause, Offer::new("agent.bonus", "rnd", "Add a bonus"))
}

/// Stores each experience, and learns from it when it is next asked something, since only then can it pause.
struct Dqn {
    learner: Learner,
    unlearned: Vec<Experience>,
    actions: DiscreteActions,
    epsilon: f64,
    random: Random,
    meter: Meter,
}

impl Dqn {
    fn new(settings: &Settings, context: &AgentContext) -> Self {
        let actions = DiscreteActions::new(&context.space, settings);
        Self {
            learner: Learner::new(settings, context, actions.moves.len()),
            unlearned: Vec::new(),
            actions,
            epsilon: settings.number(&EPSILON),
            random: context.random(),
            meter: context.meter.clone(),
        }
    }

    async fn learn(&mut self) -> Result<()> {
        for experience in self.unlearned.drain(..) {
            self.learner.learn(&experience, self.actions.place(experience.action)).await?;
        }
        Ok(())
    }

    async fn act(&mut self, now: Moment) -> Result<Decision> {
        self.learn().await?;
        let q = self.learner.q(now.state);
        let (action, step) = match self.random.happens(self.epsilon) {
            true => (self.random.below(q.len()), &AT_RANDOM),
            false => (greedy(&q, &mut self.random), &GREEDY),
        };
        let decision = Decision { q_value: q[action], ..Decision::new(self.actions.moves[action], step) };
        let is_finite = matches!(decision.action, Move::Index(_));
        Ok(Decision { action_values: if is_finite { q } else { Vec::new() }, ..decision })
    }

    async fn policy(&self, question: &Question) -> Shape {
        let mut pairs = Vec::new();
        for &site in question.sites.iter() {
            let values: Vec<_> = self.actions.moves.iter().copied().zip(self.learner.q(site)).collect();
            pairs.extend(best_pairs(site, &values));
            self.meter.spend(1).await;
        }
        Shape::Pairs(pairs)
    }

    async fn field(&self, question: &Question) -> Shape {
        let is_bonus = question.is_for(&Layer::BONUS);
        let mut values = Vec::new();
        for &probe in question.probes.iter() {
            values.push(if is_bonus { self.learner.bonus(probe) } else { highest(&self.learner.q(probe)) });
            self.meter.spend(1).await;
        }
        let subject = if is_bonus { "The bonus for coming here" } else { "Best Q" };
        Shape::Field { meaning: format!("{subject}, exact in the agent's own network"), values }
    }
}

impl ResumableAgent for Dqn {
    fn decide(&mut self, now: Moment) -> Job<'_, Result<Decision>> {
        Box::pin(self.act(now))
    }

    fn observe(&mut self, experience: &Experience, _step: &AlgorithmStep) {
        self.unlearned.push(*experience);
    }

    fn needs_full_episodes(&self) -> bool {
        false
    }

    fn catch_up(&mut self) -> Job<'_, Result<()>> {
        Box::pin(self.learn())
    }

    fn show<'a>(&'a mut self, question: &'a Question) -> Job<'a, Result<Shape>> {
        Box::pin(async {
            self.learn().await?;
            Ok(if question.is_for(&Layer::POLICY) { self.policy(question).await } else { self.field(question).await })
        })
    }
}
