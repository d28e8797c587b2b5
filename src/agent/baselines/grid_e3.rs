//! Classic E³ (Kearns and Singh), with each square of a grid as one state. It uses no metric, so its
//! cost follows the number of squares.

use super::Partition;
use super::table::{Solution, Stakes, TRIES, Table};
use crate::agent::diagnosis::of_cells;
use crate::agent::metric_e3::EPSILON;
use crate::agent::{
    Agent, AgentBuilder, AgentKind, Beliefs, Decision, Equipment, Habits, Moment, Motive, PlanNote, Question,
    needs_coordinates,
};
use crate::error::Result;
use crate::param::{Choice, Kind, Param, Settings};
use crate::random::{Random, Stream};
use crate::space::Experience;
use crate::work::Job;

pub const CELL: Param = Param::number("cell", "Size of a square", 0.01, 64.0, 1.0)
    .slider(0.25, 3.0, 0.25)
    .stretched(|facts| facts.unit())
    .prominent()
    .derived("1 unit", |_, facts| facts.unit().into())
    .help("The grid's resolution. All points of one square count as the same state.");

pub const KIND: AgentKind = Kind {
    about: Choice {
        name: "e3",
        label: "Classic E³ on a grid",
        help: "Tries every action in every square of a grid, then exploits.",
    },
    params: &[CELL, TRIES, EPSILON],
    objection: needs_coordinates,
    builder: AgentBuilder {
        build: |settings, given| Box::new(GridE3::new(settings, &given)),
        episodes: |settings, facts| {
            let squares = facts.area * libm::pow(facts.stride / settings.number(&CELL), facts.dimension as f64);
            (squares * (2.0 + settings.number(&TRIES))).clamp(100.0, 20_000.0) as usize / 100 * 100
        },
        check: |_, _, _| Ok(()),
        diagnose: |settings, ending| of_cells(&CELL, settings, ending),
        habits: |settings| Habits {
            counts_unknown: true,
            halts: true,
            aggregates: true,
            knows_by_degrees: true,
            grid: Some(settings.number(&CELL)),
            ..Habits::default()
        },
    },
};

const EXPLORE: Stakes = Stakes { reward: 0.0, unknown: 1.0, whole_cells: true };
const EXPLOIT: Stakes = Stakes { reward: 1.0, unknown: 0.0, whole_cells: true };

struct GridE3 {
    table: Table,
    epsilon: f64,
    horizon: usize,
    random: Random,
    course: Option<(Motive, Solution, PlanNote)>,
}

impl GridE3 {
    fn new(settings: &Settings, given: &Equipment) -> Self {
        Self {
            table: Table::new(Partition::grid(settings.number(&CELL)), settings.whole(&TRIES), given),
            epsilon: settings.number(&EPSILON),
            horizon: given.horizon,
            random: Random::new(given.seed, Stream::Agent),
            course: None,
        }
    }

    async fn act(&mut self, now: Moment) -> Result<Decision> {
        let cell = self.table.cell_of(now.state);
        let steps = self.horizon - now.step;
        let is_known = self.table.knows_all(cell);
        let given_up = self.course.take_if(|course| course.0 != Motive::Halted && (now.step == 0 || !is_known));
        if self.course.is_none() && !is_known {
            // Balanced wandering: one of the actions tried least here.
            let tries: Vec<_> = (0..self.table.actions).map(|action| self.table.tries(cell, action)).collect();
            let least: Vec<_> = (0..tries.len()).filter(|&action| Some(&tries[action]) == tries.iter().min()).collect();
            let escape = now.step > 0 && given_up.is_some_and(|course| course.0 == Motive::Exploring);
            let action = least[self.random.below(least.len())];
            return Ok(Decision { unknown_visit: true, escape, ..Decision::new(action, Motive::Balancing) });
        }
        let is_new = self.course.is_none() || now.step == 0;
        let course = match self.course.take() {
            Some(course) => course,
            None => self.explore_or_exploit(cell, steps).await?,
        };
        let (motive, solution, note) = self.course.insert(course);
        let action = self.table.best_action(solution, cell, steps).0;
        Ok(Decision { plan: is_new.then(|| note.clone()), ..Decision::new(action, *motive) })
    }

    async fn explore_or_exploit(&self, cell: usize, steps: usize) -> Result<(Motive, Solution, PlanNote)> {
        let average = |solution: &Solution| f64::from(self.table.best_action(solution, cell, steps).1) / steps as f64;
        let explore = self.table.solve(EXPLORE, steps).await?;
        let explore_value = average(&explore);
        let (motive, solution) = match (explore_value > self.epsilon, steps == self.horizon) {
            (true, _) => (Motive::Exploring, explore),
            (false, true) => (Motive::Halted, self.table.solve(EXPLOIT, steps).await?),
            (false, false) => (Motive::Exploiting, self.table.solve(EXPLOIT, steps).await?),
        };
        let note = PlanNote {
            explore_value: Some(explore_value),
            exploit_value: motive.is_exploiting().then(|| average(&solution)),
            steps,
            route: self.table.route(&solution, cell, steps).into(),
            calls: None,
        };
        Ok((motive, solution, note))
    }
}

impl Agent for GridE3 {
    fn decide(&mut self, now: Moment) -> Job<'_, Result<Decision>> {
        Box::pin(self.act(now))
    }

    fn observe(&mut self, experience: &Experience, motive: Motive) {
        if motive != Motive::Halted {
            self.table.record(experience);
        }
    }

    fn reveal<'a>(&'a mut self, question: &'a Question) -> Job<'a, Result<Beliefs>> {
        let (stakes, meaning) = if question.motive.is_exploiting() {
            (EXPLOIT, "Reward to come")
        } else {
            (EXPLORE, "Steps to be spent in the unknown")
        };
        Box::pin(self.table.beliefs(question, stakes, self.horizon - question.now.step, meaning))
    }
}
