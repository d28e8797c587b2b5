//! Why UCRL-FA ended with nothing, or is slow.

use super::params::{FIT, LIPSCHITZ, ORACLE};
use crate::agent::diagnosis::{Diagnosis, Ending, Offer};
use crate::param::{Facts, Settings, States};

pub fn diagnose(settings: &Settings, ending: &Ending<'_>) -> Diagnosis {
    if let Some(diagnosis) = ending.misleading_metric() {
        return diagnosis;
    }
    if settings.is(&ORACLE, "network") {
        let cause =
            "A network spreads low values to pairs that it has not tried, and then nothing draws the agent there.";
        return Diagnosis::new(cause, Offer::new("agent.oracle", "nearest", "Use the nearest neighbour"));
    }
    let Some(lipschitz) = settings.optional(&LIPSCHITZ) else {
        if settings.is(&FIT, "penalised") {
            let cause = "The penalised fit can put Q below the truth, and then the agent never tries the better moves.";
            return Diagnosis::new(cause, Offer::new("agent.fit", "above", "Fit from above"));
        }
        return ending.still_exploring();
    };
    let usual = ending.facts.lipschitz;
    if !ending.is_still_exploring || lipschitz < usual / 2.0 {
        let cause = "L₁ is so small that Q fell below the truth, so nothing draws the agent to the places that it has not seen.";
        return Diagnosis::new(cause, Offer::number(&LIPSCHITZ, usual.max(2.0 * lipschitz)));
    }
    if lipschitz > 2.0 * usual {
        let cause = "L₁ is so large that a sample says little about its neighbours, and the agent was still exploring.";
        return Diagnosis::new(cause, Offer::number(&LIPSCHITZ, usual));
    }
    ending.still_exploring()
}

pub fn under_chance(_settings: &Settings, _facts: &Facts<'_>) -> Option<Diagnosis> {
    Some(Diagnosis::by_nature(
        "This agent assumes that a move always has the same outcome. It keeps only the latest, so it cannot learn an average.",
    ))
}

pub fn quicker(settings: &Settings, facts: &Facts<'_>) -> Option<Offer> {
    // With continuous headings no state is visited twice, so the buffer grows at every step.
    if facts.states == States::Maze && facts.is_continuous() {
        return Some(Offer::new("world.moves", 8, "Use 8 directions"));
    }
    settings.is(&ORACLE, "nearest").then(|| Offer::new("agent.kind", "ucrl-realtime", "Use real-time UCRL"))
}
