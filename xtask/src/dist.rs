//! Building the static site.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

use crate::process::{command, ensure_npm_packages, run};
use crate::toolchain::{TARGET, WasmToolchain};

pub fn build(toolchain: &WasmToolchain) -> Result<()> {
    ensure_npm_packages()?;
    compile(toolchain)?;
    if Path::new("dist").exists() {
        fs::remove_dir_all("dist")?;
    }
    run(&mut command("node xtask/site.js")?)?;
    eprintln!("The site is in dist/.");
    Ok(())
}

/// Into www/pkg, so that tsc and editors find the generated types.
pub fn compile(toolchain: &WasmToolchain) -> Result<()> {
    toolchain.cargo("rustc", "--profile web --crate-type cdylib")?;
    Bindgen::new()
        .input_path(WasmToolchain::build_dir().join(TARGET).join("web/sightline.wasm"))
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate("www/pkg")
        .context("could not bind the module")
}
