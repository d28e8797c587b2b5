//! A bandit: one state, and one pull in each episode.

use serde_json::Value;

use super::WorldKind;
use super::finite::{Layout, MAX_REWARD, Payout, Tables, Transition};
use crate::param::{Domain, Param, Settings, excerpt};
use crate::support::error::{Result, refuse};
use crate::support::text::{counted, whole};

pub const MAX_ARMS: usize = 1000;
/// Up to this many Bernoulli arms, the form has a slider for each.
const MAX_SLIDERS: usize = 20;

const MEANS: Param = Param::data("means", "Means", "a list of 2 to 1,000 numbers", "[0.9, 0.8, 0.7, 0.5, 0.3]")
    .in_form(sliders)
    .prominent()
    .help(
        "What each arm pays on average. With no deviation, that is its chance of paying 1. The agent is not told them.",
    );
const DEVIATION: Param = Param::optional("deviation", "Deviation of normal arms", 0.0, 1e6)
    .symbol("σ")
    .slider(0.1, 3.0, 0.1)
    .unwritten_while_off()
    .help("With this standard deviation, arms are normal and means are any numbers. When off, an arm pays 1 or 0.");

pub const KIND: WorldKind =
    WorldKind::new("bandit", "Bandit", "A few arms, each of which pays by its own odds.", |settings, _| {
        let payout = settings.optional(&DEVIATION).map_or(Payout::Coin, Payout::Normal);
        Ok(arms(&means(settings.data(&MEANS), payout)?, payout).into_world())
    })
    .params(&[MEANS, DEVIATION]);

pub(super) fn arms(means: &[f64], payout: Payout) -> Tables {
    Tables {
        transitions: vec![means.iter().map(|&mean| vec![Transition::new(1.0, 0, mean)]).collect()],
        payout,
        start: 0,
        horizon: 1,
        discount: 1.0,
        depends_on_seed: false,
        name_of_action: |arm, arms| if arms <= 26 { char::from(b'A' + arm as u8).into() } else { arm.to_string() },
        layout: Layout::Arms,
    }
}

/// Whether the form has a slider for each arm, and the picture a handle.
pub fn has_sliders(settings: &Settings) -> bool {
    let arms = settings.value(&MEANS).and_then(Value::as_array).map_or(usize::MAX, Vec::len);
    arms <= MAX_SLIDERS && settings.optional(&DEVIATION).is_none()
}

fn sliders(settings: &Settings) -> Option<Domain> {
    has_sliders(settings).then_some(Domain::Shares { least: 2, most: MAX_SLIDERS, item: "Arm" })
}

fn means(given: &Value, payout: Payout) -> Result<Vec<f64>> {
    let Some(means) = given.as_array().and_then(|means| means.iter().map(Value::as_f64).collect::<Option<Vec<_>>>())
    else {
        refuse!("world.means must be a list of 2 to 1,000 numbers, not {}.", excerpt(&given.to_string()))
    };
    if !(2..=MAX_ARMS).contains(&means.len()) {
        refuse!("world.means has {}, and a bandit has from 2 to {}.", counted(means.len(), "arm"), whole(MAX_ARMS));
    }
    for (arm, mean) in means.iter().enumerate() {
        if payout == Payout::Coin && !(0.0..=1.0).contains(mean) {
            refuse!(
                "world.means[{arm}] is {mean:?}, and an arm's chance of paying 1 must be from 0 to 1. \
                 For normal arms, whose means are any numbers, give world.deviation."
            );
        }
        if mean.abs() > MAX_REWARD {
            refuse!("world.means[{arm}] is {mean:e}, and a mean is at most a billion to either side of 0.");
        }
    }
    Ok(means)
}
