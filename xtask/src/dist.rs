//! Building the static site.

use std::path::Path;
use std::{fs, thread};

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

use crate::process::{command, ensure_npm_packages, run};
use crate::toolchain::{TARGET, WasmToolchain};

pub fn build(toolchain: &WasmToolchain) -> Result<()> {
    ensure_npm_packages()?;
    // Side by side, since each spends most of its time on one core.
    thread::scope(|scope| {
        let lean = scope.spawn(|| {
            compile(toolchain, "sightline", "web-lean", " -- --cfg lean")?;
            shrink("www/pkg/sightline_bg.wasm")
        });
        compile(toolchain, "complete", "web", "")?;
        lean.join().expect("building does not panic")
    })?;

    if Path::new("dist").exists() {
        fs::remove_dir_all("dist")?;
    }
    run(&mut command("node xtask/site.js")?)?;
    eprintln!("The site is in dist/.");
    Ok(())
}

/// Into www/pkg, so that tsc and editors find the generated types.
fn compile(toolchain: &WasmToolchain, name: &str, profile: &str, flags: &str) -> Result<()> {
    toolchain.cargo("rustc", &format!("--profile {profile} --crate-type cdylib{flags}"))?;
    Bindgen::new()
        .input_path(WasmToolchain::build_dir().join(TARGET).join(profile).join("sightline.wasm"))
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate("www/pkg")
        .with_context(|| format!("could not bind the module {name}"))
}

fn shrink(module: &str) -> Result<()> {
    run(&mut command(&format!("npx wasm-opt -Oz --strip-producers {module} -o {module}"))?)
}
