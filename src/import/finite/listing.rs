//! The one list of transitions that every reader of an MDP gives, and the `mdp` world that it becomes.

use serde_json::{Value, json};

use super::Section;
use super::names::Names;
use crate::support::error::{Result, refuse};
use crate::support::text::{counted, fixed, whole};
use crate::world::MAX_REWARD;
use crate::world::mdp::{KIND, MAX_TRANSITIONS};

/// Chances with two decimals may miss a sum of 1 by this much, as 0.33 three times does.
const ROUNDING: f64 = 0.0101;
/// A smaller miss is not worth a note, and the world itself evens it out.
const UNSEEN: f64 = 5e-6;

#[derive(Clone, Copy)]
pub struct Transition {
    /// In the file, from 1.
    pub line: usize,
    pub state: usize,
    pub action: usize,
    pub next: usize,
    pub chance: f64,
    pub reward: f64,
    pub ends: bool,
}

pub struct Listing {
    pub states: Names,
    pub actions: Names,
    pub transitions: Vec<Transition>,
    pub start: Option<usize>,
    /// Those that the file says are terminal.
    pub terminal: Vec<usize>,
    pub discount: Option<f64>,
}

/// By state and action. An action that a state lacks has no transitions.
type Table = Vec<Vec<Vec<Transition>>>;

pub fn check_count(transitions: usize) -> Result<()> {
    if transitions > MAX_TRANSITIONS {
        refuse!("The MDP has more transitions than the limit of {}.", whole(MAX_TRANSITIONS));
    }
    Ok(())
}

impl Listing {
    pub fn new(states: Names, actions: Names) -> Self {
        Self { states, actions, transitions: Vec::new(), start: None, terminal: Vec::new(), discount: None }
    }

    pub fn into_section(self, chosen_start: Option<&str>, notes: &mut Vec<String>) -> Result<Section> {
        if self.actions.len() < 2 {
            refuse!("The file has only one action, so there is nothing to choose. An MDP needs two or more.");
        }
        notes.extend([&self.states, &self.actions].into_iter().filter_map(Names::note));
        let mut table = self.table(notes)?;
        let count: usize = table.iter().flatten().map(Vec::len).sum();
        if count == 0 {
            refuse!("The file lists no transition with a chance above 0.");
        }
        self.scale_chances(&mut table, notes)?;
        let terminal = self.terminal_states(&mut table, notes);
        self.fill_missing_actions(&mut table, notes)?;
        let start = self.start(chosen_start, &terminal, notes)?;
        if table.iter().flatten().flatten().all(|one| one.reward == 0.0) {
            notes.push("Every reward is 0, so no action is better than another.".into());
        }

        let entry = |one: &Transition| json!([one.chance, one.next, one.reward, one.ends]);
        let of_state =
            |actions: &Vec<Vec<_>>| actions.iter().map(|all| Value::from_iter(all.iter().map(entry))).collect();
        let transitions: Vec<Value> = table.iter().map(of_state).collect();
        let mut fields = json!({"kind": KIND.about.name, "start": start, "terminal": terminal});
        fields["transitions"] = transitions.into();
        let sizes = [(self.states.len(), "state"), (self.actions.len(), "action"), (count, "transition")];
        let mut summary = sizes.map(|(count, noun)| counted(count, noun)).join(", ");
        if let Some(discount) = self.discount.filter(|&discount| discount != 1.0) {
            if !(0.0..=1.0).contains(&discount) {
                refuse!("The file's discount is {discount:?}, and a discount must be from 0 to 1.");
            }
            fields["discount"] = discount.into();
            summary += &format!(", discount {discount}");
        }
        Ok(Section { kind: KIND.about.name, fields, summary })
    }

    fn table(&self, notes: &mut Vec<String>) -> Result<Table> {
        let mut table = vec![vec![Vec::new(); self.actions.len()]; self.states.len()];
        let mut first_unused = None;
        for &one @ Transition { line, chance, reward, .. } in &self.transitions {
            if !(0.0..=1.0).contains(&chance) {
                refuse!("Line {line} has a chance of {chance:?}, and a chance must be from 0 to 1.");
            }
            if reward.abs() > MAX_REWARD {
                refuse!(
                    "Line {line} has a reward of {reward:e}, and a reward is at most a billion to either side of 0."
                );
            }
            if self.terminal.binary_search(&one.state).is_ok() {
                first_unused = first_unused.or(Some(line));
            } else if chance > 0.0 {
                table[one.state][one.action].push(one);
            }
        }
        notes.extend(
            first_unused.map(|line| format!("Transitions out of a terminal state were left out, from line {line}.")),
        );
        check_count(table.iter().flatten().map(Vec::len).sum())?;
        Ok(table)
    }

