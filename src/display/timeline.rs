//! The moment of a run that is being shown.

/// A run's length and the moment shown. Steps are counted over the whole run, and every episode takes `horizon` of them.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Timeline {
    /// The steps in one episode.
    pub horizon: usize,
    /// The episodes in the whole run.
    pub episodes: usize,
    /// The steps taken up to the moment shown.
    pub cursor: usize,
    /// The furthest that the cursor has been. Charts run up to it.
    pub frontier: usize,
    /// The steps that the agent has decided, which may be more than are shown.
    pub(crate) decided: usize,
    /// Whether the run follows a slider, so that charts span all of it.
    pub(crate) is_following: bool,
}

impl Timeline {
    /// The episodes that have ended by the moment shown.
    pub fn episodes_done(&self) -> usize {
        self.cursor / self.horizon
    }

    /// Whether the last episode has ended.
    pub fn is_at_end(&self) -> bool {
        self.episodes_done() == self.episodes
    }

    /// Between episodes, the page shows the one that has just ended. An episode of one step would then never be seen
    /// under way, so there it shows the next.
    pub(crate) fn is_between_episodes(&self) -> bool {
        self.cursor > 0 && self.cursor.is_multiple_of(self.horizon) && (self.horizon > 1 || self.cursor >= self.decided)
    }

    /// The step about to be taken, if it is to be shown and has been decided.
    pub(crate) fn upcoming(&self) -> Option<usize> {
        (!self.is_between_episodes() && self.cursor < self.decided).then_some(self.cursor)
    }

    /// The steps taken, and the one about to be.
    pub(crate) fn steps_reached(&self) -> usize {
        self.cursor + usize::from(self.upcoming().is_some())
    }

    /// How many of these steps, which rise, have been reached.
    pub fn count_reached(&self, steps: &[usize]) -> usize {
        steps.partition_point(|&step| step < self.steps_reached())
    }
}
