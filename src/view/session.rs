//! One experiment in the page: its run, the measurements beside it, and the moment being shown.

use serde::Serialize;

use super::inspector::Inspector;
use super::narration::{self, Sentence};
use super::options::ViewOptions;
use super::scene::{Scene, SceneWriter};
use super::{charts, layers, regret, slice, summary};
use crate::agent::Style;
use crate::analysis::{self, Analysis, RunSoFar};
use crate::cover::Packing;
use crate::display::{Chart, Figure, Timeline};
use crate::experiment::Experiment;
use crate::optimum::Findings;
use crate::run::{Advice, Report, Run};
use crate::support::error::Error;
use crate::support::work::Anytime;
use crate::theory::Card;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Snapshot {
    /// Steps taken up to the moment shown, the furthest that has been shown, and in the whole run.
    pub cursor: usize,
    pub frontier: usize,
    pub total: usize,
    pub horizon: usize,
    /// The layers that mean something in this experiment.
    pub offered_layers: Vec<&'static str>,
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
    /// The figure for the optimum from which the regret curve is measured. As the search goes on, it can only rise.
    pub baseline: Option<f64>,
    pub figures: Vec<Figure>,
    pub card: Option<Card>,
}

pub struct Session {
    experiment: Experiment,
    run: Run,
    stopped: Option<Error>,
    optimum: Anytime<Findings>,
    packing: Anytime<Option<Packing>>,
    analysis: Option<Box<dyn Analysis>>,
    inspector: Inspector,
    writer: SceneWriter,
    options: ViewOptions,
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
            optimum: experiment.search_optimum(),
            packing: experiment.search_packing(experiment.cover_radius()),
            analysis: analysis::of(&experiment),
            is_still: true,
            is_following: false,
            inspector: Inspector::new(&experiment),
            writer: SceneWriter::default(),
            options: ViewOptions::default(),
            goal: 0,
            frontier: 0,
            turn: 0,
            experiment,
        }
    }

    /// Begins a run afresh, keeping those measurements that still apply.
    pub fn restart(&mut self, experiment: Experiment) {
        let old = std::mem::replace(self, Self::new(experiment));
        self.options = old.options;
        let has_same_optimum = self.experiment.has_same_optimum(&old.experiment);
        if has_same_optimum {
            self.optimum = old.optimum;
        }
        if !self.experiment.has_same_metric_space(&old.experiment) {
            return;
        }
        if self.experiment.cover_radius() == old.experiment.cover_radius() {
            self.packing = old.packing;
        }
        if let (Some(analysis), Some(earlier)) = (&mut self.analysis, old.analysis) {
            analysis.inherit(earlier, has_same_optimum);
        }
    }

    /// Takes up an experiment that differs only in what is shown, and keeps the run.
    pub fn amend(&mut self, experiment: Experiment) {
        if self.experiment.has_same_run(&experiment) {
            self.experiment = experiment;
        }
    }

    /// `is_still` says that the cursor is at rest, so that slow measurements of this moment are worth making.
    pub fn show(&mut self, options: ViewOptions, is_still: bool) {
        self.options = options;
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
            return (self.turn.is_multiple_of(3) && self.optimum.advance()) || self.advance_run();
        }
        let duties = [Self::advance_run, Self::advance_measurements, Self::advance_run, Self::advance_inspector];
        (0..duties.len()).any(|_| {
            self.turn = (self.turn + 1) % duties.len();
            duties[self.turn](self)
        }) || self.advance_when_idle()
    }

    fn advance_run(&mut self) -> bool {
        let is_due = self.can_go_on() && self.run.history().len() <= self.goal;
        if is_due {
            self.stopped = self.run.advance(self.goal + 1).err();
            self.frontier = self.frontier.max(self.cursor());
        }
        is_due
    }

    fn advance_measurements(&mut self) -> bool {
        (self.optimum.advance() | self.packing.advance())
            || self.analysis.as_mut().is_some_and(|analysis| analysis.advance(self.run.history()))
    }

    fn advance_when_idle(&mut self) -> bool {
        let time = self.latest_step();
        self.analysis
            .as_mut()
            .is_some_and(|analysis| analysis.advance_when_idle(self.run.history(), time, self.is_still))
    }

    /// The latest step that the moment shown has reached.
    fn latest_step(&self) -> usize {
        let cursor = self.cursor();
        cursor
            - usize::from(cursor > 0 && (cursor.is_multiple_of(self.horizon()) || cursor == self.run.history().len()))
    }

    fn advance_inspector(&mut self) -> bool {
        self.inspector.advance(self.run.history(), self.cursor(), &self.options)
    }

    /// Growing lists are sent as what is new since the last snapshot, so every snapshot must be delivered.
    pub fn snapshot(&mut self) -> Snapshot {
        let experiment = &self.experiment;
        let history = self.run.history();
        let timeline = Timeline {
            horizon: experiment.horizon(),
            episodes: experiment.episodes(),
            cursor: self.cursor(),
            frontier: self.frontier,
            decided: history.len(),
            is_following: self.is_following,
        };
        let best = self.optimum.latest();
        let packing = self.packing.latest();
        let best_return = history.returns.iter().copied().fold(0.0, f64::max);
        let run = RunSoFar {
            experiment,
            history,
            timeline,
            optimum: Report::optimum_given(experiment, best.optimum, best_return),
            is_optimum_final: self.optimum.is_done(),
            packing: packing.as_ref(),
            is_packing_final: self.packing.is_done(),
        };
        let analysis = self.analysis.as_deref();
        let plane = &self.inspector.plane;
        let mut charts = charts::all(&run, analysis, &self.options);
        charts.extend(slice::chart(experiment, &self.inspector));
        Snapshot {
            cursor: timeline.cursor,
            frontier: self.frontier,
            total: self.total(),
            horizon: timeline.horizon,
            offered_layers: layers::offered(experiment, plane, analysis),
            actions: self.action_names(),
            card: analysis.and_then(|analysis| analysis.card(&run, &|pair| plane.describe(pair))),
            digest: timeline.is_at_end().then(|| history.digest()),
            stopped: self.stopped.as_ref().map(Error::to_string),
            sentence: narration::sentence(&run),
            advice: narration::advice(&run, best.obstacle),
            scene: self.writer.write(&run, &self.options, &mut self.inspector, analysis, &best),
            charts,
            baseline: regret::baseline(&run),
            figures: summary::figures(&run, analysis),
        }
    }

    /// Only an agent that has fog of its own knows one action better than another.
    fn action_names(&self) -> Vec<String> {
        let world = self.experiment.world();
        let has_fog = self.experiment.agent_layers().any(|layer| layer.style == Style::Fog);
        world.space().moves(0).into_iter().filter(|_| has_fog).map(|action| world.name(action)).collect()
    }
}
