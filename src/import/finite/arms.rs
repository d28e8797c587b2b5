//! The arms that a file lists, and the `bandit` world that they become.

use serde_json::json;

use super::super::lines::quoted;
use super::Section;
use super::names::shortened;
use crate::support::error::{Result, refuse};
use crate::support::text::{counted, whole};
use crate::world::MAX_REWARD;
use crate::world::bandit::{KIND, MAX_ARMS};

/// That of Sutton and Barto's testbed.
const USUAL_DEVIATION: f64 = 1.0;

#[derive(Default)]
pub struct Arms {
    pub means: Vec<f64>,
    /// None, or one for each arm.
    pub names: Vec<String>,
    /// None, one for all arms, or one for each.
    pub deviations: Vec<f64>,
}

impl Arms {
    pub fn into_section(self, chosen_deviation: Option<f64>, notes: &mut Vec<String>) -> Result<Section> {
        let arms = counted(self.means.len(), "arm");
        if !(2..=MAX_ARMS).contains(&self.means.len()) {
            refuse!("The file has {arms}, and a bandit has from 2 to {}.", whole(MAX_ARMS));
        }
        if let Some(mean) = self.means.iter().find(|mean| mean.abs() > MAX_REWARD) {
            refuse!("An arm's mean is {mean:e}, and a mean is at most a billion to either side of 0.");
        }
        if let Some(deviation) =
            chosen_deviation.iter().chain(&self.deviations).find(|one| **one < 0.0 || !one.is_finite())
        {
            refuse!("A deviation of {deviation} is given, and a deviation must be a number from 0 up.");
        }
        if !self.names.iter().all(|name| name.len() == 1 || name.parse::<u32>().is_ok()) {
            let names = shortened(self.names.iter().map(|name| quoted(name)));
            notes.push(format!("The arms keep their order, but not their names: {names}."));
        }
        let deviation = chosen_deviation.or_else(|| self.deviation(notes));
        let payout = deviation.map_or("paying 1 or 0".into(), |deviation| format!("normal with deviation {deviation}"));
        let means = shortened(self.means.iter().map(|mean| format!("{mean:?}")));
        let fields = json!({"kind": KIND.about.name, "means": self.means, "deviation": deviation});
        Ok(Section { kind: KIND.about.name, fields, summary: format!("{arms}, {payout}, with means {means}") })
    }

    /// `None` if the arms pay 1 or 0.
    fn deviation(&self, notes: &mut Vec<String>) -> Option<f64> {
        if let Some(largest) = self.deviations.iter().copied().reduce(f64::max) {
            if self.deviations.iter().any(|&deviation| deviation != largest) {
                notes.push(format!(
                    "The arms' deviations differ, and Sightline's arms share one. It is the largest, {largest}."
                ));
            }
            return Some(largest);
        }
        let outside = self.means.iter().find(|mean| !(0.0..=1.0).contains(*mean))?;
        notes.push(format!(
            "A mean of {outside} cannot be a chance, so the arms are normal. The file gives no deviation, and {USUAL_DEVIATION} was assumed."
        ));
        Some(USUAL_DEVIATION)
    }
}
