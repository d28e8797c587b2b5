//! The thin facade that the page's scripts call. The worker uses [`playback`], the main thread the rest.

mod bench;
mod canvas;
mod changes;
mod code;
mod document;
mod export;
mod front_door;
mod import;
mod metric;
mod painter;
mod play;
mod playback;
mod run;
mod sketch;
mod study;

use serde::Serialize;
use wasm_bindgen::prelude::*;

/// Plain objects and `null`, as JSON would give, but with packed lists as typed arrays.
fn to_js(value: &impl Serialize) -> Result<JsValue, JsError> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible().serialize_bytes_as_arrays(false))?)
}

/// Without this, a panic reaches the console as "unreachable".
#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
}
