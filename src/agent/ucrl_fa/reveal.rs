//! UCRL-FA's Q, worked out for display.

use super::UcrlFa;
use crate::agent::{Beliefs, Question, ValueMap};
use crate::error::Result;

impl UcrlFa {
    pub(super) async fn beliefs(&mut self, question: &Question) -> Result<Beliefs> {
        self.learn_from_finished_episodes().await?;
        let step = question.now.step;
        let wanted = question.wanted;
        let mut beliefs = Beliefs::default();
        if wanted.values {
            let meaning = format!("Best Q at step {}, exact at the centre of each mark", step + 1);
            beliefs.values = Some(ValueMap { meaning, values: self.learner.values_at(step, &question.probes).await? });
        }
        if let Some(rows) = wanted.q_rows {
            let actions = self.space.moves(rows);
            for &probe in question.probes.iter() {
                beliefs.q_table.extend(self.learner.explain(step, probe, &actions).iter().map(|reason| reason.q));
                self.meter.spend(10 * actions.len()).await;
            }
        }
        if let Some((state, count)) = wanted.reasons_at {
            beliefs.reasons = self.learner.explain(step, state, &self.space.moves(count));
        }
        Ok(beliefs)
    }
}
