//! Finding the experiment that an argument names.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail};
use sightline::{Example, Experiment, MAX_DOCUMENT_BYTES};

pub fn load(argument: &str) -> Result<Experiment> {
    let path = Path::new(argument);
    if argument == "-" || (path.exists() && !path.is_dir()) {
        let read = || Ok::<_, anyhow::Error>(Experiment::from_text(&text_of(&bytes_of(path, MAX_DOCUMENT_BYTES)?))?);
        read().with_context(|| if argument == "-" { "standard input" } else { argument }.to_owned())
    } else if argument.contains('#') || argument.contains("://") {
        Ok(Experiment::from_link(argument)?)
    } else if argument.contains(['/', '\\', '.']) {
        bail!("{argument:.200}: no such file");
    } else {
        Ok(Example::named(argument)?.experiment())
    }
}

/// A file, or standard input for `-`. It is not read past the limit.
pub fn bytes_of(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let input: Box<dyn Read> = if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    input.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit {
        bail!("It is larger than the limit of {} bytes.", sightline::text::whole(limit));
    }
    Ok(bytes)
}

pub fn text_of(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
