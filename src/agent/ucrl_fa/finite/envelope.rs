//! For one step and one action: the lower envelope of the cones `target + L₁·d`, at every state.
//!
//! Each block keeps its lowest target and highest value. With a row's smallest bonus to the block,
//! those show that most blocks cannot matter, and they need no triangle inequality.

use crate::agent::ucrl_fa::neighbours::{LANES, Lanes, Row, Slot};

pub const BYTES_PER_BLOCK: usize = 2 * size_of::<Lanes>() + 16;

#[derive(Clone, Default)]
pub struct Envelope {
    /// Infinite where the pair is untried.
    targets: Vec<Lanes>,
    /// Minus infinity where no value is kept.
    values: Vec<Lanes>,
    lowest_target: Vec<f64>,
    highest_value: Vec<f64>,
}

impl Envelope {
    pub fn add_block(&mut self) {
        self.targets.push([f64::INFINITY; LANES]);
        self.values.push([f64::NEG_INFINITY; LANES]);
        self.lowest_target.push(f64::INFINITY);
        self.highest_value.push(f64::NEG_INFINITY);
    }

    pub fn target(&self, slot: Slot) -> f64 {
        self.targets[slot / LANES][slot % LANES]
    }

    pub fn value(&self, slot: Slot) -> f64 {
        self.values[slot / LANES][slot % LANES]
    }

    pub fn lowest_target(&self) -> f64 {
        self.lowest_target.iter().copied().fold(f64::INFINITY, lesser)
    }

    pub fn set_value(&mut self, slot: Slot, value: f64) {
        let block = slot / LANES;
        self.values[block][slot % LANES] = value;
        self.highest_value[block] = highest(&self.values[block]);
    }

    /// The envelope at the state whose row this is, from scratch.
    pub fn evaluate(&self, row: &Row, cap: f64) -> f64 {
        let mut value = cap;
        for (&(block, nearest), bonuses) in row.links.iter().zip(&row.bonuses) {
            if self.lowest_target[block as usize] + nearest < value {
                let targets = &self.targets[block as usize];
                value = lesser(value, lowest(&std::array::from_fn(|lane| targets[lane] + bonuses[lane])));
            }
        }
        value
    }

    /// Moves one cone. The states whose value it lowers go into `lowered`. If it rises, those whose
    /// value it set go into `stale`, to be evaluated again once every cone has moved.
    pub fn retarget(&mut self, slot: Slot, target: f64, row: &Row, lowered: &mut Vec<Slot>, stale: &mut Vec<Slot>) {
        let before = std::mem::replace(&mut self.targets[slot / LANES][slot % LANES], target);
        self.lowest_target[slot / LANES] = lowest(&self.targets[slot / LANES]);
        let lower_tip = lesser(before, target);
        for (&(block, nearest), bonuses) in row.links.iter().zip(&row.bonuses) {
            let block = block as usize;
            if lower_tip + nearest > self.highest_value[block] {
                continue;
            }
            let values = &mut self.values[block];
            if target > before {
                let set_by_it = (0..LANES).filter(|&lane| before + bonuses[lane] == values[lane]);
                stale.extend(set_by_it.map(|lane| block * LANES + lane));
            } else if (0..LANES).fold(false, |any, lane| any | (target + bonuses[lane] < values[lane])) {
                for lane in 0..LANES {
                    if target + bonuses[lane] < values[lane] {
                        values[lane] = target + bonuses[lane];
                        lowered.push(block * LANES + lane);
                    }
                }
                self.highest_value[block] = highest(values);
            }
        }
    }
}

/// Unlike `f64::min`, a plain comparison is one instruction. There are no NaNs here.
fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

fn lowest(lanes: &Lanes) -> f64 {
    let [a, b, c, d] = std::array::from_fn(|lane| lesser(lanes[lane], lanes[lane + LANES / 2]));
    lesser(lesser(a, c), lesser(b, d))
}

fn highest(lanes: &Lanes) -> f64 {
    -lowest(&lanes.map(|value| -value))
}
