//! What Metric-E³ believes, worked out for its layers.

use super::explorer::Explorer;
use super::known_model::Aim;
use super::params::is_learned;
use crate::agent::explore_or_exploit::{EXPLOIT_PLAN, EXPLORE_PLAN, is_exploiting};
use crate::agent::{Layer, Question, Shape, Style};
use crate::display::Ink;
use crate::plan::Lattice;
use crate::support::error::Result;

/// The sensor knows a place wholly or not at all.
const KNOWN: Layer = Layer::KNOWN.offered_if(is_learned);
/// While the agent explores, this plan is made only for the picture.
const BEST_PLAN: Layer = Layer { style: Style::Path(Ink::Reward), ..EXPLOIT_PLAN };
const ERROR: Layer = Layer::new("error", "Error", "How far the agent's model is from the real world.", Style::Errors);

pub const ALL: &[Layer] = &[KNOWN, EXPLORE_PLAN, BEST_PLAN, Layer::VALUE, ERROR];

pub async fn show(agent: &Explorer, question: &Question) -> Result<Shape> {
    if question.step.is_learning {
        agent.knowledge.look(question.now.state);
    }
    if question.is_for(&BEST_PLAN) {
        let plan = agent.plan(Aim::Exploit, question.now).await?;
        Ok(Shape::States(if plan.value > 0.0 { plan.route } else { Vec::new() }))
    } else if question.is_for(&KNOWN) {
        Ok(familiarity(agent, question).await)
    } else if question.is_for(&ERROR) {
        Ok(forecasts(agent, question).await)
    } else {
        value_map(agent, question).await
    }
}

/// At each probe, the share of the experiences that would make it known.
async fn familiarity(Explorer { knowledge, .. }: &Explorer, question: &Question) -> Shape {
    let actions = question.chosen_actions(knowledge.space.actions());
    let mut values = Vec::new();
    for &probe in question.probes.iter() {
        let shares = actions.clone().map(|action| knowledge.familiarity(probe, action, knowledge.epoch()));
        values.push(shares.sum::<f64>() / actions.len() as f64);
        knowledge.meter.spend(1).await;
    }
    Shape::Field { meaning: String::new(), values }
}

async fn forecasts(Explorer { knowledge, .. }: &Explorer, question: &Question) -> Shape {
    let actions = question.chosen_actions(knowledge.space.actions());
    let mut forecasts = Vec::new();
    for &probe in question.probes.iter() {
        forecasts
            .push(actions.clone().filter_map(|action| Some((action, knowledge.forecast(probe, action)?))).collect());
        knowledge.meter.spend(1).await;
    }
    Shape::Forecasts(forecasts)
}

/// The value of the model whose plan is being followed, wherever some action is known.
async fn value_map(agent: &Explorer, question: &Question) -> Result<Shape> {
    let (aim, name) =
        if is_exploiting(question.step) { (Aim::Exploit, "V_exploit") } else { (Aim::Explore, "V_explore") };
    let steps = agent.planning_steps(question.now);
    let mut model = agent.knowledge.model(aim, question.now.time);
    let mut lattice = Lattice::new(&model, 4.0, 6);
    let mut points = Vec::new();
    for &probe in question.probes.iter() {
        let known = agent.knowledge.knows_any(probe, agent.knowledge.epoch());
        points.push(known.then(|| lattice.insert(probe, &model)));
        model.meter().spend(1).await;
    }
    lattice.connect(&mut model, steps).await?;
    let mut totals = vec![0.0; lattice.connected()];
    for steps_left in 1..=steps {
        totals = lattice.back_up(&totals, steps_left, &model).await;
    }
    let average = |point: Option<usize>| point.map_or(f64::NAN, |point| f64::from(totals[point]) / steps as f64);
    Ok(Shape::Field {
        meaning: format!("{name}, estimated on a lattice"),
        values: points.into_iter().map(average).collect(),
    })
}
