//! The measurements behind the theorems of the UCRL-FA paper.

use std::any::Any;

use super::Analysis;
use super::novelty::Novelty;
use super::run_so_far::RunSoFar;
use crate::agent::{Layer, Shape, Style};
use crate::cover::Growth;
use crate::display::{Chart, Figure, Ink, Series, Stroke};
use crate::experiment::Experiment;
use crate::optimum::reachable;
use crate::run::History;
use crate::space::Pair;
use crate::support::text::{fixed, short};
use crate::support::work::Anytime;
use crate::theory::Card;
use crate::theory::ucrl_fa::{Guarantee, Method, Observed, Steepness};

/// A net with more points than this in the picture is not drawn.
const MAX_NET_DRAWN: usize = 6000;

const NET: Layer =
    Layer::new("net", "Net", "The ε-net that gives Theorem 3 its best figure so far.", Style::Crosses(Ink::Best));
const STEEPEST: Layer = Layer::new(
    "steepest",
    "Steepest",
    "The two pairs that attain the measured L₁, and the two for L₂.",
    Style::Rings(Ink::Best),
);
pub const LAYERS: &[Layer] = &[NET, STEEPEST];

struct UcrlFaAnalysis {
    guarantee: Guarantee,
    /// For Algorithm 1, the S of its theorem.
    states: Option<Anytime<Option<usize>>>,
    /// These three are for the oracles that Theorem 3 is about.
    steepness: Option<Anytime<Steepness>>,
    growth: Option<Anytime<Growth>>,
    novelty: Option<Novelty>,
}

pub fn of(experiment: &Experiment) -> Option<Box<dyn Analysis>> {
    let guarantee = experiment.guarantee()?;
    let world = experiment.world();
    let horizon = experiment.horizon();
    let has_cones = guarantee.cones().is_some();
    let metric = |meter| experiment.build_metric(meter);
    Some(Box::new(UcrlFaAnalysis {
        states: (guarantee.method == Method::Table).then(|| reachable::count(world.clone(), horizon)),
        steepness: has_cones.then(|| Steepness::start_measuring(world.clone(), horizon, metric)),
        growth: has_cones.then(|| Growth::start_measuring(world.geometry(), metric)),
        novelty: (has_cones && !guarantee.is_noisy && !guarantee.nets.is_empty()).then(|| Novelty::new(experiment)),
        guarantee,
    }))
}

impl Analysis for UcrlFaAnalysis {
    fn inherit(&mut self, earlier: Box<dyn Any>, has_same_horizon: bool) {
        if let (Ok(earlier), true) = (earlier.downcast::<Self>(), has_same_horizon) {
            let Self { steepness, growth, .. } = *earlier;
            self.steepness = self.steepness.take().map(|fresh| steepness.unwrap_or(fresh));
            self.growth = self.growth.take().map(|fresh| growth.unwrap_or(fresh));
        }
    }

    fn advance(&mut self, history: &History) -> bool {
        self.novelty.as_mut().is_some_and(|novelty| novelty.advance(history))
            || self.states.as_mut().is_some_and(Anytime::advance)
            || self.growth.as_mut().is_some_and(Anytime::advance)
            || self.steepness.as_mut().is_some_and(Anytime::advance)
    }

    fn card(&self, run: &RunSoFar<'_>, describe: &dyn Fn(Pair) -> String) -> Option<Card> {
        let episodes = run.timeline.episodes_done();
        let steepness = self.steepness();
        Some(self.guarantee.card(&Observed {
            episodes,
            regret: run.regret_in_words(),
            optimum: run.optimum.lower,
            states: self.states(),
            steepness: self.steepness.as_ref().is_some_and(Anytime::is_done).then_some(&steepness),
            novelty: self.novelty.as_ref().and_then(|novelty| novelty.sums.get(..episodes)),
            dimension: self.dimension(),
            slope: run.fitted_slope(),
            describe,
        }))
    }

    fn add_to_charts(&self, _run: &RunSoFar<'_>, charts: &mut Vec<Chart>) {
        charts.extend(self.net_sizes());
    }

