//! The operations that `algorithm.rs` is written in: testing what is known, planning, and following a plan. They also
//! keep the counts that the theorems need.

use std::cell::{Cell, RefCell};
use std::convert::Infallible;
use std::future::poll_fn;
use std::rc::Rc;
use std::task::Poll;

use super::known_model::{Aim, Knowledge};
use super::params::{self, KEEP_LEARNING, ON_ESCAPE, RESET};
use super::steps::{MOVING_AT_RANDOM, STILL_LEARNING, WANDERING};
use crate::agent::exploration::{Calls, ESCAPE, HALT, UNKNOWN_VISIT};
use crate::agent::{AgentContext, AlgorithmStep, Decision, Event, Moment, PlanNote};
use crate::agents::explore_or_exploit::{EXPLOITING, EXPLORING, HALTED, PlanValues};
use crate::param::Settings;
use crate::plan::{Plan, Planner};
use crate::space::{Action, Experience};
use crate::support::error::Result;
use crate::support::random::Random;
use crate::support::work::Job;

/// The agent's state. The algorithm's loop is a coroutine that shares it with the run, so the fields are in cells.
pub struct Explorer {
    pub knowledge: Rc<Knowledge>,
    planner: Box<dyn Planner>,
    horizon: usize,
    resets: bool,
    replans_on_escape: bool,
    keeps_learning: bool,
    /// Whether new knowledge or a surprise ends the halt. That is so after a change, and with `forget`.
    adapts: bool,
    random: RefCell<Random>,
    /// The present moment, and the epoch before the agent looked round in it.
    arrival: Cell<Option<(Moment, usize)>>,
    /// The events to attach to the next decision.
    events: RefCell<Vec<Event>>,
    /// The decision that the run is waiting for, once it is made.
    decided: Cell<Option<Decision>>,
    has_halted: Cell<bool>,
    /// The epoch of the plan being followed, if a surprising outcome should end that plan.
    watched_epoch: Cell<Option<usize>>,
    is_surprised: Cell<bool>,
    plans_made: Cell<u64>,
    most_in_a_plan: Cell<u64>,
}

/// A plan being followed.
pub struct ActivePlan {
    plan: Plan,
    step: &'static AlgorithmStep,
    steps: usize,
    /// The epoch at which the plan was made.
    epoch: usize,
    note: PlanNote,
}

impl Explorer {
    pub fn new(settings: &Settings, context: AgentContext) -> Self {
        Self {
            planner: params::planner(settings),
            horizon: context.horizon,
            resets: settings.is_on(&RESET),
            replans_on_escape: settings.is(&ON_ESCAPE, "replan"),
            keeps_learning: settings.is_on(&KEEP_LEARNING),
            adapts: context.adapts && settings.is_on(&KEEP_LEARNING),
            random: RefCell::new(context.random()),
            knowledge: Knowledge::new(settings, context),
            arrival: Cell::default(),
            events: RefCell::default(),
            decided: Cell::default(),
            has_halted: Cell::default(),
            watched_epoch: Cell::default(),
            is_surprised: Cell::default(),
            plans_made: Cell::default(),
            most_in_a_plan: Cell::default(),
        }
    }

    /// Resumes `algorithm` at this moment, until it takes an action.
    pub async fn next_decision(&self, now: Moment, algorithm: &mut Job<'_, Result<Infallible>>) -> Result<Decision> {
        self.arrival.set(Some((now, self.knowledge.epoch())));
        if !self.is_frozen() {
            self.knowledge.look(now.state);
        }
        poll_fn(|context| match algorithm.as_mut().poll(context) {
            Poll::Ready(Err(error)) => Poll::Ready(Err(error)),
            Poll::Pending => self.decided.take().map_or(Poll::Pending, |decision| Poll::Ready(Ok(decision))),
        })
        .await
    }

    pub fn observe(&self, experience: &Experience, step: &AlgorithmStep) {
        if let Some(epoch) = self.watched_epoch.take() {
            self.is_surprised.set(self.knowledge.is_surprised(experience, epoch));
        }
        if step.is_learning {
            self.knowledge.record(experience);
        }
        self.knowledge.pass_step();
    }

    pub fn knows_an_action_here(&self) -> bool {
        let (now, epoch) = self.arrival();
        self.knowledge.knows_any(now.state, epoch)
    }

    /// Always true without resets. With them, it is true at the start of an episode.
    pub fn has_whole_horizon_ahead(&self) -> bool {
        self.planning_steps(self.now()) == self.horizon
    }

    pub async fn take_random_action(&self) {
        self.take(Decision::new(self.random_action(), &MOVING_AT_RANDOM)).await;
    }

    pub async fn plan_from_here(&self, aim: Aim) -> Result<Plan> {
        self.plan(aim, self.now()).await
    }

    pub async fn plan(&self, aim: Aim, now: Moment) -> Result<Plan> {
        let before = self.knowledge.calls().planner_questions;
        let plan = self.planner.plan(self.knowledge.model(aim, now.time), now.state, self.planning_steps(now)).await;
        self.plans_made.update(|made| made + 1);
        self.most_in_a_plan.update(|most| most.max(self.knowledge.calls().planner_questions - before));
        plan
    }

    pub fn planning_steps(&self, now: Moment) -> usize {
        if self.resets { self.horizon - now.step } else { self.horizon }
    }

