//! A study and its results so far. The page keeps one, and each worker of the pool another.

use std::cell::OnceCell;

use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use super::canvas::Canvas;
use super::document::WebExperiment;
use super::painter::palette_for;
use super::to_js;
use crate::display::Precision;
use crate::draw::{Map, draw_heat_table, export};
use crate::score;
use crate::study::{CsvParts, Optima, Outcome, Results, RunKeys, Study};

#[derive(Serialize)]
struct Baseline {
    optimum: f64,
    status: Precision,
}

/// A CSV file, to be taken a part at a time.
#[wasm_bindgen(js_name = Csv)]
pub struct WebCsv(CsvParts);

#[wasm_bindgen(js_class = Csv)]
impl WebCsv {
    /// In UTF-8. There is none after the last.
    #[wasm_bindgen(js_name = nextPart)]
    pub fn next_part(&mut self) -> Option<Vec<u8>> {
        self.0.next().map(String::into_bytes)
    }
}

#[wasm_bindgen(js_name = Study)]
pub struct WebStudy {
    results: Results,
    optima: Optima,
    keys: OnceCell<RunKeys>,
}

impl From<Study> for WebStudy {
    fn from(study: Study) -> Self {
        Self { results: Results::new(study), optima: Optima::default(), keys: OnceCell::new() }
    }
}

impl WebStudy {
    fn run_keys(&self) -> &RunKeys {
        self.keys.get_or_init(|| RunKeys::of(&self.results.study))
    }
}

#[wasm_bindgen(js_class = Study)]
impl WebStudy {
    /// A document or a link.
    #[wasm_bindgen(js_name = fromText)]
    pub fn from_text(text: &str) -> Result<Self, JsError> {
        Ok(Study::from_text_with_code(text)?.into())
    }

    /// The study that a document describes, with the results of each run that this one has too.
    pub fn revised(&self, json: &str) -> Result<Self, JsError> {
        let mut revised = Self::from(self.results.study.revised(json)?);
        revised.results.adopt(&self.results);
        Ok(revised)
    }

    pub fn of(experiment: &WebExperiment) -> Result<Self, JsError> {
        Ok(Study::of(&experiment.0)?.into())
    }

    pub fn link(&self) -> String {
        self.results.study.to_link()
    }

    pub fn json(&self) -> String {
        self.results.study.to_json()
    }

    pub fn entry(&self, entry: usize) -> Result<WebExperiment, JsError> {
        Ok(WebExperiment(self.results.study.entry(entry)?))
    }

    pub fn experiment(&self, run: usize) -> Option<WebExperiment> {
        self.results.study.experiment(run).map(WebExperiment)
    }

    /// How many runs there are, done or not.
    pub fn total(&self) -> usize {
        self.results.study.runs().len()
    }

    /// What a run's regret is measured from, and what kind of figure that makes it. Null until the run has ended.
    pub fn baseline(&self, run: usize) -> Result<JsValue, JsError> {
        let yardstick = self.results.outcomes().find(|outcome| outcome.run == run).and_then(Outcome::yardstick);
        to_js(&yardstick.map(|it| Baseline { optimum: it.baseline.first, status: it.precision }))
    }

    /// The measures that the table has at this point of the sweeps.
    pub fn measures(&self, point: usize) -> Result<JsValue, JsError> {
        to_js(&self.results.listed(self.results.study.cells_at(Some(point))))
    }

    /// The name of the measure that the charts and the standings are of, at one point of the sweeps or at all.
    pub fn leading(&self, point: Option<usize>) -> String {
        self.results.leading(self.results.study.cells_at(point)).name.into()
    }

    pub fn missing(&self) -> Vec<usize> {
        self.results.missing()
    }

