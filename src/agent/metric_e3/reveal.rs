//! What Metric-E³ believes, worked out for display.

use super::MetricE3;
use super::known_model::Aim;
use super::planner::Lattice;
use crate::agent::{Beliefs, Motive, Question, ValueMap};
use crate::error::Result;

impl MetricE3 {
    pub(super) async fn beliefs(&mut self, question: &Question) -> Result<Beliefs> {
        let now = question.now;
        let wanted = question.wanted;
        let knowledge = self.knowledge.clone();
        // At the halt itself the agent looked, and only then stopped learning.
        if question.motive != Motive::Halted || wanted.planner_error {
            knowledge.look(now.state);
        }
        let mut beliefs = Beliefs::default();
        if wanted.planner_error {
            beliefs.planner_error = Some(self.audit(now).await?);
        }
        if wanted.exploit_route {
            let plan = self.plan(Aim::Exploit, now).await?;
            beliefs.exploit_route = if plan.value > 0.0 { plan.route } else { Vec::new() };
        }
        if wanted.values {
            beliefs.values = Some(self.value_map(question).await?);
        }
        let actions = question.actions(knowledge.space.actions());
        for &probe in question.probes.iter() {
            if wanted.familiarity {
                let shares = actions.clone().map(|action| knowledge.familiarity(probe, action, knowledge.epoch()));
                beliefs.familiarity.push(shares.sum::<f64>() / actions.len() as f64);
            }
            if wanted.forecasts {
                let forecasts = actions.clone().filter_map(|action| Some((action, knowledge.forecast(probe, action)?)));
                beliefs.forecasts.push(forecasts.collect());
            }
            knowledge.meter.spend(1).await;
        }
        Ok(beliefs)
    }

    /// The value of the model whose plan is being followed, wherever some action is known.
    async fn value_map(&mut self, question: &Question) -> Result<ValueMap> {
        let (aim, name) =
            if question.motive.is_exploiting() { (Aim::Exploit, "V_exploit") } else { (Aim::Explore, "V_explore") };
        let steps = self.planning_steps(question.now);
        let mut model = self.knowledge.model(aim, question.now.time);
        let mut lattice = Lattice::new(&model, 4.0, 6);
        let mut points = Vec::new();
        for &probe in question.probes.iter() {
            let known = self.knowledge.knows_any(probe, self.knowledge.epoch());
            points.push(known.then(|| lattice.insert(probe, &model)));
            model.meter().spend(1).await;
        }
        lattice.connect(&mut model, steps).await?;
        let mut totals = vec![0.0; lattice.connected()];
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
