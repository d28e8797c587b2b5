//! The events and plans that an agent has noted, which its kind reads back for sentences, figures and charts.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::decision::{AlgorithmStep, Decision, Event, Moment, PlanNote};
use crate::display::Timeline;
use crate::param::Settings;
use crate::space::{Experience, State};
use crate::support::bits::{are_same, hash_of};
use crate::support::memory;

/// What an agent noted in its decisions. Times are steps over the whole run, counted from 0.
#[derive(Default)]
pub struct Log {
    events: Vec<(Event, Vec<usize>)>,
    plans: Vec<(usize, PlanNote)>,
    /// By the hash of a route, the number of the first plan that took it.
    first_plans: FxHashMap<u64, u32>,
    /// The states in all the distinct routes.
    route_states: u64,
}

impl Log {
    /// The times at which an event was noted, from the earliest.
    pub fn times(&self, event: Event) -> &[usize] {
        self.events.iter().find(|entry| entry.0 == event).map_or(&[], |entry| &entry.1)
    }

    /// Each plan, and the time at which it began.
    pub fn plans(&self) -> &[(usize, PlanNote)] {
        &self.plans
    }

    /// The latest plan that began at or before `time`.
    pub fn plan_at(&self, time: usize) -> Option<&(usize, PlanNote)> {
        self.plans[..self.plans.partition_point(|plan| plan.0 <= time)].last()
    }

    pub(crate) fn record(&mut self, time: usize, decision: &Decision) {
        for &event in &decision.events {
            match self.events.iter_mut().find(|entry| entry.0 == event) {
                Some(entry) => entry.1.push(time),
                None => self.events.push((event, vec![time])),
            }
        }
        if let Some(plan) = &decision.plan {
            let route = self.shared(&plan.route);
            self.plans.push((time, PlanNote { route, details: plan.details.clone() }));
        }
    }

    /// Drops what was noted from `time` on.
    pub(crate) fn truncate(&mut self, time: usize) {
        self.events.iter_mut().for_each(|entry| entry.1.retain(|&noted| noted < time));
        self.plans.retain(|plan| plan.0 < time);
    }

    /// A settled agent plans the same route in every episode, and one copy serves them all.
    fn shared(&mut self, route: &Rc<[State]>) -> Rc<[State]> {
        let coordinates = || route.iter().flat_map(|state| &state.0);
        let first = *self.first_plans.entry(hash_of(coordinates())).or_insert(self.plans.len() as u32);
        let earlier = self.plans.get(first as usize).map(|plan| &plan.1.route);
        let twin = earlier.filter(|earlier| are_same(earlier.iter().flat_map(|state| &state.0), coordinates()));
        if twin.is_none() {
            self.route_states += route.len() as u64;
        }
        twin.unwrap_or(route).clone()
    }

    pub(crate) fn bytes(&self) -> u64 {
        let plans = memory::list(self.plans.len(), 40) + 128 * self.plans.len() as u64;
        let routes = memory::map(self.first_plans.len(), 48) + 32 * self.route_states;
        plans + routes + self.events.iter().map(|entry| memory::list(entry.1.len(), 8)).sum::<u64>()
    }
}

/// A run's steps. Times count the full horizon for each episode, also for one that ended early.
pub(crate) trait Trajectory {
    fn len(&self) -> usize;
    fn experience(&self, time: usize) -> Experience;
    /// Where the agent stands at this time.
    fn moment(&self, time: usize) -> Moment;
    fn algorithm_step(&self, time: usize) -> &'static AlgorithmStep;
    /// That of the agent which takes this step.
    fn log_at(&self, time: usize) -> &Log;
    /// The steps that were really taken before this time.
    fn steps_taken_by(&self, time: usize) -> usize;
}

/// A run up to the moment shown, as an agent's kind may describe it.
#[non_exhaustive]
pub struct Progress<'a> {
    /// The moment shown.
    pub timeline: Timeline,
    /// The agent's settings.
    pub settings: &'a Settings,
    /// What the agent has noted, also after the moment shown.
    pub log: &'a Log,
    /// Whether the world's moves or rewards depend on chance.
    pub is_noisy: bool,
    /// The step of its algorithm that the agent is at. `None` between episodes, and while it thinks.
    pub step: Option<&'static AlgorithmStep>,
    /// The value of the action that it is about to take, if it gave one.
    pub q_value: Option<f64>,
    /// What the latest step paid.
    pub last_reward: Option<f64>,
    pub(crate) steps: &'a dyn Trajectory,
}
