//! A study's document under the present and the former names of agents' parameters.

use serde_json::{Map, Value};

use super::Study;
use super::cells::Cell;
use super::document::Document;
use crate::experiment::renames::{
    params_of_agent, present_path, renamed_params, with_former_names, with_present_names,
};
use crate::param::Param;

type Rename<'a> = &'a dyn Fn(&Map<String, Value>) -> Map<String, Value>;

impl Document {
    /// If another of its agents has a parameter with one of the new names, the study keeps the former names. They still
    /// work, and a sweep of one goes on passing over that other agent.
    pub(super) fn take_present_names(&mut self) {
        let renamed = renamed_params();
        if !self.can_be_renamed(&renamed) {
            return;
        }
        self.rename_fields(&|fields| with_present_names(fields, &renamed).into_owned());
        self.sweeps.iter_mut().for_each(|sweep| sweep.path = present_path(&sweep.path, &renamed));
    }

    /// False too if an entry names no kind, and so may have any.
    fn can_be_renamed(&mut self, renamed: &[Param]) -> bool {
        let mut kinds: Vec<Value> = self.entries.iter().map(|entry| entry.agent.clone().into()).collect();
        let swept = self.sweeps.iter().filter(|sweep| sweep.path == "agent.kind").flat_map(|sweep| &sweep.values);
        kinds.extend(swept.map(|kind| serde_json::json!({"kind": kind})));
        self.visit_agents(&mut |agent| kinds.extend(agent.contains_key("kind").then(|| agent.clone().into())));
        kinds.iter().all(|kind| params_of_agent(kind).is_some_and(|params| !clashes(params, renamed)))
    }

    fn rename_fields(&mut self, rename: Rename<'_>) {
        self.visit_agents(&mut |agent| *agent = rename(agent));
    }

    fn visit_agents(&mut self, visit: &mut dyn FnMut(&mut Map<String, Value>)) {
        self.entries.iter_mut().for_each(|entry| visit(&mut entry.agent));
        let changes = self.entries.iter_mut().filter_map(|entry| entry.changes.as_mut()).chain(&mut self.changes);
        changes.for_each(|changes| visit_agents_within(changes, visit));
        for sweep in &mut self.sweeps {
            for value in &mut sweep.values {
                match value {
                    Value::Object(agent) if sweep.path == "agent" => visit(agent),
                    _ => visit_agents_within(value, visit),
                }
            }
        }
    }
}

fn clashes(params: &[Param], renamed: &[Param]) -> bool {
    params.iter().any(|param| param.former_name.is_none() && renamed.iter().any(|other| other.name == param.name))
}

fn visit_agents_within(value: &mut Value, visit: &mut dyn FnMut(&mut Map<String, Value>)) {
    match value {
        Value::Array(parts) => parts.iter_mut().for_each(|part| visit_agents_within(part, visit)),
        Value::Object(fields) => visit_agents_in(fields, visit),
        _ => {}
    }
}

fn visit_agents_in(fields: &mut Map<String, Value>, visit: &mut dyn FnMut(&mut Map<String, Value>)) {
    if let Some(Value::Object(agent)) = fields.get_mut("agent") {
        visit(agent);
    }
    fields.get_mut("changes").into_iter().for_each(|changes| visit_agents_within(changes, visit));
}

impl Study {
    /// As it was written before the renaming, if it was. Only its fingerprint is of use.
    pub(super) fn with_former_names(&self) -> Self {
        let (mut former, renamed) = (self.clone(), renamed_params());
        let rename = |fields: &Map<String, Value>| {
            let params = params_of_agent(&fields.clone().into());
            with_former_names(fields, params.unwrap_or(&renamed))
        };
        for cell in &mut former.cells {
            if let Cell::Runs(fields) = cell {
                visit_agents_in(fields, &mut |agent| *agent = rename(agent));
            }
        }
        // A document that kept its former names may use the present ones for another agent.
        if former.document.can_be_renamed(&renamed) {
            former.document.rename_fields(&rename);
            for sweep in &mut former.document.sweeps {
                let param = renamed.iter().find(|param| sweep.path.strip_prefix("agent.") == Some(param.name));
                if let Some(name) = param.and_then(|param| param.former_name) {
                    sweep.path = format!("agent.{name}");
                }
            }
        }
        former
    }
}
