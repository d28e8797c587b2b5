//! What an agent is told before it acts, and what it may say about its action.

use std::any::Any;
use std::rc::Rc;

use crate::display::Ink;
use crate::space::{Move, State};

/// Where the agent is, and when.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Moment {
    /// Where the agent is.
    pub state: State,
    /// How many steps of this episode are behind it.
    pub step: usize,
    /// The same for the whole run, with the full horizon counted for each earlier episode.
    pub time: usize,
    /// Whether the episode has ended early. A simple [`Agent`](super::Agent) is never asked then.
    pub is_terminal: bool,
}

/// One step of an agent's algorithm. Each decision names the step that made it.
#[derive(Clone, Copy, Debug)]
pub struct AlgorithmStep {
    pub(crate) name: &'static str,
    /// The agent's colour while it is at this step.
    pub(crate) ink: Ink,
    pub(crate) text: &'static str,
    pub(crate) brief: &'static str,
    /// What to call the first time that the agent is at this step, if that is a turn in its story.
    pub(crate) milestone: Option<&'static str>,
    /// The layer in which the latest plan is drawn meanwhile.
    pub(crate) plan_layer: Option<&'static str>,
    /// Whether the agent learns from what it sees meanwhile.
    pub(crate) is_learning: bool,
}

impl AlgorithmStep {
    pub(crate) const ACTING: Self = Self::new("Acting", Ink::Run, "The agent chooses its next action.");
    pub(crate) const RESTING: Self =
        Self::new("Ended early", Ink::Ghost, "The agent is in a terminal state, where nothing more is earned.");

    /// `name` is a word or two that no other step of the agent has. `text` is a sentence that says what the agent
    /// does at this step, in which `{Q}` stands for the chosen action's value.
    pub const fn new(name: &'static str, ink: Ink, text: &'static str) -> Self {
        Self { name, ink, text, brief: name, milestone: None, plan_layer: None, is_learning: true }
    }

    /// The agent follows its latest plan at this step, and the plan's route is drawn in the layer of this name.
    pub const fn following_plan(self, layer: &'static str) -> Self {
        Self { plan_layer: Some(layer), ..self }
    }

    /// A few plain words that stand beside the agent in the picture, in place of the step's name.
    pub const fn in_brief(self, brief: &'static str) -> Self {
        Self { brief, ..self }
    }

    /// The first time at this step is marked on the scrubber, with these words.
    pub const fn milestone(self, words: &'static str) -> Self {
        Self { milestone: Some(words), ..self }
    }

    /// The agent learns nothing at this step, so it lifts no fog.
    pub const fn without_learning(self) -> Self {
        Self { is_learning: false, ..self }
    }
}

impl PartialEq for AlgorithmStep {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

/// Something that an agent notes at a step, by its name. The run's [`Log`](super::Log) keeps the times.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event(pub &'static str);

/// An action, and why it was chosen.
#[derive(Clone)]
#[non_exhaustive]
pub struct Decision {
    /// What the agent does.
    pub action: Move,
    /// The step of its algorithm that chose the action.
    pub step: &'static AlgorithmStep,
    /// The values among which the action was chosen, for the trace. It may be empty.
    pub action_values: Vec<f64>,
    /// The chosen action's Q, or NaN.
    pub q_value: f64,
    /// A plan that begins with this action.
    pub plan: Option<PlanNote>,
    /// What the agent noticed.
    pub events: Vec<Event>,
}

impl Decision {
    /// A decision with no values, plan or events.
    pub fn new(action: impl Into<Move>, step: &'static AlgorithmStep) -> Self {
        Self {
            action: action.into(),
            step,
            action_values: Vec::new(),
            q_value: f64::NAN,
            plan: None,
            events: Vec::new(),
        }
    }
}

/// What the log keeps of a plan.
#[derive(Clone)]
pub struct PlanNote {
    /// Where the plan expects to go, from the state in which it was made.
    pub route: Rc<[State]>,
    /// Whatever else the agent's own sentences, figures and charts need to know of it.
    pub details: Rc<dyn Any>,
}
