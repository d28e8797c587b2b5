//! The tables of Q for all steps of the episode. Early steps whose tables are equal share one.
//!
//! Far from the episode's end, one more step to go usually just adds 1 to every Q, because the best plan reaches an
//! unknown pair long before the end. So the table of step h holds Q_h + h, and h is called its *shift*. All steps then
//! have the same cap and the same update. Once two tables are equal, so are those of all earlier steps.

use super::envelopes::Envelopes;
use super::step_q::StepQ;
use crate::agents::ucrl_fa::learner::Cap;

pub struct Steps {
    /// From the last step of the episode back. The last entry stands for all earlier steps too.
    pub stored: Vec<StepQ>,
    horizon: usize,
    /// 1 if the cap is the steps left. Otherwise 0, since the caps are equal without a shift.
    shift_per_step: f64,
}

impl Steps {
    pub fn new(cap: Cap, horizon: usize, empty: &Envelopes) -> Self {
        let shift_per_step = f64::from(matches!(cap, Cap::Remaining));
        let caps = cap.by_step(horizon).into_iter().enumerate().map(|(step, cap)| cap + shift_per_step * step as f64);
        Self { stored: caps.rev().take(3).map(|cap| StepQ::new(cap, empty.clone())).collect(), horizon, shift_per_step }
    }

    /// A table for every step and no shift, so that the rounding is that of equation (4). The cap is the steps left.
    pub fn unshifted(horizon: usize, empty: &Envelopes) -> Self {
        Self {
            stored: (1..=horizon).map(|left| StepQ::new(left as f64, empty.clone())).collect(),
            horizon,
            shift_per_step: 0.0,
        }
    }

    /// A step's place in `stored`.
    pub fn place(&self, step: usize) -> usize {
        (self.horizon - 1 - step).min(self.stored.len() - 1)
    }

    /// How much the stored values of this step exceed Q.
    pub fn shift(&self, step: usize) -> f64 {
        self.shift_per_step * step as f64
    }

    /// A bound on how far rounding can move a Q from its value under [`Self::unshifted`].
    pub fn rounding_error(&self) -> f64 {
        self.shift_per_step * 8.0 * f64::EPSILON * self.horizon as f64 * self.stored.len() as f64
    }

    /// Call this before refitting a step, once the later steps are refitted. Returns the step's place in `stored`, or
    /// `None` if it shares a later step's table and needs no refit.
    pub fn prepare(&mut self, step: usize) -> Option<usize> {
        let place = self.horizon - 1 - step;
        let present = self.stored.get(place)?;
        let repeats = place >= 2
            && present.cap == self.stored[place - 1].cap
            && self.stored[place - 1].has_same_best(&self.stored[place - 2]);
        if repeats {
            self.stored.truncate(place + 1);
        } else if place + 1 == self.stored.len() && step > 0 {
            // The earlier steps shared this table. The refit may make them differ, so they get a copy.
            self.stored.push(present.clone());
        }
        Some(place)
    }

    /// The table at a place, and a function that gives a sample's target there from its reward and next state.
    pub fn with_targets(&mut self, place: usize) -> (&mut StepQ, impl Fn(f64, usize) -> f64) {
        let shift_per_step = self.shift_per_step;
        let after_the_end = self.shift(self.horizon);
        let (later, rest) = self.stored.split_at_mut(place);
        let next_step = later.last();
        (&mut rest[0], move |reward, next| {
            (reward - shift_per_step) + next_step.map_or(after_the_end, |after| after.best(next))
        })
    }
}
