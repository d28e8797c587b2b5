//! Algorithm 1 of the UCRL-FA paper: Algorithm 2 with a table in place of the function approximator.

use super::tabular::{REPEATING, TRYING};
use super::ucrl_fa::params::{TIES, for_every_pair};
use super::ucrl_fa::table::QTable;
use super::ucrl_fa::{self, UcrlFa};
use crate::agent::FORGET;
use crate::agent::diagnosis::{Diagnosis, Ending};
use crate::agent::kind::{AgentKind, needs_finite_actions};
use crate::agent::layer::Layer;
use crate::param::{Settings, States};

pub const KIND: AgentKind = AgentKind::new(
    "ucrl-tabular",
    "UCRL with a table",
    "Assumes the best about every pair that it has not tried. It uses no metric.",
    |settings, context| UcrlFa::boxed(QTable::new(&context), settings, context),
)
.params(&[TIES, FORGET])
.objection(needs_finite_actions)
.needs_unit_rewards()
.episodes(|_, facts| if facts.states == States::Listed { for_every_pair(facts) } else { 1000 })
.capabilities(ucrl_fa::capabilities)
.diagnose(diagnose)
.under_chance(ucrl_fa::under_chance)
.layers(&[Layer::OPTIMISM, Layer::POLICY])
.uses_metric(|_| false)
.steps(&[TRYING, REPEATING])
.listing(ucrl_fa::listing::WITH_TABLE)
.analysis(ucrl_fa::analysis::with_table, &[]);

fn diagnose(_settings: &Settings, ending: &Ending<'_>) -> Diagnosis {
    if ending.facts.states == States::Listed {
        return ending.still_exploring();
    }
    let cause = "A table must try every action in every state, and this world has too many states for that.";
    ending.needs_generalising(cause)
}
