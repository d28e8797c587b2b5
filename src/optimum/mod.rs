//! V*, the best return of one episode: exact where the states can be listed, otherwise a bracket.

mod beam;
mod bound;
mod noisy;
pub mod reachable;
#[cfg(test)]
mod tests;
pub mod witness;

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use serde::Serialize;

use crate::geometry::{OctileField, Point};
use crate::text;
use crate::work::{Anytime, Meter};
use crate::world::Maze;
use crate::world::terrain::Terrain;
use beam::Beam;
use bound::RewardBound;
use noisy::Estimator;

pub const MAX_HORIZON: usize = 100_000;

/// A bracket this narrow is rounding.
const EXACT: f64 = 1e-10;

/// The best return lies between `lower` and `upper`, which are equal when it is known exactly.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Optimum {
    pub lower: f64,
    pub upper: f64,
    /// Present where moves are noisy. Then `lower` is an estimate with this error bar, and `upper` the bar's top.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<f64>,
}

impl Optimum {
    pub fn is_exact(&self) -> bool {
        self.lower == self.upper && self.error.is_none()
    }

    /// Takes account of a return that some path is known to earn.
    pub(crate) fn raised_to(self, earned: f64) -> Self {
        let lower = self.lower.max(earned);
        Self { lower, upper: if self.upper < lower + EXACT { lower } else { self.upper }, ..self }
    }
}

/// What the search has found so far.
#[derive(Clone)]
pub struct Findings {
    pub optimum: Optimum,
    /// A path that earns the lower figure.
    pub path: Vec<Point>,
    pub obstacle: Option<Obstacle>,
}

/// Why no reward was found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle {
    WalledOff,
    /// A goal was reached with this longer horizon.
    TooFar {
        horizon: usize,
    },
    /// The floor is connected, but no path of these moves was found.
    NoRoute,
}

pub fn survey(maze: Arc<Maze>, horizon: usize) -> Anytime<Findings> {
    let (upper, is_noisy) = (horizon as f64, maze.move_noise > 0.0);
    let unknown = Optimum { lower: 0.0, upper, error: None };
    let first =
        Findings { optimum: Optimum { error: is_noisy.then_some(upper), ..unknown }, path: Vec::new(), obstacle: None };
    Anytime::new(first, move |findings: Rc<RefCell<Findings>>, meter| async move {
        let field = OctileField::around(&maze.grid, &maze.goals, &meter).await;
        let bound = RewardBound::new(&maze, &field);
        if is_noisy {
            let calm = Beam::wide(horizon).search(&maze, &bound, horizon, 0.0, &meter).await.value;
            estimate(&Estimator { maze: maze.clone(), horizon, meter: meter.clone() }, &field, calm, &findings).await;
        } else {
            tighten(&maze, &bound, horizon, &findings, &meter).await;
        }
        if findings.borrow().optimum.lower == 0.0 {
            let obstacle = find_obstacle(&maze, &field, &bound, horizon, &meter).await;
            findings.borrow_mut().obstacle = Some(obstacle);
        }
    })
}

/// Three passes: a narrow beam, a wide one, and then every distinct state.
async fn tighten(maze: &Maze, bound: &RewardBound<'_>, horizon: usize, findings: &RefCell<Findings>, meter: &Meter) {
    for beam in [Beam::narrow(horizon), Beam::wide(horizon), Beam::EXACT] {
        let known = findings.borrow().optimum;
        if known.is_exact() {
            break;
        }
        let found = beam.search(maze, bound, horizon, known.lower, meter).await;
        let mut findings = findings.borrow_mut();
        findings.optimum = Optimum { upper: known.upper.min(found.upper), ..known }.raised_to(found.value);
        if found.value > known.lower {
            findings.path = found.path;
        }
    }
}

async fn estimate(estimator: &Estimator, field: &OctileField, calm: f64, findings: &RefCell<Findings>) {
    let publish = |estimate: Option<noisy::Estimate>| {
        if let Some((optimum, path)) = estimate {
            findings.replace(Findings { optimum, path, obstacle: None });
        }
    };
    publish(estimator.rough(field, calm).await);
    publish(estimator.careful().await);
}

async fn find_obstacle(
    maze: &Maze,
    field: &OctileField,
    bound: &RewardBound<'_>,
    tried: usize,
    meter: &Meter,
) -> Obstacle {
    let Some(usual) = horizon_from(maze, field) else { return Obstacle::WalledOff };
    for horizon in [1, 2, 4].map(|times| (usual * times).min(MAX_HORIZON)) {
        if horizon > tried && Beam::wide(horizon).search(maze, bound, horizon, 0.0, meter).await.value > 0.0 {
            return Obstacle::TooFar { horizon };
        }
    }
    Obstacle::NoRoute
}

/// Half as long again as the way to the nearest goal, and a dozen steps to enjoy it.
pub fn default_horizon(maze: &Maze) -> usize {
    let meter = Meter::default();
    horizon_from(maze, &meter.finish(OctileField::around(&maze.grid, &maze.goals, &meter))).unwrap_or(40)
}

fn horizon_from(maze: &Maze, field: &OctileField) -> Option<usize> {
    // With few headings, the way has to be zigzagged.
    let headings = maze.space.actions();
    let progress = if headings >= 8 { 1.0 } else { libm::cos(std::f64::consts::PI / headings.max(3) as f64) };
    // Mud and slopes can halve the pace.
    let is_heavy = maze.terrain.iter().any(|ground| matches!(ground, Terrain::Mud | Terrain::Slope(_)));
    let steps = field.at_least(maze.start) / (maze.space.stride * progress * if is_heavy { 2.0 / 3.0 } else { 1.0 });
    steps.is_finite().then(|| ((1.5 * steps).ceil() as usize + 12).min(MAX_HORIZON))
}

impl fmt::Display for Optimum {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(error) = self.error {
            write!(formatter, "{} ± {} (estimate)", text::figure(self.lower), text::figure(error))
        } else if self.is_exact() {
            write!(formatter, "{} (exact)", text::figure(self.lower))
        } else {
            write!(formatter, "{} (bounds)", text::bracket(self.lower, self.upper))
        }
    }
}
