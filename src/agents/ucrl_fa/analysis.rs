//! The measurements behind the theorems of the UCRL-FA paper.

use std::rc::Rc;
use std::sync::Arc;

use super::guarantee::{Guarantee, Method, Observed};
use super::novelty::Novelty;
use super::params;
use crate::agent::analysis::{Analysis, Evidence};
use crate::agent::{Layer, MetricAndFeatures, Problem, Shape, Style, Trajectory};
use crate::cover::{Growth, Net, Packing};
use crate::display::{Chart, Figure, Ink, Series, Stroke, Timeline};
use crate::optimum::reachable;
use crate::support::text::{fixed, short};
use crate::support::work::{Anytime, Meter};
use crate::theory::{Card, Constants, Steepness};
use crate::world::{World, tree};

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
    world: Arc<dyn World>,
    guarantee: Guarantee,
    /// For Algorithm 1, the S of its theorem.
    states: Option<Anytime<Option<usize>>>,
    /// These three are for the oracles that Theorem 3 is about.
    steepness: Option<Anytime<Steepness>>,
    growth: Option<Anytime<Growth>>,
    novelty: Option<Novelty>,
}

pub fn with_table(problem: &Problem<'_>) -> Box<dyn Analysis> {
    of_method(problem, Method::Table)
}

pub fn with_oracle(problem: &Problem<'_>) -> Box<dyn Analysis> {
    of_method(problem, oracles_method(problem))
}

fn of_method(problem: &Problem<'_>, method: Method) -> Box<dyn Analysis> {
    let &Problem { measurements, horizon, .. } = problem;
    let guarantee = guarantee(problem, method);
    let has_cones = guarantee.cones().is_some();
    Box::new(UcrlFaAnalysis {
        world: measurements.world.clone(),
        states: (method == Method::Table).then(|| reachable::count(measurements.world.clone(), horizon)),
        steepness: has_cones.then(|| measurements.steepness(horizon)),
        growth: has_cones.then(|| measurements.growth()),
        novelty: (has_cones && !guarantee.is_noisy && !guarantee.nets.is_empty()).then(|| Novelty::new(problem)),
        guarantee,
    })
}

pub(super) fn oracles_method(&Problem { settings, features, measurements, .. }: &Problem<'_>) -> Method {
    if settings.is(&params::ORACLE, "linear") {
        return Method::Linear { features };
    }
    if settings.is(&params::ORACLE, "network") {
        return Method::Network;
    }
    if settings.is(&params::FIT, "penalised") {
        return Method::Penalised;
    }
    let lipschitz = settings.number(&params::LIPSCHITZ);
    if !settings.is(&params::FIT, "above") {
        return Method::Nearest { lipschitz, interpolates: settings.is_on(&params::INTERPOLATE) };
    }
    let metric = MetricAndFeatures::new(Rc::new(measurements.metric(Meter::default())), measurements.world.clone());
    Method::Spline { lipschitz, slack: params::spline(settings, metric).expect("checked with the experiment").slack() }
}

/// The problem in the symbols of the paper's theorems.
pub(super) fn guarantee(problem: &Problem<'_>, method: Method) -> Guarantee {
    let &Problem { measurements, horizon, actions, .. } = problem;
    let world = &*measurements.world;
    let metric = measurements.metric(Meter::default());
    Guarantee {
        method,
        horizon,
        actions,
        is_noisy: world.is_noisy(),
        has_triangle_inequality: metric.has_triangle_inequality(),
        smoothness: world.smoothness(),
        proved: Constants::proved(world, &metric, horizon),
        nets: Net::family(&world.geometry(), &metric),
        tree: problem.world_settings.count(&tree::DEPTH).map(|depth| (actions << depth, horizon.saturating_sub(depth))),
    }
}

impl Analysis for UcrlFaAnalysis {
    fn advance(&mut self, steps: &dyn Trajectory) -> bool {
        self.novelty.as_mut().is_some_and(|novelty| novelty.advance(steps))
            || self.states.as_mut().is_some_and(Anytime::advance)
            || self.growth.as_mut().is_some_and(Anytime::advance)
            || self.steepness.as_mut().is_some_and(Anytime::advance)
    }

    fn card(&self, evidence: &Evidence<'_>) -> Option<Card> {
        let episodes = evidence.progress.timeline.episodes_done();
        let steepness = self.steepness();
        Some(self.guarantee.card(&Observed {
            episodes,
            regret: evidence.regret.clone(),
            optimum: evidence.optimum.lower,
            states: self.states(),
            steepness: self.steepness.as_ref().is_some_and(Anytime::is_done).then_some(&steepness),
            novelty: self.novelty.as_ref().and_then(|novelty| novelty.sums.get(..episodes)),
            dimension: self.dimension(),
            slope: evidence.regret_slope,
            describe: evidence.describe,
        }))
    }

    fn add_to_charts(&self, _packing: Option<&Packing>, charts: &mut Vec<Chart>) {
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

    fn show(&self, layer: &Layer, timeline: &Timeline, shows_pairs: bool) -> Shape {
        if layer.name == NET.name {
            return self.best_net(timeline, shows_pairs).unwrap_or(Shape::Nothing);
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
    fn best_net(&self, timeline: &Timeline, shows_pairs: bool) -> Option<Shape> {
        let slope = self.guarantee.slope(&self.steepness())?;
        let (_, net) = self.guarantee.theorem_3(slope, timeline.episodes_done().max(1))?;
        let world = &self.world;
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
