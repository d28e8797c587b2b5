//! The mean of a measure's curve over a cell's runs.

use std::sync::Mutex;

use rustc_hash::FxHashMap;

use super::outcome::Outcome;

use super::statistics::Interval;
use crate::score::{Measure, Summary, mean_of_last_tenth};

/// The page shows at most two charts of curves at a time.
const CHARTS_KEPT: usize = 2;

/// Each run's heights at the episodes that were lately asked for. A chart is drawn again and again as runs come in.
#[derive(Default)]
pub(super) struct Samples(Mutex<Vec<Sampling>>);

struct Sampling {
    measure: &'static str,
    is_running: bool,
    episodes: Vec<usize>,
    /// `None` for a run that lacks the measure.
    by_run: FxHashMap<usize, Option<Vec<f64>>>,
}

impl Samples {
    pub fn forget(&mut self, run: usize) {
        for sampling in self.0.get_mut().expect("no thread panics with the lock") {
            sampling.by_run.remove(&run);
        }
    }

    /// The mean of a measure's curve after each of these numbers of episodes, which rise. With `is_running`, each run
    /// gives its mean over the last tenth of the episodes so far.
    pub fn curve<'a>(
        &self,
        runs: impl Iterator<Item = &'a Outcome>,
        measure: &Measure,
        episodes: &[usize],
        is_running: bool,
    ) -> Vec<(usize, Interval)> {
        let mut kept = self.0.lock().expect("no thread panics with the lock");
        let known = kept.iter().position(|sampling| {
            (sampling.measure, sampling.is_running, &sampling.episodes[..]) == (measure.name, is_running, episodes)
        });
        let new =
            || Sampling { measure: measure.name, is_running, episodes: episodes.into(), by_run: FxHashMap::default() };
        let sampling = known.map_or_else(new, |place| kept.remove(place));
        kept.truncate(CHARTS_KEPT - 1);
        kept.insert(0, sampling);

        let by_run = &mut kept[0].by_run;
        let mut by_episode = vec![Vec::new(); episodes.len()];
        for outcome in runs {
            let Some(heights) =
                by_run.entry(outcome.run).or_insert_with(|| sampled(outcome, measure, episodes, is_running))
            else {
                return Vec::new();
            };
            for (all, &height) in by_episode.iter_mut().zip(&*heights).filter(|(_, height)| !height.is_nan()) {
                all.push(height);
            }
        }
        episodes.iter().zip(by_episode).filter_map(|(&done, heights)| Some((done, Interval::of(&heights)?))).collect()
    }
}

fn sampled(outcome: &Outcome, measure: &Measure, episodes: &[usize], is_running: bool) -> Option<Vec<f64>> {
    let at_start = if measure.summary == Summary::Sum { 0.0 } else { f64::NAN };
    let heights = outcome.with_score(|score| measure.heights(score))?;
    let height = |done: usize| match heights.get(..done)? {
        [] => Some(at_start),
        so_far if is_running => Some(mean_of_last_tenth(so_far)),
        so_far => so_far.last().copied(),
    };
    Some(episodes.iter().map(|&done| height(done).unwrap_or(f64::NAN)).collect())
}
