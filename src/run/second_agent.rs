//! What the agent believed at some step, from a second agent that is told the same history.
//! The run's own agent is never asked, so looking cannot change a run.

use super::context::context_at;
use super::history::History;
use super::retraining::Retraining;
use crate::agent::{AlgorithmStep, Moment, ResumableAgent, Trajectory};
use crate::experiment::{Experiment, Rebuild};
use crate::support::work::{Job, Meter, resume};

/// Something to ask of a second agent.
pub trait Inquiry: Clone + PartialEq + 'static {
    type Answer;

    async fn ask(&self, agent: &mut dyn ResumableAgent, now: Moment, step: &'static AlgorithmStep) -> Self::Answer;
}

/// An inquiry, the number of steps after which it was made, and its answer.
pub struct Answered<I: Inquiry> {
    pub time: usize,
    pub inquiry: I,
    pub answer: I::Answer,
}

/// Hands the agent back, with its answer.
type Thinking<I> = Job<'static, (Box<dyn ResumableAgent>, Answered<I>)>;

pub struct SecondAgent<I: Inquiry> {
    experiment: Experiment,
    meter: Meter,
    /// Absent at first.
    agent: Option<(Rebuild, Retraining)>,
    thinking: Option<Thinking<I>>,
    answered: Option<(usize, I)>,
}

impl<I: Inquiry> SecondAgent<I> {
    pub fn new(experiment: &Experiment) -> Self {
        Self { experiment: experiment.clone(), meter: Meter::default(), agent: None, thinking: None, answered: None }
    }

    pub fn has_answered(&self, time: usize, inquiry: &I) -> bool {
        self.thinking.is_none() && self.answered.as_ref().is_some_and(|last| last.0 == time && last.1 == *inquiry)
    }

    /// Does one slice of work. An inquiry under way is finished first, so the answer may be to an earlier one.
    pub fn advance(&mut self, history: &History, time: usize, inquiry: &I) -> Option<Answered<I>> {
        self.meter.refill();
        if let (Some(thinking), Some((_, retraining))) = (&mut self.thinking, &mut self.agent) {
            let (agent, answered) = resume(thinking.as_mut())?;
            self.thinking = None;
            retraining.give_back(agent);
            self.answered = Some((answered.time, answered.inquiry.clone()));
            return Some(answered);
        }
        // An agent cannot unlearn, so going back needs a new one.
        let experiment = &self.experiment;
        let rebuild = experiment.rebuild_shown(time);
        self.agent.take_if(|(built, retraining)| *built != rebuild || retraining.told > time);
        let (_, retraining) = self.agent.get_or_insert_with(|| {
            let phase = experiment.phase(experiment.phase_of(rebuild.episode));
            (rebuild, Retraining::new(phase, context_at(experiment, rebuild, None, &self.meter), rebuild))
        });
        let mut agent = retraining.advance(history, time, &self.meter)?;
        let inquiry = inquiry.clone();
        let now = history.moment(time);
        let step = history.algorithm_step(time.min(history.len() - 1));
        self.thinking = Some(Box::pin(async move {
            let answer = inquiry.ask(agent.as_mut(), now, step).await;
            (agent, Answered { time, inquiry, answer })
        }));
        None
    }

    pub fn finish(mut self, history: &History, time: usize, inquiry: &I) -> I::Answer {
        loop {
            if let Some(answered) = self.advance(history, time, inquiry) {
                return answered.answer;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::run::retraining::MAX_STORED;
    use crate::space::State;
    use crate::testing;

    #[derive(Clone, PartialEq)]
    struct ValuesAt(Vec<State>);

    impl Inquiry for ValuesAt {
        type Answer = Vec<f64>;

        async fn ask(&self, agent: &mut dyn ResumableAgent, now: Moment, _step: &'static AlgorithmStep) -> Vec<f64> {
            testing::values_shown(agent, now.step, self.0[..].into(), None).await
        }
    }

    #[test]
    fn an_agent_told_a_long_run_in_parts_believes_what_one_told_it_whole_does() {
        let world = json!({"rows": ["S...", "...G"], "moves": 4});
        let steps = 2 * MAX_STORED + 50_003;
        let document = json!({"world": world, "agent": {"kind": "ucrl-fa"}, "horizon": 7, "episodes": steps / 7 + 1});
        let experiment = testing::experiment(document);
        let run = testing::finished(&experiment);
        let meter = Meter::default();
        let history = run.history();
        let inquiry = ValuesAt((0..70).map(|step| history.experience(step).state).collect());
        let mut agent = testing::fresh_agent(&experiment, &meter);
        (0..steps).for_each(|step| agent.observe(&history.experience(step), history.algorithm_step(step)));
        let whole = meter.finish(inquiry.ask(agent.as_mut(), history.moment(steps), history.algorithm_step(steps)));
        assert_eq!(SecondAgent::new(&experiment).finish(history, steps, &inquiry), whole);
    }
}
