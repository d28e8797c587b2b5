//! Mazes, gridworlds, bandits and MDPs from the files that courses and benchmarks already have.
//!
//! ```
//! use sightline::import::{Format, Options, Source};
//!
//! let imported = Source::text("lake = ['SFH', 'FFG']")?.read(&Options::default())?;
//! assert_eq!((imported.format, imported.rows()), (Format::FrozenLake, vec!["S.H".into(), "..G".into()]));
//! assert_eq!(imported.experiment()?.horizon(), 16);
//!
//! let bandit = Source::text("arm,mean\nred,0.2\nblue,0.7")?.read(&Options::default())?;
//! assert_eq!((bandit.kind, bandit.experiment()?.optimum().lower), ("bandit", 0.7));
//! # Ok::<(), sightline::Error>(())
//! ```

mod dialects;
mod doubt;
mod finite;
mod format;
mod gridworld;
mod legend;
mod libraries;
mod lines;
mod markers;
mod matrix;
mod meaning;
mod micromouse;
mod movingai;
mod other_data;
mod pacman;
mod picture;
mod plain;
mod point_maze;
mod python;
mod recognise;
mod rewards;
mod setting;
mod symbol;
mod table;
#[cfg(test)]
mod tests;
mod unreadable;
mod vectors;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::experiment::Experiment;
use crate::support::error::{Result, refuse};
use crate::support::text;
use crate::world::maze::{self, Cell, MazeGrid};
use lines::Line;
use picture::Picture;
use rewards::Rewards;
use table::SymbolTable;

pub use format::Format;
pub use legend::LegendEntry;
pub use meaning::{meanings, parse_legend};
pub use movingai::map_named_by;
pub use picture::{MAX_PIXELS, is_png};
pub use vectors::vectors_in;

/// The most bytes in a file. NumPy's default format needs 6.6 MB for the largest maze.
pub const MAX_FILE_BYTES: usize = 20_000_000;

/// What the user has decided. Whatever is left out is worked out from the file, and noted.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Options {
    /// The format to read it in, in place of the one that it looks like.
    pub format: Option<Format>,
    /// One of [`Imported::wall_choices`].
    pub wall: Option<String>,
    /// From symbols, named as in [`Imported::symbols`], to their [`meanings`]. It overrules `wall`.
    pub legend: BTreeMap<String, String>,
    /// A column and a row, counted from 0 at the top left.
    pub start: Option<Cell>,
    /// Goals, as column and row, in place of those that the file marks.
    pub goals: Vec<Cell>,
    /// In a picture, the side of one cell in pixels.
    pub cell: Option<f64>,
    /// The text of a MovingAI `.scen`.
    pub scenario: Option<String>,
    /// Which of the scenario's problems gives the start and goal, counted from 1.
    pub problem: Option<usize>,
    /// Whether to move as Gymnasium's slippery FrozenLake does.
    pub gymnasium_moves: bool,
    /// Whether a grid becomes a `gridworld`, which keeps its [rewards](Format::has_rewards), in place of a maze.
    pub gridworld: bool,
    /// In an MDP, the state in which episodes begin, by the file's own name or number for it.
    pub start_state: Option<String>,
    /// In a bandit, the standard deviation of every arm, which makes the arms normal.
    pub deviation: Option<f64>,
}

impl Options {
    /// A user who names a grid's format or a symbol has said that the file is a grid.
    fn say_grid(&self) -> bool {
        self.format.map_or(self.wall.is_some() || !self.legend.is_empty(), Format::is_grid)
    }

    /// Notes on what was given, and means nothing in this kind of world.
    fn unused_in(&self, imported: &Imported) -> Vec<String> {
        let has_cells =
            self.start.is_some() || !self.goals.is_empty() || self.scenario.is_some() || self.wall.is_some();
        let is_for_grid = has_cells || self.gridworld || self.gymnasium_moves;
        let cases = [
            (
                is_for_grid && !imported.format.is_grid(),
                "The options for a grid were not used, since the file has no cells.",
            ),
            (
                self.start_state.is_some() && imported.kind != "mdp",
                "The start state was not used, since it is only for an MDP.",
            ),
            (
                self.deviation.is_some() && imported.kind != "bandit",
                "The deviation was not used, since it is only for a bandit.",
            ),
        ];
        cases.into_iter().filter(|case| case.0).map(|case| case.1.into()).collect()
    }
}

