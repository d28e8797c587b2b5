//! The built-in agents, one to a file or folder, and the parts that several of them share.

mod arms;
pub(crate) mod explore_or_exploit;
mod latest_outcomes;
mod network;
mod tabular;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod textbook_tests;
pub(crate) mod usual;

kinds! { AgentKind:
    metric_e3,
    ucrl_fa,
    ucrl_realtime,
    ucrl_tabular,
    grid_e3,
    r_max,
    q_learning,
    sarsa,
    dyna_q,
    dqn,
    net_q,
    adaptive_q,
    kernel_ucbvi,
    epsilon_greedy,
    ucb,
    thompson,
    ucbvi,
    psrl,
    lsvi_ucb,
    random,
    replay,
}

use crate::agent::AgentKind;
use crate::param::kinds;
