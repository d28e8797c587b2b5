//! The bounds on regret in the UCRL-FA paper, for one experiment.

mod card;

#[cfg(test)]
mod tests;

use crate::cover::Net;
use crate::theory::{Constants, Steepness};
use crate::world::Smoothness;

pub use card::Observed;

#[derive(Clone, Copy, PartialEq)]
pub enum Method {
    Table,
    Nearest { lipschitz: f64, interpolates: bool },
    Spline { lipschitz: f64, slack: f64 },
    Penalised,
    Network,
    Linear { features: usize },
}

pub struct Guarantee {
    pub method: Method,
    pub horizon: usize,
    /// 0 if they are continuous.
    pub actions: usize,
    pub is_noisy: bool,
    pub has_triangle_inequality: bool,
    pub smoothness: Smoothness,
    pub proved: Option<Constants>,
    pub nets: Vec<Net>,
    /// On the lower-bound tree: its pairs of a leaf and an action, and V*.
    pub tree: Option<(usize, usize)>,
}

impl Guarantee {
    /// The agent's L₁ and the slack Δ, for the oracles that Theorem 3 is about.
    pub fn cones(&self) -> Option<(f64, f64)> {
        match self.method {
            Method::Nearest { lipschitz, .. } => Some((lipschitz, 0.0)),
            Method::Spline { lipschitz, slack } => Some((lipschitz, slack)),
            _ => None,
        }
    }

    /// Whether every hypothesis of the method's theorem is known to hold.
    pub fn applies(&self) -> bool {
        let is_smooth = |lipschitz| self.proved.is_some_and(|proved| at_least(lipschitz, proved.l1));
        !self.is_noisy
            && match self.method {
                Method::Table | Method::Linear { .. } => true,
                Method::Nearest { lipschitz, interpolates } => {
                    is_smooth(lipschitz) && !interpolates && !self.nets.is_empty()
                }
                Method::Spline { lipschitz, .. } => is_smooth(lipschitz),
                Method::Penalised | Method::Network => false,
            }
    }

    /// L = (L₂ + 2)·L₁, with a measured L₂ if none is proved. The paper has L₂ + 1, but its Lemma 6 also
    /// moves the reward. `None` if Theorem 3 has no figure.
    pub fn slope(&self, measured: &Steepness) -> Option<f64> {
        let l2 = self.proved.map(|proved| proved.l2).or(measured.l2.as_ref().map(|steepest| steepest.ratio))?;
        Some((l2 + 2.0) * self.cones()?.0).filter(|slope| slope.is_finite() && !self.is_noisy && !self.nets.is_empty())
    }

    /// What a spline's slack adds to each episode: Δ at the pair itself and Δ in its target, at every step.
    fn slack_per_episode(&self) -> f64 {
        self.cones().map_or(0.0, |(_, slack)| 2.0 * slack * self.horizon as f64)
    }

    /// H·N(ε) + 2εLKH for the best of the nets, and that net.
    pub fn theorem_3(&self, slope: f64, episodes: usize) -> Option<(f64, Net)> {
        let horizon = self.horizon as f64;
        let episodes = episodes as f64;
        let bound = |&net: &Net| {
            (horizon * net.size + (2.0 * net.radius * slope * horizon + self.slack_per_episode()) * episodes, net)
        };
        self.nets.iter().map(bound).min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// The sharp step of its proof: the most that an episode loses, given the sum over its steps of the distance
    /// to the nearest sample of an earlier episode.
    pub fn sharp_step(&self, slope: f64, novelty: f64) -> f64 {
        (slope * novelty + self.slack_per_episode()).min(self.horizon as f64)
    }

    /// S·A·H or H·d, which hold however long the run is. `states` is S, if they have been counted.
    pub fn for_ever(&self, states: Option<usize>) -> Option<f64> {
        let episodes_lost = match self.method {
            Method::Table => states? as f64 * self.actions as f64,
            Method::Linear { features } => features as f64,
            _ => return None,
        };
        Some(episodes_lost * self.horizon as f64)
    }

    /// Theorem 8, over the seeds that place the reward: with n pairs to try, episode k finds it with a
    /// chance of at most k/n, and otherwise loses V*.
    pub fn lower_bound(&self, episodes: usize) -> Option<f64> {
        let (pairs, optimum) = self.tree?;
        let tries = episodes.min(pairs) as f64;
        let pairs = pairs as f64;
        Some(optimum as f64 * (tries - tries * (tries + 1.0) / (2.0 * pairs)))
    }
}

/// Up to rounding.
fn at_least(value: f64, needed: f64) -> bool {
    value >= needed * (1.0 - 1e-6)
}
