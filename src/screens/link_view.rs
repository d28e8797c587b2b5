//! The document's `view`: what the receiver of a link sees. It never changes the run.

use serde_json::Value;

use super::front_door::racers;
use crate::experiment::{COVER_RADIUS, Experiment, MAX_DOCUMENT_BYTES, MAX_STEPS, code};
use crate::homework::Task;
use crate::param::{Choice, Facts, Param, Settings, unknown_name};
use crate::registry;
use crate::support::error::{Error, Result, refuse};
use crate::support::text::whole;

const SCREEN: Param = Param::choice(
    "screen",
    "Screen",
    &[
        Choice { name: "lab", label: "Lab", help: "Every setting and chart." },
        Choice { name: "present", label: "Present", help: "The world and one panel, in large type." },
        Choice { name: "side-by-side", label: "Side by side", help: "This run and `beside`, on one clock." },
        Choice { name: "watch", label: "Watch", help: "The front door's three agents, in this maze." },
        Choice {
            name: "challenge",
            label: "Beat it",
            help: "The receiver plays this maze, against this run and `beside`.",
        },
        Choice { name: "trap", label: "Build a trap", help: "The receiver draws walls to raise this agent's regret." },
    ],
)
.help("Where the link opens.");
const TITLE: Param = Param::text("title", "Title", 120, "").help("Shown above the run, as plain text.");
const NOTE: Param = Param::text("note", "Note", 1000, "").help("Shown after the title, as plain text.");
pub(super) const AT: Param = Param::whole("at", "Moment", 0, MAX_STEPS as u32, 0)
    .help("The steps of the whole run that are taken before it pauses.");
const PANEL: Param = Param::choice(
    "panel",
    "Panel",
    &[
        Choice { name: "algorithm", label: "The algorithm", help: "Its steps, live." },
        Choice { name: "regret", label: "Regret", help: "The regret curve." },
        Choice { name: "returns", label: "Return", help: "The return of each episode." },
        Choice { name: "cover", label: "Cover size", help: "The size of the cover." },
        Choice { name: "figures", label: "Figures", help: "The figures so far." },
        Choice { name: "theorem", label: "The theorem", help: "The theorem's card." },
    ],
)
.help("What stands beside the world while presenting.");
const PLAYER: Param = Param::text("player", "Player", 60, "").help("Who made the `moves` in Beat it.");

pub const PARAMS: &[Param] = &[SCREEN, TITLE, NOTE, AT, PANEL, PLAYER];
const OTHER_FIELDS: &[&str] = &["layers", "speed", "beside", "moves", "task", "code"];
const BESIDE_FIELDS: &[&str] = &["agent", "metric", COVER_RADIUS.name];
/// In steps a second.
const SPEEDS: [f64; 2] = [0.1, 10_000.0];

/// Checks a view against this run, and takes it. Only the fields that are given are kept.
pub fn viewed(mut experiment: Experiment, view: &Value) -> Result<Experiment> {
    experiment.view.clear();
    let Value::Object(given) = view else { refuse!("view must be an object, such as {{\"title\": \"My maze\"}}.") };
    Settings::check_names("view.", given, PARAMS, OTHER_FIELDS)?;
    let params: Vec<_> = PARAMS.iter().copied().filter(|param| given.contains_key(param.name)).collect();
    let settings = Settings::resolve("view.", given, &params, OTHER_FIELDS, &Facts::NONE)?;
    let steps = experiment.horizon() * experiment.episodes();
    if let Some(at) = settings.count(&AT).filter(|&at| at > steps) {
        refuse!("view.at is step {}, and the run has only {}.", whole(at), whole(steps));
    }
    let mut view = settings.fields().clone();
    if let Some(layers) = given.get("layers") {
        view.insert("layers".into(), checked_layers(layers)?);
    }
    if let Some(speed) = given.get("speed") {
        view.insert("speed".into(), checked_speed(speed)?);
    }
    if let Some(beside) = given.get("beside") {
        view.insert("beside".into(), as_beside(&beside_given(&experiment, beside)?));
    }
    if let Some(moves) = given.get("moves") {
        view.insert("moves".into(), checked_moves(&experiment, moves)?);
    }
    if let Some(task) = given.get("task") {
        view.insert("task".into(), Task::resolve(task, &experiment)?.to_value());
    }
    if let Some(code) = given.get("code") {
        view.insert("code".into(), checked_code(&experiment, code)?);
    }
    check_screen(&experiment, &settings, view.contains_key("beside"))?;
    experiment.view = view;
    if experiment.view.contains_key("task") && experiment.to_json().len() > MAX_DOCUMENT_BYTES {
        refuse!("With its task, the experiment is larger than the limit of {} bytes.", whole(MAX_DOCUMENT_BYTES));
    }
    Ok(experiment)
}

