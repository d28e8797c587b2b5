//! In place of a theorem's analysis, once the run has changed or if its agent forgets. No theorem here covers that.

use crate::agent::analysis::{Analysis, Evidence};
use crate::experiment::Experiment;
use crate::support::text::whole;
use crate::theory::{Card, Check, Status};

/// Why the theorem does not apply.
pub struct Lapsed(Vec<(Status, String)>);

impl Lapsed {
    /// `None` if the theorem still applies in this phase.
    pub fn of(experiment: &Experiment, number: usize) -> Option<Self> {
        let phase = experiment.phase(number);
        let episode = whole(experiment.episodes_of(number).start + 1);
        let changed =
            format!("The theorem needs one world and one agent throughout, and this run changed at episode {episode}.");
        let forgets = "The theorem needs an agent that keeps all its experiences, and this one forgets.";
        let told = "The agent is not told of a change. But a metric that knows walls, such as line of sight or the geodesic, follows the new ones, and so does tell it something.";
        let reasons = [
            (number > 0).then_some((Status::NotMet, changed)),
            phase.forget().map(|_| (Status::NotMet, forgets.into())),
            (phase.layout_key() != experiment.layout_key()).then(|| (Status::Unproved, told.into())),
        ];
        Some(Self(reasons.into_iter().flatten().collect())).filter(|lapsed| !lapsed.0.is_empty())
    }
}

impl Analysis for Lapsed {
    fn card(&self, _evidence: &Evidence<'_>) -> Option<Card> {
        let promise = "The theorem **no longer applies**. Regret is still measured, in each episode from the optimum of its own world.";
        let checks = self.0.iter().map(|(status, text)| Check::new(*status, text)).collect();
        Some(Card { promise: promise.into(), checks, ..Card::default() })
    }
}
