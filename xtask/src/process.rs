//! Running other programs.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use wait_timeout::ChildExt;

/// Found at run time, since two checkouts may share one built xtask.
pub fn root() -> PathBuf {
    let xtask = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").expect("cargo starts xtask"));
    xtask.parent().expect("xtask is a folder of the project").to_owned()
}

pub fn target_dir() -> PathBuf {
    env::var_os("CARGO_TARGET_DIR").map_or_else(|| root().join("target"), PathBuf::from)
}

/// A command from words separated by spaces. The program is looked up first, as Windows needs for `npm`.
pub fn command(line: &str) -> Result<Command> {
    let mut words = line.split(' ');
    let name = words.next().unwrap_or_default();
    let mut command =
        Command::new(which::which(name).with_context(|| format!("{name} is needed, but is not on PATH"))?);
    command.args(words);
    Ok(command)
}

pub fn run(command: &mut Command) -> Result<()> {
    let name = Path::new(command.get_program()).file_name().unwrap_or_default();
    let words: Vec<_> = [name].into_iter().chain(command.get_args()).map(|word| word.to_string_lossy()).collect();
    let line = words.join(" ");
    let line = format!("{line:.160}");
    eprintln!("$ {line}");
    ensure!(command.status().with_context(|| format!("could not start `{line}`"))?.success(), "`{line}` failed");
    Ok(())
}

/// What the program prints.
pub fn output(command: &mut Command) -> Result<String> {
    let name = command.get_program().to_string_lossy().into_owned();
    let output = command.stderr(Stdio::inherit()).output().with_context(|| format!("could not start {name}"))?;
    ensure!(output.status.success(), "{name} failed");
    Ok(String::from_utf8(output.stdout)?.trim().to_owned())
}

/// For downloads, which can hang where a network is closed.
pub fn succeeds_within(seconds: u64, command: &mut Command) -> bool {
    let Ok(mut child) = command.stdin(Stdio::null()).spawn() else { return false };
    let status = child.wait_timeout(Duration::from_secs(seconds));
    if !matches!(status, Ok(Some(_))) {
        let _ = child.kill().and_then(|()| child.wait());
    }
    matches!(status, Ok(Some(status)) if status.success())
}

/// Installs the npm packages, unless those of the lock file are there already.
pub fn ensure_npm_packages() -> Result<()> {
    let modified = |path: &str| Path::new(path).metadata().and_then(|file| file.modified()).ok();
    if modified("node_modules/.package-lock.json") < modified("package-lock.json") {
        // The package's own `prepare` script would call this again.
        run(&mut command("npm ci --ignore-scripts --no-audit --no-fund")?)?;
    }
    Ok(())
}

/// The Python of a virtual environment of this name, after pip has installed these arguments into it.
pub fn python_with(name: &str, packages: &[&str]) -> Result<PathBuf> {
    let folder = target_dir().join(name);
    run(command("python3 -m venv")?.arg(&folder))?;
    let python = folder.join(if cfg!(windows) { "Scripts/python" } else { "bin/python" });
    run(Command::new(&python)
        .args(["-m", "pip", "install", "--quiet", "--no-compile", "--disable-pip-version-check"])
        .args(packages))?;
    Ok(python)
}
