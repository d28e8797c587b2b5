//! Building the static site.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use walkdir::WalkDir;
use wasm_bindgen_cli_support::Bindgen;

use crate::process::ensure_npm_packages;
use crate::toolchain::{TARGET, WasmToolchain};

const FONT_PACKAGE: &str = "node_modules/@fontsource-variable/inter";
const FONT_FILES: [(&str, &str); 3] = [
    ("files/inter-latin-wght-normal.woff2", "inter-latin.woff2"),
    ("files/inter-greek-wght-normal.woff2", "inter-greek.woff2"),
    ("LICENSE", "LICENSE.txt"),
];

pub fn build(toolchain: &WasmToolchain) -> Result<()> {
    ensure_npm_packages()?;
    toolchain.cargo("rustc", "--profile web --crate-type cdylib")?;
    // Into www/, so that tsc and editors find the generated types.
    Bindgen::new()
        .input_path(WasmToolchain::build_dir().join(TARGET).join("web/sightline.wasm"))
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false)
        .remove_name_section(true)
        .generate("www/pkg")?;

    let dist = Path::new("dist");
    if dist.exists() {
        fs::remove_dir_all(dist)?;
    }
    for entry in WalkDir::new("www") {
        let source = entry?.into_path();
        if source.is_file() && source.extension().is_none_or(|extension| extension != "ts") {
            copy(&source, &dist.join(source.strip_prefix("www")?))?;
        }
    }
    for (source, name) in FONT_FILES {
        copy(&Path::new(FONT_PACKAGE).join(source), &dist.join("fonts").join(name))?;
    }
    eprintln!("The site is in dist/.");
    Ok(())
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to.parent().context("a file has a folder")?)?;
    fs::copy(from, to).with_context(|| format!("could not copy {}", from.display()))?;
    Ok(())
}
