//! Net-based Q-learning (Song and Sun, 2019): optimistic Q-learning on the points of a net. The paper is handed
//! its net. Ours grows as states are met, since the agent has nothing but the metric.

use rustc_hash::FxHashMap;

use super::estimate::{self, CAP, Estimate, Rule};
use super::menu::{LEVELS, Menu, greedy, highest};
use super::r_max::RADIUS;
use super::{Partition, VALUES, tuned, values_of};
use crate::agent::diagnosis::of_slow_learner;
use crate::agent::{Agent, AgentBuilder, AgentKind, Beliefs, Decision, Habits, Moment, Motive, Question};
use crate::error::Result;
use crate::memory::{self, Account};
use crate::param::{Choice, Kind, Param};
use crate::random::{Random, Stream};
use crate::space::{Experience, State};
use crate::work::Job;

const SPACING: Param = RADIUS.derived("1 unit, or 0.1 on a line", |_, facts| tuned(facts, facts.unit(), 0.1));
const BONUS: Param = estimate::BONUS.derived("0, or 0.03 on a line", |_, facts| tuned(facts, 0.0, 0.03));

pub const KIND: AgentKind = Kind {
    about: Choice {
        name: "net-q",
        label: "Net-based Q-learning",
        help: "Optimistic Q-learning, with one value for each point of a net at each step (Song and Sun).",
    },
    params: &[SPACING, BONUS, CAP, LEVELS],
    objection: |_| None,
    builder: AgentBuilder {
        build: |settings, given| {
            Box::new(NetQ {
                net: Partition::cover(given.metric.clone(), settings.number(&SPACING)),
                menu: Menu::new(&given.space, settings),
                rule: Rule::new(settings, given.horizon),
                estimates: FxHashMap::default(),
                step: 0,
                memory: given.meter.memory.account(VALUES),
                random: Random::new(given.seed, Stream::Agent),
            })
        },
        episodes: |_, _| 1000,
        check: |_, _, _| Ok(()),
        diagnose: of_slow_learner,
        habits: |_| Habits::default(),
    },
};

struct NetQ {
    net: Partition,
    menu: Menu,
    rule: Rule,
    /// By step and point, and then action.
    estimates: FxHashMap<(usize, usize), Vec<Estimate>>,
    step: usize,
    memory: Account,
    random: Random,
}

impl NetQ {
    fn q(&self, step: usize, state: State) -> Vec<f64> {
        match self.net.find(state).and_then(|point| self.estimates.get(&(step, point))) {
            Some(estimates) => estimates.iter().map(|estimate| estimate.q).collect(),
            None => vec![self.rule.untried(step).q; self.menu.0.len()],
        }
    }
}

impl Agent for NetQ {
    fn decide(&mut self, now: Moment) -> Job<'_, Result<Decision>> {
        Box::pin(async move {
            let q = self.q(now.step, now.state);
            let action = greedy(&q, &mut self.random);
            Ok(Decision { worth: q[action], ..Decision::new(self.menu.0[action], Motive::Greedy) })
        })
    }

    fn observe(&mut self, experience: &Experience, _motive: Motive) {
        let step = self.step;
        let point = self.net.find_or_add(experience.state);
        let onward = highest(&self.q(step + 1, experience.next));
        let untried = self.rule.untried(step);
        let estimates = self.estimates.entry((step, point)).or_insert_with(|| vec![untried; self.menu.0.len()]);
        self.rule.update(&mut estimates[self.menu.place(experience.action)], step, experience.reward, onward);
        self.step = (step + 1) % self.rule.horizon;
        let rows = self.estimates.len() as u64 * 16 * (1 + self.menu.0.len() as u64);
        self.memory.set(self.net.bytes() + memory::map(self.estimates.len(), 40) + rows);
    }

    fn reveal<'a>(&'a mut self, question: &'a Question) -> Job<'a, Result<Beliefs>> {
        Box::pin(async { Ok(values_of(question, |state| Some(highest(&self.q(question.now.step, state))))) })
    }
}
