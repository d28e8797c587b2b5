//! Drawing a small experiment from the declared kinds and parameters.

use serde_json::{Map, Value, json};

use crate::experiment::Experiment;
use crate::param::{ANY, Domain, Kind, Param, Preset};
use crate::registry;
use crate::support::random::Random;
use crate::world::maze::terrain::BRUSHES;

/// The seed decides the kinds of world and agent, so that each gets its turn however often its settings are refused.
pub fn experiment(seed: u32) -> Experiment {
    let (worlds, agents) = (registry::worlds(), registry::agents());
    let mut draw = Draw { random: Random::for_layout(seed), size: [0; 2], steps: 0 };
    let agent = agents[seed as usize % agents.len()];
    // The first kind of world is the maze, which has most to mix.
    let turn = (seed as usize / agents.len() % (2 * worlds.len())).saturating_sub(worlds.len());
    (0..)
        .find_map(|attempt| {
            let world = if attempt < 20 { worlds[turn] } else { *draw.one_of(&worlds) };
            draw.experiment(world, agent)
        })
        .unwrap()
}

/// Floor, walls and every terrain, with the start and a goal anywhere.
pub fn rows([width, height]: [usize; 2], random: &mut Random) -> Vec<String> {
    let mut letter = |_| match random.below(10) {
        0 => '#',
        1..=4 => BRUSHES[random.below(BRUSHES.len())].letter,
        _ => '.',
    };
    let mut cells: Vec<_> = (0..width * height).map(&mut letter).collect();
    let start = random.below(cells.len());
    let goal = (start + 1 + random.below(cells.len() - 1)) % cells.len();
    (cells[start], cells[goal]) = ('S', 'G');
    cells.chunks(width).map(String::from_iter).collect()
}

struct Draw {
    random: Random,
    /// Of the experiment's mazes, and its steps in all.
    size: [usize; 2],
    steps: usize,
}

impl Draw {
    /// `None` if it is refused. A change that is refused is left out.
    fn experiment<W, A>(&mut self, world: &Kind<W>, agent: &Kind<A>) -> Option<Experiment> {
        let (horizon, episodes) = (1 + self.random.below(5), 6 + self.random.below(6));
        self.size = [2 + self.random.below(3), 2 + self.random.below(2)];
        self.steps = horizon * episodes;
        let metric = *self.one_of(&registry::metrics());
        let mut document = json!({
            "world": self.section(world), "metric": self.section(metric), "agent": self.section(agent),
            "horizon": horizon, "episodes": episodes, "seed": self.random.below(1000), "changes": [],
        });
        let mut experiment = Experiment::from_json(&document.to_string()).ok()?;
        for episode in 2..=episodes {
            let mut change = match self.random.below(10) {
                0 | 1 => json!({"world": self.section(world)}),
                2 => json!({"metric": self.any_section(&registry::metrics())}),
                3 => json!({"agent": self.any_section(&registry::agents())}),
                4 => json!({"agent": self.section(agent)}),
                _ => continue,
            };
            change["episode"] = episode.into();
            let mut changed = document.clone();
            changed["changes"].as_array_mut()?.push(change);
            if let Ok(accepted) = Experiment::from_json(&changed.to_string()) {
                (document, experiment) = (changed, accepted);
            }
        }
        Some(experiment)
    }

    fn one_of<'a, T>(&mut self, all: &'a [T]) -> &'a T {
        &all[self.random.below(all.len())]
    }

    fn any_section<Builder>(&mut self, kinds: &[&Kind<Builder>]) -> Value {
        let kind = *self.one_of(kinds);
        self.section(kind)
    }

    fn section<Builder>(&mut self, kind: &Kind<Builder>) -> Value {
        let mut fields = Map::from_iter([("kind".into(), kind.about.name.into())]);
        for param in kind.params {
            if matches!(param.preset, Preset::Required)
                || ["rows", "cells"].contains(&param.name)
                || self.random.happens(0.3)
            {
                fields.extend(self.value(param).map(|value| (param.name.into(), value)));
            }
        }
        fields.into()
    }

    /// `None` leaves the default.
    fn value(&mut self, param: &Param) -> Option<Value> {
        Some(match param.domain {
            Domain::Number(range) if range.any && self.random.happens(0.25) => ANY.into(),
            Domain::Number(range) => {
                let [low, high, increment] = range.slider.unwrap_or([range.min, range.max.min(range.min + 4.0), 1.0]);
                // Small values come most often, since runs are short.
                let place = self.random.uniform() * self.random.uniform() * ((high - low) / increment + 1.0);
                (((low + place.floor() * increment) * 1e6).round() / 1e6).into()
            }
            Domain::Switch => self.random.happens(0.5).into(),
            Domain::Choice { options } => self.one_of(options).name.into(),
            Domain::Rows => rows(self.size, &mut self.random).into(),
            Domain::Numbers => (0..self.steps).map(|_| self.random.below(2)).collect(),
            Domain::Shares { least, .. } => (0..least + self.random.below(3)).map(|_| self.random.uniform()).collect(),
            Domain::Data { .. } if param.name == "means" => {
                (0..2 + self.random.below(3)).map(|_| self.random.uniform()).collect()
            }
            Domain::Data { .. } if param.name == "cells" => {
                let rule = |letter: char| {
                    let effect = *self.one_of(&[[false, false], [true, false], [false, true]]);
                    (
                        letter.to_string(),
                        json!({"reward": self.random.below(9) as f64 - 5.0, "ends": effect[0], "restarts": effect[1]}),
                    )
                };
                BRUSHES.iter().map(|brush| brush.letter).chain(['C', 'G']).map(rule).collect()
            }
            Domain::Points | Domain::Table { .. } | Domain::Data { .. } | Domain::Text { .. } => return None,
        })
    }
}
