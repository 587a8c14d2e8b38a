//! Bindings for JavaScript, with one Cargo feature for each wasm bundle.
//!
//! | Feature | Loaded by | Exports |
//! | --- | --- | --- |
//! | `figure` | `wavebreak.js` | Setups, playback, drawing and inspectors |
//! | `arena` | The arena and learn pages | Those of `figure`, and picking, history and replay files |
//! | `lab` | The lab page and its workers | Jobs, reports and contestants |
//!
//! Invariant: a binding only converts its arguments and its result. User input arrives as text, so
//! that Rust validates it. Data is returned as a type that `declare_js_types!` declares, never as a
//! bare `JsValue`. Invalid input throws an `Error` that has `place`, `cause` and `fix`.

#[cfg(feature = "arena")]
mod arena;
mod convert;
#[cfg(feature = "typescript")]
mod declarations;
#[cfg(feature = "figure")]
mod figure;
#[cfg(feature = "lab")]
mod lab;
mod sandbox;
#[cfg(feature = "typescript")]
pub mod typescript;
