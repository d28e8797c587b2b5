//! Each state's losses for every number of steps left, side by side, so that a backup is a few vector operations.

use std::slice::ChunksExact;

use fearless_simd::{Level, Simd, SimdFrom, dispatch, f32x16, prelude::*};

use super::graph::{Edge, StateId};
use crate::support::{memory, simd};

const LANES: usize = 16;

pub struct Losses {
    /// By state, and then by the steps left, from 0. Each is padded with zeros, to one more than whole vectors.
    rows: Vec<Box<[f32]>>,
    /// By state: how far its losses have moved since its predecessors were told.
    unreported: Vec<f32>,
    /// A row that loses all of every step. No loss is higher.
    worst: Box<[f32]>,
    /// The result of a backup is written here, and then swapped with the state's row.
    spare: Box<[f32]>,
    /// One action's losses, during a backup.
    of_action: Box<[f32]>,
    /// Counts the changes to any loss or edge. A state that has been backed up since the last needs no backup.
    changes: u64,
    backed_up_at: Vec<u64>,
    vectors: Level,
}

impl Losses {
    pub fn new(horizon: usize) -> Self {
        let steps_left = 0..=horizon.next_multiple_of(LANES);
        let worst: Box<[_]> = steps_left.map(|left| if left <= horizon { left as f32 } else { 0.0 }).collect();
        let (rows, unreported, backed_up_at) = Default::default();
        let (spare, of_action) = (worst.clone(), worst[1..].into());
        Self { rows, unreported, worst, spare, of_action, changes: 1, backed_up_at, vectors: simd::level() }
    }

    /// Adds a state that loses this much at each step.
    pub fn add_state(&mut self, each_step: f32) {
        self.rows.push(self.worst.iter().map(|steps| steps * each_step).collect());
        self.unreported.push(0.0);
        self.backed_up_at.push(0);
    }

    pub fn at(&self, state: StateId, steps_left: usize) -> f32 {
        self.rows[state as usize][steps_left]
    }

    pub fn bytes(&self) -> u64 {
        memory::list(self.rows.len(), 28) + self.rows.len() as u64 * (16 + 4 * self.worst.len() as u64)
    }

    pub fn mark_reported(&mut self, state: StateId) {
        self.unreported[state as usize] = 0.0;
    }

    pub fn note_new_edges(&mut self) {
        self.changes += 1;
    }

    /// Returns the state's unreported change.
    pub fn back_up(&mut self, state: StateId, actions: ChunksExact<'_, Edge>) -> f32 {
        let state = state as usize;
        if std::mem::replace(&mut self.backed_up_at[state], self.changes) < self.changes {
            let change = dispatch!(self.vectors, simd => self.fill_spare(simd, state, actions));
            std::mem::swap(&mut self.rows[state], &mut self.spare);
            self.unreported[state] += change;
            self.changes += u64::from(change > 0.0);
        }
        self.unreported[state]
    }

    /// Returns the largest change from the state's row.
    #[inline(always)]
    fn fill_spare<S: Simd>(&mut self, simd: S, state: usize, actions: ChunksExact<'_, Edge>) -> f32 {
        let load = |lanes: &[f32; LANES]| f32x16::simd_from(simd, *lanes);
        let zero = f32x16::splat(simd, 0.0);
        self.spare.copy_from_slice(&self.worst);
        let best = self.spare[1..].as_chunks_mut().0;
        let of_action = self.of_action.as_chunks_mut().0;
        for edges in actions {
            of_action.fill([0.0; LANES]);
            // Four rows are read at once, so that their waits for memory overlap. Padding weighs −∞, and changes nothing.
            for group in edges.chunks(4) {
                let group = [0, 1, 2, 3].map(|place| group[place.min(group.len() - 1)]);
                let [wa, wb, wc, wd] = group.map(|edge| edge.weight);
                let row = |place: usize| self.rows[group[place].next as usize].as_chunks().0;
                for ((((loss, a), b), c), d) in of_action.iter_mut().zip(row(0)).zip(row(1)).zip(row(2)).zip(row(3)) {
                    let highest = greatest(greatest(load(a) + wa, load(b) + wb), greatest(load(c) + wc, load(d) + wd));
                    *loss = greatest(load(loss), highest).into();
                }
            }
            for (best, loss) in best.iter_mut().zip(&*of_action) {
                *best = least(load(best), load(loss)).into();
            }
        }
        let mut change = zero;
        for (new, old) in best.iter().zip(self.rows[state][1..].as_chunks().0) {
            change = greatest(change, (load(new) - load(old)).abs());
        }
        change.as_slice().iter().fold(0.0, |most, &each| if each > most { each } else { most })
    }
}

/// WebAssembly's own minimum and maximum handle NaN, and take many instructions. No loss is NaN or −0.
#[inline(always)]
fn least<S: Simd>(a: f32x16<S>, b: f32x16<S>) -> f32x16<S> {
    if cfg!(target_arch = "wasm32") { b.simd_lt(a).select(b, a) } else { a.min(b) }
}

#[inline(always)]
fn greatest<S: Simd>(a: f32x16<S>, b: f32x16<S>) -> f32x16<S> {
    if cfg!(target_arch = "wasm32") { a.simd_lt(b).select(b, a) } else { a.max(b) }
}
