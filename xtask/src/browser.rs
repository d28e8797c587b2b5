//! Finding or getting a Chromium for the browser tests.

use std::env;
use std::path::PathBuf;

use anyhow::{Result, bail};

use crate::process::{command, succeeds_within};

const NAMES: [&str; 5] = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
];

/// The browser's path, or `None` for the one that Playwright has downloaded.
pub fn get() -> Result<Option<PathBuf>> {
    let installed =
        || env::var_os("CHROME").map(PathBuf::from).or_else(|| NAMES.iter().find_map(|name| which::which(name).ok()));
    if let Some(path) = installed() {
        return Ok(Some(path));
    }
    eprintln!("Getting Chromium.");
    let attempt = |seconds, line| command(line).is_ok_and(|mut command| succeeds_within(seconds, &mut command));
    // Fails at once without root's rights.
    if attempt(300, "apt-get update -qq") && attempt(900, "apt-get install -y -qq --no-install-recommends chromium") {
        return Ok(installed());
    }
    if attempt(600, "npx playwright install chromium") {
        return Ok(None);
    }
    bail!("The browser tests need Chromium or Chrome. Install one, and put it on PATH or its path in CHROME.")
}
