//! At one state, Q over a continuous action is the lower envelope of one cone for each sample. This finds its
//! peaks exactly.

use std::f64::consts::{PI, TAU};

use crate::space::ActionRange;

/// An action and a value there, such as a cone's tip or a peak of the envelope.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub at: f64,
    pub value: f64,
}

/// The cones' common shape: each rises by `slope` for every unit of distance between actions.
#[derive(Clone, Copy)]
pub struct Cones {
    pub action_range: ActionRange,
    pub slope: f64,
}

impl Cones {
    pub fn height(self, tip: Spot, at: f64) -> f64 {
        tip.value + self.slope * self.action_range.distance(tip.at, at)
    }

    /// The most that one cone rises above its tip.
    pub fn rise(self) -> f64 {
        self.slope * if self.action_range.is_round { 2.0 } else { 1.0 }
    }

    /// The slope per unit of the action's range. On a circle of headings, this is the slope at the tip, its steepest.
    fn steepness(self) -> f64 {
        if self.action_range.is_round {
            self.slope
        } else {
            self.slope / (self.action_range.high - self.action_range.low)
        }
    }

    /// The highest point between each two neighbouring tips, sorted by action. `tips` must not be empty.
    pub fn peaks(self, tips: &mut Vec<Spot>) -> Vec<Spot> {
        self.drop_hidden(tips);
        let mut peaks: Vec<_> = self.gaps(tips).map(|gap| self.peak(gap, tips)).collect();
        peaks.sort_by(|a, b| a.at.total_cmp(&b.at));
        peaks
    }

    /// The highest of [`Self::peaks`], without working out those that cannot be it.
    pub fn maximum(self, tips: &mut Vec<Spot>) -> Spot {
        self.drop_hidden(tips);
        let mut gaps: Vec<_> = self.gaps(tips).collect();
        let mut maximum = Spot { at: self.action_range.low, value: f64::MIN };
        loop {
            let highest = (0..gaps.len()).max_by(|&a, &b| gaps[a].crossing.value.total_cmp(&gaps[b].crossing.value));
            let Some(gap) = highest.map(|gap| gaps.swap_remove(gap)).filter(|gap| gap.crossing.value > maximum.value)
            else {
                return maximum;
            };
            let peak = self.peak(gap, tips);
            maximum = if peak.value > maximum.value { peak } else { maximum };
        }
    }

    /// Sorts the tips by action. The order among equal actions does not matter, since only the lowest is kept.
    fn sort(self, tips: &mut Vec<Spot>) {
        // Integer keys sort several times as fast. They nearly always give the exact order, which is then checked.
        let ActionRange { low, high, .. } = self.action_range;
        let scale = f64::from(u32::MAX) / (high - low);
        let rough = |tip: &Spot| u64::from(((tip.at - low) * scale) as u32) << 32;
        let mut order: Vec<_> = tips.iter().zip(0..).map(|(tip, place)| rough(tip) | place).collect();
        order.sort_unstable();
        *tips = order.into_iter().map(|key| tips[key as u32 as usize]).collect();
        if !tips.is_sorted_by_key(|tip| tip.at) {
            tips.sort_by(|a, b| a.at.total_cmp(&b.at));
        }
    }

    /// Sorts the tips, and drops those above another cone. By the triangle inequality their whole cones are too.
    fn drop_hidden(self, tips: &mut Vec<Spot>) {
        self.sort(tips);
        let hides = |low: Spot, high: Spot| low.value + self.steepness() * (low.at - high.at).abs() <= high.value;
        let mut kept = 0_usize;
        for index in 0..tips.len() {
            let tip = tips[index];
            if kept == 0 || !hides(tips[kept - 1], tip) {
                while kept > 0 && hides(tip, tips[kept - 1]) {
                    kept -= 1;
                }
                tips[kept] = tip;
                kept += 1;
            }
        }
        tips.truncate(kept);
    }

    fn gaps(self, tips: &[Spot]) -> impl Iterator<Item = Gap> {
        let first = tips[0];
        let last = tips[tips.len() - 1];
        let steepness = self.steepness();
        let between = move |left: Spot, right: Spot| {
            let at = f64::midpoint(left.at, right.at) + (right.value - left.value) / (2.0 * steepness).max(1e-300);
            let value = (left.value + right.value + steepness * (right.at - left.at)) / 2.0;
            Gap { ends: [left.at, right.at], crossing: Spot { at: at.clamp(left.at, right.at), value } }
        };
        let to_the_end = |tip: Spot, at: f64| Gap { ends: [at; 2], crossing: Spot { at, value: self.height(tip, at) } };
        let outer = if self.action_range.is_round {
            [Some(between(last, Spot { at: first.at + TAU, ..first })), None]
        } else {
            [Some(to_the_end(first, self.action_range.low)), Some(to_the_end(last, self.action_range.high))]
        };
        tips.windows(2).map(move |pair| between(pair[0], pair[1])).chain(outer.into_iter().flatten())
    }

    /// The highest point of a gap. On a line the cones are V shapes, so it is their crossing. On a circle the distance
    /// is a chord, so they curve. Their envelope is concave within a gap, and bisection on its slope finds the peak.
    fn peak(self, gap: Gap, tips: &[Spot]) -> Spot {
        if !self.action_range.is_round {
            return gap.crossing;
        }
        let ceiling = gap.crossing.value + 1e-9;
        // A chord is at least 2/π of its arc, which rules out most tips without a sine.
        let is_below = |tip: &Spot, end: f64| {
            let turn = (tip.at - end).abs();
            let arc = turn.min((TAU - turn).abs()).min(2.0 * TAU - turn);
            tip.value + self.slope * 0.63 * arc <= ceiling && self.height(*tip, end) <= ceiling
        };
        let can_matter = |tip: &&Spot| gap.ends.iter().any(|&end| is_below(tip, end));
        // The tips that may be lowest somewhere in the gap, each with its height at the action last tried.
        let mut candidates: Vec<_> = tips.iter().filter(can_matter).map(|&tip| (0.0, tip)).collect();
        let mut lowest = |at: f64, reach: f64| {
            candidates.iter_mut().for_each(|candidate| candidate.0 = self.height(candidate.1, at));
            let heights = candidates.iter().map(|&(height, tip)| (height, tip.at));
            let lowest =
                heights.fold((f64::INFINITY, at), |lowest, next| if next.0 < lowest.0 { next } else { lowest });
            // The others cannot be the lowest within `reach` of here.
            candidates.retain(|candidate| candidate.0 <= lowest.0 + 2.0 * self.slope * reach + 1e-9);
            lowest
        };
        let [mut left, mut right] = gap.ends;
        while right - left > 1e-12 {
            let middle = f64::midpoint(left, right);
            let is_rising = (middle - lowest(middle, middle - left).1).rem_euclid(TAU) < PI;
            *(if is_rising { &mut left } else { &mut right }) = middle;
        }
        Spot { at: left % TAU, value: lowest(left, 0.0).0 }
    }
}

/// The interval between two neighbouring tips. `crossing` is where straight cones would meet, and bounds the envelope.
#[derive(Clone, Copy)]
struct Gap {
    ends: [f64; 2],
    crossing: Spot,
}
