//! What defaults and objections may know of the rest of an experiment.

/// What a world's states are like.
#[derive(Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum States {
    /// Points among walls.
    Maze,
    /// Points of the unit cube, of up to four axes.
    Cube,
    /// Points with more than four axes.
    Wide,
    /// A cube that the agent sees only through an embedding.
    Embedded,
    /// Finitely many, with nothing between them.
    Listed,
}

/// What a derived default or an objection may know of the rest of an experiment.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Facts<'a> {
    /// What the states are like.
    pub states: States,
    /// The number of a state's axes.
    pub dimension: usize,
    /// The open ground, in cubes one move wide.
    pub area: f64,
    /// The length of an ordinary move.
    pub stride: f64,
    /// In a maze, how far from a goal it still pays.
    pub goal_radius: Option<f64>,
    /// The number of actions, or 0 if they are continuous.
    pub actions: usize,
    /// Whether moves or rewards depend on chance.
    pub noisy: bool,
    /// In a maze, the chance that a move turns aside.
    pub slip: f64,
    /// Whether it has walls that a metric can take account of, as a maze and a gridworld do.
    pub has_walls: bool,
    /// After each step the episode goes on with this chance. It is 1 unless the world has a discount.
    pub discount: f64,
    /// The standard deviation of a reward, if rewards are normal.
    pub deviation: Option<f64>,
    /// In a table with terminal states: the most that a step pays if it ends nothing.
    pub(crate) most_on_the_way: Option<f64>,
    /// The number of listed states that are terminal.
    pub(crate) terminal_states: usize,
    /// The least and the most that a step can pay, in the world's own units.
    pub reward_range: [f64; 2],
    /// Whether Q is linear in features that the world gives.
    pub has_features: bool,
    /// Whether the world lists its states, and the chances of what each action does.
    pub is_tabular: bool,
    /// The steps in an episode. Lazy, since it may search the world.
    pub horizon: &'a dyn Fn() -> usize,
    /// Whether the metric is a norm. This and the next two are known once the metric is.
    pub has_norm: bool,
    /// Whether different actions are a finite distance apart.
    pub links_actions: bool,
    /// The usual L₁ for this world and metric.
    pub lipschitz: f64,
    /// The agent's usual number of episodes, which is known once the agent is.
    pub episodes: usize,
}

impl Facts<'_> {
    /// For the world's own section, which is read before any fact is known.
    pub(crate) const NONE: Facts<'static> = Facts {
        states: States::Maze,
        dimension: 2,
        area: 0.0,
        stride: 1.0,
        goal_radius: None,
        actions: 1,
        noisy: false,
        slip: 0.0,
        has_walls: true,
        discount: 1.0,
        deviation: None,
        most_on_the_way: None,
        terminal_states: 0,
        reward_range: [0.0, 1.0],
        has_features: false,
        is_tabular: false,
        horizon: &|| 1,
        has_norm: false,
        links_actions: false,
        lipschitz: 1.0,
        episodes: 1,
    };

    /// Whether the action is any number in a range.
    pub fn is_continuous(&self) -> bool {
        self.actions == 0
    }

    /// Whether there are a least and a most that a step can pay.
    pub fn has_bounded_rewards(&self) -> bool {
        self.reward_range.iter().all(|end| end.is_finite())
    }

    /// Whether its states are the cells of a grid with walls.
    pub fn is_gridworld(&self) -> bool {
        self.has_walls && self.states == States::Listed
    }

    /// Whether it is a gridworld, or tables that have terminal states. Such a problem is mostly about finding a way to an end.
    pub(crate) fn is_episodic_table(&self) -> bool {
        self.is_gridworld() || (self.most_on_the_way.is_some() && !self.has_one_state())
    }

    /// Whether there is just one state to act in, as in a bandit.
    pub fn has_one_state(&self) -> bool {
        self.states == States::Listed && self.area - self.terminal_states as f64 == 1.0
    }

    /// Whether chance may send a move far from its usual end, so that a few tries say little about it.
    pub fn has_much_chance(&self) -> bool {
        self.noisy && (self.states == States::Listed || self.slip > 0.3)
    }

    /// The width of the ground that an agent can take for one state. It is a unit, or more where moves are far longer
    /// than that, since the agent would otherwise seldom meet a state twice.
    pub fn patch(&self) -> f64 {
        let has_long_moves = matches!(self.states, States::Cube | States::Embedded) && self.stride > 0.2;
        if has_long_moves { self.dimension as f64 / 10.0 } else { self.unit() }
    }

    /// The length that plays the part of a maze's cell. In a cube it grows with the dimension, so that covers stay small.
    pub fn unit(&self) -> f64 {
        match self.states {
            States::Maze | States::Listed => 1.0,
            States::Cube | States::Embedded => [0.05, 0.05, 0.1, 0.2][self.dimension - 1],
            States::Wide => 0.1 * (self.dimension as f64).sqrt().ceil(),
        }
    }
}
