//! A run up to the moment shown, with its optimum as far as that is known.

use crate::agent::Progress;
use crate::cover::{Centre, Packing};
use crate::display::Timeline;
use crate::experiment::Experiment;
use crate::optimum::Optimum;
use crate::optimum::regret::{self, Baseline};
use crate::run::{History, Report};
use crate::support::fit::log_log_slope;
use crate::support::text::figure;

const MEASURING: &str = "measuring…";

pub struct RunSoFar<'a> {
    pub whole: &'a Experiment,
    /// The phase that is shown, and what holds in it.
    pub phase: usize,
    pub experiment: &'a Experiment,
    pub history: &'a History,
    pub timeline: Timeline,
    /// Of the phase that is shown.
    pub optimum: Optimum,
    /// Whether the search for it has ended.
    pub is_optimum_final: bool,
    /// The same two for each phase that the charts reach.
    pub optima: Vec<(Optimum, bool)>,
    pub baseline: Baseline,
    /// Present where there is luck in the returns, and Q* is exact so that it can be taken out.
    pub expected_returns: Option<Vec<f64>>,
    /// At the cover's radius. `None` until its upper figure is known.
    pub packing: Option<&'a Packing>,
    /// Whether the search for a larger packing has ended.
    pub is_packing_final: bool,
}

impl RunSoFar<'_> {
    /// The part that an agent's kind may read.
    pub fn progress(&self) -> Progress<'_> {
        let upcoming = self.timeline.upcoming();
        Progress {
            timeline: self.timeline,
            settings: self.experiment.agent_settings(),
            log: self.history.log_at(self.timeline.cursor.saturating_sub(1)),
            is_noisy: self.experiment.world().is_noisy(),
            step: upcoming.map(|time| self.history.algorithm_step(time)),
            q_value: upcoming.map(|time| self.history.chosen_q(time)).filter(|q| q.is_finite()),
            last_reward: self.timeline.cursor.checked_sub(1).map(|time| self.history.experience(time).reward),
        }
    }

    /// Marks a figure that rests on an optimum which is still being worked out.
    fn provisional(optima: &[(Optimum, bool)]) -> &'static str {
        if optima.iter().all(|(optimum, is_final)| *is_final || optimum.is_exact()) { "" } else { ", tightening" }
    }

    /// Under noise no episode bounds the optimum, and an early guess at it can put regret far below zero.
    pub fn is_optimum_unknown(&self) -> bool {
        self.whole.phases().zip(&self.optima).any(|(phase, (optimum, is_final))| {
            let is_guess = optimum.error.is_some() || (optimum.lower == 0.0 && !optimum.is_exact());
            phase.world().is_noisy() && !is_final && is_guess
        })
    }

    /// Whether a larger packing may yet be found.
    pub fn is_packing_growing(&self) -> bool {
        !self.is_packing_final && self.packing.is_some_and(|found| found.upper != Some(found.packing.len() as u64))
    }

    pub fn packing_in_words(&self) -> String {
        let words = self.packing.map_or(MEASURING.into(), ToString::to_string);
        if self.is_packing_growing() { words.replace(')', ", tightening)") } else { words }
    }

    pub fn optimum_in_words(&self) -> String {
        if self.is_optimum_unknown() {
            return MEASURING.into();
        }
        self.optimum
            .to_string()
            .replace(')', &format!("{})", Self::provisional(&[(self.optimum, self.is_optimum_final)])))
    }

    pub fn status_of_regret(&self) -> String {
        let optima: Vec<_> = self.optima.iter().map(|found| found.0).collect();
        format!("{}{}", Report::status_of_all(self.whole, &optima), Self::provisional(&self.optima))
    }

    /// The regret of the finished episodes, and what kind of figure it is.
    pub fn regret_in_words(&self) -> String {
        if self.is_optimum_unknown() {
            return MEASURING.into();
        }
        format!("{} ({})", figure(self.regret()), self.status_of_regret())
    }

    pub fn regret(&self) -> f64 {
        regret::total(self.baseline.clone(), &self.history.returns[..self.timeline.episodes_done()])
    }

    /// Of the finished episodes.
    pub fn expected_regret(&self) -> Option<f64> {
        Some(regret::total(self.baseline.clone(), &self.expected_returns.as_ref()?[..self.timeline.episodes_done()]))
    }

    pub fn expected_regret_in_words(&self) -> Option<String> {
        self.expected_regret().map(|regret| format!("{} (exact)", figure(regret)))
    }

    /// The centres of the cover of the phase that is shown.
    pub fn centres(&self) -> &[Centre] {
        self.history.centres(self.phase)
    }

    /// The regret after each number of episodes, from 0 to `episodes`. It is the expected regret, if there is one.
    pub fn regret_curve(&self, episodes: usize) -> Vec<f64> {
        regret::curve(
            self.baseline.clone(),
            &self.expected_returns.as_ref().unwrap_or(&self.history.returns)[..episodes],
        )
    }

    /// The regret curve's slope on log-log axes. `None` before ten episodes.
    pub fn fitted_slope(&self) -> Option<f64> {
        let episodes = self.timeline.episodes_done();
        let curve = self.regret_curve(episodes);
        log_log_slope(last_decade(episodes).map(|done| (done as f64, curve[done]))).filter(|_| episodes >= 10)
    }
}

/// The episodes to which the slope is fitted: the last decade, at even steps of the logarithm.
pub fn last_decade(episodes: usize) -> impl Iterator<Item = usize> {
    (0..=20).map(move |place| (episodes as f64 * libm::exp10(f64::from(place) / 20.0 - 1.0)).round() as usize)
}
