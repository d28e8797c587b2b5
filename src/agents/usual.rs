//! The agent that suits a world, for an experiment that names none, and for advice.

use super::{dyna_q, epsilon_greedy, kernel_ucbvi, metric_e3, q_learning, r_max, sarsa, ucb, ucbvi, ucrl_fa};
use crate::agent::AgentKind;
use crate::agent::diagnosis::Offer;
use crate::param::{Facts, States};

/// The kind whose settings a document gives, if it gives some and no `kind`.
pub fn implied(facts: &Facts<'_>) -> &'static AgentKind {
    specialist(facts).unwrap_or(&ucrl_fa::KIND)
}

/// The agent that was made for this kind of world, if one was.
fn specialist(facts: &Facts<'_>) -> Option<&'static AgentKind> {
    match facts.states {
        States::Maze if !facts.is_continuous() => Some(&metric_e3::KIND),
        States::Listed if facts.is_episodic_table() => Some(&q_learning::KIND),
        States::Listed if facts.is_tabular && facts.has_one_state() => Some(&ucb::KIND),
        States::Listed if facts.is_tabular => Some(&ucbvi::KIND),
        _ => None,
    }
}

/// One that can learn this world. UCRL-FA gives way where there is chance.
pub fn suited(facts: &Facts<'_>) -> &'static AgentKind {
    specialist(facts).unwrap_or(match facts.states {
        States::Listed if facts.has_one_state() && (facts.noisy || !facts.has_bounded_rewards()) => &ucb::KIND,
        // Those below need bounds on the rewards.
        States::Listed if !facts.has_bounded_rewards() => &dyna_q::KIND,
        _ if !facts.noisy => &ucrl_fa::KIND,
        States::Listed => &r_max::KIND,
        _ => &kernel_ucbvi::KIND,
    })
}

/// Those that a new study tries first, beside the user's own.
pub fn rivals(facts: &Facts<'_>) -> [&'static AgentKind; 2] {
    match facts.states {
        _ if facts.is_episodic_table() => [&q_learning::KIND, &sarsa::KIND],
        _ if facts.deviation.is_some() => [&epsilon_greedy::KIND, &ucb::KIND],
        _ => [&ucrl_fa::KIND, &kernel_ucbvi::KIND],
    }
}

pub fn offer(facts: &Facts<'_>) -> Offer {
    let about = suited(facts).about;
    Offer::new("agent.kind", about.name, &format!("Use {}", about.label))
}
