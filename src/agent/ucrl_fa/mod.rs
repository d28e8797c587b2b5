//! UCRL-FA: Algorithms 1 and 2 of Yang, Ni and Wang (2019). `docs/ucrl-fa.md` lists our departures.

mod blocks;
mod cones;
mod continuous;
mod diagnosis;
mod finite;
mod learner;
mod neighbours;
pub mod oracle;
pub mod params;
#[cfg(not(target_arch = "wasm32"))]
pub mod plain;
mod refitted;
mod reveal;
mod table;
#[cfg(test)]
mod tests;

use super::{Agent, Beliefs, Decision, Equipment, Moment, Motive, Question};
use crate::error::Result;
use crate::param::Settings;
use crate::random::{Random, Stream};
use crate::space::{Experience, Pair, Space};
use crate::work::{Job, Meter};
use learner::Learner;

pub use params::{KIND, TABULAR};

/// Actions within this of the best Q are tied.
const TIE: f64 = 1e-5;

struct UcrlFa {
    learner: Box<dyn Learner>,
    space: Space,
    horizon: usize,
    /// `None` takes the first of the tied actions.
    tie_breaker: Option<Random>,
    /// Experiences that the learner has not been given yet, from the start of an episode on.
    unfitted: Vec<Experience>,
    meter: Meter,
}

impl UcrlFa {
    fn boxed(learner: impl Learner + 'static, settings: &Settings, given: Equipment) -> Box<dyn Agent> {
        Box::new(Self {
            learner: Box::new(learner),
            space: given.space,
            horizon: given.horizon,
            tie_breaker: settings.is(&params::TIES, "random").then(|| Random::new(given.seed, Stream::Agent)),
            unfitted: Vec::new(),
            meter: given.meter,
        })
    }

    /// Line 6: play the action with the highest Q.
    async fn act(&mut self, now: Moment) -> Result<Decision> {
        self.learn_from_finished_episodes().await?;
        let options = self.learner.options(now.step, now.state)?;
        let best = options.iter().map(|option| option.1).fold(f64::MIN, f64::max);
        let tied: Vec<_> = options.iter().filter(|option| option.1 >= best - TIE).collect();
        let &(action, worth) = tied[self.tie_breaker.as_mut().map_or(0, |random| random.below(tied.len()))];
        let has_tried = self.learner.has_tried(Pair::new(now.state, action));
        let q = options.iter().take(self.space.actions()).map(|option| option.1).collect();
        Ok(Decision { worth, q, ..Decision::new(action, if has_tried { Motive::Repeating } else { Motive::Trying }) })
    }

    /// Lines 9 to 12: add the episode to the buffer, then for h = H down to 1,
    /// Q_h ← Oracle({ x_j, r_j + max_a Q_{h+1}(f_j, a) }).
    async fn learn_from_finished_episodes(&mut self) -> Result<()> {
        let finished = self.unfitted.len() / self.horizon * self.horizon;
        if finished > 0 {
            let experiences: Vec<_> = self.unfitted.drain(..finished).collect();
            self.learner.add(&experiences).await?;
            for step in (0..self.horizon).rev() {
                self.learner.refit(step).await?;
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
        Box::pin(self.beliefs(question))
    }
}
