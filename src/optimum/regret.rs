//! Regret: what episodes earned less than the optimum.

/// The best return of each episode, from which its regret is measured.
#[derive(Clone, Debug)]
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

    /// Each episode's regret.
    pub fn shortfalls(&self, returns: &[f64]) -> impl Iterator<Item = f64> {
        returns.iter().enumerate().map(|(episode, earned)| self.at(episode) - earned)
    }

    /// Episodes count from 0.
    pub fn at(&self, episode: usize) -> f64 {
        self.later.iter().rfind(|change| change.0 <= episode).map_or(self.first, |change| change.1)
    }
}

/// The regret after 0, 1, 2, … episodes.
pub fn curve(best: impl Into<Baseline>, returns: &[f64]) -> Vec<f64> {
    [0.0].into_iter().chain(running_sums(best.into().shortfalls(returns))).collect()
}

pub fn running_sums(terms: impl Iterator<Item = f64>) -> impl Iterator<Item = f64> {
    terms.scan(0.0, |sum, term| {
        *sum += term;
        Some(*sum)
    })
}
