//! The document's `changes`, which cut a run into phases of episodes. Each phase is an experiment of its own.

use serde_json::{Map, Value};

use super::renames::with_present_names;
use super::{Experiment, MAX_DOCUMENT_BYTES, Mazes};
use crate::param::{Preset, Role, Settings};
use crate::support::error::{Error, Result, refuse};
use crate::support::text::{counted, whole};
use crate::world::StateGeometry;

/// The most changes in a run.
pub const MAX_CHANGES: usize = 100;
pub(crate) const SECTIONS: [&str; 3] = ["world", "metric", "agent"];

#[derive(Clone)]
pub(crate) struct Change {
    /// The episodes before it.
    pub after: usize,
    /// By section: the fields that it gives, and any that came with them.
    pub fields: Map<String, Value>,
    /// What holds from then on. It has no changes of its own.
    pub phase: Experiment,
}

/// A change as a document has it.
pub(super) fn written(after: usize, fields: Map<String, Value>) -> Value {
    [("episode".to_owned(), (after + 1).into())].into_iter().chain(fields).collect()
}

impl Experiment {
    /// Checks the changes against this experiment, and takes them. `agent` is that section as the document gives it.
    pub(super) fn changed(mut self, changes: &Value, agent: Option<&Value>, mazes: &Mazes) -> Result<Self> {
        let Value::Array(changes) = changes else {
            refuse!("changes must be a list, such as [{{\"episode\": 21, \"agent\": {{\"forget\": 5}}}}].")
        };
        if changes.len() > MAX_CHANGES {
            refuse!("There are {} changes, and the limit is {MAX_CHANGES}.", whole(changes.len()));
        }
        let mut bytes = 0;
        let chosen = agent.and_then(Value::as_object).map(|agent| with_present_names(agent, self.agent.kind.params));
        let mut chosen = chosen.unwrap_or_default().into_owned();
        for given in changes {
            let given = &self.phase(self.changes.len()).change_with_present_names(given);
            let change = self.next_change(given, &chosen, mazes)?;
            if change.phase.agent_name() != self.phase(self.changes.len()).agent_name() {
                chosen.clear();
            }
            chosen.extend(given["agent"].as_object().cloned().unwrap_or_default());
            // A large maze is built for each change, so the limit cannot wait for the last.
            bytes += Value::from(change.fields.clone()).to_string().len();
            check_size(bytes)?;
            self.changes.push(change);
        }
        if !changes.is_empty() {
            check_size(self.to_json().len())?;
        }
        Ok(self)
    }

    fn next_change(&self, given: &Value, chosen: &Map<String, Value>, mazes: &Mazes) -> Result<Change> {
        let Value::Object(given) = given else { refuse!("Each of changes must be an object with an episode.") };
        Settings::check_names("changes.", given, &[], &[&["episode"][..], &SECTIONS].concat())?;
        let episode =
            given.get("episode").and_then(Value::as_f64).filter(|&episode| episode >= 1.0 && episode.fract() == 0.0);
        let Some(episode) = episode.map(|episode| episode as usize) else {
            refuse!("Each of changes needs an episode, which is a whole number from 1.")
        };
        let name = format!("In changes, the change at episode {}", whole(episode));
        if episode > self.episodes() {
            refuse!("{name} is past the end. The run has {}.", counted(self.episodes(), "episode"));
        }
        if let Some(last) = self.changes.last().filter(|last| last.after + 1 >= episode) {
            refuse!(
                "{name} is out of order. It must be later than the one before it, at episode {}.",
                whole(last.after + 1)
            );
        }
        let before = self.phase(self.changes.len());
        let refused = |error: Error| error.prefixed(&format!("{name} is refused. "));
        let phase = before.followed_by(given, chosen, mazes).map_err(refused)?;
        if let Some(why) = before.objection_to(&phase) {
            return Err(refused(Error::new(why)));
        }
        Ok(Change { after: episode - 1, fields: before.fields_changed(&phase, given), phase })
    }

