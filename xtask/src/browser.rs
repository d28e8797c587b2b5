//! Finding or getting the browsers for the tests.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use crate::process::{command, succeeds_within};

const CHROMIUM_NAMES: [&str; 5] = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
];
const FIREFOX_NAMES: [&str; 3] = ["firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox"];

fn attempt(seconds: u64, line: &str) -> bool {
    command(line).is_ok_and(|mut command| succeeds_within(seconds, &mut command))
}

/// With apt, which fails at once without root's rights.
fn install(package: &str) -> bool {
    eprintln!("Getting {package}.");
    attempt(300, "apt-get update -qq")
        && attempt(900, &format!("apt-get install -y -qq --no-install-recommends {package}"))
}

/// From the variable, from PATH, or else from apt.
fn find_or_install(variable: &str, names: &[&str], package: &str) -> Option<PathBuf> {
    let installed =
        || env::var_os(variable).map(PathBuf::from).or_else(|| names.iter().find_map(|name| which::which(name).ok()));
    installed().or_else(|| install(package).then(installed)?)
}

pub fn firefox() -> Result<PathBuf> {
    find_or_install("FIREFOX", &FIREFOX_NAMES, "firefox-esr")
        .context("The browser tests need Firefox. Install it, and put it on PATH or its path in FIREFOX.")
}

/// WebKitGTK's driver, or `None` where it or Xvfb, its screen, cannot be had.
pub fn webkit_driver() -> Option<PathBuf> {
    let driver = find_or_install("WEBKIT_DRIVER", &["WebKitWebDriver"], "webkit2gtk-driver")?;
    (which::which("Xvfb").is_ok() || install("xvfb")).then_some(driver)
}

/// `None` for the one that Playwright has downloaded.
pub fn chromium() -> Result<Option<PathBuf>> {
    // The build with no window opens pages far sooner than the whole browser does.
    let shell = find_or_install("CHROME", &["chromium-headless-shell"], "chromium-headless-shell");
    if let Some(path) = shell.or_else(|| find_or_install("CHROME", &CHROMIUM_NAMES, "chromium")) {
        return Ok(Some(path));
    }
    if attempt(600, "npx playwright install chromium") {
        return Ok(None);
    }
    bail!("The browser tests need Chromium or Chrome. Install one, and put it on PATH or its path in CHROME.")
}
