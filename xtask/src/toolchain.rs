//! Finding or getting a Rust toolchain that can build for WebAssembly.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};

use crate::process::{command, run, succeeds_within, target_dir};

const CONDAS: [&str; 3] = ["micromamba", "mamba", "conda"];
pub const TARGET: &str = "wasm32-unknown-unknown";
const CONDA_RUST: &str = "1.96.0";

pub struct WasmToolchain {
    /// The `bin` folder of a conda toolchain, or `None` for the usual one.
    bin: Option<PathBuf>,
}

impl WasmToolchain {
    pub fn get() -> Result<Self> {
        if has_target(Path::new("rustc")) {
            return Ok(Self { bin: None });
        }
        let prefix = cache_dir()?.join(format!("toolchain-{CONDA_RUST}"));
        let bin = prefix.join("bin");
        if has_target(&bin.join("rustc")) {
            return Ok(Self { bin: Some(bin) });
        }
        eprintln!("Getting Rust's {TARGET} target.");
        if command("rustup target add").is_ok_and(|mut rustup| succeeds_within(90, rustup.arg(TARGET))) {
            return Ok(Self { bin: None });
        }
        let Some(mut conda) = conda_create(&prefix) else {
            bail!(
                "Rust has no {TARGET} target. Run `rustup target add {TARGET}`, or install micromamba and try again."
            );
        };
        run(conda.args([format!("rust={CONDA_RUST}"), format!("rust-std-{TARGET}={CONDA_RUST}")]))?;
        Ok(Self { bin: Some(bin) })
    }

    /// Runs a cargo subcommand for the library, built for WebAssembly.
    pub fn cargo(&self, subcommand: &str, arguments: &str) -> Result<()> {
        let mut cargo = match &self.bin {
            None => command("cargo")?,
            Some(bin) => {
                // Cargo looks for subcommands in its home before PATH, and would find the other clippy there.
                let mut cargo = Command::new(bin.join(if subcommand == "clippy" { "cargo-clippy" } else { "cargo" }));
                let usual = env::var_os("PATH").unwrap_or_default();
                cargo.env("PATH", env::join_paths([bin.clone()].into_iter().chain(env::split_paths(&usual)))?);
                cargo.env("CARGO", bin.join("cargo")).env_remove("RUSTC").env_remove("LD_LIBRARY_PATH");
                cargo
            }
        };
        cargo.args([subcommand, "--locked", "--lib", "--target", TARGET, "--target-dir"]).arg(Self::build_dir());
        run(cargo.args(arguments.split(' ')))
    }

    /// Apart from the native builds, which a second compiler would keep invalidating.
    pub fn build_dir() -> PathBuf {
        target_dir().join("wasm")
    }
}

/// The command that makes an environment here, of the conda-forge packages that follow it.
fn conda_create(prefix: &Path) -> Option<Command> {
    let mut conda = CONDAS.into_iter().find_map(|name| command(name).ok())?;
    conda
        .args(["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge", "--prefix"])
        .arg(prefix);
    Some(conda)
}

/// The words that run a program: from PATH, or else from conda-forge's package of the same name.
pub fn conda_program(name: &str) -> Option<Vec<String>> {
    if which::which(name).is_ok() {
        return Some(vec![name.into()]);
    }
    let prefix = cache_dir().ok()?.join(name);
    let conda = CONDAS.into_iter().find(|conda| which::which(conda).is_ok())?;
    let install = || conda_create(&prefix).is_some_and(|mut create| succeeds_within(240, create.arg(name)));
    // Some programs need the variables that their environment sets.
    let words = [conda, "run", "--prefix", prefix.to_str()?, name];
    (prefix.join("bin").join(name).exists() || install()).then(|| words.map(String::from).into())
}

fn has_target(rustc: &Path) -> bool {
    let output = Command::new(rustc).args(["--print", "target-libdir", "--target", TARGET]).output();
    output.is_ok_and(|output| Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir())
}

fn cache_dir() -> Result<PathBuf> {
    let usual = || env::home_dir().map(|home| home.join(".cache"));
    Ok(env::var_os("XDG_CACHE_HOME").map(PathBuf::from).or_else(usual).context("no home folder")?.join("sightline"))
}
