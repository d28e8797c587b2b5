//! Telling a file that holds a bandit, an MDP or other figures from one that holds a maze.

use std::collections::{BTreeMap, BTreeSet};

use super::lines::{Line, is_prose};
use super::table::LISTED;
use crate::support::error::Error;

/// Chances that were rounded may miss a sum of 1 by this much.
const ROUNDING: f64 = 0.015;
/// The lines that are looked at. A maze has fewer.
const MAX_LINES: usize = 4096;
/// A transition has a state, an action, a next state, a chance and a reward, and perhaps a number and a flag.
const MAX_TRANSITION_FIELDS: usize = 7;

/// Words that mark a file as a maze, even if it also speaks of states and actions.
const MAZE_WORDS: [&str; 9] = ["maze", "grid", "wall", "obstacle", "layout", "lake", "cliff", "floor", "board"];
/// Columns with these names, and a number, are a bandit's arms.
const ARM_WORDS: [&str; 5] = ["arm", "ad", "machine", "slot", "variant"];

const MDP: &str = "an MDP";
const BANDIT: &str = "a bandit";

/// What a file seems to hold, and the evidence for it.
pub struct OtherData {
    subject: &'static str,
    sign: &'static str,
}

impl OtherData {
    pub fn is_bandit(&self) -> bool {
        self.subject == BANDIT
    }

    /// For a file that none of the readers of bandits and MDPs could read.
    pub fn refusal(&self) -> Error {
        let Self { subject, sign } = *self;
        let way = match subject {
            MDP => {
                "An MDP can be read as an edge list in CSV with a header such as state,action,next_state,probability,reward, \
                in the numStates and transition format, in Cassandra's .mdp format, or as Gymnasium's env.P. \
                Matrices go in an experiment: {\"world\": {\"kind\": \"mdp\", \"transitions\": …, \"rewards\": …}}."
            }
            BANDIT => {
                r#"A bandit can be read as its arms' means: one number on each line, or a column with the header "mean"."#
            }
            _ => {
                r#"A bandit's means need a column with the header "mean", and an MDP needs a row for each transition."#
            }
        };
        Error::new(format!(
            "This seems to be {subject}, and not a maze: {sign}. {way} If it is a maze, choose its format."
        ))
    }
}

/// `written` is the whole file, and `cells` is the supposed maze.
pub fn find(written: &[Line], cells: &[Line]) -> Option<OtherData> {
    let [written, cells] = [written, cells].map(|lines| &lines[..lines.len().min(MAX_LINES)]);
    let figures = Figures::of(cells)?;
    let words = Words::of(written);
    let shaped = figures.subject();
    if words.name_a_maze() && shaped.is_none() {
        return None;
    }
    // In code, `cells` is only the largest list, which may be the rewards. So look for probabilities in the whole file.
    let in_code = || {
        let has_chances = lists_outcomes(written) || Figures::of(written).is_some_and(|all| all.are_chances());
        has_chances.then_some((MDP, "it lists the chances of next states"))
    };
    let named = words.subject();
    named.or_else(in_code).or(shaped).map(|(subject, sign)| OtherData { subject, sign })
}

/// Gymnasium's `env.P` gives each outcome as a chance, a next state, a reward and whether it ends the episode.
fn lists_outcomes(lines: &[Line]) -> bool {
    let text: String = lines.iter().flat_map(|line| line.text.split_whitespace()).collect();
    let is_outcome = |list: &&str| match list.split(',').take(5).collect::<Vec<_>>()[..] {
        [chance, _, reward, ends] => {
            number_in(chance).is_some_and(|chance| is_share(&chance))
                && number_in(reward).is_some()
                && ["true", "false"].iter().any(|truth| ends.eq_ignore_ascii_case(truth))
        }
        _ => false,
    };
    text.split(['(', ')', '[', ']']).filter(is_outcome).count() > 1
}

/// The runs of letters in a text, in lower case.
struct Words(Vec<String>);

impl Words {
    fn of(lines: &[Line]) -> Self {
        let words = lines.iter().flat_map(|line| line.text.split(|mark: char| !mark.is_alphabetic()));
        Self(words.filter(|word| !word.is_empty()).take(100_000).map(str::to_lowercase).collect())
    }

    /// Whether any word contains `part`, as `numStates` contains "state".
    fn mention(&self, part: &str) -> bool {
        self.0.iter().any(|word| word.contains(part))
    }

    fn count(&self, wanted: &str) -> usize {
        self.0.iter().filter(|word| *word == wanted).count()
    }

