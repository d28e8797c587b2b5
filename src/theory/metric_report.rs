//! Is a metric any good? A coarse one needs a small cover, and takes states for alike whose Q* are not.

use std::sync::Arc;

use serde::Serialize;

use super::measurements::Measurements;
use super::steepness::Steepest;
use super::survey::{Difference, Survey};
use crate::cover::{Growth, Packing};
use crate::display::Precision;
use crate::metric::{PairMetric, TOLERANCE};
use crate::space::{Pair, State};
use crate::support::error::Result;
use crate::support::text::{fixed, short};
use crate::support::work::{Anytime, Meter, SLICE};
use crate::world::{StateGeometry, World};

/// A report keeps this many of the steepest pairs, and this many others from each side of the line.
const STEEPEST_DOTS: usize = 50;
const OTHER_DOTS: usize = 600;

/// How well a metric suits a world. Q* is for rewards that are rescaled to lie from 0 to 1, as L₁ is.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MetricReport {
    /// The metric's name on the page.
    pub metric: String,
    /// The radius of the packing.
    pub radius: f64,
    /// The most states that were found with no two within the radius.
    pub packing: usize,
    /// No packing is larger than this, if a bound is known.
    pub packing_upper: Option<u64>,
    /// Exact, or a lower bound.
    pub packing_is: Precision,
    /// The measured L₁: the largest difference in Q* for each unit of distance. It is infinite, and `null` in JSON, if
    /// states at no distance differ. `None` if Q* is not known.
    pub lipschitz: Option<f64>,
    /// Exact, or a lower bound. `None` if Q* is not known.
    pub lipschitz_is: Option<Precision>,
    /// The L₁ of the line: the agent's own, or else the usual one in this world.
    pub assumed_lipschitz: f64,
    /// The share of the pairs of states whose Q* differ by more than that L₁ allows. `None` if Q* is not known.
    pub wrong_guesses: Option<f64>,
    /// Exact, or an estimate.
    pub wrong_guesses_is: Precision,
    /// The doubling dimension, if nets grow enough to tell.
    pub dimension: Option<f64>,
    /// Always an estimate.
    pub dimension_is: Precision,
    /// The share of the triples tried that break the triangle inequality by more than 10⁻⁹.
    pub triangle_violations: f64,
    /// Exact, or an estimate.
    pub triangle_violations_is: Precision,
    /// How many states were compared, each with every other.
    pub states: usize,
    /// Whether the dots' differences are exact, or lower bounds.
    pub differences_are: Precision,
    /// Some of the pairs at a finite distance, the steepest first.
    pub dots: Vec<Dot>,
}

/// Two states, how far apart they are, and how much their Q* differ.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Dot {
    /// As a trace shows them.
    pub states: [Vec<f64>; 2],
    /// Under the metric.
    pub distance: f64,
    /// The largest over the actions and steps that were compared.
    pub difference: f64,
    /// The steps to go at which it is largest.
    pub steps: usize,
    /// Whether it lies above the line.
    pub is_wrong: bool,
    #[serde(skip)]
    pub(crate) pairs: [Pair; 2],
}

/// What a report needs besides the measurements.
pub struct Terms {
    /// In its own units. The rescaled one has lost a gridworld's walls.
    pub world: Arc<dyn World>,
    pub name: String,
    pub horizon: usize,
    pub radius: f64,
    pub lipschitz: f64,
}

impl MetricReport {
    pub(crate) async fn measure(measurements: &Measurements, terms: Terms, meter: &Meter) -> Result<Self> {
        let (world, metric) = (&terms.world, measurements.metric(meter.clone()));
        let survey = Survey::of(world, terms.horizon, meter).await;
        let mut distances = Vec::new();
        for (place, &state) in survey.states.iter().enumerate() {
            distances.push(metric.row(state, &survey.states[..place], f64::MAX));
            metric.check()?;
            meter.spend(1).await;
        }
        let mut dots = dots(&survey, &distances, &metric, terms.lipschitz, meter).await;
        let pairs = distances.iter().map(Vec::len).sum::<usize>().max(1);
        let wrong_guesses = dots.iter().filter(|dot| dot.is_wrong).count() as f64 / pairs as f64;
        let is_whole = survey.has_every_state && survey.has_every_value;
        let compares_actions = metric.links_actions() || metric.max_distance().is_finite();
        // The theorem's search looks at far closer pairs, and across actions. In a maze it leaves the states of the survey.
        if survey.cases() > 0 && (!survey.has_exact_values || world.grid().is_none()) && (!is_whole || compares_actions)
        {
            let steepest = finish(measurements.steepness(terms.horizon), meter).await.l1;
            dots.extend(steepest.and_then(|steepest| Dot::of_steepest(&steepest, &metric, terms.lipschitz)));
        }
        let dots = some_of(dots, &**world);
        let packing =
            finish(Packing::start_measuring(world.clone(), terms.radius, |meter| measurements.metric(meter)), meter)
                .await
                .unwrap_or_default();
        let broken = broken_triangles(&distances, meter).await;
        let dimension = dimension(world.places(), measurements, meter).await;
        metric.check()?;
        let exact_or = |is_exact: bool, otherwise| if is_exact { Precision::Exact } else { otherwise };
        let has_values = survey.cases() > 0;
        let lipschitz = dots.first().map_or(0.0, Dot::slope);
        let is_steepest = lipschitz.is_infinite() || (is_whole && !compares_actions);
        Ok(Self {
            metric: terms.name,
            radius: terms.radius,
            packing: packing.packing.len(),
            packing_upper: packing.upper,
            packing_is: exact_or(packing.upper == Some(packing.packing.len() as u64), Precision::LowerBound),
            lipschitz: has_values.then_some(lipschitz),
            lipschitz_is: has_values.then(|| exact_or(is_steepest, Precision::LowerBound)),
            assumed_lipschitz: terms.lipschitz,
            wrong_guesses: has_values.then_some(wrong_guesses),
            wrong_guesses_is: exact_or(is_whole, Precision::Estimate),
            dimension,
            dimension_is: Precision::Estimate,
            triangle_violations: broken,
            triangle_violations_is: exact_or(
                survey.has_every_state || (metric.has_triangle_inequality() && broken == 0.0),
                Precision::Estimate,
            ),
            states: survey.states.len(),
            differences_are: exact_or(survey.has_exact_values, Precision::LowerBound),
            dots,
        })
    }

