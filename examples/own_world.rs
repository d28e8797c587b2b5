//! A world of your own: CartPole, with the equations of Barto, Sutton and Anderson (1983). It has four axes, a random
//! start, early ends and no known optimum.
//!
//! `cargo run --release --example own_world` runs three built-in agents in it, and draws them in `target/own_world/`.

use std::sync::Arc;

use sightline::param::Param;
use sightline::study::Study;
use sightline::world::{Actions, Axis, Outcome, Space, World, WorldKind};
use sightline::{Move, Random, Run, State, plot, registry};

const AXES: [Axis; 4] = [
    Axis::new("cart's position", -3.0, 3.0),
    Axis::new("cart's speed", -4.0, 4.0),
    Axis::new("pole's angle", -0.3, 0.3),
    Axis::new("pole's angular speed", -4.0, 4.0),
];
const GRAVITY: f64 = 9.8;
const POLE_MASS: f64 = 0.1;
const TOTAL_MASS: f64 = 1.1;
const HALF_LENGTH: f64 = 0.5;
const SECONDS: f64 = 0.02;

const FORCE: Param = Param::number("force", "Force", 1.0, 20.0, 10.0).help("How hard each push is, in newtons.");

const KIND: WorldKind =
    WorldKind::new("cart-pole", "CartPole", "Push a cart to keep its pole upright.", |settings, _seed| {
        Ok(Arc::new(CartPole { space: Space::new(&AXES, Actions::Count(2))?, force: settings.number(&FORCE) }))
    })
    .params(&[FORCE]);

struct CartPole {
    space: Space,
    force: f64,
}

impl World for CartPole {
    fn space(&self) -> &Space {
        &self.space
    }

    fn start(&self) -> State {
        self.space.state(&[0.0; 4])
    }

    fn random_start(&self, random: &mut Random) -> Option<State> {
        Some(self.space.state(&AXES.map(|_| 0.1 * random.uniform() - 0.05)))
    }

    /// Action 0 pushes left and action 1 right. Every step pays 1.
    fn step(&self, state: State, action: Move, _noise: &mut Random) -> Outcome {
        let [position, speed, angle, spin] = self.space.coordinates(state)[..] else { unreachable!("four axes") };
        // libm gives the same bits on every platform, and `f64::sin_cos` does not.
        let (sin, cos) = libm::sincos(angle);
        let force = self.force * (2.0 * action.number() - 1.0);
        let push = (force + POLE_MASS * HALF_LENGTH * spin * spin * sin) / TOTAL_MASS;
        let twist = (GRAVITY * sin - cos * push) / (HALF_LENGTH * (4.0 / 3.0 - POLE_MASS * cos * cos / TOTAL_MASS));
        let thrust = push - POLE_MASS * HALF_LENGTH * twist * cos / TOTAL_MASS;
        let next =
            [position + SECONDS * speed, speed + SECONDS * thrust, angle + SECONDS * spin, spin + SECONDS * twist];
        Outcome { reward: 1.0, next: self.space.state(&next) }
    }

    fn is_terminal(&self, state: State) -> bool {
        let coordinates = self.space.coordinates(state);
        coordinates[0].abs() > 2.4 || coordinates[2].abs() > 12_f64.to_radians()
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    registry::add_world(KIND)?;
    let study = Study::from_json(
        r#"{"world": {"kind": "cart-pole"}, "horizon": 60, "episodes": 150, "seeds": [1, 2, 3], "entries": [
            {"agent": {"kind": "kernel-ucbvi", "alpha": 0.06, "bandwidth": 0.02}},
            {"agent": {"kind": "q-learning", "cell": 0.1, "rate": 0.3, "initial_value": 10}},
            {"agent": {"kind": "random"}}]}"#,
    )?;
    let results = study.perform_all();
    println!("{}", results.markdown());
    std::fs::create_dir_all("target/own_world")?;
    plot::of_study(&results, false)
        .try_for_each(|plot| std::fs::write(format!("target/own_world/{}", plot.name), plot.svg))?;

    let report = Run::new(&study.experiment(2).ok_or("no run")?).finish()?;
    println!("At random, the pole stays up for {} steps in 150 episodes.", report.steps);
    assert!(report.regret.is_none() && report.steps < 150 * 60, "there is no optimum, and the pole falls");
    let [learner, random] = [1, 2].map(|entry| results.rows()[entry].final_return.map(|earned| earned.mean));
    assert!(learner > random, "Q-learning should learn");
    Ok(())
}
