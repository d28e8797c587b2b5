//! Q at every step of the episode, without the steps that only repeat a later one.
//!
//! Far from the episode's end, one more step to go usually adds 1 to every Q and changes nothing else, because the best
//! plan reaches the unknown long before the end. So Q is stored plus the steps gone. Every step then has the same cap
//! and the same arithmetic, and once two steps are equal, so are all those before them.

use super::envelopes::Envelopes;
use super::step_q::StepQ;
use crate::agents::ucrl_fa::learner::Cap;

pub struct Steps {
    /// From the last step of the episode back. The last entry stands for all earlier steps too.
    pub stored: Vec<StepQ>,
    horizon: usize,
    /// What each step gone adds to the stored Q: 1, or 0 where the cap is the same without it.
    toll: f64,
}

impl Steps {
    pub fn new(cap: Cap, horizon: usize, empty: &Envelopes) -> Self {
        let toll = f64::from(matches!(cap, Cap::Remaining));
        let caps = cap.by_step(horizon).into_iter().enumerate().map(|(step, cap)| cap + toll * step as f64);
        Self { stored: caps.rev().take(3).map(|cap| StepQ::new(cap, empty.clone())).collect(), horizon, toll }
    }

    /// Every step, with the formula's own rounding, for a cap of the steps left.
    pub fn unshifted(horizon: usize, empty: &Envelopes) -> Self {
        Self { stored: (1..=horizon).map(|left| StepQ::new(left as f64, empty.clone())).collect(), horizon, toll: 0.0 }
    }

    /// A step's place in `stored`.
    pub fn place(&self, step: usize) -> usize {
        (self.horizon - 1 - step).min(self.stored.len() - 1)
    }

    /// What is added to Q at this step, as it is stored.
    pub fn shift(&self, step: usize) -> f64 {
        self.toll * step as f64
    }

    /// The most by which rounding can part a Q from that of [`Self::unshifted`].
    pub fn doubt(&self) -> f64 {
        self.toll * 8.0 * f64::EPSILON * self.horizon as f64 * self.stored.len() as f64
    }

    /// Due before a step is refitted, and after those that follow it. `None` if it repeats the next, and needs no refit.
    pub fn prepare(&mut self, step: usize) -> Option<usize> {
        let place = self.horizon - 1 - step;
        let present = self.stored.get(place)?;
        let repeats = place >= 2
            && present.cap == self.stored[place - 1].cap
            && self.stored[place - 1].has_same_best(&self.stored[place - 2]);
        if repeats {
            self.stored.truncate(place + 1);
        } else if place + 1 == self.stored.len() && step > 0 {
            // The step before it was equal to it, and may not stay so.
            self.stored.push(present.clone());
        }
        Some(place)
    }

    /// The step at a place, and its target for a reward and the slot that the move led to.
    pub fn with_targets(&mut self, place: usize) -> (&mut StepQ, impl Fn(f64, usize) -> f64) {
        let toll = self.toll;
        let after_the_end = self.shift(self.horizon);
        let (later, rest) = self.stored.split_at_mut(place);
        let next_step = later.last();
        (&mut rest[0], move |reward, next| (reward - toll) + next_step.map_or(after_the_end, |after| after.best(next)))
    }
}