    /// Follows an explore plan until its steps run out. At an escape it stops, or wanders for the steps that are left.
    pub async fn explore(&self, plan: Plan) -> Result<()> {
        let explore_value = plan.value;
        let mut active = self.activate(plan, &EXPLORING, Some(explore_value));
        let mut has_escaped = false;
        for steps_left in (1..=active.steps).rev() {
            // The sensor learns a state on arriving there. A learned model has to take the action.
            if !has_escaped && steps_left < active.steps && self.knowledge.learns_by_looking() {
                has_escaped = self.notice_escape(0, active.epoch);
            }
            if has_escaped && self.replans_on_escape {
                break;
            }
            if has_escaped {
                self.take(Decision::new(self.random_action(), &WANDERING)).await;
                continue;
            }
            let decision = self.decide_by(&mut active, steps_left).await?;
            has_escaped = self.notice_escape(decision.action.index(), active.epoch);
            // Only the sensor is checked for surprises here, because a learned model is slightly wrong at most steps.
            self.watched_epoch.set((self.adapts && self.knowledge.learns_by_looking()).then_some(active.epoch));
            self.take(decision).await;
            if self.is_surprised.take() {
                break;
            }
        }
        Ok(())
    }

    pub async fn exploit_for_now(&self, plan: Plan, explore_value: f64) -> Result<()> {
        self.exploit(&mut self.activate(plan, &EXPLOITING, Some(explore_value))).await.map(drop)
    }

    pub fn halt(&self, exploit: Plan, explore_value: f64) -> ActivePlan {
        self.has_halted.set(true);
        self.events.borrow_mut().push(HALT);
        self.activate(exploit, self.step_after_halt(), Some(explore_value))
    }

    /// Exploits for the rest of the run, or until an agent that adapts learns something new. A plan is reused if the
    /// next one would start from the same state.
    pub async fn stay_halted(&self, mut active: ActivePlan) -> Result<()> {
        loop {
            let is_unsurprised = self.exploit(&mut active).await?;
            if self.adapts && (!is_unsurprised || self.knowledge.epoch() != active.epoch) {
                return Ok(());
            }
            if !(is_unsurprised && active.steps == self.horizon && active.plan.route[0] == self.now().state) {
                // The old plan's memory is given back before the new one is made.
                drop(active);
                active = self.activate(self.plan_from_here(Aim::Exploit).await?, self.step_after_halt(), None);
            }
        }
    }

    /// Follows an exploit plan. Returns false if a surprise ended it.
    async fn exploit(&self, active: &mut ActivePlan) -> Result<bool> {
        for steps_left in (1..=active.steps).rev() {
            let decision = self.decide_by(active, steps_left).await?;
            self.watched_epoch.set(self.keeps_learning.then_some(active.epoch));
            self.take(decision).await;
            if self.is_surprised.take() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn activate(&self, plan: Plan, step: &'static AlgorithmStep, explore_value: Option<f64>) -> ActivePlan {
        let steps = self.planning_steps(self.now());
        let calls = Calls {
            planner: self.plans_made.get(),
            most_in_a_plan: self.most_in_a_plan.get(),
            ..self.knowledge.calls()
        };
        let exploit = (*step != EXPLORING).then_some(plan.value);
        let note = PlanValues { explore: explore_value, exploit, steps, calls: Some(calls) }.note(&plan.route);
        ActivePlan { plan, step, steps, epoch: self.knowledge.epoch(), note }
    }

    async fn decide_by(&self, active: &mut ActivePlan, steps_left: usize) -> Result<Decision> {
        let action = active.plan.policy.act(self.now().state, steps_left).await?;
        let plan = (steps_left == active.steps).then(|| active.note.clone());
        Ok(Decision { plan, ..Decision::new(action, active.step) })
    }

    /// Whether this action, here, was unknown at `epoch`. A step counts as one escape at most.
    fn notice_escape(&self, action: Action, epoch: usize) -> bool {
        let mut events = self.events.borrow_mut();
        let is_escape = !events.contains(&ESCAPE) && !self.knowledge.knows(self.now().state, action, epoch);
        events.extend(is_escape.then_some(ESCAPE));
        is_escape
    }

    /// Hands the decision to the run, and returns when the run asks for the next.
    async fn take(&self, mut decision: Decision) {
        let (now, epoch) = self.arrival();
        decision.events = self.events.take();
        if !self.is_frozen() && !self.knowledge.knows(now.state, decision.action.index(), epoch) {
            decision.events.push(UNKNOWN_VISIT);
        }
        self.decided.set(Some(decision));
        poll_fn(|_| if self.now().time > now.time { Poll::Ready(()) } else { Poll::Pending }).await;
    }

    fn random_action(&self) -> Action {
        self.random.borrow_mut().below(self.knowledge.space.actions())
    }

    fn step_after_halt(&self) -> &'static AlgorithmStep {
        if self.keeps_learning { &STILL_LEARNING } else { &HALTED }
    }

    fn is_frozen(&self) -> bool {
        self.has_halted.get() && !self.keeps_learning
    }

    fn arrival(&self) -> (Moment, usize) {
        self.arrival.get().expect("the algorithm runs only once the agent is somewhere")
    }

    fn now(&self) -> Moment {
        self.arrival().0
    }
}
