//! V*, the best return of one episode: exact where there is a formula or the states can be listed, and
//! otherwise a bracket.

mod beam;
mod box_max;
mod closed;

mod homing;
mod maze;
mod maze_bound;
mod noisy;
mod q_star;
pub mod reachable;
pub mod regret;
#[cfg(test)]
mod tests;
mod upper_bound;
mod values;

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use serde::Serialize;

use crate::display::Precision;
use crate::space::{Move, Space, State};
use crate::support::random::{Random, Stream};
use crate::support::text;
use crate::support::work::{Anytime, Meter, SLICE};
use crate::world::{Enclosure, Rescaling, Solution, World};
use beam::{Beam, SearchProblem};

pub use maze::{Obstacle, default_horizon, way_to_goal};
pub use q_star::QStar;
pub use values::{MAX_PATH, Values};

pub const MAX_HORIZON: usize = 100_000;

/// With no more sequences of actions than this, trying them all is quicker than bounding them.
const FEW_SEQUENCES: usize = 20_000;

/// A bracket this narrow is rounding.
const EXACT: f64 = 1e-10;

/// The best return lies between `lower` and `upper`, which are equal when it is known exactly.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Optimum {
    /// A return that can be earned.
    pub lower: f64,
    /// A return that cannot be beaten.
    pub upper: f64,
    /// Present where moves are noisy. Then `lower` is an estimate with this error bar, and `upper` the bar's top.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<f64>,
}

impl Optimum {
    /// Whether the two figures are equal, and neither is an estimate.
    pub fn is_exact(&self) -> bool {
        self.lower == self.upper && self.error.is_none()
    }

    /// In other units. `convert` must be a rising straight line.
    pub(crate) fn map(self, convert: impl Fn(f64) -> f64) -> Self {
        let error = self.error.map(|error| convert(error) - convert(0.0));
        Self { lower: convert(self.lower), upper: convert(self.upper), error }
    }

    /// What kind of figure a regret is that is measured from this. A noisy return only estimates its own mean.
    pub(crate) fn precision_of_regret(&self, world: &dyn World) -> Precision {
        match (world.is_noisy(), self.is_exact()) {
            (true, _) => Precision::Estimate,
            (false, true) => Precision::Exact,
            (false, false) => Precision::LowerBound,
        }
    }

    /// With its precision and this remark in brackets, as in `12.50 (exact, tightening)`.
    pub(crate) fn in_words(&self, remark: &str) -> String {
        match self.error {
            Some(error) => format!("{} ± {} (estimate{remark})", text::figure(self.lower), text::figure(error)),
            None if self.is_exact() => format!("{} (exact{remark})", text::figure(self.lower)),
            None => format!("{} (bounds{remark})", text::bracket(self.lower, self.upper)),
        }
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
    /// A path that earns the lower figure, and its actions if the optimum is known from exact values.
    pub path: Vec<State>,
    pub actions: Vec<Move>,
    pub obstacle: Option<Obstacle>,
}

impl Findings {
    /// The trivial bracket, from the least that every step can pay to the most.
    pub fn before_search(world: &Arc<dyn World>, horizon: usize) -> Self {
        let [low, high] = world.reward_range();
        let [lower, upper] = [low.min(0.0), high.max(0.0)].map(|reward| reward * horizon as f64);
        let error = (world.moves_by_chance() && exists(world)).then_some(upper - lower);
        Self::of(Optimum { lower, upper, error })
    }

