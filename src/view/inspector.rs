//! What the agent believed at the moment shown, from a second agent that is told the same history.
//! The run's own agent is never asked, so looking cannot change a run.

use std::rc::Rc;

use super::scene::Heat;
use super::session::Layers;
use crate::agent::{Agent, Beliefs, Moment, Question};
use crate::error::Result;
use crate::experiment::Experiment;
use crate::geometry::{Grid, Point};
use crate::run::History;
use crate::space::State;
use crate::work::{Job, Meter, resume};

const MAX_PROBES: f64 = 4000.0;
const STEPS_PER_SLICE: usize = 2000;

/// A cursor, and the layers wanted there.
type Request = (usize, Layers);
type Answering = Job<'static, (Box<dyn Agent>, Result<Beliefs>)>;

pub struct Inspector {
    experiment: Experiment,
    meter: Meter,
    /// The second agent, and how many steps it has been told. Absent while it answers.
    pupil: Option<(Box<dyn Agent>, usize)>,
    answering: Option<(Request, Answering)>,
    answered: Option<Request>,
    spacing: f64,
    probes: Rc<[State]>,
    /// The exploit plan, and the cursor it was made for.
    pub exploit_route: (usize, Vec<State>),
    /// Set when there is a new map to send.
    pub heat: Option<Heat>,
}

impl Inspector {
    pub fn new(experiment: &Experiment) -> Self {
        let (spacing, probes) = probes(&experiment.maze().grid);
        Self {
            experiment: experiment.clone(),
            meter: Meter::default(),
            pupil: None,
            answering: None,
            answered: None,
            spacing,
            probes,
            exploit_route: (0, Vec::new()),
            heat: None,
        }
    }

    /// Does one slice of work. Returns false if none was due.
    pub fn advance(&mut self, history: &History, cursor: usize, layers: Layers) -> bool {
        self.meter.refill();
        if let Some((request, job)) = &mut self.answering {
            if let Some((agent, beliefs)) = resume(job.as_mut()) {
                let request = *request;
                (self.answering, self.answered, self.pupil) = (None, Some(request), Some((agent, request.0)));
                self.accept(request, beliefs);
            }
            return true;
        }
        let is_wanted = layers.value || (layers.exploit && self.experiment.can_halt());
        if !is_wanted || history.len() == 0 || self.answered == Some((cursor, layers)) {
            return false;
        }
        // An agent cannot forget, so going back needs a new one.
        let pupil = self.pupil.take().filter(|&(_, told)| told <= cursor);
        let (mut agent, told) = pupil.unwrap_or_else(|| (self.experiment.build_agent(&self.meter), 0));
        let until = cursor.min(told + STEPS_PER_SLICE);
        (told..until).for_each(|step| agent.observe(&history.experience(step), history.motive(step)));
        if until < cursor {
            self.pupil = Some((agent, until));
            return true;
        }
        let question = self.question(history, cursor, layers);
        let job = async move {
            let beliefs = agent.reveal(&question).await;
            (agent, beliefs)
        };
        self.answering = Some(((cursor, layers), Box::pin(job)));
        true
    }

    fn question(&self, history: &History, cursor: usize, layers: Layers) -> Question {
        let state = if cursor < history.len() {
            history.experience(cursor).state
        } else if self.experiment.resets() && cursor.is_multiple_of(self.experiment.horizon()) {
            history.experience(0).state
        } else {
            history.experience(cursor - 1).next
        };
        Question {
            now: Moment { state, step: cursor % self.experiment.horizon() },
            motive: history.motive(cursor.min(history.len() - 1)),
            probes: if layers.value { self.probes.clone() } else { Rc::new([]) },
            exploit_route: layers.exploit,
        }
    }

    fn accept(&mut self, (cursor, layers): Request, beliefs: Result<Beliefs>) {
        let (route, heat) = match beliefs {
            Ok(Beliefs { values: Some(map), exploit_route }) => {
                (exploit_route, Heat::new(cursor, map, &self.probes, self.spacing))
            }
            Ok(Beliefs { exploit_route, .. }) => (exploit_route, Heat::absent(cursor, "This agent keeps no values.")),
            Err(fault) => (Vec::new(), Heat::absent(cursor, &fault.to_string())),
        };
        self.exploit_route = (cursor, route);
        self.heat = layers.value.then_some(heat);
    }
}

/// The spacing and the free points of a lattice that lines up with the cells.
fn probes(grid: &Grid) -> (f64, Rc<[State]>) {
    let per_cell = (MAX_PROBES / grid.free_cells().count() as f64).sqrt();
    // An odd number of cells apart, so that probes fall on cells' centres.
    let spacing =
        if per_cell >= 1.0 { 1.0 / per_cell.floor().min(8.0) } else { ((1.0 / per_cell) as usize | 1) as f64 };
    let along = |cells: usize| (0..(cells as f64 / spacing).round() as usize).map(move |i| (i as f64 + 0.5) * spacing);
    let lattice = along(grid.height).flat_map(|y| along(grid.width).map(move |x| Point::new(x, y)));
    (spacing, lattice.filter(|&point| grid.is_free(point)).map(State::from).collect())
}
