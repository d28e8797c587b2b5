//! State aggregation: cutting the states into cells, and then treating each cell as one state.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::metric::{NearIndex, PairMetric};
use crate::space::{Bin, State};
use crate::support::memory;

/// Cells are numbered as the agent comes upon them, and a state never changes its cell.
#[derive(Clone)]
pub struct Partition {
    rule: Rule,
    pub centres: Vec<State>,
    /// The cell for all remembered states that are inside a wall since a change. [`Self::find`] never returns it.
    pub walled_in: Option<usize>,
}

#[derive(Clone)]
enum Rule {
    Grid {
        side: f64,
        cells: FxHashMap<Bin, usize>,
    },
    /// A state belongs to the earliest centre within the radius.
    Cover(NearIndex),
}

impl Partition {
    pub fn grid(side: f64) -> Self {
        Self { rule: Rule::Grid { side, cells: FxHashMap::default() }, centres: Vec::new(), walled_in: None }
    }

    pub fn cover(metric: Rc<PairMetric>, radius: f64) -> Self {
        Self { rule: Rule::Cover(NearIndex::new(metric, radius)), centres: Vec::new(), walled_in: None }
    }

    pub fn bytes(&self) -> u64 {
        let rule = match &self.rule {
            Rule::Grid { cells, .. } => memory::map(cells.len(), 40),
            Rule::Cover(index) => index.bytes(),
        };
        rule + memory::list(self.centres.len(), 32)
    }

    pub fn find(&self, state: State) -> Option<usize> {
        match &self.rule {
            Rule::Grid { side, cells } => cells.get(&state.bin(*side)).copied(),
            Rule::Cover(index) => index.within(state).map(|(cell, _)| cell).min(),
        }
    }

    pub fn find_or_add(&mut self, state: State) -> usize {
        self.find(state).unwrap_or_else(|| {
            let cell = self.centres.len();
            self.centres.push(match &mut self.rule {
                Rule::Cover(index) if index.metric().is_walled_in(state) => match self.walled_in {
                    Some(known) => return known,
                    None => {
                        self.walled_in = Some(cell);
                        state
                    }
                },
                Rule::Grid { side, cells } => {
                    cells.insert(state.bin(*side), cell);
                    State(state.bin(*side).map(|index| (index as f64 + 0.5) * *side))
                }
                Rule::Cover(index) => {
                    index.insert(cell, state);
                    state
                }
            });
            cell
        })
    }
}
