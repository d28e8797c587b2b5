//! One experiment in the page: its run, the measurements beside it, and the moment being shown.

use std::rc::Rc;

use serde::Serialize;

use super::backup::BackupPanel;
use super::inspector::Inspector;
use super::listing::{self, ListedLine};
use super::milestones::{Milestone, Milestones, moment_showing};
use super::narration::{self, Sentence};
use super::options::ViewOptions;
use super::run_so_far::RunSoFar;
use super::scene::{Scene, SceneWriter};
use super::{charts, layers, regret, slice, summary, theory};
use crate::agent::analysis::Analysis;
use crate::agent::exploration::PlannerError;
use crate::agent::{Style, Trajectory};
use crate::cover::Packing;
use crate::display::{Chart, Figure, Timeline};
use crate::experiment::Experiment;
use crate::run::{Advice, History, PlannerAudit, Run, SecondAgent};
use crate::score::{self, Optima, Scores, Search, Yardstick};
use crate::support::error::Error;
use crate::support::work::Anytime;
use crate::theory::{Card, Measurements};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Snapshot {
    /// Steps taken up to the moment shown, the furthest that has been shown, and in the whole run.
    pub cursor: usize,
    pub frontier: usize,
    pub total: usize,
    pub horizon: usize,
    /// How many of the steps up to the cursor came after the early end of the episode shown. Nobody took those.
    pub rest: usize,
    /// How many changes have taken effect by the moment shown. The scene and the words are of that phase.
    pub phase: usize,
    /// The layers that mean something in this experiment.
    pub offered_layers: Vec<&'static str>,
    /// The actions' names, if the layers can be about one of them.
    pub actions: Vec<String>,
    /// Present once the last episode has ended.
    pub digest: Option<String>,
    /// Why the run cannot go on.
    pub stopped: Option<String>,
    /// The agent's name, which may be the user's text, and whether it has a sensor.
    pub agent: String,
    pub has_sensor: bool,
    pub sentence: Sentence,
    /// A few words on what the agent is doing.
    pub brief: &'static str,
    /// Up to the frontier.
    pub milestones: Vec<Milestone>,
    pub listing: Vec<ListedLine>,
    /// Whether the agent can say where a Q comes from.
    pub has_backups: bool,
    pub backup: Option<BackupPanel>,
    pub advice: Option<Advice>,
    pub scene: Scene,
    pub charts: Vec<Chart>,
    /// The figure for the optimum from which the regret curve is measured. As the search goes on, it can only rise.
    pub baseline: Option<f64>,
    /// Where the regret curve stands at the moment shown.
    pub regret: Option<f64>,
    /// What a task's goal is judged by. Present once the run has ended, and its optimum is final.
    pub scores: Option<Scores>,
    pub figures: Vec<Figure>,
    pub card: Option<Card>,
    /// In steps a second.
    pub automatic_speed: f64,
    /// Whether a new run has yet to reach the moment at which it is taken up.
    pub is_catching_up: bool,
    /// Present if the rest of the run looks long, or too large for the memory limit.
    pub outlook: Option<Advice>,
    /// The other lanes of a race.
    pub others: Vec<Snapshot>,
}

pub struct RunView {
    experiment: Experiment,
    run: Run,
    stopped: Option<Error>,
    /// One for each phase. Phases, and the lanes of a race, share the search for one world.
    optima: Vec<Search>,
    milestones: Milestones,
    /// The phase that is shown. The measurements below are of it.
    phase: usize,
    packing: Anytime<Option<Packing>>,
    measurements: Rc<Measurements>,
    analysis: Option<Box<dyn Analysis>>,
    /// Measures β for the analysis. The result comes with the time of its plan.
    auditor: SecondAgent<PlannerAudit>,
    planner_error: Option<(usize, PlannerError)>,
    inspector: Inspector,
    writer: SceneWriter,
    options: ViewOptions,
    is_still: bool,
    is_following: bool,
    goal: usize,
    /// How far the run is to be worked out, if that is beyond the goal.
    ahead: usize,
    frontier: usize,
    turn: usize,
}

impl RunView {
    pub fn new(experiment: Experiment) -> Self {
        Self::after(None, experiment, &Optima::default())
    }

