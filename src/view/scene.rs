//! What is drawn over the maze at one moment.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::inspector::Inspector;
use super::narration::mood;
use super::session::View;
use super::{Challenge, Heat, Ink, Split};
use crate::agent::Motive;
use crate::cover::Centre;
use crate::geometry::Point;
use crate::space::{Action, Bin, State};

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
    /// Whether the centres are of all actions at once, whose neighbourhoods would cover each other many times.
    pub crowded: bool,
    pub challenge: Option<Challenge>,
    pub explanation: Option<Explanation>,
    /// Each of these is present only when it has changed. `fog` stands in for the viewpoints, for an
    /// agent that can know a place in part.
    pub heat: Option<Heat>,
    pub fog: Option<Heat>,
    pub split: Option<Split>,
}

/// Q for each action at one state.
#[derive(Clone, Serialize, Deserialize)]
pub struct Explanation {
    pub at: Point,
    pub spokes: Vec<Spoke>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Spoke {
    /// The action, as a unit vector.
    pub heading: Point,
    pub q: f64,
    /// The sample that sets it, unless the cap does.
    pub sample: Option<Point>,
}

/// News of a list that only grows: its new points, and how many from its beginning are to be shown.
#[derive(Default, Serialize, Deserialize)]
pub struct Growing {
    /// Whether the list begins again with these.
    pub anew: bool,
    pub added: Vec<Point>,
    pub shown: usize,
}

/// Remembers what earlier scenes have already said.
#[derive(Default)]
pub(super) struct SceneWriter {
    scanned: usize,
    seen: FxHashSet<Bin>,
    viewpoints: Vec<(usize, State)>,
    viewpoints_sent: usize,
    centres_sent: usize,
    centres_action: Option<Action>,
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
            centres: self.centres(view),
            crowded: view.experiment.habits().sets_of_pairs.is_some() && view.layers.action.is_none(),
            challenge: view.layers.packing.then(|| Challenge::judge(view)),
            explanation: inspector.explanation.clone().filter(|_| view.layers.pointer.is_some()),
            fog: inspector.fog.take(),
            split: inspector.split.take(),
            path: path(episode),
            earlier_paths: (0..episode)
                .rev()
                .take((EARLIER_STEPS / horizon).clamp(1, EARLIER_EPISODES))
                .map(path)
                .collect(),
            best_path: view.surveys.optimum.latest().path.clone(),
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
            motive if motive.is_exploiting() => (Vec::new(), points(ahead.unwrap_or_default())),
            _ => (Vec::new(), exploit),
        };
        scene
    }

    /// Of a cover of pairs, the first set is shown, for all actions or the chosen one.
    fn centres(&mut self, view: &View<'_>) -> Growing {
        let action = view.layers.action.filter(|_| view.experiment.habits().sets_of_pairs.is_some());
        if std::mem::replace(&mut self.centres_action, action) != action {
            self.centres_sent = 0;
        }
        let is_shown = |centre: &&Centre| centre.set == 0 && action.is_none_or(|action| action == centre.action);
        let centres = view.history.cover.centres.iter().filter(is_shown).take(MAX_DRAWN);
        news(&centres.map(|centre| (centre.step, centre.state)).collect::<Vec<_>>(), &mut self.centres_sent, view)
    }

    fn scan(&mut self, view: &View<'_>) {
        if view.experiment.habits().knows_by_degrees {
            return;
        }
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
    let anew = std::mem::replace(sent, shown.max(*sent)) == 0;
    Growing { anew, added, shown }
}
