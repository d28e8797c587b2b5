//! UCRL-FA: Algorithms 1 and 2 of Yang, Ni and Wang (2019). `docs/ucrl-fa.md` lists our departures.

mod envelope;
mod nearest;
mod neighbours;
mod oracle;
mod params;
mod table;
#[cfg(test)]
mod tests;

use super::{Agent, Beliefs, Decision, Equipment, Moment, Motive, Question, ValueMap};
use crate::error::Result;
use crate::param::Settings;
use crate::random::{Random, Stream};
use crate::space::Experience;
use crate::work::Job;
use oracle::Oracle;

pub use params::{INTERPOLATE, KIND, TABULAR};

/// Actions within this of the best Q are tied.
const TIE: f64 = 1e-5;

struct UcrlFa {
    oracle: Box<dyn Oracle>,
    horizon: usize,
    /// `None` takes the first of the tied actions.
    tie_breaker: Option<Random>,
    /// Experiences that the oracle has not been given yet, from the start of an episode on.
    unfitted: Vec<Experience>,
}

impl UcrlFa {
    fn new(oracle: Box<dyn Oracle>, settings: &Settings, given: &Equipment) -> Self {
        let random_ties = settings.choice(&params::TIES) == "random";
        Self {
            horizon: given.horizon,
            tie_breaker: random_ties.then(|| Random::new(given.seed, Stream::Agent)),
            oracle,
            unfitted: Vec::new(),
        }
    }

    /// Line 6: play the action with the highest Q.
    async fn act(&mut self, now: Moment) -> Result<Decision> {
        self.learn_from_finished_episodes().await?;
        let q = self.oracle.q(now.step, now.state)?;
        let best = q.iter().copied().fold(f64::MIN, f64::max);
        let tied: Vec<_> = (0..q.len()).filter(|&action| q[action] >= best - TIE).collect();
        let action = tied[self.tie_breaker.as_mut().map_or(0, |random| random.below(tied.len()))];
        let motive = if self.oracle.has_tried(now.state, action) { Motive::Repeating } else { Motive::Trying };
        Ok(Decision { worth: q[action], q, ..Decision::new(action, motive) })
    }

    /// Lines 9 to 12: add the episode to the buffer, then for h = H down to 1,
    /// Q_h ← Oracle({ x_j, r_j + max_a Q_{h+1}(f_j, a) }).
    async fn learn_from_finished_episodes(&mut self) -> Result<()> {
        let finished = self.unfitted.len() / self.horizon * self.horizon;
        if finished > 0 {
            let experiences: Vec<_> = self.unfitted.drain(..finished).collect();
            self.oracle.add(&experiences).await?;
            for step in (0..self.horizon).rev() {
                self.oracle.refit(step).await;
            }
        }
        Ok(())
    }
}

impl Agent for UcrlFa {
    fn decide(&mut self, now: Moment) -> Job<'_, Result<Decision>> {
        Box::pin(self.act(now))
    }

    fn observe(&mut self, experience: &Experience, _motive: Motive) {
        self.unfitted.push(*experience);
    }

    fn reveal<'a>(&'a mut self, question: &'a Question) -> Job<'a, Result<Beliefs>> {
        Box::pin(async {
            self.learn_from_finished_episodes().await?;
            let (step, mut beliefs) = (question.now.step, Beliefs::default());
            if question.wanted.values {
                let meaning = format!("Best Q at step {}, exact at the centre of each square", step + 1);
                beliefs.values =
                    Some(ValueMap { meaning, values: self.oracle.values_at(step, &question.probes).await? });
            }
            beliefs.reasons =
                question.wanted.reasons_at.map(|state| self.oracle.explain(step, state)).unwrap_or_default();
            Ok(beliefs)
        })
    }
}
