//! `sightline import` and `sightline generate`, which each make an experiment in a new world.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Args;
use sightline::Experiment;
use sightline::Recipe;
use sightline::import::{self, Format, Imported, MAX_FILE_BYTES, Options, Source};
use sightline::text::counted;

use crate::source::{bytes_of, text_of};

#[derive(Args)]
pub struct Import {
    /// A maze as text, CSV or PNG, a MovingAI .map or .scen, a bandit's means, an MDP, or - for standard input
    file: PathBuf,
    /// plain, matrix, movingai, micromouse, pacman, frozenlake, pointmaze, png, cliffwalking, rlberry, minigrid,
    /// rewards, means, edges, numstates, cassandra or envp [default: decided from the contents]
    #[arg(long)]
    format: Option<Format>,
    /// The symbol that is wall, or "blank"; in a picture, "dark" or "light"
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    wall: Option<String>,
    /// What symbols mean, such as 'C=hole,x=start,blank=floor': wall, floor, start, goal, hole, ice, mud, lottery, or
    /// slope-left, -right, -up or -down
    #[arg(long, value_name = "SYMBOL=MEANING,...", allow_hyphen_values = true)]
    legend: Vec<String>,
    /// The start's column and row, counted from 0 at the top left
    #[arg(long, value_name = "X,Y", value_parser = cell)]
    start: Option<[i32; 2]>,
    /// A goal's column and row; repeat it for more goals
    #[arg(long, value_name = "X,Y", value_parser = cell)]
    goal: Vec<[i32; 2]>,
    /// In a picture, the side of one cell
    #[arg(long, value_name = "PIXELS")]
    cell: Option<f64>,
    /// For a .map, the scenario that gives the start and goal
    #[arg(long, value_name = "FILE", conflicts_with = "map")]
    scen: Option<PathBuf>,
    /// For a .scen, its map [default: the one that it names, in the same folder]
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// Which of the scenario's problems to take [default: 1]
    #[arg(long, value_name = "N")]
    problem: Option<usize>,
    /// Move as Gymnasium's slippery FrozenLake does: four moves, which slip two times in three
    #[arg(long)]
    gymnasium_moves: bool,
    /// Give a gridworld in place of a maze, which keeps the rewards of FrozenLake, CliffWalking or a grid of numbers
    #[arg(long)]
    gridworld: bool,
    /// In an MDP, the state in which episodes begin, as the file names it
    #[arg(long, value_name = "STATE", allow_hyphen_values = true)]
    start_state: Option<String>,
    /// In a bandit, the standard deviation of every arm, which makes the arms normal
    #[arg(long, value_name = "SIGMA", allow_negative_numbers = true)]
    deviation: Option<f64>,
}

fn cell(text: &str) -> Result<[i32; 2]> {
    let (x, y) = text.split_once(',').context("give a column and a row, such as 3,5")?;
    Ok([x.trim().parse()?, y.trim().parse()?])
}

impl Import {
    /// Prints its notes on standard error.
    pub fn experiment(self) -> Result<Experiment> {
        let read = |path: &Path| bytes_of(path, MAX_FILE_BYTES).with_context(|| path.display().to_string());
        let mut options = Options::default();
        options.format = self.format;
        options.wall = self.wall;
        options.cell = self.cell;
        options.start = self.start;
        options.goals = self.goal;
        options.problem = self.problem;
        options.gymnasium_moves = self.gymnasium_moves;
        options.gridworld = self.gridworld;
        options.start_state = self.start_state;
        options.deviation = self.deviation;
        for legend in &self.legend {
            options.legend.extend(import::parse_legend(legend).context("--legend")?);
        }
        options.scenario = self.scen.map(|path| read(&path).map(|bytes| text_of(&bytes).into())).transpose()?;

        let mut path = self.file.clone();
        let mut bytes = read(&self.file)?;
        let text = if import::is_png(&bytes) { String::new() } else { text_of(&bytes).into_owned() };
        if Experiment::is_in(&text) {
            eprintln!("The file is an experiment already.");
            return Experiment::from_text(&text).with_context(|| path.display().to_string());
        }
        if let Some(name) = import::map_named_by(&text) {
            path = self.map.unwrap_or_else(|| self.file.with_file_name(name));
            bytes = read(&path).context("a scenario needs its map, beside it or given with --map")?;
            options.scenario = Some(text);
        } else if self.map.is_some() || (self.problem.is_some() && options.scenario.is_none()) {
            bail!("--map and --problem are for a MovingAI scenario, and {} is not one", path.display());
        }
        let source = if import::is_png(&bytes) { Source::png(&bytes) } else { Source::text(&text_of(&bytes)) };
        let imported = source.and_then(|source| source.read(&options)).with_context(|| path.display().to_string())?;
        report(&imported);
        if imported.format == Format::FrozenLake && !self.gymnasium_moves {
            eprintln!("For Gymnasium's own slippery moves, add --gymnasium-moves.");
        }
        if imported.format.has_rewards() && !self.gridworld {
            eprintln!("For a gridworld with this format's own rewards, add --gridworld.");
        }
        Ok(imported.experiment()?)
    }
}

fn report(imported: &Imported) {
    eprintln!("Read as {}: {}", imported.format, imported.legend);
    let width = imported.symbols.iter().map(|entry| entry.symbol.chars().count()).max().unwrap_or(0);
    for entry in &imported.symbols {
        let mark = if entry.is_guess { ", a guess" } else { "" };
        eprintln!("  {:>width$} = {} ({}{mark})", entry.symbol, entry.meaning, counted(entry.count, "cell"));
    }
    imported.notes.iter().for_each(|note| eprintln!("Note: {note}"));
    if let Some(guess) = imported.symbols.iter().rfind(|entry| entry.is_guess) {
        eprintln!("To change a guess, name it, as in --legend '{}={}'.", guess.symbol, guess.meaning);
    }
}

#[derive(Args)]
pub struct Generate {
    /// perfect, braided, rooms, spiral, scattered or caves
    pattern: String,
    #[arg(long, default_value_t = 21, value_name = "CELLS")]
    width: usize,
    #[arg(long, default_value_t = 15, value_name = "CELLS")]
    height: usize,
    /// The width of the narrowest passage
    #[arg(long, default_value_t = 1, value_name = "CELLS")]
    corridor: usize,
    #[arg(long, default_value_t = 1)]
    seed: u32,
}

impl Generate {
    pub fn experiment(self) -> Result<Experiment> {
        let Self { pattern, width, height, corridor, seed } = self;
        Ok(Recipe { pattern, width, height, corridor, seed }.experiment()?)
    }
}
