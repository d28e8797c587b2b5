//! The bracket on the packing number, and the search for its lower bound.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use serde::Serialize;

use super::pieces;
use crate::geometry::{Grid, Point};
use crate::metric::{NearIndex, PairMetric, TOLERANCE};
use crate::space::State;
use crate::support::random::{Random, Stream};
use crate::support::text;
use crate::support::work::{Anytime, Meter};
use crate::world::{StateGeometry, World};

const MAX_CANDIDATES: f64 = 300_000.0;
const CANDIDATES_IN_A_CUBE: f64 = 10_000.0;
const CANDIDATES_IN_A_WIDE_BOX: usize = 2000;
/// Under a metric between vectors, a maze with more cells than this has only their centres as candidates.
const MAX_CELLS_TO_DIVIDE: usize = 2000;
/// With more candidates than this, the greedy packing is not improved.
const MAX_CANDIDATES_TO_IMPROVE: usize = 30_000;
/// Work units for the local search that improves it.
const SEARCH_BUDGET: usize = 30_000_000;

/// The most states that are pairwise more than α apart lies between `packing.len()` and `upper`.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Packing {
    /// States that are pairwise more than α apart, as traces show them.
    pub packing: Vec<Vec<f64>>,
    /// How many pieces of diameter at most α cover all states. `None` if no number of them does.
    pub upper: Option<u64>,
}

impl Packing {
    /// `metric` makes the metric, given the meter that it is to charge. `None` until the upper bound is known.
    pub(crate) fn start_measuring(
        world: Arc<dyn World>,
        alpha: f64,
        metric: impl FnOnce(Meter) -> PairMetric,
    ) -> Anytime<Option<Self>> {
        Anytime::new(None, |latest: Rc<RefCell<Option<Self>>>, meter| {
            let metric = Rc::new(metric(meter.clone()));
            async move {
                let (upper, candidates) = pieces_and_candidates(&world.places(), &metric, alpha, &meter).await;
                let publish = |chosen: &[usize]| {
                    let packing = chosen.iter().map(|&candidate| world.show(candidates[candidate])).collect();
                    *latest.borrow_mut() = Some(Self { packing, upper });
                };
                publish(&[0]);
                let chosen = greedy(&candidates, NearIndex::new(metric.clone(), alpha), &meter).await;
                publish(&chosen);
                let is_worth_it =
                    matches!(world.places(), StateGeometry::Floor(_)) && candidates.len() <= MAX_CANDIDATES_TO_IMPROVE;
                if let Some(upper) = upper.filter(|_| is_worth_it) {
                    let search = LocalSearch::new(&candidates, NearIndex::new(metric, alpha));
                    publish(&search.improve(&chosen, upper, &meter).await);
                }
            }
        })
    }
}

impl Packing {
    /// With its precision and this remark in brackets, as in `12 to 15 (bounds, tightening)`.
    pub(crate) fn in_words(&self, remark: &str) -> String {
        let lower = text::whole(self.packing.len());
        match self.upper {
            Some(upper) if upper == self.packing.len() as u64 => format!("{lower} (exact)"),
            Some(upper) => format!("{lower} to {} (bounds{remark})", text::fixed(upper as f64, 0)),
            None => format!("{lower} or more (no upper bound{remark})"),
        }
    }
}

impl fmt::Display for Packing {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.in_words(""))
    }
}

/// The upper bound, and the candidate states for a packing.
async fn pieces_and_candidates(
    geometry: &StateGeometry,
    metric: &PairMetric,
    alpha: f64,
    meter: &Meter,
) -> (Option<u64>, Vec<State>) {
    let ball = metric.ball(alpha);
    let dimension = metric.space().dimension;
    let is_one_piece = ball.radius.is_infinite() && metric.has_known_balls();
    match geometry {
        StateGeometry::Floor(grid) if !metric.has_known_balls() => {
            let is_quick = metric.vectors().is_some() && grid.free_count() <= MAX_CELLS_TO_DIVIDE;
            (None, candidates(grid, is_quick.then_some(f64::INFINITY)))
        }
        StateGeometry::Wide => {
            let mut random = Random::new(0, Stream::Measurement);
            (None, geometry.draw(metric.space(), CANDIDATES_IN_A_WIDE_BOX, &mut random))
        }
        StateGeometry::Floor(grid) => {
            let upper = pieces::count(grid, ball, meter).await;
            (upper, candidates(grid, upper.map(|_| ball.radius)))
        }
        StateGeometry::Cube(_) => {
            let per_axis = metric.span(metric.space().extent).map(|diameter| (diameter / (alpha + TOLERANCE)).ceil());
            let boxes = per_axis.map(|count| libm::pow(count, dimension as f64)).filter(|&boxes| boxes < 1e15);
            let side = libm::pow(CANDIDATES_IN_A_CUBE, 1.0 / dimension as f64).round();
            let lattice = State::lattice(dimension, side as usize, |_, place| place as f64 / (side - 1.0));
            (if is_one_piece { Some(1) } else { boxes.map(|boxes| boxes as u64) }, lattice.collect())
        }
        StateGeometry::Listed(states) => (Some(if is_one_piece { 1 } else { states.len() as u64 }), states.to_vec()),
    }
}