    /// Each figure's name, and its value in words with its precision.
    pub fn figures(&self) -> Vec<[String; 2]> {
        let unknown = || "not known without Q*".to_owned();
        let percent = |share: f64, precision| format!("{}% ({precision})", short(100.0 * share));
        let packing = Packing { packing: vec![Vec::new(); self.packing], upper: self.packing_upper };
        let lipschitz = self.lipschitz.zip(self.lipschitz_is).map_or_else(unknown, |(slope, precision)| {
            format!("{} ({precision})", if slope.is_finite() { short(slope) } else { "∞".into() })
        });
        let dimension = self.dimension.map(|dimension| format!("{} ({})", fixed(dimension, 1), self.dimension_is));
        vec![
            [format!("Packing number at radius {}", short(self.radius)), packing.to_string()],
            [
                format!("Wrong guesses at L₁ = {}", short(self.assumed_lipschitz)),
                self.wrong_guesses.map_or_else(unknown, |share| percent(share, self.wrong_guesses_is)),
            ],
            ["Measured L₁".into(), lipschitz],
            ["Dimension".into(), dimension.unwrap_or_else(|| "no estimate".into())],
            ["Broken triangles".into(), percent(self.triangle_violations, self.triangle_violations_is)],
        ]
    }
}

impl Dot {
    fn new(pairs: [Pair; 2], distance: f64, difference: f64, steps: usize, lipschitz: f64) -> Self {
        let is_wrong = difference > lipschitz * distance + TOLERANCE;
        Self { states: Default::default(), distance, difference, steps, is_wrong, pairs }
    }

    fn of_steepest(
        &Steepest { ratio, pairs, steps, change }: &Steepest,
        metric: &PairMetric,
        line: f64,
    ) -> Option<Self> {
        (ratio > 0.0).then(|| Self::new(pairs, metric.between(pairs[0], pairs[1]), change, steps, line))
    }

    fn slope(&self) -> f64 {
        if self.difference > TOLERANCE { self.difference / self.distance } else { 0.0 }
    }
}

/// One for each two states at a finite distance.
async fn dots(survey: &Survey, distances: &[Vec<f64>], metric: &PairMetric, line: f64, meter: &Meter) -> Vec<Dot> {
    let mut dots = Vec::new();
    for (a, row) in distances.iter().enumerate() {
        for (b, distance) in row.iter().map(|distance| distance.min(metric.max_distance())).enumerate() {
            let Some(Difference { size, action, steps }) =
                distance.is_finite().then(|| survey.difference(a, b)).flatten()
            else {
                continue;
            };
            let pairs = [b, a].map(|state| Pair::new(survey.states[state], action));
            dots.push(Dot::new(pairs, distance, size, steps, line));
        }
        meter.spend(row.len() * (5 + survey.cases() / 4)).await;
    }
    dots
}

/// The steepest, and an even choice of the rest, with their states filled in.
fn some_of(mut dots: Vec<Dot>, world: &dyn World) -> Vec<Dot> {
    dots.sort_by(|a, b| b.slope().total_cmp(&a.slope()).then(b.difference.total_cmp(&a.difference)));
    let (steepest, rest) = dots.split_at(STEEPEST_DOTS.min(dots.len()));
    let sides = rest.chunk_by(|a, b| a.is_wrong == b.is_wrong);
    let chosen = steepest.iter().chain(sides.flat_map(|side| side.iter().step_by(side.len().div_ceil(OTHER_DOTS))));
    let shown = |state: State| world.show(state);
    chosen.map(|dot| Dot { states: dot.pairs.map(|pair| shown(pair.state)), ..dot.clone() }).collect()
}

/// The share of the triples in which one side is longer than the other two together.
async fn broken_triangles(distances: &[Vec<f64>], meter: &Meter) -> f64 {
    let (mut broken, mut tried) = (0, 0);
    for of_a in distances {
        for (&ab, of_b) in of_a.iter().zip(distances) {
            let is_broken = |&(&ac, &bc): &(&f64, &f64)| {
                ab > ac + bc + TOLERANCE || ac > ab + bc + TOLERANCE || bc > ab + ac + TOLERANCE
            };
            broken += of_a.iter().zip(of_b).filter(is_broken).count();
            tried += of_b.len();
        }
        meter.spend(of_a.len() * of_a.len() / 8).await;
    }
    broken as f64 / tried.max(1) as f64
}

async fn dimension(places: StateGeometry, measurements: &Measurements, meter: &Meter) -> Option<f64> {
    let growth = finish(Growth::start_measuring(places.clone(), |meter| measurements.metric(meter)), meter).await;
    match places {
        // A net that holds most of the states has stopped growing.
        StateGeometry::Listed(states) if states.len() < 1600 => growth.dimension_among(4..=states.len() / 4),
        _ => growth.dimension,
    }
}

async fn finish<T: Clone>(mut search: Anytime<T>, meter: &Meter) -> T {
    while search.advance() {
        meter.spend(SLICE).await;
    }
    search.finish()
}
