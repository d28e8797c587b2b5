//! The one door from an agent to the true world. It opens only on states near where the agent has been.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::metric::{NearIndex, PairMetric};
use crate::space::{Action, Bin, Outcome, State};
use crate::support::memory;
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
    alpha: f64,
    /// For each world that the agent has come to: the epoch at which it did, and where it has stood in that world.
    visits: Vec<(usize, Viewpoints)>,
    /// The last state recognised, and at which epoch. Without it each action would search the later worlds again.
    latest: Option<(Known, usize)>,
}

impl SeenRegion {
    pub fn new(SensorAccess(worlds): SensorAccess, alpha: f64) -> Self {
        let visits = vec![(0, Viewpoints::new(worlds[0].metric.clone(), alpha))];
        Self { worlds, alpha, visits, latest: None }
    }

    pub fn epoch(&self) -> usize {
        self.visits.last().map_or(0, |(first, viewpoints)| first + viewpoints.count())
    }

    pub fn bytes(&self) -> u64 {
        self.visits.iter().map(|visit| visit.1.bytes()).sum()
    }

    /// Otherwise a second look at a place may show something else.
    pub fn is_of_one_world(&self) -> bool {
        self.worlds.len() == 1
    }

    pub fn look(&mut self, state: State) {
        let present = self.visits.len() - 1;
        self.visits[present].1.add(state);
    }

    /// Due after each step, whether or not the agent looked.
    pub fn pass_step(&mut self) {
        let present = self.visits.len() - 1;
        self.worlds[present].steps -= 1;
        if self.worlds[present].steps == 0 {
            self.visits.push((self.epoch(), Viewpoints::new(self.worlds[present + 1].metric.clone(), self.alpha)));
        }
    }

    pub fn recognise(&mut self, state: State, epoch: usize) -> Option<Known> {
        if let Some((known, _)) = self.latest.filter(|&(known, then)| then == epoch && known.0 == state) {
            return Some(known);
        }
        let known = self.visits.iter_mut().enumerate().rev().find_map(|(world, (first, viewpoints))| {
            (*first < epoch && viewpoints.has_seen(state, epoch - *first)).then_some(Known(state, world))
        })?;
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
        let (first, viewpoints) = &self.visits[world];
        viewpoints.near(state, epoch - first).map(|(_, viewpoint)| viewpoint)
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

/// The states in which the agent has stood, numbered in the order in which it came to them.
struct Viewpoints {
    index: NearIndex,
    visited: FxHashSet<Bin>,
    /// The last state found known, and the viewpoint that showed it, with its number. A planner asks
    /// about every action at one state, and then about a state close by.
    last_hit: Option<(State, usize, State)>,
}

impl Viewpoints {
    pub fn new(metric: Rc<PairMetric>, alpha: f64) -> Self {
        Self { index: NearIndex::new(metric, alpha), visited: FxHashSet::default(), last_hit: None }
    }

    pub fn count(&self) -> usize {
        self.visited.len()
    }

    pub fn add(&mut self, state: State) {
        if self.visited.insert(state.key()) {
            self.index.insert(self.visited.len() - 1, state);
        }
    }

    pub fn bytes(&self) -> u64 {
        self.index.bytes() + memory::map(self.visited.len(), 32)
    }

    /// Those within α of a state, among the first `count`.
    pub fn near(&self, state: State, count: usize) -> impl Iterator<Item = (usize, State)> {
        self.index.within(state).filter(move |&(number, _)| number < count)
    }

    /// Whether a state is within α of one of the first `count` viewpoints.
    fn has_seen(&mut self, state: State, count: usize) -> bool {
        let recent = self.last_hit.filter(|&(asked, number, viewpoint)| {
            number < count && (asked == state || self.index.is_within(state, viewpoint))
        });
        let last_hit =
            recent.map(|(_, number, viewpoint)| (number, viewpoint)).or_else(|| self.near(state, count).next());
        let Some((number, viewpoint)) = last_hit else { return false };
        self.last_hit = Some((state, number, viewpoint));
        true
    }
}