/// A world, and what was assumed in reading it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Imported {
    /// The format that it was read in.
    pub format: Format,
    /// The kind of world, as in a document: `maze`, `gridworld`, `bandit` or `mdp`.
    pub kind: &'static str,
    /// What each symbol was taken for. For a bandit or an MDP, its size in words.
    pub legend: String,
    /// The same, symbol by symbol and the commonest first. A picture, a micromouse maze, a bandit and an MDP have none.
    pub symbols: Vec<LegendEntry>,
    /// Whatever was mended, skipped or guessed.
    pub notes: Vec<String>,
    /// Why the guesses cannot be trusted. Only [`Source::preview`] gives such a maze.
    pub doubt: Option<String>,
    /// What could be the wall. The first is what it was taken to be.
    pub wall_choices: Vec<String>,
    #[serde(skip)]
    pub(crate) maze_grid: MazeGrid,
    #[serde(skip)]
    pub(crate) has_gymnasium_moves: bool,
    #[serde(skip)]
    rewards: Rewards,
    /// The world's section of the document, unless it is a maze.
    #[serde(skip)]
    section: Option<Value>,
}

impl Imported {
    /// With no table of symbols, and no doubt.
    fn new(format: Format, maze_grid: MazeGrid, legend: String, wall_choices: Vec<String>, notes: Vec<String>) -> Self {
        Self {
            format,
            kind: maze::KIND.about.name,
            legend,
            symbols: Vec::new(),
            notes,
            doubt: None,
            wall_choices,
            maze_grid,
            has_gymnasium_moves: false,
            rewards: Rewards::default(),
            section: None,
        }
    }

    /// Refuses a section that the world itself would refuse.
    fn in_world(self, kind: &'static str, section: Value) -> Result<Self> {
        let imported = Self { kind, section: Some(section), ..self };
        imported.experiment()?;
        Ok(imported)
    }

    /// The maze or the gridworld, as `world.rows` takes it. A bandit and an MDP have no rows.
    pub fn rows(&self) -> Vec<String> {
        let Some(section) = &self.section else { return self.maze_grid.rows() };
        serde_json::from_value(section["rows"].clone()).unwrap_or_default()
    }

    /// With default settings. A maze gets a horizon and goal radius that suit it.
    pub fn experiment(&self) -> Result<Experiment> {
        if let Some(section) = &self.section {
            return Experiment::resolve(&Map::from_iter([("world".into(), section.clone())]));
        }
        let experiment = Experiment::of_maze_grid(&self.maze_grid, None)?;
        if self.has_gymnasium_moves { experiment.with_gymnasium_moves() } else { Ok(experiment) }
    }
}

/// A file's contents, which can be read under any [`Options`].
pub struct Source(Contents);

enum Contents {
    Text(String),
    Picture(Picture),
}

impl Source {
    /// Takes the text of a file.
    pub fn text(text: &str) -> Result<Self> {
        check_length(text.len())?;
        if let Some(advice) = unreadable::advice(text) {
            refuse!("{advice}");
        }
        Ok(Self(Contents::Text(text.into())))
    }

    /// Takes the bytes of a PNG file.
    pub fn png(bytes: &[u8]) -> Result<Self> {
        check_length(bytes.len())?;
        Ok(Self(Contents::Picture(Picture::decode(bytes)?)))
    }

    /// Finds the world, with these corrections to what would be guessed.
    pub fn read(&self, options: &Options) -> Result<Imported> {
        let imported = self.preview(options)?;
        if let Some(doubt) = &imported.doubt {
            refuse!(
                "{doubt} It was read as {}: {}. Give a legend that says what the symbols mean, even if that is right.",
                imported.format,
                imported.legend
            );
        }
        Ok(imported)
    }

    /// The same, but a maze whose legend is in [doubt](Imported::doubt) is given too, to be shown and corrected.
    pub fn preview(&self, options: &Options) -> Result<Imported> {
        let mut imported = match (&self.0, options.format) {
            (Contents::Picture(picture), None | Some(Format::Png)) => picture.read(options)?,
            (Contents::Picture(_), Some(other)) => refuse!("The file is a PNG, so it cannot be read as {other}."),
            (Contents::Text(text), _) => read_text(text, options)?,
        };
        if imported.symbols.is_empty() && !options.legend.is_empty() {
            refuse!("The file was read as {}, which has no symbols for a legend to name.", imported.format);
        }
        imported.notes.extend(options.unused_in(&imported));
        if !imported.format.is_grid() {
            return Ok(imported);
        }
        // A wrong guess may leave no floor for a start. The doubt about the guess is then the better message.
        markers::settle(&mut imported, options).or_else(|error| imported.doubt.as_ref().map(drop).ok_or(error))?;
        imported.has_gymnasium_moves = options.gymnasium_moves;
        if options.gridworld && imported.doubt.is_none() {
            let section = gridworld::section(&mut imported, options)?;
            return imported.in_world(crate::world::gridworld::KIND.about.name, section);
        }
        Ok(imported)
    }
}

