//! Algorithm 2 of the UCRL-FA paper, by its line numbers. Here the steps h of an episode count from 0 to H − 1.
//!
//! Line 2: the buffer B is empty, and Q_h is at its cap everywhere. The paper's cap is H. Ours is by default the steps
//! that are left: see `Cap` in `learner.rs`.
//! Lines 3 to 8: `Run::step_unless_interrupted` in `src/run/` loops over episodes and steps. At each it asks
//! `UcrlFa::act` in `mod.rs`, which calls [`greedy_action`], and then tells the agent f(s, a) and r(s, a).
//! Lines 9 to 12: [`learn`], which `UcrlFa::act` calls before the first action of the next episode.

use super::learner::Learner;
use crate::space::{Experience, Move, State};
use crate::support::error::Result;
use crate::support::random::Random;

/// Actions within this of the best Q are tied.
pub const TIE: f64 = 1e-5;

/// Line 6: play a = argmax_a Q_h(s, a). Ties go to a random action, or with no `random` to the first.
pub fn greedy_action(q_values: &[(Move, f64)], random: Option<&mut Random>) -> (Move, f64) {
    let best = q_values.iter().map(|&(_, q)| q).fold(f64::MIN, f64::max);
    let tied: Vec<_> = q_values.iter().filter(|&&(_, q)| q >= best - TIE).collect();
    *tied[random.map_or(0, |random| random.below(tied.len()))]
}

/// Lines 9 to 12.
pub async fn learn(q: &mut dyn Learner, episode: &[Experience], horizon: usize) -> Result<()> {
    // Line 9: B ← B ∪ { (s, a, f(s, a), r(s, a)) }, for each step of the episode.
    q.add(episode).await?;
    // Lines 10 to 12: from the last step back, Q_h ← FuncApprox({ (s, a), target } for each (s, a) in B).
    for h in (0..horizon).rev() {
        q.refit(h).await?;
    }
    Ok(())
}

/// What Q_h is fitted to at one sample. `best_q(h, s)` is sup_a Q_h(s, a).
pub fn target(
    sample: &Experience,
    h: usize,
    horizon: usize,
    best_q: impl FnOnce(usize, State) -> Result<f64>,
) -> Result<f64> {
    if h + 1 == horizon {
        // Line 11: at the last step, r(s, a). The paper calls the function that is fitted to these r̂.
        Ok(sample.reward)
    } else {
        // Line 12: before that, r(s, a) + sup_a' Q_{h+1}(f(s, a), a').
        Ok(sample.reward + best_q(h + 1, sample.next)?)
    }
}

/// FuncApprox by nearest neighbours, equation (3). With the targets above, it is equation (4):
///
/// Q_h(s, a) = min( cap, min over (s', a') in B of  target(s', a') + L₁ · dist[(s, a), (s', a')] )
///
/// `samples` gives each sample's target, and its distance from (s, a). We depart from the paper in two ways. The paper
/// caps only the last step, and we cap every step. And with `interpolate`, the default in a maze, Q at a sample is that
/// sample's own target. docs/ucrl-fa.md gives the reasons.
pub fn nearest_neighbour(samples: impl Iterator<Item = (f64, f64)>, l1: f64, cap: f64) -> f64 {
    samples.map(|(target, distance)| target + l1 * distance).fold(cap, f64::min)
}

// `refitted.rs` calls `target` as it stands, with any FuncApprox from `oracle/`. A default run takes a faster way to
// the same numbers, which recomputes only the targets that changed: `retarget` in `finite/mod.rs`, or `continuous.rs`
// for continuous actions. The tests compare both with the two functions above.
