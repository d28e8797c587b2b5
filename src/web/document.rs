//! Experiments, for the main thread. Documents cross as JSON text, so that Rust does all the checking.

use wasm_bindgen::prelude::*;

use super::sketch::Sketch;
use super::to_js;
use crate::agents::usual;
use crate::experiment::{EXAMPLES, Example, Experiment, renames};
use crate::form::{Form, names, words};
use crate::homework::Task;
use crate::import;
use crate::score::{MEASURES, Scores};
use crate::screens::{link_view, with_view_of};
use crate::study::Study;
use crate::view::Plane;
use crate::world::bandit;
use crate::world::maze::terrain::BRUSHES;

#[wasm_bindgen(js_name = Experiment)]
pub struct WebExperiment(pub(super) Experiment);

#[wasm_bindgen(js_class = Experiment)]
impl WebExperiment {
    #[wasm_bindgen(js_name = fromLink)]
    pub fn from_link(link: &str) -> Result<Self, JsError> {
        Ok(Self(Experiment::from_link(link)?))
    }

    /// A document or a link.
    #[wasm_bindgen(js_name = fromText)]
    pub fn from_text(text: &str) -> Result<Self, JsError> {
        Ok(Self(Experiment::from_text(text)?))
    }

    #[wasm_bindgen(js_name = isIn)]
    pub fn is_in(text: &str) -> bool {
        Experiment::is_in(text)
    }

    /// These settings in a new maze, with a horizon and goal radius that suit it.
    #[wasm_bindgen(js_name = inMaze)]
    pub fn in_maze(&self, sketch: &Sketch) -> Result<Self, JsError> {
        Ok(Self(Experiment::of_maze_grid(&sketch.now, Some(&self.0))?))
    }

    #[wasm_bindgen(js_name = withGymnasiumMoves)]
    pub fn with_gymnasium_moves(&self) -> Result<Self, JsError> {
        Ok(Self(with_view_of(self.0.with_gymnasium_moves()?, &self.0)?))
    }

    /// How it stands as an attempt at a task. `scores` are those of its run, or `null`. Both are in JSON.
    pub fn judged(&self, task: &str, scores: &str) -> Result<JsValue, JsError> {
        let scores: Option<Scores> = serde_json::from_str(scores)?;
        to_js(&Task::resolve(&serde_json::from_str(task)?, &self.0)?.judge(&self.0, scores.as_ref()))
    }

    /// Throws if nothing could meet the goal of a task. `report` is that of the task's start. Both are in JSON.
    #[wasm_bindgen(js_name = checkGoal)]
    pub fn check_goal(&self, task: &str, report: &str) -> Result<(), JsError> {
        Ok(Task::resolve(&serde_json::from_str(task)?, &self.0)?.check_goal(&serde_json::from_str(report)?)?)
    }

    /// This edit of `before`, at `path`, without what it moved that the task does not allow. The task is in JSON.
    #[wasm_bindgen(js_name = keptToTask)]
    pub fn kept_to_task(&self, task: &str, before: &Self, path: &str) -> Result<Self, JsError> {
        let task = Task::resolve(&serde_json::from_str(task)?, &before.0)?;
        Ok(Self(with_view_of(task.without_side_effects(&before.0, path, &self.0)?, &self.0)?))
    }

    /// Where the bars of a bandit are in its picture, and their names. Empty unless they can be dragged.
    pub fn arms(&self) -> Result<JsValue, JsError> {
        let world = self.0.world();
        let named =
            Plane::new(world).arms().into_iter().enumerate().map(|(arm, place)| (world.name(arm.into()), place));
        to_js(&named.filter(|_| bandit::has_sliders(self.0.world_settings())).collect::<Vec<_>>())
    }

    pub fn example(name: &str) -> Result<Self, JsError> {
        Ok(Self(Example::named(name)?.experiment()))
    }

    /// A copy with one field set to a JSON value.
    pub fn with(&self, path: &str, json: &str) -> Result<Self, JsError> {
        Ok(Self(self.0.with(path, json)?))
    }

    #[wasm_bindgen(js_name = hasSameRun)]
    pub fn has_same_run(&self, other: &Self) -> bool {
        self.0.has_same_run(&other.0)
    }

    /// Whether a small animation goes beside the world's picture.
    #[wasm_bindgen(js_name = hasFigure)]
    pub fn has_figure(&self) -> bool {
        self.0.world().picture().is_some_and(|picture| picture.animation.is_some())
    }

