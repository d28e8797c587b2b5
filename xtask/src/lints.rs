//! Formatters, linters and type checkers.

use std::process::Command;

use anyhow::Result;

use crate::process::{command, run, target_dir};
use crate::python;
use crate::toolchain::conda_program;

const SCRIPTS: &str = "www/js www/manual www/styles tests/browser tests/node bench bin xtask examples/homework/*.js";

pub fn format() -> Result<()> {
    rustfmt("--quiet")?;
    python::format(&python::with_tools()?)?;
    run(&mut command(&format!("npx prettier --write --log-level warn {SCRIPTS}"))?)
}

/// `cargo fmt` does not see the modules that `kinds!` declares, so every file is named.
pub fn rustfmt(flag: &str) -> Result<()> {
    let mut rustfmt = command(&format!("rustfmt --edition 2024 {flag}"))?;
    for folder in ["src", "tests", "examples", "bench", "xtask", "python/src", "fuzz/fuzz_targets"] {
        for file in glob::glob(&format!("{folder}/**/*.rs"))? {
            rustfmt.arg(file?);
        }
    }
    run(&mut rustfmt)
}

pub fn native() -> Result<()> {
    run(&mut command("cargo clippy --locked --workspace --all-targets -- -D warnings")?)
}

/// The fuzzing engine itself is left out, since it needs a C++ compiler.
pub fn fuzz_targets() -> Result<()> {
    let mut clippy =
        command("cargo clippy --locked --manifest-path fuzz/Cargo.toml --no-default-features -- -D warnings")?;
    run(clippy.env("CARGO_TARGET_DIR", target_dir()))
}

pub fn scripts() -> Result<()> {
    run(&mut command(&format!("npx prettier --check {SCRIPTS}"))?)?;
    run(&mut command("npx eslint --max-warnings 0 .")?)?;
    run(&mut command("npx tsc")?)?;
    run(&mut command("npx tsc --project tsconfig.node.json")?)
}

/// Returns false if actionlint cannot be had.
pub fn workflows() -> Result<bool> {
    let Some(actionlint) = conda_program("actionlint") else { return Ok(false) };
    run(Command::new(&actionlint[0])
        .args(&actionlint[1..])
        .args([".github/workflows/pages.yml", ".github/workflows/wheels.yml"]))?;
    Ok(true)
}
