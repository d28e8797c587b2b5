//! Packing as a game: the user's own packing, judged against ours.

use serde::{Deserialize, Serialize};

use super::run_so_far::RunSoFar;
use crate::geometry::Point;
use crate::metric::TOLERANCE;
use crate::support::text::{counted, whole};
use crate::support::work::Meter;

/// More of our points than this are not drawn.
const MAX_DRAWN: usize = 3000;

#[derive(Clone, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Challenge {
    #[serde(with = "crate::display::packed")]
    #[cfg_attr(test, ts(type = "Uint8Array"))]
    pub ours: Vec<Point>,
    pub theirs: Vec<Point>,
    /// Pairs of the user's points that are too near. A point in a wall clashes with itself.
    pub clashes: Vec<[Point; 2]>,
    pub verdict: String,
}

impl Challenge {
    pub(super) fn judge(run: &RunSoFar<'_>) -> Self {
        let experiment = run.experiment;
        let theirs: Vec<_> = experiment.points().into_iter().map(Point::from).collect();
        let metric = experiment.build_metric(Meter::default());
        let limit = experiment.cover_radius() + TOLERANCE;
        let geometry = experiment.world().geometry();
        let is_free = |point: &Point| geometry.holds((*point).into());
        let mut clashes: Vec<_> = theirs.iter().filter(|point| !is_free(point)).map(|&point| [point, point]).collect();
        let in_walls = clashes.len();
        let free: Vec<_> = theirs.iter().copied().filter(is_free).collect();
        for (index, &point) in free.iter().enumerate() {
            let near =
                free[..index].iter().find(|&&other| metric.between_states(point.into(), other.into(), limit) <= limit);
            clashes.extend(near.map(|&other| [point, other]));
        }
        let Some(packing) = run.packing else {
            return Self { theirs, clashes, verdict: "Looking for a packing…".into(), ours: Vec::new() };
        };

        let ours = packing.packing.len();
        let yours = counted(theirs.len(), "point");
        let most = match packing.upper {
            Some(upper) if upper == ours as u64 => "and nobody can place more".into(),
            Some(upper) => format!("and nobody can place more than {}", whole(upper as usize)),
            None => "and there is no limit".into(),
        };
        let yours = match (theirs.len(), clashes.len() - in_walls) {
            (0, _) => "Try it yourself with the Points tool.".into(),
            _ if in_walls > 0 => format!("Yours does not count, with {} in a wall.", counted(in_walls, "point")),
            (_, clashing @ 1..) => {
                format!("Yours does not count, with {} too near another.", counted(clashing, "point"))
            }
            (count, _) if count > ours => format!("**Your {yours} beat it.**"),
            (count, _) if count == ours => format!("**You have matched it, with {yours}.**"),
            _ => format!("You have **{yours}**."),
        };
        let so_far = if run.is_packing_growing() { " so far, as we search on," } else { "" };
        let points = counted(ours, "point");
        let verdict = format!("Our packing has **{points}**{so_far} with no two near each other, {most}. {yours}");
        Self {
            ours: packing.packing.iter().take(MAX_DRAWN).map(|shown| Point::new(shown[0], shown[1])).collect(),
            theirs,
            clashes,
            verdict,
        }
    }
}
