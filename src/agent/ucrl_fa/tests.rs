use std::collections::BTreeMap;

use proptest::prelude::*;
use serde_json::json;

use super::*;
use crate::agent::{Question, Wanted};
use crate::metric::PairMetric;
use crate::space::{Bin, State};
use crate::testing::{self, any_metric, any_rows};
use crate::work::Meter;
use crate::{Experiment, Step};

fn experience(step: &Step) -> Experience {
    let state = |coordinates: &[f64]| State([coordinates[0], coordinates[1]]);
    Experience { state: state(&step.state), action: step.action, reward: step.reward, next: state(&step.next) }
}

/// Equation (4) as it is written: every sample against every other, refitted from scratch.
struct PlainOracle<'a> {
    experiment: &'a Experiment,
    metric: PairMetric,
    buffer: Vec<Experience>,
    /// By step and sample.
    targets: Vec<Vec<f64>>,
}

impl<'a> PlainOracle<'a> {
    fn fit(experiment: &'a Experiment, steps: &[Step]) -> Self {
        let latest: BTreeMap<(Bin, usize), _> =
            steps.iter().map(experience).map(|e| ((e.state.key(), e.action), e)).collect();
        let (metric, horizon) = (experiment.build_metric(Meter::default()), experiment.horizon());
        let mut oracle =
            Self { experiment, metric, buffer: latest.into_values().collect(), targets: vec![Vec::new(); horizon] };
        for step in (0..horizon).rev() {
            let later = |next| if step + 1 == horizon { 0.0 } else { oracle.best(step + 1, next) };
            oracle.targets[step] = oracle.buffer.iter().map(|sample| sample.reward + later(sample.next)).collect();
        }
        oracle
    }

    fn best(&self, step: usize, state: State) -> f64 {
        self.q(step, state).into_iter().fold(0.0, f64::max)
    }

    fn q(&self, step: usize, state: State) -> Vec<f64> {
        let (settings, horizon) = (self.experiment.agent_settings(), self.experiment.horizon());
        let cap =
            if settings.choice(&params::CAP) == "remaining" || step + 1 == horizon { horizon - step } else { horizon };
        let distances: Vec<_> =
            self.buffer.iter().map(|sample| self.metric.between_states(state, sample.state, f64::MAX)).collect();
        let q = |action| {
            let tried =
                self.buffer.iter().position(|sample| sample.state.key() == state.key() && sample.action == action);
            if let Some(sample) = tried.filter(|_| settings.is_on(&INTERPOLATE)) {
                return self.targets[step][sample];
            }
            let cones =
                self.buffer.iter().zip(&distances).zip(&self.targets[step]).map(|((sample, distance), target)| {
                    let apart =
                        (distance + self.metric.between_actions(action, sample.action)).min(self.metric.ceiling());
                    target + settings.number(&params::LIPSCHITZ) * apart
                });
            cones.fold(cap as f64, f64::min)
        };
        (0..self.experiment.maze().space.actions()).map(q).collect()
    }
}

