//! What is drawn over the maze at one moment.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::Ink;
use super::inspector::Inspector;
use super::narration::mood;
use super::session::View;
use crate::agent::{Motive, ValueMap};
use crate::geometry::Point;
use crate::space::{Bin, State};

/// Earlier paths are drawn back to this many episodes, or this many steps.
const EARLIER_EPISODES: usize = 12;
const EARLIER_STEPS: usize = 2000;
/// Past this many viewpoints, one per half cell is enough to lift the fog.
const EXACT_VIEWPOINTS: usize = 3000;
/// Only this many points of a growing list are drawn.
const MAX_DRAWN: usize = 50_000;

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Scene {
    /// The places whose neighbourhoods are clear of fog.
    pub viewpoints: Growing,
    pub centres: Growing,
    /// This episode so far. It ends where the agent is.
    pub path: Vec<Point>,
    /// The latest first.
    pub earlier_paths: Vec<Vec<Point>>,
    pub explore_route: Vec<Point>,
    pub exploit_route: Vec<Point>,
    pub best_path: Vec<Point>,
    pub mood: Ink,
    /// Present only when it has changed.
    pub heat: Option<Heat>,
}

/// News of a list that only grows: its new points, and how many from its beginning are to be shown.
#[derive(Default, Serialize, Deserialize)]
pub struct Growing {
    pub added: Vec<Point>,
    pub shown: usize,
}

/// A map of values, as squares.
#[derive(Default, Serialize, Deserialize)]
pub struct Heat {
    /// The moment that it belongs to.
    pub cursor: usize,
    pub meaning: String,
    pub side: f64,
    pub lowest: f64,
    pub highest: f64,
    /// The x, y and value of each square's centre.
    pub squares: Vec<[f64; 3]>,
}

impl Heat {
    pub(super) fn new(cursor: usize, map: ValueMap, probes: &[State], side: f64) -> Self {
        let valued = probes.iter().zip(map.values).filter(|(_, value)| value.is_finite());
        let squares: Vec<_> = valued.map(|(probe, value)| [probe.0[0], probe.0[1], value]).collect();
        let values = || squares.iter().map(|square| square[2]);
        let (lowest, highest) = (values().reduce(f64::min).unwrap_or(0.0), values().fold(0.0, f64::max));
        Self { cursor, meaning: map.meaning, side, lowest, highest, squares }
    }

    pub(super) fn absent(cursor: usize, why: &str) -> Self {
        Self { cursor, meaning: why.into(), ..Self::default() }
    }
}

/// Remembers what earlier scenes have already said.
#[derive(Default)]
pub(super) struct SceneWriter {
    scanned: usize,
    seen: FxHashSet<Bin>,
    viewpoints: Vec<(usize, State)>,
    viewpoints_sent: usize,
    centres_sent: usize,
}

impl SceneWriter {
    pub fn write(&mut self, view: &View<'_>, inspector: &mut Inspector) -> Scene {
        self.scan(view);
        let (history, horizon) = (view.history, view.experiment.horizon());
        let episode = view.cursor.saturating_sub(1) / horizon;
        let path = |episode: usize| {
            let steps = episode * horizon..view.cursor.min((episode + 1) * horizon);
            let steps = steps.start.max(steps.end.saturating_sub(10 * EARLIER_STEPS))..steps.end;
            let first = if history.len() == 0 {
                view.experiment.maze().start
            } else {
                history.experience(steps.start).state.into()
            };
            [first].into_iter().chain(steps.map(|step| history.experience(step).next.into())).collect()
        };
        let mut scene = Scene {
            viewpoints: news(&self.viewpoints, &mut self.viewpoints_sent, view),
            centres: news(&history.cover.centres, &mut self.centres_sent, view),
            path: path(episode),
            earlier_paths: (0..episode)
                .rev()
                .take((EARLIER_STEPS / horizon).clamp(1, EARLIER_EPISODES))
                .map(path)
                .collect(),
            best_path: view.findings.path.clone(),
            heat: inspector.heat.take(),
            ..Scene::default()
        };
        let Some(step) = view.upcoming() else { return scene };
        let ahead = history.plan_at(step).and_then(|(made, plan)| plan.route.get(step - made..));
        let (made_for, route) = &inspector.exploit_route;
        // The inspector runs a little behind a moving agent.
        let behind = step.checked_sub(*made_for).filter(|&behind| behind <= 2);
        let exploit = behind.map_or_else(Vec::new, |behind| {
            points(
                route
                    .get(behind..)
                    .filter(|rest| rest.first() == Some(&history.experience(step).state))
                    .unwrap_or(route),
            )
        });
        scene.mood = mood(history.motive(step));
        (scene.explore_route, scene.exploit_route) = match history.motive(step) {
            Motive::Exploring => (points(ahead.unwrap_or_default()), exploit),
            Motive::Exploiting | Motive::Halted => (Vec::new(), points(ahead.unwrap_or_default())),
            _ => (Vec::new(), exploit),
        };
        scene
    }

    fn scan(&mut self, view: &View<'_>) {
        for step in self.scanned..view.history.len() {
            let state = view.history.experience(step).state;
            let key = if self.viewpoints.len() < EXACT_VIEWPOINTS { state.key() } else { state.bin(0.5) };
            if view.history.motive(step) != Motive::Halted && self.seen.insert(key) {
                self.viewpoints.push((step, state));
            }
        }
        self.scanned = view.history.len();
    }
}

fn points(states: &[State]) -> Vec<Point> {
    states.iter().map(|&state| state.into()).collect()
}

fn news(list: &[(usize, State)], sent: &mut usize, view: &View<'_>) -> Growing {
    let shown = list.partition_point(|&(step, _)| view.so_far(&[step]) == 1).min(MAX_DRAWN);
    let added = list[*sent..shown.max(*sent)].iter().map(|&(_, state)| state.into()).collect();
    *sent = shown.max(*sent);
    Growing { added, shown }
}
