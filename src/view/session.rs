//! One experiment in the page: its run, the surveys beside it, and the moment being shown.

use serde::{Deserialize, Serialize};

use super::charts::{self, Chart};
use super::inspector::Inspector;
use super::narration::{self, Sentence};
use super::scene::{Scene, SceneWriter};
use super::summary::{self, Figure};
use super::surveys::Surveys;
use super::{Plane, slice, theorem};
use crate::error::Error;
use crate::experiment::Experiment;
use crate::geometry::Point;
use crate::optimum::Optimum;
use crate::run::{Advice, History, Report, Run};
use crate::space::Action;
use crate::text::figure;
use crate::theory::Card;

/// The layers that cost work to compute, and so are computed only when they are on.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Layers {
    pub known: bool,
    pub value: bool,
    pub error: bool,
    pub split: bool,
    pub exploit: bool,
    pub best: bool,
    pub packing: bool,
    pub optimism: bool,
    pub net: bool,
    pub steepest: bool,
    /// These two are of the regret chart.
    pub bounds: bool,
    pub log_log: bool,
    /// Where the pointer is: in cells over a maze, and otherwise as shares of the picture.
    pub pointer: Option<Point>,
    /// The one action that the layers are about, or else all.
    pub action: Option<Action>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Snapshot {
    /// Steps taken up to the moment shown, the furthest that has been shown, and in the whole run.
    pub cursor: usize,
    pub frontier: usize,
    pub total: usize,
    pub horizon: usize,
    /// The layers that mean nothing for this agent.
    pub idle_layers: Vec<&'static str>,
    /// The actions' names, if the layers can be about one of them.
    pub actions: Vec<String>,
    /// Present once the last episode has ended.
    pub digest: Option<String>,
    /// Why the run cannot go on.
    pub stopped: Option<String>,
    pub sentence: Sentence,
    pub advice: Option<Advice>,
    pub scene: Scene,
    pub charts: Vec<Chart>,
    pub figures: Vec<Figure>,
    pub card: Option<Card>,
}

/// What the parts of a snapshot are made from.
pub(super) struct View<'a> {
    pub experiment: &'a Experiment,
    pub history: &'a History,
    pub cursor: usize,
    pub frontier: usize,
    pub layers: Layers,
    pub is_following: bool,
    pub surveys: &'a Surveys,
    pub optimum: Optimum,
}

impl View<'_> {
    pub fn episodes_done(&self) -> usize {
        self.cursor / self.experiment.horizon()
    }

    /// Between episodes, the page shows the one that has just ended.
    pub fn is_between_episodes(&self) -> bool {
        self.cursor > 0 && self.cursor.is_multiple_of(self.experiment.horizon())
    }

    /// The step about to be taken, if it is to be shown and has been decided.
    pub fn upcoming(&self) -> Option<usize> {
        (!self.is_between_episodes() && self.cursor < self.history.len()).then_some(self.cursor)
    }

    /// The steps taken, and the one about to be.
    pub fn steps_reached(&self) -> usize {
        self.cursor + usize::from(self.upcoming().is_some())
    }

    /// How many of these steps have been reached.
    pub fn so_far(&self, steps: &[usize]) -> usize {
        steps.partition_point(|&step| step < self.steps_reached())
    }

    /// Marks a figure that rests on an optimum which is still being worked out.
    fn provisional(&self) -> &'static str {
        if self.surveys.optimum.is_done() || self.optimum.is_exact() { "" } else { ", tightening" }
    }

    pub fn optimum_in_words(&self) -> String {
        self.optimum.to_string().replace(')', &format!("{})", self.provisional()))
    }

    pub fn status_of_regret(&self) -> String {
        format!("{}{}", Report::status_of_regret(self.experiment, self.optimum), self.provisional())
    }

    /// The regret of the finished episodes, and what kind of figure it is.
    pub fn regret(&self) -> String {
        let regret =
            self.history.returns[..self.episodes_done()].iter().map(|earned| self.optimum.lower - earned).sum();
        format!("{} ({})", figure(regret), self.status_of_regret())
    }

    pub fn halted_after(&self) -> Option<usize> {
        self.history.halted_after.filter(|&step| self.so_far(&[step]) == 1)
    }
}

pub struct Session {
    experiment: Experiment,
    run: Run,
    stopped: Option<Error>,
    surveys: Surveys,
    inspector: Inspector,
    writer: SceneWriter,
    layers: Layers,
    is_still: bool,
    is_following: bool,
    goal: usize,
    frontier: usize,
    turn: usize,
}

impl Session {
    pub fn new(experiment: Experiment) -> Self {
        Self {
            run: Run::new(&experiment),
            stopped: None,
            surveys: Surveys::new(&experiment),
            is_still: true,
            is_following: false,
            inspector: Inspector::new(&experiment),
            writer: SceneWriter::default(),
            layers: Layers::default(),
            goal: 0,
            frontier: 0,
            turn: 0,
            experiment,
        }
    }

    /// Begins a run afresh, keeping those surveys that still apply.
    pub fn restart(&mut self, experiment: Experiment) {
        let old = std::mem::replace(self, Self::new(experiment));
        self.surveys.inherit(&self.experiment, old.surveys, &old.experiment);
        self.layers = old.layers;
    }

    /// Takes up an experiment that differs only in what is shown, and keeps the run.
    pub fn amend(&mut self, experiment: Experiment) {
        if self.experiment.has_same_run(&experiment) {
            self.experiment = experiment;
        }
    }