    /// The outcome, as JSON for [`Self::add`].
    pub fn perform(&self, run: usize) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.results.study.perform(run, &self.optima))?)
    }

    /// The same for a run of an entry's code, from the recording of that run.
    #[wasm_bindgen(js_name = performRecorded)]
    pub fn perform_recorded(&self, run: usize, recording: &WebExperiment) -> Result<String, JsError> {
        Ok(serde_json::to_string(&Outcome::of(run, &recording.0, &self.optima))?)
    }

    pub fn add(&mut self, outcome: &str) -> Result<(), JsError> {
        Ok(self.results.add(serde_json::from_str(outcome)?)?)
    }

    /// For each of [`Self::missing`], the hash by which any study knows that run.
    #[wasm_bindgen(js_name = missingKeys)]
    pub fn missing_keys(&self) -> Vec<String> {
        self.results
            .missing()
            .into_iter()
            .filter_map(|run| self.run_keys().key(run))
            .map(|key| format!("{key:016x}"))
            .collect()
    }

    /// Takes an outcome from any study, for each run here that has its key.
    #[wasm_bindgen(js_name = addByKey)]
    pub fn add_by_key(&mut self, key: &str, outcome: &str) -> Result<(), JsError> {
        let outcome: Outcome = serde_json::from_str(outcome)?;
        let runs = self.run_keys().runs(u64::from_str_radix(key, 16)?).to_vec();
        Ok(runs.into_iter().try_for_each(|run| self.results.add(outcome.for_run(run)))?)
    }

    /// The name of each point of the sweeps.
    pub fn points(&self) -> Vec<String> {
        (0..self.results.study.document.points()).map(|point| self.results.study.point_in_words(point)).collect()
    }

    /// Draws the world at one point of the sweeps if it is in cells, in a box of this size. Returns it in words.
    #[wasm_bindgen(js_name = drawWorld)]
    pub fn draw_world(
        &self,
        element: HtmlCanvasElement,
        point: usize,
        width: f64,
        height: f64,
        pixel_ratio: f64,
        dark: bool,
    ) -> Result<String, JsError> {
        let world = self.results.study.world_at(Some(point));
        let in_cells = world.pictured.as_ref().and_then(|experiment| Some((experiment, experiment.grid()?)));
        let Some((experiment, grid)) = in_cells else {
            element.set_width(0);
            return Ok(world.words);
        };
        let side = (width / grid.width as f64).min(height / grid.height as f64);
        let [width, height] = [grid.width, grid.height].map(|cells| (cells as f64 * side).max(1.0));
        let mut canvas = Canvas::new(element, width, height, pixel_ratio)?;
        Map::new(experiment, palette_for(dark), width, height).world_alone(&mut canvas.pen)?;
        Ok(world.words)
    }

    /// One of this study's charts as a file. `point` is absent for a chart of all the points.
    #[wasm_bindgen(js_name = chartSvg)]
    pub fn chart_svg(&self, chart: JsValue, point: Option<usize>, link: &str) -> Result<String, JsError> {
        Ok(export::study_chart_svg(&serde_wasm_bindgen::from_value(chart)?, &self.results.study.world_at(point), link))
    }

    pub fn rows(&self) -> Result<JsValue, JsError> {
        to_js(&self.results.rows())
    }

    pub fn standings(&self, point: usize) -> Result<JsValue, JsError> {
        to_js(&self.results.standings(point))
    }

    #[wasm_bindgen(js_name = curveChart)]
    pub fn curve_chart(&self, measure: &str, point: usize, episodes: f64, log_log: bool) -> Result<JsValue, JsError> {
        to_js(&self.results.curve_chart(score::named(measure)?, point, episodes as usize, log_log))
    }

    #[wasm_bindgen(js_name = sweepChart)]
    pub fn sweep_chart(&self, log_log: bool) -> Result<JsValue, JsError> {
        to_js(&self.results.sweep_chart(log_log))
    }

    /// Returns its title and status, if there is one to draw.
    #[wasm_bindgen(js_name = drawHeatTable)]
    pub fn draw_heat_table(
        &self,
        element: HtmlCanvasElement,
        entry: usize,
        pixel_ratio: f64,
        dark: bool,
    ) -> Result<Option<Vec<String>>, JsError> {
        let (Some(table), width, height) =
            (self.results.heat_table(entry), element.client_width(), element.client_height())
        else {
            return Ok(None);
        };
        if width > 100 {
            draw_heat_table(
                &mut Canvas::new(element, width.into(), height.into(), pixel_ratio)?.pen,
                &table,
                &palette_for(dark),
            )?;
        }
        Ok(Some(vec![table.title, table.status]))
    }

    #[wasm_bindgen(js_name = heatTableSvg)]
    pub fn heat_table_svg(&self, entry: usize, link: &str) -> Option<String> {
        Some(export::heat_table_svg(&self.results.heat_table(entry)?, &self.results.study.world_at(None), link))
    }

    #[wasm_bindgen(js_name = runsCsv)]
    pub fn runs_csv(&self, site: &str) -> WebCsv {
        WebCsv(self.results.runs_csv_parts().with_site(site))
    }

    #[wasm_bindgen(js_name = episodesCsv)]
    pub fn episodes_csv(&self, site: &str) -> WebCsv {
        WebCsv(self.results.episodes_csv_parts().with_site(site))
    }
}
