//! What a column holds, by the names that people give it.

use super::super::lines::quoted;
use crate::support::error::{Result, refuse};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Column {
    State,
    Action,
    Next,
    Chance,
    Reward,
    Cost,
    Ends,
    Discount,
    Start,
    Arm,
    Mean,
    Deviation,
    Variance,
}

/// Each column's names, as [`plain`] spells them.
pub type Vocabulary = [(Column, &'static str)];

const DISCOUNT: (Column, &str) = (Column::Discount, "discount discountfactor gamma γ");
const DEVIATION: (Column, &str) =
    (Column::Deviation, "deviation deviations standarddeviation sd sds std stds stdev stddev sigma sigmas σ scale");
const VARIANCE: (Column, &str) = (Column::Variance, "variance variances var");

pub const OF_EDGES: &Vocabulary = &[
    (
        Column::State,
        "s s0 st state states from fromstate statefrom sfrom source sourcestate src current currentstate start startstate origin",
    ),
    (Column::Action, "a at act action actions decision control"),
    (
        Column::Next,
        "s' s1 s2 sp sprime st1 snext nexts ns state' state2 stateprime next nextstate statenext newstate to tostate stateto sto \
         target targetstate dest dst destination destinationstate successor successorstate endstate",
    ),
    (Column::Chance, "p pr prob probs proba probability probabilities chance transitionprob transitionprobability"),
    (Column::Reward, "r rt rt1 rew reward rewards payoff immediatereward expectedreward"),
    (Column::Cost, "c cost costs"),
    (Column::Ends, "done isdone ends terminal isterminal terminated terminates"),
    DISCOUNT,
];

pub const OF_ARMS: &Vocabulary = &[
    (Column::Arm, "arm arms armname name names label action a k i n no number machine bandit variant ad option slot"),
    (
        Column::Mean,
        "mean means mu mus μ µ truemean truemeans armmean armmeans meanreward meanrewards rewardmean expectedreward expectedvalue \
         averagereward average q qstar qtrue value values truevalue reward payoff p prob probs probability probabilities chance \
         successprobability winprobability successrate winrate conversionrate rate ctr theta θ",
    ),
    DEVIATION,
    VARIANCE,
];

const OF_SETTINGS: &Vocabulary = &[DISCOUNT, (Column::Start, "start startstate initialstate s0"), DEVIATION, VARIANCE];

/// In small letters, without blanks, signs, or what follows a bracket: `Next state (id)` is `nextstate`.
pub fn plain(name: &str) -> String {
    let name = name.split(['(', '[']).next().unwrap_or_default().replace(['′', '’'], "'").to_lowercase();
    name.trim_start_matches('\'').chars().filter(|&mark| mark.is_alphanumeric() || mark == '\'').collect()
}

impl Column {
    pub fn named(name: &str, vocabulary: &Vocabulary) -> Option<Self> {
        // Longer text is no name, and a row of a large maze would be slow to spell.
        let name = plain(Some(name).filter(|name| name.len() <= 80)?);
        let bare = ["id", "index", "idx"].iter().find_map(|word| name.strip_prefix(word).or(name.strip_suffix(word)));
        let is_named = |names: &str| names.split(' ').any(|known| known == name || Some(known) == bare);
        vocabulary.iter().find(|entry| is_named(entry.1)).map(|entry| entry.0)
    }

    /// Of a value that holds for the whole file, as in `gamma = 0.9`.
    pub fn of_setting(name: &str) -> Option<Self> {
        Self::named(name, OF_SETTINGS)
    }
}

/// Whether a transition ends the episode.
pub fn truth_of(field: &str, line: usize) -> Result<bool> {
    match field.to_lowercase().trim_start_matches("np.").trim_end_matches('_') {
        "true" | "t" | "yes" | "y" | "1" | "1.0" => Ok(true),
        "false" | "f" | "no" | "n" | "0" | "0.0" | "" => Ok(false),
        _ => refuse!("Line {line} has \"{}\" for whether the episode ends. Write true or false.", quoted(field)),
    }
}
