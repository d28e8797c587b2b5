//! Metric-E³, of Kakade, Kearns and Langford (2003). `docs/metric-e3.md` lists our departures.

mod audit;
mod diagnosis;
mod known_model;
mod model;
pub mod params;
pub mod planner;
mod reveal;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use super::{Agent, Beliefs, Calls, Decision, Equipment, Moment, Motive, PlanNote, Question};
use crate::error::Result;
use crate::param::Settings;
use crate::random::{Random, Stream};
use crate::space::{Action, Experience, State};
use crate::work::Job;
use known_model::{Aim, Knowledge};
use planner::{Plan, Planner};

pub use model::Lens;
pub use params::{ALPHA, DELTA, EPSILON, KIND};

struct MetricE3 {
    knowledge: Rc<Knowledge>,
    planner: Box<dyn Planner>,
    epsilon: f64,
    horizon: usize,
    reset: bool,
    replan_on_escape: bool,
    keep_learning: bool,
    random: Random,
    course: Option<Course>,
    halted: bool,
    plans_made: u64,
    most_in_a_plan: u64,
}

/// A plan being followed.
struct Course {
    plan: Plan,
    motive: Motive,
    steps_left: usize,
    /// How much was known when the plan was made.
    epoch: usize,
    note: PlanNote,
}

impl MetricE3 {
    fn new(settings: &Settings, given: Equipment) -> Self {
        Self {
            planner: planner::build(settings),
            epsilon: settings.number(&EPSILON),
            horizon: given.horizon,
            reset: settings.is_on(&params::RESET),
            keep_learning: settings.is_on(&params::KEEP_LEARNING),
            replan_on_escape: settings.choice(&params::ON_ESCAPE) == "replan",
            random: Random::new(given.seed, Stream::Agent),
            knowledge: Knowledge::new(settings, given),
            course: None,
            halted: false,
            plans_made: 0,
            most_in_a_plan: 0,
        }
    }

    /// The paper's loop, unrolled to give one action per call.
    async fn act(&mut self, now: Moment) -> Result<Decision> {
        let on_arrival = self.knowledge.epoch();
        if !self.is_frozen() {
            self.knowledge.look(now.state);
        }
        self.drop_finished_course(now);
        // The sensor has what it came for on arriving. A learned model has to take the action.
        let escaped_on_arrival = self.knowledge.learns_by_looking() && self.notice_escape(now.state, 0);

        let mut decision = if self.course.is_some() {
            self.follow(now.state).await?
        } else if !self.halted && !self.knowledge.knows_any(now.state, on_arrival) {
            // Step 1: move at random until some action is known.
            Decision::new(self.random.below(self.knowledge.space.actions()), Motive::Lost)
        } else {
            self.course = Some(self.explore_or_exploit(now).await?);
            self.follow(now.state).await?
        };
        decision.escape = escaped_on_arrival || self.notice_escape(now.state, decision.action.index());
        decision.unknown_visit =
            !self.is_frozen() && !self.knowledge.knows(now.state, decision.action.index(), on_arrival);
        Ok(decision)
    }

    /// Steps 2 to 4. The exploit plan is made only when it is to be followed.
    async fn explore_or_exploit(&mut self, now: Moment) -> Result<Course> {
        let mut explore_value = None;
        if !self.halted {
            let explore = self.plan(Aim::Explore, now).await?;
            explore_value = Some(explore.value);
            if explore.value > self.epsilon {
                return Ok(self.course(explore, Motive::Exploring, now, explore_value));
            }
            // With resets, only a plan from the start with the whole horizon ahead can justify the halt.
            self.halted = self.planning_steps(now) == self.horizon;
        }
        let motive = match (self.halted, self.keep_learning) {
            (false, _) => Motive::Exploiting,
            (true, false) => Motive::Halted,
            (true, true) => Motive::Refining,
        };
        let exploit = self.plan(Aim::Exploit, now).await?;
        Ok(self.course(exploit, motive, now, explore_value))
    }

    fn is_frozen(&self) -> bool {
        self.halted && !self.keep_learning
    }

    fn planning_steps(&self, now: Moment) -> usize {
        if self.reset { self.horizon - now.step } else { self.horizon }
    }

    async fn plan(&mut self, aim: Aim, now: Moment) -> Result<Plan> {
        let before = self.knowledge.calls().planner_questions;
        let plan = self.planner.plan(self.knowledge.model(aim, now.time), now.state, self.planning_steps(now)).await;
        self.plans_made += 1;
        self.most_in_a_plan = self.most_in_a_plan.max(self.knowledge.calls().planner_questions - before);
        plan
    }

    fn course(&self, plan: Plan, motive: Motive, now: Moment, explore_value: Option<f64>) -> Course {
        let steps = self.planning_steps(now);
        let exploit_value = motive.is_exploiting().then_some(plan.value);
        let calls =
            Some(Calls { planner: self.plans_made, most_in_a_plan: self.most_in_a_plan, ..self.knowledge.calls() });
        let note = PlanNote { explore_value, exploit_value, steps, route: Rc::from(&plan.route[..]), calls };
        Course { plan, motive, steps_left: steps, epoch: self.knowledge.epoch(), note }
    }

    async fn follow(&mut self, state: State) -> Result<Decision> {
        let course = self.course.as_mut().expect("a course to follow");
        let action = match course.motive {
            Motive::Wandering => self.random.below(self.knowledge.space.actions()),
            _ => course.plan.policy.act(state, course.steps_left).await?,
        };
        let plan = (course.steps_left == course.note.steps).then(|| course.note.clone());
        course.steps_left -= 1;
        Ok(Decision { plan, ..Decision::new(action, course.motive) })
    }

    /// After the halt, a plan that would begin where the last one began is replayed.
    fn drop_finished_course(&mut self, now: Moment) {
        let Some(course) = self.course.as_mut().filter(|course| course.steps_left == 0) else { return };
        if self.halted && course.note.steps == self.horizon && course.plan.route[0] == now.state {
            course.steps_left = self.horizon;
        } else {
            self.course = None;
        }
    }

    /// Whether the explore plan has come to a pair that was unknown when it was made.
    fn notice_escape(&mut self, state: State, action: Action) -> bool {
        let Some(course) = &mut self.course else { return false };
        let escaped = course.motive == Motive::Exploring && !self.knowledge.knows(state, action, course.epoch);
        if escaped && self.replan_on_escape {
            self.course = None;
        } else if escaped {
            course.motive = Motive::Wandering;
        }
        escaped
    }
}

impl Agent for MetricE3 {
    fn decide(&mut self, now: Moment) -> Job<'_, Result<Decision>> {
        Box::pin(self.act(now))
    }

    fn observe(&mut self, experience: &Experience, motive: Motive) {
        if self.keep_learning && motive.is_exploiting() {
            self.course.take_if(|course| self.knowledge.is_surprised(experience, course.epoch));
        }
        if motive != Motive::Halted {
            self.knowledge.record(experience);
        }
    }

    fn reveal<'a>(&'a mut self, question: &'a Question) -> Job<'a, Result<Beliefs>> {
        Box::pin(self.beliefs(question))
    }
}
