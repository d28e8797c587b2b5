//! The theorem's card for each oracle.

use super::{Guarantee, Method, at_least};
use crate::space::Pair;
use crate::support::text::{counted, fixed, rounded, short, whole};
use crate::theory::{Card, Check, Claim, Status, Steepest, Steepness};
use crate::world::Smoothness;

/// What the run and the surveys have shown so far.
pub struct Observed<'a> {
    pub episodes: usize,
    /// The regret, and what kind of figure it is.
    pub regret: String,
    /// V*: what an episode that earns nothing loses.
    pub optimum: f64,
    /// S, if the states have been counted.
    pub states: Option<usize>,
    /// `None` while it is being measured.
    pub steepness: Option<&'a Steepness>,
    /// For each finished episode, the summed distances to earlier samples. `None` until all are measured.
    pub novelty: Option<&'a [f64]>,
    pub dimension: Option<f64>,
    /// Of the regret curve on log-log axes.
    pub slope: Option<f64>,
    pub describe: &'a dyn Fn(Pair) -> String,
}

impl Guarantee {
    pub fn card(&self, observed: &Observed<'_>) -> Card {
        let slope = self.slope(observed.steepness.unwrap_or(&Steepness::default()));
        let mut claims = Vec::from_iter(self.claim_for_ever(observed));
        claims.extend(slope.into_iter().flat_map(|slope| self.claims_of_theorem_3(slope, observed)));
        claims.extend(self.claim_of_growth(observed));
        claims.extend(self.claim_of_tree(observed));
        let checks = self.checks(observed);
        let promise = if self.applies() {
            self.promise(slope, observed)
        } else if checks.iter().any(|check| check.status == Status::NotMet) {
            "**Nothing, for this run:** a hypothesis is not met. Any figures here are only a guide.".into()
        } else {
            "**Nothing certain, for this run:** a hypothesis is not proved. Any figures here are only a guide.".into()
        };
        Card { promise, claims, checks, work: None }
    }

    fn promise(&self, slope: Option<f64>, observed: &Observed<'_>) -> String {
        let episodes = observed.episodes.max(1);
        let Some((bound, _)) = slope.and_then(|slope| self.theorem_3(slope, episodes)) else {
            return match self.method {
                Method::Linear { .. } => "Each feature costs at most one episode, once. Then regret stops.",
                Method::Table => "Each pair costs at most one episode, once. Then regret stops.",
                _ => "Q never falls below Q*.",
            }
            .into();
        };
        let nothing = observed.optimum * episodes as f64;
        let verdict = if bound < nothing {
            "Earning nothing would lose".into()
        } else {
            String::from("That says nothing yet, since earning nothing loses only")
        };
        format!(
            "Q never falls below Q*, and regret after {} is at most **{}**. {verdict} {}.",
            counted(episodes, "episode"),
            rounded(bound),
            rounded(nothing)
        )
    }

    fn at_most(&self, bound: f64) -> String {
        format!("{} {}", if self.applies() { "at most" } else { "as a guide," }, rounded(bound))
    }

    fn claim_for_ever(&self, observed: &Observed<'_>) -> Option<Claim> {
        let horizon = whole(self.horizon);
        let (formula, numbers) = match self.method {
            Method::Table => {
                ("S A H", format!("{} × {} × {horizon}", observed.states.map_or("S".into(), whole), self.actions))
            }
            Method::Linear { features } => ("H d", format!("{horizon} × {features}")),
            _ => return None,
        };
        let bound = self.for_ever(observed.states).map_or("no figure".into(), |bound| self.at_most(bound));
        Some(Claim { name: "Regret, however long it runs", formula, numbers, bound, outcome: observed.regret.clone() })
    }

    fn claims_of_theorem_3(&self, slope: f64, observed: &Observed<'_>) -> Vec<Claim> {
        let episodes = observed.episodes.max(1);
        let (Some((bound, net)), Some((_, slack))) = (self.theorem_3(slope, episodes), self.cones()) else {
            return Vec::new();
        };
        let horizon = whole(self.horizon);
        let episodes = whole(episodes);
        let has_slack = slack > 0.0;
        let of_slack =
            if has_slack { format!(" + 2 × {} × {episodes} × {horizon}", short(slack)) } else { String::new() };
        let size = rounded(net.size);
        let radius = short(net.radius);
        let l = short(slope);
        let theorem = Claim {
            name: "Theorem 3 at its best ε, with L = (L₂ + 2) L₁",
            formula: if has_slack { "H N(ε) + 2 ε L K H + 2 Δ K H" } else { "H N(ε) + 2 ε L K H" },
            numbers: format!("{horizon} × {size} + 2 × {radius} × {l} × {episodes} × {horizon}{of_slack}"),
            bound: self.at_most(bound),
            outcome: observed.regret.clone(),
        };
        let sum = observed.novelty.map(|sums| sums.iter().map(|&novelty| self.sharp_step(slope, novelty)).sum());
        let sharp = Claim {
            name: "The sharp step of its proof, with b the distance to an earlier sample",
            formula: if has_slack {
                "Σ episodes min(H, L Σ steps b + 2 Δ H)"
            } else {
                "Σ episodes min(H, L Σ steps b)"
            },
            numbers: format!("a sum over {}, with L = {l}", counted(observed.episodes, "episode")),
            bound: sum.map_or("measuring…".into(), |sum| self.at_most(sum)),
            outcome: observed.regret.clone(),
        };
        vec![theorem, sharp]
    }

