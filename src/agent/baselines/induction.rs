//! Backward induction in Kernel-UCBVI's model, without working out the actions that cannot be the best.
//!
//! From one step to the step before it, no Q rises by more than the discount times the largest rise of a value.

use std::ops::Range;

use crate::work::Meter;

/// Far more than rounding can add to a bound.
const MARGIN: f64 = 1e-7;

struct Pair {
    immediate: f64,
    /// At least the sum of its landings' weights.
    weight: f64,
    landings: Range<usize>,
}

pub struct Induction {
    actions: usize,
    discount: f64,
    v_max: f64,
    /// By state and action.
    pairs: Vec<Pair>,
    landings: Vec<(usize, f64)>,
    /// By step and state: the value at the step after.
    later: Vec<f64>,
}

impl Induction {
    pub fn new(actions: usize, discount: f64, v_max: f64) -> Self {
        Self { actions, discount, v_max, pairs: Vec::new(), landings: Vec::new(), later: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.pairs.clear();
        self.landings.clear();
    }

    /// Adds the next pair. `immediate` must not be negative.
    pub fn push(&mut self, immediate: f64, weight: f64, landings: &[(usize, f64)]) {
        self.pairs.push(Pair {
            immediate,
            weight,
            landings: self.landings.len()..self.landings.len() + landings.len(),
        });
        self.landings.extend(landings);
    }

    fn states(&self) -> usize {
        self.pairs.len() / self.actions
    }

    fn back_up(&self, pair: &Pair, later: &[f64]) -> f64 {
        let onward: f64 = self.landings[pair.landings.clone()].iter().map(|&(to, weight)| weight * later[to]).sum();
        pair.immediate + self.discount * onward / pair.weight
    }

    pub async fn solve(&mut self, horizon: usize, meter: &Meter) {
        let (states, mut table) = (self.states(), std::mem::take(&mut self.later));
        table.clear();
        table.resize(horizon * states, 0.0);
        // A pair's Q is at most its mark plus the drift.
        let mut marks: Vec<_> = self.pairs.iter().map(|pair| pair.immediate).collect();
        let (mut favourites, mut drift) = (vec![0; states], MARGIN);
        for step in (1..horizon).rev() {
            let (values, later) = table[(step - 1) * states..].split_at_mut(states);
            let (mut rise, mut work) = (0.0, states * self.actions / 8);
            let rows = self.pairs.chunks(self.actions).zip(marks.chunks_mut(self.actions));
            for (state, (pairs, marks)) in rows.enumerate() {
                // Values only rise with the steps left, so one that has reached its cap stays there.
                let (favourite, mut best) = (favourites[state], self.v_max);
                if later[state] < self.v_max {
                    best = self.back_up(&pairs[favourite], later);
                    marks[favourite] = f64::MIN;
                    let worth = best;
                    for (action, (pair, mark)) in pairs.iter().zip(marks.iter_mut()).enumerate() {
                        if *mark + drift > best {
                            let q = self.back_up(pair, later);
                            (*mark, work) = (q - drift + MARGIN, work + pair.landings.len() / 4);
                            if q > best {
                                (best, favourites[state]) = (q, action);
                            }
                        }
                    }
                    marks[favourite] = worth - drift + MARGIN;
                }
                values[state] = best.min(self.v_max);
                rise = f64::max(rise, values[state] - later[state]);
            }
            drift += self.discount * rise;
            meter.spend(2 * states + work).await;
        }
        self.later = table;
    }

    /// `None` at a state that the model does not have.
    pub fn q(&self, step: usize, state: usize) -> Option<Vec<f64>> {
        let pairs = self.pairs.chunks(self.actions).nth(state)?;
        Some(pairs.iter().map(|pair| self.back_up(pair, &self.later[step * self.states()..])).collect())
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::testing;

    proptest! {
        #![proptest_config(testing::cases(300))]
        #[test]
        fn skipping_actions_changes_no_bit_of_any_q(
            model in vec((0.0..2.0_f64, vec((0..6_usize, 0.0..5.0_f64), 0..4)), 6 * 3),
            (discount, v_max, horizon) in (0.3..=1.0_f64, 1.0..30.0_f64, 1..30_usize),
        ) {
            let weight = |landings: &[(usize, f64)]| 0.01 + landings.iter().map(|landing| landing.1).sum::<f64>();
            let (mut induction, meter) = (Induction::new(3, discount, v_max), Meter::default());
            model.iter().for_each(|(immediate, landings)| induction.push(*immediate, weight(landings), landings));
            meter.finish(induction.solve(horizon, &meter));
            let mut later = vec![0.0; 6];
            for step in (0..horizon).rev() {
                let q: Vec<_> = model.iter().map(|(immediate, landings)| {
                    immediate + discount * landings.iter().map(|&(to, share)| share * later[to]).sum::<f64>() / weight(landings)
                }).collect();
                prop_assert_eq!(&(0..6).flat_map(|state| induction.q(step, state).unwrap()).collect::<Vec<_>>(), &q);
                later = q.chunks(3).map(|q| q.iter().copied().fold(0.0, f64::max).min(v_max)).collect();
            }
        }
    }
}
