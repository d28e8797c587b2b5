//! An experiment as a form: its fields with their declarations, and what editing one of them does.

use serde::Serialize;
use serde_json::Value;

use super::section::Section;
use super::{COVER_RADIUS, EPISODES, Experiment, HORIZON, SEED, facts_of};
use crate::agent::metric_e3::params::{M, MODEL};
use crate::agent::metric_e3::{ALPHA, DELTA};
use crate::error::{Result, refuse};
use crate::param::{Choice, Domain, Kind, Param, Preset, Settings};
use crate::{agent, metric, world};

#[derive(Serialize)]
pub struct Form(Vec<Panel>);

#[derive(Serialize)]
struct Panel {
    section: &'static str,
    title: &'static str,
    kind: &'static str,
    kinds: Vec<Choice>,
    fields: Vec<Field>,
}

#[derive(Serialize)]
struct Field {
    path: String,
    param: Param,
    value: Value,
}

fn fields(prefix: &str, params: &[Param], settings: &Settings) -> Vec<Field> {
    let field = |&param: &Param| {
        let value = settings.fields().get(param.name)?.clone();
        let has_alternatives = match param.domain {
            Domain::Rows | Domain::Points => false,
            Domain::Choice { options } => options.len() > 1,
            Domain::Number(range) => range.min < range.max,
            Domain::Switch => true,
        };
        has_alternatives.then(|| Field { path: format!("{prefix}{}", param.name), param, value })
    };
    params.iter().filter_map(field).collect()
}

fn panel<Builder>(section: &'static str, title: &'static str, of: &Section<Builder>, kinds: &[Kind<Builder>]) -> Panel {
    let (kinds, fields) =
        (kinds.iter().map(|kind| kind.about).collect(), fields(&format!("{section}."), of.kind.params, &of.settings));
    Panel { section, title, kind: of.kind.about.name, kinds, fields }
}

impl Experiment {
    #[doc(hidden)]
    pub fn form(&self) -> Form {
        let mut world = panel("world", "World", &self.world, world::KINDS);
        let mut metric = panel("metric", "What counts as near", &self.metric, metric::KINDS);
        let mut agent = panel("agent", "Agent", &self.agent, agent::KINDS);
        world.fields.splice(0..0, fields("", &[HORIZON, EPISODES], &self.run));
        agent.fields.extend(fields("", &[SEED], &self.run));
        // The sensor allows only one m.
        agent.fields.retain(|field| field.param.name != M.name || self.habits().knows_by_degrees);
        // The radius belongs beside the metric that it is measured in.
        match agent.fields.iter().position(|field| field.param.name == ALPHA.name) {
            Some(place) => metric.fields.push(agent.fields.remove(place)),
            None => metric.fields.extend(fields("", &[COVER_RADIUS], &self.run)),
        }
        let delta: Vec<_> = agent.fields.extract_if(.., |field| field.param.name == DELTA.name).collect();
        let theorem = Panel { section: "theorem", title: "", kind: "", kinds: Vec::new(), fields: delta };
        Form(vec![world, metric, agent, theorem])
    }

    /// The experiment with the field at `path`, such as `agent.alpha`, set to a JSON value.
    ///
    /// An agent's field that stands at a default derived from other fields follows that default. Choosing
    /// another kind or model takes its own defaults, but for the fields that are the same in both.
    pub fn with(&self, path: &str, json: &str) -> Result<Self> {
        let Ok(value) = serde_json::from_str::<Value>(json) else { refuse!("The value for {path} is not valid JSON.") };
        let mut document = self.document();
        let (section, name) = path.split_once('.').unwrap_or(("", path));
        let current = if section.is_empty() {
            document.get(name)
        } else {
            document.get(section).and_then(|fields| fields.get(name))
        };
        if current == Some(&value) {
            return Ok(self.clone());
        }

        let (facts, agent) = (facts_of(&self.maze), &self.agent);
        let is_new_agent = section == "agent" && ["kind", MODEL.name].contains(&name);
        if is_new_agent || self.episodes() == (agent.kind.builder.episodes)(&agent.settings, &facts) {
            document.shift_remove(EPISODES.name);
        }
        let following = agent.settings.following_defaults(agent.kind.params, &facts);
        if let Some(Value::Object(fields)) = document.get_mut("agent") {
            fields.retain(|field, _| !following.contains(&field.as_str()));
        }

        let fields = match document.get_mut(section) {
            _ if section.is_empty() => &mut document,
            Some(Value::Object(fields)) => fields,
            _ => refuse!("Unknown field \"{path}\"."),
        };
        if is_new_agent || name == "kind" {
            let (old, new) = (&fields["kind"], if name == "kind" { &value } else { &fields["kind"] });
            let [old, new] = [old, new].map(|kind| match section {
                "world" => params_of(world::KINDS, kind),
                "metric" => params_of(metric::KINDS, kind),
                _ => params_of(agent::KINDS, kind),
            });
            let is_kept = |param: &&Param| {
                !matches!(param.preset, Preset::Derived { .. }) && old.iter().any(|known| known.help == param.help)
            };
            fields.retain(|field, _| field == "kind" || new.iter().filter(is_kept).any(|param| param.name == field));
        }
        fields.insert(name.into(), value);
        let edited = Self::resolve(&document)?;
        // The radius on screen stays as it is, between Metric-E³'s α and an agent that has none.
        let radius = self.cover_radius().to_string();
        let has_alpha = |experiment: &Self| experiment.agent.settings.optional(&ALPHA).is_some();
        match (self.habits().has_local_model, edited.habits().has_local_model) {
            (true, false) if !has_alpha(&edited) => edited.with(COVER_RADIUS.name, &radius),
            (false, true) if !has_alpha(self) => edited.with("agent.alpha", &radius),
            _ => Ok(edited),
        }
    }
}

fn params_of<Builder>(kinds: &[Kind<Builder>], name: &Value) -> &'static [Param] {
    kinds.iter().find(|kind| name == kind.about.name).map_or(&[], |kind| kind.params)
}
