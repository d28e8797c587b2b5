//! An experiment as a form: its fields with their declarations, and only the choices that suit its world.

pub mod names;
pub mod words;

use serde::Serialize;
use serde_json::Value;

use crate::experiment::{COVER_RADIUS, EPISODES, Experiment, HORIZON, SEED, Section};
use crate::param::{Choice, Domain, Facts, Kind, Param, Role, Settings};
use crate::registry;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Form(Vec<Panel>);

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Panel {
    section: &'static str,
    title: &'static str,
    kind: &'static str,
    kinds: Vec<Choice>,
    fields: Vec<Field>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Field {
    pub(crate) path: String,
    pub(crate) param: Param,
    #[cfg_attr(test, ts(type = "number | boolean | string | unknown[] | null"))]
    pub(crate) value: Value,
    /// The options of a choice that do not suit this world.
    unsuitable: Vec<&'static str>,
}

impl Form {
    pub fn of(experiment: &Experiment) -> Self {
        // The horizon's slider must not change its range while it is dragged.
        experiment
            .with_facts(|facts| form_given(experiment, &Facts { horizon: &|| experiment.world().horizon(), ..*facts }))
    }

    pub(crate) fn fields(&self) -> impl Iterator<Item = &Field> {
        self.0.iter().flat_map(|panel| &panel.fields)
    }
}

fn fields(prefix: &str, params: &[Param], settings: &Settings, facts: &Facts<'_>) -> Vec<Field> {
    let field = |&(mut param): &Param| {
        let value = settings.fields().get(param.name)?.clone();
        let mut unsuitable = Vec::new();
        param.prominent &= (param.matters)(facts);
        param.domain = (param.domain_in_form)(settings).unwrap_or(param.domain);
        let has_alternatives = match &mut param.domain {
            Domain::Rows | Domain::Points | Domain::Numbers => false,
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
            Domain::Switch
            | Domain::Text { .. }
            | Domain::Shares { .. }
            | Domain::Table { .. }
            | Domain::Data { .. } => true,
        };
        has_alternatives.then(|| Field { path: format!("{prefix}{}", param.name), param, value, unsuitable })
    };
    params.iter().filter(|param| (param.is_offered)(settings)).filter_map(field).collect()
}

fn panel<Builder>(
    section: &'static str,
    title: &'static str,
    of: &Section<Builder>,
    kinds: &[&'static Kind<Builder>],
    facts: &Facts<'_>,
) -> Panel {
    // A maze's rows are drawn, but nothing in the form could give a recording its actions.
    let can_be_chosen =
        |kind: &Kind<Builder>| section == "world" || kind.has_defaults() || kind.about.name == of.kind.about.name;
    let kinds = kinds
        .iter()
        .filter(|kind| can_be_chosen(kind) && kind.unsuited_because(facts).is_none())
        .map(|kind| kind.about)
        .collect();
    let fields = fields(&format!("{section}."), of.kind.params, &of.settings, facts);
    Panel { section, title, kind: of.kind.about.name, kinds, fields }
}

fn form_given(experiment: &Experiment, facts: &Facts<'_>) -> Form {
    let mut world = panel("world", "World", &experiment.world, &registry::worlds(), facts);
    let mut metric = panel("metric", "What counts as near", &experiment.metric, &registry::metrics(), facts);
    let mut agent = panel("agent", "Agent", &experiment.agent, &registry::agents(), facts);
    if let Some(chosen) = agent.kinds.iter_mut().find(|kind| kind.name == agent.kind) {
        *chosen = experiment.about_agent();
    }
    let prominent = world.fields.iter().rposition(|field| field.param.prominent).map_or(0, |last| last + 1);
    world.fields.splice(prominent..prominent, fields("", &[HORIZON, EPISODES], &experiment.run, facts));
    agent.fields.extend(fields("", &[SEED], &experiment.run, facts));
    // The radius belongs beside the metric that it is measured in.
    match agent.fields.iter().position(|field| matches!(field.param.role, Role::Radius | Role::CarriedRadius)) {
        Some(place) => metric.fields.push(agent.fields.remove(place)),
        None => metric.fields.extend(fields("", &[COVER_RADIUS], &experiment.run, facts)),
    }
    let fields = agent.fields.extract_if(.., |field| field.param.role == Role::TheoremOnly).collect();
    let theorem = Panel { section: "theorem", title: "", kind: "", kinds: Vec::new(), fields };
    if !experiment.knows_metric() {
        metric.kinds.clear();
        metric.fields.clear();
    }
    Form(vec![world, metric, agent, theorem])
}
