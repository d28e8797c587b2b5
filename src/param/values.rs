//! Reading a section's values as numbers, switches, choices and lists.

use serde_json::Value;

use super::declaration::{Param, Settings};

impl Settings {
    #[track_caller]
    fn required<'a, T>(&'a self, param: &Param, read: impl Fn(&'a Value) -> Option<T>) -> T {
        let found = self.value(param).and_then(read);
        found.unwrap_or_else(|| panic!("the kind has no such value for \"{}\": list it in `params`", param.name))
    }

    /// A number, or `None` if the parameter is off, does not apply, or is not this section's.
    pub fn optional(&self, param: &Param) -> Option<f64> {
        self.value(param)?.as_f64()
    }

    /// The value of a real number.
    pub fn number(&self, param: &Param) -> f64 {
        self.required(param, Value::as_f64)
    }

    /// The value of a whole number.
    pub fn whole(&self, param: &Param) -> usize {
        self.number(param) as usize
    }

    /// A whole number, or `None` for `"any"`.
    pub fn count(&self, param: &Param) -> Option<usize> {
        self.optional(param).map(|count| count as usize)
    }

    /// Whether a choice has this option. False if the parameter does not apply.
    pub fn is(&self, param: &Param, option: &str) -> bool {
        self.value(param).is_some_and(|value| value == option)
    }

    /// Whether a switch is on. False if the parameter does not apply.
    pub fn is_on(&self, param: &Param) -> bool {
        self.value(param) == Some(&Value::Bool(true))
    }

    /// The name of the chosen option, or the value of a text.
    pub fn choice(&self, param: &Param) -> &str {
        self.required(param, Value::as_str)
    }

    /// The value of a list of points.
    pub fn points(&self, param: &Param) -> Vec<[f64; 2]> {
        self.required(param, as_points)
    }

    /// The value of a list of numbers.
    pub fn numbers(&self, param: &Param) -> Vec<f64> {
        self.required(param, Value::as_array).iter().filter_map(Value::as_f64).collect()
    }

    /// The value of a table that is two deep.
    pub fn table(&self, param: &Param) -> Vec<Vec<f64>> {
        as_table(self.required(param, Some))
    }

    /// The value of a table that is three deep.
    pub fn tables(&self, param: &Param) -> Vec<Vec<Vec<f64>>> {
        self.required(param, Value::as_array).iter().map(as_table).collect()
    }

    /// The value of a parameter that the kind checks itself.
    pub fn data(&self, param: &Param) -> &Value {
        self.required(param, Some)
    }

    /// The value of a list of strings.
    pub fn rows(&self, param: &Param) -> Vec<&str> {
        self.required(param, Value::as_array).iter().filter_map(Value::as_str).collect()
    }
}

fn as_table(value: &Value) -> Vec<Vec<f64>> {
    let numbers = |row: &Value| row.as_array().into_iter().flatten().filter_map(Value::as_f64).collect();
    value.as_array().into_iter().flatten().map(numbers).collect()
}

pub fn as_points(value: &Value) -> Option<Vec<[f64; 2]>> {
    let point = |pair: &Value| match &pair.as_array()?[..] {
        [x, y] => Some([x.as_f64()?, y.as_f64()?]),
        _ => None,
    };
    value.as_array()?.iter().map(point).collect()
}
