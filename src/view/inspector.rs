//! Keeps the layers that show the agent's beliefs up to date with the cursor.

use std::rc::Rc;

use super::heat::{self, Heat};
use super::leaves;
use super::plane::{CUT, Plane, Probes};
use super::session::Layers;
use super::split::Split;
use crate::agent::{Beliefs, Reason, Wanted};
use crate::error::Result;
use crate::experiment::Experiment;
use crate::optimum::Values;
use crate::run::{History, Pupil, Request, state_at};
use crate::space::{Action, Pair, State};
use crate::work::{Anytime, Meter};

/// Of a continuum of actions: the rows of a map, the points of a slice, and the spokes round the pointer.
const ROWS: usize = 65;
const SLICE_POINTS: usize = 301;
const SPOKES: usize = 8;

/// Q for some actions at one state and step.
pub struct Reasons {
    pub state: State,
    pub step: usize,
    pub each: Vec<Reason>,
}

pub struct Inspector {
    experiment: Experiment,
    pub plane: Plane,
    pupil: Pupil,
    probes: Probes,
    /// The number of cells, and the action, that the last split was measured for.
    split_for: Option<(usize, Option<Action>)>,
    measuring: Option<Anytime<Option<Split>>>,
    /// The true values, once something has needed them.
    truth: Option<Anytime<Option<Rc<Values>>>>,
    /// For each probe so far, lower bounds on V* by steps to go.
    witnesses: Vec<Vec<f64>>,
    pub reasons: Option<Reasons>,
    /// The exploit plan, and the cursor it was made for.
    pub exploit_route: (usize, Vec<State>),
    /// Each is set when there is a new one to send.
    pub heat: Option<Heat>,
    pub fog: Option<Heat>,
    pub split: Option<Split>,
}

impl Inspector {
    pub fn new(experiment: &Experiment) -> Self {
        let plane = Plane::new(experiment.world());
        let probes = plane.probes();
        Self {
            experiment: experiment.clone(),
            pupil: Pupil::new(experiment, probes.states.clone()),
            plane,
            probes,
            split_for: None,
            measuring: None,
            truth: None,
            witnesses: Vec::new(),
            reasons: None,
            exploit_route: (0, Vec::new()),
            heat: None,
            fog: None,
            split: None,
        }
    }

    pub fn truth(&self) -> Option<Rc<Values>> {
        self.truth.as_ref()?.latest().clone()
    }

    /// Does one slice of work. Returns false if none was due.
    pub fn advance(&mut self, history: &History, cursor: usize, layers: Layers) -> bool {
        if let Some(measuring) = &mut self.measuring {
            if !measuring.advance() {
                self.split = self.measuring.take().and_then(Anytime::finish);
            }
            return true;
        }
        let wanted = self.wanted(history, cursor, layers);
        let has_slice = wanted.reasons_at.is_some() && self.plane.shows_pairs();
        if (wanted.against_truth || has_slice) && self.advance_truth() {
            return true;
        }
        let request = (cursor, Wanted { action: layers.action, ..wanted });
        if wanted == Wanted::default() || history.len() == 0 || self.pupil.has_answered(request) {
            return false;
        }
        if let Some((answered, beliefs)) = self.pupil.advance(history, request) {
            self.accept(answered, beliefs);
        }
        true
    }

    fn wanted(&self, history: &History, cursor: usize, layers: Layers) -> Wanted {
        let habits = self.experiment.habits();
        let plane = &self.plane;
        let against_truth = layers.optimism && self.experiment.is_optimism_checkable();
        let by_pair = habits.is_optimistic && plane.shows_pairs();
        let pointed =
            layers.pointer.and_then(|pointer| plane.state_at(plane.pointed(pointer))).filter(|_| habits.is_optimistic);
        let sliced = || (pointed.unwrap_or_else(|| state_at(&self.experiment, history, cursor)), SLICE_POINTS);
        Wanted {
            values: (layers.value || against_truth) && !by_pair,
            q_rows: ((layers.value || against_truth) && by_pair).then_some(ROWS),
            against_truth,
            reasons_at: if by_pair { Some(sliced()) } else { pointed.map(|state| (state, SPOKES)) },
            exploit_route: layers.exploit && habits.has_local_model && !plane.shows_pairs(),
            familiarity: layers.known && habits.knows_by_degrees,
            forecasts: layers.error && habits.has_local_model,
            partition: layers.split && habits.aggregates,
            leaf_rows: (layers.split && habits.splits && !plane.is_graph()).then_some(if plane.shows_pairs() {
                ROWS
            } else {
                SPOKES
            }),
            ..Wanted::default()
        }
    }

