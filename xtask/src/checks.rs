//! The checks: the quick ones for the inner loop, and all of them.

use std::path::Path;
use std::thread;

use anyhow::Result;

use crate::lints;
use crate::process::{command, ensure_npm_packages, run, target_dir};
use crate::toolchain::{WasmToolchain, conda_program};
use crate::{browser, dist, installs, python};

/// Formats, native lints, types and the Rust tests. It builds no site and opens no browser.
pub fn run_quick() -> Result<()> {
    ensure_npm_packages()?;
    // tsc needs the core's types. Those of an earlier build will do.
    if !Path::new("www/pkg/sightline.d.ts").exists() {
        dist::compile(&WasmToolchain::get()?)?;
    }
    lints::rustfmt("--check")?;
    side_by_side(lints::scripts, lints::native)?;
    run(&mut command("cargo test --locked --tests")?)
}

pub fn run_all() -> Result<()> {
    let toolchain = WasmToolchain::get()?;
    lints::rustfmt("--check")?;
    // Each of these spends most of its time on one core.
    let web = || {
        dist::build(&toolchain)?;
        toolchain.cargo("clippy", "-- -D warnings")?;
        lints::scripts()?;
        python::lint(&python::with_tools()?)
    };
    let native = || {
        lints::native()?;
        lints::fuzz_targets()?;
        run(&mut command("cargo test --locked --no-run")?)
    };
    side_by_side(web, native)?;

    let mut skipped = Vec::new();
    if !lints::workflows()? {
        skipped.push("The check of the GitHub workflows. It needs actionlint, or micromamba to get it.");
    }
    // The tests' own build is optimised, and gives the same runs as a release build.
    let sightline = target_dir().join("debug/sightline");
    let python = python::with_tools()?;
    let package = || {
        let wheel = python::build_tested_wheel()?;
        python::install(&python, &wheel)?;
        python::test(&python, &sightline)?;
        installs::from_packages(&wheel)
    };
    side_by_side(package, || run(&mut command("cargo test --locked")?))?;
    for example in ["own_agent", "own_world"] {
        run(&mut std::process::Command::new(target_dir().join("debug/examples").join(example)))?;
    }
    run(&mut command("cargo test --locked --lib -- --ignored in_node")?)?;
    run(command("cargo test --locked --test integration -- --ignored --nocapture reference")?.env("PYTHON", &python))?;
    if !against_shared_material()? {
        skipped.push("The checks against real mazes and Gymnasium's traces. They need ../shared.");
    }
    let quarto = conda_program("quarto");
    if quarto.is_none() {
        skipped.push("The test of figures in Quarto. It needs Quarto, or micromamba to get it.");
    }
    if !in_browsers(&sightline, &python, quarto)? {
        skipped.push("The tests in WebKit, Safari's engine. They need the packages webkit2gtk-driver and xvfb.");
    }
    skipped.iter().for_each(|what| eprintln!("\nSKIPPED: {what}"));
    Ok(())
}

fn side_by_side(first: impl FnOnce() -> Result<()> + Send, second: impl FnOnce() -> Result<()>) -> Result<()> {
    thread::scope(|scope| {
        let first = scope.spawn(first);
        let second = second();
        first.join().expect("a check does not panic").and(second)
    })
}

/// Returns false if there is none. The reference material is not part of the project.
fn against_shared_material() -> Result<bool> {
    if !Path::new("../shared/mazes").exists() {
        return Ok(false);
    }
    run(&mut command("cargo test --locked --tests -- --ignored --nocapture --skip in_node --skip reference")?)?;
    Ok(true)
}

/// Returns false if WebKit had to be left out.
fn in_browsers(sightline: &Path, python: &Path, quarto: Option<Vec<String>>) -> Result<bool> {
    let node_tests =
        ["api", "homework", "lesson", "output", "progress"].map(|name| format!("tests/node/{name}.test.js"));
    run(command("node --test")?.args(node_tests).env("SIGHTLINE", sightline))?;
    let mut playwright = command("npx playwright test")?;
    playwright.envs(browser::chromium()?.map(|path| ("CHROME", path))).env("FIREFOX", browser::firefox()?);
    let webkit_driver = browser::webkit_driver();
    playwright.envs(webkit_driver.iter().map(|path| ("WEBKIT_DRIVER", path)));
    playwright.envs(quarto.map(|words| ("QUARTO", words.join("\n"))));
    run(playwright.env("SIGHTLINE", sightline).env("PYTHON", python))?;
    Ok(webkit_driver.is_some())
}