    /// Begins afresh, but keeps those steps and measurements of an earlier view that still apply.
    pub(super) fn after(earlier: Option<Self>, experiment: Experiment, optima: &Optima) -> Self {
        let searches = optima.searches(&experiment);
        let same_space = earlier.as_ref().filter(|old| old.shown().has_same_metric_space(&experiment));
        let measurements =
            same_space.map_or_else(|| Rc::new(theory::measurements(&experiment)), |old| old.measurements.clone());
        let packing = match same_space.filter(|old| old.shown().cover_radius() == experiment.cover_radius()) {
            Some(old) => old.packing.clone(),
            None => experiment.search_packing(experiment.cover_radius()),
        };
        let options = earlier.as_ref().map(|old| old.options.clone()).unwrap_or_default();
        let run = match earlier.filter(|_| experiment.has_changes()) {
            Some(old) => old.run.branched(&experiment),
            None => Run::new(&experiment).with_optima(optima),
        };
        let mut view = Self {
            run,
            stopped: None,
            optima: searches,
            phase: 0,
            milestones: Milestones::default(),
            packing,
            analysis: theory::analysis(&experiment, 0, &measurements),
            measurements,
            auditor: SecondAgent::new(&experiment),
            planner_error: None,
            is_still: true,
            is_following: false,
            inspector: Inspector::new(&experiment, 0),
            writer: SceneWriter::default(),
            options,
            goal: 0,
            ahead: 0,
            frontier: 0,
            turn: 0,
            experiment,
        };
        view.find_milestones();
        view
    }

    /// Turns to the phase that the cursor is in.
    fn follow_cursor(&mut self) {
        let number = self.experiment.phase_shown(self.cursor());
        if number == self.phase {
            return;
        }
        let [before, shown] = [self.phase, number].map(|number| self.experiment.phase(number));
        if !shown.has_same_metric_space(before) || shown.cover_radius() != before.cover_radius() {
            self.packing = shown.search_packing(shown.cover_radius());
        }
        if !shown.has_same_metric_space(before) {
            self.measurements = Rc::new(theory::measurements(shown));
        }
        self.analysis = theory::analysis(&self.experiment, number, &self.measurements);
        self.inspector = Inspector::new(&self.experiment, number);
        self.writer = SceneWriter::default();
        self.phase = number;
    }

    fn shown(&self) -> &Experiment {
        self.experiment.phase(self.phase)
    }

    pub(super) fn steps_since_change(&self, time: usize) -> usize {
        let horizon = self.horizon();
        time - horizon * self.experiment.changes_after().take_while(|after| after * horizon <= time).last().unwrap_or(0)
    }

    pub(super) fn shares_optimum_with(&self, other: &Self) -> bool {
        self.optima[0].is_shared_with(&other.optima[0])
    }

