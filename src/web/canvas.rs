//! A canvas as a plotters backend that is sharp at any pixel ratio.

use plotters_canvas::CanvasBackend;
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use web_sys::{
    CanvasRenderingContext2d, HtmlCanvasElement, ImageData, OffscreenCanvas, OffscreenCanvasRenderingContext2d,
};

use crate::draw::{Pen, Raster, Stencil};
use crate::geometry::Point;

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
        let mut pen = Pen::new(backend, width, height, pixel_ratio);
        let target = context.clone();
        pen.stamp = Some(Box::new(move |stencil| stamp(&target, &stencil).unwrap_throw()));
        let target = context.clone();
        pen.paste = Some(Box::new(move |raster| paste(&target, &raster).unwrap_throw()));
        let canvas = Self { context, pen };
        canvas.clear();
        Ok(canvas)
    }

    pub fn clear(&self) {
        self.context.clear_rect(0.0, 0.0, 1e6, 1e6);
    }
}

/// Draws the stencil as an image with one pixel to a cell.
fn stamp(context: &CanvasRenderingContext2d, stencil: &Stencil) -> Result<(), JsValue> {
    let Stencil { corner, side, colour, .. } = *stencil;
    let pixel = |&is_filled: &bool| [colour.0, colour.1, colour.2, 255 * u8::from(is_filled)];
    let bytes: Vec<_> = stencil.is_filled.iter().flat_map(pixel).collect();
    // Cells of a pixel or two would come out uneven without it.
    context.set_image_smoothing_enabled(side < 2.5);
    draw_image(context, &bytes, stencil.width, corner, side)
}

fn paste(context: &CanvasRenderingContext2d, raster: &Raster) -> Result<(), JsValue> {
    let Some((top, bytes)) = raster.drawn() else { return Ok(()) };
    context.set_image_smoothing_enabled(false);
    draw_image(context, bytes, raster.width, Point::new(0.0, top as f64), 1.0)
}

/// `corner`, and the `side` of one of the image's pixels, are in device pixels.
fn draw_image(
    context: &CanvasRenderingContext2d,
    bytes: &[u8],
    width: usize,
    corner: Point,
    side: f64,
) -> Result<(), JsValue> {
    let pixels = ImageData::new_with_u8_clamped_array(Clamped(bytes), width as u32)?;
    let image = OffscreenCanvas::new(pixels.width(), pixels.height())?;
    let painter: OffscreenCanvasRenderingContext2d = image.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into();
    painter.put_image_data(&pixels, 0.0, 0.0)?;
    let [x, y, width, height] =
        [corner.x, corner.y, side * f64::from(pixels.width()), side * f64::from(pixels.height())]
            .map(|length| length * Pen::<CanvasBackend>::FINENESS);
    context.draw_image_with_offscreen_canvas_and_dw_and_dh(&image, x, y, width, height)?;
    // Gives its memory back now, and not at the next collection of garbage.
    image.set_width(0);
    Ok(())
}
