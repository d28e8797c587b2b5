//! The places where a change has made the agent's memory wrong.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::agent::Trajectory;
use crate::agent::sensor_access::SeenRegion;
use crate::agent::{Layer, Style};
use crate::display::Ink;
use crate::experiment::{Experiment, Rebuild};
use crate::registry::STALE_LAYER;
use crate::run::History;
use crate::run::context_at;
use crate::space::{Bin, Pair, State};
use crate::support::work::Meter;
use crate::world::World;
use crate::world::difference::{fixed_draw, typical_outcome};

pub const STALE: Layer = Layer::new(
    STALE_LAYER,
    "Out of date",
    "Places where the agent remembers a move that would now go otherwise, or pay otherwise.",
    Style::Patches(Ink::S5),
)
.usual();

/// The steps that are read in one slice of work.
const STEPS_PER_SLICE: usize = 2000;

enum Memory {
    /// With a sensor, all the ground near where the agent has been.
    Seen(Box<SeenRegion>),
    /// Otherwise the pairs that it has tried, each with the phase in which it last did, and those that are now wrong.
    Tried { phases: FxHashMap<(Bin, i64), usize>, wrong: BTreeMap<(Bin, i64), State> },
}

pub(super) struct Stale {
    experiment: Experiment,
    /// Where a sensor's memory is checked.
    sites: Rc<[State]>,
    memory: Option<(Rebuild, Memory)>,
    told: usize,
    pub places: Vec<State>,
}

impl Stale {
    pub fn new(experiment: &Experiment, sites: Rc<[State]>) -> Self {
        Self { experiment: experiment.clone(), sites, memory: None, told: 0, places: Vec::new() }
    }

    /// Does one slice of work. Returns false if none was due.
    pub fn advance(&mut self, history: &History, cursor: usize) -> bool {
        let experiment = &self.experiment;
        let horizon = experiment.horizon();
        let rebuild = experiment.rebuild_shown(cursor);
        let present = experiment.phase(experiment.phase_shown(cursor));
        self.memory.take_if(|memory| memory.0 != rebuild || self.told > cursor);
        if self.memory.is_some() && self.told == cursor {
            return false;
        }
        let (_, memory) = self.memory.get_or_insert_with(|| {
            self.told = rebuild.oldest_kept * horizon;
            let access = || context_at(experiment, rebuild, None, &Meter::default()).sensor_access;
            let memory = if present.capabilities().has_sensor {
                Memory::Seen(Box::new(SeenRegion::new(access(), present.cover_radius())))
            } else {
                Memory::Tried { phases: FxHashMap::default(), wrong: BTreeMap::new() }
            };
            (rebuild, memory)
        });
        let until = cursor.min(self.told + STEPS_PER_SLICE);
        for time in self.told..until {
            let phase = experiment.phase_of(time / horizon);
            memory.note(
                history.experience(time).pair(),
                phase,
                [experiment.phase(phase), present].map(|each| &**each.world()),
            );
        }
        self.told = until;
        if until == cursor {
            self.places = memory.wrong_places(
                &**present.world(),
                &self.sites,
                history.moment(cursor).state,
                !cursor.is_multiple_of(horizon),
            );
        }
        true
    }
}

impl Memory {
    fn note(&mut self, pair: Pair, phase: usize, [then, now]: [&dyn World; 2]) {
        match self {
            Self::Seen(seen) => {
                seen.look(pair.state);
                seen.pass_step();
            }
            Self::Tried { phases, wrong } => {
                if phases.insert(pair.key(), phase) == Some(phase) {
                    return;
                }
                if typical_outcome(then, pair).key() == typical_outcome(now, pair).key() {
                    wrong.remove(&pair.key());
                } else {
                    wrong.insert(pair.key(), pair.state);
                }
            }
        }
    }

    /// Within an episode, a sensor has also looked round from where the agent stands.
    fn wrong_places(
        &mut self,
        world: &dyn World,
        sites: &[State],
        position: State,
        is_within_episode: bool,
    ) -> Vec<State> {
        let seen = match self {
            Self::Tried { wrong, .. } => return wrong.values().copied().collect(),
            Self::Seen(seen) => seen,
        };
        if is_within_episode {
            seen.look(position);
        }
        let is_wrong = |&site: &State| {
            seen.recognise(site, seen.epoch()).is_some_and(|known| {
                (0..world.space().actions()).any(|action| {
                    seen.show(known, action, &mut fixed_draw()).key()
                        != typical_outcome(world, Pair::new(site, action.into())).key()
                })
            })
        };
        sites.iter().copied().filter(is_wrong).collect()
    }
}