    /// Takes up an experiment that differs only in what is shown, and keeps the run.
    pub fn amend(&mut self, experiment: Experiment) {
        if self.experiment.has_same_run(&experiment) {
            if self.phase == 0 {
                self.analysis = theory::analysis(&experiment, 0, &self.measurements);
            }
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

    pub(super) fn work_ahead_to(&mut self, steps: usize) {
        self.ahead = steps.min(self.total());
    }

    pub fn cursor(&self) -> usize {
        self.goal.min(self.reach())
    }

    /// The furthest moment that can be shown yet. The run is kept one step ahead, so that the page can say what the
    /// agent is about to do.
    pub(super) fn reach(&self) -> usize {
        let taken = self.run.history().len();
        let is_within_episode = !taken.is_multiple_of(self.horizon()) || (self.horizon() == 1 && taken > 0);
        taken - usize::from(self.can_go_on() && is_within_episode)
    }

    pub(super) fn history(&self) -> &History {
        self.run.history()
    }

    pub(super) fn milestones(&self) -> &[Milestone] {
        &self.milestones.found
    }

    /// If this moment shows a new plan, how many came before it. For an agent that learns between episodes, or has made
    /// no plan yet, the ends of episodes are its decisions.
    pub(super) fn decision_at(&self, cursor: usize) -> Option<usize> {
        let horizon = self.horizon();
        let plans = self.history().log_at(cursor.saturating_sub(1)).plans();
        let agent = self.experiment.phase(self.experiment.phase_shown(cursor));
        let refits = || agent.agent_description().listing.iter().any(|line| line.is_between_episodes);
        if cursor > 0
            && cursor.is_multiple_of(horizon)
            && (plans.first().is_none_or(|plan| plan.0 > cursor) || refits())
        {
            return Some(cursor / horizon - 1);
        }
        plans.binary_search_by_key(&cursor, |plan| moment_showing(plan.0, horizon)).ok()
    }

    /// Whether the cursor can go no further.
    pub fn is_at_end(&self) -> bool {
        !self.can_go_on() && self.cursor() == self.run.history().len()
    }

    /// Whether the regret curve is whole, and will not change.
    pub(super) fn is_settled(&self) -> bool {
        self.is_at_end() && self.optima[..=self.phase].iter().all(|search| search.is_done())
    }

    pub(super) fn can_go_on(&self) -> bool {
        !self.run.is_finished() && self.stopped.is_none()
    }

    pub fn horizon(&self) -> usize {
        self.experiment.horizon()
    }

    pub(super) fn total(&self) -> usize {
        self.experiment.horizon() * self.experiment.episodes()
    }

    /// Does one slice of whatever is due, in turns. Returns false if nothing was.
    pub fn work(&mut self) -> bool {
        self.follow_cursor();
        if self.is_following && self.can_go_on() && self.wanted() == self.total() {
            // Regret is measured from the optimum.
            self.turn += 1;
            return (self.turn.is_multiple_of(3) && self.advance_optimum()) || self.advance_run();
        }
        if self.awaits_first_move_of_change() && self.advance_run() {
            return true;
        }
        let duties = [Self::advance_run, Self::advance_measurements, Self::advance_run, Self::advance_inspector];
        (0..duties.len()).any(|_| {
            self.turn = (self.turn + 1) % duties.len();
            duties[self.turn](self)
        }) || self.advance_when_idle()
    }

    /// Whoever has just made a change is waiting to see the agent move, so the measurements come second.
    fn awaits_first_move_of_change(&self) -> bool {
        self.goal > 1 && self.steps_since_change(self.goal) == 1
    }

    /// Does all that the map needs, and leaves the optimum unknown.
    pub fn work_out_map(&mut self) {
        while self.advance_run()
            || self.advance_inspector()
            || (self.options.shows("packing") && self.packing.advance())
        {}
    }

    fn wanted(&self) -> usize {
        self.goal.max(self.ahead)
    }

    fn advance_run(&mut self) -> bool {
        let is_due = self.can_go_on() && self.run.history().len() <= self.wanted();
        if is_due {
            self.stopped = self.run.advance(self.wanted() + 1).err();
            self.find_milestones();
            self.frontier = self.frontier.max(self.cursor());
        }
        is_due
    }

    fn advance_optimum(&mut self) -> bool {
        // A later world's can wait until the run is asked to go there.
        let reached = self.experiment.phase_shown(self.wanted().max(self.frontier));
        let has_worked = [self.phase].into_iter().chain(0..=reached).any(|phase| self.optima[phase].advance());
        self.find_milestones();
        has_worked
    }

    fn find_milestones(&mut self) {
        let optimum_of = |phase: usize| {
            let search = &self.optima[phase];
            let has_luck = !self.experiment.resets() || self.experiment.phase(phase).world().is_noisy();
            if has_luck { Some(0.0) } else { search.is_done().then(|| search.optimum().lower) }
        };
        self.milestones.scan(self.run.history(), &self.experiment, optimum_of);
    }

    fn advance_measurements(&mut self) -> bool {
        if self.options.is_brief {
            return self.advance_optimum() || (self.options.shows("packing") && self.packing.advance());
        }
        (self.advance_optimum() | self.packing.advance())
            || self.analysis.as_mut().is_some_and(|analysis| analysis.advance(self.run.history()))
    }

    fn advance_when_idle(&mut self) -> bool {
        let (time, history) = (self.latest_step(), self.run.history());
        let Some(analysis) = self.analysis.as_mut().filter(|_| !self.options.is_brief) else { return false };
        let plan = analysis.plan_to_audit(history.log(), time, self.is_still);
        let to_audit = plan.filter(|&time| !self.auditor.has_answered(time, &PlannerAudit));
        if let Some(audited) = to_audit.and_then(|time| self.auditor.advance(history, time, &PlannerAudit)) {
            self.planner_error = audited.answer.map(|error| (audited.time, error));
        }
        analysis.advance_when_idle(history, time) || to_audit.is_some()
    }

    /// The latest step that the moment shown has reached.
    fn latest_step(&self) -> usize {
        let cursor = self.cursor();
        cursor
            - usize::from(cursor > 0 && (cursor.is_multiple_of(self.horizon()) || cursor == self.run.history().len()))
    }

    fn advance_inspector(&mut self) -> bool {
        self.follow_cursor();
        self.inspector.advance(self.run.history(), self.cursor(), &self.options)
    }

    /// The most that an episode has earned in the first world.
    pub(super) fn best_return(&self) -> Option<f64> {
        let returns = self.run.history().returns().iter().take(self.experiment.episodes_of(0).end);
        returns.copied().reduce(f64::max).filter(|_| self.experiment.resets())
    }

    /// Growing lists are sent as what is new since the last snapshot, so every snapshot must be delivered.
    pub fn snapshot(&mut self) -> Snapshot {
        self.snapshot_given(None)
    }

    /// `best_return` is the most that another run has earned in the first world.
    pub(super) fn snapshot_given(&mut self, best_return: Option<f64>) -> Snapshot {
        self.follow_cursor();
        let whole = &self.experiment;
        let experiment = whole.phase(self.phase);
        let history = self.run.history();
        let timeline = Timeline {
            horizon: experiment.horizon(),
            episodes: experiment.episodes(),
            cursor: self.cursor(),
            frontier: if self.options.is_overview { self.reach() } else { self.frontier },
            decided: history.len(),
            is_following: self.is_following || self.options.is_overview,
        };
        let found: Vec<_> = self.optima.iter().map(|search| search.optimum()).collect();
        let optima = score::raised_by_returns(whole, &found, history.returns(), best_return);
        let are_final = self.optima.iter().map(|search| search.is_done());
        let charted = whole.phase_shown(timeline.frontier.max(timeline.cursor)) + 1;
        let search = &self.optima[self.phase];
        let best = search.findings();
        let packing = self.packing.latest();

        let is_final = timeline.is_at_end() && self.optima.iter().all(|search| search.is_done());
        let run = RunSoFar {
            experiment,
            history,
            timeline,
            whole,
            phase: self.phase,
            optimum: optima[self.phase],
            optima: optima.iter().copied().zip(are_final).take(charted).collect(),
            yardstick: Yardstick::new(whole, &optima[..charted]).filter(|_| whole.resets()),
            is_optimum_final: search.is_done(),
            packing: packing.as_ref(),
            is_packing_final: self.packing.is_done(),
        };
        let is_brief = self.options.is_brief;
        let analysis = self.analysis.as_deref().filter(|_| !is_brief);
        let plane = &self.inspector.plane;
        let mut charts = charts::all(&run, analysis, &self.options);
        charts.extend(slice::chart(experiment, &self.inspector).filter(|_| !is_brief));
        let baseline = regret::baseline(&run);
        Snapshot {
            cursor: timeline.cursor,
            frontier: self.frontier,
            total: self.total(),
            horizon: timeline.horizon,
            phase: self.phase,
            rest: {
                let began = timeline.cursor.saturating_sub(1) / timeline.horizon * timeline.horizon;
                timeline.cursor
                    - began
                    - (run.history.steps_taken_by(timeline.cursor) - run.history.steps_taken_by(began))
            },
            offered_layers: layers::offered(&run, plane, analysis),
            actions: self.action_names(),
            card: analysis
                .and_then(|analysis| analysis.card(&run.evidence(self.planner_error, &|pair| plane.describe(pair)))),
            digest: timeline.is_at_end().then(|| self.run.digest()),
            stopped: self.stopped.as_ref().filter(|_| self.is_at_end()).map(Error::to_string),
            agent: experiment.title_parts()[0].into(),
            has_sensor: experiment.capabilities().has_sensor,
            brief: narration::brief(&run),
            milestones: self.milestones().iter().filter(|found| found.at <= timeline.frontier).cloned().collect(),
            listing: listing::lines(&run),
            has_backups: experiment.capabilities().explains_q,
            backup: self.inspector.backup.as_ref().map(|explained| explained.panel(plane)),
            sentence: narration::sentence(&run, self.milestones.sentence_at(timeline.cursor)),
            advice: narration::advice(&run, best.obstacle),
            scene: self.writer.write(&run, &self.options, &mut self.inspector, analysis, &best),
            charts,
            baseline,
            regret: baseline.and(run.charted_score().clearest_regret().of(run.score())).map(|regret| regret.value),
            scores: is_final.then(|| run.score().measurements()),
            figures: if is_brief { Vec::new() } else { summary::figures(&run, analysis) },
            automatic_speed: 0.0,
            is_catching_up: false,
            outlook: None,
            others: Vec::new(),
        }
    }

    /// Only an agent that has fog of its own knows one action better than another.
    fn action_names(&self) -> Vec<String> {
        let world = self.shown().world();
        let has_fog = self.shown().agent_layers().any(|layer| layer.style == Style::Fog);
        world.space().moves(0).into_iter().filter(|_| has_fog).map(|action| world.name(action)).collect()
    }
}
