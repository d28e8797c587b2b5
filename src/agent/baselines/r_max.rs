//! R-max (Brafman and Tennenholtz), with each cell of a cover as one state. It takes the cells to be
//! Markov, which Figure 2 of the Metric-E³ paper shows that they are not.

use super::Partition;
use super::table::{Solution, Stakes, TRIES, Table};
use crate::agent::diagnosis::of_cells;
use crate::agent::{
    Agent, AgentBuilder, AgentKind, Beliefs, Decision, Habits, Moment, Motive, Question, needs_finite_actions,
};
use crate::error::Result;
use crate::param::{Choice, Kind, Param};
use crate::random::{Random, Stream};
use crate::space::Experience;
use crate::work::Job;

pub const RADIUS: Param = Param::number("alpha", "Radius", 0.0, 1000.0, 0.5)
    .symbol("α")
    .slider(0.25, 4.0, 0.05)
    .stretched(|facts| facts.unit())
    .prominent()
    .derived("half a unit", |_, facts| (facts.unit() / 2.0).into())
    .help("A state belongs to the first centre within this distance, or becomes a centre itself.");

pub const KIND: AgentKind = Kind {
    about: Choice {
        name: "r-max",
        label: "R-max on a cover",
        help: "Lumps near states into one, and assumes the best of whatever it has not tried enough.",
    },
    params: &[RADIUS, TRIES],
    objection: needs_finite_actions,
    builder: AgentBuilder {
        build: |settings, given| {
            let partition = Partition::cover(given.metric.clone(), settings.number(&RADIUS));
            let table = Table::new(partition, settings.whole(&TRIES), &given);
            let random = Random::new(given.seed, Stream::Agent);
            Box::new(RMax {
                table,
                horizon: given.horizon,
                is_listed: given.space.is_listed,
                random,
                solution: None,
                steps: 0,
            })
        },
        episodes: |_, _| 500,
        check: |_, _, _| Ok(()),
        diagnose: |settings, ending| ending.misleading_metric().unwrap_or_else(|| of_cells(&RADIUS, settings, ending)),
        habits: |_| Habits { counts_unknown: true, aggregates: true, knows_by_degrees: true, ..Habits::default() },
    },
};

const OPTIMISM: Stakes = Stakes { reward: 1.0, unknown: 1.0, whole_cells: false };

struct RMax {
    table: Table,
    horizon: usize,
    is_listed: bool,
    random: Random,
    /// `None` whenever another pair has become known, and between episodes.
    solution: Option<Solution>,
    steps: usize,
}

impl RMax {
    async fn act(&mut self, now: Moment) -> Result<Decision> {
        let cell = self.table.cell_of(now.state);
        let steps_left = self.horizon - now.step;
        let mut best: Vec<_> = (0..self.table.actions).filter(|&action| !self.table.knows(cell, action)).collect();
        let unknown_visit = !best.is_empty();
        // Nothing is worth more than an unknown action, so only a known cell needs a plan.
        let mut q = vec![steps_left as f64; self.table.actions];
        if !unknown_visit {
            let solution = match self.solution.take() {
                Some(solution) => solution,
                None => self.table.solve(OPTIMISM, self.horizon).await?,
            };
            q = self.table.q(self.solution.insert(solution), cell, steps_left).map(f64::from).collect();
            best = (0..q.len()).filter(|&action| q.iter().all(|&other| q[action] >= other - 1e-5)).collect();
        }
        let action = best[self.random.below(best.len())];
        let motive = if unknown_visit { Motive::Trying } else { Motive::Repeating };
        Ok(Decision { worth: q[action], unknown_visit, ..Decision::new(action, motive) })
    }
}

impl Agent for RMax {
    fn decide(&mut self, now: Moment) -> Job<'_, Result<Decision>> {
        Box::pin(self.act(now))
    }

    fn observe(&mut self, experience: &Experience, _motive: Motive) {
        self.steps += 1;
        let ends_episode = self.steps.is_multiple_of(self.horizon);
        let cell = self.table.cell_of(experience.state);
        // The cells are the run's cover, whose centres are states that the agent acted in. But a listed state, such
        // as DeepSea's bed, may be met only as an episode ends, and the move to it has to become known all the same.
        let lands_nowhere = ends_episode && !self.is_listed && self.table.partition.find(experience.next).is_none();
        let was_known = self.table.knows(cell, experience.action.index());
        if !lands_nowhere {
            self.table.record(experience);
        }
        // Frozen at m outcomes as in the original, a cell that is not Markov traps the agent for good.
        let is_news = was_known != self.table.knows(cell, experience.action.index());
        self.solution.take_if(|_| is_news || ends_episode);
    }

    fn reveal<'a>(&'a mut self, question: &'a Question) -> Job<'a, Result<Beliefs>> {
        Box::pin(self.table.beliefs(question, OPTIMISM, self.horizon - question.now.step, "Best Q"))
    }
}
