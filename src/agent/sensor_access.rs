//! The one door from an agent to the true world. It opens only on states near where the agent has been.

use std::rc::Rc;
use std::sync::Arc;

use super::viewpoints::Viewpoints;
use crate::metric::PairMetric;
use crate::space::{Action, Outcome, State};
use crate::support::random::Random;
use crate::world::World;

/// The true world, and any that it was before a change, sealed: no code outside this file can step them.
pub struct SensorAccess(Vec<SealedWorld>);

/// A world as it was for a while.
pub struct SealedWorld {
    pub world: Arc<dyn World>,
    /// The agent's metric, among that world's walls.
    pub metric: Rc<PairMetric>,
    /// How many of the steps that the agent is told were taken in it.
    pub steps: usize,
}

impl SensorAccess {
    pub fn new(world: Arc<dyn World>, metric: Rc<PairMetric>) -> Self {
        Self(vec![SealedWorld { world, metric, steps: usize::MAX }])
    }

    /// For an agent that will first be told of steps in other worlds. The earliest is first.
    pub fn preceded_by(self, earlier: Vec<SealedWorld>) -> Self {
        Self(earlier.into_iter().chain(self.0).collect())
    }

    pub fn is_noisy(&self) -> bool {
        self.0.iter().any(|sealed| sealed.world.is_noisy())
    }
}

/// A state within α of somewhere the agent has been, and the latest world in which it was. Only
/// [`SeenRegion::recognise`] makes one.
#[derive(Clone, Copy)]
pub struct Known(State, usize);

/// The ground within α of wherever the agent has been, as it was when the agent last saw it. What is seen only grows, so
/// an `epoch`, which counts viewpoints, names what had been seen at some earlier time.
pub struct SeenRegion {
    worlds: Vec<SealedWorld>,
    /// The world that the next step is taken in.
    present: usize,
    viewpoints: Viewpoints,
    /// The last state recognised, and at which epoch. A planner asks about every action at one state.
    latest: Option<(Known, usize)>,
}

impl SeenRegion {
    pub fn new(SensorAccess(worlds): SensorAccess, alpha: f64) -> Self {
        let viewpoints = Viewpoints::new(worlds.iter().map(|sealed| sealed.metric.clone()).collect(), alpha);
        Self { worlds, present: 0, viewpoints, latest: None }
    }

    pub fn epoch(&self) -> usize {
        self.viewpoints.count()
    }

    pub fn bytes(&self) -> u64 {
        self.viewpoints.bytes()
    }

    /// Otherwise a second look at a place may show something else.
    pub fn is_of_one_world(&self) -> bool {
        self.worlds.len() == 1
    }

    pub fn look(&mut self, state: State) {
        self.viewpoints.add(state, self.present);
    }

    /// Due after each step, whether or not the agent looked.
    pub fn pass_step(&mut self) {
        self.worlds[self.present].steps -= 1;
        if self.worlds[self.present].steps == 0 {
            self.present += 1;
        }
    }

    pub fn recognise(&mut self, state: State, epoch: usize) -> Option<Known> {
        if let Some((known, _)) = self.latest.filter(|&(known, then)| then == epoch && known.0 == state) {
            return Some(known);
        }
        let known = Known(state, self.viewpoints.last_seen_in(state, epoch)?);
        self.latest = Some((known, epoch));
        Some(known)
    }

    pub fn show(&self, Known(state, world): Known, action: Action, random: &mut Random) -> Outcome {
        self.worlds[world].world.transition(state, action.into(), random)
    }

    /// Adds what [`Self::show`] gives for each action in turn.
    pub fn show_each(
        &self,
        Known(state, world): Known,
        actions: &[Action],
        random: &mut Random,
        outcomes: &mut Vec<Outcome>,
    ) {
        self.worlds[world].world.transitions(state, actions, random, outcomes);
    }

    /// The places from which it was seen.
    pub fn viewpoints(&self, Known(state, world): Known, epoch: usize) -> impl Iterator<Item = State> {
        self.viewpoints.showing(state, world, epoch)
    }

    /// The metric among the walls that were there when either state was last seen, if there have been other walls.
    pub fn metric_near(&mut self, states: [State; 2], epoch: usize) -> Option<&PairMetric> {
        if self.is_of_one_world() {
            return None;
        }
        let latest = states.into_iter().filter_map(|state| self.recognise(state, epoch)).map(|known| known.1).max();
        Some(&self.worlds[latest.unwrap_or(0)].metric)
    }
}
