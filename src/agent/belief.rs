//! What an agent believes a pair to be worth: an interval or a posterior, and the value that it acts on.

/// An agent's answer for the chart of its beliefs.
#[derive(Default)]
pub struct Beliefs {
    /// One for each pair that was asked about.
    pub each: Vec<Belief>,
    /// How many steps' rewards a value is of. For the mean of an arm it is 1. With 0, no true value is set beside it.
    pub steps: usize,
    /// Whether the figures are exact or estimates.
    pub status: String,
}

/// What an agent believes of one pair.
pub struct Belief {
    /// How often it has been tried.
    pub visits: usize,
    /// The value by which the agent chooses: the top of the interval, or the draw from the posterior.
    pub value: f64,
    /// How unsure the agent is.
    pub spread: Spread,
}

/// How unsure an agent is of one value.
#[non_exhaustive]
pub enum Spread {
    /// It keeps an estimate alone.
    None,
    /// From `lower` up to the value.
    Interval {
        /// The bottom of the interval.
        lower: f64,
        /// What the samples alone suggest.
        estimate: f64,
    },
    /// Rising values, each with its density. Only the ratios of the densities matter.
    Posterior(Vec<[f64; 2]>),
}

impl Spread {
    /// A posterior that is traced from `low` to `high`.
    pub fn of_density([low, high]: [f64; 2], density: impl Fn(f64) -> f64) -> Self {
        const POINTS: u32 = 40;
        let values = (0..POINTS).map(|place| low + (high - low) * (f64::from(place) + 0.5) / f64::from(POINTS));
        Self::Posterior(values.map(|value| [value, density(value)]).collect())
    }

    /// A posterior that is known only through draws from it. They are smoothed over an eighth of their range.
    pub fn of_draws(draws: &[f64]) -> Self {
        let low = draws.iter().copied().fold(f64::MAX, f64::min);
        let high = draws.iter().copied().fold(f64::MIN, f64::max);
        let width = ((high - low) / 8.0).max(f64::MIN_POSITIVE);
        let weight = |gap: f64| (1.0 - gap * gap).max(0.0);
        Self::of_density([low, high], |value| draws.iter().map(|draw| weight((value - draw) / width)).sum())
    }
}
