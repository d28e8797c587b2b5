//! Code in a document. It is text, which the core checks and carries, and never runs.

use serde_json::{Map, Value};

use crate::param::{Choice, Facts, Param, Settings};
use crate::support::error::{Result, refuse};
use crate::support::text::whole;

const LANGUAGE: Param = Param::choice(
    "language",
    "Language",
    &[
        Choice { name: "javascript", label: "JavaScript", help: "It defines `agent(context)`." },
        Choice { name: "python", label: "Python", help: "It defines a class `Agent`." },
    ],
);
const TEXT: &str = "text";
const MAX_CHARACTERS: usize = 100_000;

/// The language and the text of the field at `path`. It may have `other_fields` too, which are for the caller to check.
pub fn checked(path: &str, given: &Value, other_fields: &[&str]) -> Result<Map<String, Value>> {
    let Value::Object(given) = given else { refuse!("{path} must be an object with a language and a text.") };
    let others = [&[TEXT], other_fields].concat();
    let mut code = Settings::resolve(&format!("{path}."), given, &[LANGUAGE], &others, &Facts::NONE)?.fields().clone();
    let Some(text) = given.get(TEXT).and_then(Value::as_str) else { refuse!("{path}.text must be text.") };
    if text.chars().count() > MAX_CHARACTERS {
        refuse!("{path}.text is longer than the limit of {} characters.", whole(MAX_CHARACTERS));
    }
    code.insert(TEXT.into(), text.into());
    Ok(code)
}
