//! Assumption 2 for each oracle, with Q* as the function that the targets come from.

use proptest::prelude::*;
use serde_json::json;

use super::*;
use crate::agents::ucrl_fa::cones::{Cones, Spot};
use crate::agents::ucrl_fa::params::LIPSCHITZ;
use crate::space::{ActionRange, Move};
use crate::space::{Pair, State};
use crate::support::random::{Random, Stream};
use crate::support::work::Meter;
use crate::testing::{self, any_norm, any_smooth_world};
use crate::{Experiment, Run};

const ROUNDING: f64 = 1e-9;

/// Distinct samples and other pairs, each with its Q* at the first step.
struct Data {
    metric_and_features: MetricAndFeatures,
    samples: Vec<(Pair, f64)>,
    others: Vec<(Pair, f64)>,
    cap: f64,
}

impl Data {
    fn draw(experiment: &Experiment, samples: usize) -> Self {
        let values = testing::values(experiment);
        let mut random = Random::new(experiment.seed(), Stream::Measurement);
        let [mut samples, others] = [samples, 80].map(|count| {
            let pairs = testing::pairs(&**experiment.world(), count, &mut random);
            pairs.into_iter().map(|pair| (pair, values.q_value(pair, experiment.horizon()))).collect::<Vec<_>>()
        });
        let mut seen = std::collections::BTreeSet::new();
        samples.retain(|sample| seen.insert(sample.0.key()));
        Self {
            metric_and_features: testing::agent_context(experiment, &Meter::default()).metric_and_features,
            samples,
            others,
            cap: experiment.horizon() as f64,
        }
    }

    /// Adds the samples and fits the oracle. It is first fitted to wrong targets, which must leave no trace.
    fn teach<O: Oracle>(&self, mut oracle: O) -> O {
        let mut targets = Vec::new();
        for &(pair, target) in &self.samples {
            oracle.add(pair);
            targets.push(target);
            let shift = [0.3, 0.2, -0.1][targets.len() % 3];
            oracle.fit(0, &targets.iter().map(|target| target + shift).collect::<Vec<_>>(), self.cap);
        }
        oracle.fit(0, &targets, self.cap);
        oracle
    }

    /// The least Δ for which the fit is Lipschitz, is never below Q*, and is exact at the samples, each within Δ.
    fn shortfalls(&self, oracle: &impl Oracle, lipschitz: f64) -> [f64; 3] {
        let fitted: Vec<_> =
            self.samples.iter().chain(&self.others).map(|&(pair, truth)| (pair, truth, oracle.q(0, pair))).collect();
        let rises = fitted
            .iter()
            .flat_map(|a| fitted.iter().map(|b| a.2 - b.2 - lipschitz * self.metric_and_features.distance(a.0, b.0)));
        let dips = fitted.iter().map(|(_, truth, q)| truth - q);
        let misses = fitted[..self.samples.len()].iter().map(|(_, truth, q)| (truth - q).abs());
        [rises.fold(0.0, f64::max), dips.fold(0.0, f64::max), misses.fold(0.0, f64::max)]
    }
}

