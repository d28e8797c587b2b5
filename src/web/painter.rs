//! Keeps the map's stacked canvases and the charts up to date, redrawing only what changed.

use js_sys::Date;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use super::canvas::Canvas;
use super::document::WebExperiment;
use super::sketch::Sketch;
use super::to_js;
use crate::draw::{self, Map, Overlay, Palette};
use crate::geometry::Point;
use crate::view::{Growing, Heat, Scene, Split};
use crate::world::maze::terrain::Terrain;

/// The most that one layer's neighbourhoods get in one frame. The rest follow in later frames.
const MILLISECONDS_PER_FRAME: f64 = 3.0;
const SHAPES_PER_FRAME: usize = 150;
const DOTS_PER_FRAME: usize = 2000;
/// More centres than this are drawn as neighbourhoods only.
const MAX_DOTS: usize = 3000;

pub(super) fn palette_for(dark: bool) -> Palette {
    if dark { Palette::DARK } else { Palette::LIGHT }
}

/// A growing list of points, and how much of it is on its canvas.
#[derive(Default)]
struct Progress<T> {
    points: Vec<T>,
    shown: usize,
    drawn: usize,
}

impl<T: Copy + Default> Progress<T> {
    fn receive(&mut self, news: &mut Growing<T>) {
        if news.anew {
            *self = Self::default();
        }
        self.points.append(&mut news.added);
        self.shown = news.shown.min(self.points.len());
    }

    fn whole(&self) -> Growing<T> {
        Growing::whole(&self.points[..self.shown])
    }

    /// Whether the canvas must be wiped before more is drawn.
    fn starts_over(&mut self) -> bool {
        if self.drawn > self.shown {
            self.drawn = 0;
        }
        self.drawn == 0
    }

    /// A layer that is off waits until it is on. Returns whether more is due.
    fn draw_some<E>(&mut self, is_on: bool, most: usize, mut draw: impl FnMut(T) -> Result<(), E>) -> Result<bool, E> {
        if !is_on {
            return Ok(false);
        }
        let deadline = Date::now() + MILLISECONDS_PER_FRAME;
        let last = self.shown.min(self.drawn + most);
        while self.drawn < last && Date::now() < deadline {
            draw(self.points[self.drawn])?;
            self.drawn += 1;
        }
        Ok(self.drawn < self.shown)
    }
}

/// A picture that is replaced whole, and whether it is on its canvas.
#[derive(Default)]
struct Latest<T> {
    picture: T,
    is_drawn: bool,
}

impl<T> Latest<T> {
    fn receive(&mut self, news: Option<T>) {
        if let Some(picture) = news {
            *self = Self { picture, is_drawn: false };
        }
    }

    fn undrawn(&mut self) -> Option<&T> {
        (!std::mem::replace(&mut self.is_drawn, true)).then_some(&self.picture)
    }
}

struct Stack {
    map: Map,
    fog: Canvas,
    heat: Canvas,
    split: Canvas,
    cover: Canvas,
    samples: Canvas,
    overlay: Canvas,
    sketch: Canvas,
    figure: Option<Canvas>,
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Painter {
    stack: Option<Stack>,
    /// The side of a maze's cell, and where its corner is.
    frame: Option<(f64, Point)>,
    scene: Scene,
    viewpoints: Progress<Point>,
    centres: Progress<Point>,
    samples: Progress<[Point; 2]>,
    haze: Latest<Heat>,
    heat: Latest<Heat>,
    split: Latest<Split>,
    /// What the overlay was last drawn with, unless the scene or the canvas has changed since.
    overlaid: Option<Overlay>,
}

#[wasm_bindgen]
impl Painter {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Zooms and pans a maze, from the next [`Self::mount`] on.
    pub fn frame(&mut self, side: f64, left: f64, top: f64) {
        self.frame = Some((side, Point::new(left, top)));
    }