proptest! {
    #![proptest_config(testing::cases(120))]
    #[test]
    fn the_incremental_oracle_is_equation_4(
        rows in any_rows(),
        kind in any_metric(),
        weight in prop::option::weighted(0.3, 0.0..2.0),
        distance in prop::option::weighted(0.7, 0.2..5.0),
        lipschitz in 0.2..3.0,
        (interpolate, remaining, first, seed) in any::<(bool, bool, bool, u32)>(),
    ) {
        const HORIZON: usize = 8;
        let mut metric = json!({"kind": kind, "scale": 0.8, "action_weight": weight});
        if kind == "discrete" {
            metric["distance"] = json!(distance);
        }
        let agent = json!({
            "kind": "ucrl-fa", "lipschitz": lipschitz, "interpolate": interpolate,
            "cap": if remaining { "remaining" } else { "horizon" }, "ties": if first { "first" } else { "random" },
        });
        let experiment = testing::experiment(json!({
            "world": {"rows": rows, "goal_radius": 4}, "metric": metric, "agent": agent,
            "horizon": HORIZON, "episodes": 25, "seed": seed,
        }));
        let steps = testing::steps(&experiment);
        let meter = Meter::default();
        let mut pupil = experiment.build_agent(&meter);
        let probes: std::rc::Rc<[State]> = experiment.maze().grid.free_cells().map(|(x, y)| State([x as f64 + 0.5, y as f64 + 0.3])).collect();
        let mut told = 0;
        for done in [0, 1, 7, 24].map(|episodes| episodes * HORIZON) {
            let plain = PlainOracle::fit(&experiment, &steps[..done]);
            for (h, step) in steps[done..][..HORIZON].iter().enumerate() {
                let q = plain.q(h, experience(step).state);
                prop_assert!(q.iter().zip(&step.q).all(|(a, b)| (a - b).abs() < 1e-9), "{q:?} against {step:?}");
                let tied = |action: usize| q.iter().all(|other| q[action] >= other - TIE);
                prop_assert!(tied(step.action) && !(first && (0..step.action).any(tied)));
            }
            // The value map comes from an agent that was told the steps in a few large batches.
            steps[told..done + 3].iter().for_each(|step| pupil.observe(&experience(step), Motive::Trying));
            told = done + 3;
            let now = Moment { state: probes[0], step: 3, time: told };
            let question = Question { now, motive: Motive::Trying, probes: probes.clone(), wanted: Wanted { values: true, reasons_at: Some(experience(&steps[done]).next), ..Wanted::default() } };
            let beliefs = meter.finish(pupil.reveal(&question)).unwrap();
            let (map, q) = (beliefs.values.unwrap(), plain.q(3, experience(&steps[done]).next));
            prop_assert!(beliefs.reasons.len() == 8 && beliefs.reasons.iter().zip(q).all(|(reason, q)| (reason.q - q).abs() < 1e-9));
            prop_assert!(beliefs.reasons.iter().filter_map(|reason| reason.sample).all(|at| plain.buffer.iter().any(|sample| sample.state.key() == at.key())));
            prop_assert!(probes.iter().zip(map.values).all(|(&probe, value)| (plain.best(3, probe) - value).abs() < 1e-9));
        }
    }
}

#[test]
fn tables_past_the_memory_budget_stop_the_run_with_a_message() {
    let world = json!({"rows": ["S.G"], "moves": 64});
    let experiment = testing::experiment(json!({"world": world, "agent": {"kind": "ucrl-fa"}, "horizon": 100_000}));
    assert!(crate::Run::new(&experiment).finish().unwrap_err().to_string().contains("memory budget"));
}

proptest! {
    #![proptest_config(testing::cases(60))]
    #[test]
    fn algorithm_1_is_ucrl_fa_under_the_discrete_metric_and_keeps_theorem_1(
        rows in any_rows(),
        moves in prop::sample::select(vec![4, 8]),
        ties in prop::sample::select(vec!["first", "random"]),
        horizon in 1_usize..9,
        seed: u32,
    ) {
        let with = |agent| testing::experiment(json!({
            "world": {"rows": rows, "moves": moves, "goal_radius": 4}, "metric": {"kind": "discrete"}, "agent": agent,
            "horizon": horizon, "episodes": 500, "seed": seed,
        }));
        let table = with(json!({"kind": "ucrl-tabular", "ties": ties}));
        let general = with(json!({"kind": "ucrl-fa", "ties": ties, "cap": "horizon", "interpolate": false}));
        let actions = |experiment| testing::steps(experiment).iter().map(|step| step.action).collect::<Vec<_>>();
        prop_assert_eq!(actions(&table), actions(&general));

        let (report, steps) = (crate::Run::new(&table).finish().unwrap(), testing::steps(&table));
        let states = crate::optimum::reachable::count(table.maze().clone(), horizon).finish().unwrap();
        let pairs: std::collections::BTreeSet<_> = steps.iter().map(|step| (experience(step).state.key(), step.action)).collect();
        // The proof: only an episode that tries a new pair can lose anything.
        prop_assert!(pairs.len() <= states * moves && report.regret.unwrap() <= pairs.len() as f64 * report.optimum.upper + 1e-6);
        prop_assert!(steps.iter().filter(|step| step.step == 1).all(|first| first.q[first.action] >= report.optimum.upper - 2.0 * TIE));
    }
}
