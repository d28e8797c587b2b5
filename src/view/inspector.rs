//! Keeps the layers that show the agent's beliefs up to date with the cursor.

use std::rc::Rc;

use super::heat::{self, Heat};
use super::scene::{Explanation, Spoke};
use super::session::Layers;
use super::split::Split;
use crate::agent::{Beliefs, Reason, Wanted};
use crate::error::Result;
use crate::experiment::Experiment;
use crate::optimum::witness;
use crate::run::{History, Pupil, Request};
use crate::space::{Action, State};
use crate::work::Anytime;

pub struct Inspector {
    experiment: Experiment,
    pupil: Pupil,
    spacing: f64,
    probes: Rc<[State]>,
    /// The number of cells, and the action, that the last split was measured for.
    split_for: Option<(usize, Option<Action>)>,
    /// What real paths from the probes earn, once the optimism layer has asked.
    witnesses: Option<Anytime<Vec<Vec<f64>>>>,
    shows_optimism: bool,
    pub explanation: Option<Explanation>,
    /// The exploit plan, and the cursor it was made for.
    pub exploit_route: (usize, Vec<State>),
    /// Each is set when there is a new one to send.
    pub heat: Option<Heat>,
    pub fog: Option<Heat>,
    pub split: Option<Split>,
}

impl Inspector {
    pub fn new(experiment: &Experiment) -> Self {
        let (spacing, probes) = heat::probes(&experiment.maze().grid, 5000);
        Self {
            experiment: experiment.clone(),
            pupil: Pupil::new(experiment, probes.clone()),
            spacing,
            probes,
            split_for: None,
            witnesses: None,
            shows_optimism: false,
            explanation: None,
            exploit_route: (0, Vec::new()),
            heat: None,
            fog: None,
            split: None,
        }
    }

    /// Does one slice of work. Returns false if none was due.
    pub fn advance(&mut self, history: &History, cursor: usize, layers: Layers) -> bool {
        let habits = self.experiment.habits();
        let shows_optimism = layers.optimism && self.experiment.is_optimism_checkable();
        if std::mem::replace(&mut self.shows_optimism, shows_optimism) != shows_optimism {
            self.pupil.forget_answer();
        }
        if shows_optimism {
            let survey =
                || witness::survey(self.experiment.maze().clone(), self.probes.clone(), self.experiment.horizon());
            let witnesses = self.witnesses.get_or_insert_with(survey);
            if !witnesses.is_done() {
                witnesses.advance();
                return true;
            }
        }
        let pointer =
            layers.pointer.filter(|&point| habits.is_optimistic && self.experiment.maze().grid.is_free(point));
        let wanted = Wanted {
            values: layers.value || shows_optimism,
            reasons_at: pointer.map(State::from),
            exploit_route: layers.exploit && habits.has_local_model,
            familiarity: layers.known && habits.knows_by_degrees,
            forecasts: layers.error && habits.has_local_model,
            partition: layers.split && habits.aggregates,
            ..Wanted::default()
        };
        let request = (cursor, Wanted { action: layers.action, ..wanted });
        if wanted == Wanted::default() || history.len() == 0 || self.pupil.has_answered(request) {
            return false;
        }
        if let Some((answered, beliefs)) = self.pupil.advance(history, request) {
            self.accept(answered, beliefs);
        }
        true
    }

    fn accept(&mut self, (cursor, wanted): Request, beliefs: Result<Beliefs>) {
        let beliefs = match beliefs {
            Ok(beliefs) => beliefs,
            Err(fault) => return self.heat = Some(Heat::absent(&fault.to_string())),
        };
        let (maze, map) =
            (self.experiment.maze(), |meaning: String, values| Heat::new(meaning, values, &self.probes, self.spacing));
        let horizon = self.experiment.horizon();
        let spoke = |(reason, &heading): (&Reason, &[f64; 2])| Spoke {
            heading: heading.into(),
            q: reason.q,
            sample: reason.sample.map(Into::into),
        };
        let spokes = beliefs.reasons.iter().zip(&maze.space.directions).map(spoke).collect();
        self.explanation = wanted.reasons_at.map(|at| Explanation { at: at.into(), spokes });
        if wanted.forecasts {
            let (meaning, errors) = heat::model_errors(maze, &self.probes, &beliefs.forecasts, wanted.action);
            self.heat = Some(Heat { lowest: 0.0, ..map(meaning, errors) });
        } else if let (true, Some(witnesses), Some(values)) = (self.shows_optimism, &self.witnesses, &beliefs.values) {
            let (meaning, gaps) = heat::optimism_gaps(&witnesses.latest(), &values.values, cursor % horizon, horizon);
            self.heat = Some(Heat { lowest: 0.0, ..map(meaning, gaps) });
        } else if wanted.values {
            let values = beliefs.values.map(|values| map(values.meaning, values.values));
            self.heat = Some(values.unwrap_or_else(|| Heat::absent("This agent keeps no values.")));
        }
        if wanted.familiarity {
            self.fog = Some(map(String::new(), beliefs.familiarity));
        }
        let split_for = beliefs.partition.as_ref().map(|partition| (partition.centres.len(), wanted.action));
        if std::mem::replace(&mut self.split_for, split_for) != split_for {
            self.split = beliefs.partition.map(|partition| Split::measure(maze, &partition, wanted.action));
        }
        self.exploit_route = (cursor, beliefs.exploit_route);
    }
}
