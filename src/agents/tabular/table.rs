//! A finite model over a partition's cells, from counts, and dynamic programming in it.

use std::rc::Rc;

use super::{Partition, VALUES};
use crate::agent::diagnosis::{Diagnosis, Offer};
use crate::agent::{AgentContext, Layer, Question, Shape};
use crate::agents::latest_outcomes::LatestOutcomes;
use crate::param::{Facts, Param, Settings, States};
use crate::space::{Action, Experience, State};
use crate::support::error::Result;
use crate::support::memory::{self, Account};
use crate::support::work::Meter;

pub const TRIES: Param = Param::whole("m", "Tries needed", 1, 100, 1)
    .symbol("m")
    .slider(1.0, 12.0, 1.0)
    .stretched(|facts| if facts.has_much_chance() { 4.0 } else { 1.0 })
    .prominent()
    .derived("1, or 3 in a noisy world: 20 if it lists its states, and 10 with a slip above 0.3. In a Gymnasium environment of more than 300 pairs, it falls from 20 to 3", |_, facts| {
        tries_needed(facts, 3).into()
    })
    .help("How often an action must be tried in a cell before it is known.");

/// For all pairs together, in a world that lists its states and has no table.
const MAX_TRIES_IN_ALL: usize = 6000;

/// How often a move must be tried before its outcomes can be trusted. `with_noise` is the number for mild noise.
pub fn tries_needed(facts: &Facts<'_>, with_noise: usize) -> usize {
    match (facts.has_much_chance(), facts.states) {
        // An environment with no table may end its episodes at once, as Blackjack does, and so give few steps to try with.
        (true, States::Listed) if !facts.is_tabular => {
            (MAX_TRIES_IN_ALL / (facts.area as usize * facts.actions.max(1))).clamp(3, 20)
        }
        (true, States::Listed) => 20,
        (true, _) => 10,
        (false, _) if facts.noisy => with_noise,
        (false, _) => 1,
    }
}

/// The diagnosis for m = 1 in a noisy world. `tries` is the agent's parameter for m.
pub fn trusts_one_try(tries: &Param, settings: &Settings, usual: usize) -> Option<Diagnosis> {
    let cause = "With m = 1, the agent takes the first outcome of a move for the only one.";
    (settings.whole(tries) == 1).then(|| Diagnosis::new(cause, Offer::number(tries, usual as f64)))
}

#[derive(Clone, Default)]
struct Tally {
    tries: usize,
    reward: f32,
    /// Each next cell, and how often it was reached.
    successors: Vec<(usize, f32)>,
}

pub struct EmpiricalModel {
    pub partition: Partition,
    pub actions: usize,
    m: usize,
    /// By cell and action.
    tallies: Vec<Tally>,
    /// How many pairs have been tried, and the total length of their lists of successors.
    tried: usize,
    successors: usize,
    /// Detects changed outcomes. Only a deterministic world that may change has it.
    latest: Option<LatestOutcomes>,
    memory: Account,
    meter: Meter,
}

/// What a plan is for.
#[derive(Clone, Copy)]
pub struct Objective {
    /// The weight of real rewards, and what each step pays once the unknown is reached.
    pub reward: f32,
    pub unknown: f32,
    /// Whether a cell is unknown as a whole until all its actions are known.
    pub whole_cells: bool,
}

pub struct Solution {
    objective: Objective,
    /// By steps left and cell.
    totals: Vec<Vec<f32>>,
    _memory: Account,
}

impl EmpiricalModel {
    pub fn new(partition: Partition, m: usize, context: &AgentContext) -> Self {
        Self {
            partition,
            actions: context.space.actions(),
            m,
            tallies: Vec::new(),
            tried: 0,
            successors: 0,
            latest: (context.adapts && !context.sensor_access.is_noisy()).then(LatestOutcomes::default),
            memory: context.meter.memory.account(VALUES),
            meter: context.meter.clone(),
        }
    }

    pub fn cell_of(&mut self, state: State) -> usize {
        let cell = self.partition.find_or_add(state);
        self.tallies.resize(self.partition.centres.len() * self.actions, Tally::default());
        let tallies = 2 * 40 * self.tallies.len() as u64 + memory::short_lists(self.tried, self.successors, 16);
        self.memory.set(self.partition.bytes() + tallies + self.latest.as_ref().map_or(0, LatestOutcomes::bytes));
        cell
    }

    pub fn tries(&self, cell: usize, action: Action) -> usize {
        self.tallies[cell * self.actions + action].tries
    }

    pub fn knows(&self, cell: usize, action: Action) -> bool {
        self.tries(cell, action) >= self.m
    }

    pub fn knows_all(&self, cell: usize) -> bool {
        (0..self.actions).all(|action| self.knows(cell, action))
    }

