//! Every check, the quickest first.

use anyhow::Result;

use crate::process::{command, run, target_dir};
use crate::toolchain::WasmToolchain;
use crate::{browser, dist};

pub fn run_all() -> Result<()> {
    let toolchain = WasmToolchain::get()?;
    run(&mut command("cargo fmt --all --check")?)?;
    run(&mut command("cargo clippy --locked --workspace --all-targets -- -D warnings")?)?;
    toolchain.cargo("clippy", "-- -D warnings")?;
    dist::build(&toolchain)?;
    run(&mut command("npx prettier --check www/js www/styles tests/browser")?)?;
    run(&mut command("npx eslint --max-warnings 0 .")?)?;
    run(&mut command("npx tsc")?)?;
    run(&mut command("cargo test --locked")?)?;
    run(&mut command("cargo build --locked --release")?)?;

    let mut playwright = command("npx playwright test")?;
    playwright.envs(browser::get()?.map(|path| ("CHROME", path)));
    run(playwright.env("SIGHTLINE", target_dir().join("release/sightline")))
}
