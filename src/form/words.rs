//! An experiment's settings in the form's own words, for naming curves and axes.

use serde_json::Value;

use super::Form;
use crate::experiment::Experiment;
use crate::param::{Domain, Param};
use crate::support::text::whole;

impl Param {
    /// Its label and symbol, as the form shows them.
    pub(crate) fn title(&self) -> String {
        format!("{} {}", self.label, self.symbol).trim_end().into()
    }

    /// A value as the form shows it.
    pub(crate) fn value_in_words(&self, value: &Value) -> String {
        match (&self.domain, value) {
            (Domain::Choice { options }, _) => options
                .iter()
                .find(|option| value == option.name)
                .map_or_else(|| value.to_string(), |option| option.label.into()),
            (Domain::Shares { .. }, Value::Array(shares)) => {
                shares.iter().map(Value::to_string).collect::<Vec<_>>().join(", ")
            }
            (_, Value::Bool(true)) => "on".into(),
            (_, Value::Bool(false) | Value::Null) => "off".into(),
            (_, Value::String(word)) => word.clone(),
            _ => value.as_f64().map_or_else(|| value.to_string(), |number| number.to_string()),
        }
    }

    /// Whether its value is too long to be said.
    pub(crate) fn is_bulky(&self) -> bool {
        matches!(
            self.domain,
            Domain::Rows | Domain::Table { .. } | Domain::Data { .. } | Domain::Numbers | Domain::Points
        )
    }

    /// Its symbol, or else its label as it would stand within a sentence.
    pub(super) fn short_name(&self) -> String {
        if !self.symbol.is_empty() {
            return self.symbol.into();
        }
        let mut letters = self.label.chars();
        letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
    }

    pub(super) fn setting_in_words(&self, value: &Value) -> String {
        let joint = match value {
            _ if !self.symbol.is_empty() => " = ",
            Value::String(_) => ": ",
            _ => " ",
        };
        format!("{}{joint}{}", self.short_name(), self.value_in_words(value))
    }
}

fn changes_in_words(experiment: &Experiment) -> Option<String> {
    let first = whole(experiment.changes.first()?.after + 1);
    let count = experiment.changes.len();
    Some(if count == 1 {
        format!("changed at episode {first}")
    } else {
        format!("{count} changes from episode {first}")
    })
}

/// The world, its main settings and the horizon, but for the fields that are not `is_wanted`.
pub fn world_in_words(experiment: &Experiment, is_wanted: impl Fn(&str) -> bool) -> String {
    let size = experiment.grid().filter(|_| is_wanted("world.rows")).map(|grid| [grid.width, grid.height]);
    let size = size.map_or(String::new(), |[width, height]| format!(" of {} × {} cells", whole(width), whole(height)));
    let form = Form::of(experiment);
    let fields = form.fields().filter(|field| {
        let is_main = field.param.prominent && (field.path.starts_with("world.") || field.path == "horizon");
        is_main && !field.param.is_bulky() && is_wanted(&field.path)
    });
    let settings = fields.map(|field| format!(", {}", field.param.setting_in_words(&field.value)));
    let changes = changes_in_words(experiment).filter(|_| is_wanted("changes")).map(|words| format!(", {words}"));
    format!("{}{size}{}", experiment.world.kind.about.label, settings.chain(changes).collect::<String>())
}
