//! Layers: what an agent offers to draw over the world.

use crate::display::Ink;
use crate::param::Settings;

/// A switch under the map, and what it draws. The agent answers for it with a [`Shape`](super::Shape).
#[derive(Clone, Copy)]
pub struct Layer {
    pub(crate) name: &'static str,
    pub(crate) label: &'static str,
    pub(crate) help: &'static str,
    pub(crate) style: Style,
    pub(crate) is_usual: bool,
    pub(crate) applies: fn(&Settings) -> bool,
}

/// How a layer is drawn, and so which shape answers for it.
#[derive(Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// A field from 0 to 1, which thins the fog.
    Fog,
    /// A field over states or pairs, in viridis.
    Values,
    /// A field, or forecasts that are compared with the world, in red.
    Errors,
    /// A field of Q over states or pairs. It is drawn in red where it is below the true value.
    Shortfalls,
    /// The cells of a partition of a maze.
    Cells,
    /// The cells of a partition of pairs.
    PairCells,
    /// The route of the plan that is being followed, with a ring at its end. The agent is not asked.
    PlanToTarget(Ink),
    /// The same without the ring.
    Plan(Ink),
    /// The route of the plan that is being followed, or else the agent's path.
    Path(Ink),
    /// Points, as dots.
    Dots(Ink),
    /// Points, as small crosses.
    Crosses(Ink),
    /// Points, as soft patches under the paths.
    Patches(Ink),
    /// Points, each with the metric's ball at the cover's radius.
    Balls(Ink),
    /// Arrows.
    Arrows(Ink),
    /// Intervals, as upright bars on one scale.
    Intervals(Ink),
    /// Named groups of two pairs, each in a ring.
    Rings(Ink),
    /// Pairs, each as a short arrow the way that its action goes.
    Policy(Ink),
}

impl Layer {
    /// `name` is how embeds and `sightline plot` ask for it. `label` is on its switch, and `help` is a sentence.
    pub const fn new(name: &'static str, label: &'static str, help: &'static str, style: Style) -> Self {
        Self { name, label, help, style, is_usual: false, applies: |_| true }
    }

    /// It is on when an experiment opens.
    pub const fn usual(self) -> Self {
        Self { is_usual: true, ..self }
    }

    /// It is offered only with settings for which this holds.
    pub const fn offered_if(self, applies: fn(&Settings) -> bool) -> Self {
        Self { applies, ..self }
    }

    /// Every agent has this layer. One that keeps no values answers with nothing.
    pub const VALUE: Self =
        Self::new("value", "Value", "What the agent thinks each place is worth, at this step.", Style::Values);

    /// For an agent that can know a place in part. For the others, fog lifts near wherever they have been.
    pub const KNOWN: Self =
        Self::new("known", "Known", "Fog covers whatever the agent does not know yet.", Style::Fog).usual();

    /// For an agent that prefers some actions to others. [`Question::greedy`](super::Question::greedy) answers for it.
    pub const POLICY: Self = Self::new(
        "policy",
        "Policy",
        "The move that the agent would make at each place, at this step.",
        Style::Policy(Ink::Plain),
    );

    /// For an agent whose Q is meant never to fall below Q*.
    pub const OPTIMISM: Self =
        Self::new("optimism", "Optimism", "Where Q has fallen below what can really be earned.", Style::Shortfalls);

    /// For an agent that tells every state from every other.
    pub const STATES: Self = Self::new(
        "states",
        "States",
        "Every state that the agent has met, each of which has counts of its own.",
        Style::Dots(Ink::Run),
    );
    /// Every agent has this layer, which is counted from the run's steps. One that lists it answers for it itself.
    pub const VISITS: Self =
        Self::new("visits", "Visits", "How often the agent has been at each place.", Style::Values);
    /// For an agent that adds a bonus to what it has seldom tried.
    pub const BONUS: Self =
        Self::new("bonus", "Bonus", "What the agent adds to a move's worth, for being unsure of it.", Style::Values);
    /// For an agent that takes each cell of a partition for one state.
    pub const CELLS: Self = Self::new("split", "Cells", "The cells that the agent takes for states.", Style::Cells);
}
