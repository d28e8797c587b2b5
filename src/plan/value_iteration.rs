//! Value iteration on sampled points: the planner for models that are random.

use super::lookahead::{Lookahead, Solver, Values};
use super::{BoxedSimulator, Lattice, Rollouts, roll_out};
use crate::space::State;
use crate::support::error::Result;

#[derive(Clone, Copy)]
pub struct ValueIteration {
    /// How many sampled points lie along one move's length.
    pub points: f64,
    /// Samples of each move.
    pub draws: usize,
}

impl Solver for ValueIteration {
    fn lattice(self, model: &BoxedSimulator) -> Lattice {
        Lattice::new(model, self.points, self.draws)
    }

    async fn solve(self, lattice: &Lattice, model: &mut BoxedSimulator, steps: usize) -> Result<Values> {
        lattice.check_memory(steps)?;
        let mut totals = vec![vec![0.0; lattice.connected()]];
        for steps_left in 1..=steps {
            totals.push(lattice.back_up(&totals[steps_left - 1], steps_left, model).await);
        }
        Ok(Values { totals, discount: 1.0 })
    }
}

impl ValueIteration {
    /// Two estimates of a model's best total: what this planner's policy gets in `runs` runs, which
    /// errs low, and the lattice's own value, which tends to err high.
    pub async fn estimate(
        self,
        mut model: BoxedSimulator,
        from: State,
        steps: usize,
        runs: usize,
    ) -> Result<(Rollouts, f64)> {
        let mut policy = Lookahead::new(self, model.fork(), from, steps).await?;
        let predicted = policy.predicted(0, steps).into();
        Ok((roll_out(&mut policy, &mut model, from, steps, runs).await?, predicted))
    }
}
