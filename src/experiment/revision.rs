//! Editing a run that changes: adding a change, moving or removing one, and carrying them over an edit of its beginning.

use serde_json::{Map, Value, json};

use super::changes::{SECTIONS, written};
use super::{EPISODES, Experiment};
use crate::support::error::{Result, refuse};
use crate::world::maze::{FLOOR, GOAL, MazeGrid, START};

impl Experiment {
    /// As [`Self::with`], but from after this many episodes, so that the agent keeps what it has learned. Later changes
    /// are dropped, and the run gets more episodes if few would be left. `None` if no change can make this edit.
    pub fn with_after(&self, episodes: usize, path: &str, json: &str) -> Result<Option<Self>> {
        let (section, name) = path.split_once('.').unwrap_or((path, ""));
        if !SECTIONS.contains(&section) || episodes == 0 || episodes > self.episodes() {
            return Ok(None);
        }
        let before = self.phase(self.phase_of(episodes - 1));
        let planned = self.phase(self.phase_of(episodes)).first_phase();
        let edited = planned.edited(path, json)?;
        if before.objection_to(&edited).is_some() {
            return Ok(None);
        }
        if edited.has_same_run(&planned) {
            return Ok((edited.first_document() == planned.first_document()).then(|| self.clone()));
        }
        if episodes >= self.most_episodes() {
            refuse!(
                "The run is as long as a run can be, so it cannot go on. Cancel the change, and the edit will start a new run."
            );
        }
        let named = (edited.adapting_field() == Some(name)).then(|| (section.to_owned(), json!({name: null})));
        let fields = before.fields_changed(&edited, &named.into_iter().collect());
        let mut changes = self.changes_to(&SECTIONS, episodes);
        changes.extend((!fields.is_empty()).then(|| written(episodes, fields)));

        let to_learn = edited.with_facts(|facts| facts.episodes);
        let is_new_agent = edited.agent_name() != before.agent_name();
        let needed = if is_new_agent { to_learn } else { to_learn.min(self.episodes_of(0).end.max(LEAST_ADDED)) };
        let is_short = 2 * (self.episodes() - episodes) < needed;
        let total = if is_short { (episodes + needed).min(self.most_episodes()) } else { self.episodes() };
        self.with_changes(changes, total).map(Some)
    }

    /// With one change, counted from 0, put after another number of episodes, or with `None` taken out.
    pub(crate) fn with_change_moved(&self, number: usize, after: Option<usize>) -> Result<Self> {
        let places = self.changes_after().enumerate().map(|(each, old)| if each == number { after } else { Some(old) });
        self.with_changes(self.changes_carried_to(self, places), self.episodes())
    }

    /// As [`Self::with`], where there are changes and the edit is of the run's beginning.
    pub(super) fn edited_before_changes(&self, path: &str, json: &str) -> Result<Self> {
        let edited = self.first_phase().edited(path, json)?;
        if path == "world.kind" && edited.world != self.world {
            return Ok(edited);
        }
        let episodes =
            if path == EPISODES.name { edited.episodes() } else { self.episodes().min(edited.most_episodes()) };
        let changes = self.changes_carried_to(&edited, self.changes_after().map(Some));
        // The changes hold the old agent's defaults for their worlds, and a new agent needs its own.
        let is_new_agent = edited.agent_name() != self.agent_name();
        resolve_with(
            if is_new_agent { edited.with_agent_following() } else { edited.first_document() },
            changes,
            episodes,
        )
    }

    fn with_changes(&self, changes: Vec<Value>, episodes: usize) -> Result<Self> {
        resolve_with(self.first_document(), changes, episodes)
    }

    /// These changes, made to another beginning and at these places. Each repaints the cells that it painted before, and
    /// loses the settings that were meant for another kind.
    fn changes_carried_to(&self, beginning: &Self, places: impl Iterator<Item = Option<usize>>) -> Vec<Value> {
        let mut maze = beginning.maze_grid();
        let mut kinds: Map<_, _> =
            SECTIONS.iter().map(|&name| (name.to_owned(), beginning.section(name)["kind"].clone())).collect();
        let mut carried = Vec::new();
        for ((change, before), after) in self.changes.iter().zip(self.phases()).zip(places) {
            let Some(after) = after else { continue };
            let mut fields = change.fields.clone();
            if let Some(Value::Object(world)) = fields.get_mut("world").filter(|world| world.get("rows").is_some()) {
                match maze.as_mut().and_then(|maze| repaint(maze, &before.maze_grid()?, &change.phase.maze_grid()?)) {
                    Some(rows) => world.insert("rows".into(), rows.into()),
                    None => world.shift_remove("rows"),
                };
            }
            fields.retain(|section, given| {
                if let Some(kind) = given.get("kind") {
                    kinds[section] = kind.clone();
                }
                *given != json!({}) && kinds[section] == change.phase.section(section)["kind"]
            });
            carried.extend((!fields.is_empty()).then(|| written(after, fields)));
        }
        carried
    }
}

fn resolve_with(mut beginning: Map<String, Value>, changes: Vec<Value>, episodes: usize) -> Result<Experiment> {
    beginning[EPISODES.name] = episodes.into();
    beginning.insert("changes".into(), changes.into());
    Experiment::resolve(&beginning)
}

/// A run that goes on gets at least this many episodes, unless its agent needs fewer.
const LEAST_ADDED: usize = 10;

/// Makes the strokes that led from `before` to `after`, and returns the rows. `None` if the maze has another size.
fn repaint(maze: &mut MazeGrid, before: &MazeGrid, after: &MazeGrid) -> Option<Vec<String>> {
    if (maze.width, maze.height) != (after.width, after.height) {
        return None;
    }
    if before.places_of(START) != after.places_of(START) {
        maze.places_of(START).into_iter().for_each(|place| maze.letters[place] = FLOOR);
    }
    for (letter, (was, is)) in maze.letters.iter_mut().zip(before.letters.iter().zip(&after.letters)) {
        if was != is && *letter != START {
            *letter = *is;
        }
    }
    if maze.places_of(GOAL).is_empty() && !after.places_of(GOAL).is_empty() {
        maze.clone_from(after);
    }
    Some(maze.rows())
}