/// A lattice in each free cell that reaches almost to its edges, since large packings hug the walls.
fn candidates(grid: &Grid, radius: Option<f64>) -> Vec<State> {
    const INSET: f64 = 1.0 / 1024.0;
    let affordable = (MAX_CANDIDATES / grid.free_count() as f64).sqrt();
    let side = radius.map_or(1.0, |radius| (6.0 / radius).max(5.0).min(affordable).max(1.0)) as usize;
    let offset = |i: usize| if side == 1 { 0.5 } else { (i as f64 / (side - 1) as f64).clamp(INSET, 1.0 - INSET) };
    let in_cell = |(column, row): (usize, usize)| {
        (0..side * side)
            .map(move |i| Point::new(column as f64 + offset(i % side), row as f64 + offset(i / side)).into())
    };
    grid.free_cells().flat_map(in_cell).collect()
}

async fn greedy(candidates: &[State], mut index: NearIndex, meter: &Meter) -> Vec<usize> {
    let mut chosen = Vec::new();
    for (candidate, &state) in candidates.iter().enumerate() {
        if index.within(state).next().is_none() {
            index.insert(candidate, state);
            chosen.push(candidate);
        }
        meter.spend(10).await;
    }
    chosen
}

/// Local search: swap a point for a candidate that only it blocks, and add whatever then fits.
struct LocalSearch<'a> {
    candidates: &'a [State],
    index: NearIndex,
    /// The candidates within α of each, itself included; empty until needed.
    conflicts: Vec<Vec<u32>>,
    /// For each candidate, how many chosen points block it, and the sum of their numbers, which names a lone blocker.
    blockers: Vec<(i32, i32)>,
    work: usize,
}

impl<'a> LocalSearch<'a> {
    fn new(candidates: &'a [State], mut index: NearIndex) -> Self {
        candidates.iter().enumerate().for_each(|(candidate, &state)| index.insert(candidate, state));
        let count = candidates.len();
        Self { candidates, index, conflicts: vec![Vec::new(); count], blockers: vec![(0, 0); count], work: 0 }
    }

    /// Adds a point with `sign` 1, or removes it with -1.
    fn place(&mut self, point: usize, sign: i32) {
        if self.conflicts[point].is_empty() {
            let state = self.candidates[point];
            self.conflicts[point] = self.index.within(state).map(|(other, _)| other as u32).collect();
            self.work += self.index.candidates(state).count();
        }
        for &other in &self.conflicts[point] {
            let (count, sum) = &mut self.blockers[other as usize];
            *count += sign;
            *sum += sign * point as i32;
        }
        self.work += self.conflicts[point].len() / 4;
    }

    async fn improve(mut self, first: &[usize], upper: u64, meter: &Meter) -> Vec<usize> {
        for &point in first {
            self.place(point, 1);
            meter.spend(100).await;
        }
        let mut size = first.len() as u64;
        let mut random = Random::new(0, Stream::Measurement);
        while size < upper && self.work < SEARCH_BUDGET {
            let newcomer = random.below(self.candidates.len());
            let before = self.work;
            self.work += 2;
            if let (1, blocker) = self.blockers[newcomer] {
                let leaver = blocker as usize;
                self.place(leaver, -1);
                self.place(newcomer, 1);
                for freed in 0..self.conflicts[leaver].len() {
                    let candidate = self.conflicts[leaver][freed] as usize;
                    if self.blockers[candidate].0 == 0 {
                        self.place(candidate, 1);
                        size += 1;
                    }
                }
            }
            meter.spend(self.work - before).await;
        }
        (0..self.candidates.len()).filter(|&point| self.blockers[point] == (1, point as i32)).collect()
    }
}
