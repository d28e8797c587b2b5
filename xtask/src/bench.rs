//! Building what the benchmarks need, and running them.

use std::path::Path;

use anyhow::Result;

use crate::process::{command, python_with, run};
use crate::toolchain::WasmToolchain;
use crate::{browser, dist, python};

pub const PARTS: [&str; 12] =
    ["engine", "river", "waits", "realtime", "near", "study", "growth", "page", "code", "features", "load", "python"];
const PEER_PACKAGES: &str = "../shared/peers/requirements.txt";

pub fn run_parts(parts: &[String]) -> Result<()> {
    dist::build(&WasmToolchain::get()?)?;
    run(&mut command("cargo build --locked --release --bins --example stopwatch --example heap")?)?;
    let mut node = command("node bench/main.js")?;
    node.args(parts).envs(browser::chromium()?.map(|path| ("CHROME", path)));
    if !Path::new(PEER_PACKAGES).exists() {
        eprintln!("There is no {PEER_PACKAGES}, so rlberry's rows are left out.");
    } else if parts.is_empty()
        || parts.iter().any(|part| ["engine", "river", "waits", "realtime", "near"].contains(&part.as_str()))
    {
        node.env("RLBERRY_PYTHON", python_with("peers", &["--requirement", PEER_PACKAGES])?);
    }
    if parts.is_empty() || parts.iter().any(|part| part == "python" || part == "features") {
        let interpreter = python::with_tools()?;
        python::install(&interpreter, &python::build_wheel("release", &python::wheels())?)?;
        node.env("PYTHON", interpreter);
    }
    run(&mut node)
}
