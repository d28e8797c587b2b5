//! Every check, the quickest first.

use anyhow::Result;

use crate::process::{command, run, target_dir};
use crate::toolchain::WasmToolchain;
use crate::{browser, dist};

pub fn run_all() -> Result<()> {
    let toolchain = WasmToolchain::get()?;
    run(&mut command("cargo fmt --all --check")?)?;
    run(&mut command("cargo fmt --check --manifest-path fuzz/Cargo.toml")?)?;
    run(&mut command("cargo clippy --locked --workspace --all-targets -- -D warnings")?)?;
    // The fuzzing engine itself is left out, since it needs a C++ compiler.
    let mut fuzz =
        command("cargo clippy --locked --manifest-path fuzz/Cargo.toml --no-default-features -- -D warnings")?;
    run(fuzz.env("CARGO_TARGET_DIR", target_dir()))?;
    toolchain.cargo("clippy", "-- -D warnings")?;
    toolchain.cargo("clippy", "-- -D warnings --cfg lean")?;
    dist::build(&toolchain)?;
    run(&mut command(
        "npx prettier --check www/js www/styles tests/browser tests/node bench bin xtask examples/homework/*.js",
    )?)?;
    run(&mut command("npx eslint --max-warnings 0 .")?)?;
    run(&mut command("npx tsc")?)?;
    run(&mut command("npx tsc --project tsconfig.node.json")?)?;
    run(&mut command("cargo test --locked")?)?;
    run(&mut command("cargo build --locked --release")?)?;

    let sightline = target_dir().join("release/sightline");
    run(command("node --test tests/node/api.test.js")?.env("SIGHTLINE", &sightline))?;
    let mut playwright = command("npx playwright test")?;
    playwright.envs(browser::chromium()?.map(|path| ("CHROME", path))).env("FIREFOX", browser::firefox()?);
    let webkit_driver = browser::webkit_driver();
    playwright.envs(webkit_driver.iter().map(|path| ("WEBKIT_DRIVER", path)));
    run(playwright.env("SIGHTLINE", sightline))?;
    if webkit_driver.is_none() {
        eprintln!(
            "\nWARNING: THE WEBKIT TESTS WERE SKIPPED, so nothing was checked in Safari's engine.\n\
             They need WebKitWebDriver and Xvfb. On Debian or Ubuntu: apt-get install webkit2gtk-driver xvfb"
        );
    }
    Ok(())
}