    /// Takes the fog, heat, split, cover, scenery, samples, overlay and sketch canvases, and draws the scenery.
    pub fn mount(
        &mut self,
        experiment: &WebExperiment,
        canvases: Vec<HtmlCanvasElement>,
        width: f64,
        height: f64,
        pixel_ratio: f64,
        dark: bool,
    ) -> Result<(), JsError> {
        let canvases = canvases.into_iter().map(|element| Canvas::new(element, width, height, pixel_ratio));
        let Ok([fog, heat, split, cover, mut scenery, samples, overlay, sketch]) =
            <[_; 8]>::try_from(canvases.collect::<Result<Vec<_>, _>>()?)
        else {
            return Err(JsError::new("The map needs eight canvases."));
        };
        let mut map = Map::new(&experiment.0, palette_for(dark), width, height);
        if let Some((side, corner)) = self.frame {
            map.frame(side, corner);
        }
        map.scenery(&mut scenery.pen)?;
        self.stack = Some(Stack { map, fog, heat, split, cover, samples, overlay, sketch, figure: None });
        self.viewpoints.drawn = 0;
        self.centres.drawn = 0;
        self.samples.drawn = 0;
        self.haze.is_drawn = false;
        self.heat.is_drawn = false;
        self.split.is_drawn = false;
        self.overlaid = None;
        Ok(())
    }

    /// Takes the canvas beside the map, after [`Self::mount`].
    #[wasm_bindgen(js_name = mountFigure)]
    pub fn mount_figure(
        &mut self,
        element: HtmlCanvasElement,
        width: f64,
        height: f64,
        pixel_ratio: f64,
    ) -> Result<(), JsError> {
        if let Some(stack) = &mut self.stack {
            stack.figure = Some(Canvas::new(element, width, height, pixel_ratio)?);
        }
        Ok(())
    }

    /// Shows what a stroke has changed so far, until the next [`Self::mount`].
    pub fn sketch(&mut self, drawn: &Sketch) -> Result<(), JsError> {
        let Some(Stack { map, sketch, .. }) = &mut self.stack else { return Ok(()) };
        sketch.clear();
        Ok(map.sketch(&mut sketch.pen, &drawn.now, &drawn.before)?)
    }

    /// The map as it stands after this many steps, as a file. `heat` and `split` say whether those canvases are shown.
    pub fn svg(
        &self,
        experiment: &WebExperiment,
        overlay: JsValue,
        heat: bool,
        split: bool,
        steps: usize,
        link: &str,
    ) -> Result<String, JsError> {
        let scene = Scene {
            viewpoints: self.viewpoints.whole(),
            centres: self.centres.whole(),
            samples: self.samples.whole(),
            fog: Some(self.haze.picture.clone()),
            heat: heat.then(|| self.heat.picture.clone()),
            split: split.then(|| self.split.picture.clone()),
            ..self.scene.clone()
        };
        let on = serde_wasm_bindgen::from_value(overlay)?;
        Ok(draw::export::map_svg(&experiment.0, &scene, &on, &experiment.0.title(), steps, link))
    }

    /// Forgets the run.
    pub fn clear(&mut self) {
        *self = Self { stack: self.stack.take(), frame: self.frame, ..Self::default() };
    }

    pub fn receive(&mut self, scene: JsValue) -> Result<(), JsError> {
        self.scene = serde_wasm_bindgen::from_value(scene)?;
        self.overlaid = None;
        self.viewpoints.receive(&mut self.scene.viewpoints);
        self.centres.receive(&mut self.scene.centres);
        self.samples.receive(&mut self.scene.samples);
        self.haze.receive(self.scene.fog.take());
        self.heat.receive(self.scene.heat.take());
        self.split.receive(self.scene.split.take());
        Ok(())
    }

