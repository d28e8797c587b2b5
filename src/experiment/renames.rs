//! Parameters that have a new name. Whatever was stored under the former name is read under the present one.

use std::borrow::Cow;

use serde_json::{Map, Value};

use super::Experiment;
use crate::param::Param;
use crate::registry;

/// Of a field that is given under both names, the later holds.
pub fn with_present_names<'a>(fields: &'a Map<String, Value>, params: &[Param]) -> Cow<'a, Map<String, Value>> {
    if params.iter().filter_map(|param| param.former_name).all(|former| !fields.contains_key(former)) {
        return Cow::Borrowed(fields);
    }
    Cow::Owned(fields.iter().map(|(name, value)| (present_name(name, params).into(), value.clone())).collect())
}

pub fn with_former_names(fields: &Map<String, Value>, params: &[Param]) -> Map<String, Value> {
    let former = |name: &str| params.iter().find(|param| param.name == name)?.former_name;
    fields.iter().map(|(name, value)| (former(name).unwrap_or(name).into(), value.clone())).collect()
}

fn present_name<'a>(name: &'a str, params: &[Param]) -> &'a str {
    params.iter().find(|param| param.former_name == Some(name)).map_or(name, |param| param.name)
}

/// Every agent's parameters that have been renamed, but for those whose former name another kind still uses.
pub fn renamed_params() -> Vec<Param> {
    let all = || registry::agents().into_iter().flat_map(|kind| kind.params);
    let is_renamed = |param: &&Param| param.former_name.is_some_and(|former| all().all(|other| other.name != former));
    all().filter(is_renamed).copied().collect()
}

/// A path such as `agent.alpha`, with the present name of any of these parameters.
pub fn present_path(path: &str, params: &[Param]) -> String {
    path.strip_prefix("agent.").map_or_else(|| path.into(), |name| format!("agent.{}", present_name(name, params)))
}

/// The parameters of the agent that a section of a document names.
pub fn params_of_agent(section: &Value) -> Option<&'static [Param]> {
    registry::agents().into_iter().find(|kind| section["kind"] == kind.about.name).map(|kind| kind.params)
}

impl Experiment {
    /// A change that is to follow this phase, with its agent's fields under their present names.
    pub(super) fn change_with_present_names(&self, change: &Value) -> Value {
        let mut change = change.clone();
        let params = params_of_agent(&change["agent"]).unwrap_or(self.agent.kind.params);
        if let Some(Value::Object(agent)) = change.get_mut("agent") {
            *agent = with_present_names(agent, params).into_owned();
        }
        change
    }

    /// The document as it was written before any renaming. Stored results are known by its hash.
    pub(crate) fn document_with_former_names(&self) -> Map<String, Value> {
        let mut document = Value::Object(self.document());
        for (number, phase) in self.phases().enumerate() {
            let place = number.checked_sub(1).map_or("/agent".into(), |change| format!("/changes/{change}/agent"));
            if let Some(Value::Object(agent)) = document.pointer_mut(&place) {
                *agent = with_former_names(agent, phase.agent.kind.params);
            }
        }
        let Value::Object(document) = document else { unreachable!("it was made from an object") };
        document
    }
}
