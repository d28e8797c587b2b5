//! The one way to a world's optimum. Runs, studies and the page all ask here, so that no world is searched twice.

use std::convert::Infallible;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

use fragile::Fragile;

use crate::experiment::Experiment;
use crate::optimum::{self, Findings, Optimum, Values};
use crate::support::cores::with_cores;
use crate::support::work::{Anytime, Meter};
use crate::world::World;

/// Past this many worlds, the oldest is forgotten. Tables of values are large, so fewer of those are kept.
const SEARCHES_KEPT: usize = 64;
const VALUES_KEPT: usize = 4;

/// Each world's optimum, worked out once for all the runs in it. Clones and threads share it.
#[derive(Clone, Default)]
pub struct Optima(Arc<Mutex<Known>>);

/// Empty until a thread has worked them out. They are `None` if they cannot be had exactly.
type SharedValues = Arc<OnceLock<Option<Arc<Values>>>>;

/// Both are by [`Experiment::optimum_key`].
#[derive(Default)]
struct Known {
    searches: Vec<(String, Search)>,
    values: Vec<(String, SharedValues)>,
}

/// The search for one world's optimum, which can be read at any time. Clones share it.
#[derive(Clone)]
pub struct Search(Arc<Mutex<SearchState>>);

struct SearchState {
    findings: Findings,
    /// The world and the horizon, until the search is done.
    problem: Option<(Arc<dyn World>, usize)>,
    /// A search under way belongs to one thread.
    job: Option<Fragile<Anytime<Findings>>>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no thread panics with the lock")
}

fn kept<T: Clone>(list: &mut Vec<(String, T)>, most: usize, key: String, make: impl FnOnce() -> T) -> T {
    if let Some(known) = list.iter().find(|known| known.0 == key) {
        return known.1.clone();
    }
    list.drain(..(list.len() + 1).saturating_sub(most));
    list.push((key, make()));
    list[list.len() - 1].1.clone()
}

impl Optima {
    /// One for each phase. None has done any work unless it was asked for before.
    pub(crate) fn searches(&self, experiment: &Experiment) -> Vec<Search> {
        let of_phase = |phase: &Experiment| {
            let key = phase.optimum_key();
            kept(&mut locked(&self.0).searches, SEARCHES_KEPT, key, || Search::new(phase.world(), phase.horizon()))
        };
        experiment.phases().map(of_phase).collect()
    }

    /// Finishes each phase's search. `check` is called before each slice of work, and ends the wait by failing.
    pub(crate) fn find_unless<E>(
        &self,
        experiment: &Experiment,
        mut check: impl FnMut() -> Result<(), E>,
    ) -> Result<Vec<Findings>, E> {
        self.searches(experiment).iter().map(|search| search.finish(&mut check)).collect()
    }

    pub(crate) fn find(&self, experiment: &Experiment) -> Vec<Findings> {
        let Ok(found) = self.find_unless(experiment, || Ok::<_, Infallible>(()));
        found
    }

    /// Begins to search this experiment's worlds on up to this many other cores. Whatever then needs them waits for that.
    pub fn search_ahead(&self, experiment: &Experiment, cores: usize) {
        let (optima, experiment) = (self.clone(), experiment.clone());
        std::thread::spawn(move || with_cores(cores, || optima.find(&experiment)));
    }

    /// An unfinished search holds much memory, so this drops those that nobody is waiting for.
    pub(crate) fn drop_abandoned(&self) {
        locked(&self.0).searches.retain(|(_, search)| Arc::strong_count(&search.0) > 1 || search.is_done());
    }

    /// V* and Q* at every state that a run can reach, if they can be had exactly.
    pub(crate) fn exact_values(&self, phase: &Experiment) -> Option<Arc<Values>> {
        let slot = kept(&mut locked(&self.0).values, VALUES_KEPT, phase.optimum_key(), Arc::default);
        let work_out = || {
            let meter = Meter::default();
            let values = phase.has_optimum().then(|| Values::exact(phase.world().clone(), phase.horizon(), &meter))?;
            meter.finish(values).map(Arc::new)
        };
        slot.get_or_init(work_out).clone()
    }
}

impl Search {
    fn new(world: &Arc<dyn World>, horizon: usize) -> Self {
        let findings = Findings::before_search(world, horizon);
        Self(Arc::new(Mutex::new(SearchState { findings, problem: Some((world.clone(), horizon)), job: None })))
    }

    pub fn findings(&self) -> Findings {
        locked(&self.0).findings.clone()
    }

    pub fn optimum(&self) -> Optimum {
        locked(&self.0).findings.optimum
    }

    pub fn is_done(&self) -> bool {
        locked(&self.0).problem.is_none()
    }

    pub fn is_shared_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Does one slice of work, and returns false if none was left. Only for optima that stay on one thread.
    pub fn advance(&self) -> bool {
        locked(&self.0).advance()
    }

    /// It holds the lock throughout, so other threads wait for the result.
    fn finish<E>(&self, check: &mut impl FnMut() -> Result<(), E>) -> Result<Findings, E> {
        let mut search = locked(&self.0);
        while search.problem.is_some() {
            check().inspect_err(|_| search.job = None)?;
            search.advance();
        }
        Ok(search.findings.clone())
    }
}

impl SearchState {
    fn advance(&mut self) -> bool {
        let Some((world, horizon)) = &self.problem else { return false };
        let begin = || Fragile::new(optimum::start_measuring(world.clone(), world.start(), *horizon));
        let job = self.job.get_or_insert_with(begin).get_mut();
        job.advance();
        self.findings.clone_from(&job.latest());
        if job.is_done() {
            (self.problem, self.job) = (None, None);
        }
        true
    }
}

impl Experiment {
    /// The best return of one episode, before any change. In a world with no optimum, the bracket is from the least that an
    /// episode could earn to the most.
    pub fn optimum(&self) -> Optimum {
        Optima::default().find(&self.first_phase())[0].optimum
    }
}
