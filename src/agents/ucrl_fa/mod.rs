//! UCRL-FA, of Yang, Ni and Wang (2019). `algorithm.rs` has the paper's Algorithm 2, and `docs/ucrl-fa.md` lists our
//! departures.

mod algorithm;
pub(super) mod analysis;
mod blocks;
mod cones;
mod continuous;
mod diagnosis;
mod finite;
mod guarantee;
mod learner;
pub(super) mod listing;
mod neighbours;
mod novelty;
pub mod oracle;
pub mod params;
mod refitted;
pub(super) mod table;
#[cfg(test)]
mod tests;

use super::tabular::{REPEATING, TRYING};
use crate::agent::shape::best_pairs;
use crate::agent::{
    ActionValues, AgentContext, AgentKind, AlgorithmStep, Backup, Capabilities, Decision, FORGET, Layer,
    MetricAndFeatures, Moment, Question, ResumableAgent, Shape,
};
use crate::param::Settings;
use crate::space::{Experience, Move, Pair, State};
use crate::support::error::Result;
use crate::support::random::Random;
use crate::support::work::{Job, Meter};
use continuous::ContinuousNearest;
use finite::FiniteNearest;
use learner::Learner;
use oracle::Oracle;
use params::{CAP, FIT, HIDDEN, INTERPOLATE, KNOTS, LIFT, LIPSCHITZ, ORACLE, PENALTY, RATE, TIES, TRAINING_STEPS};
use refitted::Refitted;

pub(super) use diagnosis::{diagnose, under_chance};

pub const KIND: AgentKind = AgentKind::new(
    "ucrl-fa",
    "UCRL-FA",
    "Assumes the best about whatever is far from its samples, and acts greedily.",
    build,
)
.params(&[ORACLE, FIT, KNOTS, PENALTY, LIFT, HIDDEN, TRAINING_STEPS, RATE, LIPSCHITZ, CAP, INTERPOLATE, TIES, FORGET])
.needs_unit_rewards()
.episodes(params::episodes)
.check(params::check)
.capabilities(capabilities)
.diagnose(diagnose)
.under_chance(under_chance)
.quicker(diagnosis::quicker)
.layers(&[Layer::OPTIMISM, Layer::POLICY])
.uses_metric(|settings| !settings.is(&ORACLE, "linear"))
.steps(&[TRYING, REPEATING])
.listing(listing::WITH_ORACLE)
.analysis(analysis::with_oracle, analysis::LAYERS)
.with_oracle(with_oracle)
.against_external_metric(|settings| {
    let why = "The oracle \"regression\" lays its grid by a known norm, so it cannot take a metric of your own.";
    settings.is(&ORACLE, "regression").then_some(why)
});

pub(super) fn capabilities(_settings: &Settings) -> Capabilities {
    Capabilities { explains_q: true, ..Capabilities::default() }
}

fn build(settings: &Settings, context: AgentContext) -> Box<dyn ResumableAgent> {
    if settings.is(&ORACLE, "network") {
        return with_oracle(Box::new(params::network(settings, &context)), settings, context);
    }
    match (
        params::fitted_afresh(settings, context.metric_and_features.clone()).expect("checked with the experiment"),
        context.space.continuum(),
    ) {
        (Some(oracle), _) => with_oracle(oracle, settings, context),
        (None, Some(action_range)) => {
            UcrlFa::boxed(ContinuousNearest::new(settings, action_range, &context), settings, context)
        }
        (None, None) => UcrlFa::boxed(FiniteNearest::new(settings, &context), settings, context),
    }
}

fn with_oracle(oracle: Box<dyn Oracle>, settings: &Settings, context: AgentContext) -> Box<dyn ResumableAgent> {
    UcrlFa::boxed(Refitted::new(oracle, params::cap(settings), &context), settings, context)
}

/// Calls the algorithm's two halves, and keeps the episode that is under way.
pub(super) struct UcrlFa {
    q: Box<dyn Learner>,
    horizon: usize,
    /// 0 if they are continuous.
    actions: usize,
    lipschitz: Option<f64>,
    /// `None` takes the first of the tied actions.
    tie_breaker: Option<Random>,
    /// Experiences that are not in the buffer yet, from the start of an episode on.
    unfitted: Vec<Experience>,
    metric: MetricAndFeatures,
    meter: Meter,
}