    fn of(optimum: Optimum) -> Self {
        Self { optimum, path: Vec::new(), actions: Vec::new(), obstacle: None }
    }
}

/// Whether V* can be had, at least as a bracket that is of some use.
pub fn exists(world: &Arc<dyn World>) -> bool {
    // Drawing a start resets a Gymnasium environment. That has no solution, so it is never asked.
    let is_solvable = world.clone().maze().is_some() || world.clone().solution().is_some();
    is_solvable && world.random_start(&mut Random::unused()).is_none()
}

/// Begins with [`Findings::before_search`], and stays there if the world has no optimum.
pub fn start_measuring(world: Arc<dyn World>, start: State, horizon: usize) -> Anytime<Findings> {
    Anytime::new(Findings::before_search(&world, horizon), move |findings: Rc<RefCell<Findings>>, meter| async move {
        if !exists(&world) {
            return;
        }
        if let Some(maze) = world.clone().maze() {
            return maze::search(&maze, start, horizon, &findings, &meter).await;
        }
        if let Some(Solution::Enclosed(enclosure)) = world.clone().solution() {
            let rescaling = Rescaling::of(world.reward_range());
            if rescaling != Rescaling::NONE {
                return search_rescaled(rescaling, &world, start, horizon, &findings, &meter).await;
            }
            let is_finite = world.space().continuum().is_none();
            let sequences = world.space().actions().saturating_pow(horizon as u32);
            let has_few = is_finite && sequences <= FEW_SEQUENCES;
            let values = if has_few { None } else { Some(Values::new(world, horizon, &meter).await) };
            let problem = Bounded { world: &*enclosure, values, start };
            return tighten(&problem, is_finite, horizon, &findings, &meter).await;
        }
        let values = Values::new(world.clone(), horizon, &meter).await;
        let found = follow(&*world, &values, start, horizon, &meter).await;
        findings.replace(found);
    })
}

/// The beam search and its bounds assume rewards from 0 to 1.
async fn search_rescaled(
    rescaling: Rescaling,
    world: &Arc<dyn World>,
    start: State,
    horizon: usize,
    findings: &RefCell<Findings>,
    meter: &Meter,
) {
    let mut search = start_measuring(rescaling.world(world), start, horizon);
    while search.advance() {
        let found = search.latest().clone();
        let optimum = found.optimum.map(|total| rescaling.undo(total, horizon));
        findings.replace(Findings { optimum, ..found });
        meter.spend(SLICE).await;
    }
}

/// The optimum from exact values, and a path to draw, whose continuous actions are right to half a pixel.
async fn follow(world: &dyn World, values: &Values, mut state: State, horizon: usize, meter: &Meter) -> Findings {
    const SETTINGS: usize = 1001;
    let best = values.at_most(state, horizon);
    let mut noise = Random::new(0, Stream::Measurement);
    let mut found = Findings::of(Optimum { lower: best, upper: best, error: None });
    found.path.push(state);
    for steps in (1..=horizon).rev().take(MAX_PATH) {
        let action = values.greedy(state, steps, SETTINGS);
        // A gridworld's path is the one that is meant, which neither a slip nor a discount cuts short.
        let meant = world.floorplan().and(world.finite()).map(|finite| finite.undiscounted(state, action).next());
        state = meant.map_or_else(
            || world.transition(state, action, &mut noise).next,
            |first| first.map_or(state, |it| it.1.next),
        );
        found.path.push(state);
        found.actions.push(action);
        meter.spend(10 * SETTINGS).await;
    }
    found
}

struct Bounded<'a> {
    world: &'a dyn Enclosure,
    /// Without them, each move is taken to pay at most 1.
    values: Option<Values>,
    start: State,
}

impl SearchProblem for Bounded<'_> {
    fn space(&self) -> &Space {
        self.world.space()
    }

    fn opening(&self, horizon: usize) -> (State, f64, usize) {
        (self.start, 0.0, horizon)
    }

    fn advance(&self, state: State, action: Move) -> (f64, State) {
        let outcome = self.world.step(state, action, &mut Random::unused());
        (outcome.reward, outcome.next)
    }

    fn after(&self, state: State, moves: usize) -> f64 {
        self.values.as_ref().map_or(moves as f64, |values| values.at_most(state, moves))
    }

    fn ticks(&self) -> usize {
        self.world.ticks()
    }
}

/// Ever wider beams, each of which drops what cannot beat those before it. Only those that merge near states are of use
/// where the problem lacks some actions.
async fn tighten(
    problem: &impl SearchProblem,
    has_every_action: bool,
    horizon: usize,
    findings: &RefCell<Findings>,
    meter: &Meter,
) {
    let beams = [Beam::narrow(horizon), Beam::NARROW_UNMERGED, Beam::wide(horizon), Beam::EXACT];
    for beam in beams.into_iter().filter(|beam| has_every_action || beam.merges_near_states()) {
        let known = findings.borrow().optimum;
        if known.is_exact() {
            break;
        }
        let found = beam.search(problem, horizon, known.lower, meter).await;
        let mut findings = findings.borrow_mut();
        findings.optimum = Optimum { upper: known.upper.min(found.upper), ..known }.raised_to(found.value);
        if found.value > known.lower {
            findings.path = found.path;
        }
    }
}

impl fmt::Display for Optimum {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.in_words(""))
    }
}
