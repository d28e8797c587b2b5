//! What editing one field does to the others.

use serde_json::{Map, Value, json};

use super::renames::present_path;
use super::{COVER_RADIUS, EPISODES, EXAMPLES, Experiment, HORIZON, SEED};
use crate::param::{Facts, Kind, Param, Preset, Role};
use crate::support::error::{Result, refuse};
use crate::world::{gridworld, maze};
use crate::{agents, registry};

impl Experiment {
    /// As [`Self::with`], but without the view.
    pub(crate) fn edited(&self, path: &str, json: &str) -> Result<Self> {
        let Ok(value) = serde_json::from_str::<Value>(json) else { refuse!("The value for {path} is not valid JSON.") };
        let path = &present_path(path, self.agent.kind.params)[..];
        let (section, name) = path.split_once('.').unwrap_or(("", path));
        if self.has_changes() && path != "changes" {
            return self.edited_before_changes(path, json);
        }
        let whole = Value::Object(self.document());
        if whole.pointer(&format!("/{}", path.replace('.', "/"))) == Some(&value) {
            return Ok(self.clone());
        }
        if path == "changes" {
            return Self::resolve(&self.with_agent_following().into_iter().chain([(path.into(), value)]).collect());
        }
        if path == "world.kind" {
            return Self::resolve_giving_way(self.in_another_world(value), section);
        }

        let mut document = self.with_facts(|facts| self.without_defaults(facts));
        let is_variant = self.agent.settings.with_role(Role::Variant).is_some_and(|(field, _)| field == name);
        let is_new_agent = section == "agent" && (name == "kind" || is_variant);
        if is_new_agent {
            document.shift_remove(EPISODES.name);
        }
        let fields = match document.get_mut(section) {
            _ if section.is_empty() => &mut document,
            Some(Value::Object(fields)) => fields,
            _ => refuse!("Unknown field \"{path}\"."),
        };
        if is_new_agent || path == "metric.kind" {
            let old = &fields["kind"];
            let new = if name == "kind" { &value } else { &fields["kind"] };
            let [old, new] = [old, new].map(|kind| {
                if is_new_agent { params_of(&registry::agents(), kind) } else { params_of(&registry::metrics(), kind) }
            });
            let is_kept = |param: &&Param| {
                let is_derived = matches!(param.preset, Preset::Derived { .. });
                let follows_model = is_new_agent && is_derived && param.role != Role::FollowsWorld;
                !follows_model && old.iter().any(|known| known.is_same_as(param))
            };
            fields.retain(|field, _| field == "kind" || new.iter().filter(is_kept).any(|param| param.name == field));
        }
        fields.insert(name.into(), value);
        if path == "world" || section == "world" {
            self.carry_vectors(&mut document);
        }
        self.keeping_radius(Self::resolve_giving_way(document, section)?)
    }

    /// The agent and the metric, without the fields that follow others.
    pub(crate) fn own_settings(&self) -> [Map<String, Value>; 2] {
        let mut document = self.with_facts(|facts| self.without_defaults(facts));
        if self.has_changes() {
            // A field that was chosen to stay as it is must not begin to follow the changes.
            let mut following = self.run_document();
            following["agent"] = document["agent"].clone();
            if !Self::resolve(&following).is_ok_and(|other| other.has_same_run(self)) {
                document["agent"] = self.agent.to_value();
            }
        }
        ["agent", "metric"].map(|section| document[section].as_object().cloned().unwrap_or_default())
    }

    /// The document before any change, in which the agent's derived defaults are left to follow the changes.
    pub(super) fn with_agent_following(&self) -> Map<String, Value> {
        let mut document = self.first_document();
        document["agent"] = self.with_facts(|facts| self.without_defaults(facts))["agent"].take();
        document
    }

    /// For an external agent: the same episodes and cover, with nothing of this agent's own.
    pub fn without_agent(&self) -> Result<Self> {
        self.without_agent_for(self.episodes())
    }

    pub(crate) fn without_agent_for(&self, episodes: usize) -> Result<Self> {
        self.with_agent(json!({"kind": agents::random::KIND.about.name}), episodes)
    }

    /// The same world, metric, seed and cover with another agent throughout, and no view.
    pub(crate) fn with_agent(&self, agent: Value, episodes: usize) -> Result<Self> {
        let mut document = self.document_with(self.changes_to(&["world", "metric"], episodes));
        document["agent"] = agent;
        document.insert(EPISODES.name.into(), episodes.into());
        document.insert(COVER_RADIUS.name.into(), self.cover_radius().into());
        Self::resolve(&document)
    }