    /// Returns false once the true values are ready.
    fn advance_truth(&mut self) -> bool {
        let horizon = self.experiment.horizon();
        if self.truth.get_or_insert_with(|| Values::survey(self.plane.world.clone(), horizon)).advance() {
            return true;
        }
        let (Some(truth), done, meter) =
            (self.truth().filter(|truth| !truth.is_exact()), self.witnesses.len(), Meter::default())
        else {
            return false;
        };
        meter.refill();
        for &probe in self.probes.states[done..].iter().take_while(|_| !meter.is_empty()) {
            let totals = truth.at_least(probe, horizon);
            meter.charge(totals.len() * truth.cost());
            self.witnesses.push(totals);
        }
        self.witnesses.len() > done
    }

    fn accept(&mut self, (cursor, wanted): Request, beliefs: Result<Beliefs>) {
        let mut beliefs = match beliefs {
            Ok(beliefs) => beliefs,
            Err(fault) => return self.heat = Some(Heat::absent(&fault.to_string())),
        };
        let step = cursor % self.experiment.horizon();
        self.heat = self.heat_of(&mut beliefs, wanted, step).or(self.heat.take());
        self.reasons = wanted.reasons_at.map(|(state, _)| Reasons { state, step, each: beliefs.reasons });
        if wanted.familiarity {
            self.fog = Some(self.over_states((String::new(), beliefs.familiarity)));
        }
        let split_for = beliefs.partition.as_ref().map(|partition| (partition.centres.len(), wanted.action));
        if std::mem::replace(&mut self.split_for, split_for) != split_for {
            self.measuring = beliefs.partition.zip(self.experiment.maze()).map(|(partition, maze)| {
                Anytime::new(None, |split, meter| async move {
                    split.replace(Some(Split::measure(&maze, &partition, wanted.action, &meter).await));
                })
            });
        }
        if let Some(rows) = wanted.leaf_rows {
            self.split = Some(leaves::outline(&self.plane, &self.probes, rows, &beliefs.leaves, step));
        }
        self.exploit_route = (cursor, beliefs.exploit_route);
    }

    fn heat_of(&self, beliefs: &mut Beliefs, wanted: Wanted, step: usize) -> Option<Heat> {
        let world = &*self.plane.world;
        let probes = &self.probes.states;
        let steps = self.experiment.horizon() - step;
        let truth = self.truth().filter(|_| wanted.against_truth);
        let as_fault = |heat| Heat { lowest: 0.0, is_fault: true, ..heat };
        if wanted.forecasts {
            return Some(as_fault(self.over_states(heat::model_errors(
                world,
                probes,
                &beliefs.forecasts,
                wanted.action,
            ))));
        }
        if let Some(rows) = wanted.q_rows {
            let actions = world.space().moves(rows);
            let q = std::mem::take(&mut beliefs.q_table);
            let pairs: Vec<_> =
                probes.iter().flat_map(|&state| actions.iter().map(move |&action| Pair::new(state, action))).collect();
            let centres: Vec<_> = pairs.iter().map(|&pair| self.plane.place_pair(pair)).collect();
            let size = [self.probes.size[0], 1.0 / self.plane.bands(true).unwrap_or(rows as f64 - 1.0)];
            let Some(truth) = truth else {
                return Some(Heat::new(
                    format!("Q at step {}, exact at the centre of each square", step + 1),
                    q,
                    &centres,
                    size,
                ));
            };
            let (meaning, gaps) =
                heat::optimism_gaps(pairs.iter().map(|&pair| truth.worth(pair, steps)), &q, step, true);
            return Some(as_fault(Heat::new(meaning, gaps, &centres, size)));
        }
        let Some(map) = beliefs.values.take() else {
            return wanted.values.then(|| Heat::absent("This agent keeps no values."));
        };
        let Some(truth) = truth else { return Some(self.over_states((map.meaning, map.values))) };
        let truths = probes.iter().enumerate().map(|(number, &probe)| match self.witnesses.get(number) {
            Some(totals) => totals[steps.min(totals.len()) - 1],
            None => truth.at_most(probe, steps),
        });
        Some(as_fault(self.over_states(heat::optimism_gaps(truths, &map.values, step, truth.is_exact()))))
    }

    fn over_states(&self, (mut meaning, values): (String, Vec<f64>)) -> Heat {
        if self.plane.world.space().dimension > 2 {
            meaning = format!("{}, where the other coordinates are {CUT}", meaning.trim_end_matches('.'));
        }
        Heat::new(meaning, values, &self.plane.placed(&self.probes.states), self.probes.size)
    }
}
