//! In place of a theorem's analysis, once the run has changed or if its agent forgets. No theorem here covers that.

use std::any::Any;

use super::Analysis;
use super::run_so_far::RunSoFar;
use crate::display::Chart;
use crate::space::Pair;
use crate::support::text::whole;
use crate::theory::{Card, Check, Status};

pub struct Lapsed;

impl Analysis for Lapsed {
    fn inherit(&mut self, _earlier: Box<dyn Any>, _has_same_horizon: bool) {}

    fn card(&self, run: &RunSoFar<'_>, _describe: &dyn Fn(Pair) -> String) -> Option<Card> {
        let episode = run.whole.episodes_of(run.phase).start + 1;
        let has_new_walls = run.experiment.layout_key() != run.whole.layout_key();
        let failures = [
            (run.phase > 0).then(|| {
                format!(
                    "The theorem needs one world and one agent throughout, and this run changed at episode {}.",
                    whole(episode)
                )
            }),
            run.experiment
                .forget()
                .map(|_| "The theorem needs an agent that keeps all its experiences, and this one forgets.".into()),
        ];
        let mut checks: Vec<_> =
            failures.into_iter().flatten().map(|text| Check { status: Status::NotMet, text }).collect();
        let told = "The agent is not told of a change. But a metric that knows walls, such as line of sight or the geodesic, follows the new ones, and so does tell it something.";
        checks.extend(has_new_walls.then(|| Check { status: Status::Unproved, text: told.into() }));
        Some(Card { promise: "The theorem **no longer applies**. Regret is still measured, in each episode from the optimum of its own world.".into(), checks, ..Card::default() })
    }

    fn add_to_charts(&self, _run: &RunSoFar<'_>, _charts: &mut Vec<Chart>) {}
}