    fn figures(&self) -> Vec<Figure> {
        let slack = self.guarantee.cones().map(|(_, slack)| slack).filter(|&slack| slack > 0.0);
        let help = "How far the spline can be above the nearest oracle.";
        Vec::from_iter(slack.map(|slack| Figure::new("Slack Δ", format!("{} (upper bound)", short(slack)), help)))
    }

    fn regret_bounds(&self, episodes: usize) -> Vec<Series> {
        let guarantee = &self.guarantee;
        let slope = guarantee.slope(&self.steepness());
        let named = |name: &str| format!("{name}{}", if guarantee.applies() { "" } else { ", a guide" });
        let for_ever = named(if guarantee.method == Method::Table { "S A H" } else { "H d" });
        let sharp = slope.zip(self.novelty.as_ref()).map(|(slope, novelty)| {
            let mut sums = vec![0.0];
            for &novelty in novelty.sums.iter().take(episodes) {
                sums.push(sums[sums.len() - 1] + guarantee.sharp_step(slope, novelty));
            }
            Series::new(&named("its sharp step"), Ink::Best, Stroke::Line, sums.into_iter().enumerate())
        });
        let all = [
            guarantee.for_ever(self.states()).map(|bound| Series::level(&for_ever, Ink::Plain, bound)),
            Series::of_bound(&named("Theorem 3"), Ink::Plain, episodes, |done| {
                Some(guarantee.theorem_3(slope?, done)?.0)
            }),
            sharp,
            Series::of_bound("lower bound on the mean", Ink::Reward, episodes, |done| guarantee.lower_bound(done)),
        ];
        all.into_iter().flatten().collect()
    }

    fn regret_slope(&self) -> Option<(&'static str, f64)> {
        self.dimension().map(|dimension| ("d/(d + 1)", dimension / (dimension + 1.0)))
    }

    fn layers(&self) -> Vec<&'static Layer> {
        let has_cones = self.guarantee.cones().is_some();
        let has_net = has_cones && self.guarantee.nets.len() > 1 && !self.guarantee.is_noisy;
        [has_net.then_some(&NET), has_cones.then_some(&STEEPEST)].into_iter().flatten().collect()
    }

    fn show(&self, layer: &Layer, run: &RunSoFar<'_>, shows_pairs: bool) -> Shape {
        if layer.name == NET.name {
            return self.best_net(run, shows_pairs).unwrap_or(Shape::Nothing);
        }
        let Steepness { l1, l2 } = self.steepness();
        let named = [("L₁", l1), ("L₂", l2)].into_iter();
        Shape::NamedPairs(named.filter_map(|(name, steepest)| Some((name.into(), steepest?.pairs))).collect())
    }
}

impl UcrlFaAnalysis {
    fn states(&self) -> Option<usize> {
        *self.states.as_ref()?.latest()
    }

    fn steepness(&self) -> Steepness {
        self.steepness.as_ref().map(|search| search.latest().clone()).unwrap_or_default()
    }

    fn dimension(&self) -> Option<f64> {
        self.growth.as_ref()?.latest().dimension
    }

    /// The net behind Theorem 3's present figure. Points that the picture cannot tell apart are given once.
    fn best_net(&self, run: &RunSoFar<'_>, shows_pairs: bool) -> Option<Shape> {
        let slope = self.guarantee.slope(&self.steepness())?;
        let (_, net) = self.guarantee.theorem_3(slope, run.timeline.episodes_done().max(1))?;
        let world = run.experiment.world();
        if shows_pairs {
            return (net.size <= MAX_NET_DRAWN as f64)
                .then(|| Shape::Pairs(net.pairs(&world.geometry(), world.space())));
        }
        let states = net.states(&world.geometry(), world.space().dimension.min(2));
        (states.len() <= MAX_NET_DRAWN).then_some(Shape::States(states))
    }

    /// `None` where the metric gives nets nothing to grow with.
    fn net_sizes(&self) -> Option<Chart> {
        let growth = self.growth.as_ref()?.latest();
        let label = format!("nets of random pairs: doubling dimension ≈ {}", fixed(growth.dimension?, 2));
        let series = vec![Series::through(&label, Ink::Run, Stroke::Line, growth.nets.clone())];
        Some(Chart::by_radius("nets", "Net size", "ε").showing(series, "estimate, log-log"))
    }
}
