//! Lower bounds on V* at many states and steps at once: what one real path from each state earns.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use crate::geometry::{OctileField, Point};
use crate::space::{Action, State};
use crate::work::Anytime;
use crate::world::Maze;

/// The paths stop here. Rewards are never negative, so their totals still bound longer episodes.
const MAX_STEPS: usize = 500;

/// The move that pays most next, or else moves at all and brings the nearest goal closest. It takes no account of noise.
pub fn homing(maze: &Maze, field: &OctileField, from: Point) -> Action {
    let merits = (0..maze.space.actions()).map(|action| {
        let to = maze.moved(from, action);
        (action, (maze.reward(to), to != from, -field.at_most(to)))
    });
    merits.reduce(|best, next| if next.1 > best.1 { next } else { best }).map_or(0, |best| best.0)
}

/// For each state, the totals after 1, 2, … steps. It grows a state at a time.
pub fn survey(maze: Arc<Maze>, states: Rc<[State]>, horizon: usize) -> Anytime<Vec<Vec<f64>>> {
    Anytime::new(Vec::new(), move |totals: Rc<RefCell<Vec<Vec<f64>>>>, meter| async move {
        let field = OctileField::around(&maze.grid, &maze.goals, &meter).await;
        for &state in states.iter() {
            let (mut point, mut total) = (Point::from(state), 0.0);
            let path = (0..horizon.min(MAX_STEPS)).map(|_| {
                total += maze.reward(point);
                point = maze.moved(point, homing(&maze, &field, point));
                total
            });
            totals.borrow_mut().push(path.collect());
            meter.spend(8 * maze.space.actions() * horizon.min(MAX_STEPS)).await;
        }
    })
}
