//! Building the Python package, and checking it as its users get it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::process::{python_with, root, run, target_dir};

const SOURCES: [&str; 5] = ["python", "bench", "examples", "tests/reference", "www"];
const MATURIN: &str = "maturin>=1.9,<2";

/// The site must have been built, since that writes the widget's script.
pub fn build_wheel(profile: &str, folder: &Path) -> Result<PathBuf> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    let python = python_with("maturin-tool", &[MATURIN])?;
    run(Command::new(python.with_file_name("maturin")).args(["build", "--profile", profile, "--out"]).arg(folder))?;
    Ok(fs::read_dir(folder)?.next().context("maturin wrote no wheel")??.path())
}

/// It gives the same runs as a release build, and takes less time to make.
pub fn build_tested_wheel() -> Result<PathBuf> {
    build_wheel("checked", &target_dir().join("tested-wheel"))
}

/// The Python of an environment that has the tools for the checks.
pub fn with_tools() -> Result<PathBuf> {
    python_with("python", &["--requirement", "python/requirements.txt"])
}

pub fn install(python: &Path, wheel: &Path) -> Result<()> {
    // Its version stays the same, so pip has to be told to replace it.
    run(module(python, "pip install --quiet --disable-pip-version-check --force-reinstall --no-deps").arg(wheel))?;
    run(&mut module(python, "pip check"))
}

pub fn format(python: &Path) -> Result<()> {
    run(module(python, "ruff format --quiet").args(SOURCES))
}

pub fn lint(python: &Path) -> Result<()> {
    run(module(python, "ruff format --check").args(SOURCES))?;
    run(module(python, "ruff check").args(SOURCES))?;
    run(&mut module(python, "mypy"))
}

/// From a folder outside the checkout, so that only the installed package can be found.
pub fn test(python: &Path, sightline: &Path) -> Result<()> {
    let outside = std::env::temp_dir();
    run(module(python, "mypy.stubtest sightline._core").current_dir(&outside))?;
    run(module(python, "pytest --quiet")
        .arg(root().join("python/tests"))
        .env("SIGHTLINE", sightline)
        .current_dir(outside))
}

/// Where `cargo xtask wheel` writes.
pub fn wheels() -> PathBuf {
    target_dir().join("wheels")
}

fn module(python: &Path, words: &str) -> Command {
    let mut command = Command::new(python);
    command.arg("-m").args(words.split(' '));
    command
}
