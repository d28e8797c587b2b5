//! A canvas as a plotters backend that is sharp at any pixel ratio.

use plotters_canvas::CanvasBackend;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use crate::draw::Pen;

pub struct Canvas {
    context: CanvasRenderingContext2d,
    pub pen: Pen<CanvasBackend>,
}

impl Canvas {
    /// Sizes the backing store for a drawing of `width` × `height` CSS pixels, and clears it.
    pub fn new(element: HtmlCanvasElement, width: f64, height: f64, pixel_ratio: f64) -> Result<Self, JsError> {
        let unavailable = || JsError::new("The browser gave no 2D canvas.");
        let size = [width, height].map(|length| (length * pixel_ratio).round() as u32);
        if size != [element.width(), element.height()] {
            element.set_width(size[0]);
            element.set_height(size[1]);
        }
        let context: CanvasRenderingContext2d =
            element.get_context("2d").ok().flatten().ok_or_else(unavailable)?.unchecked_into();
        let shrink = 1.0 / Pen::<CanvasBackend>::FINENESS;
        context.set_transform(shrink, 0.0, 0.0, shrink, 0.0, 0.0).map_err(|_| unavailable())?;
        context.set_line_join("round");
        context.set_line_cap("round");
        let backend = CanvasBackend::with_canvas_object(element).ok_or_else(unavailable)?;
        let canvas = Self { context, pen: Pen::new(backend, width, height, pixel_ratio) };
        canvas.clear();
        Ok(canvas)
    }

    pub fn clear(&self) {
        self.context.clear_rect(0.0, 0.0, 1e6, 1e6);
    }
}
