//! The agent that repeats a recorded run, so that a link can show a person's run, or an external agent's, with no code.

use crate::agent::diagnosis::{Diagnosis, Offer};
use crate::agent::{Agent, AgentKind, AlgorithmStep, Capabilities, Moment};
use crate::display::Ink;
use crate::param::{Param, Role, Settings};
use crate::space::{Experience, Move, Space};
use crate::support::error::{Error, Result};
use crate::support::text::{counted, whole};

pub const NAME: Param =
    Param::text("name", "Name", 60, "A recorded run").prominent().role(Role::Name).help("Whose run this is.");
pub const ACTIONS: Param = Param::numbers("actions", "Actions").help("One for each step of the whole run.");
pub const RESET: Param = Param::switch("reset", "Back to the start after each episode", true)
    .offered_if(|_| false)
    .help("Off for the recording of one long life.");
pub const OWN_METRIC: Param = Param::switch("own_metric", "Recorded under its own metric", false)
    .offered_if(|_| false)
    .unwritten_while_off()
    .help("On if the run's metric was a program's own, which no link can hold. The run then has no balls, cover or packing.");

pub const KIND: AgentKind =
    AgentKind::new("replay", "Replay", "Takes the actions of a recorded run, one by one.", |settings, context| {
        Box::new(Replay(moves(settings, &context.space).expect("checked with the experiment")))
    })
    .params(&[NAME, ACTIONS, RESET, OWN_METRIC])
    .episodes(|settings, facts| (settings.numbers(&ACTIONS).len() / (facts.horizon)()).max(1))
    .check_run(check)
    .capabilities(|settings| Capabilities {
        has_one_life: !settings.is_on(&RESET),
        has_own_metric: settings.is_on(&OWN_METRIC),
        ..Capabilities::default()
    })
    .diagnose(|_, _| {
        let offer = Offer::new("agent.kind", "ucrl-fa", "Let UCRL-FA try");
        Diagnosis::new("This run is a recording, so its moves cannot change.", offer)
    })
    .steps(&[AlgorithmStep::new("Replaying", Ink::Run, "The agent takes the next action of the recording.")]);

fn check(settings: &Settings, space: &Space, [horizon, episodes]: [usize; 2]) -> Result<()> {
    let recorded = moves(settings, space)?.len();
    if recorded == horizon * episodes {
        return Ok(());
    }
    Err(Error::mismatch(format!(
        "agent.actions has {}, and it needs {}: one for each step of {} of {}.",
        counted(recorded, "action"),
        whole(horizon * episodes),
        counted(episodes, "episode"),
        counted(horizon, "step"),
    )))
}

fn moves(settings: &Settings, space: &Space) -> Result<Vec<Move>> {
    let checked = |(place, number): (usize, f64)| {
        space.move_as_given(number).map_err(|error| {
            Error::mismatch(format!(
                "agent.actions has a move that this world lacks, at step {}. {error}",
                whole(place + 1)
            ))
        })
    };
    settings.numbers(&ACTIONS).into_iter().enumerate().map(checked).collect()
}

struct Replay(Vec<Move>);

impl Agent for Replay {
    fn act(&mut self, now: Moment) -> Move {
        self.0[now.time]
    }

    fn observe(&mut self, _experience: &Experience) {}
}
