//! The turns in a run's story, each of which happens once: the first reward, the halt, and the first good episode.

use serde::Serialize;

use crate::run::History;

/// An episode that earns this share of the optimum is a good one.
const GOOD_SHARE: f64 = 0.95;
/// The steps before a milestone, and after it, that are worth watching slowly.
const APPROACH: usize = 8;
const AFTERMATH: usize = 5;

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Milestone {
    /// The steps taken when it is shown.
    pub at: usize,
    pub words: &'static str,
    /// The steps that are worth watching slowly.
    #[serde(skip)]
    pub around: std::ops::Range<usize>,
}

#[derive(Default)]
pub(super) struct Milestones {
    /// By time.
    pub found: Vec<Milestone>,
    steps_scanned: usize,
    episodes_scanned: usize,
    has_earned: bool,
    has_good_episode: bool,
}

impl Milestones {
    /// Reads what is new in the history. `optimum` is given once it is final, if there is no luck in a return.
    pub fn scan(&mut self, history: &History, horizon: usize, optimum: Option<f64>) {
        for time in self.steps_scanned..history.len() {
            if !self.has_earned && history.experience(time).reward > 0.0 {
                self.has_earned = true;
                // Where even the first step pays, that is no news.
                if time > 0 {
                    self.add_step(time, horizon, "First reward");
                }
            }
            let declared = history.algorithm_step(time).milestone;
            if let Some(words) = declared.filter(|&words| self.found.iter().all(|found| found.words != words)) {
                self.add_step(time, horizon, words);
            }
        }
        self.steps_scanned = history.len();
        let Some(optimum) = optimum.filter(|&optimum| optimum > 0.0 && !self.has_good_episode) else { return };
        let mut episodes = self.episodes_scanned..history.returns.len();
        if let Some(episode) = episodes.find(|&episode| history.returns[episode] >= GOOD_SHARE * optimum) {
            self.has_good_episode = true;
            let at = (episode + 1) * horizon;
            self.add(Milestone { at, words: "Found a near-perfect route", around: at - horizon..at });
        }
        self.episodes_scanned = history.returns.len();
    }

    fn add_step(&mut self, time: usize, horizon: usize, words: &'static str) {
        let at = moment_showing(time, horizon);
        self.add(Milestone { at, words, around: at.saturating_sub(APPROACH)..at + AFTERMATH });
    }

    fn add(&mut self, milestone: Milestone) {
        self.found.insert(self.found.partition_point(|found| found.at <= milestone.at), milestone);
    }
}

/// The cursor at which a step's decision is on show. Between episodes the page still shows the one that has ended.
pub(super) fn moment_showing(time: usize, horizon: usize) -> usize {
    time + usize::from(time > 0 && time.is_multiple_of(horizon))
}
