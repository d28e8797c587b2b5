//! What Metric-E³ believes, worked out for display.

use super::MetricE3;
use super::known_model::Aim;
use super::planner::Lattice;
use crate::agent::{Beliefs, Motive, Question, ValueMap};
use crate::error::Result;

impl MetricE3 {
    pub(super) async fn beliefs(&mut self, question: &Question) -> Result<Beliefs> {
        if question.motive != Motive::Halted {
            self.knowledge.look(question.now.state);
        }
        let steps = self.planning_steps(question.now);
        let mut beliefs = Beliefs::default();
        if question.exploit_route {
            let plan = self.plan(Aim::Exploit, question.now.state, steps).await?;
            beliefs.exploit_route = if plan.value > 0.0 { plan.route } else { Vec::new() };
        }
        if !question.probes.is_empty() {
            beliefs.values = Some(self.value_map(question, steps).await?);
        }
        Ok(beliefs)
    }

    /// The value of the model whose plan is being followed, wherever some action is known.
    async fn value_map(&mut self, question: &Question, steps: usize) -> Result<ValueMap> {
        let (aim, name) = match question.motive {
            Motive::Exploiting | Motive::Halted => (Aim::Exploit, "V_exploit"),
            _ => (Aim::Explore, "V_explore"),
        };
        let mut model = self.knowledge.model(aim);
        let mut lattice = Lattice::new(model.stride() / 4.0);
        let mut points = Vec::new();
        for &probe in question.probes.iter() {
            let known = self.knowledge.knows_any(probe, self.knowledge.epoch());
            points.push(known.then(|| lattice.insert(probe, &model)));
            model.meter().spend(1).await;
        }
        lattice.connect(&mut model).await?;
        let mut totals = vec![0.0; lattice.len()];
        for steps_left in 1..=steps {
            totals = lattice.back_up(&totals, steps_left, &model).await;
        }
        let average = |point: Option<usize>| point.map_or(f64::NAN, |point| f64::from(totals[point]) / steps as f64);
        Ok(ValueMap {
            meaning: format!("{name}, estimated on a lattice"),
            values: points.into_iter().map(average).collect(),
        })
    }
}