    fn name_a_maze(&self) -> bool {
        MAZE_WORDS.iter().any(|word| self.mention(word))
    }

    /// What the words suggest that the file holds, and the evidence for it.
    fn subject(&self) -> Option<(&'static str, &'static str)> {
        let has_outcomes = self.mention("reward") || self.mention("prob");
        let has_moves = self.mention("transition") || (self.count("from") > 0 && self.count("to") > 0);
        let has_arms = self.count("arm") + self.count("arms") > 0 || ARM_WORDS.iter().any(|word| self.count(word) > 1);
        let has_states = self.mention("state") && (self.mention("action") || self.mention("transition"));
        let has_initials = self.count("s") > 2 && self.count("a") > 2;
        if has_states || has_initials || (has_moves && has_outcomes) {
            Some((MDP, "it names states, actions or transitions"))
        } else {
            (self.mention("bandit") || has_arms).then_some((BANDIT, "it names a bandit or its arms"))
        }
    }
}

/// The numbers of each line, or of each innermost list, that has any.
struct Figures {
    rows: Vec<Vec<f64>>,
    /// Whether an S stands among them, as in a grid of rewards.
    has_start: bool,
}

fn is_fraction(number: &f64) -> bool {
    number.fract() != 0.0
}

fn is_share(number: &f64) -> bool {
    (0.0..=1.0).contains(number)
}

fn is_one(sum: f64) -> bool {
    (sum - 1.0).abs() <= ROUNDING
}

fn count_distinct<'a>(numbers: impl IntoIterator<Item = &'a f64>) -> usize {
    numbers.into_iter().map(|number| number.to_bits()).collect::<BTreeSet<_>>().len()
}

/// Parses a number, also as `1/3` or `35%`. Digits such as `0110` and `1000101` are rows of cells, and give `None`.
fn number_in(field: &str) -> Option<f64> {
    let is_digits = field.bytes().all(|byte| byte.is_ascii_digit());
    let is_drawn = field.len() > 2 && !field.starts_with("0.") && field.bytes().all(|byte| b"1.".contains(&byte));
    if is_drawn || (is_digits && (field.len() > 4 || (field.len() > 1 && field.starts_with('0')))) {
        return None;
    }
    let (above, below) =
        field.strip_suffix('%').map(|share| (share, "100")).or(field.split_once('/')).unwrap_or((field, "1"));
    // Adding zero turns −0 into 0.
    Some(above.parse::<f64>().ok()? / below.parse::<f64>().ok()? + 0.0).filter(|number| number.is_finite())
}

impl Figures {
    /// `None` if the lines are mostly a drawing.
    fn of(lines: &[Line]) -> Option<Self> {
        let mut rows = Vec::new();
        let (mut drawn, mut has_s, mut has_a) = (0, false, false);
        for Line { text, .. } in lines {
            let decimals = |word: &str| word.strip_prefix("0,")?.parse::<u32>().ok();
            let shares: Option<Vec<_>> = text.split_whitespace().map(decimals).collect();
            let are_shares = shares.is_some_and(|shares| shares.iter().any(|&decimals| decimals > 1));
            let has_decimal_commas = are_shares || (text.contains([';', '\t']) && !text.contains('.'));
            let text = if has_decimal_commas { text.replace(',', ".") } else { text.clone() };
            let before = rows.len();
            let mut has_marks = false;
            for list in text.split([']', ')', '}']) {
                let fields =
                    list.split(|mark: char| mark.is_whitespace() || mark == LISTED || ",;|[({:=\"'".contains(mark));
                let mut row = Vec::new();
                for field in fields.filter(|field| !field.is_empty()) {
                    row.extend(number_in(field));
                    has_marks = true;
                    has_s |= field == "S";
                    has_a |= field == "A";
                }
                rows.extend((!row.is_empty()).then_some(row));
            }
            drawn += usize::from(has_marks && rows.len() == before && !is_prose(&text));
        }
        // S and A together are a state and an action.
        (drawn < 2 || drawn < rows.len()).then_some(Self { rows, has_start: has_s && !has_a })
    }

    /// What the numbers' layout suggests that they are, and the evidence for it.
    fn subject(&self) -> Option<(&'static str, &'static str)> {
        if self.has_start {
            None
        } else if self.are_transitions() {
            Some((MDP, "its rows run through states and actions"))
        } else if self.are_chances() {
            Some((MDP, "its rows are chances that sum to 1"))
        } else if self.are_a_list() {
            Some((BANDIT, "it is a list of numbers, such as the arms' means"))
        } else if self.are_a_log() {
            Some((BANDIT, "it is a long record with few columns, such as each pull's reward"))
        } else {
            self.are_measured()
                .then_some(("a table of figures, such as rewards or values", "its numbers are varied fractions"))
        }
    }

