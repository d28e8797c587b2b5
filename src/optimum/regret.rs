//! Regret: what episodes earned less than the optimum. Every figure of regret is computed here.

/// The best return of each episode, from which its regret is measured.
#[derive(Clone)]
pub struct Baseline {
    pub first: f64,
    /// For each change, the episodes before it and the best return from then on.
    pub later: Vec<(usize, f64)>,
}

impl From<f64> for Baseline {
    fn from(first: f64) -> Self {
        Self { first, later: Vec::new() }
    }
}

impl Baseline {
    /// Over the first so many episodes.
    pub fn sum(&self, episodes: usize) -> f64 {
        let starts = [(0, self.first)].into_iter().chain(self.later.iter().copied());
        let ends = self.later.iter().map(|change| change.0).chain([episodes]);
        starts.zip(ends).map(|((start, best), end)| best * end.min(episodes).saturating_sub(start) as f64).sum()
    }

    /// Expected returns cannot beat the optimum, but rounding can make them seem to.
    pub fn capping(&self, expected_returns: &[f64]) -> Vec<f64> {
        expected_returns.iter().enumerate().map(|(episode, earned)| earned.min(self.at(episode))).collect()
    }

    /// Episodes count from 0.
    pub fn at(&self, episode: usize) -> f64 {
        self.later.iter().rfind(|change| change.0 <= episode).map_or(self.first, |change| change.1)
    }
}

/// The regret after each episode.
pub fn cumulative(best: impl Into<Baseline>, returns: &[f64]) -> impl Iterator<Item = f64> {
    let best = best.into();
    returns.iter().enumerate().scan(0.0, move |regret, (episode, &earned)| {
        *regret = after_episode(*regret, best.at(episode), earned);
        Some(*regret)
    })
}

/// The regret after 0, 1, 2, … episodes.
pub fn curve(best: impl Into<Baseline>, returns: &[f64]) -> Vec<f64> {
    [0.0].into_iter().chain(cumulative(best, returns)).collect()
}

pub fn total(best: impl Into<Baseline>, returns: &[f64]) -> f64 {
    cumulative(best, returns).last().unwrap_or(0.0)
}

/// For a caller that takes episodes one at a time.
pub fn after_episode(regret: f64, best: f64, earned: f64) -> f64 {
    regret + (best - earned)
}
