//! Forgetting. An agent needs no code for it: before each episode the run builds it anew, from the episodes that it keeps.

use crate::param::Param;

/// List this among a kind's parameters, and its agents can forget.
pub const FORGET: Param = Param::whole("forget", "Episodes remembered", 0, 1_000_000, 0)
    .slider(0.0, 100.0, 1.0)
    .unwritten_while_off()
    .help("It forgets whatever is older than this many episodes. 0 is for ever.");
