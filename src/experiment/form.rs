//! An experiment as a form: its fields with their declarations, and what editing one of them does.

use serde::Serialize;
use serde_json::Value;

use super::section::Section;
use super::{COVER_RADIUS, EPISODES, Experiment, HORIZON, SEED};
use crate::agent::metric_e3::ALPHA;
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
            Domain::Rows => false,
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
        // The radius belongs beside the metric that it is measured in.
        match agent.fields.iter().position(|field| field.param.name == ALPHA.name) {
            Some(place) => metric.fields.push(agent.fields.remove(place)),
            None => metric.fields.extend(fields("", &[COVER_RADIUS], &self.run)),
        }
        Form(vec![world, metric, agent])
    }

    /// The experiment with the field at `path`, such as `agent.alpha`, set to a JSON value.
    /// Choosing another kind keeps the fields that it shares, and takes its own defaults for the rest.
    pub fn with(&self, path: &str, json: &str) -> Result<Self> {
        let Ok(value) = serde_json::from_str::<Value>(json) else { refuse!("The value for {path} is not valid JSON.") };
        let mut document = self.document();
        let Some((section, name)) = path.split_once('.') else {
            document.insert(path.into(), value);
            return Self::resolve(&document);
        };
        let Some(Value::Object(given)) = document.get_mut(section) else { refuse!("Unknown field \"{path}\".") };
        let changed = given.insert(name.into(), value.clone()).as_ref() != Some(&value);
        if changed && name == "kind" {
            let params = match section {
                "world" => params_of(world::KINDS, &value),
                "metric" => params_of(metric::KINDS, &value),
                _ => params_of(agent::KINDS, &value),
            };
            let is_shared = |param: &Param| !matches!(param.preset, Preset::Derived { .. });
            given.retain(|field, _| {
                field == "kind" || params.iter().any(|param| param.name == field && is_shared(param))
            });
            if section == "agent" {
                document.shift_remove(EPISODES.name);
            }
        }
        Self::resolve(&document)
    }
}

fn params_of<Builder>(kinds: &[Kind<Builder>], name: &Value) -> &'static [Param] {
    kinds.iter().find(|kind| name == kind.about.name).map_or(&[], |kind| kind.params)
}
