//! What the agent believed at some step, from a second agent that is told the same history.
//! The run's own agent is never asked, so looking cannot change a run.

use std::rc::Rc;

use super::History;
use crate::agent::{Agent, Beliefs, Moment, Question, Wanted};
use crate::error::Result;
use crate::experiment::Experiment;
use crate::space::State;
use crate::work::{Job, Meter, resume};

const STEPS_PER_SLICE: usize = 2000;

/// A number of steps taken, and what is wanted there.
pub type Request = (usize, Wanted);
type Answering = Job<'static, (Box<dyn Agent>, Result<Beliefs>)>;

pub struct Pupil {
    experiment: Experiment,
    probes: Rc<[State]>,
    meter: Meter,
    /// The second agent, and how many steps it has been told. Absent while it answers.
    agent: Option<(Box<dyn Agent>, usize)>,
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
            answering: None,
            answered: None,
        }
    }

    pub fn has_answered(&self, request: Request) -> bool {
        self.answering.is_none() && self.answered == Some(request)
    }

    /// Does one slice of work. A question under way is finished first, so the answer may be to an earlier request.
    pub fn advance(&mut self, history: &History, request: Request) -> Option<(Request, Result<Beliefs>)> {
        self.meter.refill();
        if let Some((asked, job)) = &mut self.answering {
            let ((agent, beliefs), asked) = (resume(job.as_mut())?, *asked);
            (self.answering, self.answered, self.agent) = (None, Some(asked), Some((agent, asked.0)));
            return Some((asked, beliefs));
        }
        // An agent cannot forget, so going back needs a new one.
        let known = self.agent.take().filter(|&(_, told)| told <= request.0);
        let (mut agent, told) = known.unwrap_or_else(|| (self.experiment.build_agent(&self.meter), 0));
        let until = request.0.min(told + STEPS_PER_SLICE);
        (told..until).for_each(|step| agent.observe(&history.experience(step), history.motive(step)));
        if until < request.0 {
            self.agent = Some((agent, until));
            return None;
        }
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