    /// Only the seed and the kind of agent carry over, and the drawing between a maze and a gridworld. Otherwise a maze
    /// begins as the first example's.
    fn in_another_world(&self, kind: Value) -> Map<String, Value> {
        let redrawn = match (self.maze_grid(), self.built.floorplan()) {
            (Some(drawing), None) if kind == gridworld::KIND.about.name => Some(gridworld::section_of_maze(&drawing)),
            (_, Some(plan)) if kind == maze::KIND.about.name => plan.section_as_maze(),
            _ => None,
        };
        let usual =
            || if kind == maze::KIND.about.name { EXAMPLES[0].run().world.to_value() } else { json!({"kind": kind}) };
        let world = redrawn.unwrap_or_else(usual);
        // The agents of mazes can run in a table or a gridworld, but those have agents of their own to show first.
        let is_new_ground = |other: Self| {
            other.built.is_tabular() && (!self.built.is_tabular() || other.grid().is_some() != self.grid().is_some())
        };
        let enters_tables = Self::resolve(&Map::from_iter([("world".into(), world.clone())])).is_ok_and(is_new_ground);
        let agent = if self.agent.kind.has_defaults() && !enters_tables {
            json!({"kind": self.agent_name()})
        } else {
            json!({})
        };
        let fields = [("world", world), ("agent", agent), (SEED.name, self.seed().into())];
        fields.into_iter().map(|(name, value)| (name.into(), value)).collect()
    }

    /// The document without the fields that stand at their derived defaults. A maze keeps its horizon, which
    /// would otherwise change with every stroke.
    pub(crate) fn without_defaults(&self, facts: &Facts<'_>) -> Map<String, Value> {
        let mut document = self.first_document();
        let agent = &self.agent;
        let following = [
            ("world", self.world.settings.following_defaults(self.world.kind.params, facts)),
            ("metric", self.metric.settings.following_defaults(self.metric.kind.params, facts)),
            ("agent", agent.settings.following_defaults(agent.kind.params, facts)),
        ];
        for (section, names) in following {
            if let Some(Value::Object(fields)) = document.get_mut(section) {
                fields.retain(|field, _| !names.contains(&field.as_str()));
            }
        }
        let mut at_the_top = self.run.following_defaults(&[COVER_RADIUS], facts);
        at_the_top.extend(
            (self.episodes() == (agent.kind.builder.episodes)(&agent.settings, facts)).then_some(EPISODES.name),
        );
        at_the_top.extend((self.maze().is_none() && self.built.horizon() == self.horizon()).then_some(HORIZON.name));
        document.retain(|field, _| !at_the_top.contains(&field.as_str()));
        document
    }

    /// The sections that depend on the edited one go back to their defaults, if that is the only way.
    fn resolve_giving_way(mut document: Map<String, Value>, edited: &str) -> Result<Self> {
        let first = Self::resolve(&document);
        let dependants: &[&str] = match edited {
            "world" => &["agent", "metric"],
            "metric" => &["agent"],
            _ => &[],
        };
        if first.as_ref().is_err_and(|error| error.is_mismatch) {
            document.shift_remove(EPISODES.name);
            for &section in dependants {
                document.shift_remove(section);
                if let Ok(repaired) = Self::resolve(&document) {
                    return Ok(repaired);
                }
            }
        }
        first
    }

    /// The radius on screen stays as it is, between Metric-E³'s α and an agent that has none.
    fn keeping_radius(&self, next: Self) -> Result<Self> {
        let radius = self.cover_radius().to_string();
        let carried =
            |experiment: &Self| experiment.agent.settings.with_role(Role::CarriedRadius).map(|field| field.0.clone());
        match (carried(self), carried(&next)) {
            (Some(_), None) if next.radius_field().is_none() => next.edited(COVER_RADIUS.name, &radius),
            (None, Some(name)) if self.radius_field().is_none() => next.edited(&format!("agent.{name}"), &radius),
            _ => Ok(next),
        }
    }
}

fn params_of<Builder>(kinds: &[&'static Kind<Builder>], name: &Value) -> &'static [Param] {
    kinds.iter().find(|kind| name == kind.about.name).map_or(&[], |kind| kind.params)
}
