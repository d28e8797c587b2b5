//! ε-greedy for bandits, as in §2.4 to §2.6 of Sutton and Barto (2018).

use super::arms::needs_one_state;
use super::tabular::discrete_actions::greedy;
use crate::agent::diagnosis::{Diagnosis, Ending, Offer};
use crate::agent::kind::has_beliefs;
use crate::agent::listing::{Line, chosen_value, last_reward};
use crate::agent::{AgentKind, AlgorithmStep, Belief, Beliefs, Decision, FORGET, Moment, ResumableAgent, Spread};
use crate::display::Ink;
use crate::param::{Param, Settings};
use crate::space::{Experience, Pair};
use crate::support::error::Result;
use crate::support::random::Random;
use crate::support::text::short;
use crate::support::work::Job;

const EPSILON: Param = Param::number("epsilon", "Chance of a random pull", 0.0, 1.0, 0.1)
    .symbol("ε")
    .slider(0.0, 0.5, 0.01)
    .prominent()
    .help("How often it pulls any arm at random. With 0, it is greedy.");
const INITIAL_VALUE: Param = Param::number("initial_value", "First value", -1e12, 1e12, 0.0)
    .symbol("Q₁")
    .slider(0.0, 10.0, 0.5)
    .prominent()
    .help("Each arm's estimate before its first pull. Above the true means, it explores even without random pulls.");
const RATE: Param = Param::number("rate", "Learning rate", 0.0, 1.0, 0.0)
    .slider(0.0, 1.0, 0.01)
    .help("How far an estimate moves toward each reward. With 0, the estimate is the average of the arm's rewards.");
const DECAY: Param = Param::number("decay", "Decay of ε", 0.0, 1.0, 0.0)
    .slider(0.0, 0.1, 0.001)
    .help("After t pulls, the chance of a random pull is ε / (1 + decay · t). With 0, it stays the same.");

const AT_RANDOM: AlgorithmStep = AlgorithmStep::new(
    "Pulling at random",
    Ink::Explore,
    "The agent ignores its estimates for a share ε of its pulls.",
);
const LEADING: AlgorithmStep =
    AlgorithmStep::new("Pulling the leader", Ink::Reward, "No arm has a higher estimate than this one's, {Q}.");

pub const KIND: AgentKind = AgentKind::new(
    "epsilon-greedy",
    "ε-greedy",
    "Pulls the arm with the highest estimate, and now and then one at random (Sutton and Barto).",
    |settings, context| {
        Box::new(EpsilonGreedy {
            estimates: vec![settings.number(&INITIAL_VALUE); context.actions()],
            pulls: vec![0; context.actions()],
            all_pulls: 0,
            schedule: Schedule::of(settings),
            rate: settings.number(&RATE),
            random: context.random(),
        })
    },
)
.params(&[EPSILON, INITIAL_VALUE, RATE, DECAY, FORGET])
.objection(needs_one_state)
.capabilities(has_beliefs)
.diagnose(diagnose)
.uses_metric(|_| false)
.steps(&[AT_RANDOM, LEADING])
.listing(&[
    Line::new("With chance ε, pull any arm at random.").lit_during(&[AT_RANDOM]).numbers(|progress| {
        let since = progress
            .settings
            .count(&FORGET)
            .filter(|&episodes| episodes > 0)
            .map_or(usize::MAX, |kept| kept * progress.timeline.horizon);
        let pulls = progress.steps.steps_taken_by(progress.timeline.cursor).min(since);
        Some(format!("ε = {}", short(Schedule::of(progress.settings).after(pulls))))
    }),
    Line::new("Otherwise pull the arm with the highest estimate Q.").lit_during(&[LEADING]).numbers(chosen_value),
    Line::new("Move that arm's Q toward the reward, by the learning rate or else by 1/n at its n-th pull.")
        .numbers(last_reward),
]);

fn diagnose(settings: &Settings, ending: &Ending<'_>) -> Diagnosis {
    if Schedule::of(settings).after(ending.episodes) >= 0.01 {
        return ending.too_few_episodes("The agent had not yet pulled each arm often enough to tell which is best.", 4);
    }
    let cause = "With hardly any random pulls, the agent stays with the first arm that seems good.";
    Diagnosis::new(
        cause,
        if settings.number(&DECAY) > 0.0 { Offer::number(&DECAY, 0.0) } else { Offer::number(&EPSILON, 0.1) },
    )
}

struct Schedule {
    epsilon: f64,
    decay: f64,
}

impl Schedule {
    fn of(settings: &Settings) -> Self {
        Self { epsilon: settings.number(&EPSILON), decay: settings.number(&DECAY) }
    }

    fn after(&self, pulls: usize) -> f64 {
        self.epsilon / (1.0 + self.decay * pulls as f64)
    }
}

struct EpsilonGreedy {
    /// Both are by arm.
    estimates: Vec<f64>,
    pulls: Vec<usize>,
    all_pulls: usize,
    schedule: Schedule,
    rate: f64,
    random: Random,
}

impl ResumableAgent for EpsilonGreedy {
    fn decide(&mut self, _now: Moment) -> Job<'_, Result<Decision>> {
        Box::pin(async move {
            let (arm, step) = match self.random.happens(self.schedule.after(self.all_pulls)) {
                true => (self.random.below(self.estimates.len()), &AT_RANDOM),
                false => (greedy(&self.estimates, &mut self.random), &LEADING),
            };
            Ok(Decision {
                q_value: self.estimates[arm],
                action_values: self.estimates.clone(),
                ..Decision::new(arm, step)
            })
        })
    }

    fn observe(&mut self, experience: &Experience, _step: &AlgorithmStep) {
        let arm = experience.action.index();
        self.all_pulls += 1;
        self.pulls[arm] += 1;
        let rate = if self.rate > 0.0 { self.rate } else { 1.0 / self.pulls[arm] as f64 };
        self.estimates[arm] += rate * (experience.reward - self.estimates[arm]);
    }

    fn needs_full_episodes(&self) -> bool {
        false
    }

    fn beliefs<'a>(&'a mut self, _now: Moment, pairs: &'a [Pair]) -> Job<'a, Result<Beliefs>> {
        let belief = |arm: usize| Belief { visits: self.pulls[arm], value: self.estimates[arm], spread: Spread::None };
        let each = pairs.iter().map(|pair| belief(pair.action.index())).collect();
        Box::pin(async { Ok(Beliefs { each, steps: 1, status: "exact".into() }) })
    }
}
