//! What is drawn over the world at one moment.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::challenge::Challenge;
use super::heat::Heat;
use super::inspector::Inspector;
use super::marks::Marks;
use super::options::ViewOptions;
use super::plane::Plane;
use super::pointed::Explanation;
use super::pulls::Pulls;
use super::run_so_far::RunSoFar;
use super::split::Split;
use super::stale::STALE;
use crate::agent::Trajectory;
use crate::agent::analysis::Analysis;
use crate::agent::{Layer, Shape, Style};
use crate::cover::Centre;
use crate::display::Ink;
use crate::experiment::{Experiment, Rebuild};
use crate::geometry::Point;
use crate::optimum::Findings;
use crate::run::History;
use crate::space::{Action, Bin, Pair};

/// Earlier paths are drawn back to this many episodes, or this many steps.
const EARLIER_EPISODES: usize = 12;
const EARLIER_STEPS: usize = 2000;
/// Past this many viewpoints, one per half cell is enough to lift the fog.
const EXACT_VIEWPOINTS: usize = 3000;
/// Only this many points of a growing list are drawn.
const MAX_DRAWN: usize = 50_000;

#[derive(Clone, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Scene {
    /// The places whose neighbourhoods are clear of fog.
    #[cfg_attr(test, ts(type = "unknown"))]
    pub viewpoints: Growing<Point>,
    #[cfg_attr(test, ts(type = "unknown"))]
    pub centres: Growing<Point>,
    /// Outside mazes: each distinct pair that was tried, and where it led.
    #[cfg_attr(test, ts(type = "unknown"))]
    pub samples: Growing<[Point; 2]>,
    /// What the layers of the agent and of its theorem draw, from the bottom up.
    pub marks: Vec<Marks>,
    /// Where across the picture the slice is cut.
    pub slice_at: Option<f64>,
    /// For the figure beside the picture: the latest action, from −1 to 1, and the state as the agent is shown it.
    pub push: f64,
    pub readings: Vec<f64>,
    /// In a bandit: how often each arm has been pulled.
    pub pulls: Vec<u32>,
    /// This episode so far. It ends where the agent is.
    #[serde(with = "crate::display::packed")]
    #[cfg_attr(test, ts(type = "Uint8Array"))]
    pub path: Vec<Point>,
    /// The latest first.
    #[serde(with = "crate::display::packed::each")]
    #[cfg_attr(test, ts(type = "Uint8Array[]"))]
    pub earlier_paths: Vec<Vec<Point>>,
    #[serde(with = "crate::display::packed")]
    #[cfg_attr(test, ts(type = "Uint8Array"))]
    pub best_path: Vec<Point>,
    pub mood: Ink,
    /// Whether the centres are of all actions at once, whose neighbourhoods would cover each other many times.
    pub crowded: bool,
    pub challenge: Option<Challenge>,
    pub explanation: Option<Explanation>,
    /// The pair whose Q is explained, the sample that sets it, and where that led.
    pub backup: Option<[Point; 3]>,
    /// Each of these is present only when it has changed. `fog` stands in for the viewpoints, for an
    /// agent that can know a place in part.
    pub heat: Option<Heat>,
    pub fog: Option<Heat>,
    pub split: Option<Split>,
}

/// News of a list that only grows: its new points, and how many from its beginning are to be shown.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(bound = "T: crate::display::packed::Flat")]
pub struct Growing<T> {
    /// Whether the list begins again with these.
    pub anew: bool,
    #[serde(with = "crate::display::packed")]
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
    /// Of the agent that it is about. Another has other fog.
    rebuild: Rebuild,
    scanned: usize,
    seen: FxHashSet<Bin>,
    viewpoints: Vec<(usize, Point)>,
    viewpoints_sent: usize,
    tried: FxHashSet<(Bin, i64)>,
    samples: Vec<(usize, [Point; 2])>,
    samples_sent: usize,
    centres_sent: usize,
    centres_action: Option<Action>,
    pulls: Pulls,
}

