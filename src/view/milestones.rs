//! The turns in a run's story, each of which happens once: the first reward, the halt, and the first good episode. After
//! a change there may be a surprise, and another first good episode.

use serde::Serialize;

use super::surprise;
use crate::agent::Trajectory;
use crate::experiment::Experiment;
use crate::run::History;

/// An episode that is within this share of the optimum is a good one.
const NEARLY: f64 = 0.05;
/// The steps before a milestone, and after it, that are worth watching slowly.
const APPROACH: usize = 8;
const AFTERMATH: usize = 5;
/// The steps for which a milestone's sentence stays, so that it can be read.
const TELLING: usize = 15;

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Milestone {
    /// The steps taken when it is shown.
    pub at: usize,
    pub words: &'static str,
    /// The steps that are worth watching slowly.
    #[serde(skip)]
    pub around: std::ops::Range<usize>,
    /// It takes the place of the usual sentence for a few steps.
    #[serde(skip)]
    sentence: Option<&'static str>,
}

#[derive(Default)]
pub(super) struct Milestones {
    /// By time.
    pub found: Vec<Milestone>,
    steps_scanned: usize,
    episodes_scanned: usize,
    has_earned: bool,
    /// The latest phase that has had a good episode, and whether the episode last scanned was one.
    good_phase: Option<usize>,
    was_good: bool,
    /// The phase whose world the agent has last been surprised into.
    expected_phase: usize,
}

impl Milestones {
    /// Reads what is new in the history. `optimum_of` gives a phase's once it is final, and 0 if there is luck in a return.
    pub fn scan(&mut self, history: &History, experiment: &Experiment, optimum_of: impl Fn(usize) -> Option<f64>) {
        let horizon = experiment.horizon();
        for time in self.steps_scanned..history.len() {
            self.scan_for_surprise(history, experiment, time, experiment.phase_of(time / horizon));
            if !self.has_earned
                && experiment.phase(experiment.phase_of(time / horizon)).world().is_find(&history.experience(time))
            {
                self.has_earned = true;
                // Where even the first step pays, that is no news.
                if time > 0 {
                    let words =
                        if experiment.world().floorplan().is_some() { "First reached a goal" } else { "First reward" };
                    self.add_step(time, horizon, words);
                }
            }
            let declared = history.algorithm_step(time).milestone;
            if let Some(words) = declared.filter(|&words| self.found.iter().all(|found| found.words != words)) {
                self.add_step(time, horizon, words);
            }
        }
        self.steps_scanned = history.len();
        while let Some(&earned) = history.returns().get(self.episodes_scanned) {
            let phase = experiment.phase_of(self.episodes_scanned);
            let Some(optimum) = optimum_of(phase) else { return };
            self.episodes_scanned += 1;
            let is_good = optimum != 0.0 && earned >= optimum - NEARLY * optimum.abs();
            // An agent that a change has not put off has found nothing new.
            if is_good && !self.was_good && self.good_phase.replace(phase) != Some(phase) {
                let at = self.episodes_scanned * horizon;
                self.add(Milestone {
                    at,
                    words: "Found a near-perfect route",
                    around: at - horizon..at,
                    sentence: None,
                });
            }
            self.was_good = is_good;
        }
    }

    fn scan_for_surprise(&mut self, history: &History, experiment: &Experiment, time: usize, phase: usize) {
        let worlds = [self.expected_phase, phase].map(|number| experiment.phase(number).world());
        if std::sync::Arc::ptr_eq(worlds[0], worlds[1]) {
            return;
        }
        if let Some(sentence) = surprise::of_move(history.experience(time).pair(), worlds.map(|world| &**world)) {
            self.expected_phase = phase;
            let at = time + 1;
            self.add(Milestone {
                at,
                words: "Surprise",
                around: at.saturating_sub(APPROACH)..at + AFTERMATH,
                sentence: Some(sentence),
            });
        }
    }

    pub fn sentence_at(&self, cursor: usize) -> Option<&'static str> {
        self.found
            .iter()
            .filter(|found| (found.at..found.at + TELLING).contains(&cursor))
            .find_map(|found| found.sentence)
    }

    fn add_step(&mut self, time: usize, horizon: usize, words: &'static str) {
        let at = moment_showing(time, horizon);
        self.add(Milestone { at, words, around: at.saturating_sub(APPROACH)..at + AFTERMATH, sentence: None });
    }

    fn add(&mut self, milestone: Milestone) {
        self.found.insert(self.found.partition_point(|found| found.at <= milestone.at), milestone);
    }
}

/// The cursor at which a step's decision is on show. Between episodes the page still shows the one that has ended.
pub(super) fn moment_showing(time: usize, horizon: usize) -> usize {
    time + usize::from(time > 0 && time.is_multiple_of(horizon))
}
