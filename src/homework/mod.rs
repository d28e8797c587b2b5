//! A task for students: a start, what may be changed, and a goal. The page and `npx --no sightline mark` judge alike.

mod controls;
mod edits;
mod feasibility;
#[cfg(test)]
mod tests;

use serde::Serialize;
use serde_json::{Value, json};

use crate::display::Precision;
use crate::experiment::renames::{present_path, renamed_params};
use crate::experiment::{EPISODES, Experiment, HORIZON, SEED, code};
use crate::param::{Choice, Facts, Kind, Param, Settings, unknown_name};
use crate::registry;
use crate::score::{self, MEASURES, Measure, Scores};
use crate::support::error::{Result, refuse};
use crate::support::text::figure;
use controls::{listed, name_of};
use edits::Edit;

const FIGURES: [Choice; MEASURES.len()] = {
    let mut choices = [Choice { name: "", label: "", help: "" }; MEASURES.len()];
    let mut place = 0;
    while place < choices.len() {
        let Measure { name, words, help, .. } = *MEASURES[place];
        choices[place] = Choice { name, label: words, help };
        place += 1;
    }
    choices
};
const FIGURE: Param = Param::choice("figure", "Figure", &FIGURES);
const UNDER: Param = Param::optional("under", "Under", -1e9, 1e9);
const OVER: Param = Param::optional("over", "Over", -1e9, 1e9);
/// The fields outside the sections that can change a run.
const TOP_PARAMS: [Param; 3] = [HORIZON, EPISODES, SEED];
/// Their names, and that of the changes.
const TOP_FIELDS: [&str; 4] = [HORIZON.name, EPISODES.name, SEED.name, "changes"];

pub struct Task {
    start: Experiment,
    may_change: Vec<String>,
    goal: Settings,
    /// What students begin from, if the task asks for an agent.
    code: Option<Value>,
}

/// How an attempt stands.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Verdict {
    /// The goal, and what may be changed, in sentences.
    pub task: String,
    /// The first of those sentences.
    pub goal: String,
    /// What the page calls each control that may be changed, in the task's order.
    pub controls: Vec<String>,
    pub edits: Vec<Edit>,
    /// The figure that the goal is about, its precision, and whether it meets the goal. They wait for the run's end.
    pub figure: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub figure_is: Option<Precision>,
    pub is_met: Option<bool>,
    /// The result in a sentence.
    pub words: String,
}

impl Task {
    /// Checks a view's `task`. One that gives no start begins from `present`.
    pub fn resolve(given: &Value, present: &Experiment) -> Result<Self> {
        let Value::Object(given) = given else { refuse!("view.task must be an object with may_change and a goal.") };
        Settings::check_names("view.task.", given, &[], &["start", "may_change", "goal", "code"])?;
        let start = match given.get("start") {
            None => Experiment::resolve(&present.run_document())?,
            Some(Value::Object(start)) if !start.contains_key("view") => {
                Experiment::resolve(start).map_err(|error| error.prefixed("In view.task.start: "))?
            }
            Some(_) => refuse!("view.task.start must be an experiment's document, with no view of its own."),
        };
        let code = given.get("code").map(|code| code::checked("view.task.code", code, &[])).transpose()?;
        let start = if code.is_some() { start.without_agent()? } else { start };
        let goal = checked_goal(given.get("goal"))?;
        if score::named(goal.choice(&FIGURE))?.needs_optimum && !start.has_regret() {
            refuse!("view.task.goal is about regret, and the task's start has none.");
        }
        let paths = given.get("may_change").filter(|&paths| *paths != json!([]));
        let may_change = if code.is_some() && paths.is_none() { Vec::new() } else { checked_paths(paths)? };
        Ok(Self { start, may_change, goal, code: code.map(Value::Object) })
    }

    pub fn to_value(&self) -> Value {
        let mut goal = self.goal.fields().clone();
        goal.retain(|_, value| !value.is_null());
        let mut task = json!({"start": self.start.run_document(), "may_change": self.may_change, "goal": goal});
        if let Some(code) = &self.code {
            task["code"] = code.clone();
        }
        task
    }