impl SceneWriter {
    /// `best` is what the search for the optimum has found.
    pub fn write(
        &mut self,
        run: &RunSoFar<'_>,
        options: &ViewOptions,
        inspector: &mut Inspector,
        analysis: Option<&dyn Analysis>,
        best: &Findings,
    ) -> Scene {
        let RunSoFar { experiment, history, timeline, .. } = run;
        let plane = &inspector.plane;
        if !plane.can_be_drawn() {
            return Scene::default();
        }
        let rebuild = run.whole.rebuild_shown(timeline.cursor);
        if rebuild != self.rebuild {
            *self = Self { rebuild, scanned: rebuild.oldest_kept * timeline.horizon, ..Self::default() };
        }
        self.scan(run, inspector);
        let latest = timeline.cursor.checked_sub(1).map(|time| history.experience(time));
        let best_pairs =
            best.path.iter().zip(&best.actions).map(|(&state, &action)| plane.place_pair(Pair::new(state, action)));
        let (path, earlier_paths) = paths(run.whole, history, plane, timeline.cursor, timeline.steps_reached());
        let explained = inspector.explained.as_ref();
        Scene {
            viewpoints: news(&self.viewpoints, &mut self.viewpoints_sent, timeline.steps_reached()),
            samples: news(&self.samples, &mut self.samples_sent, timeline.cursor),
            centres: self.centres(run, options, plane),
            marks: marks(run, options, inspector, analysis),
            slice_at: explained.filter(|_| plane.shows_pairs()).map(|explained| plane.place(explained.state).x),
            push: latest.map_or(0.0, |latest| plane.push(latest.action)),
            readings: plane.world.show(latest.map_or(history.moment(0).state, |latest| latest.next)),
            pulls: if plane.is_arms() {
                self.pulls.at(history, plane.world.space().actions(), timeline.cursor)
            } else {
                Vec::new()
            },
            mood: timeline.upcoming().map_or(Ink::Run, |time| history.algorithm_step(time).ink),
            crowded: experiment.capabilities().cover_sets.is_some() && options.action.is_none(),
            challenge: (options.shows("packing") && plane.is_maze() && experiment.knows_metric())
                .then(|| Challenge::judge(run)),
            explanation: options.pointer.and_then(|pointer| Explanation::of(inspector, pointer)),
            backup: inspector.backup.as_ref().and_then(|explained| explained.places(plane)),
            path,
            earlier_paths,
            best_path: match (options.shows("best"), plane.shows_pairs()) {
                (false, _) => Vec::new(),
                (true, true) => best_pairs.collect(),
                (true, false) => plane.placed(&best.path),
            },
            heat: inspector.heat.take(),
            fog: inspector.fog.take(),
            split: inspector.split.take(),
        }
    }

    /// Of a cover of pairs, the first set is shown, for all actions or the chosen one.
    fn centres(&mut self, run: &RunSoFar<'_>, options: &ViewOptions, plane: &Plane) -> Growing<Point> {
        let action = options.action.filter(|_| run.experiment.capabilities().cover_sets.is_some());
        if std::mem::replace(&mut self.centres_action, action) != action {
            self.centres_sent = 0;
        }
        let is_shown = |centre: &&Centre| centre.set == 0 && action.is_none_or(|action| action == centre.action);
        let centres = run.centres().iter().filter(is_shown).take(MAX_DRAWN);
        let centres: Vec<_> = centres.map(|centre| (centre.step, plane.place(centre.state))).collect();
        news(&centres, &mut self.centres_sent, run.timeline.steps_reached())
    }

