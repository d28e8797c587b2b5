//! Asks a second agent for the layers that are on, and keeps their pictures up to date with the cursor.

use std::rc::Rc;

use super::backup::{self, Subject};
use super::heat::{self, Heat};
use super::options::ViewOptions;
use super::plane::{Plane, Probes};
use super::split::Split;
use super::stale::{STALE, Stale};
use super::truth::Truth;
use super::visits::Visits;
use super::wanted::{Answer, Wanted};
use super::{arrivals, beliefs, layers, pair_cells};
use crate::agent::Trajectory;
use crate::agent::{ActionValues, Beliefs, Forecast, Layer, Shape, Style};
use crate::experiment::Experiment;
use crate::run::{Answered, History, SecondAgent};
use crate::space::{Action, Move, Pair, State};
use crate::support::work::Anytime;

/// Of a continuum of actions: the rows of a map, the points of a slice, and the spokes round the pointer.
const ROWS: usize = 65;
const SLICE_POINTS: usize = 301;
const SPOKES: usize = 8;

/// Q for some actions at one state and step.
pub struct Explained {
    pub state: State,
    pub step: usize,
    pub values: ActionValues,
}

pub struct Inspector {
    experiment: Experiment,
    pub plane: Plane,
    /// The agent's layers that the picture can show.
    pub layers: Vec<&'static Layer>,
    agent: SecondAgent<Wanted>,
    probes: Probes,
    sites: Rc<[State]>,
    steps_of_arrival: Option<Rc<[Option<usize>]>>,
    actions: Rc<[Move]>,
    pub truth: Truth,
    /// Absent if the agent answers for that layer itself, or nothing is drawn.
    visits: Option<Visits>,
    /// Present once the run has changed.
    pub(super) stale: Option<Stale>,
    /// The number of cells, and the action, that the last split was measured for.
    split_for: Option<(usize, Option<Action>)>,
    measuring: Option<Anytime<Option<Split>>>,
    pub explained: Option<Explained>,
    pub backup: Option<backup::Explained>,
    pub believed: Option<(beliefs::Subject, Beliefs)>,
    /// The latest answers that are drawn as marks, and the cursor that they were made for.
    pub marked: (usize, Vec<(&'static Layer, Shape)>),
    /// Each is set when there is a new one to send.
    pub heat: Option<Heat>,
    pub fog: Option<Heat>,
    pub split: Option<Split>,
}

impl Inspector {
    /// For one phase of a run.
    pub fn new(whole: &Experiment, phase: usize) -> Self {
        let experiment = whole.phase(phase);
        let plane = Plane::new(experiment.world());
        let probes = plane.probes();
        let steps_of_arrival = (plane.is_graph() && experiment.capabilities().explains_q)
            .then(|| arrivals::steps_of_arrival(&*plane.world, &probes.states, experiment.horizon()));
        Self {
            experiment: experiment.clone(),
            visits: (plane.can_be_drawn()
                && !plane.is_arms()
                && experiment.agent_layers().all(|layer| layer.name != Layer::VISITS.name))
            .then(Visits::default),
            layers: layers::of_agent(experiment, &plane),
            agent: SecondAgent::new(whole),
            actions: plane.world.space().moves(if plane.shows_pairs() { ROWS } else { SPOKES }).into(),
            truth: Truth::new(whole, phase, probes.states.clone()),
            steps_of_arrival: steps_of_arrival.flatten().map(Rc::from),
            stale: (phase > 0 && !plane.shows_pairs()).then(|| Stale::new(whole, plane.sites().states)),
            sites: plane.sites().states,
            plane,
            probes,
            split_for: None,
            backup: None,
            believed: None,
            measuring: None,
            explained: None,
            marked: (0, Vec::new()),
            heat: None,
            fog: None,
            split: None,
        }
    }

    /// Whether Q is charted against the action, beside the true Q*.
    pub fn has_slice(&self) -> bool {
        self.plane.shows_pairs() && self.experiment.capabilities().explains_q && self.experiment.has_optimum()
    }

    /// Whether the agent's beliefs are charted, which takes the slice's place.
    pub fn has_beliefs(&self) -> bool {
        self.experiment.capabilities().has_beliefs && self.plane.world.space().is_listed
    }

    /// Does one slice of work. Returns false if none was due.
    pub fn advance(&mut self, history: &History, cursor: usize, options: &ViewOptions) -> bool {
        if let Some(measuring) = &mut self.measuring {
            if !measuring.advance() {
                self.split = self.measuring.take().and_then(Anytime::finish);
            }
            return true;
        }
        if options.shows(STALE.name) && self.stale.as_mut().is_some_and(|stale| stale.advance(history, cursor)) {
            return true;
        }
        if let Some(visits) = &mut self.visits {
            if !options.shows(Layer::VISITS.name) {
                visits.hide();
            } else if visits.advance(history, &self.plane, cursor, &mut self.heat) {
                return true;
            }
        }
        let wanted = self.wanted(history, cursor, options);
        let needs_truth = self.has_slice()
            || (wanted.believed.is_some() && self.experiment.has_optimum())
            || wanted.layers.iter().any(|layer| layer.style == Style::Shortfalls);
        if needs_truth && self.truth.advance() {
            return true;
        }
        if wanted.backup.is_none() && self.backup.take().is_some() {
            return true;
        }
        let is_nothing = wanted.layers.is_empty()
            && wanted.explained.is_none()
            && wanted.backup.is_none()
            && wanted.believed.is_none();
        if is_nothing || history.len() == 0 || self.agent.has_answered(cursor, &wanted) {
            return false;
        }
        if let Some(answered) = self.agent.advance(history, cursor, &wanted) {
            self.accept(answered);
        }
        true
    }

    fn wanted(&self, history: &History, cursor: usize, options: &ViewOptions) -> Wanted {
        let plane = &self.plane;
        let is_asked = |layer: &&Layer| {
            let is_covered = layer.style == Style::Values && self.visits.is_some() && options.shows(Layer::VISITS.name);
            !is_covered && options.shows(layer.name) && !matches!(layer.style, Style::Plan(_) | Style::PlanToTarget(_))
        };
        let pointed = options.pointer.and_then(|pointer| plane.state_at(plane.pointed(pointer)));
        // A slice that followed a moving agent could not be read, so it stays at the start until the run rests.
        let is_held = plane.shows_pairs() && options.is_moving;
        let explained = if plane.shows_pairs() {
            Some((pointed.unwrap_or_else(|| history.moment(if is_held { 0 } else { cursor }).state), SLICE_POINTS))
        } else {
            pointed.map(|state| (state, SPOKES))
        };
        let explained = explained.filter(|_| self.experiment.capabilities().explains_q);
        let has_backup = options.shows_algorithm && self.experiment.capabilities().explains_q;
        let now = history.moment(if options.is_moving { 0 } else { cursor });
        let believed = || beliefs::Subject::of(plane, &self.probes.states, pointed.unwrap_or(now.state), now.step);
        Wanted {
            believed: (self.has_beliefs() && !options.is_brief).then(believed),
            horizon: self.experiment.horizon(),
            backup: has_backup
                .then(|| Subject::of(history, plane, self.experiment.horizon(), cursor, options))
                .flatten(),
            sites: self.sites.clone(),
            layers: self.layers.iter().copied().filter(is_asked).collect(),
            chosen_action: options.action,
            explained: explained.map(|(state, count)| (state, plane.world.space().moves(count))),
            explained_step: is_held.then_some(0),
            steps_of_arrival: self.steps_of_arrival.clone(),
            probes: self.probes.states.clone(),
            actions: self.actions.clone(),
            shows_pairs: plane.shows_pairs(),
        }
    }

    fn accept(&mut self, Answered { time, inquiry: wanted, answer }: Answered<Wanted>) {
        let Answer { shapes, values, backup, beliefs } = match answer {
            Ok(answer) => answer,
            Err(error) => return self.heat = Some(Heat::absent(&error.to_string())),
        };
        let step = time % self.experiment.horizon();
        let explained_step = wanted.explained_step.unwrap_or(step);
        self.explained =
            wanted.explained.zip(values).map(|((state, _), values)| Explained { state, step: explained_step, values });
        self.backup = backup;
        self.believed = wanted.believed.zip(beliefs);
        self.marked = (time, Vec::new());
        let measured_for = self.split_for.take();
        for (layer, shape) in wanted.layers.into_iter().zip(shapes) {
            match (layer.style, shape) {
                (Style::Fog, shape) => self.fog = Some(self.heat_of(shape, wanted.chosen_action)),
                (Style::Values, shape) => self.heat = Some(self.heat_of(shape, wanted.chosen_action)),
                (Style::Errors, shape) => {
                    let is_landing = |(_, forecast): &(Action, Forecast)| matches!(forecast, Forecast::Landing(_));
                    let is_of_moves = matches!(&shape, Shape::Forecasts(all) if all.iter().flatten().any(is_landing));
                    let worst = if is_of_moves { self.plane.world.space().stride } else { 0.0 };
                    self.heat = Some(self.heat_of(shape, wanted.chosen_action).into_errors(worst));
                }
                (Style::Shortfalls, shape) => {
                    let worst = self.truth.at_probes(self.experiment.horizon() - step).into_iter().fold(0.0, f64::max);
                    self.heat = Some(self.heat_of(self.shortfalls(shape, step), None).into_errors(worst));
                }
                (_, Shape::Cells { count, cell_of }) => {
                    self.split_for = Some((count, wanted.chosen_action));
                    if self.split_for != measured_for {
                        self.measuring = self
                            .experiment
                            .maze()
                            .map(|maze| Split::start_measuring(maze, cell_of, wanted.chosen_action));
                    }
                }
                (_, Shape::PairCells(cells)) => {
                    self.split = Some(pair_cells::outline(&self.plane, &self.probes, &self.actions, &cells, step));
                }
                (_, shape) => self.marked.1.push((layer, shape)),
            }
        }
    }

    fn pairs(&self) -> impl Iterator<Item = Pair> {
        self.probes.states.iter().flat_map(|&state| self.actions.iter().map(move |&action| Pair::new(state, action)))
    }

    /// From a field of Q, the field of how far the true value is above it.
    fn shortfalls(&self, q: Shape, step: usize) -> Shape {
        let Some(truth) = self.truth.values() else { return Shape::Nothing };
        let steps = self.experiment.horizon() - step;
        match q {
            Shape::Field { values, .. } => {
                let (meaning, values) =
                    heat::shortfalls(self.truth.at_probes(steps).into_iter(), &values, step, truth.is_exact());
                Shape::Field { meaning, values }
            }
            Shape::PairField { values, .. } => {
                let truths = self.pairs().map(|pair| truth.least_q_value(pair, steps));
                let (meaning, values) = heat::shortfalls(truths, &values, step, truth.is_exact());
                Shape::PairField { meaning, values }
            }
            _ => Shape::Nothing,
        }
    }

    fn heat_of(&self, shape: Shape, chosen_action: Option<Action>) -> Heat {
        match shape {
            Shape::Field { meaning, values } => self.over_states(meaning, values),
            Shape::Forecasts(forecasts) => {
                let (meaning, errors) =
                    heat::model_errors(&*self.plane.world, &self.probes.states, &forecasts, chosen_action);
                self.over_states(meaning, errors)
            }
            Shape::PairField { meaning, values } if self.plane.shows_pairs() => {
                let centres: Vec<_> = self.pairs().map(|pair| self.plane.place_pair(pair)).collect();
                let rows = self.plane.bands(true).unwrap_or(self.actions.len() as f64 - 1.0);
                Heat::new(meaning, values, &centres, [self.probes.size[0], 1.0 / rows])
            }
            _ => Heat::absent("This agent keeps no values."),
        }
    }

    fn over_states(&self, meaning: String, values: Vec<f64>) -> Heat {
        Heat::over_states(&self.plane, &self.probes, meaning, values)
    }
}
