//! One step of a run, as a line of a trace.

use serde::Serialize;

use crate::experiment::Experiment;
use crate::space::Move;

/// One step of a run, as a line of a trace. Episodes and steps count from 1.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// The episode's number.
    pub episode: usize,
    /// The step's number within its episode.
    pub step: usize,
    /// Where the agent was, in the world's own units.
    pub state: Vec<f64>,
    /// What it did.
    pub action: Move,
    /// What that paid.
    pub reward: f64,
    /// Where that led.
    pub next: Vec<f64>,
    /// Whether `next` is a terminal state, which ends the episode early. A trace has the field only when it is.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub terminated: bool,
    /// The values among which the action was chosen, if the agent gives them. UCRL-FA does, for finitely many actions.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub q: Vec<f64>,
}

impl Step {
    /// A line of a trace. The run's first also has the link that repeats it.
    pub fn to_line(&self, experiment: &Experiment) -> String {
        #[derive(Serialize)]
        struct Line<'a> {
            #[serde(flatten)]
            step: &'a Step,
            #[serde(skip_serializing_if = "Option::is_none")]
            link: Option<String>,
        }
        let link = (self.episode == 1 && self.step == 1).then(|| experiment.to_link());
        serde_json::to_string(&Line { step: self, link }).expect("a step is plain data")
    }
}