impl UcrlFa {
    pub(super) fn boxed(
        q: impl Learner + 'static,
        settings: &Settings,
        context: AgentContext,
    ) -> Box<dyn ResumableAgent> {
        Box::new(Self {
            q: Box::new(q),
            horizon: context.horizon,
            actions: context.actions(),
            lipschitz: settings.optional(&LIPSCHITZ),
            tie_breaker: settings.is(&TIES, "random").then(|| context.random()),
            unfitted: Vec::new(),
            metric: context.metric_and_features,
            meter: context.meter,
        })
    }

    async fn learn_from_finished_episodes(&mut self) -> Result<()> {
        let finished = self.unfitted.len() / self.horizon * self.horizon;
        if finished > 0 {
            let experiences: Vec<_> = self.unfitted.drain(..finished).collect();
            for episodes in experiences.chunks(if self.q.is_incremental() { self.horizon } else { finished }) {
                algorithm::learn(self.q.as_mut(), episodes, self.horizon).await?;
            }
        }
        Ok(())
    }

    async fn act(&mut self, now: Moment) -> Result<Decision> {
        self.learn_from_finished_episodes().await?;
        let q_values = self.q.action_values(now.step, now.state)?;
        let (action, q_value) = algorithm::greedy_action(&q_values, self.tie_breaker.as_mut());
        let step = if self.q.has_tried(Pair::new(now.state, action)) { &REPEATING } else { &TRYING };
        let action_values = q_values.iter().take(self.actions).map(|entry| entry.1).collect();
        Ok(Decision { q_value, action_values, ..Decision::new(action, step) })
    }

    async fn policy(&self, question: &Question) -> Shape {
        let mut pairs = Vec::new();
        for &site in question.sites.iter() {
            let values = self.q.explain(question.now.step, site, &question.actions);
            let values: Vec<_> =
                question.actions.iter().zip(values).map(|(&action, value)| (action, value.q)).collect();
            pairs.extend(best_pairs(site, &values));
            self.meter.spend(10 * question.actions.len()).await;
        }
        Shape::Pairs(pairs)
    }

    /// The layers of values and of optimism are both made from Q.
    async fn q_field(&mut self, question: &Question) -> Result<Shape> {
        let step = question.now.step;
        if !question.shows_pairs {
            let meaning = format!("Best Q at step {}, exact at the centre of each mark", step + 1);
            return Ok(Shape::Field { meaning, values: self.q.values_at(step, &question.probes).await? });
        }
        let mut values = Vec::new();
        for &probe in question.probes.iter() {
            values.extend(self.q.explain(step, probe, &question.actions).iter().map(|value| value.q));
            self.meter.spend(10 * question.actions.len()).await;
        }
        Ok(Shape::PairField { meaning: format!("Q at step {}, exact at the centre of each square", step + 1), values })
    }
}

impl ResumableAgent for UcrlFa {
    fn decide(&mut self, now: Moment) -> Job<'_, Result<Decision>> {
        Box::pin(self.act(now))
    }

    fn observe(&mut self, experience: &Experience, _step: &AlgorithmStep) {
        self.unfitted.push(*experience);
    }

    fn catch_up(&mut self) -> Job<'_, Result<()>> {
        Box::pin(self.learn_from_finished_episodes())
    }

    fn show<'a>(&'a mut self, question: &'a Question) -> Job<'a, Result<Shape>> {
        Box::pin(async {
            self.learn_from_finished_episodes().await?;
            if question.is_for(&Layer::POLICY) { Ok(self.policy(question).await) } else { self.q_field(question).await }
        })
    }

    fn explain<'a>(&'a mut self, step: usize, state: State, actions: &'a [Move]) -> Job<'a, Result<ActionValues>> {
        Box::pin(async move {
            self.learn_from_finished_episodes().await?;
            Ok(ActionValues { each: self.q.explain(step, state, actions), lipschitz: self.lipschitz })
        })
    }

    fn backup(&mut self, step: usize, pair: Pair) -> Result<Option<Backup>> {
        let Some((sample, _)) = self.q.explain(step, pair.state, &[pair.action])[0].source else { return Ok(None) };
        let Some((reward, next)) = self.q.outcome(sample) else { return Ok(None) };
        let later = if step + 1 < self.horizon { self.q.action_values(step + 1, next)? } else { Vec::new() };
        let next_value = later.iter().map(|entry| entry.1).fold(0.0, f64::max);
        Ok(Some(Backup { sample, reward, next, next_value, distance: self.metric.distance(pair, sample) }))
    }
}
