//! An agent of your own, for mazes: Q-learning on the unit squares, with a bonus for pairs that it has seldom tried,
//! and a layer that shows its visits.
//!
//! `cargo run --release --example own_agent` compares it with two built-in agents, and draws it in `target/own_agent/`.

use std::collections::HashMap;

use sightline::agent::{Agent, AgentContext, AgentKind, Experience, Layer, Moment, Question, Shape, Style};
use sightline::param::Param;
use sightline::study::Study;
use sightline::{Move, State, plot, registry};

const BONUS: Param = Param::number("bonus", "Bonus", 0.0, 10.0, 0.2).help("A pair tried n times gets this over √n.");
const VISITS: Layer = Layer::new("visits", "Visits", "How often the agent has been in each square.", Style::Values);
const DISCOUNT: f64 = 0.9;

const KIND: AgentKind =
    AgentKind::new("count-bonus", "Count bonus", "Prefers what it has seldom tried.", |settings, context| {
        Box::new(CountBonus { bonus: settings.number(&BONUS), context, squares: HashMap::new() })
    })
    .params(&[BONUS])
    .layers(&[VISITS])
    .objection(|facts| facts.is_continuous().then_some("It needs finitely many actions."));

struct CountBonus {
    bonus: f64,
    context: AgentContext,
    /// For each unit square that it has acted in: each action's tries and Q.
    squares: HashMap<Vec<i64>, Vec<(f64, f64)>>,
}

impl CountBonus {
    fn square(&self, state: State) -> Vec<i64> {
        self.context.coordinates(state).iter().map(|x| x.floor() as i64).collect()
    }

    /// An action that was never tried is worth the most that any can be.
    fn row(&self, state: State) -> Vec<(f64, f64)> {
        let untried = (0.0, (1.0 + self.bonus) / (1.0 - DISCOUNT));
        self.squares.get(&self.square(state)).cloned().unwrap_or(vec![untried; self.context.actions()])
    }

    fn best(&self, state: State) -> (usize, f64) {
        let q_values = self.row(state).into_iter().map(|(_, q)| q).enumerate();
        q_values.max_by(|a, b| a.1.total_cmp(&b.1)).expect("a world has actions")
    }
}

impl Agent for CountBonus {
    fn act(&mut self, now: Moment) -> Move {
        self.best(now.state).0.into()
    }

    fn observe(&mut self, step: &Experience) {
        let next_value = if step.is_terminal { 0.0 } else { self.best(step.next).1 };
        let mut row = self.row(step.state);
        let (tries, q) = &mut row[step.action.number() as usize];
        *tries += 1.0;
        *q = step.reward + self.bonus / tries.sqrt() + DISCOUNT * next_value;
        self.squares.insert(self.square(step.state), row);
    }

    fn show(&self, question: &Question) -> Shape {
        if question.is_for(&VISITS) {
            question
                .field("Visits to each square (exact)", |state| self.row(state).iter().map(|(tries, _)| tries).sum())
        } else {
            // Every agent has the layer Value.
            question.field("Best Q (exact)", |state| self.best(state).1)
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    registry::add_agent(KIND)?;
    let study = Study::from_json(
        r#"{"world": {"rows": ["S..#....", "...#.#..", ".....#.G"], "moves": 4}, "episodes": 300, "seeds": [1, 2, 3],
            "entries": [{"agent": {"kind": "count-bonus"}}, {"agent": {"kind": "ucrl-fa"}}, {"agent": {"kind": "random"}}]}"#,
    )?;
    let results = study.perform_all();
    println!("{}", results.markdown());

    let run = plot::of_run(&study.experiment(0).ok_or("no run")?, usize::MAX, &["visits", "path"])?;
    std::fs::create_dir_all("target/own_agent")?;
    run.plots.iter().try_for_each(|plot| std::fs::write(format!("target/own_agent/{}", plot.name), &plot.svg))?;

    let [ours, random] = [0, 2].map(|entry| results.rows()[entry].regret.map(|regret| regret.mean));
    assert!(ours < random.map(|regret| regret / 2.0), "the agent should learn");
    Ok(())
}