    fn all(&self) -> impl Iterator<Item = &f64> {
        self.rows.iter().flatten()
    }

    fn width(&self) -> usize {
        self.rows.iter().map(Vec::len).max().unwrap_or(0)
    }

    fn are_chances(&self) -> bool {
        let is_distribution = |row: &&Vec<f64>| row.len() > 1 && row.iter().all(is_share) && is_one(row.iter().sum());
        let has_fraction = |row: &&Vec<f64>| row.iter().any(is_fraction);
        let distributions: Vec<_> = self.rows.iter().filter(is_distribution).collect();
        let (height, width) = (self.rows.len(), self.width());
        if distributions.iter().any(has_fraction) {
            return distributions.len() >= 2
                && 3 * distributions.len() >= self.rows.iter().filter(has_fraction).count();
        }
        // A deterministic MDP has a square matrix of 0s and 1s for each action.
        let do_differ = self.rows.iter().any(|row| *row != self.rows[0]);
        do_differ && distributions.len() == height && height >= 2 * width && height.is_multiple_of(width)
    }

    /// Whether rows begin with a state and an action: every pair comes in order, or each pair's chances sum to 1.
    fn are_transitions(&self) -> bool {
        (3..=MAX_TRANSITION_FIELDS).any(|width| {
            let rows: Vec<_> = self.rows.iter().filter(|row| row.len() == width).collect();
            let column = |at: usize| rows.iter().map(move |row| &row[at]);
            if rows.len() < 4 || 2 * rows.len() < self.rows.len() || column(0).chain(column(1)).any(is_fraction) {
                return false;
            }
            let sums = |keys: usize, at: usize| {
                let mut sums = BTreeMap::new();
                for row in &rows {
                    *sums.entry([row[0], row[keys - 1]].map(f64::to_bits)).or_insert(0.0) += row[at];
                }
                sums
            };
            let [states, actions] = [0, 1].map(|at| count_distinct(column(at)));
            let is_every_pair =
                states > 2 && actions > 1 && column(0).is_sorted() && sums(2, 0).len() == states * actions;
            let holds_chances = |at: usize| {
                column(at).all(is_share)
                    && column(at).any(is_fraction)
                    && (1..=2).any(|keys| sums(keys, at).into_values().all(is_one))
            };
            is_every_pair || (2..width).any(holds_chances)
        })
    }

    /// A row, a column or two, or numbered lines, with numbers that vary too much to stand for wall and floor.
    fn are_a_list(&self) -> bool {
        let count = self.all().count();
        let is_thin = self.width() <= 2 || self.rows.iter().filter(|row| row.len() > 1).count() == 1;
        let is_single = self.width() == 1 || self.rows.len() == 1;
        let has_fractions = self.all().filter(|number| is_fraction(number) && **number > 0.0).count() > 1;
        let is_varied = is_single
            && count > 2
            && count_distinct(self.all()) == count
            && self.all().all(|number| number.abs() < 100.0);
        let is_next_arm = |pair: &[Vec<f64>]| pair[1][0] == pair[0][0] + 1.0;
        let has_mean = |row: &Vec<f64>| row.iter().any(|number| is_fraction(number) && *number > 0.0);
        let is_numbered = self.rows.windows(2).all(is_next_arm) && self.rows.iter().all(has_mean);
        let are_chances = is_single && count > 1 && self.all().all(is_share) && self.all().any(is_fraction);
        (is_thin || is_numbered) && (has_fractions || is_varied || are_chances)
    }

    /// Whether it is a long, narrow table. A maze of that shape would have a wall down its side.
    fn are_a_log(&self) -> bool {
        let is_walled = count_distinct(self.rows.iter().map(|row| &row[0])) == 1;
        self.width() > 1 && self.rows.len() >= 20.max(6 * self.width()) && !is_walled
    }

    /// Whether it is a small table of varied fractions. A large one may be a picture in levels of grey.
    fn are_measured(&self) -> bool {
        let fractions: Vec<_> = self.all().filter(|number| is_fraction(number)).collect();
        let distinct = count_distinct(fractions.iter().copied());
        let is_small = self.width().min(self.rows.len()) < 8;
        is_small && distinct >= 3 && 3 * distinct > fractions.len().min(30) && 3 * fractions.len() >= self.all().count()
    }
}
