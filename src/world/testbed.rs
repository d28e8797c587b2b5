//! The testbed of Sutton and Barto (2018, §2.3): a bandit with normal arms, whose means each seed draws afresh.

use super::WorldKind;
use super::bandit::{MAX_ARMS, arms};
use super::finite::{Payout, Tables};
use crate::param::Param;
use crate::support::random::Random;

const ARMS: Param = Param::whole("arms", "Arms", 2, MAX_ARMS as u32, 10)
    .slider(2.0, 30.0, 1.0)
    .prominent()
    .help("How many arms there are.");

pub const KIND: WorldKind = WorldKind::new(
    "testbed",
    "Bandit testbed",
    "Normal arms with a deviation of 1. The seed draws their means from the standard normal distribution.",
    |settings, seed| {
        let mut random = Random::for_layout(seed);
        let means: Vec<_> = (0..settings.whole(&ARMS)).map(|_| random.normal_pair()[0]).collect();
        Ok(Tables { depends_on_seed: true, ..arms(&means, Payout::Normal(1.0)) }.into_world())
    },
)
.params(&[ARMS]);
