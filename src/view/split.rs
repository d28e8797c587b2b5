//! Why cells are not states: where three cells meet, one action from one of them leads to either of the others,
//! depending on the exact position.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::plane::{Probes, floor_probes};
use crate::geometry::Point;
use crate::space::{Action, Bin, State};
use crate::support::text::{fixed, whole};
use crate::support::work::{Anytime, Meter};
use crate::world::{Maze, World};

const SAMPLES: usize = 24_000;
/// Work units for finding the cell of one point.
const LOOKUP_COST: usize = 40;

#[derive(Clone, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Split {
    pub meaning: String,
    /// Of one sample's square.
    pub side: f64,
    /// Samples on the border of a cell.
    #[serde(with = "crate::display::packed")]
    #[cfg_attr(test, ts(type = "Uint8Array"))]
    pub borders: Vec<Point>,
    /// For an adaptive partition, its outline and nothing else.
    #[serde(with = "crate::display::packed")]
    #[cfg_attr(test, ts(type = "Uint8Array"))]
    pub edges: Vec<[Point; 2]>,
    /// The samples of C₁ whose move ends in C₂, in C₃, and anywhere else.
    #[serde(with = "crate::display::packed::each")]
    #[cfg_attr(test, ts(type = "Uint8Array[]"))]
    pub sources: [Vec<Point>; 3],
    /// The samples of C₂ and C₃.
    #[serde(with = "crate::display::packed::each")]
    #[cfg_attr(test, ts(type = "Uint8Array[]"))]
    pub targets: [Vec<Point>; 2],
    /// The middles of C₁, C₂ and C₃, if a corner was found.
    pub labels: Vec<Point>,
    /// A typical move into each of C₂ and C₃.
    pub arrows: Vec<[Point; 2]>,
}

type CellOf = dyn Fn(State) -> Option<usize>;

/// The floor, finely sampled, with each sample's cell.
struct Sampled {
    side: f64,
    samples: Vec<(State, usize)>,
    cells: FxHashMap<Bin, usize>,
}

impl Split {
    pub(super) fn start_measuring(maze: Arc<Maze>, cell_of: Rc<CellOf>, only: Option<Action>) -> Anytime<Option<Self>> {
        Anytime::new(None, |split, meter| async move {
            split.replace(Some(Self::measure(&maze, &*cell_of, only, &meter).await));
        })
    }

    /// Shows the corner and action with the most even split, among those of `only` if it is given.
    async fn measure(maze: &Maze, cell_of: &CellOf, only: Option<Action>, meter: &Meter) -> Self {
        let Probes { states: probes, size: [side, _] } = floor_probes(&maze.grid, SAMPLES);
        let mut samples = Vec::new();
        for &probe in probes.iter() {
            samples.extend(cell_of(probe).map(|cell| (probe, cell)));
            meter.spend(LOOKUP_COST).await;
        }
        let floor =
            Sampled { side, cells: samples.iter().map(|&(state, cell)| (state.bin(side), cell)).collect(), samples };
        let borders = floor.samples.iter().filter(|sample| floor.around(sample.0).any(|other| other != sample.1));
        let mut split = Self { side, borders: borders.map(|sample| sample.0.into()).collect(), ..Self::default() };
        let Some((action, [source, targets @ ..])) = floor.most_even(maze, only, meter).await else {
            return Self { meaning: "No move splits between three cells that meet, yet.".into(), ..split };
        };

        let members = |cell: usize| {
            floor.samples.iter().filter(move |sample| sample.1 == cell).map(|sample| Point::from(sample.0))
        };
        for from in members(source) {
            let landing = cell_of(maze.moved(from, action).into());
            split.sources[targets.iter().position(|&target| Some(target) == landing).unwrap_or(2)].push(from);
        }
        split.targets = targets.map(|target| members(target).collect());
        split.labels = [source, targets[0], targets[1]]
            .into_iter()
            .filter_map(|cell| middle(&members(cell).collect::<Vec<_>>()))
            .collect();
        split.arrows = split.sources[..2]
            .iter()
            .filter_map(|part| middle(part))
            .map(|from| [from, maze.moved(from, action)])
            .collect();
        let count = members(source).count();
        let [second, third, other] =
            split.sources.each_ref().map(|part| fixed(100.0 * part.len() as f64 / count as f64, 0));
        let without_noise = if maze.moves_by_chance() { ", without noise" } else { "" };
        split.meaning = format!(
            "From C₁ the same move ends in **C₂ from {second}%** of its area, in **C₃ from {third}%**, and elsewhere from {other}% \
             (estimated from {} points{without_noise}). To the agent, that is chance.",
            whole(count)
        );
        split
    }
}

impl Sampled {
    /// The cells of a sample and of those right of it and below.
    fn around(&self, state: State) -> impl Iterator<Item = usize> {
        let [x, y, ..] = state.bin(self.side);
        [[x, y], [x + 1, y], [x, y + 1], [x + 1, y + 1]]
            .into_iter()
            .filter_map(|[x, y]| self.cells.get(&[x, y, 0, 0]).copied())
    }

    /// An action, its source cell and two others that meet it at a corner, such that the smaller share is largest.
    async fn most_even(&self, maze: &Maze, only: Option<Action>, meter: &Meter) -> Option<(Action, [usize; 3])> {
        let mut corners = BTreeSet::new();
        let mut landings = FxHashMap::<(usize, Action, usize), usize>::default();
        let actions = (0..maze.space.actions()).filter(|&action| only.is_none_or(|only| only == action));
        for &(state, cell) in &self.samples {
            let met: BTreeSet<_> = self.around(state).collect();
            let others = |source: usize| met.iter().copied().filter(move |&other| other != source);
            for &source in met.iter().filter(|_| met.len() > 2) {
                corners.extend(
                    others(source).flat_map(|a| others(source).filter(move |&b| a < b).map(move |b| [source, a, b])),
                );
            }
            for action in actions.clone() {
                if let Some(&landing) = self.cells.get(&State::from(maze.moved(state.into(), action)).bin(self.side)) {
                    *landings.entry((cell, action, landing)).or_default() += 1;
                }
                meter.spend(LOOKUP_COST).await;
            }
        }
        let smaller_share = |&(action, [source, a, b]): &(Action, [usize; 3])| {
            [a, b].map(|target| landings.get(&(source, action, target)).copied().unwrap_or(0)).into_iter().min()
        };
        let choices = corners.iter().flat_map(|&corner| actions.clone().map(move |action| (action, corner)));
        choices.max_by_key(smaller_share).filter(|choice| smaller_share(choice) > Some(0))
    }
}

/// The point closest to the mean, which may itself lie outside a bent shape.
fn middle(points: &[Point]) -> Option<Point> {
    let mean = Point::from(State::mean(&points.iter().map(|&point| point.into()).collect::<Vec<_>>()));
    points.iter().copied().min_by(|a, b| a.distance(mean).total_cmp(&b.distance(mean)))
}