    fn scan(&mut self, RunSoFar { history, timeline, .. }: &RunSoFar<'_>, Inspector { plane, layers, .. }: &Inspector) {
        let has_viewpoints = plane.is_faithful() && layers.iter().all(|layer| layer.style != Style::Fog);
        let coarse_bin = if plane.picture.is_some() { 0.01 } else { 0.5 };
        let reached = self.scanned.max(timeline.steps_reached());
        for step in self.scanned..reached {
            let experience = history.experience(step);
            let state = experience.state;
            let pair = experience.pair();
            let key = if self.viewpoints.len() < EXACT_VIEWPOINTS { state.key() } else { state.bin(coarse_bin) };
            let is_kept = history.algorithm_step(step).is_learning || step < self.rebuild.episode * timeline.horizon;
            if has_viewpoints && is_kept && self.seen.insert(key) {
                self.viewpoints.push((step, plane.place(state)));
            }
            if plane.picture.is_some()
                && !plane.world.is_tabular()
                && !plane.is_arms()
                && self.samples.len() < MAX_DRAWN
                && self.tried.insert(pair.key())
            {
                self.samples.push((step, [plane.place_pair(pair), plane.place(experience.next)]));
            }
        }
        self.scanned = reached;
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
    // Paths from before a change might lead through its walls.
    let first = experiment.episodes_of(experiment.phase_shown(cursor)).start;
    if plane.is_arms() {
        let arm = reached.checked_sub(1).map(|latest| plane.place_pair(history.experience(latest).pair()));
        return (Vec::from_iter(arm), Vec::new());
    }
    if plane.shows_pairs() {
        let pairs = steps_of(present, reached).map(|step| plane.place_pair(history.experience(step).pair()));
        return (pairs.collect(), Vec::new());
    }
    let path = |episode| {
        let steps = steps_of(episode, cursor);
        let first = history.moment(steps.start).state;
        let states = [first].into_iter().chain(steps.map(|step| history.experience(step).next));
        plane.placed(&states.collect::<Vec<_>>())
    };
    (
        path(present),
        (first..present).rev().take((EARLIER_STEPS / horizon).clamp(1, EARLIER_EPISODES)).map(path).collect(),
    )
}

fn marks(
    run: &RunSoFar<'_>,
    options: &ViewOptions,
    inspector: &Inspector,
    analysis: Option<&dyn Analysis>,
) -> Vec<Marks> {
    let plane = &inspector.plane;
    let mut marks = Vec::new();
    if let Some(analysis) = analysis {
        for layer in analysis.layers().into_iter().filter(|layer| options.shows(layer.name)) {
            marks.extend(Marks::of(layer, &analysis.show(layer, &run.timeline, plane.shows_pairs()), plane));
        }
    }
    if let Some(stale) = inspector.stale.as_ref().filter(|_| options.shows(STALE.name)) {
        marks.extend(Marks::of(&STALE, &Shape::States(stale.places.clone()), plane));
    }
    for layer in inspector.layers.iter().rev().filter(|layer| options.shows(layer.name)) {
        let answer = inspector.marked.1.iter().find(|answer| answer.0.name == layer.name).map(|answer| &answer.1);
        marks.extend(match layer.style {
            Style::PlanToTarget(_) | Style::Plan(_) | Style::Path(_) => {
                route(run, layer, inspector.marked.0, answer).and_then(|route| Marks::of(layer, &route, plane))
            }
            _ => answer.and_then(|shape| Marks::of(layer, shape, plane)),
        });
    }
    marks
}

/// What is left of the plan that the agent is following in this layer, or else the path that it gave at `answered_at`.
fn route(run: &RunSoFar<'_>, layer: &Layer, answered_at: usize, answer: Option<&Shape>) -> Option<Shape> {
    let time = run.timeline.upcoming()?;
    if run.history.algorithm_step(time).plan_layer == Some(layer.name) {
        let (began, plan) = run.history.log_at(time).plan_at(time)?;
        return Some(Shape::States(plan.route.get(time - began..)?.into()));
    }
    let Shape::States(path) = answer? else { return None };
    // The inspector runs a little behind a moving agent.
    let behind = time.checked_sub(answered_at).filter(|&behind| behind <= 2)?;
    let goes_on_from_here = |rest: &&[_]| rest.first() == Some(&run.history.moment(time).state);
    Some(Shape::States(path.get(behind..).filter(goes_on_from_here).unwrap_or(path).into()))
}

/// Of a list by step: what is new, among the entries before the step `until`.
fn news<T: Copy>(list: &[(usize, T)], sent: &mut usize, until: usize) -> Growing<T> {
    let shown = list.partition_point(|&(step, _)| step < until).min(MAX_DRAWN);
    let added = list[*sent..shown.max(*sent)].iter().map(|&(_, entry)| entry).collect();
    let anew = std::mem::replace(sent, shown.max(*sent)) == 0;
    Growing { anew, added, shown }
}
