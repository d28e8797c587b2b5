//! The front door's experiments: the race that it opens with, the mazes to play, and the room to build a trap in.

use serde::Serialize;
use serde_json::json;

use crate::agents::{metric_e3, random, ucrl_fa};
use crate::experiment::Experiment;
use crate::support::error::{Result, refuse};
use crate::support::random::Random;
use crate::world::maze::generate::Recipe;
use crate::world::maze::{FLOOR, GOAL, START};

/// Six rooms: small enough for UCRL-FA at its defaults to finish learning, and too many for chance.
const RACE: [&str; 9] = [
    "#############",
    "#...#...#...#",
    "#.S.....#...#",
    "#...#.......#",
    "##.###.###.##",
    "#...#...#...#",
    "#.......#.G.#",
    "#...#.......#",
    "#############",
];
const TRAP: [&str; 9] = [
    "#############",
    "#...........#",
    "#...........#",
    "#...........#",
    "#.S.......G.#",
    "#...........#",
    "#...........#",
    "#...........#",
    "#############",
];

/// The fewest and the most steps to a hidden goal. The horizon is the same for all, so that it gives nothing away.
const HIDING: [u32; 2] = [13, 24];

/// One of the front door's three agents.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Racer {
    /// How it explores, in plain words.
    pub name: &'static str,
    pub about: &'static str,
    /// Of its run.
    pub link: String,
}

/// The race that the front door opens with.
pub fn opening_race() -> Experiment {
    on_front_door(&RACE.map(String::from), 30, 70)
}

/// The empty room in which a trap is built. The agent sees far, so that it has little regret until there are walls.
pub fn empty_trap() -> Experiment {
    let room = on_front_door(&TRAP.map(String::from), 40, 10);
    room.edited("agent.alpha", "4").expect("the front door's experiments are tested to be valid")
}

/// A maze of rooms to play by hand, with its goal in a place that the seed picks.
pub fn hidden_goal(seed: u32) -> Experiment {
    let recipe = Recipe { pattern: "rooms".into(), width: 15, height: 11, corridor: 1, seed };
    let mut maze = recipe.maze_grid().expect("the recipe is valid");
    let steps = maze.steps_from(&maze.places_of(START));
    let is_hidden = |&place: &usize| steps[place].is_some_and(|steps| (HIDING[0]..=HIDING[1]).contains(&steps));
    let places: Vec<_> = (0..steps.len()).filter(is_hidden).collect();
    maze.places_of(GOAL).into_iter().for_each(|place| maze.letters[place] = FLOOR);
    maze.letters[places[Random::for_layout(seed).fork().below(places.len())]] = GOAL;
    on_front_door(&maze.rows(), 36, 4)
}

fn on_front_door(rows: &[String], horizon: usize, episodes: usize) -> Experiment {
    let document = json!({"world": {"rows": rows, "moves": 4}, "horizon": horizon, "episodes": episodes});
    Experiment::resolve(document.as_object().expect("an object"))
        .expect("the front door's experiments are tested to be valid")
}

/// The three agents in this experiment's world. Each has its defaults, but for the experiment's own.
pub fn racers(experiment: &Experiment) -> Result<Vec<Racer>> {
    let kinds = [
        (random::KIND.about.name, "At random", "Remembers nothing"),
        (metric_e3::KIND.about.name, "To the edge of the known", "Maps the maze first, then earns"),
        (ucrl_fa::KIND.about.name, "Hoping for the best", "Expects riches from untried moves"),
    ];
    if kinds.iter().all(|kind| kind.0 != experiment.agent_name()) {
        refuse!(
            "view.screen cannot be \"watch\" here. Its agent must be one of: {}.",
            kinds.map(|kind| kind.0).join(", ")
        );
    }
    let racer = |(kind, name, about)| {
        let run = if kind == experiment.agent_name() {
            Experiment::resolve(&experiment.run_document())?
        } else {
            experiment.with_agent(json!({"kind": kind}), experiment.episodes())?
        };
        Ok(Racer { name, about, link: run.to_link() })
    };
    kinds.into_iter().map(racer).collect()
}

/// The same experiment with nothing inside its maze's border but the start and the goals.
pub fn without_inner_walls(experiment: &Experiment) -> Result<Experiment> {
    let Some(mut maze) = experiment.maze().and(experiment.maze_grid()) else { refuse!("Only a maze has walls.") };
    maze.clear();
    let mut document = experiment.first_document();
    document["world"]["rows"] = maze.rows().into();
    Experiment::resolve(&document)
}
