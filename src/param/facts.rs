//! What defaults and objections may know of the rest of an experiment.

#[derive(Clone, Copy, PartialEq)]
pub enum States {
    Maze,
    Cube,
    /// A cube that the agent sees only through an embedding.
    Embedded,
    Listed,
}

#[derive(Clone, Copy)]
pub struct Facts<'a> {
    pub states: States,
    pub dimension: usize,
    /// The open ground, in cubes one move wide.
    pub area: f64,
    pub stride: f64,
    /// In a maze, how far from a goal it still pays.
    pub goal_radius: Option<f64>,
    /// 0 if they are continuous.
    pub actions: usize,
    pub noisy: bool,
    pub has_features: bool,
    /// Lazy, since it may search the world.
    pub horizon: &'a dyn Fn() -> usize,
    /// These are known once the metric is.
    pub has_norm: bool,
    pub links_actions: bool,
    pub lipschitz: f64,
    /// This is known once the agent is.
    pub episodes: usize,
}

impl Facts<'_> {
    /// For the world's own section, which is read before any fact is known.
    pub const NONE: Facts<'static> = Facts {
        states: States::Maze,
        dimension: 2,
        area: 0.0,
        stride: 1.0,
        goal_radius: None,
        actions: 1,
        noisy: false,
        has_features: false,
        horizon: &|| 1,
        has_norm: false,
        links_actions: false,
        lipschitz: 1.0,
        episodes: 1,
    };

    pub fn is_continuous(&self) -> bool {
        self.actions == 0
    }

    /// The length that plays the part of a maze's cell. In a cube it grows with the dimension, so that covers stay small.
    pub fn unit(&self) -> f64 {
        match self.states {
            States::Maze | States::Listed => 1.0,
            States::Cube | States::Embedded => [0.05, 0.05, 0.1, 0.2][self.dimension - 1],
        }
    }
}
