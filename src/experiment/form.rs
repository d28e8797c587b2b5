//! An experiment as a form: its fields with their declarations, and only the choices that suit its world.

use serde::Serialize;
use serde_json::Value;

use super::section::Section;
use super::{COVER_RADIUS, EPISODES, Experiment, HORIZON, SEED};
use crate::agent::metric_e3::params::M;
use crate::agent::metric_e3::{ALPHA, DELTA};
use crate::param::{Choice, Domain, Facts, Kind, Param, Settings};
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
    /// The options of a choice that do not suit this world.
    unsuitable: Vec<&'static str>,
}

fn fields(prefix: &str, params: &[Param], settings: &Settings, facts: &Facts<'_>) -> Vec<Field> {
    let field = |&(mut param): &Param| {
        let value = settings.fields().get(param.name)?.clone();
        let mut unsuitable = Vec::new();
        let has_alternatives = match &mut param.domain {
            Domain::Rows | Domain::Points => false,
            Domain::Choice { options } => {
                unsuitable.extend(
                    options.iter().map(|option| option.name).filter(|name| (param.objection)(name, facts).is_some()),
                );
                options.len() > unsuitable.len() + 1
            }
            Domain::Number(range) => {
                let stretched = |end: f64| (end * (param.stretch)(facts) * 1e6).round() / 1e6;
                range.slider = range.slider.map(|[low, high, step]| {
                    if range.whole { [low, stretched(high), step] } else { [low, high, step].map(stretched) }
                });
                range.min < range.max
            }
            Domain::Switch => true,
        };
        has_alternatives.then(|| Field { path: format!("{prefix}{}", param.name), param, value, unsuitable })
    };
    params.iter().filter_map(field).collect()
}

fn panel<Builder>(
    section: &'static str,
    title: &'static str,
    of: &Section<Builder>,
    kinds: &[Kind<Builder>],
    facts: &Facts<'_>,
) -> Panel {
    let kinds = kinds.iter().filter(|kind| (kind.objection)(facts).is_none()).map(|kind| kind.about).collect();
    let fields = fields(&format!("{section}."), of.kind.params, &of.settings, facts);
    Panel { section, title, kind: of.kind.about.name, kinds, fields }
}

impl Experiment {
    #[doc(hidden)]
    pub fn form(&self) -> Form {
        // The horizon's slider must not change its range while it is dragged.
        self.with_facts(|facts| self.form_given(&Facts { horizon: &|| self.built.horizon().unwrap_or(1), ..*facts }))
    }

    fn form_given(&self, facts: &Facts<'_>) -> Form {
        let mut world = panel("world", "World", &self.world, world::KINDS, facts);
        let mut metric = panel("metric", "What counts as near", &self.metric, metric::KINDS, facts);
        let mut agent = panel("agent", "Agent", &self.agent, agent::KINDS, facts);
        if let Some(chosen) = agent.kinds.iter_mut().find(|kind| kind.name == agent.kind) {
            *chosen = self.about_agent();
        }
        let prominent = world.fields.iter().rposition(|field| field.param.prominent).map_or(0, |last| last + 1);
        world.fields.splice(prominent..prominent, fields("", &[HORIZON, EPISODES], &self.run, facts));
        agent.fields.extend(fields("", &[SEED], &self.run, facts));
        // The sensor allows only one m.
        agent.fields.retain(|field| field.param.name != M.name || self.habits().knows_by_degrees);
        // The radius belongs beside the metric that it is measured in.
        match agent.fields.iter().position(|field| field.param.name == ALPHA.name) {
            Some(place) => metric.fields.push(agent.fields.remove(place)),
            None => metric.fields.extend(fields("", &[COVER_RADIUS], &self.run, facts)),
        }
        let delta: Vec<_> = agent.fields.extract_if(.., |field| field.param.name == DELTA.name).collect();
        let theorem = Panel { section: "theorem", title: "", kind: "", kinds: Vec::new(), fields: delta };
        Form(vec![world, metric, agent, theorem])
    }
}
