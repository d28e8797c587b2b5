//! Regret: what episodes earned less than the optimum. Every figure of regret is computed here.

/// The regret after each episode, when the best return is `best`.
pub fn cumulative(best: f64, returns: &[f64]) -> impl Iterator<Item = f64> {
    returns.iter().scan(0.0, move |regret, &earned| {
        *regret = after_episode(*regret, best, earned);
        Some(*regret)
    })
}

/// The regret after 0, 1, 2, … episodes.
pub fn curve(best: f64, returns: &[f64]) -> Vec<f64> {
    [0.0].into_iter().chain(cumulative(best, returns)).collect()
}

pub fn total(best: f64, returns: &[f64]) -> f64 {
    cumulative(best, returns).last().unwrap_or(0.0)
}

/// For a caller that takes episodes one at a time.
pub fn after_episode(regret: f64, best: f64, earned: f64) -> f64 {
    regret + (best - earned)
}