/// Refuses a file past the limit, which need not have been read.
pub fn check_length(bytes: usize) -> Result<()> {
    if bytes > MAX_FILE_BYTES {
        refuse!("The file is larger than the limit of {} bytes.", text::whole(MAX_FILE_BYTES));
    }
    Ok(())
}

fn read_text(text: &str, options: &Options) -> Result<Imported> {
    if let Some(map) = map_named_by(text) {
        refuse!("This is a MovingAI scenario, which holds only starts and goals. It needs its map, {map:.80}.");
    }
    let lines = lines::split(text)?;
    if !options.say_grid()
        && let Some(imported) = finite::read_labelled(&lines, options)?
    {
        return Ok(imported);
    }
    let mut notes = Vec::new();
    let written = dialects::without_indices(dialects::without_asides(lines.clone()));
    let unwrapped = python::unwrap(&written, &mut notes)?;
    if !options.say_grid()
        && let Some(other) = other_data::find(&written, unwrapped.as_ref().unwrap_or(&written))
    {
        let bandit = if other.is_bandit() { finite::read_bare_means(&lines, options)? } else { None };
        return bandit.ok_or_else(|| other.refusal());
    }
    let is_code = unwrapped.is_some();
    // A triple-quoted string is indented with the code round it, so its leading blanks are not cells.
    let is_quoted = is_code && !text.contains("\"\"\"") && !text.contains("'''");
    read_grid(unwrapped.unwrap_or(written), [is_code, is_quoted], options, notes)
}

/// The same letter means different things in different formats, so the format is decided before any is read.
fn read_grid(
    lines: Vec<Line>,
    [is_code, is_quoted]: [bool; 2],
    options: &Options,
    mut notes: Vec<String>,
) -> Result<Imported> {
    let mut lines = dialects::translated(lines, &mut notes);
    let header = movingai::Header::take(&mut lines, &mut notes);
    let is_drawn = options.format.map_or_else(|| micromouse::is_drawn(&lines), |format| format == Format::Micromouse);
    if is_drawn {
        return micromouse::read(lines, options, notes);
    }
    let mut table = SymbolTable::new(lines, is_quoted, &mut notes)?;
    legend::check_variety(&table)?;
    if is_code && options.format.is_none() && table.is_list_of_places() {
        refuse!("This looks like a list of coordinates, and not a grid of cells. If it is a grid, choose its format.");
    }
    let format =
        options.format.unwrap_or_else(|| if header.is_some() { Format::MovingAi } else { Format::of(&table, is_code) });
    let legend = match format {
        Format::MovingAi => movingai::legend(),
        Format::Pacman => pacman::legend(&mut table, &mut notes),
        Format::FrozenLake => libraries::frozen_lake(),
        Format::CliffWalking => libraries::cliff_walking(),
        Format::Rlberry => libraries::rlberry(),
        Format::MiniGrid => libraries::minigrid(&table),
        Format::Rewards => rewards::legend(&table, (!options.gridworld).then_some(&mut notes)),
        Format::PointMaze => point_maze::legend(&table, &mut notes),
        Format::Matrix => {
            matrix::legend(&table, (options.wall.is_none() && options.legend.is_empty()).then_some(&mut notes))
        }
        Format::Plain => plain::legend(&table),
        _ => refuse!("The file is text, so it cannot be read as {format}."),
    };
    if let Some(header) = header {
        header.reconcile(&mut table, &mut notes);
    }
    let rewards = if format == Format::Rewards { Rewards::of(&table) } else { Rewards::default() };
    Ok(Imported { rewards, ..legend.read(format, &table, options, notes)? })
}

/// Moves the user's choice of wall, if there is one, to the front of the choices.
fn choose_wall(mut choices: Vec<String>, options: &Options) -> Result<Vec<String>> {
    let Some(wanted) = &options.wall else { return Ok(choices) };
    let exact = choices.iter().position(|choice| choice == wanted);
    let Some(place) = exact.or_else(|| choices.iter().position(|choice| choice.eq_ignore_ascii_case(wanted))) else {
        refuse!("The wall cannot be \"{wanted:.20}\" in this file. It can be: {}", choices.join(" "));
    };
    choices[..=place].rotate_right(1);
    Ok(choices)
}