    /// Counts an experience. If it shows that the world has changed, its pair's counts restart, and this returns true.
    pub fn record(&mut self, experience: &Experience) -> bool {
        let cell = self.cell_of(experience.state);
        let next = self.cell_of(experience.next);
        // The cell inside the walls stays unknown, so the agent retries a move that led there and finds the new wall.
        if self.partition.walled_in == Some(cell) {
            return false;
        }
        let tally = &mut self.tallies[cell * self.actions + experience.action.index()];
        let is_contradicted = self.latest.as_mut().is_some_and(|latest| latest.is_contradicted_by(experience));
        if is_contradicted {
            *tally = Tally::default();
        }
        tally.tries += 1;
        tally.reward += experience.reward as f32;
        match tally.successors.iter_mut().find(|successor| successor.0 == next) {
            Some(successor) => successor.1 += 1.0,
            None => {
                tally.successors.push((next, 1.0));
                self.successors += 1;
            }
        }
        self.tried += usize::from(tally.tries == 1);
        is_contradicted
    }

    pub async fn solve(&self, objective: Objective, steps: usize) -> Result<Solution> {
        let cells = self.partition.centres.len();
        let account = self.meter.memory.account(VALUES);
        account.reserve((64 + 4 * cells as u64) * steps as u64)?;
        let mut solution = Solution { objective, totals: vec![vec![0.0; cells]], _memory: account };
        for steps_left in 1..=steps {
            let best = |cell| self.q(&solution, cell, steps_left).fold(0.0, f32::max);
            let totals = (0..cells).map(best).collect();
            solution.totals.push(totals);
            self.meter.spend(self.tallies.len() / 2).await;
        }
        Ok(solution)
    }

    /// Each action's expected total. A cell found since the solution was made is unknown.
    pub fn q(&self, solution: &Solution, cell: usize, steps_left: usize) -> impl Iterator<Item = f32> {
        let objective = solution.objective;
        let later = &solution.totals[steps_left - 1];
        let is_cell_known = !objective.whole_cells || self.knows_all(cell);
        self.tallies[cell * self.actions..][..self.actions].iter().map(move |tally| {
            if !is_cell_known || tally.tries < self.m {
                return objective.unknown * steps_left as f32;
            }
            let q_value = |next: usize| later.get(next).copied().unwrap_or(objective.unknown * (steps_left - 1) as f32);
            let next_value: f32 = tally.successors.iter().map(|&(next, times)| times * q_value(next)).sum();
            (objective.reward * tally.reward + next_value) / tally.tries as f32
        })
    }

    pub fn best_action(&self, solution: &Solution, cell: usize, steps_left: usize) -> (Action, f32) {
        self.q(solution, cell, steps_left)
            .enumerate()
            .fold((0, f32::MIN), |best, next| if next.1 > best.1 { next } else { best })
    }

    /// The centres of the cells on the likeliest way, up to the first unknown one.
    pub fn route(&self, solution: &Solution, mut cell: usize, steps: usize) -> Vec<State> {
        let mut route = Vec::new();
        for steps_left in (1..=steps).rev() {
            route.push(self.partition.centres[cell]);
            let successors =
                &self.tallies[cell * self.actions + self.best_action(solution, cell, steps_left).0].successors;
            let Some(likeliest) = successors.iter().max_by(|a, b| a.1.total_cmp(&b.1)).filter(|_| self.knows_all(cell))
            else {
                break;
            };
            cell = likeliest.0;
        }
        route
    }

    /// The layer of cells, of what is known, of the policy or of values.
    pub async fn show(&self, question: &Question, objective: Objective, steps: usize, meaning: &str) -> Result<Shape> {
        if question.is_for(&Layer::CELLS) {
            let partition = self.partition.clone();
            let count = partition.centres.len();
            return Ok(Shape::Cells { count, cell_of: Rc::new(move |state| partition.find(state)) });
        }
        if question.is_for(&Layer::KNOWN) {
            let actions = question.chosen_actions(self.actions);
            let tried = |cell| actions.clone().map(|action| self.tries(cell, action).min(self.m)).sum::<usize>();
            let needed = (self.m * actions.len()) as f64;
            return Ok(question.field("", |probe| self.partition.find(probe).map_or(0, tried) as f64 / needed));
        }
        let solution = self.solve(objective, steps).await?;
        if question.is_for(&Layer::POLICY) {
            let valued = |cell| {
                self.q(&solution, cell, steps).enumerate().map(|(action, q)| (action.into(), q.into())).collect()
            };
            return Ok(question.greedy(|site| self.partition.find(site).map_or_else(Vec::new, valued)));
        }
        let totals = &solution.totals[steps];
        let value = |probe| self.partition.find(probe).map_or(f64::NAN, |cell| totals[cell].into());
        Ok(question.field(format!("{meaning}, exact in the agent's own table"), value))
    }
}
