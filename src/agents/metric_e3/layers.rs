//! What Metric-E³ believes, worked out for its layers.

use super::explorer::Explorer;
use super::known_model::Aim;
use super::params::is_learned;
use crate::agent::shape::best_pairs;
use crate::agent::{Layer, Question, Shape, Style};
use crate::agents::explore_or_exploit::{EXPLOIT_PLAN, EXPLORE_PLAN, is_exploiting};
use crate::display::Ink;
use crate::plan::Lattice;
use crate::space::State;
use crate::support::error::Result;

/// Only the learned model knows a place in part, so only it has this layer.
const KNOWN: Layer = Layer::KNOWN.offered_if(is_learned);
/// While the agent explores, this plan is made only for the picture.
const BEST_PLAN: Layer = Layer { style: Style::Path(Ink::Reward), ..EXPLOIT_PLAN };
const ERROR: Layer = Layer::new("error", "Error", "How far the agent's model is from the real world.", Style::Errors);

pub const ALL: &[Layer] = &[KNOWN, EXPLORE_PLAN, BEST_PLAN, Layer::POLICY, Layer::VALUE, ERROR];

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
    } else if question.is_for(&Layer::POLICY) {
        policy(agent, question).await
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

/// Value iteration in the explore or exploit model, whichever is in use. [`Self::q_values`] does the last backup.
struct Solved {
    lattice: Lattice,
    /// Each state's point of the lattice, wherever some action is known.
    points: Vec<Option<usize>>,
    /// The best totals from the second step on.
    later: Vec<f32>,
    steps: usize,
    /// The total of an action that leads to the unknown.
    in_z: f32,
}

impl Solved {
    async fn at(states: &[State], agent: &Explorer, question: &Question) -> Result<Self> {
        let aim = if is_exploiting(question.step) { Aim::Exploit } else { Aim::Explore };
        let steps = agent.planning_steps(question.now);
        let mut model = agent.knowledge.model(aim, question.now.time);
        let mut lattice = Lattice::new(&model, 4.0, 6);
        let mut points = Vec::new();
        for &state in states {
            let known = agent.knowledge.knows_any(state, agent.knowledge.epoch());
            points.push(known.then(|| lattice.insert(state, &model)));
            model.meter().spend(1).await;
        }
        lattice.connect(&mut model, steps).await?;
        let mut later = vec![0.0; lattice.connected()];
        for steps_left in 1..steps {
            later = lattice.back_up(&later, steps_left, &model).await;
        }
        Ok(Self { lattice, points, later, steps, in_z: (model.absorbing_reward() * steps as f64) as f32 })
    }

    fn q_values(&self, point: usize, actions: usize) -> impl Iterator<Item = f64> {
        (0..actions).map(move |action| self.lattice.q_value(point, action, &self.later, self.in_z, 1.0).into())
    }
}

async fn value_map(agent: &Explorer, question: &Question) -> Result<Shape> {
    let name = if is_exploiting(question.step) { "V_exploit" } else { "V_explore" };
    let solved = Solved::at(&question.probes, agent, question).await?;
    let average =
        |point| solved.q_values(point, agent.knowledge.space.actions()).fold(0.0, f64::max) / solved.steps as f64;
    Ok(Shape::Field {
        meaning: format!("{name}, estimated on a lattice"),
        values: solved.points.iter().map(|point| point.map_or(f64::NAN, average)).collect(),
    })
}

async fn policy(agent: &Explorer, question: &Question) -> Result<Shape> {
    let solved = Solved::at(&question.sites, agent, question).await?;
    let known = question.sites.iter().zip(&solved.points).filter_map(|(&site, &point)| Some((site, point?)));
    let best = known.flat_map(|(site, point)| {
        let values = solved.q_values(point, agent.knowledge.space.actions());
        best_pairs(site, &question.actions.iter().copied().zip(values).collect::<Vec<_>>())
    });
    Ok(Shape::Pairs(best.collect()))
}