    fn pair(&self, state: usize, action: usize) -> String {
        format!("action \"{}\" in state \"{}\"", self.actions.name(action), self.states.name(state))
    }

    fn scale_chances(&self, table: &mut Table, notes: &mut Vec<String>) -> Result<()> {
        let mut scaled = Vec::new();
        for all in table.iter_mut().flatten().filter(|all| !all.is_empty()) {
            let sum: f64 = all.iter().map(|one| one.chance).sum();
            if (sum - 1.0).abs() <= UNSEEN {
                continue;
            }
            let Transition { line, state, action, .. } = all[0];
            let shown = fixed(sum, 6);
            let shown = shown.trim_end_matches('0').trim_end_matches('.');
            let fault = format!("The chances of {} sum to {shown}, from line {line}", self.pair(state, action));
            if (sum - 1.0).abs() > ROUNDING {
                let cause = first_repeat(all).filter(|[first, second]| sum > 1.0 && first != second);
                let cause =
                    cause.map(|[first, second]| format!(" Line {second} repeats the transition of line {first}."));
                refuse!("{fault}. They must sum to 1.{}", cause.unwrap_or_default());
            }
            all.iter_mut().for_each(|one| one.chance /= sum);
            scaled.push(fault);
        }
        if let [first, others @ ..] = &scaled[..] {
            let rest =
                if others.is_empty() { String::new() } else { format!(", as were {} more", whole(others.len())) };
            notes.push(format!("{first}. They were taken to be rounded, and scaled to sum to 1{rest}."));
        }
        Ok(())
    }

    /// Also takes their actions away.
    fn terminal_states(&self, table: &mut Table, notes: &mut Vec<String>) -> Vec<usize> {
        let terminal: Vec<_> = (0..table.len()).filter(|&state| table[state].iter().all(Vec::is_empty)).collect();
        terminal.iter().for_each(|&state| table[state].clear());
        let unsaid: Vec<_> = terminal.iter().copied().filter(|state| !self.terminal.contains(state)).collect();
        if !unsaid.is_empty() {
            let names = self.states.some_of(unsaid.into_iter());
            notes.push(format!("A state with no transitions of its own ends the episode: {names}."));
        }
        terminal
    }

    /// Every state needs every action. A copy of one that the state has adds no choice, so the optimum is the file's.
    fn fill_missing_actions(&self, table: &mut Table, notes: &mut Vec<String>) -> Result<()> {
        let mut count: usize = table.iter().flatten().map(Vec::len).sum();
        let mut missing = Vec::new();
        for (state, actions) in table.iter_mut().enumerate() {
            let Some(first) = actions.iter().find(|all| !all.is_empty()).cloned() else { continue };
            for (action, all) in actions.iter_mut().enumerate().filter(|(_, all)| all.is_empty()) {
                count += first.len();
                check_count(count)?;
                all.clone_from(&first);
                missing.push((state, action));
            }
        }
        if let [(state, action), ref others @ ..] = missing[..] {
            let rest =
                if others.is_empty() { String::new() } else { format!(", nor for {} more", whole(others.len())) };
            notes.push(format!(
                "Nothing is listed for {}{rest}. A missing action does the same as the state's first, which leaves the optimum as it is.",
                self.pair(state, action)
            ));
        }
        Ok(())
    }

    fn start(&self, chosen: Option<&str>, terminal: &[usize], notes: &mut Vec<String>) -> Result<usize> {
        let chosen = chosen.map(|name| self.states.find(name.trim(), format_args!("The start"))).transpose()?;
        let start = chosen.or(self.start).unwrap_or_else(|| {
            let named = ["start", "Start", "START"].into_iter().filter_map(|name| self.states.number_of(name));
            let start = named.chain(0..self.states.len()).find(|state| !terminal.contains(state)).unwrap_or(0);
            notes.push(format!("The file gives no start, so episodes begin in state \"{}\".", self.states.name(start)));
            start
        });
        if terminal.contains(&start) {
            refuse!("The start, \"{}\", is a terminal state. Choose another.", self.states.name(start));
        }
        Ok(start)
    }
}

/// The lines of the first two transitions that have the same state, action and next state.
pub fn first_repeat(transitions: &[Transition]) -> Option<[usize; 2]> {
    let mut lines = std::collections::BTreeMap::new();
    transitions.iter().find_map(|one| Some([lines.insert([one.state, one.action, one.next], one.line)?, one.line]))
}
