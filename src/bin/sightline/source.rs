//! Finding the experiment that an argument names.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail};
use sightline::{Example, Experiment, MAX_DOCUMENT_BYTES};

pub fn load(argument: &str) -> Result<Experiment> {
    let path = Path::new(argument);
    if argument == "-" {
        read(io::stdin()).context("standard input")
    } else if path.exists() && !path.is_dir() {
        File::open(path).map_err(Into::into).and_then(read).with_context(|| argument.to_owned())
    } else if argument.contains('#') || argument.contains("://") {
        Ok(Experiment::from_link(argument)?)
    } else if argument.contains(['/', '\\', '.']) {
        bail!("{argument:.200}: no such file");
    } else {
        Ok(Example::named(argument)?.experiment())
    }
}

/// Reads a document, or a link that was saved or piped as text.
fn read(input: impl Read) -> Result<Experiment> {
    let mut bytes = Vec::new();
    input.take(MAX_DOCUMENT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_DOCUMENT_BYTES {
        bail!("The experiment is larger than the limit of {} bytes.", sightline::text::whole(MAX_DOCUMENT_BYTES));
    }
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let is_link = !text.trim_start().starts_with('{') && text.contains("#v");
    Ok(if is_link { Experiment::from_link(&text) } else { Experiment::from_json(&text) }?)
}
