//! What the page calls the control at each path.

use super::TOP_PARAMS;
use crate::experiment::Experiment;
use crate::param::{Kind, Param};
use crate::registry;

/// As it stands within a sentence. Kinds may label one path differently, so the first of `experiments` that has it decides.
pub(super) fn name_of(path: &str, experiments: [&Experiment; 2]) -> String {
    match path.split_once('.').unwrap_or(("", path)) {
        ("", "changes") => "the run midway".into(),
        ("", "world" | "metric" | "agent") => format!("the {path} and its settings"),
        (section, "kind") => format!("the {section}"),
        ("world", "rows") => "the maze".into(),
        (section, name) => {
            let params = match section {
                "world" => declared(experiments.map(|each| each.world.kind), &registry::worlds()),
                "metric" => declared(experiments.map(|each| each.metric.kind), &registry::metrics()),
                "agent" => declared(experiments.map(|each| each.agent.kind), &registry::agents()),
                _ => TOP_PARAMS.to_vec(),
            };
            let param = params.iter().find(|param| param.name == name);
            format!("“{}”", param.map_or_else(|| path.into(), Param::title))
        }
    }
}

fn declared<Builder>(first: [&'static Kind<Builder>; 2], all: &[&'static Kind<Builder>]) -> Vec<Param> {
    first.iter().chain(all).flat_map(|kind| kind.params).copied().collect()
}

/// Such as `a, b and c`.
pub(super) fn listed(names: &[String]) -> String {
    match names {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => names.concat(),
    }
}
