//! What a document asks of the page's screens. Reading and editing a whole document go through here, so that its `view`
//! is checked against its run.

pub mod front_door;
pub mod link_view;

use serde_json::{Map, Value};

use crate::experiment::{Example, Experiment, LINK_LETTER, link};
use crate::support::error::{Result, refuse};
use link_view::{AT, viewed};

impl Example {
    /// Its experiment.
    pub fn experiment(&self) -> Experiment {
        Experiment::from_json(self.json).expect("examples are tested to be valid")
    }
}

impl Experiment {
    /// Checks a document, and fills in the fields that it leaves out.
    pub fn from_json(json: &str) -> Result<Self> {
        let document = Self::parse(json)?;
        let experiment = Self::resolve(&document)?;
        match document.get("view") {
            Some(view) => viewed(experiment, view),
            None => Ok(experiment),
        }
    }

    /// Takes a whole link, or its part from `#` on.
    pub fn from_link(link: &str) -> Result<Self> {
        if link::is_in('s', link) {
            refuse!("This is a study's link, and not one experiment's.");
        }
        Self::from_json(&link::decode(LINK_LETTER, link)?)
    }

    /// What a file or the clipboard holds: a document or a link.
    pub fn from_text(text: &str) -> Result<Self> {
        if link::is_in(LINK_LETTER, text) { Self::from_link(text) } else { Self::from_json(text) }
    }

    /// The experiment with the field at `path`, such as `agent.alpha`, set to a JSON value.
    ///
    /// A field that stands at a default derived from other fields follows that default. Choosing another kind or
    /// model takes its own defaults, but for the fields that are the same in both. An agent or metric that does
    /// not suit the edited world gives way to one that does.
    pub fn with(&self, path: &str, json: &str) -> Result<Self> {
        if path != "view" && !path.starts_with("view.") {
            return with_view_of(self.edited(path, json)?, self);
        }
        let Ok(value) = serde_json::from_str(json) else { refuse!("The value for {path} is not valid JSON.") };
        let Some(name) = path.strip_prefix("view.") else { return viewed(self.clone(), &value) };
        let mut view = self.view.clone();
        view.insert(name.into(), value);
        view.retain(|_, value| !value.is_null());
        viewed(self.clone(), &view.into())
    }
}

/// An edited experiment, with the view that it had before. A moment of another run would mean nothing, so that is dropped.
pub fn with_view_of(edited: Experiment, before: &Experiment) -> Result<Experiment> {
    let mut view: Map<String, Value> = before.view.clone();
    if view.is_empty() {
        return Ok(edited);
    }
    if !edited.has_same_run(before) {
        view.shift_remove(AT.name);
    }
    viewed(edited, &view.into())
}

/// As [`Experiment::with`], for someone who is looking at this phase. If a change has set what they edit, the phase
/// becomes the whole run. Otherwise the changes stay.
pub fn with_as_shown(experiment: &Experiment, phase: usize, path: &str, json: &str) -> Result<Experiment> {
    let section = path.split_once('.').map_or(path, |parts| parts.0);
    let phase = phase.min(experiment.changes.len());
    if experiment.changes[..phase].iter().any(|change| change.fields.contains_key(section)) {
        experiment.phase(phase).with(path, json)
    } else {
        experiment.with(path, json)
    }
}
