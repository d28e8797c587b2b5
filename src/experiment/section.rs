//! A part of the document that names a kind and gives its parameters.

use serde_json::{Map, Value};

use super::renames::with_present_names;
use crate::param::{Facts, Kind, Settings, unknown_name};
use crate::support::error::{Error, Result, refuse};

pub struct Section<Builder: 'static> {
    pub kind: &'static Kind<Builder>,
    pub settings: Settings,
}

impl<Builder> Section<Builder> {
    /// `usual` is the kind of a section that names none.
    pub fn resolve(
        name: &str,
        document: &Map<String, Value>,
        kinds: &[&'static Kind<Builder>],
        usual: &str,
        facts: &Facts<'_>,
    ) -> Result<Self> {
        let given = match document.get(name) {
            None => &Map::new(),
            Some(Value::Object(given)) => given,
            Some(_) => refuse!("{name} must be an object, such as {{\"kind\": \"{usual}\"}}."),
        };
        let Some(wanted) = given.get("kind").map_or(Some(usual), Value::as_str) else {
            refuse!("{name}.kind must be a name in quotes, such as \"{usual}\".");
        };
        let Some(kind) = kinds.iter().find(|kind| kind.about.name == wanted) else {
            let names: Vec<_> = kinds.iter().map(|kind| kind.about.name).collect();
            return Err(unknown_name(&format!("{name}.kind cannot be \"{wanted:.40}\"."), wanted, &names));
        };
        if let Some(why) = kind.unsuited_because(facts) {
            return Err(Error::mismatch(format!("{name}.kind cannot be \"{wanted}\" in this world. {why}")));
        }
        let given = with_present_names(given, kind.params);
        Ok(Self { kind, settings: Settings::resolve(&format!("{name}."), &given, kind.params, &["kind"], facts)? })
    }

    /// The kind and every parameter, also those that a document leaves out.
    pub fn fields(&self) -> Map<String, Value> {
        let kind = ("kind".to_owned(), self.kind.about.name.into());
        [kind].into_iter().chain(self.settings.fields().clone()).collect()
    }

    pub fn to_value(&self) -> Value {
        let mut fields = self.fields();
        for param in self.kind.params {
            if param.is_unwritten_while_off && self.settings.value(param).is_some_and(|value| param.is_preset(value)) {
                fields.shift_remove(param.name);
            }
        }
        Value::Object(fields)
    }
}

impl<Builder> Clone for Section<Builder> {
    fn clone(&self) -> Self {
        Self { kind: self.kind, settings: self.settings.clone() }
    }
}

impl<Builder> PartialEq for Section<Builder> {
    fn eq(&self, other: &Self) -> bool {
        self.kind.about.name == other.kind.about.name && self.settings.fields() == other.settings.fields()
    }
}
