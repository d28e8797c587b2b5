//! What an attempt at a task has changed, and whether it may.

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::controls::{listed, name_of};
use super::{TOP_FIELDS, Task};
use crate::experiment::{Experiment, SECTIONS};
use crate::support::error::{Result, refuse};
use crate::support::text::counted;

/// A longer value is described, and not shown.
const LONGEST_VALUE: usize = 40;

/// One field that differs from the start's.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Edit {
    pub path: String,
    /// What the page calls its control.
    pub name: String,
    /// Such as `agent.alpha: 2 → 3`.
    pub words: String,
    pub is_allowed: bool,
    /// The value that puts it back, as JSON: the start's, or under another kind that kind's default.
    pub original: String,
}

impl Task {
    pub(super) fn allows(&self, path: &str) -> bool {
        self.may_change.iter().any(|allowed| is_within(path, allowed))
    }

    /// An edit of one field can move others, as a new agent brings its own number of episodes. This puts back those
    /// that the task would count against the student, and refuses an allowed edit that cannot do without them.
    pub fn without_side_effects(&self, before: &Experiment, path: &str, edited: &Experiment) -> Result<Experiment> {
        let forbidden = |attempt: &Experiment| self.edits(attempt).into_iter().filter(|edit| !edit.is_allowed);
        let blamed: Vec<_> = forbidden(before).map(|edit| edit.path).collect();
        let [was, is] = [before, edited].map(fields_by_path);
        let is_students = |other: &String| {
            is_within(other, path) || other == "changes" || (blamed.contains(other) && was.get(other) == is.get(other))
        };
        let side_effects =
            |attempt: &Experiment| forbidden(attempt).filter(|edit| !is_students(&edit.path)).collect::<Vec<_>>();
        let moved = side_effects(edited);
        let restored = moved.iter().fold(edited.clone(), |so_far, edit| {
            let restored = so_far.edited(&edit.path, &edit.original).ok();
            let keeps_edit = |restored: &Experiment| {
                restored.changes.len() == edited.changes.len() && fields_by_path(restored).get(path) == is.get(path)
            };
            restored.filter(keeps_edit).unwrap_or(so_far)
        });
        let left: Vec<_> = side_effects(&restored).into_iter().map(|edit| edit.name).collect();
        if !left.is_empty() && (self.allows(path) || edited.changes.len() > before.changes.len()) {
            refuse!("That would also change {}, which the task does not allow.", listed(&left));
        }
        Ok(restored)
    }

    pub(super) fn edits(&self, attempt: &Experiment) -> Vec<Edit> {
        let [before, after] = [&self.start, attempt].map(fields_by_path);
        let changed: Vec<_> = after.iter().filter(|&(path, value)| before.get(path) != Some(value)).collect();
        let edited = |is_made: &dyn Fn(&str) -> bool| {
            let made = changed.iter().filter(|(path, _)| is_made(path));
            fields_by_path(&made.fold(self.start.clone(), |so_far, (path, value)| {
                so_far.edited(path, &value.to_string()).unwrap_or(so_far)
            }))
        };
        // A new kind brings its defaults, and some defaults follow other fields. Neither is the student's own edit.
        let of_new_kinds = edited(&|path| path.ends_with(".kind"));
        let of_allowed_edits = edited(&|path| self.allows(path));
        let follows = |path: &str, value: &Value| {
            let can_follow = path.contains('.') && !path.ends_with(".kind");
            can_follow
                && (of_new_kinds.get(path) == Some(value)
                    || (!self.allows(path) && of_allowed_edits.get(path) == Some(value)))
        };
        // A recording could hold the best moves, with no agent to find them.
        let is_recording =
            attempt.phases().any(|phase| !phase.agent.kind.has_defaults()) && self.start.agent.kind.has_defaults();
        let edit = |&(path, value): &(&String, &Value)| {
            let original = before.get(path).unwrap_or(&Value::Null);
            let is_allowed = self.allows(path) && !(is_recording && ["agent.kind", "changes"].contains(&&path[..]));
            let kind = path.split_once('.').map(|(section, _)| format!("{section}.kind"));
            let is_of_new_kind = kind.is_some_and(|kind| kind != *path && before.get(&kind) != after.get(&kind));
            Edit {
                path: path.clone(),
                name: name_of(path, [attempt, &self.start]),
                words: format!("{path}: {}", in_words(original, value)),
                is_allowed,
                original: of_new_kinds.get(path).filter(|_| is_of_new_kind).unwrap_or(original).to_string(),
            }
        };
        let is_of_code = |path: &str| {
            (self.code.is_some() && is_within(path, "agent"))
                || (self.has_stopped_early(attempt) && ["episodes", "changes"].contains(&path))
        };
        changed.iter().filter(|(path, value)| !follows(path, value) && !is_of_code(path)).map(edit).collect()
    }
}

/// Whether `path` is `part`, or a field of that section.
fn is_within(path: &str, part: &str) -> bool {
    path == part || path.split_once('.').is_some_and(|(section, _)| section == part)
}

/// Every field that can change the run. Each section's kind comes before its other fields.
fn fields_by_path(experiment: &Experiment) -> Map<String, Value> {
    let of_section = |section| {
        experiment.section(section).into_iter().map(move |(name, value)| (format!("{section}.{name}"), value))
    };
    let document = experiment.run_document();
    let at_the_top = TOP_FIELDS.map(|name| (name.to_owned(), document.get(name).cloned().unwrap_or(json!([]))));
    SECTIONS.into_iter().flat_map(of_section).chain(at_the_top).collect()
}

fn in_words(before: &Value, after: &Value) -> String {
    let letters = |rows: &Value| -> Option<Vec<char>> {
        Some(rows.as_array()?.iter().map(Value::as_str).collect::<Option<String>>()?.chars().collect())
    };
    let [was, is] = [before, after].map(|value| value.as_str().map_or_else(|| value.to_string(), Into::into));
    match letters(before).zip(letters(after)) {
        Some((was, is)) if was.len() == is.len() => {
            format!("{} redrawn", counted(was.iter().zip(is).filter(|(was, is)| *was != is).count(), "cell"))
        }
        _ if was.len().max(is.len()) > LONGEST_VALUE => "edited".into(),
        _ if before.is_null() => is,
        _ => format!("{was} → {is}"),
    }
}