/// Beside its recording, code may say that it has been `edited` since, and what the recording has taken the place of:
/// the built-in `agent` that used its metric, and the `episodes` and `changes` of a run that stopped early.
fn checked_code(experiment: &Experiment, given: &Value) -> Result<Value> {
    let others = ["edited", "agent", "changes", "episodes"];
    let mut code = code::checked("view.code", given, &others)?;
    let is_possible = |count: u64| (1..=experiment.most_episodes() as u64).contains(&count);
    for (name, value) in others.into_iter().filter_map(|name| Some((name, given.get(name)?))) {
        let (is_valid, shape) = match name {
            "edited" => (value.is_boolean(), "true or false"),
            "agent" => (value["kind"].is_string(), "an agent's settings, with its kind"),
            "changes" => (value.is_array(), "a list of changes"),
            _ => (value.as_u64().is_some_and(is_possible), "a number of episodes that this run could have"),
        };
        if !is_valid {
            refuse!("view.code.{name} must be {shape}.");
        }
        code.insert(name.into(), value.clone());
    }
    Ok(code.into())
}

/// The actions that a person has taken so far in this world.
fn checked_moves(experiment: &Experiment, moves: &Value) -> Result<Value> {
    let numbers = moves.as_array().and_then(|moves| moves.iter().map(Value::as_f64).collect::<Option<Vec<_>>>());
    let Some(numbers) = numbers else { refuse!("view.moves must be a list of actions, such as [0, 3, 3].") };
    let steps = experiment.horizon() * experiment.episodes();
    if numbers.len() > steps {
        refuse!("view.moves has {} actions, and the run has only {} steps.", whole(numbers.len()), whole(steps));
    }
    let space = experiment.world().space();
    let checked = |number| match space.checked_move(number) {
        Ok(_) => Ok(crate::param::exactly(number)),
        Err(error) => Err(Error::new(format!("In view.moves: {error}"))),
    };
    numbers.into_iter().map(checked).collect()
}

fn check_screen(experiment: &Experiment, view: &Settings, has_beside: bool) -> Result<()> {
    if view.is(&SCREEN, "side-by-side") && !has_beside {
        refuse!("view.screen is \"side-by-side\", so view.beside must give the second agent or metric.");
    }
    let of_front_door = ["watch", "challenge", "trap"].into_iter().find(|screen| view.is(&SCREEN, screen));
    if let Some(screen) = of_front_door.filter(|_| experiment.maze().is_none() || !experiment.resets()) {
        refuse!("view.screen cannot be \"{screen}\" here. It needs a maze, and episodes that begin at the start.");
    }
    if view.is(&SCREEN, "challenge") && experiment.has_changes() {
        refuse!("view.screen cannot be \"challenge\" here. Only a maze that does not change can be played by hand.");
    }
    if view.is(&SCREEN, "watch") {
        racers(experiment)?;
    }
    Ok(())
}

/// The run that the view sets beside this one, if it does.
pub fn beside(experiment: &Experiment) -> Option<Experiment> {
    Some(beside_given(experiment, experiment.view.get("beside")?).expect("checked with the view"))
}

/// What a view's `beside` holds of this run.
pub fn as_beside(experiment: &Experiment) -> Value {
    experiment.run_document().into_iter().filter(|(name, _)| BESIDE_FIELDS.contains(&name.as_str())).collect()
}

fn beside_given(experiment: &Experiment, beside: &Value) -> Result<Experiment> {
    let Value::Object(given) = beside else { refuse!("view.beside must be an object with an agent or a metric.") };
    Settings::check_names("view.beside.", given, &[], BESIDE_FIELDS)?;
    let mut document = experiment.document_with(experiment.changes_to(&["world"], experiment.episodes()));
    document.extend(given.clone());
    Experiment::resolve(&document).map_err(|error| Error::new(format!("In view.beside: {error}")))
}

fn checked_layers(layers: &Value) -> Result<Value> {
    let names = layers.as_array().and_then(|names| names.iter().map(Value::as_str).collect::<Option<Vec<_>>>());
    let Some(names) = names else { refuse!("view.layers must be a list of names, such as [\"known\", \"path\"].") };
    let known = registry::layer_names();
    if let Some(name) = names.iter().find(|name| !known.contains(name)) {
        return Err(unknown_name(&format!("view.layers cannot have \"{name:.40}\"."), name, &known));
    }
    Ok(layers.clone())
}

fn checked_speed(speed: &Value) -> Result<Value> {
    let [slowest, fastest] = SPEEDS;
    match speed.as_f64() {
        Some(steps) if (slowest..=fastest).contains(&steps) => Ok(crate::param::exactly(steps)),
        _ if speed == "auto" => Ok(speed.clone()),
        _ => refuse!("view.speed must be \"auto\", or from {slowest} to {fastest} steps a second."),
    }
}