    /// `scores` are those of the attempt's run, once it has ended.
    pub fn judge(&self, attempt: &Experiment, scores: Option<&Scores>) -> Verdict {
        let edits = self.edits(attempt);
        let Measure { name: chosen, words: name, .. } = *self.measure();
        let limits = [("under", &UNDER), ("over", &OVER)]
            .map(|(word, limit)| Some(format!("{word} {}", self.goal.optional(limit)?)));
        let limits = limits.into_iter().flatten().collect::<Vec<_>>().join(" and ");
        let demand = if self.code.is_some() { "Write an agent that gets" } else { "Get" };
        let goal = format!("{demand} {name} {limits}.");
        let controls: Vec<_> = self.may_change.iter().map(|path| name_of(path, [attempt, &self.start])).collect();
        let task =
            if controls.is_empty() { goal.clone() } else { format!("{goal} You may change {}.", listed(&controls)) };
        let lacks_agent = self.code.is_some() && attempt.agent.kind.has_defaults();
        let measured = scores.filter(|_| !lacks_agent).and_then(|scores| scores.get(chosen));
        let reached = measured.map(|measured| measured.value);
        let forbidden: Vec<_> = edits.iter().filter(|edit| !edit.is_allowed).map(|edit| edit.name.clone()).collect();
        let (is_met, words) = match (scores, reached) {
            _ if !forbidden.is_empty() => {
                (Some(false), format!("The task does not allow this change to {}.", listed(&forbidden)))
            }
            _ if lacks_agent => (None, "Press Run my agent to see whether your code meets it.".into()),
            _ if self.has_stopped_early(attempt) => (Some(false), "The run stopped before its end.".into()),
            (None, _) => (None, "Run it to the end to see whether the goal is met.".into()),
            (_, None) => (Some(false), format!("This run has no figure for {name}.")),
            (_, Some(value)) => (Some(self.is_met_by(value)), format!("At the end, {name} is {}.", figure(value))),
        };
        Verdict {
            task,
            goal,
            controls,
            edits,
            figure: reached,
            figure_is: measured.map(|measured| measured.precision),
            is_met,
            words,
        }
    }

    /// The recording of an agent that failed or was stopped has only the episodes that it finished.
    fn has_stopped_early(&self, attempt: &Experiment) -> bool {
        let is_recording = self.code.is_some() && !attempt.agent.kind.has_defaults();
        is_recording && attempt.episodes() < self.start.episodes() && !self.allows(EPISODES.name)
    }

    fn measure(&self) -> &'static Measure {
        score::named(self.goal.choice(&FIGURE)).expect("checked with the goal")
    }

    /// The figure must be over the first, and under the second.
    fn ends_of_goal(&self) -> [f64; 2] {
        [self.goal.optional(&OVER).unwrap_or(f64::NEG_INFINITY), self.goal.optional(&UNDER).unwrap_or(f64::INFINITY)]
    }

    fn is_met_by(&self, value: f64) -> bool {
        let [over, under] = self.ends_of_goal();
        over < value && value < under
    }
}

fn checked_goal(goal: Option<&Value>) -> Result<Settings> {
    let example = r#"{"figure": "regret", "under": 100}"#;
    let Some(Value::Object(goal)) = goal else { refuse!("view.task.goal must be an object, such as {example}.") };
    let goal = Settings::resolve("view.task.goal.", goal, &[FIGURE, UNDER, OVER], &[], &Facts::NONE)?;
    if goal.optional(&UNDER).or(goal.optional(&OVER)).is_none() {
        refuse!("view.task.goal needs a number to be under or over, as in {example}.");
    }
    Ok(goal)
}

fn checked_paths(paths: Option<&Value>) -> Result<Vec<String>> {
    let paths =
        paths.and_then(Value::as_array).and_then(|paths| paths.iter().map(Value::as_str).collect::<Option<Vec<_>>>());
    let Some(paths) = paths.filter(|paths| !paths.is_empty()) else {
        refuse!("view.task.may_change must list at least one field, such as [\"agent.alpha\"].")
    };
    let of_sections = [
        paths_in("world", &registry::worlds()),
        paths_in("metric", &registry::metrics()),
        paths_in("agent", &registry::agents()),
    ]
    .concat();
    let mut known: Vec<_> = of_sections.iter().map(String::as_str).chain(TOP_FIELDS).collect();
    known.sort_unstable();
    known.dedup();
    let renamed = renamed_params();
    let paths: Vec<_> = paths.into_iter().map(|path| present_path(path, &renamed)).collect();
    if let Some(path) = paths.iter().find(|path| !known.contains(&path.as_str())) {
        return Err(unknown_name(&format!("view.task.may_change cannot have \"{path:.40}\"."), path, &known));
    }
    Ok(paths)
}

fn paths_in<Builder>(section: &str, kinds: &[&'static Kind<Builder>]) -> Vec<String> {
    let names = kinds.iter().flat_map(|kind| kind.params).map(|param| param.name).chain(["kind"]);
    names.map(|name| format!("{section}.{name}")).chain([section.into()]).collect()
}
