//! A bandit with Bernoulli arms: one state, and one pull in each episode.

use super::WorldKind;
use super::finite::Tables;
use crate::param::Param;

const MEANS: Param = Param::shares("means", "Means", "Arm", [2, 20], "[0.9, 0.8, 0.7, 0.5, 0.3]")
    .prominent()
    .help("Each arm's chance of paying 1. The agent is not told them.");

pub const KIND: WorldKind =
    WorldKind::new("bandit", "Bandit", "A few arms, each of which pays 1 or 0 by its own odds.", |settings, _| {
        let means = settings.numbers(&MEANS);
        let tables = Tables {
            transitions: vec![vec![vec![1.0]; means.len()]],
            rewards: vec![means],
            has_coins: true,
            start: 0,
            horizon: 1,
            name_of_action: |arm| char::from(b'A' + arm as u8).into(),
            place: |_, _| [0.5; 2],
        };
        Ok(tables.into_world())
    })
    .params(&[MEANS]);
