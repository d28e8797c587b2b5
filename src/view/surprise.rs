//! The first move that goes otherwise than it would have before a change.

use crate::space::Pair;
use crate::world::World;
use crate::world::difference::typical_outcome;

/// The sentence for it, if this move is one.
pub(super) fn of_move(pair: Pair, [before, now]: [&dyn World; 2]) -> Option<&'static str> {
    let [was, is] = [before, now].map(|world| typical_outcome(world, pair));
    let here = pair.state.key();
    Some(match (was.next.key(), is.next.key()) {
        (from, to) if from != to && to == here => {
            "**Surprise.** That move used to get through, and now it is blocked. Nobody had told the agent."
        }
        (from, to) if from != to && from == here => {
            "**Surprise.** That move used to be blocked, and now it gets through. Nobody had told the agent."
        }
        (from, to) if from != to => "**Surprise.** That move used to lead somewhere else. Nobody had told the agent.",
        _ if was.key() == is.key() => return None,
        _ if is.reward < was.reward => "**Surprise.** This place used to pay more. Nobody had told the agent.",
        _ => "**Surprise.** This place used to pay less. Nobody had told the agent.",
    })
}
