//! What the agent believed at some step, from a second agent that is told the same history.
//! The run's own agent is never asked, so looking cannot change a run.

use super::history::History;
use crate::agent::{AlgorithmStep, Moment, ResumableAgent};
use crate::experiment::Experiment;
use crate::support::work::{Job, Meter, resume};

/// Work units for telling the agent of one step, besides what it charges itself.
const STEP_COST: usize = 10;
/// An agent may only store what it is told until it is next asked, so it is made to catch up after this many steps.
const MAX_STORED: usize = 20_000;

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

/// Hands the agent back, with an answer unless it was only catching up.
type Thinking<I> = Job<'static, (Box<dyn ResumableAgent>, Option<Answered<I>>)>;

pub struct ReplayedAgent<I: Inquiry> {
    experiment: Experiment,
    meter: Meter,
    /// Absent at first, and while it thinks.
    agent: Option<Box<dyn ResumableAgent>>,
    thinking: Option<Thinking<I>>,
    /// The steps that it has been told, in all and by the time it last thought.
    told: usize,
    digested: usize,
    answered: Option<(usize, I)>,
}

impl<I: Inquiry> ReplayedAgent<I> {
    pub fn new(experiment: &Experiment) -> Self {
        Self {
            experiment: experiment.clone(),
            meter: Meter::default(),
            agent: None,
            thinking: None,
            told: 0,
            digested: 0,
            answered: None,
        }
    }

    pub fn has_answered(&self, time: usize, inquiry: &I) -> bool {
        self.thinking.is_none() && self.answered.as_ref().is_some_and(|last| last.0 == time && last.1 == *inquiry)
    }

    /// Does one slice of work. An inquiry under way is finished first, so the answer may be to an earlier one.
    pub fn advance(&mut self, history: &History, time: usize, inquiry: &I) -> Option<Answered<I>> {
        self.meter.refill();
        if let Some(thinking) = &mut self.thinking {
            let (agent, answered) = resume(thinking.as_mut())?;
            self.thinking = None;
            self.agent = Some(agent);
            self.answered = answered.as_ref().map(|answered| (answered.time, answered.inquiry.clone()));
            return answered;
        }
        // An agent cannot forget, so going back needs a new one.
        let mut agent = self.agent.take().filter(|_| self.told <= time).unwrap_or_else(|| {
            self.told = 0;
            self.digested = 0;
            self.experiment.build_agent(self.experiment.agent_context(&self.meter))
        });
        while self.told < time && !self.meter.is_empty() {
            agent.observe(&history.experience(self.told), history.algorithm_step(self.told));
            self.meter.charge(STEP_COST);
            self.told += 1;
        }
        if self.told < time && self.told - self.digested < MAX_STORED {
            self.agent = Some(agent);
            return None;
        }
        self.digested = self.told;
        let inquiry = (self.told == time).then(|| inquiry.clone());
        let now = history.moment(time);
        let step = history.algorithm_step(time.min(history.len() - 1));
        self.thinking = Some(Box::pin(async move {
            let Some(inquiry) = inquiry else {
                // An error comes again with the inquiry itself.
                let _ = agent.catch_up().await;
                return (agent, None);
            };
            let answer = inquiry.ask(agent.as_mut(), now, step).await;
            (agent, Some(Answered { time, inquiry, answer }))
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
        assert_eq!(ReplayedAgent::new(&experiment).finish(history, steps, &inquiry), whole);
    }
}