    /// Whether a camera's picture goes above the map.
    #[wasm_bindgen(js_name = hasCamera)]
    pub fn has_camera(&self) -> bool {
        self.0.camera().is_some()
    }

    /// As an entry of a study, in JSON.
    pub fn entry(&self) -> String {
        let [agent, metric] = self.0.own_settings();
        serde_json::json!({"agent": agent, "metric": metric}).to_string()
    }

    /// The kinds of agent that a new study in its world tries first.
    pub fn rivals(&self) -> Vec<String> {
        self.0.with_facts(usual::rivals).map(|kind| kind.about.name.into()).into()
    }

    #[wasm_bindgen(js_name = usesMetric)]
    pub fn uses_metric(&self) -> bool {
        self.0.uses_metric()
    }

    #[wasm_bindgen(js_name = hasSensor)]
    pub fn has_sensor(&self) -> bool {
        self.0.capabilities().has_sensor
    }

    /// The run that its view sets beside it.
    pub fn beside(&self) -> Option<Self> {
        link_view::beside(&self.0).map(Self)
    }

    /// What a view's `beside` holds of this run, in JSON.
    #[wasm_bindgen(js_name = asBeside)]
    pub fn as_beside(&self) -> String {
        link_view::as_beside(&self.0).to_string()
    }

    pub fn title(&self) -> String {
        self.0.title()
    }

    #[wasm_bindgen(js_name = settingsInWords)]
    pub fn settings_in_words(&self) -> Result<JsValue, JsError> {
        to_js(&names::settings_in_words(&self.0))
    }

    #[wasm_bindgen(js_name = worldInWords)]
    pub fn world_in_words(&self) -> String {
        words::world_in_words(&self.0, |_| true)
    }

    #[wasm_bindgen(js_name = layoutKey)]
    pub fn layout_key(&self) -> String {
        self.0.layout_key()
    }

    #[wasm_bindgen(js_name = metricReportKey)]
    pub fn metric_report_key(&self) -> String {
        self.0.metric_report_key()
    }

    #[wasm_bindgen(js_name = optimumKey)]
    pub fn optimum_key(&self) -> String {
        self.0.optimum_key()
    }

    pub fn link(&self) -> String {
        self.0.to_link()
    }

    pub fn json(&self) -> String {
        self.0.to_json()
    }

    pub fn form(&self) -> Result<JsValue, JsError> {
        to_js(&Form::of(&self.0))
    }
}

/// For each list that `settingsInWords` gave, the settings that set it apart. The lists are in JSON.
#[wasm_bindgen]
pub fn differences(runs: &str) -> Result<JsValue, JsError> {
    to_js(&names::differences(&serde_json::from_str::<Vec<_>>(runs)?))
}

/// Whether a text is meant as a study's document or link.
#[wasm_bindgen(js_name = isStudy)]
pub fn is_study(text: &str) -> bool {
    Study::is_in(text)
}

/// A float, since a file may be larger than a `usize` here.
#[wasm_bindgen(js_name = checkFileSize)]
pub fn check_file_size(bytes: f64) -> Result<(), JsError> {
    Ok(import::check_length(bytes as usize)?)
}

#[wasm_bindgen(js_name = isPng)]
pub fn is_png(bytes: &[u8]) -> bool {
    import::is_png(bytes)
}

#[wasm_bindgen]
pub fn examples() -> Result<JsValue, JsError> {
    to_js(&EXAMPLES)
}

/// The document of an example's study, if it has one.
#[wasm_bindgen(js_name = studyOfExample)]
pub fn study_of_example(name: &str) -> Result<Option<String>, JsError> {
    Ok(Example::named(name)?.study().map(Into::into))
}

#[wasm_bindgen]
pub fn measures() -> Result<JsValue, JsError> {
    to_js(&MEASURES)
}

/// A field's path, with the present name of a parameter that has been renamed.
#[wasm_bindgen(js_name = presentPath)]
pub fn present_path(path: &str) -> String {
    renames::present_path(path, &renames::renamed_params())
}

#[wasm_bindgen(js_name = allLayers)]
pub fn all_layers() -> Result<JsValue, JsError> {
    to_js(&crate::view::all_layers())
}

#[wasm_bindgen]
pub fn terrains() -> Result<JsValue, JsError> {
    to_js(&BRUSHES)
}

/// The only chance event that no seed decides.
#[wasm_bindgen(js_name = newSeed)]
pub fn new_seed() -> Result<u32, JsError> {
    // Short enough to read out to a class.
    getrandom::u32().map(|seed| seed % 100_000).map_err(|error| JsError::new(&error.to_string()))
}