    fn claim_of_growth(&self, observed: &Observed<'_>) -> Option<Claim> {
        let dimension = observed.dimension.filter(|_| matches!(self.method, Method::Nearest { .. }))?;
        Some(Claim {
            name: "Theorem 4: the log-log slope of the bound, in doubling dimension d",
            formula: "d / (d + 1)",
            numbers: format!(
                "{} / {}, with d estimated from net sizes, which runs low",
                fixed(dimension, 2),
                fixed(dimension + 1.0, 2)
            ),
            bound: format!(
                "{}about {}, in the long run",
                if self.applies() { "" } else { "as a guide, " },
                fixed(dimension / (dimension + 1.0), 2)
            ),
            outcome: observed
                .slope
                .map_or("not yet".into(), |slope| format!("{} (fitted to the last nine tenths)", fixed(slope, 2))),
        })
    }

    fn claim_of_tree(&self, observed: &Observed<'_>) -> Option<Claim> {
        let (pairs, optimum) = self.tree?;
        let bound = self.lower_bound(observed.episodes)?;
        Some(Claim {
            name: "Theorem 8: mean regret over seeds of any agent with no sensor, with n leaf-action pairs",
            formula: "V* Σ episodes k max(0, 1 − k/n)",
            numbers: format!(
                "{} × a sum over {}, with n = {}",
                whole(optimum),
                counted(observed.episodes, "episode"),
                whole(pairs)
            ),
            bound: format!("at least {}", fixed(bound.floor(), 0)),
            outcome: format!("{}, one seed", observed.regret),
        })
    }

    fn checks(&self, observed: &Observed<'_>) -> Vec<Check> {
        let mut checks =
            vec![Check::either(!self.is_noisy, "The world is deterministic.", "The world is not deterministic.")];
        match self.method {
            Method::Table => checks.push(match observed.states {
                Some(states) => Check::new(
                    Status::Met,
                    format!("Exactly S = {} states can be acted in within one episode.", whole(states)),
                ),
                None => Check::new(
                    Status::Open,
                    "The states are not counted: that needs exact moves, and stops at 1.5 million.",
                ),
            }),
            Method::Linear { features } => {
                checks.push(Check::new(
                    Status::Met,
                    format!("Rewards and Q-functions are exactly linear in d = {features} features."),
                ));
            }
            Method::Network => checks.push(Check::new(
                Status::NotMet,
                "A network need not stay above Q*, as Assumption 2 asks. The Optimism layer shows where it does not.",
            )),
            Method::Penalised => checks
                .push(Check::new(Status::NotMet, "Penalised least squares is not guaranteed optimistic or Lipschitz.")),
            Method::Spline { slack, .. } => {
                checks.push(Check::new(
                    Status::Met,
                    format!("The spline is above the nearest oracle, by at most Δ = {}.", short(slack)),
                ));
            }
            Method::Nearest { interpolates, .. } => checks.push(Check::either(
                !interpolates,
                "The oracle is the paper's own.",
                "“Trust tried moves” is our addition, which the proof does not cover.",
            )),
        }
        if let Some((lipschitz, _)) = self.cones() {
            checks.push(Check::either(
                self.has_triangle_inequality,
                "The metric has the triangle inequality.",
                "Line of sight lacks the triangle inequality.",
            ));
            checks.extend(self.checks_of_smoothness(lipschitz, observed));
        }
        checks
    }

    fn checks_of_smoothness(&self, lipschitz: f64, observed: &Observed<'_>) -> Vec<Check> {
        let mut checks = Vec::new();
        match (self.proved, self.smoothness) {
            (None, Smoothness::Broken { why, .. }) => checks.push(Check::new(Status::NotMet, why)),
            (Some(_), _) if self.nets.is_empty() => {
                checks.push(Check::new(Status::NotMet, "Under this metric there is no finite net."))
            }
            _ => {}
        }
        let (l1, l2) = observed.steepness.map_or((&None, &None), |measured| (&measured.l1, &measured.l2));
        let measured = |steepest: &Steepest| {
            let [a, b] = steepest.pairs.map(observed.describe);
            let other = if a == b { "a pair too near it to print apart".into() } else { b };
            format!("**{}**, between {a} and {other}", short(steepest.ratio))
        };
        let mut of_q = match self.proved {
            Some(proved) if proved.l1 == 0.0 => "Different pairs are infinitely far apart, so any L₁ will do.".into(),
            Some(proved) => {
                format!("L₁ = {} is proved to be enough, and the agent has {}.", short(proved.l1), short(lipschitz))
            }
            None => format!("No L₁ is proved to be enough, and the agent has {}.", short(lipschitz)),
        };
        if let Some(steepest) = l1 {
            of_q += &format!(
                " With {} to go, Q* has a slope of at least {}.",
                counted(steepest.steps, "step"),
                measured(steepest)
            );
        }
        let status = match self.proved {
            Some(proved) if at_least(lipschitz, proved.l1) => Status::Met,
            _ if l1.as_ref().is_some_and(|steepest| !at_least(lipschitz, steepest.ratio)) => Status::NotMet,
            _ => Status::Unproved,
        };
        checks.push(Check::new(status, of_q));
        if let Some(steepest) = l2 {
            let stretch = format!("A move stretches a distance by at least {}.", measured(steepest));
            checks.push(match self.proved {
                Some(proved) => {
                    Check::new(Status::Met, format!("L₂ = {} is proved to be enough. {stretch}", short(proved.l2)))
                }
                None => {
                    let status = if steepest.ratio.is_finite() { Status::Unproved } else { Status::NotMet };
                    Check::new(status, format!("No L₂ is proved to be enough. {stretch}"))
                }
            });
        }
        checks.extend(observed.steepness.is_none().then(|| Check::new(Status::Open, "Measuring L₁ and L₂…")));
        checks
    }
}
