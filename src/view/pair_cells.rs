//! The outline of a partition of pairs, traced between the probes of a picture.

use rustc_hash::FxHashMap;

use super::plane::{Plane, Probes};
use super::split::Split;
use crate::geometry::{Offset, Point};
use crate::space::{Move, Pair};

/// `leaves` is by probe and action. A picture of states shows the cell of the best action at each.
pub(super) fn outline(
    plane: &Plane,
    probes: &Probes,
    actions: &[Move],
    leaves: &[([u64; 2], f64)],
    step: usize,
) -> Split {
    let mut size = probes.size;
    let mut cells = Vec::new();
    for (&state, leaves) in probes.states.iter().zip(leaves.chunks(actions.len())) {
        if plane.shows_pairs() {
            size[1] = 1.0 / plane.bands(true).unwrap_or(actions.len() as f64 - 1.0);
            cells.extend(
                actions.iter().zip(leaves).map(|(&action, leaf)| (plane.place_pair(Pair::new(state, action)), leaf.0)),
            );
        } else {
            cells.extend(leaves.iter().max_by(|a, b| a.1.total_cmp(&b.1)).map(|best| (plane.place(state), best.0)));
        }
    }
    let key = |at: Point| [at.x / size[0], at.y / size[1]].map(|place| (2.0 * place).round() as i64);
    let by_place: FxHashMap<_, _> = cells.iter().map(|&(at, cell)| (key(at), cell)).collect();
    let mut edges = Vec::<[Point; 2]>::new();
    // By its far end and whether it is upright, each edge that another may lengthen. Long ones are quicker to draw.
    let mut open = FxHashMap::default();
    for &(at, cell) in &cells {
        for (toward, along) in [
            (Offset::new(size[0], 0.0), Offset::new(0.0, size[1])),
            (Offset::new(0.0, size[1]), Offset::new(size[0], 0.0)),
        ] {
            if by_place.get(&key(at + toward)).is_some_and(|&other| other != cell) {
                let ends = [-0.5, 0.5].map(|end| at + toward * 0.5 + along * end);
                // The picture's y runs against the order of the cells.
                let [near, far] = if along.x == 0.0 { [ends[1], ends[0]] } else { ends };
                let number = open.remove(&(key(near), along.x == 0.0)).unwrap_or_else(|| {
                    edges.push([near, far]);
                    edges.len() - 1
                });
                edges[number][1] = far;
                open.insert((key(far), along.x == 0.0), number);
            }
        }
    }
    let of = if plane.shows_pairs() { "" } else { " of the best action" };
    Split { meaning: format!("The cells{of} at step {}, traced on a lattice", step + 1), edges, ..Split::default() }
}
