//! Kernel-UCBVI's transition weights, and backward induction in them, for several actions at once.

use fearless_simd::{Level, Simd, SimdFrom, dispatch, f64x8, prelude::*};

use crate::support::memory;
use crate::support::simd::{greater, lesser, reduce};
use crate::support::work::Meter;

const LANES: usize = 8;

/// Up to eight of one state's actions, one in each SIMD lane. A lane without an action is worth 0.
#[derive(Clone)]
struct ActionBlock {
    immediate: [f64; LANES],
    totals: [f64; LANES],
    /// Each next state of any of these actions, with its weight for each action.
    successors: Vec<(usize, [f64; LANES])>,
}

pub struct Induction {
    actions: usize,
    discount: f64,
    v_max: f64,
    /// By state.
    blocks: Vec<ActionBlock>,
    successors: usize,
    /// By step and state: the value at the step after.
    later: Vec<f64>,
    vectors: Level,
}

impl Induction {
    pub fn new(actions: usize, discount: f64, v_max: f64) -> Self {
        Self {
            actions,
            discount,
            v_max,
            blocks: Default::default(),
            successors: Default::default(),
            later: Default::default(),
            vectors: crate::support::simd::level(),
        }
    }

    fn blocks_per_state(&self) -> usize {
        self.actions.div_ceil(LANES)
    }

    pub fn grow(&mut self, states: usize) {
        let empty = ActionBlock { immediate: [0.0; LANES], totals: [1.0; LANES], successors: Vec::new() };
        self.blocks.resize(states * self.blocks_per_state(), empty);
    }

    fn block(&mut self, state: usize, action: usize) -> &mut ActionBlock {
        let place = state * self.blocks_per_state() + action / LANES;
        &mut self.blocks[place]
    }

    pub fn add_successor(&mut self, state: usize, action: usize, to: usize, weight: f64) {
        let successors = &mut self.block(state, action).successors;
        let known = successors.len();
        let place = successors.iter().position(|successor| successor.0 == to).unwrap_or(known);
        successors.extend((place == known).then_some((to, [0.0; LANES])));
        successors[place].1[action % LANES] += weight;
        self.successors += usize::from(place == known);
    }

    /// Sets a pair's reward, which must not be negative, and the total by which its successors' weights are divided.
    pub fn set(&mut self, state: usize, action: usize, immediate: f64, total: f64) {
        let block = self.block(state, action);
        block.immediate[action % LANES] = immediate;
        block.totals[action % LANES] = total;
    }

    /// Includes the table of values that [`Self::solve`] will need for this horizon.
    pub fn bytes(&self, horizon: usize) -> u64 {
        let blocks = 2 * 152 * self.blocks.len() as u64;
        let successors = memory::short_lists(self.blocks.len().min(self.successors), self.successors, 72);
        blocks + successors + 8 * horizon as u64 * self.states() as u64
    }

    fn states(&self) -> usize {
        self.blocks.len() / self.blocks_per_state()
    }

    #[inline(always)]
    fn back_up<S: Simd>(&self, simd: S, block: &ActionBlock, later: &[f64]) -> [f64; LANES] {
        let mut next_value = f64x8::splat(simd, 0.0);
        for &(to, weights) in &block.successors {
            next_value += f64x8::simd_from(simd, weights) * later[to];
        }
        let next_value = next_value * self.discount / f64x8::simd_from(simd, block.totals);
        (f64x8::simd_from(simd, block.immediate) + next_value).into()
    }

    pub async fn solve(&mut self, horizon: usize, meter: &Meter) {
        let states = self.states();
        let mut table = std::mem::take(&mut self.later);
        table.clear();
        table.reserve_exact(horizon * states);
        table.resize(horizon * states, 0.0);
        for step in (1..horizon).rev() {
            let (values, later) = table[(step - 1) * states..].split_at_mut(states);
            dispatch!(self.vectors, simd => self.step_back(simd, values, later));
            meter.spend(2 * self.blocks.len() + self.successors / 3).await;
        }
        self.later = table;
    }

    #[inline(always)]
    fn step_back<S: Simd>(&self, simd: S, values: &mut [f64], later: &[f64]) {
        for (state, blocks) in self.blocks.chunks(self.blocks_per_state()).enumerate() {
            // Values only rise with the steps left, so one that has reached its cap stays there.
            let mut best = later[state];
            if best < self.v_max {
                for block in blocks {
                    best = greater(best, reduce(&self.back_up(simd, block, later), greater));
                }
            }
            values[state] = lesser(best, self.v_max);
        }
    }

    /// Each action's Q, as of the last [`Self::solve`]. `None` at a state that the model does not have.
    pub fn q(&self, step: usize, state: usize) -> Option<Vec<f64>> {
        let blocks = self.blocks.chunks(self.blocks_per_state()).nth(state)?;
        let later = &self.later[step * self.states()..];
        let mut q = Vec::with_capacity(LANES * blocks.len());
        for block in blocks {
            q.extend(dispatch!(self.vectors, simd => self.back_up(simd, block, later)));
        }
        q.truncate(self.actions);
        Some(q)
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::testing;

    const STATES: usize = 6;
    const ACTIONS: usize = 11;

    proptest! {
        #![proptest_config(testing::cases(200))]
        #[test]
        fn vectors_of_any_width_give_the_values_of_one_pair_at_a_time(
            model in vec((0.0..2.0_f64, vec((0..STATES, 0.0..5.0_f64), 0..4)), STATES * ACTIONS),
            (discount, v_max, horizon) in (0.3..=1.0_f64, 1.0..30.0_f64, 1..30_usize),
        ) {
            let total = |successors: &[(usize, f64)]| 0.01 + successors.iter().map(|successor| successor.1).sum::<f64>();
            let new = || Induction::new(ACTIONS, discount, v_max);
            let meter = Meter::default();
            let solved = [new(), crate::support::simd::narrowly(new)].map(|mut induction| {
                induction.grow(STATES);
                for (pair, (immediate, successors)) in model.iter().enumerate() {
                    let state = pair / ACTIONS;
                    let action = pair % ACTIONS;
                    induction.set(state, action, *immediate, total(successors));
                    successors.iter().for_each(|&(to, weight)| induction.add_successor(state, action, to, weight));
                }
                meter.finish(induction.solve(horizon, &meter));
                induction
            });
            let mut later = vec![0.0; STATES];
            for step in (0..horizon).rev() {
                let plain: Vec<_> = model.iter().map(|(immediate, successors)| {
                    immediate + discount * successors.iter().map(|&(to, weight)| weight * later[to]).sum::<f64>() / total(successors)
                }).collect();
                let [wide, narrow] = solved.each_ref().map(|tuned| (0..STATES).flat_map(|state| tuned.q(step, state).unwrap()).collect::<Vec<_>>());
                prop_assert!(wide == narrow && wide.len() == plain.len());
                prop_assert!(wide.iter().zip(&plain).all(|(a, b)| (a - b).abs() < 1e-10));
                later = plain.chunks(ACTIONS).map(|q| q.iter().copied().fold(0.0, f64::max).min(v_max)).collect();
            }
        }
    }
}
