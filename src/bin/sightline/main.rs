//! The command line.

mod folder;
mod import;
mod journal;
mod memory;
mod metric;
mod new_file;
mod own_files;
mod plot;
mod progress;
mod run;
mod source;
mod study;
mod summary;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use clap::{Args, Parser};

use sightline::{EXAMPLES, Experiment};

/// Exploration in reinforcement learning on metric spaces.
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Run an experiment and report its returns and regret
    Run(run::Options),
    /// Print an experiment with every field filled in
    Show(Source),
    /// Print the link that opens an experiment in the playground
    Link {
        #[command(flatten)]
        source: Source,
        /// The playground's address; without it, only the part from # on is printed
        #[arg(long, value_name = "URL")]
        base: Option<String>,
    },
    /// Bracket the most states that can be pairwise more than alpha apart
    Cover {
        #[command(flatten)]
        source: Source,
        /// The radius [default: the experiment's own]
        #[arg(long, value_name = "A", allow_negative_numbers = true)]
        alpha: Option<f64>,
        /// Print the packing and the upper figure as JSON
        #[arg(long)]
        json: bool,
    },
    /// Judge a metric: its packing number, its wrong guesses, L₁, its dimension and its broken triangles
    Metric(metric::Options),
    /// Print an experiment that holds a file's maze, bandit or MDP, with notes on what was assumed
    Import(import::Import),
    /// Print an experiment in a generated maze
    Generate(import::Generate),
    /// Run several agents over seeds and swept parameters, and print their mean regret
    Study(study::Options),
    /// Draw a run's map and charts as SVG files
    Plot {
        #[command(flatten)]
        source: Source,
        /// The folder to write to
        #[arg(long, value_name = "FOLDER", default_value = ".")]
        out: PathBuf,
        /// Show the moment after this many steps [default: the end]
        #[arg(long, value_name = "N")]
        steps: Option<usize>,
        /// The page's layers to show, with commas between them
        #[arg(long, value_delimiter = ',', value_parser = PossibleValuesParser::new(sightline::plot::layer_names()), default_value = "known,cover,samples,path,explore,exploit")]
        layers: Vec<String>,
    },
    /// List the examples
    Examples,
}

#[derive(Args)]
struct Source {
    /// A JSON file, - for standard input, a link, or an example's name
    experiment: String,
}

impl Source {
    fn load(&self) -> Result<Experiment> {
        source::load(&self.experiment)
    }
}

fn main() -> ExitCode {
    let Err(error) = execute(Command::parse()) else { return ExitCode::SUCCESS };
    // A reader such as `head` has seen enough.
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    eprintln!("sightline: {error:#}");
    ExitCode::from(if error.is::<Stopped>() { 1 } else { 2 })
}

/// Marks a run that began well but could not finish, as against bad input.
#[derive(Debug)]
struct Stopped;

impl std::fmt::Display for Stopped {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("the run stopped early")
    }
}

fn execute(command: Command) -> Result<()> {
    match command {
        Command::Run(options) => options.perform(),
        Command::Show(source) => print(&source.load()?.to_json()),
        Command::Link { source, base } => {
            let page = base.as_deref().and_then(|base| base.split('#').next()).unwrap_or_default();
            print(&format!("{page}{}", source.load()?.to_link()))
        }
        Command::Cover { source, alpha, json } => {
            let experiment = source.load()?;
            let alpha = alpha.unwrap_or_else(|| experiment.cover_radius());
            let packing = progress::during("Packing", || experiment.packing(alpha))?;
            print(&if json { serde_json::to_string(&packing)? } else { summary::of_packing(&packing, alpha) })
        }
        Command::Metric(options) => print(&options.perform()?),
        Command::Import(import) => print(&import.experiment()?.to_json()),
        Command::Generate(generate) => print(&generate.experiment()?.to_json()),
        Command::Study(options) => options.perform()?.map_or(Ok(()), |table| print(&table)),
        Command::Plot { source, out, steps, layers } => {
            print(&plot::plot(&source.load()?, steps.unwrap_or(usize::MAX), &layers, &out)?.join("\n"))
        }
        Command::Examples => {
            let lines: Vec<_> =
                EXAMPLES.iter().map(|example| format!("{:<20}{}", example.name, example.title)).collect();
            print(&lines.join("\n"))
        }
    }
}

fn print(text: &str) -> Result<()> {
    Ok(writeln!(io::stdout(), "{text}")?)
}
