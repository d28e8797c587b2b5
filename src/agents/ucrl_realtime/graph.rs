//! The states that the agent has met, and each pair's edges. A tried pair has one edge, to its own sample. An untried
//! pair has one to each of its nearest samples.

use std::rc::Rc;
use std::slice::ChunksExact;

use rustc_hash::FxHashMap;

use crate::metric::{KdTree, PairMetric};
use crate::space::{Action, Bin, Move, State};
use crate::support::memory;

pub type StateId = u32;
type SampleId = u32;

/// A tried pair, and its latest outcome.
pub struct Sample {
    pub state: State,
    pub action: Action,
    pub reward: f64,
    state_id: StateId,
    next: StateId,
    /// The states that have an edge to it, once for each such edge.
    users: Vec<StateId>,
}

/// Backups read only the edges, so each holds what they need of its sample.
#[derive(Clone, Copy)]
pub struct Edge {
    sample: SampleId,
    pub distance: f32,
    /// 1 − reward − L₁ × distance.
    pub weight: f32,
    pub next: StateId,
}

const NO_EDGE: Edge = Edge { sample: SampleId::MAX, distance: f32::INFINITY, weight: f32::NEG_INFINITY, next: 0 };

impl Edge {
    fn new(id: SampleId, sample: &Sample, distance: f32, lipschitz: f32) -> Self {
        Self { sample: id, distance, weight: (1.0 - sample.reward) as f32 - lipschitz * distance, next: sample.next }
    }

    fn is_padding(&self) -> bool {
        self.sample == NO_EDGE.sample
    }
}

struct Node {
    state: State,
    /// By action, the nearest first, and padded with [`NO_EDGE`]. Empty in a terminal state.
    edges: Box<[Edge]>,
    /// By action: a sample that is to become an edge must be within this span. It is 0 once the pair is tried.
    spans: Box<[f32]>,
    /// The samples that led here.
    arrivals: Vec<SampleId>,
}

pub struct Graph {
    metric: Rc<PairMetric>,
    lipschitz: f32,
    neighbours: usize,
    /// No edge is longer than this.
    reach: f64,
    /// By action: the actions within reach, with their distances. Its own is first.
    near_actions: Vec<Vec<(Action, f64)>>,
    ids: FxHashMap<(Bin, bool), StateId>,
    nodes: Vec<Node>,
    samples: Vec<Sample>,
    state_index: KdTree,
    /// By action.
    sample_indexes: Vec<KdTree>,
}

impl Graph {
    pub fn new(metric: Rc<PairMetric>, moves: &[Move], lipschitz: f64, neighbours: usize, reach: f64) -> Self {
        let near = |action: Action| {
            let others = (0..moves.len()).filter(|&other| other != action);
            let measured = others.map(|other| (other, metric.between_moves(moves[action], moves[other])));
            [(action, 0.0)].into_iter().chain(measured.filter(|entry| entry.1 < reach)).collect()
        };
        Self {
            lipschitz: lipschitz as f32,
            neighbours,
            reach,
            near_actions: (0..moves.len()).map(near).collect(),
            ids: FxHashMap::default(),
            nodes: Vec::new(),
            samples: Vec::new(),

            state_index: KdTree::new(&metric, moves.len()),
            sample_indexes: moves.iter().map(|_| KdTree::new(&metric, 0)).collect(),
            metric,
        }
    }

    pub fn bytes(&self) -> u64 {
        let (states, samples, actions) = (self.nodes.len(), self.samples.len(), self.near_actions.len());
        let edges = states * actions * self.neighbours;
        let nodes = memory::list(states, 88) + 16 * edges as u64 + (states * (32 + 4 * actions)) as u64;
        let lists = memory::short_lists(states + samples, edges + 2 * samples, 4);
        let indexes = self.sample_indexes.iter().chain([&self.state_index]).map(KdTree::bytes).sum::<u64>();
        nodes + memory::map(states, 48) + memory::list(samples, 80) + lists + indexes
    }

