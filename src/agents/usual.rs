//! The agent that suits a world, for an experiment that names none, and for advice.

use super::{kernel_ucbvi, metric_e3, r_max, ucb, ucbvi, ucrl_fa};
use crate::agent::AgentKind;
use crate::agent::diagnosis::Offer;
use crate::param::{Facts, States};

/// The kind whose settings a document gives, if it gives some and no `kind`.
pub fn implied(facts: &Facts<'_>) -> &'static AgentKind {
    match facts.states {
        States::Maze if !facts.is_continuous() => &metric_e3::KIND,
        States::Listed if facts.is_tabular && facts.has_one_state() => &ucb::KIND,
        States::Listed if facts.is_tabular => &ucbvi::KIND,
        _ => &ucrl_fa::KIND,
    }
}

/// One that can learn this world. UCRL-FA gives way where there is chance.
pub fn suited(facts: &Facts<'_>) -> &'static AgentKind {
    let implied = implied(facts);
    match facts.states {
        _ if implied.about.name != ucrl_fa::KIND.about.name || !facts.noisy => implied,
        States::Listed if facts.has_one_state() => &ucb::KIND,
        States::Listed => &r_max::KIND,
        _ => &kernel_ucbvi::KIND,
    }
}

pub fn offer(facts: &Facts<'_>) -> Offer {
    let about = suited(facts).about;
    Offer::new("agent.kind", about.name, &format!("Use {}", about.label))
}
