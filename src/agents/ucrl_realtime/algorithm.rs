//! The whole of real-time UCRL. A state's loss with t steps left is t − V. It starts at 0, which is optimism.

use super::Learner;
use super::graph::StateId;
use crate::space::Experience;
use crate::support::error::Result;

impl Learner {
    pub(super) async fn learn(&mut self, experience: &Experience) -> Result<()> {
        let (state, _) = self.meet(experience.state, false)?;
        let (next, is_new) = self.meet(experience.next, experience.is_terminal)?;
        let action = self.actions.place(experience.action);
        for taker in self.graph.add_sample(state, action, experience.reward, next) {
            self.losses.note_new_edges();
            self.queue.push(taker, state);
        }
        if is_new && !experience.is_terminal {
            self.back_up(next).await;
        }
        self.back_up(state).await;
        self.back_up_queued(self.backups - 1).await;

        self.path.push(state);
        if experience.is_terminal || experience.step + 1 == self.horizon {
            while let Some(state) = self.path.pop() {
                self.back_up(state).await;
            }
            self.back_up_queued(self.horizon).await;
        }
        self.queue.pass_step();
        Ok(())
    }

    async fn back_up_queued(&mut self, most: usize) {
        for _ in 0..most {
            let Some((state, cause)) = self.queue.pop() else { return };
            if self.back_up(state).await {
                self.queue.note_spread(cause, state);
            }
        }
    }

    /// For every t at once, loss(t) = min over actions of max(0, max over edges of weight + the next state's loss(t − 1)).
    /// Returns whether the losses have moved enough to queue the state's predecessors.
    async fn back_up(&mut self, state: StateId) -> bool {
        let unreported_change = self.losses.back_up(state, self.graph.edges_by_action(state));
        let is_news = unreported_change > self.tolerance;
        if is_news {
            self.losses.mark_reported(state);
            self.graph.predecessors(state).for_each(|predecessor| self.queue.push(predecessor, state));
        }
        self.meter.spend(self.backup_cost).await;
        is_news
    }
}
