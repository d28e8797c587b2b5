//! The whole of real-time UCRL. A state's loss with t steps left is t − V. It starts at 0, which is optimism.

use super::Learner;
use super::graph::StateId;
use super::queue::Hop;
use crate::space::Experience;
use crate::support::error::Result;

impl Learner {
    pub(super) async fn learn(&mut self, experience: &Experience) -> Result<()> {
        let (state, _) = self.meet(experience.state, false)?;
        let (next, is_new) = self.meet(experience.next, experience.is_terminal)?;
        let action = self.actions.place(experience.action);
        for taker in self.graph.add_sample(state, action, experience.reward, next) {
            self.losses.note_new_edges();
            self.queue.push(state, taker, None);
        }
        if is_new && !experience.is_terminal {
            self.back_up(next, None).await;
        }
        self.back_up(state, None).await;
        self.back_up_queued(self.backups - 1).await;

        self.path.push(state);
        if experience.is_terminal || experience.step + 1 == self.horizon {
            while let Some(state) = self.path.pop() {
                self.back_up(state, None).await;
            }
            self.back_up_queued(self.horizon).await;
        }
        self.queue.pass_step();
        Ok(())
    }

    async fn back_up_queued(&mut self, most: usize) {
        for _ in 0..most {
            let Some(hop) = self.queue.pop() else { return };
            self.back_up(hop.to, Some(hop)).await;
        }
    }

    /// For every t at once, loss(t) = min over actions of max(0, max over edges of weight + the next state's loss(t − 1)).
    async fn back_up(&mut self, state: StateId, cause: Option<Hop>) {
        let unreported_change = self.losses.back_up(state, self.graph.edges_by_action(state));
        if unreported_change > self.tolerance {
            self.losses.mark_reported(state);
            self.graph.predecessors(state).for_each(|predecessor| self.queue.push(state, predecessor, cause));
            cause.into_iter().for_each(|hop| self.queue.note_spread(hop));
        }
        self.meter.spend(self.backup_cost).await;
    }
}
