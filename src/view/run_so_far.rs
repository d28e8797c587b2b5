//! A run up to the moment shown, with its optimum as far as that is known.

use crate::agent::analysis::Evidence;
use crate::agent::exploration::PlannerError;
use crate::agent::{Progress, Trajectory};
use crate::cover::{Centre, Packing};
use crate::display::Timeline;
use crate::experiment::Experiment;
use crate::optimum::Optimum;
use crate::run::History;
use crate::score::{EXPECTED_REGRET, Measure, Measurement, REGRET, Score, Yardstick};
use crate::space::Pair;
use crate::support::fit::log_log_slope;
use crate::world::Rescaling;

const TIGHTENING: &str = ", tightening";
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
    /// `None` if the run has no regret.
    pub yardstick: Option<Yardstick>,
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
            last_reward: (0..self.timeline.cursor)
                .rfind(|&time| !self.history.is_rest(time))
                .map(|time| self.rescaling().apply(self.history.experience(time).reward, 1)),
            steps: self.history,
        }
    }

    /// What is done to rewards for the agent that is shown.
    pub fn rescaling(&self) -> Rescaling {
        self.whole.rescaling(self.phase)
    }

    /// The part that the agent's theorem may read, in the agent's own units.
    pub fn evidence<'a>(
        &'a self,
        planner_error: Option<(usize, PlannerError)>,
        describe: &'a dyn Fn(Pair) -> String,
    ) -> Evidence<'a> {
        let rescaling = self.rescaling();
        let in_words = |measure: &Measure| {
            let own = measure.of(self.score())?;
            Some(self.in_words(measure, Measurement { value: own.value / rescaling.width, ..own }))
        };
        Evidence {
            progress: self.progress(),
            optimum: self.optimum.map(|total| rescaling.apply(total, self.timeline.horizon)),
            is_optimum_final: self.is_optimum_final,
            packing: self.packing,
            regret: in_words(&REGRET).unwrap_or("none".into()),
            expected_regret: in_words(&EXPECTED_REGRET),
            regret_slope: self.fitted_slope(),
            planner_error,
            describe,
        }
    }

    /// Of the episodes that have ended by the moment shown.
    pub fn score(&self) -> Score<'_> {
        self.charted_score().until(self.timeline.episodes_done())
    }

    /// Of all the episodes that the charts reach.
    pub fn charted_score(&self) -> Score<'_> {
        let scores = &self.history.scores;
        let whole = Score { returns: &scores.returns, readings: &scores.readings, yardstick: self.yardstick.as_ref() };
        whole.until(self.timeline.frontier.max(self.timeline.cursor) / self.timeline.horizon)
    }

    /// Under noise no episode bounds the optimum, and an early guess at it can put regret far below zero.
    pub fn is_optimum_unknown(&self) -> bool {
        self.whole.phases().zip(&self.optima).any(|(phase, (optimum, is_final))| {
            let is_guess = optimum.error.is_some() || (optimum.lower <= 0.0 && !optimum.is_exact());
            !is_final && ((phase.world().is_noisy() && is_guess) || optimum.lower.is_infinite())
        })
    }

    /// What follows the precision of a measure that rests on an optimum which is still being searched for.
    pub fn remark_on(&self, measure: &Measure) -> &'static str {
        let is_settled = self.optima.iter().all(|(optimum, is_final)| *is_final || optimum.is_exact());
        if is_settled || !measure.needs_optimum { "" } else { TIGHTENING }
    }

    /// Such as `12.50 (lower bound, tightening)`.
    pub fn in_words(&self, measure: &Measure, measured: Measurement) -> String {
        if measure.needs_optimum && self.is_optimum_unknown() {
            return MEASURING.into();
        }
        measure.with_precision(measured, self.remark_on(measure))
    }

    /// What kind of figures a measure's curve has.
    pub fn status_of(&self, measure: &Measure) -> String {
        format!("{}{}", (measure.precision)(self.charted_score()), self.remark_on(measure))
    }

    pub fn optimum_in_words(&self) -> String {
        if self.is_optimum_unknown() {
            return MEASURING.into();
        }
        self.optimum.in_words(if self.is_optimum_final || self.optimum.is_exact() { "" } else { TIGHTENING })
    }

    /// Whether a larger packing may yet be found.
    pub fn is_packing_growing(&self) -> bool {
        !self.is_packing_final && self.packing.is_some_and(|found| found.upper != Some(found.packing.len() as u64))
    }

    pub fn packing_in_words(&self) -> String {
        let remark = if self.is_packing_growing() { TIGHTENING } else { "" };
        self.packing.map_or(MEASURING.into(), |packing| packing.in_words(remark))
    }

    /// The centres of the cover of the phase that is shown.
    pub fn centres(&self) -> &[Centre] {
        self.history.centres(self.phase)
    }

    /// The slope of the clearest regret's curve on log-log axes. `None` before ten episodes.
    pub fn fitted_slope(&self) -> Option<f64> {
        let episodes = Some(self.timeline.episodes_done()).filter(|&episodes| episodes >= 10)?;
        let heights = self.charted_score().clearest_regret().heights(self.score())?;
        log_log_slope(last_decade(episodes).map(|done| (done as f64, heights[done - 1])))
    }
}

/// The episodes to which the slope is fitted: the last decade, at even steps of the logarithm.
pub fn last_decade(episodes: usize) -> impl Iterator<Item = usize> {
    (0..=20).map(move |place| (episodes as f64 * libm::exp10(f64::from(place) / 20.0 - 1.0)).round() as usize)
}