proptest! {
    #![proptest_config(testing::cases(100))]
    #[test]
    fn nearest_meets_assumption_2_exactly_and_the_spline_within_its_slack(
        world in any_smooth_world(),
        metric in any_norm(),
        (samples, knots, seed) in (1_usize..60, 2_usize..9, any::<u32>()),
    ) {
        let experiment = testing::under_norm(&world, metric, json!({"seed": seed}));
        let data = Data::draw(&experiment, samples);
        let lipschitz = experiment.agent_settings().number(&LIPSCHITZ);
        let nearest = data.teach(Nearest::new(data.metric_and_features.clone(), lipschitz));
        prop_assert!(data.shortfalls(&nearest, lipschitz).iter().all(|&shortfall| shortfall < ROUNDING));

        let spline = data.teach(Spline::new(data.metric_and_features.clone(), lipschitz, knots).unwrap());
        let [rise, dip, miss] = data.shortfalls(&spline, lipschitz);
        prop_assert!(dip < ROUNDING && rise.max(miss) <= spline.slack() + ROUNDING);
        let mut heights = data.others.iter().map(|&(pair, _)| spline.q(0, pair) - nearest.q(0, pair));
        prop_assert!(heights.all(|above| (-ROUNDING..=spline.slack() + ROUNDING).contains(&above)));
    }

    #[test]
    fn linear_is_optimistic_and_exact_at_its_samples((features, actions, samples, seed) in (2_usize..25, 2..40, 1_usize..60, any::<u32>())) {
        let experiment = testing::experiment(json!({"world": {"kind": "linear", "features": features, "actions": actions}, "seed": seed}));
        let data = Data::draw(&experiment, samples);
        let linear = data.teach(Linear::new(data.metric_and_features.clone()));
        let [_, dip, miss] = data.shortfalls(&linear, 1.0);
        prop_assert!(dip < 1e-7 && miss < 1e-7, "{dip} {miss}");
        prop_assert!(data.others.iter().all(|&(pair, truth)| linear.q(0, pair) == data.cap || (linear.q(0, pair) - truth).abs() < 1e-7));
    }

    #[test]
    fn no_action_is_above_the_maximum_of_the_cones(
        is_round: bool,
        slope in prop_oneof![Just(0.0), 0.1..5.0],
        tips in prop::collection::vec((prop_oneof![0.0..1.0, Just(0.0), Just(0.5)], 0.0..2.0), 1..20),
    ) {
        let action_range = if is_round { ActionRange::COMPASS } else { ActionRange { low: -2.0, high: 2.0, is_round } };
        let cones = Cones { action_range, slope };
        let tips = tips.iter().map(|&(share, value)| Spot { at: action_range.at(share), value }).collect::<Vec<_>>();
        let envelope = |at: f64| tips.iter().map(|&tip| cones.height(tip, at)).fold(f64::INFINITY, f64::min);
        let maximum = cones.maximum(&mut tips.clone());
        let peaks = cones.peaks(&mut tips.clone());
        prop_assert!(peaks.iter().chain([&maximum]).all(|peak| (envelope(peak.at) - peak.value).abs() < ROUNDING));
        prop_assert!(peaks.iter().any(|peak| (peak.value - maximum.value).abs() < ROUNDING));
        prop_assert!(action_range.settings(2000).all(|at| envelope(at) <= maximum.value + ROUNDING));
    }
}

#[test]
fn linear_predicts_doors_that_it_never_opened_and_only_within_the_span() {
    let experiment = testing::experiment(json!({"world": {"kind": "linear"}}));
    let exact = |samples| {
        let data = Data::draw(&experiment, samples);
        let linear = data.teach(Linear::new(data.metric_and_features.clone()));
        data.others.iter().filter(|&&(pair, truth)| (linear.q(0, pair) - truth).abs() < 1e-9).count()
    };
    assert!(exact(3) < 8 && exact(25) == 80);
}

/// One sample on a knot: (target − q)² − δ·q/n is least at q = target + δ/2n.
#[test]
fn the_penalty_lifts_a_sampled_knot_a_little_and_the_others_to_the_cap() {
    let metric_and_features =
        testing::agent_context(&testing::experiment(json!({"world": {"kind": "oil"}})), &Meter::default())
            .metric_and_features;
    let mut oracle = Penalised::new(&metric_and_features, 5, 10.0).unwrap();
    let pair = |x, a| Pair::new(State::of(&[x]), Move::Real(a));
    oracle.add(pair(0.25, 0.5));
    oracle.fit(0, &[2.0], 5.0);
    let found = [pair(0.25, 0.5), pair(0.375, 0.5), pair(1.0, 1.0)].map(|pair| oracle.q(0, pair));
    assert!(found.iter().zip([2.2, 3.6, 5.0]).all(|(q, wanted)| (q - wanted).abs() < ROUNDING), "{found:?}");
}

#[test]
fn an_oracle_that_gives_no_number_stops_the_run_with_a_message() {
    struct Broken;
    impl Oracle for Broken {
        fn add(&mut self, _: Pair) {}
        fn fit(&mut self, _: usize, _: &[f64], _: f64) {}
        fn q(&self, _: usize, _: Pair) -> f64 {
            f64::NAN
        }
    }
    let oil = testing::experiment(json!({"world": {"kind": "oil"}}));
    assert!(Run::with_oracle(&oil, |_| Broken).unwrap().finish().unwrap_err().to_string().contains("Q = NaN"));
    assert!(Run::with_oracle(&oil.with("agent.kind", "\"random\"").unwrap(), |_| Broken).is_err());
}
