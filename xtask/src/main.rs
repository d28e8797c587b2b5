//! Builds, serves and checks Sightline, getting the tools that are missing.

mod bench;
mod browser;
mod checks;
mod dist;
mod installs;
mod lints;
mod process;
mod python;
mod serve;
mod toolchain;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the playground and serve it on this machine
    Serve {
        /// 0 picks a free port
        #[arg(long, default_value_t = 8080)]
        port: u16,
        /// Serve dist/ as it is
        #[arg(long)]
        no_build: bool,
    },
    /// Write the static site to dist/
    Dist,
    /// Write the Python package's wheel to target/wheels/
    Wheel,
    /// Format the Rust, Python, scripts and styles
    Fmt,
    /// Run the quick checks: format, lints, types and Rust tests
    Check,
    /// Run every check: format, lints, types, Rust, Python and browser tests
    Test,
    /// Install the crate, the Python package and the npm package from a git URL, and run each
    Installs,
    /// Measure speed, memory and size, and print them beside their targets
    Bench {
        /// Only these parts [default: all]
        #[arg(value_parser = bench::PARTS)]
        parts: Vec<String>,
    },
}

fn main() -> ExitCode {
    let Err(error) = perform(Task::parse()) else { return ExitCode::SUCCESS };
    eprintln!("xtask: {error:#}");
    ExitCode::FAILURE
}

fn perform(task: Task) -> Result<()> {
    std::env::set_current_dir(process::root())?;
    match task {
        Task::Serve { port, no_build } => {
            if !no_build {
                dist::build(&toolchain::WasmToolchain::get()?)?;
            }
            serve::serve(port)
        }
        Task::Dist => dist::build(&toolchain::WasmToolchain::get()?),
        Task::Wheel => {
            dist::build(&toolchain::WasmToolchain::get()?)?;
            let wheel = python::build_wheel("release", &python::wheels())?;
            eprintln!("The wheel is {}.", wheel.display());
            Ok(())
        }
        Task::Fmt => process::ensure_npm_packages().and_then(|()| lints::format()),
        Task::Check => checks::run_quick(),
        Task::Test => checks::run_all(),
        Task::Installs => installs::from_git(),
        Task::Bench { parts } => bench::run_parts(&parts),
    }
}
