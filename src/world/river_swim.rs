//! RiverSwim (Strehl and Littman, 2008), with the figures of Osband, Russo and Van Roy (2013).

use super::WorldKind;
use super::finite::{Layout, Payout, Tables, Transition};
use crate::param::Param;

const STATES: Param = Param::whole("states", "States", 2, 30, 6)
    .slider(3.0, 12.0, 1.0)
    .prominent()
    .help("The length of the river. A longer one needs more steps in an episode.");

pub const KIND: WorldKind = WorldKind::new(
    "river-swim",
    "RiverSwim",
    "Drifting left pays a crumb. The prize is far to the right, against the current.",
    |settings, _| Ok(river(settings.whole(&STATES)).into_world()),
)
.params(&[STATES]);

const CRUMB: f64 = 0.005;

fn river(states: usize) -> Tables {
    let last = states - 1;
    let paying = |reward: f64, landings: &[(usize, f64)]| {
        landings.iter().map(|&(next, chance)| Transition::new(chance, next, reward)).collect::<Vec<_>>()
    };
    let left = |state: usize| paying(if state == 0 { CRUMB } else { 0.0 }, &[(state.saturating_sub(1), 1.0)]);
    let right = |state: usize| match state {
        0 => paying(0.0, &[(0, 0.4), (1, 0.6)]),
        _ if state == last => paying(1.0, &[(last - 1, 0.4), (last, 0.6)]),
        _ => paying(0.0, &[(state - 1, 0.05), (state, 0.6), (state + 1, 0.35)]),
    };
    Tables {
        transitions: (0..states).map(|state| vec![left(state), right(state)]).collect(),
        payout: Payout::Exact,
        discount: 1.0,
        depends_on_seed: false,
        start: 0,
        // 20 steps for the usual six states.
        horizon: (10 * states).div_ceil(3),
        name_of_action: |action, _| ["←", "→"][action].into(),
        // Upstream is also uphill, which gives the river the picture's whole diagonal.
        layout: Layout::Graph(|state, states| {
            let along = state as f64 / (states - 1) as f64;
            [0.12 + 0.76 * along, 0.88 - 0.74 * along]
        }),
    }
}
