//! The folder that `--out` names. One command's files replace the last one's together, and the user's files stay.

use std::collections::BTreeMap;
use std::fs::{self, DirEntry, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use xxhash_rust::xxh64::Xxh64;

use crate::new_file::{Draft, NewFile, is_draft};

/// Where files go that look like ours but are on no list.
const EARLIER: &str = "earlier";
/// No process that is still at work has left a draft alone for so long.
const ABANDONED_AFTER: Duration = Duration::from_secs(60 * 60);

/// The checksum of each file that a command wrote, by its name.
type Manifest = BTreeMap<String, String>;

/// Files on their way into a folder. Nothing there changes before [`Self::commit`].
pub struct Folder {
    path: PathBuf,
    manifest_path: PathBuf,
    written: Manifest,
    drafts: Vec<Draft>,
    looks_like_ours: fn(&Path) -> bool,
}

impl Folder {
    /// Makes the folder if need be. Each `command` has a manifest of its own, and leaves the others' files alone.
    pub fn open(path: &Path, command: &str) -> Result<Self> {
        fs::create_dir_all(path).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self {
            path: path.into(),
            manifest_path: path.join(format!(".sightline-{command}")),
            written: Manifest::new(),
            drafts: Vec::new(),
            looks_like_ours: |_| false,
        })
    }

    /// Writes a file, a part at a time.
    pub fn add(&mut self, name: &str, parts: impl IntoIterator<Item = String>) -> Result<()> {
        let mut file = NewFile::create(&self.path.join(name))?;
        let mut hash = Xxh64::new(0);
        for part in parts {
            hash.update(part.as_bytes());
            file.write(&part)?;
        }
        self.drafts.push(file.close()?);
        self.written.insert(name.into(), in_hex(&hash));
        Ok(())
    }

    /// If the folder has no manifest, old files that pass this test will be moved to a subfolder. They are not
    /// removed, since the user may have edited them.
    pub fn set_aside(&mut self, looks_like_ours: fn(&Path) -> bool) {
        self.looks_like_ours = looks_like_ours;
    }

    /// Puts the new files in place, and clears away the last command's others.
    pub fn commit(mut self) -> Result<()> {
        let earlier: Option<Manifest> =
            fs::read(&self.manifest_path).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let mut manifest = NewFile::create(&self.manifest_path)?;
        manifest.write(&format!("{:#}\n", serde_json::json!(self.written)))?;
        let manifest = manifest.close()?;
        std::mem::take(&mut self.drafts).into_iter().try_for_each(Draft::put_in_place)?;
        // Only what is found in the folder is looked up, so a manifest cannot point outside it.
        let found = fs::read_dir(&self.path).and_then(Iterator::collect::<io::Result<Vec<_>>>);
        for file in found.with_context(|| format!("cannot read {}", self.path.display()))? {
            self.clear_if_stale(&file, earlier.as_ref())
                .with_context(|| format!("cannot clear away {}", file.path().display()))?;
        }
        manifest.put_in_place()
    }

    fn clear_if_stale(&self, file: &DirEntry, earlier: Option<&Manifest>) -> io::Result<()> {
        let name = file.file_name().to_string_lossy().into_owned();
        let path = file.path();
        if self.written.contains_key(&name) || !file.file_type()?.is_file() {
            return Ok(());
        }
        if is_draft(&name) {
            let age = file.metadata().and_then(|about| about.modified()).ok().and_then(|time| time.elapsed().ok());
            return if age > Some(ABANDONED_AFTER) { fs::remove_file(path) } else { Ok(()) };
        }
        let Some(earlier) = earlier else {
            return if (self.looks_like_ours)(&path) { self.move_aside(&name) } else { Ok(()) };
        };
        match earlier.get(&name) {
            Some(checksum) if *checksum == checksum_of(&path)? => fs::remove_file(path)?,
            Some(_) => eprintln!("{} is of earlier results. It was edited, so it is kept.", path.display()),
            None => {}
        }
        Ok(())
    }

    fn move_aside(&self, name: &str) -> io::Result<()> {
        let from = self.path.join(name);
        let to = self.path.join(EARLIER).join(name);
        if to.exists() {
            eprintln!("{} is of earlier results. It is kept, since {} exists.", from.display(), to.display());
            return Ok(());
        }
        fs::create_dir_all(self.path.join(EARLIER))?;
        fs::rename(&from, &to)?;
        eprintln!("{name} is of earlier results, and is now {}.", to.display());
        Ok(())
    }
}

fn in_hex(hash: &Xxh64) -> String {
    format!("{:016x}", hash.digest())
}

fn checksum_of(path: &Path) -> io::Result<String> {
    let mut reader = BufReader::new(File::open(path)?);
    let mut hash = Xxh64::new(0);
    while let bytes @ [_, ..] = reader.fill_buf()? {
        hash.update(bytes);
        let length = bytes.len();
        reader.consume(length);
    }
    Ok(in_hex(&hash))
}