    /// Changes accumulate, but a new kind starts from its own defaults. An agent's derived default follows the change,
    /// unless the field is among those `chosen` so far.
    fn followed_by(&self, given: &Map<String, Value>, chosen: &Map<String, Value>, mazes: &Mazes) -> Result<Self> {
        let mut document = self.first_document();
        let mut agent = self.section("agent");
        for param in self.agent.kind.params {
            if matches!(param.preset, Preset::Derived { .. }) && !chosen.contains_key(param.name) {
                agent.shift_remove(param.name);
            }
        }
        document["agent"] = agent.clone().into();
        for section in SECTIONS {
            let Some(changed) = given.get(section) else { continue };
            let Value::Object(changed) = changed else {
                refuse!("Its {section} must be an object of the fields that change.")
            };
            let mut fields = if section == "agent" { agent.clone() } else { self.section(section) };
            if changed.get("kind").is_some_and(|kind| *kind != fields["kind"]) {
                fields.clear();
            }
            fields.extend(changed.clone());
            document[section] = fields.into();
        }
        let mut next = Self::resolve_phase(&document, mazes)?;
        if next.adapting_field().is_some_and(|name| given.get("agent").and_then(|agent| agent.get(name)).is_none()) {
            next = next.adapting(mazes)?;
        }
        if next.world == self.world {
            // The handles of wide states are good only in the world that gave them out.
            next.built = self.built.clone();
        }
        Ok(next)
    }

    /// The name of the agent's switch that a change turns on, if it has one.
    pub(super) fn adapting_field(&self) -> Option<&str> {
        self.agent.settings.with_role(Role::Adapts).map(|(name, _)| name.as_str())
    }

    /// With that switch on.
    pub(super) fn adapting(self, mazes: &Mazes) -> Result<Self> {
        let Some((name, Value::Bool(false))) = self.agent.settings.with_role(Role::Adapts) else { return Ok(self) };
        let mut document = self.first_document();
        document["agent"][name] = true.into();
        Self::resolve_phase(&document, mazes)
    }

    /// Why the experiences of this phase could not be carried into the next, if they could not.
    pub(super) fn objection_to(&self, next: &Self) -> Option<String> {
        if self.resets() != next.resets() {
            return Some("A run cannot change between episodes that begin at the start and one long life.".into());
        }
        if self.world == next.world {
            return None;
        }
        if self.world.kind.about.name != next.world.kind.about.name {
            return Some("The world must keep its kind.".into());
        }
        let size = |phase: &Self| phase.grid().map(|grid| format!("{} × {}", grid.width, grid.height));
        if let Some((was, is)) = size(self).zip(size(next)).filter(|(was, is)| was != is) {
            return Some(format!("A maze must keep its size, which is {was} cells, and not {is}."));
        }
        let is_bounded = |phase: &Self| phase.built.reward_range().iter().all(|end| end.is_finite());
        if is_bounded(self) != is_bounded(next) {
            return Some("Rewards must have bounds throughout a run, or have none throughout.".into());
        }
        let listed = |phase: &Self| match phase.built.geometry() {
            StateGeometry::Listed(states) => Some(states),
            _ => None,
        };
        let is_alike = self.built.space().is_like(next.built.space()) && listed(self) == listed(next);
        (!is_alike || self.has_optimum() != next.has_optimum())
            .then(|| "The world must keep its states and its actions.".into())
    }

    /// By section, the fields of `next` that are new, or that `given` names.
    pub(super) fn fields_changed(&self, next: &Self, given: &Map<String, Value>) -> Map<String, Value> {
        let changed = |section: &str| {
            let before = self.section(section);
            let mut fields = next.section(section);
            let is_new_kind = fields["kind"] != before["kind"];
            fields.retain(|name, value| {
                let is_given = given.get(section).and_then(|fields| fields.get(name)).is_some();
                let is_implied = section == "agent" && next.adapting_field() == Some(name);
                is_given || (!is_implied && (is_new_kind || before.get(name) != Some(value)))
            });
            (!fields.is_empty()).then(|| (section.to_owned(), fields.into()))
        };
        SECTIONS.into_iter().filter_map(changed).collect()
    }

    pub(crate) fn section(&self, name: &str) -> Map<String, Value> {
        match name {
            "world" => self.world.fields(),
            "metric" => self.metric.fields(),
            _ => self.agent.fields(),
        }
    }

    /// The changes within this many episodes as a document has them, with only these sections.
    pub(crate) fn changes_to(&self, sections: &[&str], episodes: usize) -> Vec<Value> {
        let write = |change: &Change| {
            let mut fields = change.fields.clone();
            fields.retain(|section, _| sections.contains(&section.as_str()));
            (!fields.is_empty() || sections == SECTIONS).then(|| written(change.after, fields))
        };
        self.changes.iter().filter(|change| change.after < episodes).filter_map(write).collect()
    }
}

fn check_size(bytes: usize) -> Result<()> {
    if bytes > MAX_DOCUMENT_BYTES {
        refuse!("With its changes, the experiment is larger than the limit of {} bytes.", whole(MAX_DOCUMENT_BYTES));
    }
    Ok(())
}
