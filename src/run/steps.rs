//! A run's steps, stored so that one which repeats an earlier step takes four bytes.

use rustc_hash::FxHashMap;

use crate::space::{Move, State};
use crate::support::bits::{are_same, hash_of};
use crate::support::memory;

/// A run that never repeats itself would fill the index for nothing, so it is emptied at this size.
const MAX_INDEXED: usize = if cfg!(test) { 50 } else { 50_000 };

/// A step, but for where it led.
#[derive(Clone, Copy, Debug)]
pub(super) struct Taken {
    pub state: State,
    pub action: Move,
    pub reward: f64,
    /// The chosen action's Q, for display.
    pub q: f32,
    /// A number that the history gives to each step of the agent's algorithm.
    pub algorithm_step: u16,
}

/// 16 bytes, since there may be millions. Numbers are kept as bits, so that NaN is itself and −0 is not 0.
#[derive(PartialEq)]
struct Entry {
    reward: u64,
    q: u32,
    action: u16,
    algorithm_step: u16,
}

#[derive(Default)]
pub(super) struct Steps {
    dimension: usize,
    /// For each step, the number of its entry.
    order: Vec<u32>,
    entries: Vec<Entry>,
    /// Each entry's state, without its unused axes, and its action if those are continuous.
    coordinates: Vec<f64>,
    settings: Vec<f64>,
    /// Recent entries, by their hash.
    index: FxHashMap<u32, u32>,
}

impl Steps {
    /// Room for all `steps` is set aside at once. It costs nothing until it is used, whereas WebAssembly never
    /// gives back what a growing list leaves behind.
    pub fn new(dimension: usize, steps: usize) -> Self {
        Self { dimension, order: Vec::with_capacity(steps), ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.order.len()
    }

    /// The entries stay, for later steps to repeat.
    pub fn truncate(&mut self, steps: usize) {
        self.order.truncate(steps);
    }

    pub fn bytes(&self) -> u64 {
        4 * self.order.capacity() as u64
            + memory::list(self.entries.len(), 16)
            + memory::list(self.coordinates.len(), 8)
            + memory::list(self.settings.len(), 8)
            + memory::map(self.index.len(), 8)
    }

    pub fn push(&mut self, Taken { state, action, reward, q, algorithm_step }: Taken) {
        let entry = Entry { reward: reward.to_bits(), q: q.to_bits(), action: action.number() as u16, algorithm_step };
        let coordinates = &state.0[..self.dimension];
        let setting = matches!(action, Move::Real(_)).then_some(action.number());
        let hash =
            hash_of(coordinates.iter().chain(&[action.number(), reward, q.into(), algorithm_step.into()])) as u32;
        let twin = self.index.get(&hash).copied().filter(|&number| {
            let number = number as usize;
            self.entries[number] == entry
                && are_same(self.coordinates_of(number), coordinates)
                && are_same(self.settings.get(number), &setting)
        });
        let number = twin.unwrap_or(self.entries.len() as u32);
        self.order.push(number);
        if twin.is_none() {
            self.entries.push(entry);
            self.coordinates.extend(coordinates);
            self.settings.extend(setting);
            if self.index.len() == MAX_INDEXED {
                self.index.clear();
            }
            self.index.insert(hash, number);
        }
    }

    pub fn get(&self, step: usize) -> Taken {
        let number = self.order[step] as usize;
        let Entry { reward, q, action, algorithm_step } = self.entries[number];
        let action = self.settings.get(number).map_or(Move::Index(action.into()), |&setting| Move::Real(setting));
        Taken { state: self.state(step), action, reward: f64::from_bits(reward), q: f32::from_bits(q), algorithm_step }
    }

    pub fn state(&self, step: usize) -> State {
        State::of(self.coordinates_of(self.order[step] as usize))
    }

    fn coordinates_of(&self, entry: usize) -> &[f64] {
        &self.coordinates[entry * self.dimension..][..self.dimension]
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing;

    fn any_number() -> impl Strategy<Value = f64> {
        prop_oneof![8 => Just(0.0), 1 => Just(-0.0), 1 => Just(f64::NAN), 1 => 0.0..1.0]
    }

    proptest! {
        #![proptest_config(testing::cases(100))]
        #[test]
        fn steps_come_back_bit_for_bit(
            numbers in prop::collection::vec((prop::array::uniform7(any_number()), 0_usize..2, any::<bool>()), 0..400),
            dimension in 1_usize..=4,
            is_continuous: bool,
        ) {
            let plain: Vec<_> = numbers.into_iter().map(|([coordinates @ .., setting, reward, q], index, is_greedy)| Taken {
                state: State::of(&coordinates[..dimension]),
                action: if is_continuous { Move::Real(setting) } else { Move::Index(index) },
                reward,
                q: q as f32,
                algorithm_step: is_greedy.into(),
            }).collect();
            let mut steps = Steps::new(dimension, 0);
            plain.iter().for_each(|&taken| steps.push(taken));
            let stored: Vec<_> = (0..steps.len()).map(|step| steps.get(step)).collect();
            prop_assert_eq!(format!("{stored:?}"), format!("{plain:?}"));
        }
    }

    #[test]
    fn a_repeated_step_is_stored_once() {
        let mut steps = Steps::new(1, 1000);
        for step in 0..1000 {
            let state = State::of(&[f64::from(step % 40)]);
            steps.push(Taken { state, action: Move::Index(1), reward: 0.0, q: f32::NAN, algorithm_step: 0 });
        }
        assert_eq!((steps.len(), steps.entries.len()), (1000, 40));
    }
}
