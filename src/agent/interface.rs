//! The two forms of an agent: a simple one, and one that works in slices and explains itself.

use super::belief::Beliefs;
use super::decision::{AlgorithmStep, Decision, Moment};
use super::exploration::PlannerError;
use super::shape::{ActionValues, Backup, Question, Shape};
use crate::space::{Experience, Move, Pair, State};
use crate::support::error::Result;
use crate::support::work::Job;

/// A simple agent: it acts, and observes what came of that.
pub trait Agent: 'static {
    /// Chooses an action.
    fn act(&mut self, now: Moment) -> Move;

    /// Learns from one step.
    fn observe(&mut self, experience: &Experience);

    /// What to draw for one of its kind's layers. This is asked of a second agent, which has observed the same steps
    /// and never acted, so looking cannot change a run.
    fn show(&self, _question: &Question) -> Shape {
        Shape::Nothing
    }
}

/// An agent that may think for long, and that says why it acts. Every [`Agent`] is one too.
///
/// ```
/// use sightline::agent::*;
/// use sightline::display::Ink;
/// use sightline::{Experiment, Random, Result, Run, registry};
///
/// const VOTING: AlgorithmStep = AlgorithmStep::new("Voting", Ink::Run, "The agent takes the action with most votes.");
///
/// struct Voter {
///     random: Random,
///     context: AgentContext,
/// }
///
/// impl ResumableAgent for Voter {
///     fn decide(&mut self, _now: Moment) -> Job<'_, Result<Decision>> {
///         Box::pin(async move {
///             let mut votes = vec![0; self.context.actions()];
///             for _ in 0..10_000 {
///                 votes[self.random.below(self.context.actions())] += 1;
///                 self.context.meter.spend(1).await; // The run may pause here.
///             }
///             let winner = (0..votes.len()).max_by_key(|&action| votes[action]).unwrap_or(0);
///             Ok(Decision::new(winner, &VOTING))
///         })
///     }
///
///     fn observe(&mut self, _experience: &Experience, _step: &AlgorithmStep) {}
/// }
///
/// let kind = AgentKind::new("voter", "Voter", "Holds a vote at each step.", |_, context| {
///     Box::new(Voter { random: context.random(), context })
/// });
/// registry::add_agent(kind.steps(&[VOTING]))?;
/// let document = r#"{"world": {"rows": ["S.G"]}, "agent": {"kind": "voter"}, "episodes": 2}"#;
/// assert_eq!(Run::new(&Experiment::from_json(document)?).finish()?.returns.len(), 2);
/// # Ok::<(), sightline::Error>(())
/// ```
pub trait ResumableAgent: 'static {
    /// Chooses an action. Long work should call [`Meter::spend`](super::Meter::spend), so that the page stays responsive.
    fn decide(&mut self, now: Moment) -> Job<'_, Result<Decision>>;

    /// Learns from one step. `step` is from the agent's own decision, so a second agent that observes a run's steps
    /// comes to know what the run's agent knew.
    fn observe(&mut self, experience: &Experience, step: &AlgorithmStep);

    /// Whether it needs every episode to have the full horizon, as the papers' agents do. After an early end it then goes
    /// on acting in the terminal state, where every action pays 0 and changes nothing. The world sees none of that.
    fn needs_full_episodes(&self) -> bool {
        true
    }

    /// Learns from observations that it has only stored, as it would before deciding. A second agent is asked now and
    /// then, to keep its memory small.
    fn catch_up(&mut self) -> Job<'_, Result<()>> {
        Box::pin(async { Ok(()) })
    }

    /// As [`Agent::show`].
    fn show<'a>(&'a mut self, _question: &'a Question) -> Job<'a, Result<Shape>> {
        Box::pin(async { Ok(Shape::Nothing) })
    }

    /// Q for these actions at one state and step of the episode, for a kind that has
    /// [`Capabilities::explains_q`](super::Capabilities::explains_q). It is asked of the second agent too.
    fn explain<'a>(&'a mut self, _step: usize, _state: State, _actions: &'a [Move]) -> Job<'a, Result<ActionValues>> {
        Box::pin(async { Ok(ActionValues::default()) })
    }

    /// What it believes these pairs to be worth at this moment, for a kind that has
    /// [`Capabilities::has_beliefs`](super::Capabilities::has_beliefs). It is asked of the second agent too.
    fn beliefs<'a>(&'a mut self, _now: Moment, _pairs: &'a [Pair]) -> Job<'a, Result<Beliefs>> {
        Box::pin(async { Ok(Beliefs::default()) })
    }

    /// The sample that sets the Q which [`Self::explain`] has just given for this pair, if one sample does.
    fn backup(&mut self, _step: usize, _pair: Pair) -> Result<Option<Backup>> {
        Ok(None)
    }

    /// How far the plans that it would make now fall short of the best, if it can measure that.
    fn planner_error(&mut self, _now: Moment) -> Job<'_, Option<PlannerError>> {
        Box::pin(async { None })
    }
}

impl<Simple: Agent> ResumableAgent for Simple {
    fn decide(&mut self, now: Moment) -> Job<'_, Result<Decision>> {
        let decision = Decision::new(self.act(now), &AlgorithmStep::ACTING);
        Box::pin(async { Ok(decision) })
    }

    fn observe(&mut self, experience: &Experience, _step: &AlgorithmStep) {
        Agent::observe(self, experience);
    }

    fn needs_full_episodes(&self) -> bool {
        false
    }

    fn show<'a>(&'a mut self, question: &'a Question) -> Job<'a, Result<Shape>> {
        Box::pin(async { Ok(Agent::show(self, question)) })
    }
}
