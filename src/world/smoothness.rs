//! What is known of how fast a world's values and moves change.

/// Whether Assumption 1 of the UCRL-FA paper is known to hold under a norm.
#[derive(Clone, Copy)]
pub enum Smoothness {
    /// It holds, with these slopes.
    Proved(Slopes),
    /// It jumps. Says where, and gives an L₁ with which UCRL-FA works all the same.
    Broken {
        /// A sentence for the theorem's card.
        why: &'static str,
        /// The default L₁.
        usual: f64,
    },
    /// It is smooth, but no L₁ that can be proved is of any use.
    Unproved {
        /// The default L₁.
        usual: f64,
    },
}

/// The most that Q* and the next state change, for each unit of straight distance between states, and
/// between actions.
#[derive(Clone, Copy)]
pub struct Slopes {
    /// The slope of Q* over states.
    pub q_by_state: f64,
    /// The slope of Q* over actions.
    pub q_by_action: f64,
    /// The slope of the next state over states.
    pub next_by_state: f64,
    /// The slope of the next state over actions.
    pub next_by_action: f64,
}

impl Smoothness {
    /// For a world whose states are only names.
    pub const LISTED: Self = Self::Broken { why: "Its states are not points of a space.", usual: 1.0 };
}
