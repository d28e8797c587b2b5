//! What the agent believed at some step, from a second agent that is told the same history.
//! The run's own agent is never asked, so looking cannot change a run.

use std::rc::Rc;

use super::History;
use crate::agent::{Agent, Beliefs, Moment, Question, Wanted};
use crate::error::Result;
use crate::experiment::Experiment;
use crate::space::State;
use crate::work::{Job, Meter, resume};

/// Work units for telling the agent of one step, besides what it charges itself.
const STEP_COST: usize = 10;
/// UCRL-FA keeps what it is told until it is next asked, so it is asked for nothing after this many steps.
const MAX_UNDIGESTED: usize = 20_000;

/// A number of steps taken, and what is wanted there.
pub type Request = (usize, Wanted);
type Answering = Job<'static, (Box<dyn Agent>, Result<Beliefs>)>;

pub struct Pupil {
    experiment: Experiment,
    probes: Rc<[State]>,
    meter: Meter,
    /// The second agent, and how many steps it has been told. Absent while it answers.
    agent: Option<(Box<dyn Agent>, usize)>,
    /// The steps that it has been told since it was last asked.
    undigested: usize,
    answering: Option<(Request, Answering)>,
    answered: Option<Request>,
}

impl Pupil {
    pub fn new(experiment: &Experiment, probes: Rc<[State]>) -> Self {
        Self {
            experiment: experiment.clone(),
            probes,
            meter: Meter::default(),
            agent: None,
            undigested: 0,
            answering: None,
            answered: None,
        }
    }

    pub fn has_answered(&self, request: Request) -> bool {
        self.answering.is_none() && self.answered == Some(request)
    }

    /// Does one slice of work. A question under way is finished first, so the answer may be to an earlier request.
    /// A request must want something.
    pub fn advance(&mut self, history: &History, request: Request) -> Option<(Request, Result<Beliefs>)> {
        self.meter.refill();
        if let Some((asked, job)) = &mut self.answering {
            let (agent, beliefs) = resume(job.as_mut())?;
            let asked = *asked;
            self.answering = None;
            self.answered = Some(asked);
            self.agent = Some((agent, asked.0));
            return (asked.1 != Wanted::default()).then_some((asked, beliefs));
        }
        // An agent cannot forget, so going back needs a new one.
        let known = self.agent.take().filter(|&(_, told)| told <= request.0);
        let (mut agent, told) = known.unwrap_or_else(|| (self.experiment.build_agent(&self.meter), 0));
        let mut until = told;
        while until < request.0 && !self.meter.is_empty() {
            agent.observe(&history.experience(until), history.motive(until));
            self.meter.charge(STEP_COST);
            until += 1;
        }
        self.undigested = until - told + if told == 0 { 0 } else { self.undigested };
        let must_digest = self.undigested >= MAX_UNDIGESTED && self.experiment.habits().is_optimistic;
        if until < request.0 && !must_digest {
            self.agent = Some((agent, until));
            return None;
        }
        let request = if until < request.0 { (until, Wanted::default()) } else { request };
        self.undigested = 0;
        let question = self.question(history, request);
        let job = async move {
            let beliefs = agent.reveal(&question).await;
            (agent, beliefs)
        };
        self.answering = Some((request, Box::pin(job)));
        None
    }

    pub fn finish(mut self, history: &History, request: Request) -> Result<Beliefs> {
        loop {
            if let Some((_, beliefs)) = self.advance(history, request) {
                return beliefs;
            }
        }
    }

    fn question(&self, history: &History, (time, wanted): Request) -> Question {
        let step = time % self.experiment.horizon();
        let state = state_at(&self.experiment, history, time);
        let motive = history.motive(time.min(history.len() - 1));
        Question { now: Moment { state, step, time }, motive, wanted, probes: self.probes.clone() }
    }
}

/// Where the agent stands after `time` steps.
pub fn state_at(experiment: &Experiment, history: &History, time: usize) -> State {
    if time == 0 || (experiment.resets() && time.is_multiple_of(experiment.horizon())) {
        experiment.world().start()
    } else {
        history.experience(time - 1).next
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::testing;

    #[test]
    fn an_agent_told_a_long_run_in_parts_believes_what_one_told_it_whole_does() {
        let world = json!({"rows": ["S...", "...G"], "moves": 4});
        let steps = 2 * MAX_UNDIGESTED + 50_003;
        let document = json!({"world": world, "agent": {"kind": "ucrl-fa"}, "horizon": 7, "episodes": steps / 7 + 1});
        let experiment = testing::experiment(document);
        let run = testing::finished(&experiment);
        let meter = Meter::default();
        let history = run.history();
        let request = (steps, Wanted { values: true, ..Wanted::default() });
        let pupil = Pupil::new(&experiment, (0..70).map(|step| history.experience(step).state).collect());
        let mut agent = experiment.build_agent(&meter);
        (0..steps).for_each(|step| agent.observe(&history.experience(step), history.motive(step)));
        let whole = meter.finish(agent.reveal(&pupil.question(history, request)));
        let [whole, in_parts] = [whole, pupil.finish(history, request)].map(|beliefs| beliefs.unwrap().values.unwrap());
        assert_eq!(in_parts.values, whole.values);
    }
}
