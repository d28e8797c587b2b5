//! The append-only log of a run. Whatever is shown of an earlier moment is read from here.

use std::rc::Rc;
use std::sync::Arc;

use xxhash_rust::xxh64::Xxh64;

use crate::agent::{Decision, Motive, PlanNote};
use crate::cover::RunCover;
use crate::experiment::Experiment;
use crate::space::{Experience, Move, State};
use crate::work::Meter;
use crate::world::World;

/// 16 bytes, since there may be millions.
struct Entry {
    reward: f64,
    /// The chosen action's Q, for display.
    q: f32,
    action: u8,
    motive: Motive,
}

/// Steps are numbered from 0 over the whole run.
pub struct History {
    horizon: usize,
    world: Arc<dyn World>,
    entries: Vec<Entry>,
    /// Each step's state, without its unused axes, and its action if those are continuous.
    coordinates: Vec<f64>,
    settings: Vec<f64>,
    /// Where each episode has got to. Every other next state is the following entry's state.
    ends: Vec<State>,
    earning: f64,
    hash: Xxh64,
    /// One for each finished episode.
    pub returns: Vec<f64>,
    pub cover: RunCover,
    pub plans: Vec<(usize, PlanNote)>,
    pub unknown_visits: Vec<usize>,
    pub escapes: Vec<usize>,
    pub halted_after: Option<usize>,
}

impl History {
    pub fn new(experiment: &Experiment, meter: &Meter) -> Self {
        Self {
            horizon: experiment.horizon(),
            world: experiment.world().clone(),
            entries: Vec::new(),
            coordinates: Vec::new(),
            settings: Vec::new(),
            ends: Vec::new(),
            earning: 0.0,
            hash: Xxh64::new(0),
            returns: Vec::new(),
            cover: RunCover::new(
                Rc::new(experiment.build_metric(meter.clone())),
                experiment.cover_radius(),
                experiment.world().space().actions(),
                experiment.habits().sets_of_pairs,
            ),
            plans: Vec::new(),
            unknown_visits: Vec::new(),
            escapes: Vec::new(),
            halted_after: None,
        }
    }

    pub fn record(&mut self, experience: &Experience, decision: &Decision) {
        let (step, &Experience { state, action, reward, next }) = (self.len(), experience);
        let q = decision.worth as f32;
        self.entries.push(Entry { reward, q, action: action.number() as u8, motive: decision.motive });
        self.coordinates.extend(&state.0[..self.world.space().dimension]);
        self.settings.extend(matches!(action, Move::Real(_)).then_some(action.number()));
        self.ends.truncate(step / self.horizon);
        self.ends.push(next);
        for number in self.world.show(state).into_iter().chain([action.number(), reward]).chain(self.world.show(next)) {
            self.hash.update(&number.to_le_bytes());
        }
        self.earning += reward;
        if self.len().is_multiple_of(self.horizon) {
            self.returns.push(std::mem::take(&mut self.earning));
        }
        self.cover.visit(step, state, action);
        self.plans.extend(decision.plan.clone().map(|plan| (step, plan)));
        self.unknown_visits.extend(decision.unknown_visit.then_some(step));
        self.escapes.extend(decision.escape.then_some(step));
        if decision.motive.has_halted() {
            self.halted_after.get_or_insert(step);
        }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn experience(&self, step: usize) -> Experience {
        let (entry, is_last) = (&self.entries[step], step + 1 == self.len() || (step + 1).is_multiple_of(self.horizon));
        let action = self.settings.get(step).map_or(Move::Index(entry.action.into()), |&setting| Move::Real(setting));
        let next = if is_last { self.ends[step / self.horizon] } else { self.state(step + 1) };
        Experience { state: self.state(step), action, reward: entry.reward, next }
    }

    fn state(&self, step: usize) -> State {
        let dimension = self.world.space().dimension;
        State::of(&self.coordinates[step * dimension..][..dimension])
    }

    pub fn motive(&self, step: usize) -> Motive {
        self.entries[step].motive
    }

    pub fn chosen_q(&self, step: usize) -> f64 {
        self.entries[step].q.into()
    }

    /// The latest plan made at or before `step`, and when.
    pub fn plan_at(&self, step: usize) -> Option<&(usize, PlanNote)> {
        self.plans[..self.plans.partition_point(|plan| plan.0 <= step)].last()
    }

    /// The plan that the theorems speak of by `step`: the one that halted, or else the latest.
    pub fn deciding_plan(&self, step: usize) -> Option<&(usize, PlanNote)> {
        self.plan_at(self.halted_after.map_or(step, |halt| halt.min(step)))
    }

    /// A hash of every state, action and reward so far.
    pub fn digest(&self) -> String {
        format!("{:016x}", self.hash.digest())
    }
}