    /// `is_still` says that the cursor is at rest, so that slow measurements of this moment are worth making.
    pub fn show(&mut self, layers: Layers, is_still: bool) {
        self.layers = layers;
        self.is_still = is_still;
    }

    /// While the run follows a slider, only its whole regret curve matters: other work waits until the run
    /// has ended, and the charts' axes span all of it.
    pub fn follow(&mut self, is_following: bool) {
        self.is_following = is_following;
    }

    /// Asks for the moment after `steps` steps. The cursor gets there as the run catches up.
    pub fn seek(&mut self, steps: usize) {
        self.goal = steps.min(self.total());
        self.frontier = self.frontier.max(self.cursor());
    }

    /// The run is kept one step ahead, so that the page can say what the agent is about to do.
    pub fn cursor(&self) -> usize {
        let taken = self.run.history().len();
        self.goal.min(taken - usize::from(self.can_go_on() && !taken.is_multiple_of(self.horizon())))
    }

    /// Whether the cursor can go no further.
    pub fn is_at_end(&self) -> bool {
        !self.can_go_on() && self.cursor() == self.run.history().len()
    }

    fn can_go_on(&self) -> bool {
        !self.run.is_finished() && self.stopped.is_none()
    }

    pub fn horizon(&self) -> usize {
        self.experiment.horizon()
    }

    fn total(&self) -> usize {
        self.experiment.horizon() * self.experiment.episodes()
    }

    /// Does one slice of whatever is due, in turns. Returns false if nothing was.
    pub fn work(&mut self) -> bool {
        if self.is_following && self.can_go_on() && self.goal == self.total() {
            // Regret is measured from the optimum.
            self.turn += 1;
            return (self.turn.is_multiple_of(3) && self.surveys.optimum.advance()) || self.advance_run();
        }
        let duties = [Self::advance_run, Self::advance_surveys, Self::advance_run, Self::advance_inspector];
        (0..duties.len()).any(|_| {
            self.turn = (self.turn + 1) % duties.len();
            duties[self.turn](self)
        }) || self.surveys.advance_theory(&self.experiment, self.run.history(), self.latest_step(), self.is_still)
    }

    fn advance_run(&mut self) -> bool {
        let is_due = self.can_go_on() && self.run.history().len() <= self.goal;
        if is_due {
            self.stopped = self.run.advance(self.goal + 1).err();
            self.frontier = self.frontier.max(self.cursor());
        }
        is_due
    }

    fn advance_surveys(&mut self) -> bool {
        self.surveys.advance(self.run.history())
    }

    /// The latest step that the moment shown has reached.
    fn latest_step(&self) -> usize {
        let cursor = self.cursor();
        cursor
            - usize::from(cursor > 0 && (cursor.is_multiple_of(self.horizon()) || cursor == self.run.history().len()))
    }

    fn advance_inspector(&mut self) -> bool {
        self.inspector.advance(self.run.history(), self.cursor(), self.layers)
    }

    /// Growing lists are sent as what is new since the last snapshot, so every snapshot must be delivered.
    pub fn snapshot(&mut self) -> Snapshot {
        let experiment = &self.experiment;
        let history = self.run.history();
        let cursor = self.cursor();
        let habits = experiment.habits();
        let found = self.surveys.optimum.latest().optimum;
        let best_return = history.returns.iter().copied().fold(0.0, f64::max);
        let view = View {
            experiment,
            history,
            cursor,
            frontier: self.frontier,
            optimum: Report::optimum_given(experiment, found, best_return),
            layers: self.layers,
            is_following: self.is_following,
            surveys: &self.surveys,
        };
        let world = experiment.world();
        let plane = &self.inspector.plane;
        let mut charts = charts::all(&view);
        charts.extend(slice::chart(&view, &self.inspector));
        Snapshot {
            cursor,
            frontier: self.frontier,
            total: self.total(),
            horizon: experiment.horizon(),
            idle_layers: idle_layers(&view, plane),
            actions: world
                .space()
                .moves(0)
                .into_iter()
                .filter(|_| habits.knows_by_degrees)
                .map(|action| world.name(action))
                .collect(),
            card: theorem::card(&view, plane),
            digest: (cursor == self.total()).then(|| history.digest()),
            stopped: self.stopped.as_ref().map(Error::to_string),
            sentence: narration::sentence(&view),
            advice: narration::advice(&view),
            scene: self.writer.write(&view, &mut self.inspector),
            charts,
            figures: summary::figures(&view),
        }
    }
}

fn idle_layers(view: &View<'_>, plane: &Plane) -> Vec<&'static str> {
    let habits = view.experiment.habits();
    let is_maze = plane.look.is_none();
    let has_routes = !plane.shows_pairs();
    let cones = view.surveys.ucrl.as_ref().map(|ucrl| &ucrl.guarantee).filter(|guarantee| guarantee.cones().is_some());
    let uses = [
        ("known", plane.is_faithful()),
        ("cover", has_routes && !plane.is_graph()),
        ("samples", !is_maze),
        ("explore", habits.halts && has_routes),
        ("exploit", habits.halts && has_routes),
        ("error", habits.has_local_model),
        ("split", (habits.aggregates && is_maze) || (habits.splits && !plane.is_graph())),
        ("optimism", view.experiment.is_optimism_checkable()),
        ("packing", is_maze),
        ("net", cones.is_some_and(|guarantee| guarantee.nets.len() > 1 && !guarantee.is_noisy)),
        ("steepest", cones.is_some()),
    ];
    uses.into_iter().filter(|layer| !layer.1).map(|layer| layer.0).collect()
}