    /// Returns whether another frame is needed to finish.
    pub fn paint(&mut self, overlay: JsValue) -> Result<bool, JsError> {
        let on: Overlay = serde_wasm_bindgen::from_value(overlay)?;
        let Some(Stack { map, fog, heat, split, cover, samples, overlay, figure, .. }) = &mut self.stack else {
            return Ok(false);
        };
        let wipe = self.viewpoints.starts_over();
        // An agent's fog is lifted by viewpoints or by a haze, never both.
        if self.haze.undrawn().is_some() || (wipe && self.haze.picture.squares.is_empty()) {
            map.fog(&mut fog.pen)?;
            map.haze(&mut fog.pen, &self.haze.picture)?;
        }
        let mut is_unfinished = self
            .viewpoints
            .draw_some(on.shows("known"), SHAPES_PER_FRAME, |viewpoint| map.clearing(&mut fog.pen, viewpoint))?;
        if self.centres.starts_over() {
            cover.clear();
        }
        let has_balls = on.shows("cover") && !self.scene.crowded;
        is_unfinished |=
            self.centres.draw_some(has_balls, SHAPES_PER_FRAME, |centre| map.neighbourhood(&mut cover.pen, centre))?;
        if self.samples.starts_over() {
            samples.clear();
        }
        is_unfinished |= self
            .samples
            .draw_some(on.shows("samples"), DOTS_PER_FRAME, |sample| map.sample(&mut samples.pen, sample))?;
        if let Some(picture) = self.heat.undrawn() {
            heat.clear();
            map.heat(&mut heat.pen, picture)?;
        }
        if let Some(picture) = self.split.undrawn() {
            split.clear();
            map.split(&mut split.pen, picture)?;
        }
        if self.overlaid.as_ref() == Some(&on) {
            return Ok(is_unfinished);
        }
        overlay.clear();
        let dots = &self.centres.points[..self.centres.shown.min(MAX_DOTS)];
        map.overlay(&mut overlay.pen, &self.scene, dots, &on)?;
        if let Some(figure) = figure {
            figure.clear();
            map.figure(&mut figure.pen, &self.scene, &on)?;
        }
        self.overlaid = Some(on);
        Ok(is_unfinished)
    }
}

/// Draws a chart, and returns the values under the pointer, if any.
#[wasm_bindgen(js_name = drawChart)]
pub fn draw_chart(
    element: HtmlCanvasElement,
    chart: JsValue,
    width: f64,
    height: f64,
    pixel_ratio: f64,
    dark: bool,
    pointer: Option<f64>,
) -> Result<JsValue, JsError> {
    let mut canvas = Canvas::new(element, width, height, pixel_ratio)?;
    to_js(&draw::draw_chart(&mut canvas.pen, &serde_wasm_bindgen::from_value(chart)?, &palette_for(dark), pointer)?)
}

/// Draws a whole maze with cells of this side, for a preview.
#[wasm_bindgen(js_name = drawSketch)]
pub fn draw_sketch(
    element: HtmlCanvasElement,
    sketch: &Sketch,
    side: f64,
    pixel_ratio: f64,
    dark: bool,
) -> Result<(), JsError> {
    let [width, height] = [sketch.now.width, sketch.now.height].map(|cells| cells as f64 * side);
    Ok(draw::draw_maze_grid(
        &mut Canvas::new(element, width, height, pixel_ratio)?.pen,
        &sketch.now,
        palette_for(dark),
    )?)
}

/// Draws one cell of a terrain, for its brush.
#[wasm_bindgen(js_name = drawSwatch)]
pub fn draw_swatch(
    element: HtmlCanvasElement,
    letter: char,
    side: f64,
    pixel_ratio: f64,
    dark: bool,
) -> Result<(), JsError> {
    let terrain = Terrain::from_letter(letter).unwrap_or(Terrain::Floor);
    let corners = [Point::default(), Point::new(side, side)];
    Ok(draw::draw_terrain(
        &mut Canvas::new(element, side, side, pixel_ratio)?.pen,
        terrain,
        corners,
        &palette_for(dark),
    )?)
}

/// Names and CSS values of the drawing's colours.
#[wasm_bindgen]
pub fn palette(dark: bool) -> Result<JsValue, JsError> {
    to_js(&palette_for(dark).css())
}