    pub fn find(&self, state: State, is_terminal: bool) -> Option<StateId> {
        self.ids.get(&(state.key(), is_terminal)).copied()
    }

    pub fn state(&self, id: StateId) -> State {
        self.nodes[id as usize].state
    }

    pub fn sample(&self, edge: Edge) -> &Sample {
        &self.samples[edge.sample as usize]
    }

    pub fn edges(&self, id: StateId, action: Action) -> &[Edge] {
        in_use(&self.nodes[id as usize].edges[action * self.neighbours..][..self.neighbours])
    }

    /// Each action's edges, with their padding.
    pub fn edges_by_action(&self, id: StateId) -> ChunksExact<'_, Edge> {
        self.nodes[id as usize].edges.chunks_exact(self.neighbours)
    }

    /// The states that have an edge which leads here. One may come more than once.
    pub fn predecessors(&self, id: StateId) -> impl Iterator<Item = StateId> {
        self.nodes[id as usize].arrivals.iter().flat_map(|&sample| &self.samples[sample as usize].users).copied()
    }

    /// The edges that an untried pair at this state would have.
    pub fn nearest_samples(&self, state: State, action: Action) -> Vec<Edge> {
        let mut edges = vec![NO_EDGE; self.neighbours];
        self.find_nearest(state, &KdTree::point(&self.metric, state), action, &mut edges);
        in_use(&edges).to_vec()
    }

    fn find_nearest(&self, state: State, point: &[f64], action: Action, edges: &mut [Edge]) {
        for &(other, apart) in &self.near_actions[action] {
            let room = |edges: &[Edge]| farthest(edges, self.reach) - apart;
            let mut span = KdTree::span(&self.metric, room(edges));
            self.sample_indexes[other].narrowing(point, span, &mut |id| {
                let sample = &self.samples[id as usize];
                let distance = self.metric.between_states(state, sample.state, room(edges)) + apart;
                if take_if_nearer(edges, Edge::new(id, sample, distance as f32, self.lipschitz), self.reach).is_some() {
                    span = KdTree::span(&self.metric, room(edges));
                }
                span
            });
        }
    }

    /// For a state that [`Self::find`] does not know.
    pub fn add_state(&mut self, state: State, is_terminal: bool) -> StateId {
        let id = self.nodes.len() as StateId;
        let actions = if is_terminal { 0 } else { self.near_actions.len() };
        let mut edges = vec![NO_EDGE; actions * self.neighbours].into_boxed_slice();
        let point = KdTree::point(&self.metric, state);
        let mut spans = Vec::with_capacity(actions);
        for (action, edges) in edges.chunks_exact_mut(self.neighbours).enumerate() {
            self.find_nearest(state, &point, action, edges);
            in_use(edges).iter().for_each(|edge| self.samples[edge.sample as usize].users.push(id));
            spans.push(KdTree::span(&self.metric, farthest(edges, self.reach)));
        }
        if !is_terminal {
            self.state_index.insert(id, &point, &spans);
        }
        let spans = spans.iter().map(|&span| span as f32).collect();
        self.nodes.push(Node { state, edges, spans, arrivals: Vec::new() });
        self.ids.insert((state.key(), is_terminal), id);
        id
    }

    /// The sample of this very pair, if it has been tried.
    pub fn own_sample(&self, id: StateId, action: Action) -> Option<SampleId> {
        let edge = self.edges(id, action).first()?;
        let is_own = |sample: &Sample| (sample.state_id, sample.action) == (id, action);
        (edge.distance == 0.0 && is_own(self.sample(*edge))).then_some(edge.sample)
    }

    /// Keeps the latest outcome of a pair. Returns the states whose edges that has changed.
    pub fn add_sample(&mut self, id: StateId, action: Action, reward: f64, next: StateId) -> Vec<StateId> {
        if let Some(sample) = self.own_sample(id, action) {
            return self.revise(sample, reward, next);
        }
        let sample = self.samples.len() as SampleId;
        self.samples.push(Sample { state: self.state(id), action, reward, state_id: id, next, users: Vec::new() });
        self.nodes[next as usize].arrivals.push(sample);

        let node = &mut self.nodes[id as usize];
        let edges = &mut node.edges[action * self.neighbours..][..self.neighbours];
        in_use(edges).iter().for_each(|edge| remove_one(&mut self.samples[edge.sample as usize].users, id));
        edges.fill(NO_EDGE);
        edges[0] = Edge::new(sample, &self.samples[sample as usize], 0.0, self.lipschitz);
        node.spans[action] = 0.0;

        let mut users = self.offer(sample);
        users.push(id);
        self.samples[sample as usize].users.clone_from(&users);
        users
    }

    /// An outcome can differ from the one before where there is chance, or the world has changed.
    fn revise(&mut self, id: SampleId, reward: f64, next: StateId) -> Vec<StateId> {
        let sample = &mut self.samples[id as usize];
        if (sample.reward, sample.next) == (reward, next) {
            return Vec::new();
        }
        remove_one(&mut self.nodes[sample.next as usize].arrivals, id);
        self.nodes[next as usize].arrivals.push(id);
        (sample.reward, sample.next) = (reward, next);
        for &user in &sample.users {
            for edge in self.nodes[user as usize].edges.iter_mut().filter(|edge| edge.sample == id) {
                *edge = Edge::new(id, sample, edge.distance, self.lipschitz);
            }
        }
        sample.users.clone()
    }

    /// Makes a new sample an edge of each untried pair that has no nearer ones. Returns those pairs' states.
    fn offer(&mut self, sample: SampleId) -> Vec<StateId> {
        let Sample { state: tried_at, action, .. } = self.samples[sample as usize];
        let point = KdTree::point(&self.metric, tried_at);
        self.sample_indexes[action].insert(sample, &point, &[]);
        let mut takers = Vec::new();
        for &(other, apart) in &self.near_actions[action] {
            self.state_index.reaching(&point, other, &mut |taker, gap| {
                let Node { state, edges, spans, .. } = &mut self.nodes[taker as usize];
                if gap < f64::from(spans[other]) {
                    let edges = &mut edges[other * self.neighbours..][..self.neighbours];
                    let distance = self.metric.between_states(*state, tried_at, farthest(edges, self.reach)) + apart;
                    let edge = Edge::new(sample, &self.samples[sample as usize], distance as f32, self.lipschitz);
                    if let Some(dropped) = take_if_nearer(edges, edge, self.reach) {
                        takers.push(taker);
                        spans[other] = KdTree::span(&self.metric, farthest(edges, self.reach)) as f32;
                        if let Some(dropped) = self.samples.get_mut(dropped.sample as usize) {
                            remove_one(&mut dropped.users, taker);
                        }
                    }
                }
                spans[other].into()
            });
        }
        takers
    }
}

fn in_use(edges: &[Edge]) -> &[Edge] {
    &edges[..edges.iter().take_while(|edge| !edge.is_padding()).count()]
}

/// A new edge must be shorter than this.
fn farthest(edges: &[Edge], reach: f64) -> f64 {
    f64::from(edges[edges.len() - 1].distance).min(reach)
}

/// If it is taken, returns the edge that gave way, which may be [`NO_EDGE`].
fn take_if_nearer(edges: &mut [Edge], edge: Edge, reach: f64) -> Option<Edge> {
    (f64::from(edge.distance) < farthest(edges, reach)).then(|| {
        let mut carried = edge;
        for held in edges.iter_mut().skip_while(|held| held.distance <= edge.distance) {
            std::mem::swap(held, &mut carried);
        }
        carried
    })
}

fn remove_one(list: &mut Vec<u32>, item: u32) {
    let place = list.iter().position(|&listed| listed == item).expect("each edge is listed at both of its ends");
    list.swap_remove(place);
}
