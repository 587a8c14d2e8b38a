//! The exports that a figure needs. The arena's bundle also includes them.
//!
//! Invariant: every page with a figure downloads this code, so an export that only the arena calls
//! belongs in `crate::arena`.

mod canvas;
pub mod field;
pub mod setup;
pub mod timeline;
pub mod types;

use wasm_bindgen::prelude::*;
use wavebreak_core::BulletProperties;

use crate::convert::JsResult;
use types::JsBulletProperties;

#[wasm_bindgen(js_name = getBulletProperties)]
pub fn get_bullet_properties(power: f64) -> JsResult<JsBulletProperties> {
    JsBulletProperties::new(&BulletProperties::new(power))
}
