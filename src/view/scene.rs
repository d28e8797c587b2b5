//! What is drawn over the world at one moment.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::inspector::Inspector;
use super::narration::mood;
use super::session::View;
use super::{Challenge, Explanation, Heat, Ink, Plane, Split};
use crate::agent::Motive;
use crate::cover::Centre;
use crate::experiment::Experiment;
use crate::geometry::Point;
use crate::run::{History, state_at};
use crate::space::{Action, Bin, Pair, State};

/// Earlier paths are drawn back to this many episodes, or this many steps.
const EARLIER_EPISODES: usize = 12;
const EARLIER_STEPS: usize = 2000;
/// Past this many viewpoints, one per half cell is enough to lift the fog.
const EXACT_VIEWPOINTS: usize = 3000;
/// Only this many points of a growing list are drawn.
const MAX_DRAWN: usize = 50_000;
/// A net with more points than this in the picture is not drawn.
const MAX_NET_DRAWN: usize = 6000;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Scene {
    /// The places whose neighbourhoods are clear of fog.
    pub viewpoints: Growing<Point>,
    pub centres: Growing<Point>,
    /// Outside mazes: each distinct pair that was tried, and where it led.
    pub samples: Growing<[Point; 2]>,
    #[serde(with = "super::packed")]
    pub net: Vec<Point>,
    /// The two pairs that attain each measured constant, by its name.
    pub steepest: Vec<(String, [Point; 2])>,
    /// Where across the picture the slice is cut.
    pub slice_at: Option<f64>,
    /// For the figure beside the picture: the latest action, from −1 to 1, and the state as the agent is shown it.
    pub push: f64,
    pub readings: Vec<f64>,
    /// This episode so far. It ends where the agent is.
    #[serde(with = "super::packed")]
    pub path: Vec<Point>,
    /// The latest first.
    #[serde(with = "super::packed::each")]
    pub earlier_paths: Vec<Vec<Point>>,
    #[serde(with = "super::packed")]
    pub explore_route: Vec<Point>,
    #[serde(with = "super::packed")]
    pub exploit_route: Vec<Point>,
    #[serde(with = "super::packed")]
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

/// News of a list that only grows: its new points, and how many from its beginning are to be shown.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(bound = "T: super::packed::Flat")]
pub struct Growing<T> {
    /// Whether the list begins again with these.
    pub anew: bool,
    #[serde(with = "super::packed")]
    pub added: Vec<T>,
    pub shown: usize,
}

impl<T: Copy> Growing<T> {
    pub fn whole(list: &[T]) -> Self {
        Self { anew: true, added: list.to_vec(), shown: list.len() }
    }

    /// Of a list that came whole.
    pub fn in_view(&self) -> &[T] {
        &self.added[..self.shown]
    }
}

/// Remembers what earlier scenes have already said.
#[derive(Default)]
pub(super) struct SceneWriter {
    scanned: usize,
    seen: FxHashSet<Bin>,
    viewpoints: Vec<(usize, Point)>,
    viewpoints_sent: usize,
    tried: FxHashSet<(Bin, i64)>,
    samples: Vec<(usize, [Point; 2])>,
    samples_sent: usize,
    centres_sent: usize,
    centres_action: Option<Action>,
}

impl SceneWriter {
    pub fn write(&mut self, view: &View<'_>, inspector: &mut Inspector) -> Scene {
        let plane = &inspector.plane;
        let history = view.history;
        self.scan(view, plane);
        let latest = view.cursor.checked_sub(1).map(|step| history.experience(step));
        let best = view.surveys.optimum.latest();
        let best_pairs =
            best.path.iter().zip(&best.actions).map(|(&state, &action)| plane.place_pair(Pair::new(state, action)));
        let (path, earlier_paths) = paths(view.experiment, history, plane, view.cursor, view.steps_reached());
        let mut scene = Scene {
            viewpoints: news(&self.viewpoints, &mut self.viewpoints_sent, view.steps_reached()),
            samples: news(&self.samples, &mut self.samples_sent, view.cursor),
            centres: self.centres(view, plane),
            net: if view.layers.net { net(view, plane).unwrap_or_default() } else { Vec::new() },
            steepest: if view.layers.steepest { steepest(view, plane) } else { Vec::new() },
            slice_at: inspector
                .reasons
                .as_ref()
                .filter(|_| plane.shows_pairs())
                .map(|reasons| plane.place(reasons.state).x),
            push: latest.map_or(0.0, |latest| plane.push(latest.action)),
            readings: plane.world.show(latest.map_or(plane.world.start(), |latest| latest.next)),
            crowded: view.experiment.habits().sets_of_pairs.is_some() && view.layers.action.is_none(),
            challenge: (view.layers.packing && plane.look.is_none()).then(|| Challenge::judge(view)),
            explanation: view.layers.pointer.and_then(|pointer| Explanation::of(inspector, pointer)),
            path,
            earlier_paths,
            best_path: match (view.layers.best, plane.shows_pairs()) {
                (false, _) => Vec::new(),
                (true, true) => best_pairs.collect(),
                (true, false) => plane.placed(&best.path),
            },
            heat: inspector.heat.take(),
            fog: inspector.fog.take(),
            split: inspector.split.take(),
            ..Scene::default()
        };
        let Some(step) = view.upcoming() else { return scene };
        scene.mood = mood(history.motive(step));
        if plane.shows_pairs() {
            return scene;
        }
        let ahead = history.plan_at(step).and_then(|(made, plan)| plan.route.get(step - made..));
        let ahead = plane.placed(ahead.unwrap_or_default());
        let (made_for, route) = &inspector.exploit_route;
        // The inspector runs a little behind a moving agent.
        let behind = step.checked_sub(*made_for).filter(|&behind| behind <= 2);
        let goes_on_from_here = |rest: &&[State]| rest.first() == Some(&history.experience(step).state);
        let exploit = behind.map_or_else(Vec::new, |behind| {
            plane.placed(route.get(behind..).filter(goes_on_from_here).unwrap_or(route))
        });
        (scene.explore_route, scene.exploit_route) = match history.motive(step) {
            Motive::Exploring => (ahead, exploit),
            motive if motive.is_exploiting() => (Vec::new(), ahead),
            _ => (Vec::new(), exploit),
        };
        scene
    }

    /// Of a cover of pairs, the first set is shown, for all actions or the chosen one.
    fn centres(&mut self, view: &View<'_>, plane: &Plane) -> Growing<Point> {
        let action = view.layers.action.filter(|_| view.experiment.habits().sets_of_pairs.is_some());
        if std::mem::replace(&mut self.centres_action, action) != action {
            self.centres_sent = 0;
        }
        let is_shown = |centre: &&Centre| centre.set == 0 && action.is_none_or(|action| action == centre.action);
        let centres = view.history.cover.centres.iter().filter(is_shown).take(MAX_DRAWN);
        let centres: Vec<_> = centres.map(|centre| (centre.step, plane.place(centre.state))).collect();
        news(&centres, &mut self.centres_sent, view.steps_reached())
    }

    fn scan(&mut self, view: &View<'_>, plane: &Plane) {
        let has_viewpoints = !view.experiment.habits().knows_by_degrees && plane.is_faithful();
        let coarse_bin = if plane.look.is_some() { 0.01 } else { 0.5 };
        for step in self.scanned..view.history.len() {
            let experience = view.history.experience(step);
            let state = experience.state;
            let pair = experience.pair();
            let key = if self.viewpoints.len() < EXACT_VIEWPOINTS { state.key() } else { state.bin(coarse_bin) };
            if has_viewpoints && view.history.motive(step) != Motive::Halted && self.seen.insert(key) {
                self.viewpoints.push((step, plane.place(state)));
            }
            if plane.look.is_some() && self.samples.len() < MAX_DRAWN && self.tried.insert(pair.key()) {
                self.samples.push((step, [plane.place_pair(pair), plane.place(experience.next)]));
            }
        }
        self.scanned = view.history.len();
    }
}

/// The states of the episode at `cursor` so far, and of some before it, the latest first. A picture of pairs has only
/// the one episode's, up to `reached`.
pub(super) fn paths(
    experiment: &Experiment,
    history: &History,
    plane: &Plane,
    cursor: usize,
    reached: usize,
) -> (Vec<Point>, Vec<Vec<Point>>) {
    let horizon = experiment.horizon();
    let steps_of = |episode: usize, until: usize| {
        let end = until.min((episode + 1) * horizon);
        (episode * horizon).max(end.saturating_sub(10 * EARLIER_STEPS))..end
    };
    let present = cursor.saturating_sub(1) / horizon;
    if plane.shows_pairs() {
        let pairs = steps_of(present, reached).map(|step| plane.place_pair(history.experience(step).pair()));
        return (pairs.collect(), Vec::new());
    }
    let path = |episode| {
        let steps = steps_of(episode, cursor);
        let first = state_at(experiment, history, steps.start);
        let states = [first].into_iter().chain(steps.map(|step| history.experience(step).next));
        states.map(|state| plane.place(state)).collect()
    };
    (path(present), (0..present).rev().take((EARLIER_STEPS / horizon).clamp(1, EARLIER_EPISODES)).map(path).collect())
}

/// The net behind Theorem 3's present figure. Points that the picture cannot tell apart are drawn once.
fn net(view: &View<'_>, plane: &Plane) -> Option<Vec<Point>> {
    let net = view.surveys.ucrl.as_ref()?.best_net(view.episodes_done())?;
    let dimension = plane.world.space().dimension.min(2);
    let points: Vec<_> = if plane.shows_pairs() {
        let pairs = (net.size <= MAX_NET_DRAWN as f64).then(|| net.pairs(&plane.ground, plane.world.space()))?;
        pairs.into_iter().map(|pair| plane.place_pair(pair)).collect()
    } else {
        plane.placed(&net.states(&plane.ground, dimension))
    };
    (points.len() <= MAX_NET_DRAWN).then_some(points)
}

fn steepest(view: &View<'_>, plane: &Plane) -> Vec<(String, [Point; 2])> {
    let measured = view.surveys.ucrl.as_ref().map(|ucrl| ucrl.steepness()).unwrap_or_default();
    let named = [("L₁", measured.l1), ("L₂", measured.l2)].into_iter();
    named
        .filter_map(|(name, steepest)| Some((name.into(), steepest?.pairs.map(|pair| plane.place_pair(pair)))))
        .collect()
}

/// Of a list by step: what is new, among the entries before the step `until`.
fn news<T: Copy>(list: &[(usize, T)], sent: &mut usize, until: usize) -> Growing<T> {
    let shown = list.partition_point(|&(step, _)| step < until).min(MAX_DRAWN);
    let added = list[*sent..shown.max(*sent)].iter().map(|&(_, entry)| entry).collect();
    let anew = std::mem::replace(sent, shown.max(*sent)) == 0;
    Growing { anew, added, shown }
}
